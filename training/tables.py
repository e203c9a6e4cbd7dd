"""Tables on which much happens between few views: `python -m training.tables FOLDER FIRST_SEED COUNT`.

A filmed game takes 15 s to show one box and twenty walks. These show as many walks in a tenth of that.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.cached import Kept
from benchmarks.games import game_of, habits_of
from engine.maze import CELLS, CORNERS, Cell
from mazekeeper.sim.gestures import Film, Gestures
from vision.maze.reader import read_view
from vision.observation import Observation

VIEWS = 14


def _anywhere(do: Gestures) -> Cell:
    """Often where a pawn is hardest to see: on a dot, or with or behind another."""
    rng = do.table.rng
    other = np.array(list(do.maze.pawns.values()))[rng.integers(len(do.maze.pawns))]
    row, column = (other + rng.choice([-1, 0, 0, 1], 2)).clip(0, 6).tolist()
    return [CORNERS[rng.integers(4)], (row, column), CELLS[rng.integers(49)]][rng.choice([0, 1, 2, 2, 2])]


def _between_views(do: Gestures) -> Iterator[Film]:
    rng, who = do.table.rng, next(iter(do.maze.pawns))
    if rng.random() < 0.55:
        shifts = list(do.maze.shifts())
        yield do.carry_round(who)
        yield do.push(who, *shifts[rng.integers(len(shifts))])
    for colour in do.maze.pawns:
        if (luck := rng.random()) < 0.3:
            yield do.walk(who, colour, _anywhere(do))
        elif luck < 0.36:
            yield (do.lift if luck < 0.33 else do.knock_over)(who, colour)
    if (luck := rng.random()) < 0.12:
        do.bump() if luck < 0.06 else do.switch_lamp()
    yield do.reach(who, rng.uniform(0, 7, 2)) if rng.random() < 0.35 else do.withdraw(who)


def table(seed: int) -> Kept:
    """One in four has a laptop, and one in three has toys: with those, pawns are hardest to see."""
    more = {habit for habit, every in {"laptop": 4, "toys": 3}.items() if seed % every == every - 1}
    game, kept = game_of(seed, more), Kept({"habits": habits_of(seed) | more}, [], [])
    for view in range(VIEWS):
        game.do.filming = False
        for film in _between_views(game.do) if view else ():
            deque(film, 0)
        game.do.filming = True
        ((t, picture),) = game.do.wait(0.1)
        kept.observations.append(Observation(t, read_view(picture, game.do.table.camera.grid, [view % 4])))
        kept.mazes.append(game.lying)
    return kept


parser = argparse.ArgumentParser(prog="python -m training.tables", description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("first", type=int)
parser.add_argument("count", type=int)

if __name__ == "__main__":
    options = parser.parse_args()
    cv2.setNumThreads(1)
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(options.first, options.first + options.count):
        table(seed).save(options.folder / f"{seed}.pickle")
