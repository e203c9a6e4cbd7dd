"""What every game offers to the loop, which knows none of them by name."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import field
from typing import Generic, TypeVar

from engine.core.actions import Action
from engine.core.events import Event, Hint, NoHint, Undone
from engine.core.transition import Transition
from engine.core.value import Value
from engine.core.views import View


class GameState(Value):
    winner: str | None = field(default=None, kw_only=True)  # "" when a blind book cannot tell who won


State = TypeVar("State", bound=GameState)
Progress = TypeVar("Progress")  # the part of a state that is one game's own


class Step(Value):
    """What a computer player says and does, once the table has been quiet for `delay` seconds."""

    delay: float
    call: Event | None
    actions: tuple[Action, ...] = ()


class Game(ABC, Generic[State]):
    name: str

    @abstractmethod
    def start(self) -> State:
        """The state before anything has been seen or pressed."""

    @abstractmethod
    def apply(self, state: State, action: Action) -> Transition[State]:
        """Raises an IllegalMove."""

    @abstractmethod
    def choices(self, state: State) -> Sequence[Action]:
        """Every move and press that is legal now."""

    @abstractmethod
    def view(self, state: State) -> View: ...

    def patience(self, state: State) -> float | None:
        """Seconds of silence after which TimeUp is due, if a second press is awaited."""
        return None

    def hint(self, state: State, rivals: Collection[str] = ()) -> Hint | NoHint:
        """Advice for whoever is to move. The `rivals` need none."""
        return NoHint()

    def undone(self, later: State, earlier: State) -> Undone:
        """What to do to the pieces, to get back from one state to the other."""
        return Undone()

    def history(self, states: Sequence[State]) -> Sequence[View]:
        """Of these states, oldest first, the view at the start and at the end of each turn."""
        return [self.view(state) for state in states]
