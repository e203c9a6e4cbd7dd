"""The sliding maze: 49 tiles, a spare, twelve arrows and the pawns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from engine.core.chance import Chance
from engine.core.errors import NoPath, Reversal, WrongTile
from engine.core.value import Cell as Cell

SIDES = "NESW"
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
OPPOSITE = dict(zip("NESW", "SWNE", strict=True))
SHAPES = tuple("".join(s for i, s in enumerate(SIDES) if n >> i & 1) for n in range(1, 16))
UNSEEN = ""  # the sides of a spare that has not been on the board yet

COLOURS = ("red", "yellow", "green", "blue")
USUAL_HOMES = ("red", "yellow", "blue", "green")  # the dots of most boxes, clockwise
CELLS: tuple[Cell, ...] = tuple((row, column) for row in range(7) for column in range(7))
CORNERS: tuple[Cell, ...] = ((0, 0), (0, 6), (6, 6), (6, 0))  # clockwise
FIXED: Mapping[Cell, str] = {
    (2 * row, 2 * column): sides
    for row, line in enumerate(["ES ESW ESW SW", "NES NES ESW NSW", "NES NEW NSW NSW", "NE NEW NEW NW"])
    for column, sides in enumerate(line.split())
}
LOOSE = ("NS",) * 12 + ("NE",) * 16 + ("NES",) * 6  # what the classic box holds


@cache
def turned(sides: str, quarters: int) -> str:
    """The open sides of a tile after so many quarter turns clockwise.

    >>> turned("NE", 1)
    'ES'
    """
    return "".join(side for i, side in enumerate(SIDES) if SIDES[(i - quarters) % 4] in sides)


@cache
def rotations(sides: str) -> tuple[str, ...]:
    """Every way that a tile can lie. An unseen one could be anything."""
    return tuple(dict.fromkeys(turned(sides, q) for q in range(4))) if sides else SHAPES


def opposite_corner(corner: Cell) -> Cell:
    return 6 - corner[0], 6 - corner[1]


class Arrow(StrEnum):
    """The side where the spare enters, and its line: N3 pushes column 3 down."""

    N1, N3, N5 = "N1", "N3", "N5"
    E1, E3, E5 = "E1", "E3", "E5"
    S1, S3, S5 = "S1", "S3", "S5"
    W1, W3, W5 = "W1", "W3", "W5"

    @property
    def side(self) -> str:
        return self.value[0]

    @property
    def line(self) -> int:
        return int(self.value[1])

    @property
    def opposite(self) -> Arrow:
        return Arrow(f"{OPPOSITE[self.side]}{self.line}")

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The line, from where the spare goes in to where a tile falls out."""
        return _line(self.side, self.line)

    def carries(self, cell: Cell) -> Cell:
        """Where a pawn on `cell` stands after this push."""
        cells = self.cells
        return cells[(cells.index(cell) + 1) % 7] if cell in cells else cell


@cache
def _line(side: str, line: int) -> tuple[Cell, ...]:
    along = range(7) if side in "NW" else range(6, -1, -1)
    return tuple((i, line) if side in "NS" else (line, i) for i in along)


class Tile(NamedTuple):
    """A piece of card. Its `id` lasts through every shift and turn."""

    id: int
    sides: str


class Bar(NamedTuple):
    """An arrow that the witch has closed, and for how many more pushes."""

    arrow: Arrow
    pushes: int


@dataclass(frozen=True)
class Maze:
    tiles: Mapping[Cell, Tile]
    spare: Tile
    pawns: Mapping[str, Cell]
    closed_arrow: Arrow | None = None
    close_both_ends: bool = False  # a house rule: the line just pushed may not be pushed again
    bar: Bar | None = None

    @classmethod
    def of(
        cls,
        rows: Sequence[Sequence[str]],
        pawns: Mapping[str, Cell],
        spare: str = UNSEEN,
        closed_arrow: Arrow | None = None,
        close_both_ends: bool = False,
    ) -> Maze:
        tiles = {(r, c): Tile(7 * r + c, rows[r][c]) for r, c in CELLS}
        return cls(tiles, Tile(49, spare), dict(pawns), closed_arrow, close_both_ends)

    @classmethod
    def shuffled(cls, chance: Chance, pawns: Mapping[str, Cell], loose: Sequence[str] = LOOSE) -> Maze:
        pile = [
            chance.pick(rotations(sides), "lie", i) for i, sides in enumerate(chance.shuffled(loose, "tiles"))
        ]
        rows = [[FIXED.get((r, c)) or pile.pop() for c in range(7)] for r in range(7)]
        return cls.of(rows, pawns, spare=pile.pop())

    @property
    def rows(self) -> list[list[str]]:
        return [[self.tiles[r, c].sides for c in range(7)] for r in range(7)]

    def under(self, colour: str) -> Tile:
        return self.tiles[self.pawns[colour]]

    def find(self, tile_id: int) -> Cell | None:
        """The cell of a tile, or None while it is the spare."""
        return next((cell for cell, tile in self.tiles.items() if tile.id == tile_id), None)

    def is_closed(self, arrow: Arrow) -> bool:
        return self._reverses(arrow) or (self.bar is not None and self.bar.arrow == arrow)

    def _reverses(self, arrow: Arrow) -> bool:
        return self.closed_arrow in ((arrow, arrow.opposite) if self.close_both_ends else (arrow,))

    def shift(self, arrow: Arrow, sides: str) -> Maze:
        """Push the spare in at `arrow`, lying as `sides`. A pawn that falls off rides in on it.

        A bar is left to the referee, as a push that is seen late may have been made before it was told.
        """
        if self._reverses(arrow):
            raise Reversal(arrow)
        if sides not in rotations(self.spare.sides):
            raise WrongTile(sides)
        return self.pushed(arrow, sides)

    def pushed(self, arrow: Arrow, sides: str) -> Maze:
        """What a push does to the cardboard, allowed or not."""
        *line, fallen = Tile(self.spare.id, sides), *(self.tiles[cell] for cell in arrow.cells)
        return Maze(
            tiles={**self.tiles, **dict(zip(arrow.cells, line, strict=True))},
            spare=fallen,
            pawns={colour: arrow.carries(cell) for colour, cell in self.pawns.items()},
            closed_arrow=arrow.opposite,
            close_both_ends=self.close_both_ends,
            bar=Bar(self.bar.arrow, self.bar.pushes - 1) if self.bar and self.bar.pushes > 1 else None,
        )

    def walk(self, colour: str, to: Cell) -> Maze:
        if to not in self.reach(self.pawns[colour]):
            raise NoPath(to)
        return self.placed({colour: to})

    def placed(self, pawns: Mapping[str, Cell]) -> Maze:
        """With these pawns lifted and put down, path or no path."""
        return replace(self, pawns={**self.pawns, **pawns})

    def relaid(self, shapes: Mapping[Cell, str]) -> Maze:
        """With the same tiles in the same cells, some of them lying otherwise."""
        changed = {cell: Tile(self.tiles[cell].id, sides) for cell, sides in shapes.items()}
        return replace(self, tiles={**self.tiles, **changed})

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        """The cells that one step along an open path leads to."""
        for side in self.tiles[cell].sides:
            beyond = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
            if beyond in self.tiles and OPPOSITE[side] in self.tiles[beyond].sides:
                yield beyond

    def reach(self, start: Cell) -> dict[Cell, int]:
        """Every cell that can be walked to from `start`, with the number of steps."""
        steps, queue = {start: 0}, [start]
        for cell in queue:
            for beyond in self.neighbours(cell):
                if beyond not in steps:
                    steps[beyond] = steps[cell] + 1
                    queue.append(beyond)
        return steps

    def path(self, start: Cell, to: Cell) -> list[Cell]:
        """The cells of a shortest walk, both ends included. Empty if there is none."""
        steps = self.reach(to)
        cells = [start] if start in steps else []
        while cells and cells[-1] != to:
            cells.append(min(self.neighbours(cells[-1]), key=steps.__getitem__))
        return cells

    def open_arrows(self) -> list[Arrow]:
        return [arrow for arrow in Arrow if not self.is_closed(arrow)]

    def shifts(self) -> Iterator[tuple[Arrow, str]]:
        """Every legal shift."""
        return ((arrow, sides) for arrow in self.open_arrows() for sides in rotations(self.spare.sides))
