"""What shows against a tile as it lay bare."""

import numpy as np

from engine.maze import CELLS, Arrow
from mazekeeper.referee.maze.backgrounds import Backgrounds
from mazekeeper.referee.maze.tiles import TileMemory
from tests.support.helpers import open_maze
from tests.support.table import evidence_of
from vision.maze.thumbnails import PAWN_SIZED

START = open_maze()


def among(cells):
    return np.array([cell in cells for cell in CELLS])


def standing_out(*views, all_there=True, left=()):
    """Where something shows in the last of these views, each of which is a record and its evidence.

    In the first, a pawn has `left` these cells.
    """
    tiles, backgrounds = TileMemory(), Backgrounds()
    for n, (record, evidence) in enumerate([(START, evidence_of(START))] * 2 + [*views]):
        fits = tiles.fits(record, evidence)
        foreground = backgrounds.subtracted(record, fits)
        backgrounds.learn(record, fits, foreground, (n == 2) * 9 * among(left), all_there)
        tiles.learn(record, evidence)
    return [cell for cell, size in zip(CELLS, foreground.size, strict=True) if size > PAWN_SIZED]


def test_a_pawn_that_the_record_has_missed_never_becomes_part_of_its_tile():
    assert standing_out(*[(START, evidence_of(START.placed({"red": (2, 3)})))] * 10) == [(2, 3)]


def test_a_tile_that_a_pawn_began_on_has_a_background_once_the_pawn_has_left():
    away = START.placed({"red": (2, 3)})
    assert standing_out((START, evidence_of(START))) == []
    assert standing_out((away, evidence_of(away)), (START, evidence_of(START))) == [(0, 0)]


def test_it_has_one_as_well_if_the_record_does_not_know_that_the_pawn_has_left():
    views = (START, evidence_of(START, lifted={"red"})), (START, evidence_of(START))
    assert standing_out(*views) == []
    assert standing_out(*views, left={(0, 0)}) == [(0, 0)]


def test_a_background_goes_with_its_tile_and_turns_with_it():
    out = START.pushed(Arrow.W3, "EW")
    back = out.pushed(Arrow.N1, next(s for a, s in out.shifts() if s != out.spare.sides))
    walked = back.placed({"red": (0, 1)})
    assert standing_out(*((maze, evidence_of(maze)) for maze in (out, back))) == []
    assert standing_out(*((maze, evidence_of(maze)) for maze in (out, walked))) == [(0, 1)]


def test_a_card_and_gems_are_no_pawns():
    assert standing_out((START, evidence_of(START, cards={10}, gems={20}))) == []


def shaded(cell):
    """A shadow lies across half of this tile."""
    evidence = evidence_of(START)
    evidence.tile_thumbnails[cell][:, :8] //= 2
    return START, evidence


def test_a_shadow_becomes_part_of_its_tile():
    assert standing_out(shaded((2, 3))) == [(2, 3)]
    assert standing_out(shaded((2, 3)), shaded((2, 3))) == []


def test_no_shadow_is_taken_in_beside_a_pawn_or_while_one_is_missing():
    assert standing_out(shaded((0, 1)), shaded((0, 1))) == [(0, 1)]
    assert standing_out(shaded((2, 3)), shaded((2, 3)), all_there=False) == [(2, 3)]
