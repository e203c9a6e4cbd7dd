"""Where the pawns stand in one view, giving each the benefit of every doubt."""

import numpy as np

from engine.board import Board
from engine.maze import CELLS, SIDES, Cell, Maze
from engine.moves import MovePawn, Relay, Reseat, Rewalk, Walk
from mazekeeper.referee.memory import FIRM, SEEN, Memory
from mazekeeper.referee.pushes import Slide
from mazekeeper.referee.walks import Telling, before, best_telling
from vision.evidence import Evidence

# Log-odds.
TRACE = -2.5  # enough where a pawn is expected, or may lawfully have gone
STAYS = 2.5  # how much likelier another cell must look before a pawn is taken to have moved
LEFT_BEHIND = 4.5  # the same, before it is taken to have moved against the rules


def could_be_their_turn(board: Board, colour: str, to: Cell) -> bool:
    """The camera cannot see whose hand shifts: the mover has not walked, and this pawn could have."""
    turn, maze = board.open_turn, board.maze
    idle = turn is not None and turn.player != colour and maze.pawns[turn.player] == turn.origin
    return idle and to in maze.reach(maze.pawns[colour])


class Sightings:
    """`seen` has every pawn that is not lifted, fallen or hidden; `telling` explains most of them."""

    def __init__(self, board: Board, slide: Slide, evidence: Evidence, memory: Memory) -> None:
        self._board, self._slide, self._evidence, self._memory = board, slide, evidence, memory
        self._odds = {colour: memory.pawn_odds(slide.maze, evidence, colour) for colour in board.maze.pawns}
        self.seen = {colour: cell for colour in board.maze.pawns if (cell := self._find(colour))}
        self.telling = best_telling(board, slide.pushes, self.seen)
        for colour in [] if self.telling.left else self.astray:
            self.telling = self._excused(colour)
        # A pawn is only out of place if it has plainly left one cell and plainly stands on another.
        for colour in self.astray:
            odds = self._odds[colour]
            there, here = odds[self.seen[colour]], odds[slide.maze.pawns[colour]]
            if there < SEEN or there - here < LEFT_BEHIND:
                del self.seen[colour]

    @property
    def astray(self) -> list[str]:
        return self.telling.astray(self.seen)

    def _find(self, colour: str) -> Cell | None:
        odds, pushes, expected = self._odds[colour], self._slide.pushes, self._slide.maze.pawns[colour]
        likeliest = [CELLS[i] for i in np.argsort(-odds, axis=None)[:3]]
        best = odds[likeliest[0]]
        if odds[expected] >= max(best - STAYS, TRACE):
            return expected
        gone = odds[expected] < TRACE and not self._evidence.hidden[expected]
        cells = [cell for cell in likeliest if odds[cell] >= max(best - STAYS, TRACE if gone else 0)]
        if pushes and gone and best < SEEN:
            entry = pushes[-1][0].cells[0]
            if expected == entry:
                return None  # it was pushed off the edge, and has yet to be carried round
            if colour not in self._memory.unplaced and not self._evidence.hidden.any():
                cells.append(entry)  # the same, after a walk that nobody saw
        lawful = (c for c in cells if not best_telling(self._board, pushes, {colour: c}).astray({colour: c}))
        return next(lawful, likeliest[0] if best > 0 else None)

    def _excused(self, colour: str) -> Telling:
        """The telling, with a correction added if one clears this pawn."""
        telling, board, to = self.telling, self.telling.board, self.seen[colour]
        origin = board.may_walk_from(colour)
        if origin and (door := self._overlooked_door(board.maze, origin, to)):
            return telling.then(Relay(door), Walk(colour, to))
        if colour in self._memory.unplaced and self._odds[colour][to] > SEEN:
            earlier = Rewalk(colour, before(to, self._slide.pushes))
            if self._board.may_rewalk(earlier.colour, earlier.to):
                rewalked = Telling((), self._board).then(earlier)
                rest = best_telling(rewalked.board, self._slide.pushes, self.seen)
                return Telling(rewalked.moves + rest.moves, rest.board, rest.left)
        if could_be_their_turn(board, colour, to) and self._mover_in_doubt(board, colour):
            return telling.then(Reseat(colour, frozenset(board.seats) - self.seen.keys()), Walk(colour, to))
        if colour in self._memory.unplaced and self._odds[colour][to] > SEEN:
            return (
                telling.then(MovePawn(colour, to))
                if not origin or colour not in self._memory.found
                else telling
            )
        return telling

    def _mover_in_doubt(self, board: Board, walker: str) -> bool:
        turn = board.open_turn
        assert turn
        has_left = turn.player not in self.seen and turn.player in self._memory.unplaced
        overtaken = walker == board.next and (turn.extra or has_left)
        return turn.player not in board.proven or walker in board.resting or overtaken

    def _overlooked_door(self, maze: Maze, origin: Cell, to: Cell) -> dict[Cell, str]:
        """A side that was never firmly seen closed, and that would make this walk legal."""
        for cell, tile in maze.tiles.items():
            closed = self._memory.support(tile) - self._evidence.sides[cell]
            for side, firmness in zip(SIDES, closed, strict=True):
                if side not in tile.sides and firmness < FIRM / 2 and tile not in self._memory.misread_as:
                    door = {cell: "".join(s for s in SIDES if s in tile.sides + side)}
                    if to in maze.relaid(door).reach(origin):
                        return door
        return {}
