"""A computer player's errands in the classic game."""

from engine.core.actions import Action, Press
from engine.maze.classic.state import ClassicState, State
from engine.maze.errands import Errands


class Hunting(Errands[ClassicState]):
    def missing(self, state: State, colour: str) -> str | None:
        return None if self.goals(state, colour) else "treasure"

    def arrival(self, state: State, colour: str, goal: str) -> Action:
        return Press("castle" if goal == "home" else "hand")

    def has_had_turn(self, state: State, colour: str) -> bool:
        """One who has finished waits for the rest of the team."""
        assert state.board
        waiting = self.game.rules.together and "home" in self.goals(state, colour).values()
        return state.progress.latest == state.board.shifts or (waiting and self.game.headway(state) < 1)
