"""The maze as a few integers, one bit a cell, for trying thousands of shifts in a moment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.maze import CELLS, SHAPES, SIDES, UNSEEN, Arrow, Cell, Maze, rotations

ROW = 8  # bits; the eighth is never set, so no path runs from one row into the next
SPARE = 1 << 7 * ROW


def bit(cell: Cell | None) -> int:
    return SPARE if cell is None else 1 << cell[0] * ROW + cell[1]


def bits(cells: Iterable[Cell | None]) -> int:
    return sum(map(bit, set(cells)))


GRID = bits(CELLS)
# A tile on the first cell of four boards that lie end to end, one for each side.
PLANES = {shape: sum(1 << SIDES.index(side) * ROW * ROW for side in shape) for shape in (UNSEEN, *SHAPES)}


def cells_in(mask: int) -> Iterator[Cell]:
    mask &= ~SPARE
    while mask:
        yield divmod((mask & -mask).bit_length() - 1, ROW)
        mask &= mask - 1


class Line:
    """What a push at one arrow does to a set of cells."""

    def __init__(self, arrow: Arrow) -> None:
        self.entry, self.exit = bit(arrow.cells[0]), bit(arrow.cells[-1])
        self.still, self.sliding = GRID ^ bits(arrow.cells), bits(arrow.cells[:-1])
        step = ROW if arrow.side in "NS" else 1
        self.up, self.down = (step, 0) if arrow.side in "NW" else (0, step)

    def slide(self, mask: int, enters: object) -> int:
        slid = mask & self.still | (mask & self.sliding) << self.up >> self.down
        return slid | self.entry if enters else slid

    def carry_pawns(self, mask: int) -> int:
        return self.slide(mask, mask & self.exit)

    def carry_tiles(self, mask: int) -> int:
        return self.slide(mask, mask & SPARE) | (SPARE if mask & self.exit else 0)


LINES = {arrow: Line(arrow) for arrow in Arrow}


class Ways(NamedTuple):
    """The cells that are open to each side, and the spare."""

    north: int
    east: int
    south: int
    west: int
    spare: str

    @classmethod
    def of(cls, maze: Maze) -> Ways:
        planes = sum(PLANES[tile.sides] << row * ROW + column for (row, column), tile in maze.tiles.items())
        north, east, south, west = (planes >> plane * ROW * ROW & GRID for plane in range(len(SIDES)))
        return cls(north, east, south, west, maze.spare.sides)

    def shifts(self, arrows: Iterable[Arrow] = Arrow) -> Iterator[tuple[Arrow, str, Ways]]:
        """A spare that has not been seen counts as all wall, so what follows holds whatever it is."""
        for arrow in arrows:
            line = LINES[arrow]
            north, east, south, west = (line.slide(mask, False) for mask in self[:4])
            fallen = "".join(side for side, mask in zip(SIDES, self[:4], strict=True) if mask & line.exit)
            for sides in rotations(self.spare) if self.spare else (UNSEEN,):
                opened = Ways(
                    north | line.entry if "N" in sides else north,
                    east | line.entry if "E" in sides else east,
                    south | line.entry if "S" in sides else south,
                    west | line.entry if "W" in sides else west,
                    fallen,
                )
                yield arrow, sides, opened

    def reach(self, mask: int) -> int:
        """All cells that a path joins to any of these."""
        right, down, before = self.east & self.west >> 1, self.south & self.north >> ROW, 0
        while mask != before:
            before = mask
            mask |= (mask & right) << 1 | mask >> 1 & right | (mask & down) << ROW | mask >> ROW & down
        return mask
