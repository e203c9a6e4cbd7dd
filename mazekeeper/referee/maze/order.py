"""A camera cannot see whose hand shifts, so the order of play is known only from who walks."""

from engine.maze.board import Board


class Order:
    """A guessed order is held against nobody from the next shift on, until a mover's walk bears it out."""

    def __init__(self) -> None:
        self._guessed_at: int | None = None  # the count of shifts
        self._unwatched_at: int | None = None

    def guess(self, board: Board) -> None:
        self._guessed_at = board.shifts

    def unwatched(self, board: Board) -> None:
        """If the next view shows any push, there may have been more."""
        self._unwatched_at = board.shifts

    def in_doubt(self, board: Board) -> bool:
        return bool({self._guessed_at, self._unwatched_at} - {None, board.shifts})

    def note(self, board: Board) -> None:
        if self.in_doubt(board):
            turn = board.open_turn
            walked = turn and board.maze.pawns[turn.player] != turn.origin
            self._guessed_at = None if walked else board.shifts - 1
        self._unwatched_at = None
