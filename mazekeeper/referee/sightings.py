"""Where the pawns stand in one view, giving each the benefit of every doubt."""

from collections.abc import Sequence

import numpy as np

from engine.board import Board
from engine.maze import CELLS, COLOURS, SIDES, Cell, Maze
from engine.moves import MovePawn, Relay, Reseat, Rewalk, Walk
from mazekeeper.referee.memory import FIRM, SEEN, Memory
from mazekeeper.referee.pushes import Push, Slide
from mazekeeper.referee.walks import Telling, before, best_telling
from vision.evidence import NOWHERE, Evidence

# Log-odds.
TRACE = -2.5  # enough where a pawn is expected, or may lawfully have gone
STAYS = 2.5  # how much likelier another cell must look before a pawn is taken to have moved
ARRIVES = 4.5  # so plain a newcomer on a tile outweighs a tile that seems not to have changed
LEFT_BEHIND = 4.5  # the same, before it is taken to have moved against the rules; more if it is faint
PAWN_SIZED = 10  # changed pixels in a look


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
            if there - here < LEFT_BEHIND * (1 if there > SEEN else 1.5) or self._has_fallen(colour):
                del self.seen[colour]

    @property
    def astray(self) -> list[str]:
        return self.telling.astray(self.seen)

    def _has_fallen(self, colour: str) -> bool:
        """A pawn that lies across two tiles shows on both."""
        (row, column), was = self.seen[colour], self._slide.maze.pawns[colour]
        beside = max(abs(row - was[0]), abs(column - was[1])) == 1
        return beside and self._evidence.toes[was][COLOURS.index(colour)] > 0

    def _only_change(self, colour: str) -> Cell | None:
        """A pawn of the paths' own colour shows only as a change, on one tile that it could walk to."""
        maze = self._slide.maze
        changes = self._memory.changes(maze, self._evidence)
        cells = [cell for cell in maze.reach(maze.pawns[colour]) if cell not in maze.pawns.values()]
        most, second = sorted([0, 0, *(changes[cell] for cell in cells)])[:-3:-1]
        if self._evidence.unreadable.any() or most < max(PAWN_SIZED, 2 * second):
            return None
        cell = max(cells, key=changes.__getitem__)
        return cell if self._lawful(colour, cell, self._slide.pushes) else None

    def _find(self, colour: str) -> Cell | None:
        odds, pushes, expected = self._odds[colour], self._slide.pushes, self._slide.maze.pawns[colour]
        likeliest = [CELLS[i] for i in np.argsort(-odds, axis=None)[:3]]
        best = odds[likeliest[0]]
        if self._was_a_picture(colour):
            return self._arrival(colour)
        faded = self._memory.has_faded(self._slide.maze, self._evidence, colour)
        if faded and best < 0 and (changed := self._only_change(colour)):
            return changed
        if odds[expected] >= max(best - STAYS, TRACE):
            other, sameness = self._arrival(colour), self._memory.sameness(self._slide.maze, self._evidence)
            # Where it stood, its dot or another pawn may still look like it.
            arrived = odds[other] > (ARRIVES if sameness[expected] else 2 * SEEN) and not sameness[other]
            rival = odds[other] > self._evidence.pawn_odds(colour)[expected] - STAYS / 2
            return other if arrived and rival and self._lawful(colour, other, pushes) else expected
        gone = (faded or odds[expected] < TRACE) and not self._evidence.hidden[expected]
        cells = [cell for cell in likeliest if odds[cell] >= max(best - STAYS, TRACE if gone else 0)]
        if pushes and gone and best < SEEN:
            entry = pushes[-1][0].cells[0]
            if expected == entry:
                return None  # it was pushed off the edge, and has yet to be carried round
            watched = colour not in self._memory.unplaced and not self._evidence.hidden.any()
            if watched and self._lawful(colour, before(entry, pushes[-1:]), pushes[:-1]):
                cells.append(entry)  # the same, after a walk that nobody saw
        lawful = (cell for cell in cells if self._lawful(colour, cell, pushes))
        return next(lawful, likeliest[0] if best > 0 else None)

    def _lawful(self, colour: str, cell: Cell, pushes: Sequence[Push]) -> bool:
        return not best_telling(self._board, pushes, {colour: cell}).astray({colour: cell})

    def _arrival(self, colour: str) -> Cell:
        """The likeliest cell among those that have changed."""
        changed = self._memory.sameness(self._slide.maze, self._evidence) == 0
        changed[self._slide.maze.pawns[colour]] = False
        return CELLS[int(np.where(changed, self._odds[colour], NOWHERE).argmax())]

    def _was_a_picture(self, colour: str) -> bool:
        """A pawn that has never moved is still there, while what seemed a picture of it has walked."""
        maze, memory, arrival = self._slide.maze, self._memory, self._arrival(colour)
        if colour in memory.walkers or self._evidence.hidden.any() or self._odds[colour][arrival] < 2 * SEEN:
            return False
        sameness = memory.sameness(maze, self._evidence)
        stayed = sameness[maze.pawns[colour]] == 1 and not sameness[arrival]
        return bool(stayed and memory.decoy_has_gone(maze, self._evidence, colour))

    def _excused(self, colour: str) -> Telling:
        """The telling, with a correction added if one clears this pawn."""
        telling, board, to = self.telling, self.telling.board, self.seen[colour]
        origin = board.may_walk_from(colour)
        if origin and (door := self._overlooked_door(board.maze, origin, to)):
            return telling.then(Relay(door), Walk(colour, to))
        # If the tile that it seems to have left looks just as it did, it was not there.
        was_not_there = (
            self._memory.sameness(self._slide.maze, self._evidence)[self._slide.maze.pawns[colour]] == 1
        )
        there = self._odds[colour][to]
        was_unplaced = there > 0 if colour in self._memory.unplaced else was_not_there and there > ARRIVES
        if was_unplaced and self._board.may_rewalk(colour, earlier := before(to, self._slide.pushes)):
            rewalked = Telling((), self._board).then(Rewalk(colour, earlier))
            rest = best_telling(rewalked.board, self._slide.pushes, self.seen)
            return Telling(rewalked.moves + rest.moves, rest.board, rest.left)
        if could_be_their_turn(board, colour, to) and self._mover_in_doubt(board, colour):
            return telling.then(Reseat(colour, frozenset(board.seats) - self.seen.keys()), Walk(colour, to))
        # The mover's pawn is often lifted for a while, and that is no excuse for where it is put.
        lifted_to_walk = (
            origin and colour in self._memory.found and self._memory.unplaced.get(colour) == board.shifts
        )
        goes_back = self._memory.came_from.get(colour) == board.maze.tiles[to].id
        if self._was_a_picture(colour) or goes_back or (was_unplaced and not lifted_to_walk):
            return telling.then(MovePawn(colour, to))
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
            if self._evidence.things[cell][0] > 0:  # a card hides the same doorway in every view
                closed = np.minimum(closed, -self._evidence.sides[cell])
            for side, firmness in zip(SIDES, closed, strict=True):
                if side not in tile.sides and firmness < FIRM / 2 and tile not in self._memory.misread_as:
                    door = {cell: "".join(s for s in SIDES if s in tile.sides + side)}
                    if to in maze.relaid(door).reach(origin):
                        return door
        return {}
