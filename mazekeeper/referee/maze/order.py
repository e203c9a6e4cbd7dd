"""A camera cannot see whose hand shifts, so the order of play is known only from who walks."""

from collections.abc import Sequence
from itertools import permutations

from engine.maze import CORNERS
from engine.maze.board import HINDSIGHT, Board
from mazekeeper.referee.parameters import PARAMETERS as P


class Order:
    """A guessed order is held against nobody from the next shift on, until a mover's walk bears it out."""

    def __init__(self) -> None:
        self._guessed_at: int | None = None  # the count of shifts
        self._unwatched_at: int | None = None
        self._walkers: dict[int, str] = {}  # by the count of shifts
        self._extra_turns: set[int] = set()
        self._seated: set[str] = set()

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

    def led_by(self, walker: str, board: Board) -> tuple[str, ...]:
        """The likeliest order in which the open turn is this player's, if it rivals that on record.

        None rivals an order that the table has given, unless that left out a pawn.
        """
        turn = board.open_turn
        if (board.told and not board.resting) or not turn or turn.extra or self.in_doubt(board):
            return ()
        others = [colour for colour in board.seats_from(turn.player) if colour != walker]
        playing = board.proven - board.resting - {walker}
        every = (rest for count in range(len(others), -1, -1) for rest in permutations(others, count))
        orders = [(walker, *rest) for rest in every if playing <= {*rest} and (rest or not others)]
        best = min(orders, key=lambda order: self._cost(order, board))  # at a tie, the least changes
        on_record = board.players_from(turn.player)
        return best if self._cost(best, board) <= self._cost(on_record, board) + P.firm else ()

    def _cost(self, order: Sequence[str], board: Board) -> float:
        """Most families play clockwise, and with every pawn that is on the board."""
        corners = [CORNERS.index(board.homes[colour]) for colour in order]
        clockwise = sum(corner < corners[i - 1] for i, corner in enumerate(corners)) < 2
        turns = [shifts for shifts in range(board.shifts, 0, -1) if shifts not in self._extra_turns]
        earlier = ((ago, self._walkers.get(shifts)) for ago, shifts in enumerate(turns) if ago)
        misfits = sum(walker not in (None, order[-ago % len(order)]) for ago, walker in earlier)
        return P.firm * misfits + P.to_revise * (len(board.seats) - len(order) + (not clockwise))
