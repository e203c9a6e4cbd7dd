"""The fewest turns that bring a pawn to a tile, if nobody else moves.

Every run of arrows is tried at once, with each tile that goes in open on all four sides. Few runs get
there even so, and only for those are the real tiles tried, every way round and again all at once.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.maze import SIDES, UNSEEN, Arrow, Cell, Maze, turned
from engine.maze.bitboards import GRID, LINES, SPARE, Ways, bit, bits, cells_in

FURTHEST = 5  # turns; each one more takes twelve times as long
ARROWS = tuple(Arrow)
OPPOSITES = {arrow: ARROWS.index(arrow.opposite) for arrow in ARROWS}
LANE = 64  # bits
FEW = 100  # lanes: with more, it pays to look for an answer after each arrow


class Move(NamedTuple):
    """One turn: the spare goes in at `arrow`, open to the sides in `tile`, and the pawn walks `to` a cell."""

    arrow: Arrow
    tile: str
    to: Cell


class Plan(NamedTuple):
    start: Cell
    moves: list[Move]
    goal: int  # the tile at which they end


@lru_cache(maxsize=256)
def _in_each(lanes: int, mask: int) -> int:
    return int.from_bytes(mask.to_bytes(LANE // 8, "little") * lanes, "little")


@lru_cache(maxsize=128)
def _line_in_each(lanes: int, arrow: Arrow) -> list[int]:
    line = LINES[arrow]
    return [_in_each(lanes, mask) for mask in (line.still, line.sliding, line.exit, SPARE)]


class Batch(NamedTuple):
    """Many mazes side by side, each a bitboard in its own lane of the same few long integers."""

    lanes: int
    sides: Sequence[int]  # open to the north, east, south and west
    pawn: int  # wherever it could be by now
    goals: int

    @classmethod
    def joined(cls, batches: Sequence[Batch]) -> Batch:
        """All have the same number of lanes."""
        lanes, size = batches[0].lanes, batches[0].lanes * LANE // 8
        *sides, pawn, goals = (
            int.from_bytes(b"".join(mask.to_bytes(size, "little") for mask in masks), "little")
            for masks in zip(*((*batch.sides, batch.pawn, batch.goals) for batch in batches), strict=True)
        )
        return cls(lanes * len(batches), sides, pawn, goals)

    def with_spare(self, sides: Sequence[int]) -> Batch:
        grid = _in_each(self.lanes, GRID)
        return self._replace(sides=[own & grid | new for own, new in zip(self.sides, sides, strict=True)])

    def spare_opened(self) -> Batch:
        return self.with_spare([_in_each(self.lanes, SPARE)] * 4)

    def spare_turned(self) -> Batch:
        """Four times as many: as it lies, and after one, two and three quarter turns."""
        spares = _in_each(self.lanes, SPARE)
        sides = [mask & spares for mask in self.sides]
        return Batch.joined([self.with_spare(sides[-q:] + sides[:-q]) for q in range(4)])

    def stopped(self, first: int, count: int) -> Batch:
        """No pawn gets anywhere in so many lanes."""
        lanes = ((1 << LANE * count) - 1) << LANE * first
        return Batch(self.lanes, self.sides, self.pawn ^ (self.pawn & lanes), self.goals)

    def pushed(self, arrow: Arrow) -> Batch:
        line = LINES[arrow]
        still, sliding, last, spare = _line_in_each(self.lanes, arrow)
        up, down, entry, exit_ = line.up, line.down, line.entry.bit_length(), line.exit.bit_length()
        into, out, pawn = SPARE.bit_length() - entry, SPARE.bit_length() - exit_, self.pawn
        *sides, goals = [
            mask & still | (mask & sliding) << up >> down | (mask & spare) >> into | (mask & last) << out
            for mask in (*self.sides, self.goals)
        ]
        pawn = pawn & still | (pawn & sliding) << up >> down | (pawn & last) << entry >> exit_
        return Batch(self.lanes, sides, pawn, goals)

    def walked(self) -> Batch:
        north, east, south, west = self.sides
        grid = _in_each(self.lanes, GRID)
        pawn = Ways(north & grid, east, south & grid, west, UNSEEN).reach(self.pawn)
        return Batch(self.lanes, self.sides, pawn, self.goals)

    def arrivals(self) -> Iterator[int]:
        """The lanes in which the pawn is at a goal."""
        there = self.pawn & self.goals
        while there:
            lane = (there.bit_length() - 1) // LANE
            yield lane
            there &= (1 << lane * LANE) - 1


def _digits(lane: int, base: int, count: int) -> list[int]:
    """The choices that led to a lane, the first first."""
    return [lane // base**place % base for place in range(count)]


def _one_more(batch: Batch, maze: Maze, done: int) -> Iterator[Batch]:
    """For each arrow, the mazes after one more push there, with a spare that is open all round."""
    block, batch = batch.lanes // len(ARROWS), batch.spare_opened()
    for arrow in ARROWS:
        pushed, barred = batch.pushed(arrow), maze.bar and maze.bar.arrow == arrow and done < maze.bar.pushes
        if barred or (not done and maze.is_closed(arrow)):
            pushed = pushed.stopped(0, batch.lanes)
        for last in (OPPOSITES[arrow], ARROWS.index(arrow))[: 1 + maze.close_both_ends] if done else ():
            pushed = pushed.stopped(last * block, block)
        yield pushed


def _played(maze: Maze, start: Batch, arrows: Sequence[Arrow]) -> list[Maze] | None:
    """The maze after each of these pushes, with the tiles lying so that the pawn gets there, if they can."""
    batch = start
    for arrow in arrows:
        batch = batch.spare_turned().pushed(arrow).walked()
    if (lane := next(batch.arrivals(), None)) is None:
        return None
    mazes = [maze]
    for arrow, quarters in zip(arrows, _digits(lane, 4, len(arrows)), strict=True):
        mazes.append(mazes[-1].pushed(arrow, turned(mazes[-1].spare.sides, quarters)))
    return mazes[1:]


def _walks(start: int, goals: Sequence[int], arrows: Sequence[Arrow], mazes: Sequence[Maze]) -> Plan:
    """Back from the goal, each walk ends as near to it as still leads there."""
    reaches, every = [start], list(map(Ways.of, mazes))
    for arrow, ways in zip(arrows, every, strict=True):
        reaches.append(ways.reach(LINES[arrow].carry_pawns(reaches[-1])))
    goal = to = next(cell for tile in goals if (cell := mazes[-1].find(tile)) and bit(cell) & reaches[-1])
    moves: list[Move] = []
    for arrow, maze, ways, reach in reversed(list(zip(arrows, mazes, every, reaches, strict=False))):
        moves.insert(0, Move(arrow, maze.tiles[arrow.cells[0]].sides, to))
        leading = reach & LINES[arrow.opposite].carry_pawns(ways.reach(bit(to)))
        to = min(cells_in(leading), key=lambda cell: abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))
    return Plan(to, moves, mazes[-1].tiles[goal].id)


def solve_from(maze: Maze, starts: Iterable[Cell], goals: Sequence[int], most: int = FURTHEST) -> Plan | None:
    """The best of some cells to start on, and the moves from there to any of these tiles, by id."""
    pawn, places = bits(starts), [maze.find(goal) for goal in goals]
    if there := next((cell for cell in places if bit(cell) & pawn), None):
        return Plan(there, [], maze.tiles[there].id)
    sides = [
        mask | SPARE * (side in maze.spare.sides) for side, mask in zip(SIDES, Ways.of(maze)[:4], strict=True)
    ]
    batch = start = Batch(1, sides, pawn, bits(places))
    for done in range(most if goals else 0):
        parts, tried = _one_more(batch, maze, done), list[Batch]()
        for part in [Batch.joined([*parts])] if batch.lanes < FEW else parts:
            tried.append(part.walked())
            for lane in tried[-1].arrivals():
                digits = _digits((len(tried) - 1) * part.lanes + lane, len(ARROWS), done + 1)
                if mazes := _played(maze, start, arrows := [ARROWS[digit] for digit in digits]):
                    return _walks(pawn, goals, arrows, mazes)
        batch = Batch.joined(tried)
    return None


def solve(maze: Maze, colour: str, goals: Collection[int], most: int = FURTHEST) -> list[Move] | None:
    """The shortest way to any of these tiles, by id. None if it takes more than the `most` turns.

    A spare that has not been seen counts as all wall, so the way holds whatever it is.

    >>> from engine.core.chance import Chance
    >>> maze = Maze.shuffled(Chance(1), {"red": (0, 0)})
    >>> len(solve(maze, "red", [maze.tiles[6, 6].id]))
    2
    """
    plan = solve_from(maze, [maze.pawns[colour]], list(goals), most)
    return plan.moves if plan else None
