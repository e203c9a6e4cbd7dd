"""Pieces that come and go on drawn tables, against the light and shade that do."""

from collections import deque

import numpy as np
import pytest

from engine.maze import CELLS
from mazekeeper.sim.staging import Plan, StagedGame
from vision.maze.comings import came_and_went
from vision.maze.evidence import NOWHERE
from vision.maze.reader import read_view
from vision.maze.thumbnails import SIZE

EVERY_CELL = np.ones(len(CELLS), bool)


def view_of(do):
    ((_, picture),) = do.wait(0.1)
    evidence = read_view(picture, do.table.camera.grid)
    return evidence.tile_thumbnails.reshape(-1, SIZE, SIZE, 3), evidence.lean


@pytest.mark.parametrize("habits", [set(), {"toys"}])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_walk_is_told_from_a_change_of_lamp(seed, habits):
    do = StagedGame(Plan(seed, size=(960, 720), habits=frozenset(habits))).do
    (before, _), (colour, origin) = view_of(do), next(iter(do.maze.pawns.items()))
    goal = next(cell for cell in [(3, 3), (2, 2)] if cell not in do.maze.pawns.values())
    do.filming = False
    for film in do.walk(colour, colour, goal), do.withdraw(colour):
        deque(film, 0)
    do.switch_lamp()
    do.filming = True
    came, went = came_and_went(before, *view_of(do), EVERY_CELL)
    assert (CELLS[went.argmax()], CELLS[came.argmax()]) == (origin, goal)
    assert min(went.max(), came.max()) > 0 > np.percentile([came, went], 90)


def test_tiles_that_do_not_differ_are_not_looked_at():
    before, after = np.random.default_rng(0).integers(255, size=(2, len(CELLS), SIZE, SIZE, 3), dtype="u1")
    assert (came_and_went(before, after, np.zeros((7, 7, 2)), ~EVERY_CELL) == NOWHERE).all()
