"""The book as it sets puzzles."""

from collections.abc import Iterator
from typing import ClassVar

from book.narrators.directions import Directions
from book.narrators.maze import MazeNarrator
from book.narrators.narrator import Cue, one_liners
from engine.core.events import Event, Overview, Resumed, Start, Undone, Won
from engine.maze.puzzles.game import PuzzleOverrun, PuzzleSet, PuzzleSolved, PuzzleView


class PuzzleNarrator(MazeNarrator[PuzzleView]):
    simple: ClassVar = MazeNarrator.simple | one_liners(PuzzleOverrun, topic="turn")
    outdates: ClassVar = MazeNarrator.outdates | dict.fromkeys(
        (PuzzleSet.kind, PuzzleSolved.kind), ("wish", "hint")
    )

    def _puzzle(self, view: PuzzleView) -> Iterator[Cue]:
        """What is left of it."""
        if not (view.pushes and view.board):
            return
        script, left = self.script, view.pushes - view.used
        if view.picture:
            goal = script.word(view.picture)
        else:
            goal = Directions.of(script, view).tile(view.goal) if view.goal else script.word("puzzle-spare")
        facts = {"player": view.board.next, "place": goal, "pushes": script.counted(left, "push")}
        yield Cue("puzzle" if left > 0 else "puzzle-unhurried", topic="wish", sound="magic", facts=facts)

    def _cues(self, event: Event, view: PuzzleView) -> Iterator[Cue]:
        match event:
            case Start():
                pass
            case PuzzleSet():
                yield from self._puzzle(view)
            case PuzzleSolved(star=star):
                yield Cue("puzzle-star" if star else "puzzle-solved", sound="gems")
            case Overview() if view.pushes:
                yield from self._puzzle(view)
            case Undone() | Resumed():
                yield from super()._cues(event, view)
                yield from self._puzzle(view)
            case Won():
                stars = {"stars": self.script.counted(view.stars, "star")}
                yield Cue(
                    "won-puzzles" if view.stars else "won-puzzles-plain",
                    topic="ending",
                    sound="fanfare",
                    facts=stars,
                )
            case _:
                yield from super()._cues(event, view)
