"""What a game offers to the referee: the explanation that best fits a view."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from common.arrays import Picture
from engine.core.actions import Action
from engine.core.events import CannotSee, Objection
from engine.core.game import State
from engine.core.value import Place

Evidence = TypeVar("Evidence")


@dataclass(frozen=True)
class Explanation:
    moves: tuple[Action, ...] = ()  # the legal part
    objection: Objection | None = None  # to what no legal move explains
    accept: tuple[Action, ...] = ()  # after the moves, these take the board as it lies
    disputed: frozenset[Place] = frozenset()  # where the objection shows
    advice: CannotSee | None = None  # worth saying if the view stays like this
    whole: bool = True  # nothing that it rests on is hidden or under way
    slides: int = 0  # how many times tiles have been pushed
    plays_on: bool = False  # a new turn has begun
    unseen: frozenset[str] = frozenset()  # pawns that are lifted or hidden
    missing: frozenset[str] = frozenset()  # of those, the ones that nothing hides and no push has dropped
    hidden: frozenset[Place] = frozenset()
    at_hand: frozenset[Place] = frozenset()  # beside a hand, which may hold or shade what lies there
    mover_seen: bool = True
    lead: float = 0  # the log-odds by which the objection beats every lawful history, if that is known
    ranking: Callable[[], list["Ranked"]] = list  # the histories that were weighed, the best first
    lost: bool = False  # the tiles are not the state's, and no foul explains how

    def rests_on(self, places: Collection[Place]) -> bool:
        """Whether half of what is disputed, or more, is among these."""
        return 0 < len(self.disputed) <= 2 * len(self.disputed.intersection(places))


class Ranked(NamedTuple):
    score: float
    explanation: Explanation


@dataclass(frozen=True)
class Learnt:
    """What a tracker must still know after a restart."""

    # The pieces that the players have corrected, each with what the camera makes of it.
    misread: Mapping[str, Sequence[str]] = field(default_factory=dict)
    looks: Mapping[str, tuple[float, ...]] = field(default_factory=dict)  # of the pawns, if any is a toy
    dots: tuple[float, ...] = ()  # how sure it is which corner is whose, and so which toy


class Tracker(Generic[State, Evidence]):
    """By itself it never sees a board, so that every press is believed."""

    def begun(self, state: State) -> bool:
        """Whether the board has been seen whole."""
        return False

    def unwatched(self, state: State) -> None:
        """Play may begin, or have gone on, while the board could not be made out."""

    def explain(self, state: State, evidence: Evidence, patient: bool = True) -> Explanation:
        """Once no longer `patient`, it makes do with whatever it can see."""
        return Explanation()

    def supposing(self, before: State, accepted: State, evidence: Evidence) -> Explanation:
        """The view explained, had the players taken the board as it lay. Nothing is held to yet."""
        return self.explain(accepted, evidence)

    def learn(self, state: State, evidence: Evidence) -> list[Action]:
        """Remember a view that the state explains, and return what that brings to light."""
        return []

    def corrected(self, before: State, after: State, evidence: Evidence) -> None:
        """The players know better: hold to `after` until the picture changes."""

    def perhaps_unmended(self, accepted: State) -> None:
        """Play has gone on with no view of the mend alone, so the pieces may have stayed as in this state."""

    def gone_back(self, state: State) -> None:
        """An undo has led to this state, and may have taken a correction back."""

    def learnt(self) -> Learnt:
        return Learnt()

    def recall(self, learnt: Learnt) -> None:
        """Hold to what was learnt at an earlier sitting."""

    def lessons(self) -> Mapping[str, Picture | None]:
        """The pictures learnt, or as None forgotten, since this was last asked. The caller saves them."""
        return {}
