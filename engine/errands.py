"""What a computer player is after in each game, and what it does when it gets there."""

from abc import ABC, abstractmethod
from typing import Generic

from engine.classic import Hunt
from engine.game import Action, Press
from engine.sliding import Play, SlidingGame, Tale


class Errands(ABC, Generic[Tale]):
    def __init__(self, game: SlidingGame[Tale]) -> None:
        self.game = game

    def goals(self, play: Play[Tale], colour: str) -> dict[int, str]:
        return self.game.goals(play, colour)

    @abstractmethod
    def missing(self, play: Play[Tale], colour: str) -> str | None:
        """Something that it needs, and whose tile it does not know."""

    @abstractmethod
    def arrival(self, play: Play[Tale], colour: str, goal: str) -> Action: ...

    def follow_up(self, play: Play[Tale], colour: str) -> Action | None:
        """Its second press, if one is due."""
        return None

    @abstractmethod
    def has_had_turn(self, play: Play[Tale], colour: str) -> bool:
        """Whether it has done all that a turn allows, though its pawn is still free to walk."""


class Hunting(Errands[Hunt]):
    def missing(self, play: Play[Hunt], colour: str) -> str | None:
        return None if self.goals(play, colour) else "treasure"

    def arrival(self, play: Play[Hunt], colour: str, goal: str) -> Action:
        return Press("castle" if goal == "home" else "hand")

    def has_had_turn(self, play: Play[Hunt], colour: str) -> bool:
        return play.board is not None and play.tale.latest == play.board.shifts
