"""Places as a parent would name them: by what lies on them or beside them, and never by counting."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from book.narrators.landmarks import Landmarks
from book.script import Script, Word
from engine.maze import CELLS, CORNERS, STEPS, Arrow, Cell
from engine.maze.views import MazeView

MIDDLE = 3, 3
DIAGONALS = (-1, -1), (-1, 1), (1, 1), (1, -1)


def _moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


@dataclass(frozen=True)
class Directions:
    """Each name fits one place only. With nothing but the corners to go by, every place still has one."""

    script: Script
    marks: Landmarks
    pictures: Mapping[Cell, str] = field(default_factory=dict)
    pieces: Mapping[str, Cell] = field(default_factory=dict)
    newest: Cell | None = None  # the tile that has just been pushed in
    own: Mapping[str, Word] = field(default_factory=dict)  # "your piece", by its colour

    @classmethod
    def by_corners(cls, script: Script, view: MazeView) -> Self:
        """For a table that does not lie as the view has it."""
        return cls(script, Landmarks(script, view.board.homes if view.board else {}))

    @classmethod
    def of(cls, script: Script, view: MazeView) -> Self:
        plain, board, known = cls.by_corners(script, view), view.board, view.pictured()
        if not board:
            return plain
        pictures = {(r, c): known[board.ids[r][c]] for r, c in CELLS if board.ids[r][c] in known}
        last = board.last and board.last.arrow
        newest = last.cells[0] if last and last.opposite == board.closed else None
        return replace(plain, pictures=pictures, pieces=view.pawns_in_play, newest=newest)

    def without(self, cells: Collection[Cell] = (), names: Collection[str | None] = ()) -> Self:
        """Leaving out whatever is on these cells, and the pictures and pieces of these names."""
        return replace(
            self,
            pictures={at: name for at, name in self.pictures.items() if not (at in cells or name in names)},
            pieces={name: at for name, at in self.pieces.items() if not (at in cells or name in names)},
        )

    def after(self, arrow: Arrow) -> Self:
        """As the board will lie once this push is made."""
        staying = {arrow.carries(at): name for at, name in self.pictures.items() if at != arrow.cells[-1]}
        pieces = {colour: arrow.carries(at) for colour, at in self.pieces.items()}
        return replace(self, pictures=staying, pieces=pieces, newest=None)

    def owning(self, colour: str, word: str) -> Self:
        return replace(self, own={colour: self.script.word(word)})

    def arrow(self, arrow: Arrow) -> Word:
        entry, along = arrow.cells[0], STEPS["E" if arrow.side in "NS" else "S"]
        if thing := self._thing(entry):
            return self.script.phrase("arrow-by", thing=thing)
        one, other = (self._landmark(_moved(entry, along, way)) for way in (-1, 1))
        if one and other:
            return self.script.phrase("arrow-between", one=one, other=other)
        return self.marks.arrow(arrow)

    def tile(self, cell: Cell) -> Word:
        return self._itself(cell) or next(self._by_neighbours(cell), None) or self._by_edge(cell)

    def way_back(self, cell: Cell, phrase: str) -> Word:
        """Its player knows it as that `phrase`. Other pieces may have strayed too, so they only help."""
        if name := replace(self, pieces={})._itself(cell):
            return name
        place = self.script.word(phrase)
        beside = next(filter(None, (self._landmark(_moved(cell, step)) for step in STEPS.values())), None)
        return self.script.phrase("helped", place=place, thing=beside) if beside else place

    def _thing(self, cell: Cell) -> Word | None:
        if cell in self.pictures:
            return self.script.word(self.pictures[cell])
        for colour, at in self.pieces.items():
            if at == cell:
                return self.own.get(colour) or self.script.phrase("piece", player=self.script.word(colour))
        return None

    def _landmark(self, cell: Cell) -> Word | None:
        if cell in CORNERS:
            return self.marks.cell(cell)
        return self._thing(cell) or (self.script.word("middle-tile") if cell == MIDDLE else None)

    def _itself(self, cell: Cell) -> Word | None:
        if cell in CORNERS or cell == MIDDLE:
            return self.marks.cell(cell)
        if thing := self._thing(cell):
            return self.script.phrase("tile-with", thing=thing)
        return self.script.word("newest-tile") if cell == self.newest else None

    def _ahead(self, cell: Cell, step: Cell) -> Word | None:
        """The first landmark in a straight line from here."""
        return next(filter(None, (self._landmark(_moved(cell, step, far)) for far in range(1, 6))), None)

    def _by_neighbours(self, cell: Cell) -> Iterator[Word]:
        """The plainest come first."""
        phrase = self.script.phrase
        behind = {step: self._landmark(_moved(cell, step, -1)) for step in (*STEPS.values(), *DIAGONALS)}
        beside = [(side, step, thing) for side, step in STEPS.items() if (thing := behind[step])]
        for _, step, thing in beside:
            if other := self._landmark(_moved(cell, step)):
                yield phrase("tile-between", one=thing, other=other)
        for step in DIAGONALS:
            if _moved(cell, step, -1) in CORNERS:
                yield phrase("tile-slanting", thing=behind[step])
        for _, step, thing in beside:
            if other := self._ahead(cell, step):
                yield phrase("tile-next", thing=thing, other=other)
        for side, _, thing in beside:
            yield phrase("tile-next", thing=thing, other=self.marks.edge(side))
        for step in DIAGONALS:
            if behind[step] and (other := self._ahead(cell, step)):
                yield phrase("tile-slanting-to", thing=behind[step], other=other)

    def _by_edge(self, cell: Cell) -> Word:
        """The corners and the middle leave only three tiles on each edge, and those behind them."""
        row, column = cell
        depth, side, along = min(
            (row, "N", column), (6 - column, "E", row), (6 - row, "S", column), (column, "W", row)
        )
        one, other = self.marks.ends(side)[:: 1 if along <= 3 else -1]
        on_edge = self.script.phrase("halfway" if along == 3 else "before-halfway", one=one, other=other)
        return self.script.phrase("tile-behind", place=on_edge) if depth else on_edge
