"""The plain way to the fewest turns, and positions to try it on."""

from engine.core.chance import Chance
from engine.maze import CELLS, LOOSE, Arrow, Maze

# With dead ends in the box, far more positions need three turns and four.
BOXES = {"classic": LOOSE, "hard": (*LOOSE[:10], *LOOSE[12:20], *["N"] * 16)}


def puzzle(seed, box="classic"):
    """A maze with a red pawn, and the id of a tile."""
    chance = Chance(seed)
    maze = Maze.shuffled(chance, {"red": chance.pick(CELLS, "pawn")}, BOXES[box])
    maze = maze.pushed(chance.pick(list(Arrow), "arrow"), maze.spare.sides)
    return maze, chance.pick(range(50), "goal")


def breadth_first(maze, goal, most):
    """The fewest turns, or None. It tries each shift in turn, from every cell where the pawn could be."""
    if maze.under("red").id == goal:
        return 0
    level = [(maze, {maze.pawns["red"]})]
    for turns in range(1, most + 1):
        following = []
        for before, cells in level:
            for arrow, sides in before.shifts():
                after, reach = before.shift(arrow, sides), set()
                for cell in map(arrow.carries, cells):
                    if cell not in reach:
                        reach.update(after.reach(cell))
                if after.find(goal) in reach:
                    return turns
                if turns < most:
                    following.append((after, reach))
        level = following
    return None
