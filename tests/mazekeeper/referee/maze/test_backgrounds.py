"""What shows against a tile as it lay bare."""

from engine.maze import CELLS, Arrow
from mazekeeper.referee.maze.backgrounds import Backgrounds
from mazekeeper.referee.maze.tiles import TileMemory
from tests.support.helpers import open_maze
from tests.support.table import evidence_of
from vision.maze.thumbnails import PAWN_SIZED

START = open_maze()


def standing_out(*views):
    """Where something shows in the last of these views, each of which is a record and its evidence."""
    tiles, backgrounds = TileMemory(), Backgrounds()
    for record, evidence in (START, evidence_of(START)), (START, evidence_of(START)), *views:
        fits = tiles.fits(record, evidence)
        foreground = backgrounds.subtracted(record, fits)
        backgrounds.learn(record, fits, foreground)
        tiles.learn(record, evidence)
    return [cell for cell, size in zip(CELLS, foreground.size, strict=True) if size > PAWN_SIZED]


def test_a_pawn_that_the_record_has_missed_never_becomes_part_of_its_tile():
    assert standing_out(*[(START, evidence_of(START.placed({"red": (2, 3)})))] * 10) == [(2, 3)]


def test_a_tile_that_a_pawn_began_on_has_a_background_once_the_pawn_has_left():
    away = START.placed({"red": (2, 3)})
    assert standing_out((START, evidence_of(START))) == []
    assert standing_out((away, evidence_of(away)), (START, evidence_of(START))) == [(0, 0)]


def test_a_background_goes_with_its_tile_and_turns_with_it():
    out = START.pushed(Arrow.W3, "EW")
    back = out.pushed(Arrow.N1, next(s for a, s in out.shifts() if s != out.spare.sides))
    walked = back.placed({"red": (0, 1)})
    assert standing_out(*((maze, evidence_of(maze)) for maze in (out, back))) == []
    assert standing_out(*((maze, evidence_of(maze)) for maze in (out, walked))) == [(0, 1)]


def test_a_card_and_gems_are_no_pawns():
    assert standing_out((START, evidence_of(START, cards={10}, gems={20}))) == []
