"""Second evenings, second games, rebuilt boards and fouls that are never mended, with hands about."""

import random

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import CELLS, Maze
from mazekeeper.session.inputs import Device, DeviceChanged
from mazekeeper.store.journal import Journal
from tests.support.helpers import open_maze
from tests.support.interruptions import KINDS, faults, played
from tests.support.marking import standing_turns
from tests.support.table import Table, evidence_of, latest_game
from vision.observation import Observation

HOMES = {"red": (0, 0), "blue": (6, 6)}
THREE = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6)}


def places(table):
    return {colour: tuple(cell) for colour, cell in table.shown["pawns"].items()}


@pytest.mark.parametrize("kind", KINDS)
def test_a_filmed_game_comes_through(kind):
    assert not faults(*played(2, kind))


def test_a_hand_that_hides_the_whole_line_does_not_end_the_wait_for_it_to_be_put_back():
    assert not faults(*played(2_400_106, "undo, and restart"))


@pytest.mark.parametrize("game", ["classic", "electronic"])
@pytest.mark.parametrize("red", [(3, 3), (0, 6)])
def test_named_players_may_put_their_pawns_home_and_shuffle_for_a_second_game(game, red):
    table = Table(game, open_maze(red=red, blue=(6, 6))).put(red=(0, 0))
    table.maze = table.maze.relaid({(3, 3): "NS"})
    table.look().maze = Maze.shuffled(Chance(9), HOMES)
    assert not {"foul", "question"} & {*table.look().wait(5).push("W3").kinds()}
    assert (table.shown["tiles"], places(table), table.shown["shifts"]) == (table.maze.rows, HOMES, 1)
    assert table.shown["homes"]["red"] == [0, 0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("accept", [lambda t: t.wait(20), lambda t: t.command(Command.OVERRULE), lambda t: t])
def test_on_a_board_laid_afresh_the_pawns_are_where_they_show_and_the_turn_is_whose_it_was(seed, accept):
    table = Table(maze=Maze.shuffled(Chance(100 + seed), THREE)).push("W5").skip()
    table.maze = Maze.shuffled(
        Chance(seed), dict(zip(THREE, random.Random(seed).sample(CELLS, 3), strict=True))
    )
    accept(table.look().wait(4).look()).look().push("N1").look()
    assert "foul" not in table.kinds() and table.last("shift")["player"] == "yellow"
    assert (table.shown["tiles"], places(table)) == (table.maze.rows, table.maze.pawns)


def test_a_pawn_that_is_pushed_off_the_tile_of_its_foul_has_not_been_put_back():
    table = Table(maze=open_maze(**THREE)).push("W5").put(blue=(6, 1)).skip()
    assert not {"mended", "foul"} & {*table.push("N1", lifted={"blue"}).look().look().kinds()}
    assert places(table)["blue"] == (0, 1)


def test_a_walk_before_ones_shift_that_stands_does_not_get_the_next_walker_accused():
    table = Table(maze=open_maze(**THREE)).push("W5").put(yellow=(0, 4))
    assert "foul" in table.kinds()
    table.push("W3").push("W5").put(blue=(6, 5))
    assert "foul" not in table.kinds() and table.shown["walking"] == "blue"
    assert table.push("W3").put(red=(0, 1)).push("W5").put(blue=(6, 4)).last("foul")["pawn"] == "blue"


def pause(table):
    return table.command(Command.PAUSE)


def unplug(table):
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, None if table.loop.faults else "unplugged"))
    return table


@pytest.mark.parametrize(("unseen", "called"), [("", True), ("W3", False)])
@pytest.mark.parametrize("toggle", [pause, unplug])
def test_after_a_push_that_was_not_watched_the_order_of_play_is_held_against_nobody(toggle, unseen, called):
    table = toggle(Table(maze=open_maze(**THREE)).push("W5")).wait(20)
    toggle(table.push(unseen, look=False) if unseen else table).look()
    assert ("foul" in table.put(blue=(6, 5)).kinds()) == called


@pytest.fixture
def next_evening(tmp_path):
    """Makes the table of a game that was left after one turn, with these tiles lying otherwise."""

    def made(tiles):
        maze = Table(journal=lambda setup: Journal.begin(tmp_path, setup)).push("W5").put(red=(0, 3)).maze
        return Table(maze=maze.relaid(tiles), saved=latest_game(tmp_path), camera=False).skip()

    return made


def test_nobody_is_asked_to_turn_a_fixed_tile(next_evening):
    assert "differs" not in next_evening({(2, 2): "NESW"}).look().kinds()


def test_a_difference_is_told_though_a_hand_hides_another_part_of_it_at_each_look(next_evening):
    table = next_evening({(1, 3): "EW", (3, 3): "NS", (5, 3): "NE"})
    for hidden in (3, 3), (5, 3), (3, 3):
        table.loop.handle(Observation(table.loop.t + 0.6, evidence_of(table.maze, hidden={hidden})))
    assert table.last("differs")["cell"] == [1, 3]


@pytest.mark.parametrize(("more", "words"), [({}, "One tile is"), ({(3, 3): "NS"}, "Some tiles are")])
def test_the_book_says_whether_one_tile_differs_or_more(next_evening, more, words):
    assert next_evening({(1, 3): "EW"} | more).look().last("differs")["text"].startswith(words)


def test_the_next_piece_is_named_only_when_the_last_is_seen_to_be_back(next_evening):
    table = next_evening({(1, 3): "EW", (3, 3): "NS"}).look().skip()
    assert table.look(hidden={(1, 3)}).look(hidden={(3, 3)}).look().kinds() == []
    table.maze = table.maze.relaid({(1, 3): "NS"})
    assert table.look().last("differs")["cell"] == [3, 3]


@pytest.mark.parametrize("tiles", [{}, {(1, 3): "EW"}])
def test_a_first_push_whose_new_tile_is_under_the_hand_is_no_difference(next_evening, tiles):
    table = next_evening(tiles)
    (table.look() if tiles else table).skip().push("N5", hidden={(0, 5)})
    kinds = table.look().kinds()
    assert "differs" not in kinds and "shift" in kinds and table.shown["tiles"] == table.maze.rows


def test_a_foul_that_is_mended_out_of_sight_just_before_the_next_push_is_not_accepted():
    table = Table(maze=open_maze(**THREE)).push("W5").put(red=(2, 2))
    assert table.last("foul")["rule"] == "no-path"
    table.skip().put(red=(0, 3), look=False).push("W3")
    assert "foul" not in table.kinds() and standing_turns(table.record)[0]["to"] == [0, 3]


def test_a_reversal_is_accepted_with_the_tile_that_was_turned_before_it():
    table = Table().push("W5").put(red=(0, 3))
    table.maze = table.maze.relaid({(3, 3): "NS"})
    table.look().push("E5").push("W3")
    assert table.shown["tiles"] == table.maze.rows


@pytest.mark.parametrize("order", ["red blue yellow green", "red green blue yellow", "red yellow green"])
def test_a_family_that_keeps_to_another_order_of_play_is_soon_accused_no_more(order):
    table = Table(maze=open_maze(red=(0, 0), yellow=(0, 1), blue=(0, 2), green=(0, 3)))
    for column in 4, 5, 6, 1, 2:
        for colour in order.split():
            table.push("W3").put(**{colour: (0, column)})
    assert table.kinds().count("foul") in (1, 2)


def test_a_stray_pawn_is_not_taken_to_have_gone_back_and_walked_there_again_at_every_push():
    table = Table(maze=open_maze(red=(0, 0), blue=(0, 6))).push("W3").put(red=(0, 1)).put(blue=(0, 5))
    for red, blue in (2, 4), (1, 5), (2, 4):  # red shifts, though blue is next
        table.push("W3").put(red=(0, red)).push("W3").put(blue=(0, blue))
    assert table.kinds().count("foul") == 2


def test_a_pawn_that_is_put_back_at_the_next_push_has_mended_its_foul():
    table = Table(maze=open_maze(red=(0, 0), blue=(0, 6))).push("W3").put(red=(0, 1)).put(blue=(0, 5)).skip()
    assert table.put(blue=(0, 6), look=False).push("W3").kinds() == ["mended", "turn", "shift"]


def test_a_stray_that_is_pushed_off_after_a_restart_is_not_accused_though_its_dot_passed_for_it():
    assert not faults(*played(2_700_067, "restart, with pieces left astray"))


def test_a_stray_that_a_hand_hid_while_play_went_on_is_not_accused_again_when_it_shows():
    table = Table(maze=open_maze(**THREE)).push("W5").put(blue=(3, 3)).skip()
    table.push("N1", hidden={(3, 3), (6, 6)})
    assert "foul" not in table.look().look().kinds() and places(table)["blue"] == (3, 3)
