"""What the same view, seen again and again, does to a pawn's track."""

from dataclasses import replace

import numpy as np
import pytest

from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.pawn_tracks import Leg, PawnTrack
from mazekeeper.referee.maze.tiles import TILES, TileMemory
from tests.support.helpers import open_maze
from tests.support.table import evidence_of


@pytest.mark.parametrize(("reading", "won_back"), [(9, True), (3, False)])
def test_a_pawn_that_a_finger_has_led_astray_is_won_back_by_the_tile_where_it_plainly_shows(
    reading, won_back
):
    maze = open_maze()
    home, astray, leg = maze.under("red").id, maze.tiles[3, 3].id, Leg(0, maze)
    odds, nothing = np.full(TILES, -np.inf), np.full((4, TILES), -11.0)
    odds[[home, astray]] = -20, 0
    standing, readings = np.zeros((4, TILES)), nothing.copy()
    standing[0, home], readings[0, home] = 9, reading
    seen = PawnMemory().likelihood(maze, TileMemory().fits(maze, evidence_of(maze)))
    seen = replace(seen, left=nothing, arrived=nothing, standing=standing, reading=readings)
    track = PawnTrack.begun("red", leg, odds)
    for _ in range(20):
        track = track.followed([leg], seen)
    assert track.likeliest(standing) == (home if won_back else astray)
