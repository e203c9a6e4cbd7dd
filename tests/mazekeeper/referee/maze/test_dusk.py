"""The light fails in the middle of a game."""

import numpy as np

from mazekeeper.sim.light import dusk
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.store.journal import Journal
from tests.support.marking import marks
from tests.support.table import Table, latest_game, refereed


def in_gloom(table, seconds=2):
    table.gloomy = True
    for _ in range(seconds // 2):
        table.look()
    table.gloomy = False
    return table


def test_play_is_followed_on_faint_tiles_and_more_light_is_asked_for_once():
    table = in_gloom(Table().listen().skip(), 10)
    assert table.kinds() == ["cannot-see"] and "light" in table.last("cannot-see")["text"]
    in_gloom(in_gloom(table.push("W3", look=False), 30).put(red=(0, 3), look=False))
    assert table.kinds() == ["shift", "walk"]
    assert table.look().kinds() == ["can-see"]


def test_a_press_is_believed_on_faint_tiles_and_counts_for_the_mover():
    table = Table().push("W3").skip()  # red is still on its corner, where no treasure lies
    assert table.press("hand").kinds() == ["refused"]
    assert "refused" not in in_gloom(table, 10).press("hand").wait(1).kinds()
    assert table.last("treasure")["player"] == "red"


def test_a_game_does_not_begin_on_faint_tiles():
    assert in_gloom(Table(camera=False), 20).kinds() == ["cannot-see"]


def test_a_saved_game_is_compared_with_the_board_once_that_can_be_made_out(tmp_path):
    table = Table(journal=lambda setup: Journal.begin(tmp_path, setup)).push("W3").push("N1")
    table = Table(maze=table.maze.placed({"red": (4, 4)}), saved=latest_game(tmp_path), camera=False)
    assert in_gloom(table.wait(1).skip(), 10).kinds() == ["cannot-see"]
    assert table.look().kinds() == ["can-see", "differs"]


def test_a_filmed_game_on_a_faint_board_is_followed_through_dusk():
    game = StagedGame(Plan(10878, turns=8, size=(640, 480)))
    game.do.filters.append(dusk(np.random.default_rng(10878)))
    events = refereed(game.film(), players=game.players)
    assert [event["reason"] for event in events if event["event"] == "cannot-see"][:1] == ["unreadable"]
    score = marks(game.truth, events)
    assert (score["wrong_turns"], score["false_fouls"], score["questions"]) == (0, 0, 0)


def test_a_pawn_that_was_lost_in_the_gloom_is_not_accused_where_it_turns_up():
    game = StagedGame(Plan(11171, size=(960, 720)))
    game.do.filters.append(dusk(np.random.default_rng(11171)))
    events = refereed(game.film(), players=game.players)
    counts = marks(game.truth, events)
    assert not (counts["false_fouls"] or counts["wrong_ends"])
