"""The book in the classic game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from book.lines import Weight
from book.narrators.maze import MazeNarrator
from book.narrators.narrator import Cue, aside, one_liners
from book.narrators.remarks import Race
from book.script import Script
from engine.core.actions import DWELLERS
from engine.core.events import Event, Overview, Walked, Won
from engine.maze.classic.game import ClassicView, Seeking, TreasureFound
from engine.maze.classic.state import ClassicRules
from engine.maze.pictures import PARTS
from engine.maze.rules import WITCH

STAGES = {"guest-smug": 0.3, "guest-desperate": 0.75}  # the headway at which Grimelda says each


class ClassicNarrator(MazeNarrator[ClassicView]):
    simple: ClassVar = MazeNarrator.simple | one_liners(Seeking, weight=Weight.CHATTER)
    outdates: ClassVar = MazeNarrator.outdates | {Seeking.kind: ("hint",)}
    _rules: ClassicRules

    def __init__(self, script: Script, rules: ClassicRules) -> None:
        super().__init__(script, rules)
        self._guests = bool(rules.surprise)
        self._cards = "dealt" if rules.book_deals else "cards"
        steps = "set-up-tiles", f"set-up-{self._cards}", "set-up-pieces"
        self.set_up = [
            script.line(step, treasures=script.counted(rules.treasures, "treasure")) for step in steps
        ]

    def _welcoming(self, view: ClassicView) -> Iterator[Cue]:
        if not self.memory.chronicle.evenings:
            yield from super()._welcoming(view)
        yield Cue("set-up-offer")

    def _prologue(self, view: ClassicView) -> Iterator[Cue]:
        if self._guests:
            yield aside("guest-plan", "witch", self._witchs_sound)
        if self._rules.book_deals or not (self._quiet or self.memory.played_before):
            yield aside(f"lesson-{self._cards}")
        yield from super()._prologue(view)
        for colour in filter(self._rules.help_for, view.needed):
            key = "fewer-cards" if self._rules.must_go_home(colour) else "fewer-cards-far"
            yield replace(aside(key, player=colour, count=view.needed[colour]), aside=f"handicap {colour}")

    def _first_steps(self) -> Iterator[Cue]:
        if not self.memory.played_before:
            yield aside("lesson-turn")
        yield from super()._first_steps()

    def _due(self, view: ClassicView) -> Iterator[Cue]:
        yield from super()._due(view)
        if self._guests:
            yield from (
                aside(key, "witch", self._witchs_sound) for key, at in STAGES.items() if view.headway >= at
            )

    def _race(self, event: Event, view: ClassicView) -> Race | None:
        racing = isinstance(event, TreasureFound) and not (self._rules.together or self._rules.handicaps)
        return Race(view.treasures, view.dealt or 0) if racing else None

    def _cues(self, event: Event, view: ClassicView) -> Iterator[Cue]:
        match event:
            case TreasureFound(_, left, picture):
                if picture:
                    yield Cue("treasure-named", topic="wish", sound="gems")
                if self._guests and (dweller := PARTS.get(picture or "")) in DWELLERS:
                    yield Cue("found-me", topic="wish", speaker=dweller or "")
                if view.winner is None:
                    key, sound = self._count(left, view), "" if picture else "gems"
                    yield Cue(key, topic="wish", sound=sound, facts={"count": left})
            case Walked(to=(int(row), int(column))) if self._guests and view.board:
                dweller = PARTS.get(view.pictures.get(view.board.ids[row][column], ""))
                if dweller and dweller in DWELLERS and not self.memory.has_told(dweller):
                    yield Cue("greeting", Weight.CHATTER, speaker=dweller, aside=dweller, optional=True)
            case Overview():
                for colour, needed in view.needed.items():
                    left = max(needed - view.treasures.get(colour, 0), 0)
                    yield Cue("overview-treasures", topic="wish", facts={"player": colour, "count": left})
                if not view.needed:
                    yield Cue("no-hint", topic="hint")
            case Won(winner) if winner != WITCH and self._guests:
                yield Cue("defeat", topic="ending", speaker="witch", sound=self._witchs_sound)
                yield from super()._cues(event, view)
            case _:
                yield from super()._cues(event, view)

    def _count(self, left: int | None, view: ClassicView) -> str:
        if left is None:
            return "treasure-blind"
        if left:
            return "treasure-next" if self._rules.book_deals else "treasure"
        return "treasure-last-together" if self._rules.together and view.headway < 1 else "treasure-last"
