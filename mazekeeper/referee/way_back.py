"""After an undo, the board as it lies is neither a new move nor a foul, until it is put back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Generic

from engine.core.events import Event
from engine.core.game import State
from mazekeeper.referee.match import Match
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Evidence, Explanation, Tracker


class WayBack(Generic[State, Evidence]):
    """False once there is nothing to put back."""

    def __init__(
        self, match: Match[State], tracker: Tracker[State, Evidence], saved: Sequence[State] = ()
    ) -> None:
        self._match, self._tracker = match, tracker
        self.undone = list(saved)  # how the board lay at each undo
        self._to_remind = bool(saved)

    def __bool__(self) -> bool:
        return bool(self.undone)

    def add(self, undone: State) -> None:
        self.undone = [*self.undone, undone][-P.most_undos :]

    def waits(self, explanation: Explanation, evidence: Evidence) -> bool:
        """Whether the board is still to be put back. Not if the players have gone another way."""
        if explanation.whole and explanation.lost:
            return bool(self._steps_shown(evidence))
        amiss = (explanation.objection or explanation.advice) and not explanation.plays_on
        return bool(amiss or not explanation.whole or self._lies_undone(explanation, evidence))

    def reminders(self, evidence: Evidence) -> list[Event]:
        """Once in a resumed game: the steps that are still to be made."""
        to_remind, self._to_remind = self._to_remind, False
        if not (steps := to_remind and self._steps_shown(evidence)):
            return []
        states = *self.undone[steps[-1] :], self._match.state
        return [self._match.game.undone(*step) for step in pairwise(states)]

    def _steps_shown(self, evidence: Evidence) -> list[int]:
        """The places among the `undone` of those as which the tiles lie."""
        steps = (self._tracker.explain(state, evidence) for state in self.undone)
        return [number for number, step in enumerate(steps) if not (step.slides or step.lost)]

    def _lies_undone(self, explanation: Explanation, evidence: Evidence) -> bool:
        view = self._match.game.view(self._match.state)
        others = (state for state in self.undone if not view.lies_as(self._match.game.view(state)))
        unsure = explanation.hidden and not explanation.moves  # a hand may be over what is to be put back
        since = (self._tracker.explain(state, evidence) for state in (others if unsure else self.undone))
        return bool(explanation.slides or explanation.moves or unsure) and any(
            not (other.slides or (other.objection and unsure) or (other.moves and not explanation.slides))
            for other in since
        )
