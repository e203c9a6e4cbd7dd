"""Fitting walks, take-backs and orders round a known run of pushes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.core.actions import Action
from engine.maze import Arrow, Cell
from engine.maze.board import Board
from engine.maze.hints import Push
from engine.maze.moves import Obey, Shift, TakeBack, Walk, make

Seen = Mapping[str, Cell]  # where each pawn that shows now stands


@dataclass(frozen=True)
class MoveSequence:
    """Legal moves, the board after them, and the pushes from the first illegal one on."""

    moves: tuple[Action, ...]
    board: Board
    left: Sequence[Push] = ()

    def then(self, *moves: Action) -> "MoveSequence":
        board = self.board
        for move in moves:
            board = make(board, move).state
        return MoveSequence((*self.moves, *moves), board)

    def followed_by(self, pushes: Sequence[Push], seen: Seen) -> "MoveSequence":
        rest = best_sequence(self.board, pushes, seen)
        return MoveSequence(self.moves + rest.moves, rest.board, rest.left)

    def astray(self, seen: Seen) -> list[str]:
        """The pawns that are not where these moves leave them."""
        return [
            colour
            for colour, cell in seen.items()
            if before(cell, self.left) != self.board.maze.pawns[colour]
        ]


def before(cell: Cell, pushes: Sequence[Push]) -> Cell:
    """Where a pawn that is on `cell` stood before these pushes, if it has not walked."""
    for arrow, _ in reversed(pushes):
        cell = arrow.opposite.carries(cell)
    return cell


def _walks(so_far: MoveSequence, pushes: Sequence[Push], seen: Seen) -> Iterator[MoveSequence]:
    yield so_far
    board = so_far.board
    if board.order:
        places = {
            c: cell or (c in seen and before(seen[c], pushes)) or board.maze.pawns[c]
            for c, cell in board.order.items()
        }
        over = pushes or seen.items() >= places.items()  # else one of them may be yet to move
        if over and any(cell != board.maze.pawns[colour] for colour, cell in places.items()):
            yield so_far.then(Obey(places))
    for colour, cell in seen.items():
        if origin := board.may_walk_from(colour):
            reach, target = board.maze.reach(origin), before(cell, pushes)
            walks_again = len(pushes) >= len(board.players) or (
                pushes and (board.extra_turn or takes_back(board, *pushes[0]))
            )
            for to in dict.fromkeys([target, *reach] if walks_again else [target]):
                if to in reach and to != board.maze.pawns[colour]:
                    yield so_far.then(Walk(colour, to))


def takes_back(board: Board, arrow: Arrow, sides: str) -> bool:
    turn = board.open_turn
    return (
        turn is not None and arrow == turn.arrow.opposite and sides == turn.before.tiles[arrow.cells[0]].sides
    )


def sequences(so_far: MoveSequence, pushes: Sequence[Push], seen: Seen) -> Iterator[MoveSequence]:
    """Every sensible way in which the pawns could have moved between these pushes."""
    for sequence in _walks(so_far, pushes, seen):
        board, turn = sequence.board, sequence.board.open_turn
        if not pushes:
            yield sequence
        elif not board.maze.is_closed(pushes[0][0]):
            yield from sequences(sequence.then(Shift(*pushes[0])), pushes[1:], seen)
        elif turn and takes_back(board, *pushes[0]) and board.maze.pawns[turn.player] == turn.origin:
            yield from sequences(sequence.then(TakeBack()), pushes[1:], seen)
        else:
            yield MoveSequence(sequence.moves, board, pushes)


def best_sequence(board: Board, pushes: Sequence[Push], seen: Seen) -> MoveSequence:
    options = sequences(MoveSequence((), board), pushes, seen)
    return min(options, key=lambda t: (len(t.astray(seen)) + bool(t.left), len(t.moves)))
