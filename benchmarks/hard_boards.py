"""Whole games on the drawn boards that are hardest to read: `python -m benchmarks.hard_boards [pick]`."""

import argparse
from concurrent.futures import ProcessPoolExecutor

import cv2
import numpy as np

from benchmarks import games
from benchmarks.measure import table
from engine.maze import SIDES
from mazekeeper.sim.staging import Plan, StagedGame
from vision.maze.evidence import SURE
from vision.maze.reader import read_view

DRAWN = range(10_000, 11_200)
PICKED = 47
# The pick depends on the reader. These stay, so that every referee and network meets the same boards.
SEEDS = (
    10008, 10095, 10126, 10175, 10187, 10221, 10243, 10281, 10336, 10339, 10350, 10408, 10425, 10468, 10485,
    10569, 10589, 10605, 10610, 10640, 10646, 10654, 10665, 10706, 10709, 10721, 10739, 10766, 10797, 10853,
    10878, 10919, 10934, 10956, 10958, 10976, 10996, 11007, 11052, 11069, 11071, 11076, 11106, 11171, 11180,
    11194, 11197,
)  # fmt: skip


def difficulty(seed: int) -> tuple[int, float]:
    """How many sides are doubtful or misread in the first frame, on the true grid, and by how much in all."""
    cv2.setNumThreads(1)
    game = StagedGame(Plan(seed, size=games.SIZES[seed % 3]))
    _, picture = next(game.film())
    odds = read_view(picture, game.do.table.camera.grid).sides  # the truth has corners, but no lens
    opens = [[[side in tile for side in SIDES] for tile in row] for row in game.truth["start"]["tiles"]]
    shortfall = (SURE - np.where(opens, odds, -odds)).clip(0)
    return int(np.count_nonzero(shortfall)), float(shortfall.sum())


def pick() -> None:
    with ProcessPoolExecutor() as pool:
        found = dict(zip(DRAWN, pool.map(difficulty, DRAWN), strict=True))
    hardest = sorted(DRAWN, key=found.__getitem__, reverse=True)[:PICKED]
    table("Hardest first", [{"seed": seed, "doubtful or misread sides": found[seed][0]} for seed in hardest])
    print(f"\n{tuple(sorted(hardest))}")


def play(at_dusk: bool) -> None:
    played = list(games.staged(SEEDS, at_dusk))
    table("Games", [games.accuracy("hard boards", played)])
    games.mistakes(SEEDS, played)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pick", nargs="?", choices=["pick"], help="rank the drawn boards afresh, and play none")
parser.add_argument("--dusk", action="store_true", help="the light fails during each game")

if __name__ == "__main__":
    if (options := parser.parse_args()).pick:
        pick()
    else:
        play(options.dusk)
