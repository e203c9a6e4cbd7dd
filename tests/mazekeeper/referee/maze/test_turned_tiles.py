"""Tiles that seem to have been turned, and were not."""

from dataclasses import replace

import pytest

from engine.maze import Tile
from tests.support.helpers import open_maze
from tests.support.marking import standing_turns
from tests.support.table import Table, evidence_of
from vision.observation import Observation

CELL = 1, 1  # its tile is open to the north and east


def read_as(table, odds, cell=CELL, lying=None):
    """Four readings with these odds for a cell's sides. It looks as if it were `lying` so, or else blank."""
    for _ in range(4):
        evidence = evidence_of(table.maze.relaid({cell: lying}) if lying else table.maze)
        evidence.sides[cell] = odds
        if not lying:
            evidence.tile_thumbnails[cell] = 215
        table.loop.handle(Observation(table.loop.t + 0.1, evidence))
        table.wait(1.1)
    return table


@pytest.mark.parametrize(("south", "called"), [(-2, False), (-9, True)])
def test_a_tile_that_looks_as_it_did_is_called_turned_only_if_its_sides_are_beyond_doubt(south, called):
    table = read_as(Table(camera=False), [9, 9, south, -9])
    read_as(table.push("W5", look=False), [9, 9, south, -9])
    assert ("foul" in read_as(table, [-9, 9, 9, -9]).kinds()) == called


@pytest.mark.parametrize(("east", "called"), [(-9, False), (9, True)])
def test_nor_is_one_whose_sides_fit_no_way_of_turning_it(east, called):
    assert ("foul" in read_as(Table().push("W5"), [-9, east, 9, -9], lying="ES").kinds()) == called


@pytest.mark.parametrize(("blue", "called"), [(CELL, False), ((6, 6), True)])
def test_one_wall_that_goes_from_beside_a_pawn_is_no_swap_with_the_spare(blue, called):
    table = Table(maze=open_maze(red=(0, 0), blue=blue)).push("W5")
    table.maze = replace(table.maze, tiles={**table.maze.tiles, CELL: Tile(table.maze.spare.id, "NES")})
    assert ("foul" in table.look().kinds()) == called


def test_a_tile_that_has_come_to_be_misread_is_not_called_turned_when_its_look_changes():
    table = Table().push("W5").look().look().look()
    read_as(table, [-2, 9, 5, -9], lying="NE")
    assert "foul" not in read_as(table, [-2, 9, 5, -9], lying="ES").kinds()


@pytest.mark.parametrize(("north", "called"), [(-1, False), (-9, True)])
def test_a_tile_that_is_pushed_straight_back_makes_a_reversal_only_if_it_is_plainly_turned(north, called):
    table = read_as(Table(camera=False), [-north, 9, north, 9], (3, 6))
    table.push("W3", "EW").push("E3", look=False)
    assert ("foul" in read_as(table, [north, 9, -north, 9], (3, 6)).kinds()) == called


def test_a_fixed_tile_is_never_called_turned():
    assert "foul" not in read_as(Table().push("W5"), [-9, 9, 9, 9], (2, 2), "ESW").kinds()


@pytest.mark.parametrize(("hidden", "called"), [(6, False), (2, True)])
def test_a_push_may_be_taken_back_and_made_again_while_hands_hide_its_line(hidden, called):
    table = Table().push("W3", "EW").look(hidden={(3, column) for column in range(7 - hidden, 7)})
    table.maze = table.maze.relaid({(3, 0): "NS"})
    assert ("foul" in table.look().kinds()) == called
    table.loop.finish()
    assert standing_turns(table.record)[0]["tile"] == ("EW" if called else "NS")


def test_but_not_once_the_mover_has_walked():
    table = Table().push("W3", "EW").put(red=(0, 3)).look(hidden={(3, column) for column in range(1, 7)})
    table.maze = table.maze.relaid({(3, 0): "NS"})
    assert table.look().last("foul")["rule"] == "tile-turned"


@pytest.mark.parametrize(("blue", "called"), [((1, 0), False), ((6, 6), True)])
def test_a_tile_that_is_first_seen_after_its_push_under_a_pawn_must_be_plainly_turned(blue, called):
    table = Table(maze=open_maze(red=(0, 0), blue=blue).relaid({(1, 0): "NE"})).look().look()
    table.push("W1", "EW", look=False)
    assert ("foul" in read_as(table, [-9, 9, 3, -9], lying="ES").kinds()) == called
