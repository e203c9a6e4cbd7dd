"""A saved game, gone through again: its moves that stand, and what the book said of them."""

import warnings
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from common.errors import Notice, Unusable
from engine.core.actions import Action, Restate, Stop
from engine.maze import Cell, Maze, record
from mazekeeper.games import spec_for
from mazekeeper.referee.match import Match
from mazekeeper.store.forms import SavedForm, event_json
from mazekeeper.store.journal import Entry, open_game
from mazekeeper.store.logbook import Logbook
from mazekeeper.store.records import record_in
from mazekeeper.store.saving import DAMAGE, restore
from mazekeeper.store.typed import Json


class Turn(NamedTuple):
    move: record.Played
    before: Maze
    pushed: Maze
    after: Maze
    walk: list[Cell]


class Recap:
    def __init__(self, path: Path) -> None:
        """Raises Unusable. The game may be open meanwhile."""
        entries: list[Entry | None] = []
        self.saved = saved = open_game(path, Logbook(passed_over=()), entries.append)
        self.spec = spec_for(saved.setup, path)
        self._form = SavedForm[Any](self.spec.saved_form)
        restore(match := Match(self.spec.game), self._form, saved)
        self.state, self.view = match.state, match.game.view(match.state)
        self._lines: list[Json] = []
        self._turns, damaged = 0, False
        for entry in entries:
            damaged = not entry or self._take(entry, damaged)
        if None in entries:
            warnings.warn(f"{path}: a damaged line is left out, with any turn in it.", Notice, stacklevel=1)
        self._withdraw_to(match.turns)
        self._add(self._events_of(match.state, Stop()))

    def _events_of(self, state: Any, action: Action) -> list[Json]:
        return list(map(event_json, self.spec.game.apply(state, action).events))

    def _take(self, entry: Entry, damaged: bool) -> bool:
        """After a damaged line, the record goes on from the next whole state. True until that comes."""
        if not entry.has_state:
            return damaged
        if not damaged:
            # Putting a game away closes its open turn, and taking it up opens that again.
            if any(event.get("cause") == "resume" for event in entry.events):
                self._withdraw_to(entry.turns)
            self._add(entry.events)
            return False
        with suppress(*DAMAGE):
            self._withdraw_to(entry.turns)
            for position in self._events_of(self._form.load(entry.state or {}), Restate("correction")):
                first = position | {"event": "start", "game": self.saved.setup.game}
                self._add([position] if self._lines else [first, position])
            self._turns = entry.turns
            return False
        return True

    def _add(self, events: list[Json]) -> None:
        for event in events:
            kind = event.get("event")
            if kind == "start":
                self._lines, self._turns = [], 0
            if kind in ("start", "turn", "position"):
                self._lines.append({name: fact for name, fact in event.items() if name != "t"})
                self._turns += kind == "turn"
            elif kind == "undo":
                self._withdraw_to(self._turns - 1)

    def _withdraw_to(self, count: int) -> None:
        turns = [at for at, line in enumerate(self._lines) if line["event"] == "turn"]
        if (withdrawn := self._turns - count) > 0:
            self._turns = count
            del self._lines[min(turns[-withdrawn:], default=len(self._lines)) :]

    @property
    def has_moves(self) -> bool:
        """Whether it is a sliding-maze game whose board was seen."""
        return bool(self.view.tiles and self._lines)

    def move_list(self) -> list[Json]:
        """A record, as `check` reads it. Raises Unusable if the game has none."""
        if not self.has_moves:
            raise Unusable(
                f"{self.saved.path}: only a sliding-maze game that a camera watched has a move list."
            )
        (start, *rest), view, names = self._lines, self.view, self.saved.setup.names
        end = {"event": "end", "tiles": view.tiles, "pawns": view.pawns}
        return [
            start | ({"names": names} if names else {}),
            *rest,
            end | ({"winner": view.winner} if view.winner else {}),
        ]

    def record(self) -> tuple[record.Position, list[record.Entry]]:
        return record_in(self.saved.path, ((str(self.saved.path), line) for line in self.move_list()))

    @cached_property
    def turns(self) -> list[Turn]:
        played = []
        for position, move in record.turns(*self.record()) if self.has_moves else ():
            pushed = position.maze.pushed(move.arrow, move.sides)
            walk = pushed.path(pushed.pawns.get(move.player, move.to), move.to)
            played.append(Turn(move, position.maze, pushed, pushed.placed({move.player: move.to}), walk))
        return played
