"""Two computer players at the classic game, with no pictures. For figures and tests."""

from engine.maze import CORNERS
from engine.maze.hints import advise
from mazekeeper.api import bots

HOMES = {"red": CORNERS[0], "blue": CORNERS[2]}


def greedy(position):
    """The best move of this one turn."""
    advice = advise(position._maze, position.player, position._goals[position.player])
    return advice.arrow, advice.sides, advice.to


def duel(seed: int, first: str, second: str) -> int | None:
    """The winning seat, 0 or 1. Each is a rival's level, or "greedy"."""
    players = (greedy if name == "greedy" else bots.load_bot(name) for name in (first, second))
    return bots.duel(*players, seed).winner
