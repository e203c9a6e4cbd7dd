"""Places on the board by its coloured corners alone, counting tiles from the nearest."""

from collections.abc import Mapping, Sequence

from book.script import Script, Word
from engine.maze import CORNERS, OPPOSITE, SIDES, Arrow, Cell


class Landmarks:
    def __init__(self, script: Script, homes: Mapping[str, Sequence[int]]) -> None:
        self._script = script
        self._colours = {(row, column): colour for colour, (row, column) in homes.items()}

    def _name(self, corner: Cell) -> Word:
        return self._script.plain(self._colours.get(corner) or f"corner-{CORNERS.index(corner)}")

    def _ends(self, side: str) -> tuple[Cell, Cell]:
        """The corners of one edge of the board, the one with the lower numbers first."""
        i = SIDES.index(side)
        one, other = sorted((CORNERS[i], CORNERS[(i + 1) % 4]))
        return one, other

    def ends(self, side: str) -> list[Word]:
        return [self._name(corner) for corner in self._ends(side)]

    def arrow(self, arrow: str) -> Word:
        side, line = arrow[0], Arrow(arrow).line
        if line == 3:
            one, other = self.ends(side)
            return self._script.phrase("middle-arrow", one=one, other=other)
        near, far = self._ends(side)[:: 1 if line == 1 else -1]
        return self._script.phrase("end-arrow", corner=self.cell(near), other=self._name(far))

    def edge(self, side: str) -> Word:
        one, other = self.ends(side)
        return self._script.phrase("edge", one=one, other=other)

    def sides(self, sides: str) -> Word:
        """How a tile lies, in the fewest words."""
        script, closed = self._script, [side for side in SIDES if side not in sides]
        if len(sides) == 2 and OPPOSITE[sides[0]] == sides[1]:
            return script.phrase("straight", edge=self.edge(closed[0]))
        if len(sides) == 2:
            (corner,) = set(self._ends(sides[0])) & set(self._ends(sides[1]))
            return script.phrase("bend", corner=self.cell(corner))
        if len(sides) == 4:
            return script.word("crossing")
        kind, side = ("fork", closed[0]) if len(sides) == 3 else ("dead-end", sides)
        return script.phrase(kind, edge=self.edge(side))

    def cell(self, cell: Sequence[int]) -> Word:
        script, (row, column) = self._script, cell
        if (row, column) == (3, 3):
            return script.word("centre")
        corner = 0 if row <= 3 else 6, 0 if column <= 3 else 6
        name = script.phrase(
            "corner" if corner in self._colours else "plain-corner", corner=self._name(corner)
        )
        (more, _), (steps, towards) = sorted(
            [
                (abs(row - corner[0]), (6 - corner[0], corner[1])),
                (abs(column - corner[1]), (corner[0], 6 - corner[1])),
            ]
        )
        if not steps:
            return name
        return script.phrase(
            "inside" if more else "along",
            corner=name,
            steps=script.counted(steps, "tile"),
            towards=self._name(towards),
            more=script.counted(more, "tile"),
        )
