"""One step of the story while it is being worked out."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.board import Board
from engine.chance import Chance
from engine.electronic.tale import ElectronicRules, Tale
from engine.game import Event
from engine.moves import end_turn


@dataclass
class Scene:
    """A scratch copy: the states that go in and come out are never changed."""

    rules: ElectronicRules
    chance: Chance
    board: Board | None
    tale: Tale
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, /, **facts: Any) -> None:
        self.events.append(Event(kind, **facts))

    def note(self, **changes: Any) -> None:
        self.tale = replace(self.tale, **changes)

    def draw(self, purpose: str) -> str:
        """The name of the next draw for this purpose."""
        self.tale, name = self.tale.counted(purpose)
        return name

    def pay(self, player: str | None, gems: int) -> None:
        was_full = self.key_is_full(player)
        self.tale = self.tale.paid(player, gems, self.rules.slots)
        if self.key_is_full(player) and not was_full:
            self.tell("key-full", player=player)

    def reward(self, player: str | None, gems: int, reason: str, **facts: Any) -> None:
        self.tell("reward", player=player, gems=gems, reason=reason, **facts)
        self.pay(player, gems)
        self.note(quiet=0)

    def key_is_full(self, player: str | None) -> bool:
        return player is not None and self.tale.gems.get(player, 0) >= self.rules.slots

    def end_turn(self) -> None:
        if self.board:
            self.board, events = end_turn(self.board)
            self.events += events
