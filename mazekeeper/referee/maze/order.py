"""A camera cannot see whose hand shifts, so the order of play is known only from who walks."""

from collections.abc import Iterator, Sequence, Set
from itertools import permutations

from engine.maze import CORNERS
from engine.maze.board import HINDSIGHT, Board
from mazekeeper.referee.parameters import PARAMETERS as P


def _given(board: Board) -> bool:
    """Whether the table has given the order, and left out no pawn."""
    return board.told and not board.resting


class Order:
    """A guessed order is held against nobody from the next shift on, until a mover's walk bears it out."""

    def __init__(self) -> None:
        self._guessed_at: int | None = None  # the count of shifts
        self._unwatched_at: int | None = None
        self._walkers: dict[int, str] = {}  # by the count of shifts
        self._extra_turns: set[int] = set()
        self._seated: set[str] = set()
        self._searched: tuple[Board, bool] | None = None  # for rivals, and whether that was in doubt
        self.unsure = False  # whether another order rivals that on record

    def guess(self, board: Board) -> None:
        self._guessed_at = board.shifts

    def unwatched(self, board: Board) -> None:
        """If the next view shows any push, there may have been more."""
        self._unwatched_at = board.shifts

    def in_doubt(self, board: Board) -> bool:
        return bool({self._guessed_at, self._unwatched_at} - {None, board.shifts})

    def note(self, board: Board) -> None:
        turn, now = board.open_turn, board.shifts
        walked = turn and board.maze.pawns[turn.player] != turn.origin
        if self.in_doubt(board) or self._seated != {*board.seats}:
            self._walkers, self._seated = {}, {*board.seats}
        if self.in_doubt(board):
            self._guessed_at = None if walked else now - 1
        self._unwatched_at = None
        lately = range(now - HINDSIGHT, now + (not turn))
        self._walkers = {shifts: walker for shifts, walker in self._walkers.items() if shifts in lately}
        self._extra_turns &= {*lately}
        if turn and turn.extra:
            self._extra_turns.add(now)
        elif turn and walked:
            self._walkers[now] = turn.player
        if not turn:
            self.unsure = (self.unsure or not board.shifts) and not _given(board)
        elif self._searched != (searched := (board, self.in_doubt(board))):
            self._searched, on_record = searched, board.players_from(turn.player)
            rivals = (order for order in self._rivals(board) if [*order] != on_record)
            self.unsure = next(rivals, None) is not None

    def led_by(
        self, walker: str, board: Board, within: float = P.firm, without: Set[str] = frozenset()
    ) -> tuple[str, ...]:
        """The likeliest order in which the open turn is this player's, if it rivals that on record."""
        rivals = self._rivals(board, within)
        orders = (order for order in rivals if order[0] == walker and without.isdisjoint(order))
        return min(orders, key=lambda order: self._cost(order, board), default=())

    def _rivals(self, board: Board, within: float = P.firm) -> Iterator[tuple[str, ...]]:
        """The orders, from the open turn on, that are about as likely as that on record, which is among them.

        The least changes come first.
        """
        turn = board.open_turn
        if _given(board) or not turn or turn.extra or self.in_doubt(board):
            return
        seats, playing = board.seats_from(turn.player), board.proven - board.resting
        most = self._cost(board.players_from(turn.player), board) + within
        for count in range(len(seats), min(len(seats), 2) - 1, -1):
            for order in permutations(seats, count):
                if playing <= {*order} and self._cost(order, board) <= most:
                    yield order

    def _cost(self, order: Sequence[str], board: Board) -> float:
        """Most families play clockwise, and with every pawn that is on the board."""
        corners = [CORNERS.index(board.homes[colour]) for colour in order]
        clockwise = sum(corner < corners[i - 1] for i, corner in enumerate(corners)) < 2
        turns = [shifts for shifts in range(board.shifts, 0, -1) if shifts not in self._extra_turns]
        earlier = ((ago, self._walkers.get(shifts)) for ago, shifts in enumerate(turns) if ago)
        misfits = sum(walker not in (None, order[-ago % len(order)]) for ago, walker in earlier)
        return P.firm * misfits + P.to_revise * (len(board.seats) - len(order) + (not clockwise))
