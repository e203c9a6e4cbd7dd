"""What has happened in a game and still stands, turn by turn, from the events that its journal holds."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazekeeper.store.typed import Json

OPENS_A_TURN = ("shift", "answered")
NO_NEWS = (
    *(
        "accepted",
        "answered",
        "can-see",
        "cannot-see",
        "device",
        "end",
        "hint",
        "overview",
        "position",
        "prompt",
    ),
    *("refused", "say", "turn", "undo", "walk"),
)


class Entry(NamedTuple):
    turn: int  # from 1; the setting up counts as part of the first
    step: int  # how many undos it would have taken to get back to the start
    event: Json


class Logbook:
    """Any thread may read it while one writes."""

    def __init__(self, passed_over: Collection[str] = NO_NEWS) -> None:
        self._passed_over = passed_over
        self.entries: tuple[Entry, ...] = ()
        self._turn = 1

    def add(self, events: Sequence[Json], closed: int, kept: int, steps: int) -> None:
        """After these, `closed` turns are on record, and `kept` of the `steps` of undo are not new."""
        kinds = [event.get("event") for event in events]
        if "undone" in kinds or "takeback" in kinds:
            self.entries = tuple(entry for entry in self.entries if entry.step <= kept)
            self._turn = self.entries[-1].turn if self.entries else 1
            return
        closed -= kinds.count("turn") - kinds.count("undo")
        for kind, event in zip(kinds, events, strict=True):
            closed += (kind == "turn") - (kind == "undo")
            self._turn = closed + 1 if kind in OPENS_A_TURN else self._turn
            if kind not in self._passed_over:
                self.entries += (Entry(self._turn, steps, event),)

    def last_delivery(self) -> tuple[str | None, str | None]:
        """The dweller and the object."""
        events = (entry.event for entry in reversed(self.entries))
        last = next((event for event in events if event.get("reason") == "object"), {})
        return last.get("dweller"), last.get("object")

    def as_json(self, last: int = 0) -> list[Json]:
        """All of it, or the `last` entries. A shift that proved to be another player's is told as theirs."""
        entries = self.entries
        shifts = [i for i, entry in enumerate(entries) if entry.event.get("event") == "shift"]
        retold = {i for i, later in pairwise(shifts) if entries[later].event.get("again")}
        log = [{"turn": turn, "news": event} for i, (turn, _, event) in enumerate(entries) if i not in retold]
        return log[-last:]
