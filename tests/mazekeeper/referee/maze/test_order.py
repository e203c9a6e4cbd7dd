"""Nobody has said who plays, or in which order, as when a family starts from the page."""

from itertools import cycle

import pytest

from tests.support.helpers import open_maze
from tests.support.table import Table

HOMES = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6), "green": (6, 0)}


def untold(*colours, tiles=None, **options):
    """Every pawn has an open row to walk in."""
    maze = open_maze(**{colour: HOMES[colour] for colour in colours})
    maze = maze.relaid({(6, column): "EW" for column in (1, 3, 5)}).relaid(tiles or {})
    return Table(maze=maze, players=[], **options)


def step(table, colour):
    row, column = table.maze.pawns[colour]
    return table.put(**{colour: (row, column % 5 + 1)})


def play(table, order, turns, stays=()):
    """Returns who the book expected at each turn."""
    expected = []
    for number, colour in zip(range(turns), cycle(order.split()), strict=False):
        expected.append(table.shown["next"])
        table.push("W3")
        if number not in stays:
            step(table, colour)
    return expected


@pytest.mark.parametrize("stays", [(), (0,), (1, 2), (0, 3, 4)])
@pytest.mark.parametrize(
    "order", ["blue green red yellow", "red green blue yellow", "red blue yellow green", "blue red green"]
)
def test_any_order_is_learnt_with_no_accusation(order, stays):
    table, players = untold(*HOMES), order.split()
    play(table, order, 3 * len(players), stays)
    assert play(table, order, len(players)) == players
    assert "foul" not in table.kinds()


def test_an_order_that_has_been_borne_out_is_held_to():
    table = untold("red", "yellow", "blue")
    play(table, "red blue yellow", 9)
    assert step(table.push("W3").skip(), "blue").kinds() == ["foul"]
    assert table.last("foul")["rule"] == "out-of-turn"


def test_one_walk_out_of_turn_at_the_start_is_not_held_against_those_who_play_on():
    table = untold("red", "blue").push("W3")
    step(step(table, "red").push("W3"), "red").push("W3")  # that second shift was blue's
    play(table, "blue red", 4)
    assert "foul" not in table.kinds()


def test_a_first_walk_through_a_wall_is_called_that_whoever_was_expected():
    table = untold("red", "blue")
    table.push("W5").put(blue=(3, 3))
    assert (3, 3) not in table.maze.reach(HOMES["blue"])
    assert (table.last("foul")["rule"], table.last("foul")["player"]) == ("no-path", "blue")


@pytest.mark.parametrize("odds", [0, 2])
def test_a_picture_that_is_a_little_like_a_pawn_brings_no_player_to_an_empty_corner(odds):
    table = untold("red", "blue", view={"decoys": [("green", (3, 3), odds)]})
    assert table.shown["players"] == ["red", "blue"]


def test_a_pawn_that_plainly_stands_off_its_corner_plays():
    table = Table(maze=open_maze(red=(0, 0), blue=(6, 6), green=(6, 1)), players=[])
    assert sorted(table.shown["players"]) == ["blue", "green", "red"]


def test_a_pawn_that_did_not_show_on_its_corner_is_seated_when_it_walks():
    table = untold("red", "yellow", "blue", view={"lifted": {"yellow"}})
    play(table, "red", 1)
    table.push("W3").view = {}
    assert step(table, "yellow").shown["walking"] == "yellow"
    assert play(table, "blue red yellow", 3) == ["blue", "red", "yellow"]
    assert "foul" not in table.kinds()


def test_the_walk_of_an_unexpected_player_counts_though_it_shows_only_with_the_next_push():
    table = untold("red", "yellow", "blue").push("W3").put(blue=(6, 3), look=False)
    step(table.push("W3", look=False), "yellow").look()
    assert table.shown["pawns"]["blue"] == [6, 3]
    assert "foul" not in table.kinds()


def test_an_unexpected_player_who_walks_one_tile_and_shows_faintly_there_has_the_turn():
    table = untold("red", "yellow", "blue").push("W3").put(blue=(6, 5), look=False)
    table.look(dim={"blue": 2})
    assert (table.shown["walking"], table.shown["pawns"]["blue"]) == ("blue", [6, 5])


def test_if_two_walk_before_the_order_is_known_neither_is_accused():
    table = step(step(untold("red", "yellow", "blue").push("W3"), "red"), "blue").look()
    assert table.shown["pawns"] == {colour: list(cell) for colour, cell in table.maze.pawns.items()}
    assert "foul" not in table.kinds()


def test_an_unexpected_player_has_the_benefit_of_a_doubtful_wall():
    table = untold("red", "blue", view={"faint": [(6, 5)]}, tiles={(6, 5): "NE"}).push("W3").put(blue=(6, 3))
    assert (table.shown["walking"], table.shown["pawns"]["blue"]) == ("blue", [6, 3])
    assert "foul" not in table.kinds()
