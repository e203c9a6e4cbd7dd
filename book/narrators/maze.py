"""The book at the sliding maze: fouls, places, hints and a rival's calls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist
from typing import Any, ClassVar, TypeVar

from book.lines import UNDOING, Line, Weight
from book.narrators.directions import Directions
from book.narrators.landmarks import Landmarks
from book.narrators.narrator import Cue, Narrator, aside, one_liners, silent
from book.narrators.remarks import Race, Remarks
from book.script import Script, Word
from engine.core.events import Call, CannotSee, Differs, Event, Hint, Position, Refused, Resumed, Won
from engine.maze import Arrow, events
from engine.maze.rules import EVERYONE, WITCH, MazeRules
from engine.maze.views import MazeView

Seen = TypeVar("Seen", bound=MazeView)
Advice = events.MazeHint | events.RivalShift | events.RivalWalk | events.RivalAsks
NAMES = ("dweller", "owner", "object", "carried", "goal", "button", "other")
# Said after the first such event of a game.
AFTERWORDS = {
    Refused.kind: Cue("menu-mention", topic="refusal"),
    Differs.kind: Cue("differs-mention", topic="foul"),
    Hint.kind: Cue("hint-mention", topic="hint"),
}


class MazeNarrator(Narrator[Seen]):
    simple: ClassVar = {
        **Narrator.simple,
        **silent(events.Shifted, events.SpareSeen, events.OrderLapsed),
        **one_liners(events.TakenBack, topic="turn"),
        **one_liners(events.WhoseTurn, weight=Weight.CHATTER, topic="turn"),
        **one_liners(events.RivalJoins, events.LookAlike, events.LooksBare, events.Crowned),
    }
    outdates: ClassVar = Narrator.outdates | {
        **dict.fromkeys((events.OrderDone.kind, events.OrderLapsed.kind), ("order",)),
        events.Crowned.kind: ("prompt",),
        events.Shifted.kind: ("opening", "turn", "hint", *UNDOING, "foul"),
        events.TakenBack.kind: ("turn", "hint"),
    }

    def __init__(self, script: Script, rules: MazeRules) -> None:
        super().__init__(script)
        self._rules = rules
        self._closed_arrow = "lesson-closed-line" if rules.close_both_ends else "lesson-closed-arrow"
        self._witchs_sound = {"kind": "boing", "spooky": "thunder"}.get(script.manner.scary, "witch")
        self._advised: tuple[Event, int] | None = None  # the latest hint or call, and after which shift
        self._witch_ordered = True  # the latest order was hers
        self._quiet = script.manner.talkative == "quiet"
        self._remarks = Remarks(script.manner.talkative)
        self._afterwords = dict(AFTERWORDS)

    def begins_play(self, event: Event) -> bool:
        return isinstance(event, events.Shifted)

    def _race(self, event: Event, view: Seen) -> Race | None:
        """The scores, if this event has added to one."""
        return None

    def lines(self, event: Event, view: Seen) -> list[Line]:
        cues = [*self._cues(event, view), *self._remarks.on(event, view, self._race(event, view))]
        if event.kind in self._afterwords:
            cues.append(self._afterwords.pop(event.kind))
        lines = self._spoken(cues, event, view)
        if isinstance(event, Hint | Call):
            before, self._advised = self._advised, (event, view.shifts)
            return [line.asked_again() for line in lines] if before == self._advised else lines
        return lines

    def opening(self, view: Seen) -> list[Line]:
        cues = *filter(self._untold, self._prologue(view)), *self._first_steps()
        said = (replace(cue, weight=Weight.PLAIN, topic="opening") for cue in cues)
        return [replace(line, sound=line.sound or "page") for line in self._spoken(said, Event(), view)]

    def _prologue(self, view: Seen) -> Iterator[Cue]:
        """What is said before the first turn or, if they have not waited for it, as soon as there is room."""
        if self._rules.together:
            yield aside(f"together-{view.game}")
        if not self._rules.return_home:
            yield aside("children")

    def _first_steps(self) -> Iterator[Cue]:
        yield Cue("youngest-begins")

    def asides(self, news: Sequence[Event], view: Seen) -> list[Line]:
        """One at a time, so that the family can get a word in."""
        if any(isinstance(event, Resumed) for event in news):
            for cue in self._due(view):
                self.memory.settle(cue.aside)
        if view.winner is not None or not any(map(self._leaves_room, news)):
            return []
        return self._spoken([cue for cue in self._due(view) if self._untold(cue)][:1], Event(), view)

    def _leaves_room(self, event: Event) -> bool:
        """Whether an aside may follow it."""
        return isinstance(event, events.Shifted)

    def _untold(self, cue: Cue) -> bool:
        return not self.memory.has_told(cue.aside)

    def _due(self, view: Seen) -> Iterator[Cue]:
        """Each aside whose time has come, told or not. The most pressing is first."""
        yield from self._prologue(view)
        if not self.memory.played_before:
            yield from map(aside, self._lessons(view))

    def _lessons(self, view: Seen) -> Iterator[str]:
        """The rules that have come to matter."""
        if view.shifts:
            yield self._closed_arrow

    def _cues(self, event: Event, view: Seen) -> Iterator[Cue]:
        match event:
            case CannotSee(reason, line=str(line)):
                kind, number = line.split()
                arrow = f"{'W' if kind == 'row' else 'N'}{number}"
                yield Cue(f"cannot-see-{reason}", topic="sight", facts={"arrow": arrow})
            case Position("accepted") if view.shifts:
                yield Cue("accepted-board", Weight.CHATTER)
            case events.MazeFoul():
                mend = _mend(event, Directions.of(self.script, view), view)
                for cue in super()._cues(event, view):
                    yield replace(cue, key=_special(event, view) or cue.key, directions=mend)
                if "cell" in mend and self._untold(tip := aside("count-mention")):
                    yield replace(tip, weight=Weight.PLAIN, topic="foul")
            case events.MazeDiffers(cell):
                dweller, place = view.dweller_at(cell), Directions.by_corners(self.script, view).tile(cell)
                tile = "differs-tiles" if len(event.cells or ()) > 1 else "differs-tile"
                key = "differs-pawn" if event.pawn else "differs-lair" if dweller else tile
                yield Cue(key, topic="foul", facts={"other": dweller}, directions={"cell": place})
            case events.MazeUndone():
                yield from _undone(event, Directions.of(self.script, view))
            case events.MazeHint() | events.RivalShift() | events.RivalWalk() | events.RivalAsks():
                way = _way(event, Directions.of(self.script, view))
                yield from (Cue(key, topic="hint", directions=way) for key in _advice(event, view))
            case events.Order():
                yield self._order(event, view)
            case events.OrderDone():
                if not self._quiet and self._witch_ordered:
                    yield Cue("order-done", topic="turn", speaker="witch", optional=True)
            case events.ClockTicked(count):
                key = "clock-last" if count == 1 else "clock"
                yield Cue(key, speaker="witch", sound=self._witchs_sound)
            case Won(winner) if winner == WITCH:
                yield Cue("gloat", topic="ending", speaker="witch", sound=self._witchs_sound)
                yield Cue("lost-together", topic="ending")
            case Won(winner) if winner == EVERYONE:
                yield Cue("won-together", topic="ending", sound="fanfare")
            case _:
                yield from super()._cues(event, view)

    def _order(self, order: events.Order, view: Seen) -> Cue:
        """A blind book leaves it to the table who is meant."""
        self._witch_ordered, places = order.by == "witch", Directions.of(self.script, view)
        unnamed = (
            {"player": "leader", "other": "last"}
            if self._witch_ordered
            else {"player": "last", "other": "leader"}
        )
        if order.order in ("bags", "dungeon"):
            unnamed = {}
        facts = {name: who for name, who in unnamed.items() if not getattr(order, name, None)}
        directions = {}
        if isinstance(order, events.MoveTiles):
            places = places.owning(order.player, "your-piece") if order.player else places
            directions = {"arrow": places.arrow(order.arrow)} if order.arrow else {}
            directions |= {"cell": places.tile(order.cell)} if order.cell else {}
        topic = "order" if isinstance(order, events.MovePawns | events.MoveTiles) else "reward"
        sound = self._witchs_sound if self._witch_ordered else "magic"
        return Cue(f"order-{order.order}", Weight.BINDING, topic, order.by, sound, facts, directions)

    def _words(self, facts: Mapping[str, Any], view: Seen) -> dict[str, object]:
        script = self.script
        marks = Landmarks(script, view.board.homes if view.board else {})
        words: dict[str, object] = {name: script.word(name) for name in ("dungeon", "bags")}
        words["player"] = script.word(facts.get("player") or "you")
        words |= {key: script.word(facts[key]) for key in NAMES if script.knows(facts.get(key, ""))}
        for key in ("cell", "back", "arrow", "to"):
            if place := facts.get(key):
                words[key] = marks.arrow(place) if isinstance(place, str) else marks.cell(place)
        if "arrow" in facts:
            words["edge"] = marks.edge(facts["arrow"][0])
        if isinstance(sides := facts.get("tile"), str) and sides:
            words["sides"] = marks.sides(sides)
        if isinstance(gems := facts.get("gems", facts.get("short")), int):
            words["gems"] = script.counted(gems, "gem")
        if "count" in facts:
            words |= {
                f"{noun}s": script.counted(facts["count"], noun)
                for noun in ("tile", "treasure", "step", "round")
            }
        for key in ("objects", "players"):
            if facts.get(key):
                words[key] = script.listed([script.word(name) for name in facts[key]])
        return words


def _special(foul: events.MazeFoul, view: MazeView) -> str | None:
    """The key of a line that fits better than its rule's. A pawn on the next tile may only have fallen."""
    if foul.arrow and view.board and foul.arrow == view.board.barred:
        return "foul-barred"
    stood = view.pawns.get(foul.pawn or "")
    one_step = isinstance(stood, tuple) and foul.cell and stood == foul.back and dist(stood, foul.cell) == 1
    return "foul-slipped" if one_step and foul.rule == "out-of-turn" else None


def _mend(foul: events.MazeFoul, directions: Directions, view: MazeView) -> dict[str, Word]:
    if isinstance(foul.back, Arrow):
        return {"back": directions.script.word("arrow-out")}
    if foul.back and foul.pawn:
        stood = foul.back == view.pawns.get(foul.pawn)
        phrase = "where-you-were" if stood else "walk-began" if foul.rule == "no-path" else "where-sent"
        return {"back": directions.without(names=[foul.pawn]).way_back(foul.back, phrase)}
    if not foul.cell:
        return {}
    others = set(foul.cells or ()) - {foul.cell}
    # Where two tiles have changed places, the picture that belongs here is on the other.
    return {"cell": directions.without(cells={*others, foul.cell} if others else ()).tile(foul.cell)}


def _way(advice: Advice, directions: Directions) -> dict[str, Word]:
    """The push is named as the board lies now, and the walk as it will lie then."""
    whose = "your-piece" if isinstance(advice, Hint) else "my-piece"
    directions, way = directions.owning(advice.player, whose), {}
    if isinstance(advice, events.MazeHint | events.RivalShift) and advice.arrow:
        way["arrow"], directions = directions.arrow(advice.arrow), directions.after(advice.arrow)
    if isinstance(advice, events.MazeHint | events.RivalWalk) and advice.to:
        way["to"] = directions.without(names=[advice.goal]).tile(advice.to)
    return way


def _undone(undone: events.MazeUndone, directions: Directions) -> Iterator[Cue]:
    directions = replace(directions.without(names=undone.pawns), newest=None)
    yield Cue("undone", topic="undone")
    if undone.arrow:
        yield Cue("undone-shift", Weight.BINDING, "put-back")
    if undone.cell:
        place = {"cell": directions.without(cells=[undone.cell]).tile(undone.cell)}
        yield Cue("undone-tiles", Weight.BINDING, "put-back", directions=place)
    for colour, cell in undone.pawns.items():
        facts, place = {"player": colour, "cell": cell}, {"cell": directions.tile(cell)}
        yield Cue("undone-pawn", Weight.BINDING, "undone", facts=facts, directions=place)
    for colour, gems in (undone.gems or {}).items():
        yield Cue("undone-gems", Weight.BINDING, "undone", facts={"player": colour, "gems": gems})


def _advice(event: Advice, view: MazeView) -> list[str]:
    """The keys of the lines for a hint, or for a rival's call."""
    match event:
        case events.MazeHint(exact=False, turns=None, goal=None):
            return ["nudge-no-goal"]
        case events.MazeHint(exact=False):
            prospect = {1: "nudge-now", 2: "nudge-next"}.get(event.turns or 0, "nudge-far")
            return [prospect, "nudge-edge" if event.arrow else "nudge-walk"]
        case events.MazeHint():
            shift = ["hint-shift", "tile-open" if event.tile else "tile-any-way"] if event.arrow else []
            if not event.to:
                return [*shift, "hint-secret" if event.turns == 1 else "hint-secret-far"]
            stands = view.pawns[event.player]
            if event.to == (event.arrow.carries(stands) if event.arrow else stands):
                return [*shift, "hint-stay"]
            return [*shift, "hint-arrives" if event.turns == 1 else "hint-nearer"]
        case events.RivalShift():
            return ["rival-shift", "tile-open" if event.tile else "tile-any-way"]
        case events.RivalWalk():
            return ["rival-walk-goal" if event.goal else "rival-walk"]
        case events.RivalAsks():
            return ["rival-asks-treasure" if event.goal == "treasure" else "rival-asks"]
