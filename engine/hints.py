"""The best shift and walk towards some tiles, by trying every one."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.maze import Arrow, Cell, Maze


@dataclass(frozen=True)
class Advice:
    arrow: Arrow
    sides: str
    to: Cell
    goal: int  # the tile that it makes for; -1 for none
    arrives: bool


def advise(maze: Maze, colour: str, goals: Collection[int]) -> Advice:
    """A move that reaches a goal if any does, earlier goals first; else the one that ends nearest.

    With no goals, it is the move that opens the longest walk.
    """
    rank = {tile_id: place for place, tile_id in enumerate(goals)}
    options = []
    for arrow, sides in maze.shifts():
        after = maze.pushed(arrow, sides)
        reach = after.reach(after.pawns[colour])
        farthest = max(reach, key=reach.__getitem__)
        options.append(((99, 0, -reach[farthest]), Advice(arrow, sides, farthest, -1, False)))
        for (row, column), tile in after.tiles.items():
            if tile.id in rank:
                gap, to = min((abs(r - row) + abs(c - column), (r, c)) for r, c in reach)
                options.append(
                    ((gap, rank[tile.id], -len(reach)), Advice(arrow, sides, to, tile.id, gap == 0))
                )
    return min(options, key=lambda option: option[0])[1]
