"""Waiting, accusing, asking and overruling, the same for every game."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, TypeVar

from engine.core.actions import Action, Sight
from engine.core.events import (
    CannotSee,
    CanSee,
    Differs,
    Event,
    Foul,
    FoundAgain,
    Mended,
    Objection,
    Question,
)
from engine.core.game import State
from mazekeeper.referee.match import Checkpoint, Match
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Evidence, Explanation, Learnt, Ranked, Tracker
from mazekeeper.referee.way_back import WayBack
from vision.observation import POOR_VIEWS, Observation, Trouble

Concern = TypeVar("Concern")
# With these, a game may be going on all the same.
UNWATCHED = set(Trouble) - {Trouble.NOT_LAID_OUT, Trouble.COVERED, Trouble.SMALL_BOARD}
# In play, these leave the rest of the board worth reading.
PARTLY_SEEN = Trouble.COVERED, Trouble.NOT_LAID_OUT, Trouble.CUT_OFF


class Strictness(StrEnum):
    GENTLE = "gentle"  # playing on accepts the board
    STRICT = "strict"  # the referee waits for the mend
    SILENT = "silent"


class Status(StrEnum):
    WATCHING = "watching"
    WAITING = "waiting-for-hands"
    CANNOT_SEE = "cannot-see"
    NO_CAMERA = "no-camera"
    PAUSED = "paused"


@dataclass(frozen=True)
class DisputedView(Generic[Evidence]):
    """A view that is objected to, and the moves that would take a state there."""

    evidence: Evidence
    state: object
    accept: tuple[Action, ...]
    explanation: Explanation


@dataclass(frozen=True)
class Pending(Generic[Concern, Evidence]):
    """An objection, or a piece of advice, that has held since a moment."""

    event: Concern
    since: float
    told: bool = False
    disputed: DisputedView[Evidence] | None = None
    lead: float = 0  # summed over the views in which no hand was beside it


@dataclass(frozen=True)
class Notes(Generic[State]):
    """What the referee must still know after a restart."""

    learnt: Learnt = field(default_factory=Learnt)
    undone: tuple[State, ...] = ()


class Referee(Generic[State, Evidence]):
    def __init__(
        self, match: Match[State], tracker: Tracker[State, Evidence], strictness: Mapping[str, Strictness]
    ) -> None:
        self._match, self._tracker, self._strictness = match, tracker, strictness
        self._objection: Pending[Objection, Evidence] | None = None
        self._advice: Pending[CannotSee, Evidence] | None = None
        self._way_back = WayBack(match, tracker)
        self._evidence: Evidence | None = None
        self._explanation: Explanation | None = None  # None while something moves
        self._blind_since: float | None = -P.before_advice
        self._poor_view: Trouble | None = None  # what is amiss with the evidence, among the POOR_VIEWS
        self._now, self._fleeting_at = 0.0, math.inf

    @property
    def objection(self) -> Objection | None:
        """The foul or question that stands."""
        return self._objection.event if self._objection and self._objection.told else None

    @property
    def advice(self) -> CannotSee | None:
        """In play, and about a hand, only once it has lasted."""
        advice, begun = self._advice, self._tracker.begun(self._match.state)
        due = advice and (advice.told or not (begun or advice.event.reason == Trouble.COVERED))
        return advice.event if advice and due else None

    @property
    def sight(self) -> Sight:
        explanation = self._explanation
        long_blind = self._blind_since is not None and self._now - self._blind_since >= P.before_advice
        if long_blind or not self._tracker.begun(self._match.state):
            return Sight.BLIND
        clear = explanation and explanation.mover_seen and not (explanation.objection or self._way_back)
        return Sight.CLEAR if clear and self._poor_view is not Trouble.UNREADABLE else Sight.UNCLEAR

    @property
    def keen(self) -> bool:
        """Whether another reading of the same view could settle something."""
        explanation, suspected = self._explanation, self._objection and not self._objection.told
        return bool(
            (suspected and not self._way_back)
            or (explanation and explanation.whole and explanation.unseen and not explanation.hidden)
        )

    @property
    def ranking(self) -> list[Ranked]:
        """The histories that were weighed for the objection that stands."""
        disputed = self._objection and self._objection.disputed
        return (disputed.explanation.ranking() or [Ranked(0, disputed.explanation)]) if disputed else []

    @property
    def status(self) -> Status:
        """A hand or a head that passes changes nothing."""
        if self._blind_since is not None and self._now - self._blind_since >= P.before_first_advice:
            return Status.CANNOT_SEE
        return Status.WAITING if self.advice else Status.WATCHING

    @property
    def notes(self) -> Notes[State]:
        watched = self._evidence or self._tracker.begun(self._match.state)
        return Notes(self._tracker.learnt(), tuple(self._way_back.undone) if watched else ())

    def recall(self, notes: Notes[State]) -> None:
        with suppress(ValueError):
            self._tracker.recall(notes.learnt)
        self._way_back = WayBack(self._match, self._tracker, notes.undone)

    @property
    def putting_back(self) -> bool:
        return bool(self._way_back)

    def reminders(self) -> list[Event]:
        """What is still to be put back from an earlier sitting, once the board shows."""
        shows = self._explanation and self._explanation.whole
        return self._way_back.reminders(self._evidence) if shows and self._evidence else []

    def wake(self, t: float, paused_for: float) -> None:
        """No clock has run in a pause, and nothing that was filmed in it counts."""
        objection, advice, self._now = self._objection, self._advice, t
        self._objection = objection and replace(objection, since=objection.since + paused_for)
        self._advice = advice and replace(advice, since=advice.since + paused_for)
        if self._blind_since is not None:
            self._blind_since += paused_for
        if self._tracker.begun(self._match.state):
            self._tracker.unwatched(self._match.state)

    def lose_sight(self) -> None:
        self._explanation, self._advice, self._blind_since = None, None, self._now - P.before_advice

    def see(self, observation: Observation[Evidence]) -> None:
        self._now, self._explanation = observation.t, None
        self._fleeting_at = observation.t if observation.fleeting else math.inf
        begun, trouble = self._tracker.begun(self._match.state), observation.trouble
        # Tiles that are too faint to be made out can still be known again.
        known = trouble is Trouble.COVERED or (begun and trouble is Trouble.UNREADABLE)
        usable = not trouble or (known and self._evidence is not None) or (begun and trouble in PARTLY_SEEN)
        if (evidence := observation.evidence) and usable:
            if begun and self.sight is Sight.BLIND:
                self._tracker.unwatched(self._match.state)
            self._blind_since, self._evidence = None, evidence
            self._poor_view = trouble if trouble in POOR_VIEWS else None
            self._judge(evidence)
        elif observation.trouble:
            self._blind_since = observation.t if self._blind_since is None else self._blind_since
            if not (self._advice and self._advice.told and observation.trouble is Trouble.COVERED):
                self._advise(CannotSee(observation.trouble.value, observation.missing))

    def tick(self, t: float) -> None:
        self._now, self._explanation = t, self._explanation if t <= self._fleeting_at else None
        advice, objection = self._advice, self._objection
        begun = self._tracker.begun(self._match.state)
        in_no_hurry = begun or (advice and advice.event.reason == Trouble.COVERED)
        patience = P.before_advice if in_no_hurry else P.before_first_advice
        if advice and not advice.told and t - advice.since >= patience:
            self._advice = replace(advice, told=True)
            self._match.note(advice.event)
            if not begun and advice.event.reason in UNWATCHED:
                self._tracker.unwatched(self._match.state)
        still_so = self._explanation and self._explanation.objection
        if objection and isinstance(objection.event, Question) and still_so:
            if not objection.told and t - objection.since >= P.before_question:
                self._tell(objection)
            elif t - objection.since >= P.before_question + P.before_going_on:
                self.overrule()

    def overrule(self) -> bool:
        """Take the board as it lies. False if there is nothing to accept."""
        if not self._objection:
            return False
        before, accept, self._objection = self._match.state, self._acceptance(self._objection), None
        self._way_back.undone.clear()
        self._match.play(accept, own_step=True)
        self._hold_to(before)
        return True

    def correct(self, action: Action) -> None:
        before = self._match.state
        self._match.do(action, own_step=True)
        self._hold_to(before)

    def _hold_to(self, before: State) -> None:
        if self._evidence:
            self._tracker.corrected(before, self._match.state, self._evidence)
            if self._explanation:
                self._judge(self._evidence)

    def _acceptance(self, pending: Pending[Objection, Evidence]) -> tuple[Action, ...]:
        """A press or a correction may have changed the state since the view was explained."""
        if not (disputed := pending.disputed):
            return ()
        if disputed.state is self._match.state:
            return disputed.accept
        explanation = self._tracker.explain(self._match.state, disputed.evidence)
        return explanation.moves + explanation.accept

    def undo(self) -> bool:
        undone = self._match.state
        if not self._match.undo():
            return False
        self._gone_back_from(undone)
        return True

    def rewind(self, mark: Sequence[Checkpoint[State]]) -> None:
        undone = self._match.state
        self._match.rewind(mark)
        self._gone_back_from(undone)

    def _gone_back_from(self, undone: State) -> None:
        self._objection = None
        self._tracker.gone_back(self._match.state)
        if self._tracker.begun(undone) or undone.winner is not None:
            self._way_back.add(undone)
        if self._explanation and self._evidence:
            self._judge(self._evidence)

    def _judge(self, evidence: Evidence) -> None:
        match, advice, poor = self._match, self._advice, self._poor_view
        patient = bool(poor) or not advice or self._now - advice.since < P.before_advice + P.before_going_on
        explanation = self._explanation = self._tracker.explain(match.state, evidence, patient)
        if match.state.winner is not None:
            return
        self._advise(CannotSee(poor.value) if poor else explanation.advice)
        if self._way_back and self._way_back.waits(explanation, evidence):
            self._objection = Pending(Objection(), self._now, disputed=self._disputed(evidence, explanation))
            return
        self._way_back.undone.clear()
        if self._objection and self._objection.told:
            if not self._settled(explanation, evidence):
                return
            explanation = self._explanation = self._tracker.explain(match.state, evidence, patient)
        if explanation.objection and not explanation.whole:
            return
        self._match.play(explanation.moves)
        if explanation.objection:
            disputed = DisputedView(evidence, match.state, explanation.accept, explanation)
            self._suspect(explanation.objection, disputed)
        elif self._objection and self._long_covered(self._objection, explanation):
            self._tell(self._objection)
        elif not self._look_again(explanation):
            if self._objection and not self._out_of_sight(self._objection, explanation):
                self._objection = None
            self._match.play(tuple(self._tracker.learn(match.state, evidence)))

    def _long_covered(self, pending: Pending[Objection, Evidence], explanation: Explanation) -> bool:
        """Whether a foul that was beyond doubt has lain under a hand for longer than a mend would take."""
        foul, disputed, hidden = pending.event, pending.disputed, explanation.hidden
        if not (isinstance(foul, Foul) and disputed and disputed.state is self._match.state):
            return False
        if foul.pawn:
            hidden = hidden | explanation.at_hand if foul.pawn in explanation.unseen else frozenset()
        enough = P.strongest if foul.pawn else P.strongest - P.firm  # a pawn's move shows on two tiles
        due = pending.lead > enough and self._now - pending.since >= 1.5 * P.before_foul
        return due and explanation.whole and disputed.explanation.disputed <= hidden

    def _look_again(self, explanation: Explanation) -> bool:
        """Whether a hand is beside a fresh suspicion, so that this view had better not be learnt from."""
        pending = self._objection
        if (
            not (pending and pending.disputed)
            or explanation.moves
            or self._now - pending.since > P.before_question
        ):
            return False
        return pending.disputed.explanation.rests_on(explanation.at_hand)

    def _settled(self, explanation: Explanation, evidence: Evidence) -> bool:
        """Whether the objection that stands has been mended, or overtaken by play."""
        pending = self._objection
        assert pending
        accept = self._acceptance(pending)
        onward = self._tracker.supposing(self._match.state, self._match.imagine(accept), evidence)
        more_pawns = onward.unseen < explanation.unseen or onward.missing < explanation.missing
        shorter = len(onward.moves) < len(explanation.moves) and not onward.missing > explanation.missing
        better = more_pawns or (shorter and not self._walks_off(pending, explanation, accept + onward.moves))
        simpler = explanation.objection or (better and not onward.objection)
        if onward.plays_on and simpler and self._strictness_of(pending.event) is not Strictness.STRICT:
            before, self._objection = self._match.state, None
            self._match.play(accept, own_step=True)
            if pending.disputed:
                self._tracker.corrected(before, self._match.state, pending.disputed.evidence)
            return True
        if not explanation.objection:
            if self._out_of_sight(pending, explanation):
                return False
            if onward.plays_on and pending.event.pawn in onward.unseen - onward.missing:
                self._tracker.perhaps_unmended(self._match.imagine(accept))
            self._match.note(Mended() if isinstance(pending.event, Foul) else FoundAgain())
            self._objection = None
            return True
        if explanation.whole and (onward.whole or not onward.slides):  # else they may be playing on
            self._renew(pending, self._disputed(evidence, explanation))
        return False

    def _walks_off(
        self, pending: Pending[Objection, Evidence], explanation: Explanation, otherwise: Sequence[Action]
    ) -> bool:
        """Whether the pawn that is objected to shows elsewhere than these other moves would leave it."""
        pawn, ends = pending.event.pawn or "", map(self._match.imagine, (explanation.moves, otherwise))
        return len({self._match.game.view(state).pawns.get(pawn) for state in ends}) > 1

    def _renew(self, pending: Pending[Objection, Evidence], view: DisputedView[Evidence]) -> None:
        """The next piece that differs from a saved game is named once the last is seen to be back."""
        now = view.explanation
        if not isinstance(now.objection, Differs):
            self._objection = replace(pending, disputed=view)
        elif not self._out_of_sight(pending, now):
            self._objection = replace(pending, event=now.objection, disputed=view)
            named = pending.disputed and (pending.event.pawn, pending.disputed.explanation.disputed)
            if named != (now.objection.pawn, now.disputed):
                self._tell(self._objection)

    def _disputed(self, evidence: Evidence, explanation: Explanation) -> DisputedView[Evidence]:
        return DisputedView(evidence, self._match.state, explanation.moves + explanation.accept, explanation)

    @staticmethod
    def _out_of_sight(pending: Pending[Objection, Evidence], explanation: Explanation) -> bool:
        """Whether a view cannot tell if what was objected to is still there."""
        hidden = pending.disputed and pending.disputed.explanation.rests_on(explanation.hidden)
        unseen = hidden or not explanation.whole or pending.event.pawn in explanation.unseen
        return unseen and not explanation.plays_on

    def _suspect(self, objection: Objection, disputed: DisputedView[Evidence]) -> None:
        """A foul is called once two readings, a second apart, agree; longer while it may be held."""
        earlier, since, lead = self._objection, self._now, disputed.explanation.lead
        if disputed.explanation.rests_on(disputed.explanation.at_hand) and isinstance(objection, Foul):
            since, lead = since + P.before_foul / 2, 0
        # Which pieces differ from a saved game depends on what shows, but that some do does not.
        differs = earlier and isinstance(earlier.event, Differs) and isinstance(objection, Differs)
        if earlier and (differs or earlier.event == objection):
            since, lead = min(earlier.since, since), earlier.lead + lead
        self._objection = Pending(objection, since, disputed=disputed, lead=lead)
        if not isinstance(objection, Question) and self._now - since >= P.before_foul:
            self._tell(self._objection)

    def _tell(self, objection: Pending[Objection, Evidence]) -> None:
        self._objection = replace(objection, told=True)
        silent = self._strictness_of(objection.event) is Strictness.SILENT
        self._match.note(replace(objection.event, silent=silent))

    def _strictness_of(self, objection: Objection) -> Strictness:
        return self._strictness.get(objection.player or "", Strictness.GENTLE)

    def holds_up_play(self) -> Foul | None:
        """A spoken foul, which is to be mended before the book takes a press."""
        foul = self.objection
        if not isinstance(foul, Foul) or self._strictness_of(foul) is Strictness.SILENT:
            return None
        return foul if self._explanation and self._explanation.objection else None

    def _advise(self, advice: CannotSee | None) -> None:
        earlier = self._advice
        if earlier and advice and earlier.event.reason == advice.reason:
            self._advice = replace(earlier, event=advice)
            return
        if earlier and earlier.told:
            self._match.note(CanSee())
        self._advice = Pending(advice, self._now) if advice else None
