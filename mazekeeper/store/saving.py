"""Between a match and its journal: each input, its events, and whatever it changed."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from pydantic import TypeAdapter

from common.errors import Notice, Unusable
from engine.core.events import Event, Recalled, Stamped
from engine.core.game import Game, State
from engine.maze.electronic import events
from engine.maze.events import MovePawns, MoveTiles, Order
from mazekeeper.referee.match import Checkpoint, Match
from mazekeeper.referee.referee import Notes
from mazekeeper.referee.tracker import Learnt
from mazekeeper.store.forms import SavedForm, stamped_json
from mazekeeper.store.journal import Entry, Journal, RefereesNotes, SavedCheckpoint, SavedGame
from mazekeeper.store.logbook import Logbook
from mazekeeper.store.setup import Setup
from mazekeeper.store.typed import Json

DAMAGE = LookupError, TypeError, ValueError
# What is said again on resuming, by kind.
BINDING: dict[str, Any] = {
    events.Reward.kind: events.Payment | events.Gift | events.Reward,
    Order.kind: MovePawns
    | MoveTiles
    | events.Muddle
    | events.Favour
    | events.PassGems
    | events.PayGems
    | events.LayGems,
    **{event.kind: event for event in (events.ChestGiven, events.Bonus, events.KeyFull)},
}


def _whole(game: Game[State], form: SavedForm[State], stored: Json | None) -> State | None:
    with suppress(*DAMAGE):
        game.view(state := form.load(stored or {}))
        return state
    return None


def check_playable(game: Game[State], form: SavedForm[State], saved: SavedGame) -> None:
    """Raises Unusable if not one of its states is whole."""
    states = [saved.state, *(kept.state for kept in saved.checkpoints if kept)]
    if saved.state and not any(_whole(game, form, state) for state in states):
        raise Unusable(f"{saved.path}: the game in this file is damaged. `play --new` starts another.")


def restore(match: Match[State], form: SavedForm[State], saved: SavedGame) -> Notes[State]:
    """Damaged checkpoints are left out. If the last state is damaged, the one before it stands in."""
    check_playable(match.game, form, saved)
    whole = partial(_whole, match.game, form)
    match.checkpoints = [
        Checkpoint(state, kept.turns, kept.walk_follows)
        for kept in saved.checkpoints
        if kept and (state := whole(kept.state))
    ]
    if last := whole(saved.state):
        match.state, match.turns = last, saved.turns
    elif match.checkpoints:
        before = match.checkpoints.pop()
        match.state, match.turns = before.state, before.turns
        warnings.warn(f"{saved.path}: the last move is damaged, and is left out.", Notice, stacklevel=1)
    return Notes(
        Learnt(saved.referee.misread, saved.referee.looks, saved.referee.dots),
        tuple(filter(None, map(whole, saved.referee.undone))),
    )


def owed(saved: SavedGame) -> list[Event]:
    """The last order or reward, which may not have been heard."""
    with suppress(*DAMAGE):
        lines = [(BINDING.get(line["event"]), line) for line in saved.binding]
        if told := [TypeAdapter(kind).validate_python(line) for kind, line in lines if kind]:
            return [Recalled(), *told]
    return []


class Saver(Generic[State]):
    def __init__(
        self, match: Match[State], form: SavedForm[State], journal: Journal | None, saved: SavedGame | None
    ) -> None:
        self._match, self._form, self._journal = match, form, journal
        self._begun = bool(saved and saved.begun)
        self._setup: Setup | None = saved.setup if saved else None
        self._state: State | None = None if saved else match.state  # taking a game up is put on record
        self._notes = Notes[State]()
        self.logbook = saved.logbook if saved else Logbook()
        none_lost = saved and len(saved.checkpoints) == len(match.checkpoints)
        self._checkpoints = list(match.checkpoints) if none_lost else []

    @property
    def begun(self) -> bool:
        """Whether a move has been made, even if it was undone."""
        return self._begun or bool(self._match.checkpoints)

    def behind(self, notes: Notes[State]) -> bool:
        """Whether anything has changed since it was last saved."""
        return self._match.state is not self._state or notes != self._notes

    def set_up_anew(self, setup: Setup) -> None:
        self._setup, self._state = setup, None

    def save(self, t: float, cause: str, news: Sequence[Stamped], notes: Notes[State]) -> None:
        self._begun = self.begun
        told, kept = list(map(stamped_json, news)), self._kept()
        self.logbook.add(told, self._match.turns, kept, len(self._match.checkpoints))
        if self._journal:
            entry = Entry(t=t, input=cause, events=told)
            if self.behind(notes):
                self._add_state(entry, notes, kept)
                entry.begun, entry.sitting = self._begun, self._journal.sitting
            self._journal.write(entry)
        if self.behind(notes):
            self._state, self._notes, self._checkpoints = self._match.state, notes, [*self._match.checkpoints]

    def _kept(self) -> int:
        """How many checkpoints are as they were last saved."""
        saved, now = self._checkpoints, self._match.checkpoints
        pairs = enumerate(zip(saved, now, strict=False))
        return next((i for i, (old, new) in pairs if old is not new), min(len(saved), len(now)))

    def _add_state(self, entry: Entry, notes: Notes[State], kept: int) -> None:
        match, dump = self._match, self._form.dump
        added = match.checkpoints[kept:]
        entry.state, entry.turns, entry.checkpoints_kept = dump(match.state), match.turns, kept
        entry.checkpoints = [
            SavedCheckpoint(state=dump(c.state), turns=c.turns, walk_follows=c.walk_follows) for c in added
        ]
        if self._setup:
            entry.setup = self._setup
        if notes != Notes():
            misread = {piece: list(seen) for piece, seen in notes.learnt.misread.items()}
            entry.referee = RefereesNotes(
                misread=misread,
                looks=dict(notes.learnt.looks),
                dots=notes.learnt.dots,
                undone=list(map(dump, notes.undone)),
            )
