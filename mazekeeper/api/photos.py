"""A photo that has been read, for asking about. What follows from it is in `solving` and `comparing`."""

from dataclasses import dataclass
from os import PathLike
from typing import Self

from common.arrays import Picture
from engine.maze import Arrow, Cell
from mazekeeper.api.reading import Given, Reading, pixels_of, read_view_of
from vision.maze.locate import View

ENOUGH = 1000  # pixels on a photo's short side
MOST_GUESSES = 20  # more than `read` allows, as an answer rests on few tiles, and says when it is unsure
HALF_PUSHED = "A line is half pushed. Push it all the way in."
EDGES = {"N": "the top", "E": "the right", "S": "the bottom", "W": "the left"}


@dataclass(frozen=True)
class Photo:
    picture: Picture
    reading: Reading
    view: View | None

    @classmethod
    def of(cls, given: Given, rgb: bool = False, spare: bool = True) -> Self:
        picture = pixels_of(given, rgb, ENOUGH)
        return cls(picture, *read_view_of(picture, spare, MOST_GUESSES))

    @property
    def fault(self) -> str | None:
        """What to change, if nothing can be asked about it."""
        return self.reading.reason or (HALF_PUSHED if self.reading.line else None)


def name_of(given: Given, otherwise: str) -> str:
    return str(given) if isinstance(given, str | PathLike) else otherwise


def cell_words(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def arrow_words(arrow: Arrow) -> str:
    return f"{arrow} ({'column' if arrow.side in 'NS' else 'row'} {arrow.line}, from {EDGES[arrow.side]})"
