"""The book's own moves: hints, a nudge first and the exact move second, and the rivals' steps."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Generic

from engine.core.events import Call, Event, Hint
from engine.core.game import State, Step
from engine.maze.rival import Bot, Skill
from mazekeeper.referee.match import Match


class Adviser(Generic[State]):
    def __init__(
        self, match: Match[State], rival: Callable[[State, Mapping[str, Skill]], Sequence[Step]] | None
    ) -> None:
        self._match, self._rival = match, rival
        self.bots: Mapping[str, Bot] = {}  # each moves for its colour, whenever that is a rival
        self._shown: tuple[State, Event] | None = None  # a hint or a call, and the state that it is for
        self._planned: tuple[object, Mapping[str, str]] = None, {}
        self._steps: Sequence[Step] = ()
        self._taken, self._since = 0, 0.0

    @property
    def shown(self) -> Event | None:
        """The hint or the call that still holds."""
        return self._shown[1] if self._shown and self._shown[0] is self._match.state else None

    @property
    def calling(self) -> str | None:
        """The rival who has a move to call, or has called it."""
        return self._calls[-1].player if self._calls else None

    @property
    def _calls(self) -> list[Call]:
        return [step.call for step in self._steps if isinstance(step.call, Call)]

    def hint(self, rivals: Collection[str] = ()) -> Event:
        """While a rival is to move, it is that rival's call, once whoever may walk has had theirs."""
        hint: Event
        own, shown = self._match.game.hint(self._match.state, rivals), self.shown
        answered = isinstance(shown, Call) or (isinstance(shown, Hint) and shown.exact)
        if self._calls and (answered or not (isinstance(own, Hint) and own.under_way)):
            self._taken, hint = len(self._steps), self._calls[-1]
        else:
            hint = replace(own, exact=isinstance(shown, Hint))
        self._shown = self._match.state, hint
        return hint

    def _follow_the_hint(self, rivals: Collection[str]) -> None:
        """It outlasts a change that nobody can see. After the push that was advised, the walk is shown."""
        game, state = self._match.game, self._match.state
        if self._shown and self._shown[0] is not state and isinstance(last := self._shown[1], Hint):
            now = game.hint(state, rivals)
            unseen = game.view(self._shown[0]) == game.view(state) and now == replace(last, exact=now.exact)
            goes_on = last.exact and isinstance(now, Hint) and now.under_way and now.player == last.player
            self._shown = (state, replace(now, exact=last.exact)) if unseen or goes_on else None

    def due(self, levels: Mapping[str, str], t: float, quiet_for: float) -> Step | None:
        """A rival's next step, once the table has been quiet for long enough. Each comes once."""
        state = self._match.state
        self._follow_the_hint(levels)
        if state is not self._planned[0] or levels != self._planned[1]:
            skills = {colour: self.bots.get(colour, level) for colour, level in levels.items()}
            steps = self._rival(state, skills) if self._rival and levels else ()
            self._planned = state, levels
            if steps != self._steps or any(step.actions for step in steps):
                self._steps, self._taken, self._since = steps, 0, t
            elif self._shown and self._taken and not isinstance(self._shown[1], Hint):
                self._shown = state, self._shown[1]
        if self._taken == len(self._steps):
            return None
        step = self._steps[self._taken]
        if min(quiet_for, t - self._since) < step.delay:
            return None
        self._taken, self._since = self._taken + 1, t
        if step.call:
            self._shown = state, step.call
        return step
