"""The family taps the pawns on the page, to say who plays and in which order."""

import pytest

from book.magic_book import Command
from engine.maze.moves import LineUp
from mazekeeper.store.journal import Journal
from tests.mazekeeper.referee.maze.test_order import HOMES, play, step, untold
from tests.support.table import Table, latest_game


def line_up(table, order):
    return table.correct(LineUp(tuple(order.split())))


def test_the_order_holds_from_the_first_turn_though_nobody_walks():
    table = line_up(untold(*HOMES), "blue red green yellow")
    assert play(table, "blue red green yellow", 5, stays=range(5)) == [
        "blue",
        "red",
        "green",
        "yellow",
        "blue",
    ]


def test_a_walk_out_of_turn_is_called_in_the_first_round():
    table = line_up(untold("red", "yellow", "blue"), "blue red yellow")
    step(table.push("W3"), "yellow")
    assert (table.last("foul")["rule"], table.last("foul")["player"]) == ("out-of-turn", "yellow")


@pytest.mark.parametrize("game, share", [("classic", "needed"), ("electronic", "gems")])
def test_a_pawn_that_is_left_out_sits_out_and_the_others_are_dealt_to_as_two(game, share):
    table = line_up(line_up(untold(*HOMES, game=game), "green blue red"), "blue red")
    assert table.shown[share] == untold("red", "blue", game=game).shown[share]
    assert play(table, "blue red", 4) == ["blue", "red", "blue", "red"]


@pytest.mark.parametrize("stays", [(), (2,), (2, 3), (2, 5)])
@pytest.mark.parametrize("order", ["red blue yellow", "red blue green yellow"])
def test_nobody_is_accused_if_the_taps_stopped_short(order, stays):
    table, players = line_up(untold(*order.split()), "red blue"), order.split()
    play(table, order, 4 * len(players), stays)
    assert play(table, order, len(players)) == players
    assert "foul" not in table.kinds()


@pytest.mark.parametrize("stands", [HOMES["yellow"], (0, 4)])
def test_a_pawn_that_does_not_show_can_be_named_and_is_found_wherever_it_stands(stands):
    table = untold("red", "yellow", "blue", view={"lifted": {"yellow"}}).put(yellow=stands)
    assert play(line_up(table, "blue yellow red"), "blue", 1) == ["blue"]
    table.view = {}
    assert table.look().look().look().shown["pawns"]["yellow"] == list(stands)
    assert play(table, "yellow red blue", 3) == ["yellow", "red", "blue"]
    assert "foul" not in table.kinds()


def test_it_outlasts_laying_out_again_and_a_newcomer():
    table = line_up(untold("red", "yellow", "blue"), "blue yellow red")
    table.maze = table.maze.relaid({(1, 1): "NE", (1, 2): "SW", (3, 3): "NS"})
    table.look().put(green=HOMES["green"])
    assert table.shown["tiles"] == [list(row) for row in table.maze.rows] and "green" in table.shown["pawns"]
    assert play(table, "blue yellow red", 4) == ["blue", "yellow", "red", "blue"]


def test_it_outlasts_a_restart(tmp_path):
    table = untold("red", "yellow", "blue", journal=lambda setup: Journal.begin(tmp_path, setup, 1))
    play(line_up(table, "red blue yellow"), "red", 1)
    table = Table(maze=table.maze, players=[], saved=latest_game(tmp_path))
    assert step(table.push("W3"), "yellow").last("foul")["rule"] == "out-of-turn"


def test_after_a_restart_a_pawn_that_sits_out_is_wherever_it_shows(tmp_path):
    table = untold("red", "yellow", "blue", journal=lambda setup: Journal.begin(tmp_path, setup, 1))
    play(line_up(table, "red blue"), "red", 1)
    table = Table(maze=table.maze.placed({"yellow": (3, 3)}), players=[], saved=latest_game(tmp_path)).look()
    assert (table.shown["pawns"]["yellow"], table.shown["players"]) == ([3, 3], ["red", "blue"])
    assert play(table, "blue red", 2) == ["blue", "red"]
    assert not {"differs", "foul"} & {event["event"] for event in table.record}


def test_it_can_be_undone():
    table = line_up(untold("red", "yellow", "blue"), "blue red").command(Command.UNDO).look()
    assert (table.shown["players"], table.shown["told"]) == (["red", "yellow", "blue"], False)
    assert play(table, "red yellow blue", 3) == ["red", "yellow", "blue"]


def test_it_can_be_given_in_mid_game():
    table = untold("red", "yellow", "blue")
    play(table, "blue yellow", 2, stays=(0, 1))
    assert play(line_up(table, "red blue yellow"), "red blue yellow", 4) == ["red", "blue", "yellow", "red"]
    assert "foul" not in table.kinds()


def test_a_rival_that_is_named_first_starts():
    table = line_up(untold("red", "blue", rivals="blue=easy"), "blue red").listen().look().wait(20)
    assert table.shown["next"] == table.last("rival-asks")["player"] == "blue"


@pytest.mark.parametrize("order", ["red green blue", "red green yellow blue", "green red yellow blue"])
def test_pawns_that_were_named_but_are_not_on_the_board_are_soon_passed_over(order):
    table = line_up(untold("red", "blue"), order)
    play(table, "red blue", 6)
    assert play(table, "red blue", 4) == ["red", "blue", "red", "blue"]
    assert "foul" not in table.kinds()
