"""What a pawn's track makes of the views that come after a doubtful one."""

from dataclasses import replace

import numpy as np
import pytest

from engine.maze import Arrow
from engine.maze.board import Board
from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.pawn_tracks import Leg, PawnTrack
from mazekeeper.referee.maze.pawns import Pawns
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


def test_a_pawn_that_stood_elsewhere_at_a_push_and_was_not_accused_may_walk_from_there():
    board = Board.set_out(open_maze(red=(0, 0), blue=(1, 3)), {})
    pawns, tiles = Pawns(), TileMemory()

    def take_in(**really):
        evidence = evidence_of(board.maze.placed(really), decoys=[(*pawn, 10.0) for pawn in really.items()])
        pawns.learn(board, tiles.fits(board.maze, evidence))
        tiles.learn(board.maze, evidence)

    take_in()
    take_in(blue=(1, 4))
    assert not pawns.rivals.lawful(board, "blue", (1, 4))
    board = board.shift(Arrow("W5"), board.maze.spare.sides)
    take_in(blue=(1, 4))
    board = board.shift(Arrow("W5"), board.maze.spare.sides)
    assert [pawns.rivals.lawful(board, "blue", to) for to in [(1, 5), (3, 3)]] == [True, False]
