"""One picture, with nothing known beforehand."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

import numpy as np

from calibration.sources.pictures import (
    check_picture_name,
    from_array,
    from_image,
    is_grey,
    is_image,
    read_picture,
    write_picture,
)
from common.arrays import Array, Picture
from common.errors import Unusable
from engine.maze import CELLS, Cell
from mazekeeper.api.position import Position
from mazekeeper.api.words import as_colour, as_path
from vision.maze.annotate import annotate
from vision.maze.locate import View, locate, why_none
from vision.maze.reader import read_view
from vision.maze.spare import find_spare
from vision.observation import Trouble

if TYPE_CHECKING:
    from calibration.sources.pictures import Pillow

Given = Union[str, PathLike[str], Array, "Pillow"]
MOST_GUESSES = 10
REASONS = {
    Trouble.BLACK: "The picture is black. Uncover the lens, and allow the use of the camera.",
    Trouble.DARK: "The picture is too dark. Switch on a lamp.",
    Trouble.NO_BOARD: "No board was found. Show the whole board, from above, filling much of the picture.",
    Trouble.SMALL_BOARD: "This board has 5 x 5 tiles, as Junior and 3D do. Only 7 x 7 is refereed.",
    Trouble.CUT_OFF: "Part of the board is off the picture. Move the camera back, or aim it at the middle.",
    Trouble.NOT_LAID_OUT: "The board is not laid out: {bare} of its 49 tiles are missing. Lay them all.",
    Trouble.COVERED: "Much of the board is hidden. Take hands and other things off it.",
    Trouble.UNREADABLE: "The board's paths cannot be made out. Move closer, or soften the lamp.",
}


@dataclass(frozen=True)
class Reading:
    status: str  # "ok", "mid-shift" or "no-board"
    reason: str | None = None  # what to change, if there is no board
    line: str | None = None  # like "row 3", in mid-shift
    corners: list[tuple[float, float]] = field(default_factory=list)  # clockwise from cell (0, 0)
    tiles: list[list[str]] = field(default_factory=list)
    pawns: dict[str, Cell] = field(default_factory=dict)
    unsure: list[Cell] = field(default_factory=list)
    confidence: list[list[float]] = field(default_factory=list)  # in each tile, from 0.5 to 1
    pawn_confidence: dict[str, float] = field(default_factory=dict)
    mirrored: bool = False
    note: str | None = None
    spare: str | None = None  # if it lies in view beside the board

    def position(self, player: str | None = None, closed: str | None = None) -> Position:
        """With this player to move, and the others in the order of `pawns`. Raises Unusable."""
        if self.status != "ok":
            raise Unusable(self.reason or f"{self.line} is half pushed.")
        first = as_colour(player or next(iter(self.pawns), "red"))
        if first not in self.pawns:
            raise Unusable(f"the picture shows no {first} pawn.")
        return Position.of(self.tiles, {first: self.pawns[first], **self.pawns}, self.spare, closed)

    def as_json(self) -> dict[str, Any]:
        if self.status == "no-board":
            return {"status": self.status, "reason": self.reason}
        return {
            "status": self.status,
            "line": self.line,
            "corners": [list(corner) for corner in self.corners],
            "tiles": self.tiles,
            "pawns": {colour: list(cell) for colour, cell in self.pawns.items()},
            "spare": self.spare,
            "unsure": [list(cell) for cell in self.unsure],
            "confidence": self.confidence,
            "pawn_confidence": self.pawn_confidence,
            "mirrored": self.mirrored,
            "note": self.note,
        }


def read_view_of(
    picture: Picture, spare: bool = True, most_guesses: int = MOST_GUESSES
) -> tuple[Reading, View | None]:
    """Looking for the `spare` takes a third of the time."""
    found = locate(picture)
    if not found:
        return Reading("no-board", REASONS[why_none(picture)]), None
    evidence = read_view(picture, found.grid, sides=range(4))
    view = View(found.grid, evidence)
    guesses = len(evidence.unproven) - (len(evidence.slid.cells) if evidence.slid else 0)
    if trouble := view.trouble or (guesses > most_guesses and Trouble.UNREADABLE):
        return Reading("no-board", REASONS[trouble].format(bare=len(evidence.bare))), None
    grey = is_grey(picture)
    pawns = {} if grey else evidence.pawns
    sureness = [round(evidence.confidence(cell), 3) for cell in CELLS]
    reading = Reading(
        status="mid-shift" if evidence.slid else "ok",
        line=str(evidence.slid) if evidence.slid else None,
        corners=[(x, y) for x, y in view.grid.corners.round(1).tolist()],
        tiles=evidence.shapes,
        pawns=pawns,
        spare=(spare and find_spare(picture, view.grid, evidence)) or None,
        unsure=evidence.unproven,
        confidence=[sureness[row : row + 7] for row in range(0, 49, 7)],
        pawn_confidence={colour: round(evidence.pawn_confidence(colour), 3) for colour in pawns},
        mirrored=evidence.mirrored,
        note="The picture is grey, so the pawns cannot be told apart." if grey else None,
    )
    return reading, view


def pixels_of(picture: Given, rgb: bool = False, enough: int | None = None) -> Picture:
    if isinstance(picture, np.ndarray):
        return from_array(picture, "the array", rgb)
    if is_image(picture):
        return from_image(picture, "the image")
    return read_picture(as_path(picture, "a file's name, a NumPy array or a Pillow image"), enough)


def sketch_file(sketch_to: object, *pictures: Given) -> Path | None:
    """The picture to write, if any. Raises Unusable if it cannot be one, or would overwrite what is read."""
    if sketch_to is None or sketch_to == "":
        return None
    from mazekeeper.store.text import refuse_overwriting  # slow to load, and seldom needed

    refuse_overwriting(
        [path := as_path(sketch_to)], [as_path(p) for p in pictures if isinstance(p, str | PathLike)]
    )
    check_picture_name(path)
    return path


def read(picture: Given, *, sketch_to: str | PathLike[str] | None = None, rgb: bool = False) -> Reading:
    """Read the board in a picture file, a Pillow image or an array. Raises Unusable if it is no picture.

    An array is blue, green and red, as OpenCV's are, unless it is said to be `rgb`. `sketch_to` names a
    picture to write, with what was seen drawn over the original.
    """
    sketch, pixels = sketch_file(sketch_to, picture), pixels_of(picture, rgb)
    reading, view = read_view_of(pixels)
    if sketch:
        grid = view.grid if view else None
        write_picture(sketch, annotate(pixels, grid, reading.tiles, reading.pawns, reading.unsure))
    return reading
