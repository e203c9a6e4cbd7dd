"""Everything that moves tiles or pawns, and the events that put it on record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.actions import Action, GiveTurn, Restate, Stop
from engine.core.errors import NotInThisGame, OutOfTurn, WrongTile
from engine.core.events import Position, TurnWithdrawn, Walked
from engine.core.transition import Transition
from engine.maze import Arrow, Cell, Maze, Tile, hindsight
from engine.maze.board import Board, Turn
from engine.maze.events import MazePosition, MazeTurn, Shifted, SpareSeen, TakenBack


class Begin(Action):
    """The first whole view."""

    board: Board
    alike: Sequence[tuple[str, str]] = ()  # pieces that the camera can hardly tell apart


class SeeSpare(Action):
    """The spare has been found beside the board, before it was first pushed in."""

    sides: str


class SeeBare(Action):
    """The players have named a tile on which the camera finds no picture."""


class Shift(Action):
    arrow: Arrow
    sides: str


class Walk(Action):
    colour: str
    to: Cell


class Retrace(Action):
    """A pawn was misread: these are its cells before the latest turns, and after the last closed one."""

    colour: str
    places: tuple[Cell, ...]


class TakeBack(Action):
    pass


class Obey(Action):
    """Pawns were put where the book ordered."""

    pawns: Mapping[str, Cell]


class Rearrange(Action):
    """Tiles were moved as the book ordered, and the one that was handled lies so."""

    sides: str


class Reseat(Action):
    colour: str
    absent: frozenset[str] = frozenset()
    cause: str = "correction"
    order: tuple[str, ...] = ()  # of all who play, from this one on, if that has been worked out


class CorrectTiles(Action):
    shapes: Mapping[Cell, str]


class MovePawn(Action):
    colour: str
    to: Cell


class Rehome(Action):
    """Toys were named after the wrong corners. These colours are at home, and their homes are here."""

    homes: Mapping[str, Cell]


class Seat(Action):
    """This pawn plays for certain. Unless an order was given, none of the `rivals` starts."""

    colour: str
    rivals: frozenset[str]


class LineUp(Action):
    """The table says who plays, and in which order."""

    order: tuple[str, ...]


class Accept(Action):
    """Go on from the board as it lies. If `lost`, nobody knows which tile went where."""

    maze: Maze
    next: str
    lost: bool = False


def position(board: Board, cause: str) -> MazePosition:
    turn = board.open_turn
    maze, following = (turn.before, turn.player) if turn else (board.maze, board.next)
    spare = maze.spare.sides or None
    return MazePosition(cause, maze.rows, maze.pawns, following, spare, maze.closed_arrow, board.players)


def _shifted(board: Board, again: bool | None = None) -> Shifted:
    assert board.turn
    return Shifted(board.turn.player, board.turn.arrow, board.turn.inserted(board.maze), again)


def _turn(turn: Turn, after: Maze) -> MazeTurn:
    return MazeTurn(turn.player, after.pawns[turn.player], turn.arrow, turn.inserted(after))


def _closed_turns(board: Board) -> list[MazeTurn]:
    return list(map(_turn, board.earlier, hindsight.positions(board)[1:]))


def _retold(was: Board, board: Board) -> Transition[Board]:
    """Withdraw the turns from the first one that was wrong, and put them on record as they were."""
    turns = _closed_turns(board)
    told = _closed_turns(was)[len(was.earlier) - len(turns) :]
    first = next((i for i, turn in enumerate(turns) if turn != told[i]), None)
    if first is None:
        return Transition(board)
    start = board.earlier[first]
    begins = [position(replace(board, turn=start), "correction")] if start.amended else []
    earlier = (*board.earlier[:first], *(replace(turn, amended=False) for turn in board.earlier[first:]))
    withdrawn = [TurnWithdrawn()] * len(turns[first:])
    return Transition(replace(board, earlier=earlier), [*withdrawn, *begins, *turns[first:]])


def _end_turn(board: Board) -> Transition[Board]:
    outcome = Transition(board.end_turn())
    if turn := board.open_turn:
        outcome.tell(_turn(turn, board.maze))
        if board.extra_turn:
            outcome.tell(position(outcome.state, "extra-turn"))
    return outcome


def _restated(outcome: Transition[Board], cause: str, **changes: object) -> Transition[Board]:
    outcome.set(**changes)
    outcome.tell(position(outcome.state, cause))
    return outcome


def make(board: Board, move: Action) -> Transition[Board]:
    """Make a move or a correction on the board. Raises an IllegalMove."""
    outcome = _made(board, move)
    if not isinstance(move, Retrace | Rehome | CorrectTiles) and any(
        isinstance(e, Position) for e in outcome.events
    ):
        outcome.set(earlier=())
    return outcome


def _made(board: Board, move: Action) -> Transition[Board]:
    match move:
        case Shift(arrow, sides):
            after = board.shift(arrow, sides)
            return Transition(after, [*_end_turn(board).events, _shifted(after)])
        case Walk(colour, to):
            board = board.walk(colour, to)
            return Transition(
                board, [Walked(colour, to) if board.open_turn else position(board, "extra-walk")]
            )
        case Retrace(colour, places):
            outcome = _retold(board, hindsight.retraced(board, colour, places))
            return outcome if outcome.events else _restated(outcome, "correction")
        case TakeBack():
            board = board.take_back()
            return Transition(board, [TakenBack(board.next)])
        case Obey(pawns):
            order = board.order
            if pawns.keys() != order.keys() or any(order[c] not in (None, pawns[c]) for c in pawns):
                raise OutOfTurn(*pawns)
            return _restated(_end_turn(board), "order", maze=board.maze.placed(pawns), order={})
        case Rearrange(sides) if board.tile_order:
            if not (maze := board.tile_order.ways(board.maze).get(sides)):
                raise WrongTile(sides)
            return _restated(_end_turn(board), "order", maze=maze, tile_order=None)
        case Reseat(colour, absent, cause, order):
            board = board.reseat(colour, absent, insisted=cause == "accepted")
            board = board.playing(order) if order else board
            return Transition(board, [position(board, cause), _shifted(board, again=True)])
        case CorrectTiles(shapes):
            return _restated(_retold(board, hindsight.relaid(board, shapes)), "correction")
        case MovePawn(colour, to):
            return _restated(Transition(board.move_pawn(colour, to)), "correction")
        case Rehome(homes):
            return _restated(_retold(board, hindsight.rehomed(board, homes)), "correction")
        case GiveTurn(colour) if colour in board.seats:
            seated = _seated(board, colour)
            outcome = _end_turn(board)
            outcome.set(resting=seated.resting, proven=seated.proven)
            return _restated(outcome, "correction", next=colour, extra_turn=False)
        case LineUp(order):
            outcome = _end_turn(board)
            outcome.state = outcome.state.lined_up(order)
            return _restated(outcome, "correction", extra_turn=False)
        case Seat(colour, rivals):
            board = _seated(board, colour)
            if board.open_turn and not board.extra_turn:
                board = replace(board, next=board.after(board.open_turn.player))
            elif not (board.shifts or board.told) and board.proven <= rivals:
                board = replace(board, next=next((c for c in board.players if c not in rivals), board.next))
            return _restated(Transition(board), "correction")
        case Accept(maze, following, False) if following == board.next and (going_on := board.lying(maze)):
            return _restated(Transition(going_on), "accepted")
        case Accept(maze, following, lost):
            outcome = _end_turn(board)
            outcome.set(proven=frozenset() if lost else board.proven, resting=board.resting - {following})
            outcome.set(extra_walk=None, order={}, tile_order=None)
            return _restated(outcome, "accepted", maze=maze, next=following)
        case SeeSpare(sides):
            maze = replace(board.maze, spare=Tile(board.maze.spare.id, sides))
            return Transition(replace(board, maze=maze), [SpareSeen(sides)])
        case Restate(cause):
            return _restated(Transition(board), cause)
        case Stop():
            return _end_turn(board)
    raise NotInThisGame


def _seated(board: Board, colour: str) -> Board:
    return replace(board, resting=board.resting - {colour}, proven=board.proven | {colour})
