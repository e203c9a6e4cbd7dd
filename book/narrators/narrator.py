"""From events to lines: what every game's narrator says alike."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from book.lines import UNDOING, Line, Weight
from book.memory import Memory
from book.script import Script, Word
from book.script.wordings import filled
from engine.core import events
from engine.core.events import Event
from engine.core.views import View
from engine.maps.state import SIX_COLOURS
from engine.maze.rules import EVERYONE, WITCH

log = logging.getLogger(__name__)
Seen = TypeVar("Seen", bound=View)


@dataclass(frozen=True)
class Cue:
    """A line of the script, by its key. `facts` add to the event's fields, and are put into words alike."""

    key: str
    weight: Weight = Weight.PLAIN
    topic: str = ""
    speaker: str = "wizard"
    sound: str = ""
    facts: Mapping[str, object] = field(default_factory=dict)
    directions: Mapping[str, Word] = field(default_factory=dict)  # stand in for places, until asked again
    aside: str = ""
    optional: bool = False  # it is left out if the family has heard it before


def aside(key: str, speaker: str = "wizard", sound: str = "", **facts: object) -> Cue:
    """It gives way to whatever the table does, and so it stays due until it has been heard."""
    return Cue(key, Weight.CHATTER, speaker=speaker, sound=sound, facts=facts, aside=key)


def silent(*kinds: type[Event]) -> dict[str, Cue | None]:
    return dict.fromkeys(kind.kind for kind in kinds)


def one_liners(
    *kinds: type[Event], weight: Weight = Weight.PLAIN, topic: str = "", sound: str = ""
) -> dict[str, Cue | None]:
    """Events that are each told by the line whose key is their kind."""
    return {kind.kind: Cue(kind.kind, weight, topic, sound=sound) for kind in kinds}


class Narrator(Generic[Seen]):
    prompts = False  # whether every key may be the answer to a question
    simple: ClassVar[dict[str, Cue | None]] = {
        **silent(events.Position, events.Walked, events.TurnClosed, events.TurnWithdrawn, events.Accepted),
        **silent(events.NotCorrected, events.CanSee, events.DeviceReported, events.ChoicesChanged),
        **silent(events.End, events.Said, events.Explained),
        **one_liners(events.Mended, topic="turn"),
        **one_liners(events.FoundAgain, events.PutRight, weight=Weight.CHATTER),
        **one_liners(events.Question, weight=Weight.URGENT, topic="foul"),
        **one_liners(events.CameraLost, weight=Weight.URGENT, topic="sight"),
        **one_liners(events.CameraBack, topic="sight"),
        **one_liners(events.NotSaved, weight=Weight.URGENT),
        **one_liners(events.Resumed),
        **one_liners(events.Recalled, weight=Weight.BINDING, topic="reward"),
        **one_liners(events.NoHint, topic="hint"),
        **one_liners(events.Undone, topic="undone"),
        events.Overview.kind: Cue("refused-not-in-this-game", topic="refusal"),
        **one_liners(events.Start, topic="opening", sound="magic"),
    }
    # The topics that each kind of event makes untrue.
    outdates: ClassVar[dict[str, tuple[str, ...]]] = {
        **dict.fromkeys((events.Start.kind, events.CanSee.kind), ("sight",)),
        **dict.fromkeys((events.Mended.kind, events.FoundAgain.kind, events.Differs.kind), ("foul",)),
        events.Walked.kind: ("hint",),
        events.Position.kind: ("foul", "hint"),
        events.Undone.kind: ("order", "reward", "wish", "introduction", "turn", *UNDOING, "tale", "prompt"),
        events.Won.kind: ("order", "wish", "turn", "hint"),
    }

    def __init__(self, script: Script) -> None:
        self.script = script
        self.memory = Memory()
        self.set_up: list[str] = []  # the steps of a spoken set-up, if the game has one

    def begins_play(self, event: Event) -> bool:
        """Whether it shows that the players are past setting up."""
        return False

    def lines(self, event: Event, view: Seen) -> list[Line]:
        """`view` is the one after the event."""
        return self._spoken(self._cues(event, view), event, view)

    def welcome(self, view: Seen) -> list[Line]:
        cues = *self._last_time(view), *self._welcoming(view)
        return self._spoken((replace(cue, topic="opening") for cue in cues), Event(), view)

    def _welcoming(self, view: Seen) -> Iterator[Cue]:
        yield Cue(f"welcome-{view.game}")

    def _last_time(self, view: Seen) -> Iterator[Cue]:
        chronicle, script = self.memory.chronicle, self.script
        if not chronicle.evenings:
            return
        last = chronicle.evenings[-1]
        known = {name for evening in chronicle.evenings for name in evening.players}
        if friends := [Word(name) for name in script.manner.names.values() if name in known]:
            yield Cue("welcome-back-by-name", facts={"friends": script.listed(friends)})
        else:
            yield Cue("welcome-back")
        if last.winner in (EVERYONE, WITCH, ""):
            yield Cue(f"last-time-{last.winner or 'somebody'}")
        else:
            wins = chronicle.wins[last.name]
            winner = Word(last.name) if last.name else script.colour(last.winner)
            facts = {"winner": winner, "wins": script.counted(wins, "win")}
            yield Cue("last-time-again" if wins > 1 else "last-time", facts=facts)
        if last.game == view.game and script.knows(last.dweller or "") and script.knows(last.object or ""):
            yield Cue("last-time-deed", facts={"dweller": last.dweller, "object": last.object})

    def opening(self, view: Seen) -> list[Line]:
        """What follows the spoken set-up."""
        return []

    def asides(self, news: Sequence[Event], view: Seen) -> list[Line]:
        """What there is room to add, once all this news has been told."""
        return []

    def _spoken(self, cues: Iterable[Cue], event: Event, view: Seen) -> list[Line]:
        lines = []
        for cue in list(cues):
            facts = {name: fact for name, fact in {**vars(event), **cue.facts}.items() if fact is not None}
            words = self._words(facts, view) | {n: it for n, it in facts.items() if isinstance(it, Word)}
            said = partial(filled, facts={**words, **cue.directions})
            wording = self.script.wording(cue.key, cue.speaker, partial(self._staleness, said))
            text, counted = said(wording), filled(wording, words)
            if cue.optional and self.memory.staleness(text) > 1 / 2:
                continue
            counted = "" if counted == text else counted
            line = Line(cue.speaker, text, cue.weight, cue.topic, cue.sound, cue.aside, counted)
            if cue.weight is Weight.BINDING and not isinstance(event, events.Recalled):
                player = self.script.word(colour) if (colour := facts.get("player")) in SIX_COLOURS else ""
                late = (
                    self.script.line("for-player", player=player)
                    if player and "{player" not in wording
                    else ""
                )
                cut = self.script.line("reminder-for-player" if player else "reminder", player=player)
                line = replace(line, if_late=late, if_cut=cut)
            lines.append(line)
        return lines

    def _staleness(self, said: Callable[[str], str], wording: str) -> float:
        return self.memory.staleness(said(wording))

    def _cues(self, event: Event, view: Seen) -> Iterator[Cue]:
        """A subclass passes on what it does not tell. What nobody tells is logged, and fails a test."""
        match event:
            case events.Foul(rule):
                yield Cue(f"foul-{rule}", Weight.URGENT, "foul", sound="oops")
            case events.Refused(rule=rule):
                yield Cue(f"refused-{rule}", topic="refusal", sound="oops")
            case events.CannotSee(reason):
                yield Cue(f"cannot-see-{reason}", topic="sight")
            case events.Won():
                yield Cue(f"won-{view.game}", topic="ending", sound="fanfare")
            case _ if event.kind in self.simple:
                yield from filter(None, [self.simple[event.kind]])
            case _:
                log.error("%s does not handle the event %s", type(self).__name__, event.kind)

    def _words(self, facts: Mapping[str, Any], view: Seen) -> dict[str, object]:
        """Each fact that a line may name, as it is spoken."""
        return {**facts, "player": self.script.word(facts.get("player", "you"))}
