"""The book in the Electronic game: the dwellers, the wizard and the witch."""

from collections.abc import Iterator
from typing import ClassVar

from book.lines import Line, Weight
from book.narrators.maze import MazeNarrator
from book.narrators.narrator import Cue, one_liners, silent
from book.narrators.remarks import Race
from book.script import Script
from engine.core.actions import DWELLERS
from engine.core.events import Event, Won
from engine.maze import opposite_corner
from engine.maze.electronic import events
from engine.maze.electronic.game import ElectronicView
from engine.maze.electronic.state import ElectronicRules

ROUNDS_BEFORE_SCROLL = 3  # it is explained by then, even if nobody has come near the far corner


class ElectronicNarrator(MazeNarrator[ElectronicView]):
    simple: ClassVar = {
        **MazeNarrator.simple,
        **silent(events.Visited, events.OrderLapsed, events.PickedUp, events.GemsTaken),
        **one_liners(events.KeyFull, weight=Weight.BINDING, topic="reward", sound="magic"),
        **one_liners(events.ObjectsReturn, weight=Weight.BINDING, topic="reward"),
    }
    outdates: ClassVar = MazeNarrator.outdates | dict.fromkeys(
        (events.OrderDone.kind, events.OrderLapsed.kind), ("order",)
    )

    def __init__(self, script: Script, rules: ElectronicRules) -> None:
        super().__init__(script, rules.close_both_ends)
        _, three, four = (script.counted(gems, "gem") for gems in rules.starting_gems)
        slots = script.counted(rules.slots, "gem")
        self.set_up = [step.format(three=three, four=four, slots=slots) for step in script.set_up]
        self._witchs_sound = {"kind": "boing", "spooky": "thunder"}.get(script.manner.scary, "witch")

    def begins_play(self, event: Event) -> bool:
        return super().begins_play(event) or (isinstance(event, events.Wished) and event.new)

    def opening(self) -> list[Line]:
        rules = () if self.memory.played_before else ("lesson-turn", "lesson-visit")
        text = " ".join(map(self.script.line, (*rules, "youngest-begins")))
        return [Line("wizard", text, topic="opening", sound="page", aside="lesson-visit")]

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
        return Race(view.gems, view.slots) if isinstance(event, events.Reward) else None

    def _cues(self, event: Event, view: ElectronicView) -> Iterator[Cue]:
        match event:
            case events.Introduced(dweller):
                if not (self._quiet and view.shifts):
                    yield Cue("introduction", topic="introduction", speaker=dweller)
            case events.Wished(dweller):
                yield Cue("wish" if event.new else "wish-again", topic="wish", speaker=dweller)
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
            case events.Order():
                yield self._order(event)
            case events.OrderDone():
                if not self._quiet:
                    yield Cue("order-done", Weight.CHATTER, speaker="witch")
            case events.Knocked(player, short):
                key = "knock" + ("" if player else "-blind") + ("-short" if short else "")
                key = "knock-scroll" if event.again else key
                yield Cue(key, Weight.URGENT, "wish", sound="knock")
            case events.RivalTakes():
                yield Cue("rival-swaps" if event.carried else "rival-takes", Weight.BINDING, "reward")
            case Won():
                yield Cue("defeat", topic="ending", speaker="witch", sound=self._witchs_sound)
                yield Cue("freed", topic="ending", sound="magic")
                if not self._quiet:
                    yield from (Cue("cheer", topic="ending", speaker=dweller) for dweller in DWELLERS)
                yield from super()._cues(event, view)
            case _:
                yield from super()._cues(event, view)

    def _order(self, order: events.Order) -> Cue:
        wizard = order.by == "wizard"
        unnamed = isinstance(order, events.PayGems | events.MovePawns) and not order.player
        facts = {"player": "last" if wizard else "leader", "other": "last"} if unnamed else {}
        topic = "order" if isinstance(order, events.MovePawns) else "reward"
        sound = "magic" if wizard else self._witchs_sound
        return Cue(f"order-{order.order}", Weight.BINDING, topic, order.by, sound, facts)


def _scroll_matters(view: ElectronicView) -> bool:
    if not (board := view.board):
        return False
    within_reach = board.walking and opposite_corner(board.homes[board.walking]) in board.reach
    return bool(within_reach) or board.shifts > ROUNDS_BEFORE_SCROLL * len(board.players)
