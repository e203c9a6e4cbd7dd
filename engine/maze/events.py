"""What can happen at the sliding maze."""

from collections.abc import Mapping, Sequence

from engine.core import events
from engine.core.events import Call, Event, PutRight
from engine.core.value import Cell
from engine.maze import Arrow


class MazeStart(events.Start):
    spare: str | None
    close_both_ends: bool | None = None


class MazePosition(events.Position):
    """The position from which the next turn follows: before the open turn, if there is one."""

    spare: str | None
    closed: Arrow | None
    players: Sequence[str]

    @property
    def undoable(self) -> bool:
        return self.cause == "extra-walk"


class LookAlike(Event, kind="look-alike"):
    """The camera can hardly tell these two pieces apart."""

    player: str
    other: str


class LooksBare(Event, kind="looks-bare"): ...


class SpareSeen(Event, kind="spare"):
    tile: str


class Shifted(Event, kind="shift"):
    moves_on = walk_follows = True
    player: str
    arrow: Arrow
    tile: str
    again: bool | None = None  # it has proved to be another player's

    @property
    def undoable(self) -> bool:
        return not self.again


class MazeTurn(events.TurnClosed):
    arrow: Arrow
    tile: str


class TakenBack(Event, kind="takeback"):
    takes_back = True
    player: str


class MazeUndone(events.Undone):
    """The push that takes a shift back, if any; and the pawns and counts that are to be put back."""

    arrow: Arrow | None
    tile: str | None
    pawns: Mapping[str, Cell]
    gems: Mapping[str, int] | None = None
    treasures: Mapping[str, int] | None = None
    cell: Cell | None = None  # of a tile that the witch had turned or swapped


class MazeFoul(events.Foul):
    cell: Cell | None = None  # of the pawn, or of the first tile that was turned
    back: Cell | Arrow | None = None  # where to put the pawn, or where to push
    arrow: Arrow | None = None
    cells: Sequence[Cell] | None = None
    tile: str | None = None  # as it should lie


class MazeDiffers(events.Differs):
    cell: Cell
    tile: str | None = None
    cells: Sequence[Cell] | None = None


class TileNamed(PutRight):
    tile: int
    name: str | None


class CountPutRight(PutRight):
    player: str
    gems: int | None = None
    treasures: int | None = None


class MazeHint(events.Hint):
    player: str
    goal: str | None
    arrow: Arrow | None  # None if only the walk is left
    tile: str | None
    to: Cell | None  # None if it would give a secret card away
    turns: int | None  # the fewest in which it could arrive, if that is known

    @property
    def under_way(self) -> bool:
        return self.arrow is None


class Order(Event, kind="order"):
    """The wizard or the witch steps in. A `player` is None for everyone, or where the book cannot tell."""

    by: str
    order: str


class MovePawns(Order):
    player: str | None
    other: str | None
    to: Cell | None = None
    dweller: str | None = None  # who lives there


class MoveTiles(Order):
    """A line is to be pushed, a tile turned or swapped for the spare, or an arrow left alone."""

    player: str | None
    arrow: Arrow | None = None
    cell: Cell | None = None
    dweller: str | None = None  # who lives there


class OrderDone(Event, kind="order-done"): ...


class TilesMoved(OrderDone):
    undoable = True


class OrderLapsed(Event, kind="order-lapsed"): ...


class ClockTicked(Event, kind="clock"):
    """So many rounds are left to those who play together, this one included."""

    count: int


class Crowned(Event, kind="crowned"):
    """The table has told a blind book who won."""

    player: str


class RivalJoins(Event, kind="rival-joins"):
    player: str


class WhoseTurn(Event, kind="whose-turn"):
    player: str


class RivalAsks(Event, kind="rival-asks"):
    player: str
    goal: str


class RivalShift(Call, kind="rival-shift"):
    arrow: Arrow
    tile: str


class RivalWalk(Call, kind="rival-walk"):
    to: Cell
    goal: str | None
