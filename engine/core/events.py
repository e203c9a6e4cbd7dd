"""What can happen in any game. Each game adds events of its own.

An event's `kind` and fields are its JSON, which is released. A field that defaults to None is left
out of the JSON while it is None.
"""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import ClassVar

from engine.core.value import Place, Rows, Value

RECORD_FORMAT = 1


class Event(Value):
    kind: ClassVar[str]
    moves_on: ClassVar[bool] = False  # after it, a press that was refused can no longer be overruled
    walk_follows: ClassVar[bool] = False  # an undo takes it back together with the walk that comes next
    takes_back: ClassVar[bool] = False  # the player has undone such an event by hand

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            cls.kind = kind

    @property
    def undoable(self) -> bool:
        """Whether an undo goes back to just before it."""
        return False


class Worded(Event):
    """An event to which the book adds the words that it has for it."""

    text: str = field(default="", kw_only=True)


class Start(Event, kind="start"):
    game: str
    players: Sequence[str]
    tiles: Rows | None
    pawns: Mapping[str, Place]
    format: int = field(default=RECORD_FORMAT, kw_only=True)


class Position(Event, kind="position"):
    """Something other than a turn has changed the board, or who is next."""

    cause: str
    tiles: Rows | None
    pawns: Mapping[str, Place]
    next: str | None


class Walked(Event, kind="walk"):
    player: str
    to: Place


class TurnClosed(Event, kind="turn"):
    player: str
    to: Place


class TurnWithdrawn(Event, kind="undo"): ...


class Undone(Event, kind="undone"):
    """The table has asked for an undo. Each game adds what is to be put back."""


class PutRight(Event, kind="corrected"):
    undoable = True


class NotCorrected(Event, kind="not-corrected"):
    rule: str


class Won(Event, kind="won"):
    undoable = True
    player: str | None


class End(Event, kind="end"):
    tiles: Rows | None
    pawns: Mapping[str, Place]


class EndWithWinner(End):
    winner: str | None  # None if a blind book cannot tell


class Accepted(Event, kind="accepted"):
    button: str
    partial: bool | None = None  # it was the first of two keys

    @property
    def undoable(self) -> bool:
        return not self.partial


class Refused(Worded, kind="refused"):
    button: str
    rule: str
    player: str | None = None
    dweller: str | None = None
    other: str | None = None
    object: str | None = None
    carried: str | None = None
    count: int | None = None
    keys: str | None = None


class Hint(Worded, kind="hint"):
    player: str | None
    exact: bool = field(default=False, kw_only=True)  # the move itself, and no nudge

    @property
    def under_way(self) -> bool:
        """Whether it is for the rest of a turn that has begun."""
        return False


class NoHint(Event, kind="no-hint"):
    exact: bool = False


class Overview(Event, kind="overview"):
    """The table has asked who wants what, or how things stand."""


class Call(Event):
    """A move that a computer player asks the table to make for it."""

    player: str


class Objection(Worded):
    """The board shows what no legal move explains."""

    player: str | None = field(default=None, kw_only=True)
    pawn: str | None = field(default=None, kw_only=True)
    silent: bool = field(default=False, kw_only=True)


class Foul(Objection, kind="foul"):
    moves_on = True
    rule: str


class Question(Objection, kind="question"):
    """Nobody is accused, and the table is asked."""


class Differs(Objection, kind="differs"):
    """The board of a resumed game is not as it was saved."""


class WeighedHistory(Value):
    score: float  # log-odds, against the best
    moves: Sequence[str]
    verdict: str  # "lawful", a foul's rule, or "question"


class Explained(Event, kind="explained"):
    """The histories behind the foul or question before it, in the referee's order."""

    histories: Sequence[WeighedHistory]


class Mended(Event, kind="mended"): ...


class FoundAgain(Event, kind="found-again"): ...


class CannotSee(Worded, kind="cannot-see"):
    reason: str
    count: int | None = None  # of the missing tiles
    line: str | None = None
    player: str | None = None
    pawn: str | None = None
    to: str | None = None


class CanSee(Event, kind="can-see"): ...


class DeviceReported(Event, kind="device"):
    device: str
    fault: str | None


class CameraLost(Event, kind="camera-lost"): ...


class CameraBack(Event, kind="camera-back"): ...


class NotSaved(Event, kind="not-saved"): ...


class ChoicesChanged(Event, kind="chosen"): ...


class Resumed(Event, kind="resumed"): ...


class Recalled(Event, kind="recalled"):
    """The last order or reward of a resumed game follows."""


class Said(Event, kind="say"):
    speaker: str
    text: str
    sound: str


class Stamped(Value):
    """An event, with the second at which it was decided."""

    t: float
    event: Event
