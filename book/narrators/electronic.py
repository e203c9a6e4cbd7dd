"""The book in the Electronic game: the dwellers, the wizard and the witch."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from book.adventures import Adventure
from book.lines import Weight
from book.narrators.maze import MazeNarrator
from book.narrators.narrator import Cue, aside, one_liners, silent
from book.narrators.remarks import Race
from book.narrators.story import Story
from book.script import Script
from engine.core.actions import DWELLERS
from engine.core.events import Event, NoHint, Overview, Won
from engine.maze import opposite_corner
from engine.maze.electronic import events
from engine.maze.electronic.game import ElectronicView
from engine.maze.electronic.state import ElectronicRules
from engine.maze.rules import WITCH

ROUNDS_BEFORE_SCROLL = 3  # it is explained by then, even if nobody has come near the far corner
ROUNDS_BETWEEN_REMINDERS = 5
CHEERS = 2


class ElectronicNarrator(MazeNarrator[ElectronicView]):
    simple: ClassVar = {
        **MazeNarrator.simple,
        **silent(events.Visited, events.PickedUp, events.GemsTaken),
        **one_liners(events.ObjectsReturn, weight=Weight.BINDING, topic="reward"),
    }
    _rules: ElectronicRules

    def __init__(
        self, script: Script, rules: ElectronicRules, adventure: Adventure, following: Adventure
    ) -> None:
        super().__init__(script, rules)
        _, three, four = (script.counted(gems, "gem") for gems in rules.starting_gems)
        self.set_up = script.set_up(three=three, four=four, slots=script.counted(rules.slots, "gem"))
        self._story = Story(script, adventure, following, self._witchs_sound)

    def begins_play(self, event: Event) -> bool:
        return super().begins_play(event) or (isinstance(event, events.Wished) and event.new)

    def _welcoming(self, view: ElectronicView) -> Iterator[Cue]:
        yield self._story.named() if self.memory.played_before else Cue("welcome-electronic")
        yield replace(self._story.part("opening"), weight=Weight.PLAIN)
        yield Cue("set-up-offer")

    def _prologue(self, view: ElectronicView) -> Iterator[Cue]:
        yield from self._story.prologue(with_her=bool(self._rules.surprise))
        yield from super()._prologue(view)
        players = view.board.players if view.board else ()
        for colour in filter(self._rules.help_for, players or self._rules.handicaps):
            key = "head-start" if self._rules.must_go_home(colour) else "head-start-far"
            gems = self._rules.start_of(colour, len(players))
            yield replace(aside(key, player=colour, gems=gems), aside=f"head-start {colour}")

    def _first_steps(self) -> Iterator[Cue]:
        if not self.memory.played_before:
            yield from map(aside, ("lesson-turn", "lesson-visit"))
        yield from super()._first_steps()

    def _due(self, view: ElectronicView) -> Iterator[Cue]:
        yield from super()._due(view)
        if self._quiet:
            return
        if self._rules.surprise:
            yield from self._story.middle(view.headway)
        if view.board and view.board.walking and view.wishes:
            spell = view.shifts // (ROUNDS_BETWEEN_REMINDERS * len(view.board.players))
            dweller, wish = sorted(view.wishes.items())[spell % len(view.wishes)]
            if spell:
                yield replace(aside("remind", dweller=dweller, object=wish), aside=f"remind {spell}")

    def _leaves_room(self, event: Event) -> bool:
        return super()._leaves_room(event) or isinstance(event, events.Wished | events.Reward)

    def _lessons(self, view: ElectronicView) -> Iterator[str]:
        """A blind book sees no shifts, so it goes by how many wishes it has made."""
        board, wishes = view.board, len(view.wishes) + len(view.delivered)
        if view.delivered:
            yield "lesson-pile"
        elif wishes:
            yield "lesson-fetch"
        elif view.shifts:
            yield "lesson-visit"
        yield from super()._lessons(view)
        if not board and wishes:
            yield self._closed_arrow
        if wishes > 1:
            yield "lesson-one-object"
        if not view.missions and (_scroll_matters(view) or (not board and wishes > 2)):
            yield "lesson-scroll"
        if not board and view.delivered:
            yield "lesson-castle"

    def _race(self, event: Event, view: ElectronicView) -> Race | None:
        racing = isinstance(event, events.Reward) and not self._rules.together
        return Race(view.gems, view.slots) if racing else None

    def _cues(self, event: Event, view: ElectronicView) -> Iterator[Cue]:
        match event:
            case events.Introduced(dweller, player):
                if not (self._quiet and view.shifts):
                    known = self.memory.played_before and bool(view.wishes)
                    key = "greeting" if known and player else "introduction"
                    yield Cue(key, topic="introduction", speaker=dweller, optional=known)
            case events.Wished(dweller, thing, new):
                yield Cue("wish" if new else "wish-again", topic="wish", speaker=dweller)
                if new and not (self._quiet or self.script.is_renamed(thing)):
                    yield Cue(f"why-{thing}", topic="wish", speaker=dweller, optional=True)
            case events.ChestAwaited(dweller):
                yield Cue("chest-awaited", topic="wish", speaker=dweller)
            case events.ChestGiven(dweller):
                yield Cue("chest", Weight.BINDING, "reward", dweller)
                if event.choose:
                    yield Cue("chest-choose", Weight.BINDING, "reward", dweller)
            case events.Payment(dweller=dweller):
                if not self._quiet:
                    yield Cue("thanks" if event.object else "reward-chest", Weight.PLAIN, "reward", dweller)
                yield Cue("reward", Weight.BINDING, "reward", dweller, "gems")
            case events.Reward(reason=reason):
                giver = event.dweller if isinstance(event, events.Gift) else "wizard"
                yield Cue(f"reward-{reason}", Weight.BINDING, "reward", giver, "gems")
            case events.Bonus(dweller=dweller, bonus=bonus):
                yield Cue(f"bonus-{bonus}", Weight.BINDING, "reward", dweller)
            case events.KeyFull(player):
                yield Cue(self._key_full(player, view), Weight.BINDING, "reward", sound="magic")
            case events.Knocked(player, short):
                key = "knock" + ("" if player else "-blind") + ("-short" if short else "")
                key = "knock-scroll" if event.again else key
                yield Cue(key, Weight.URGENT, "wish", sound="knock")
            case events.RivalTakes():
                yield Cue("rival-swaps" if event.carried else "rival-takes", Weight.BINDING, "reward")
            case Overview():
                yield from _overview(view)
            case NoHint():
                yield from super()._cues(event, view)
                yield from _overview(view) if view.wishes else ()
            case Won(winner) if winner != WITCH:
                yield from self._story.ending()
                for dweller in [] if self._quiet else self.script.any_of(DWELLERS, CHEERS):
                    yield Cue("cheer", topic="ending", speaker=dweller, optional=True)
                yield from super()._cues(event, view)
                yield self._story.next_time()
                if not winner:
                    yield Cue("who-won", topic="prompt")
            case _:
                yield from super()._cues(event, view)

    def _key_full(self, player: str | None, view: ElectronicView) -> str:
        if self._rules.together and view.headway < 1:
            return "key-full-together"
        return "key-full" if self._rules.must_go_home(player) else "key-full-here"


def _overview(view: ElectronicView) -> Iterator[Cue]:
    for dweller, wish in view.wishes.items():
        yield Cue("overview-wish", topic="wish", facts={"dweller": dweller, "object": wish})
    for dweller in view.chests:
        yield Cue("overview-chest", topic="wish", facts={"dweller": dweller})
    if not (view.wishes or view.chests):
        yield Cue("overview-none", topic="wish")


def _scroll_matters(view: ElectronicView) -> bool:
    if not (board := view.board):
        return False
    within_reach = board.walking and opposite_corner(board.homes[board.walking]) in board.reach
    return bool(within_reach) or board.shifts > ROUNDS_BEFORE_SCROLL * len(board.players)
