"""The book at the sliding maze: fouls, places, hints and a rival's calls."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from book.lines import Line, Weight
from book.narrators.landmarks import Landmarks
from book.narrators.narrator import Cue, Narrator, one_liners, silent
from book.narrators.remarks import Race, Remarks
from book.script import Script
from engine.core.events import CannotSee, Differs, Event, Hint, Position, Refused
from engine.maze import events
from engine.maze.views import MazeView

Seen = TypeVar("Seen", bound=MazeView)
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
        **silent(events.Shifted, events.SpareSeen),
        **one_liners(events.TakenBack, topic="turn"),
        **one_liners(events.WhoseTurn, weight=Weight.CHATTER, topic="turn"),
        **one_liners(events.RivalJoins, events.LookAlike, events.LooksBare),
    }
    outdates: ClassVar = Narrator.outdates | {
        events.Shifted.kind: ("opening", "turn", "hint", "undone", "foul"),
        events.TakenBack.kind: ("turn", "hint"),
    }

    def __init__(self, script: Script) -> None:
        super().__init__(script)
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
        return self._spoken(cues, event, view)

    def _cues(self, event: Event, view: Seen) -> Iterator[Cue]:
        match event:
            case CannotSee(reason, line=str(line)):
                kind, number = line.split()
                arrow = f"{'W' if kind == 'row' else 'N'}{number}"
                yield Cue(f"cannot-see-{reason}", topic="sight", facts={"arrow": arrow})
            case Position("accepted") if view.shifts:
                yield Cue("accepted-board", Weight.CHATTER)
            case events.MazeDiffers(pawn=str()):
                yield Cue("differs-pawn", topic="foul")
            case events.MazeDiffers(cell):
                dweller = view.dweller_at(cell)
                yield Cue(
                    "differs-lair" if dweller else "differs-tile", topic="foul", facts={"other": dweller}
                )
            case events.MazeUndone():
                yield from _undone(event)
            case events.MazeHint() | events.RivalShift() | events.RivalWalk() | events.RivalAsks():
                yield from (Cue(key, topic="hint") for key in _advice(event))
            case _:
                yield from super()._cues(event, view)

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
                f"{noun}s": script.counted(facts["count"], noun) for noun in ("tile", "treasure", "step")
            }
        for key in ("objects", "players"):
            if facts.get(key):
                words[key] = script.listed([script.word(name) for name in facts[key]])
        return words


def _undone(undone: events.MazeUndone) -> Iterator[Cue]:
    yield Cue("undone", topic="undone")
    if undone.arrow:
        yield Cue("undone-shift", Weight.BINDING, "undone")
    for colour, cell in undone.pawns.items():
        yield Cue("undone-pawn", Weight.BINDING, "undone", facts={"player": colour, "cell": cell})
    for colour, gems in (undone.gems or {}).items():
        yield Cue("undone-gems", Weight.BINDING, "undone", facts={"player": colour, "gems": gems})


def _advice(event: events.MazeHint | events.RivalShift | events.RivalWalk | events.RivalAsks) -> list[str]:
    """The keys of the lines for a hint, or for a rival's call."""
    match event:
        case events.MazeHint(exact=False, turns=None, goal=None):
            return ["nudge-no-goal"]
        case events.MazeHint(exact=False):
            prospect = {1: "nudge-now", 2: "nudge-next", None: "nudge-far"}[event.turns]
            return [prospect, "nudge-edge" if event.arrow else "nudge-walk"]
        case events.MazeHint():
            shift = ["hint-shift", "tile-open" if event.tile else "tile-any-way"] if event.arrow else []
            return [*shift, "hint-arrives" if event.turns == 1 else "hint-nearer"]
        case events.RivalShift():
            return ["rival-shift", "tile-open" if event.tile else "tile-any-way"]
        case events.RivalWalk():
            return ["rival-walk-goal" if event.goal else "rival-walk"]
        case events.RivalAsks():
            return ["rival-asks-treasure" if event.goal == "treasure" else "rival-asks"]
