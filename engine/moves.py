"""Everything that moves tiles or pawns, and the events that put it on record."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.board import Board, Turn
from engine.errors import NoPath, NotInThisGame, OutOfTurn
from engine.game import Action, Event, Json, Restate, Stop
from engine.maze import Arrow, Cell, Maze


@dataclass(frozen=True)
class Begin(Action):
    """The first whole view."""

    board: Board


@dataclass(frozen=True)
class Shift(Action):
    arrow: Arrow
    sides: str


@dataclass(frozen=True)
class Walk(Action):
    colour: str
    to: Cell


@dataclass(frozen=True)
class Rewalk(Action):
    """A pawn shows up on `to`: the turn before the open one ended elsewhere than was thought."""

    colour: str
    to: Cell


@dataclass(frozen=True)
class TakeBack(Action):
    pass


@dataclass(frozen=True)
class Obey(Action):
    """Pawns were put where the book ordered."""

    pawns: Mapping[str, Cell]


@dataclass(frozen=True)
class Reseat(Action):
    colour: str
    absent: frozenset[str] = frozenset()
    cause: str = "correction"


@dataclass(frozen=True)
class Relay(Action):
    shapes: Mapping[Cell, str]


@dataclass(frozen=True)
class MovePawn(Action):
    colour: str
    to: Cell


@dataclass(frozen=True)
class GiveTurn(Action):
    colour: str


@dataclass(frozen=True)
class Seat(Action):
    """This pawn plays for certain. Unless an order was given, none of the `rivals` starts."""

    colour: str
    rivals: frozenset[str]


@dataclass(frozen=True)
class Accept(Action):
    """Go on from the board as it lies. If `lost`, nobody knows which tile went where."""

    maze: Maze
    next: str
    lost: bool = False


def layout(maze: Maze) -> Json:
    return {"tiles": maze.rows, "pawns": {colour: list(cell) for colour, cell in maze.pawns.items()}}


def position(board: Board, cause: str) -> Event:
    """The position from which the next `turn` event follows: before the open turn, if any."""
    turn = board.open_turn
    maze = turn.before if turn else board.maze
    return Event(
        "position",
        cause=cause,
        **layout(maze),
        spare=maze.spare.sides or None,
        next=turn.player if turn else board.next,
        closed=maze.closed_arrow and maze.closed_arrow.value,
        players=board.players,
    )


def _shift_of(turn: Turn, after: Maze) -> Json:
    return {"player": turn.player, "arrow": turn.arrow.value, "tile": after.tiles[turn.arrow.cells[0]].sides}


def _latest_shift(board: Board) -> Json:
    assert board.turn
    return _shift_of(board.turn, board.maze)


def _rewalk(board: Board, colour: str, to: Cell) -> tuple[Board, list[Event]]:
    if not board.may_rewalk(colour, to):
        raise NoPath(to)
    board = board.move_pawn(colour, to)
    assert board.turn and board.earlier
    ended = board.turn.before
    return board, [
        Event("undo"),
        Event("turn", **_shift_of(board.earlier, ended), to=list(ended.pawns[colour])),
    ]


def _restated(board: Board, shapes: Mapping[Cell, str]) -> list[Event]:
    """The turn before the open one, again, if the tile that it pushed in was among those misread."""
    turn, earlier = board.open_turn, board.earlier
    if not (turn and earlier):
        return []
    ended, entry = turn.before, earlier.arrow.cells[0]
    if board.maze.find(ended.tiles[entry].id) not in shapes:
        return []
    start = ended.pushed(earlier.arrow.opposite, earlier.before.tiles[earlier.arrow.cells[-1]].sides)
    start = replace(start, pawns=earlier.before.pawns, closed_arrow=earlier.before.closed_arrow)
    to = ended.pawns[earlier.player]
    if to not in ended.reach(earlier.origin):
        return []
    back = position(replace(board, turn=replace(earlier, before=start)), "correction")
    return [Event("undo"), back, Event("turn", **_shift_of(earlier, ended), to=list(to))]


def end_turn(board: Board) -> tuple[Board, list[Event]]:
    if not (turn := board.open_turn):
        return board, []
    events = [Event("turn", **_latest_shift(board), to=list(board.maze.pawns[turn.player]))]
    board = board.end_turn()
    return board, events + ([position(board, "extra-turn")] if board.extra_turn else [])


def _put_down(board: Board, cause: str, **changes: object) -> tuple[Board, list[Event]]:
    board, events = end_turn(board)
    board = replace(board, **changes)  # type: ignore[arg-type]
    return board, [*events, position(board, cause)]


def make(board: Board, move: Action) -> tuple[Board, list[Event]]:
    """Make a move or a correction on the board."""
    after, events = _made(board, move)
    settled = any(event.kind == "position" for event in events)
    return replace(after, earlier=None) if settled else after, events


def _made(board: Board, move: Action) -> tuple[Board, list[Event]]:
    match move:
        case Shift(arrow, sides):
            _, events = end_turn(board)
            board = board.shift(arrow, sides)
            return board, [*events, Event("shift", **_latest_shift(board))]
        case Walk(colour, to):
            board = board.walk(colour, to)
            if board.open_turn:
                return board, [Event("walk", player=colour, to=list(to))]
            return board, [position(board, "extra-walk")]
        case Rewalk(colour, to):
            return _rewalk(board, colour, to)
        case TakeBack():
            board = board.take_back()
            return board, [Event("takeback", player=board.next)]
        case Obey(pawns):
            if pawns.keys() != board.order.keys() or any(
                board.order[c] not in (None, pawns[c]) for c in pawns
            ):
                raise OutOfTurn(*pawns)
            return _put_down(board, "order", maze=board.maze.placed(pawns), order={})
        case Reseat(colour, absent, cause):
            board = board.reseat(colour, absent)
            return board, [position(board, cause), Event("shift", **_latest_shift(board), again=True)]
        case Relay(shapes):
            board = board.relay(shapes)
            return board, [*_restated(board, shapes), position(board, "correction")]
        case MovePawn(colour, to):
            board = board.move_pawn(colour, to)
            return board, [position(board, "correction")]
        case GiveTurn(colour) if colour in board.seats:
            resting, proven = board.resting - {colour}, board.proven | {colour}
            return _put_down(
                board, "correction", next=colour, resting=resting, proven=proven, extra_turn=False
            )
        case Seat(colour, rivals):
            board = replace(board, resting=board.resting - {colour}, proven=board.proven | {colour})
            if board.open_turn and not board.extra_turn:
                board = replace(board, next=board.after(board.open_turn.player))
            elif not board.shifts and board.proven <= rivals:
                board = replace(board, next=next((c for c in board.players if c not in rivals), board.next))
            return board, [position(board, "correction")]
        case Accept(maze, following, lost):
            return _put_down(
                board,
                "accepted",
                maze=maze,
                next=following,
                proven=frozenset() if lost else board.proven,
                resting=board.resting - {following},
                extra_walk=None,
                order={},
            )
        case Restate(cause):
            return board, [position(board, cause)]
        case Stop():
            return end_turn(board)
    raise NotInThisGame
