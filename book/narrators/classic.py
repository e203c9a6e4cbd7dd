"""The book in the classic game."""

from collections.abc import Iterator
from typing import ClassVar

from book.lines import Weight
from book.narrators.maze import MazeNarrator
from book.narrators.narrator import Cue, one_liners
from book.narrators.remarks import Race
from engine.core.events import Event, Start
from engine.maze.classic.game import ClassicView, Seeking, TreasureFound


class ClassicNarrator(MazeNarrator[ClassicView]):
    simple: ClassVar = MazeNarrator.simple | one_liners(Seeking, weight=Weight.CHATTER)
    outdates: ClassVar = MazeNarrator.outdates | {Seeking.kind: ("hint",)}

    def _race(self, event: Event, view: ClassicView) -> Race | None:
        return Race(view.treasures, view.dealt or 0) if isinstance(event, TreasureFound) else None

    def _cues(self, event: Event, view: ClassicView) -> Iterator[Cue]:
        if isinstance(event, TreasureFound):
            key = "treasure-blind" if event.left is None else "treasure" if event.left else "treasure-last"
            yield Cue(key, topic="wish", sound="gems", facts={"count": event.left})
        else:
            yield from super()._cues(event, view)
        if isinstance(event, Start) and not (self._quiet or self.memory.played_before):
            yield Cue("opening-classic", topic="opening")
