"""Waiting, accusing, asking and overruling, the same for every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic

from engine.game import Action, Event, Sight, State
from mazekeeper.referee.match import Match
from mazekeeper.referee.story import Story, Table
from vision import evidence as sliding
from vision.eye import Glance, Glimpse
from vision.locate import Trouble
from vision.spaces import Whereabouts

Evidence = sliding.Evidence | Whereabouts

# Seconds for which a view must show the same thing before the referee...
BEFORE_FOUL = 1.0
BEFORE_QUESTION = 3.0
BEFORE_ADVICE = 8.0
BEFORE_FIRST_ADVICE = 2.0
BEFORE_MAKING_DO = 20.0
BEFORE_GOING_ON = 15.0  # ...takes the board as it lies, when a question gets no answer
LONG_AT_WORK = 8  # glimpses: time for two pushes, of which one may have undone the other

UNWATCHED = set(Trouble) - {Trouble.NOT_LAID_OUT, Trouble.COVERED}  # a game may be going on all the same


class Strictness(StrEnum):
    GENTLE = "gentle"  # playing on accepts the board
    STRICT = "strict"  # the referee waits for the mend
    SILENT = "silent"


@dataclass(frozen=True)
class Lying:
    """A view that is objected to, and the moves that would take a state there."""

    evidence: Evidence
    state: object
    accept: tuple[Action, ...]


@dataclass(frozen=True)
class Standing:
    """Something that has been so since a moment."""

    event: Event
    since: float
    told: bool = False
    lying: Lying | None = None


class Referee(Generic[State]):
    def __init__(
        self, match: Match[State], table: Table[State, Any], strictness: Mapping[str, Strictness]
    ) -> None:
        self._match, self._table, self._strictness = match, table, strictness
        self._objection: Standing | None = None
        self._advice: Standing | None = None
        self._undone: list[State] = []  # how the board lay at each undo, until it is put back
        self._evidence: Evidence | None = None
        self._story: Story | None = None  # None while something moves
        self._blind_since: float | None = -BEFORE_ADVICE
        self._now = self._learnt_at = 0.0

    @property
    def objection(self) -> Event | None:
        """The foul or question that stands."""
        return self._objection.event if self._objection and self._objection.told else None

    @property
    def advice(self) -> Event | None:
        return self._advice.event if self._advice else None

    @property
    def sight(self) -> Sight:
        story = self._story
        long_blind = self._blind_since is not None and self._now - self._blind_since >= BEFORE_ADVICE
        if long_blind or not self._table.begun(self._match.state):
            return Sight.BLIND
        clear = story and story.mover_seen and not story.objection and not self._undone
        return Sight.CLEAR if clear else Sight.UNCLEAR

    @property
    def keen(self) -> bool:
        """Whether another reading of the same view could settle something."""
        story = self._story
        return bool(
            story and story.whole and (story.unseen or (self._objection and not self._objection.told))
        )

    @property
    def doing(self) -> str:
        if self._blind_since is not None:
            return "cannot see"
        return "watching" if self._story and self._story.whole else "waiting for hands"

    def lose_sight(self) -> None:
        self._story, self._advice, self._blind_since = None, None, self._now - BEFORE_ADVICE

    def see(self, glance: Glance) -> None:
        self._now, self._story = glance.t, None
        begun = self._table.begun(self._match.state)
        # In play, a hand or a lifted tile leaves the rest of the board worth reading.
        usable = glance.trouble in (None, *((Trouble.COVERED, Trouble.NOT_LAID_OUT) if begun else ()))
        if (evidence := glance.evidence or glance.whereabouts) and usable:
            self._blind_since, self._evidence = None, evidence
            if begun and not self._undone and not self.objection:
                self._catch_up(glance.meanwhile, evidence)
            self._judge(evidence)
        elif glance.trouble:
            self._blind_since = glance.t if self._blind_since is None else self._blind_since
            bare = len(glance.evidence.bare) if glance.evidence else 0
            self._advise(Event("cannot-see", reason=glance.trouble.value, count=bare))

    def _catch_up(self, meanwhile: Sequence[Glimpse], evidence: Evidence) -> None:
        """When turns have followed each other with no calm view, glimpses between the hands part them."""
        match, table = self._match, self._table
        glimpses = [glimpse for glimpse in meanwhile if glimpse.t > self._learnt_at]
        direct = table.explain(match.state, evidence) if glimpses else Story()
        still_at_work = len(glimpses) >= LONG_AT_WORK and not direct.whole
        for glimpse in glimpses if direct.slides >= (1 if still_at_work else 2) else ():
            story = table.explain(match.state, glimpse.evidence)
            rest = table.explain(match.imagine(story.moves), evidence) if story.slides else direct
            if not story.objection and not (rest.objection and rest.whole and not direct.objection):
                match.play(story.moves)
                match.play(tuple(table.learn(match.state, glimpse.evidence)))

    def tick(self, t: float) -> None:
        self._now = t
        advice, objection = self._advice, self._objection
        begun = self._table.begun(self._match.state)
        if (
            advice
            and not advice.told
            and t - advice.since >= (BEFORE_ADVICE if begun else BEFORE_FIRST_ADVICE)
        ):
            self._advice = replace(advice, told=True)
            self._match.note(advice.event)
            if not begun and advice.event.facts["reason"] in UNWATCHED:
                self._table.unwatched()
        if objection and objection.event.kind == "question" and self._story and self._story.objection:
            if not objection.told and t - objection.since >= BEFORE_QUESTION:
                self._tell(objection)
            elif t - objection.since >= BEFORE_QUESTION + BEFORE_GOING_ON:
                self.overrule()

    def overrule(self) -> bool:
        """Take the board as it lies. False if there is nothing to accept."""
        if not self._objection:
            return False
        before, accept, self._objection = self._match.state, self._acceptance(self._objection), None
        self._undone.clear()
        self._match.play(accept)
        self._hold_to(before)
        return True

    def correct(self, action: Action) -> None:
        before = self._match.state
        self._match.do(action)
        self._hold_to(before)

    def _hold_to(self, before: State) -> None:
        if self._evidence:
            self._table.corrected(before, self._match.state, self._evidence)
            if self._story:
                self._judge(self._evidence)

    def _acceptance(self, standing: Standing) -> tuple[Action, ...]:
        """A press or a correction may have changed the state since the view was explained."""
        if not (lying := standing.lying):
            return ()
        if lying.state is self._match.state:
            return lying.accept
        story = self._table.explain(self._match.state, lying.evidence)
        return story.moves + story.accept

    def undo(self) -> bool:
        lying = self._match.state
        if not self._match.undo():
            return False
        self._objection = None
        if self._table.begun(lying):
            self._undone.append(lying)
        if self._story and self._evidence:
            self._judge(self._evidence)
        return True

    def _judge(self, evidence: Evidence) -> None:
        match, advice = self._match, self._advice
        patient = not advice or self._now - advice.since < BEFORE_MAKING_DO
        story = self._story = self._table.explain(match.state, evidence, patient)
        self._advise(story.advice)
        if self._undone and self._still_to_be_put_back(story, evidence):
            return
        if self._objection and self._objection.told:
            if not self._settled(story, evidence):
                return
            story = self._story = self._table.explain(match.state, evidence, patient)
        if story.objection and not story.whole:
            return
        self._match.play(story.moves)
        if story.objection:
            self._suspect(story.objection, Lying(evidence, match.state, story.accept))
        else:
            self._objection, self._learnt_at = None, self._now
            self._match.play(tuple(self._table.learn(match.state, evidence)))

    def _still_to_be_put_back(self, story: Story, evidence: Evidence) -> bool:
        """After an undo, the board as it lies is neither a new move nor a foul."""
        lies_undone = story.slides and not all(
            self._table.explain(state, evidence).slides for state in self._undone
        )
        if lies_undone or not story.whole or (story.objection and not story.plays_on):
            self._objection = Standing(
                Event("undone"),
                self._now,
                lying=Lying(evidence, self._match.state, story.moves + story.accept),
            )
            return True
        self._undone.clear()
        return False

    def _settled(self, story: Story, evidence: Evidence) -> bool:
        """Whether the objection that stands has been mended, or overtaken by play."""
        standing = self._objection
        assert standing
        accept = self._acceptance(standing)
        onward = self._table.explain(self._match.imagine(accept), evidence)
        simpler = story.objection or (not onward.objection and len(onward.moves) < len(story.moves))
        if onward.plays_on and simpler and self._strictness_of(standing.event) is not Strictness.STRICT:
            self._objection = None
            self._match.play(accept)
            return True
        if not story.objection:
            if not story.plays_on and (not story.whole or standing.event.facts.get("pawn") in story.unseen):
                return False
            self._match.note(Event("mended" if standing.event.kind == "foul" else "found-again"))
            self._objection = None
            return True
        if story.whole:
            self._objection = replace(
                standing, lying=Lying(evidence, self._match.state, story.moves + story.accept)
            )
            if story.objection.kind == "differs" and story.objection != standing.event:
                self._tell(replace(self._objection, event=story.objection))
        return False

    def _suspect(self, objection: Event, lying: Lying) -> None:
        """Nobody is accused until two readings, a second apart, agree."""
        earlier = self._objection
        since = earlier.since if earlier and earlier.event == objection else self._now
        self._objection = Standing(objection, since, lying=lying)
        if objection.kind != "question" and self._now - since >= BEFORE_FOUL:
            self._tell(self._objection)

    def _tell(self, objection: Standing) -> None:
        self._objection = replace(objection, told=True)
        silent = self._strictness_of(objection.event) is Strictness.SILENT
        self._match.note(Event(objection.event.kind, **objection.event.facts, silent=silent))

    def _strictness_of(self, objection: Event) -> Strictness:
        return self._strictness.get(objection.facts.get("player", ""), Strictness.GENTLE)

    def holds_up_play(self) -> Event | None:
        """A spoken foul, which is to be mended before the book takes a press."""
        foul = self.objection
        spoken = foul and foul.kind == "foul" and self._strictness_of(foul) is not Strictness.SILENT
        return foul if spoken and self._story and self._story.objection else None

    def _advise(self, advice: Event | None) -> None:
        earlier = self._advice
        if earlier and advice and earlier.event.facts["reason"] == advice.facts["reason"]:
            self._advice = replace(earlier, event=advice)
            return
        if earlier and earlier.told:
            self._match.note(Event("can-see"))
        self._advice = Standing(advice, self._now) if advice else None
