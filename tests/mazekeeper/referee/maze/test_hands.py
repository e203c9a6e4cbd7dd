"""A hand hides only what is under it."""

from dataclasses import replace

import numpy as np
import pytest

from engine.maze import CELLS
from engine.maze.moves import MovePawn
from tests.mazekeeper.referee.maze.test_tracker import FOULS
from tests.support.helpers import open_maze
from tests.support.marking import standing_turns
from tests.support.table import Table, evidence_of
from vision.observation import Observation, Trouble

ELBOW = {(6, 0), (6, 1), (5, 0)}
BESIDE = {(3, 4), (3, 5), (3, 6)}


def leant_on(game="classic", **options):
    table = Table(game, **options)
    table.view = {"hidden": ELBOW}
    return table.look()


@pytest.mark.parametrize("rule", ["no-path", "out-of-turn", "tile-turned"])
def test_a_foul_in_plain_view_is_called_and_mended_while_a_hand_rests_elsewhere(rule):
    foul, mend = FOULS[rule]
    table = leant_on().push("W3").put(red=(0, 3)).skip()
    assert foul(table).kinds() == ["foul"] and table.last("foul")["rule"] == rule
    assert mend(table).kinds() == ["mended"]


def test_a_reversal_is_called_while_a_hand_rests_elsewhere():
    table = leant_on().push("W3").put(red=(0, 3)).skip().push("E3")
    assert table.last("foul")["rule"] == "reversal"


def test_a_pawn_that_a_hand_may_still_be_holding_is_given_longer():
    table = Table().push("W5").skip().put(red=(3, 3), look=False).look(hidden=BESIDE)
    assert table.kinds() == []
    assert table.look(hidden=BESIDE).kinds() == ["foul"]


def test_a_hand_over_a_foul_does_not_mend_it():
    table = Table().push("W5").put(red=(3, 3)).skip()
    assert table.look(hidden={(3, 3), *BESIDE}).look().kinds() == []
    assert table.loop.referee.objection.rule == "no-path"


def test_a_pawn_under_a_hand_is_not_taken_to_be_the_picture_that_looks_like_it():
    table = Table().push("W5").skip()
    for _ in range(3):
        table.look(hidden={(6, 6), (6, 5)}, decoys=[("blue", (2, 2), 5.0)])
    assert table.kinds() == []


def test_a_press_is_judged_while_a_hand_rests_elsewhere():
    table = leant_on("electronic").push("W3").put(red=(0, 3)).press("giant")
    assert table.shown["lairs"] == {"giant": table.maze.under("red").id}
    assert table.push("W3").put(blue=(5, 6)).press("giant").last("refused")["rule"] == "dweller-elsewhere"


def test_nothing_is_said_or_shown_of_a_hand_that_hides_nothing_that_matters():
    table = leant_on().listen().skip()
    for _ in range(15):
        assert table.look().loop.referee.status == "watching"
    assert table.news() == []


def test_an_arm_across_the_board_is_mentioned_once_it_has_lain_long():
    arm = {cell for cell in CELLS if cell[0] == 3}
    table = Table().listen().skip().look(hidden=arm)
    assert (table.kinds(), table.loop.referee.status) == ([], "watching")
    assert table.wait(8).kinds() == ["cannot-see"]


def test_a_game_begins_with_a_hand_on_a_free_corner():
    table = Table(maze=open_maze(), view={"hidden": {(6, 0)}})
    assert table.last("start")["tiles"] == table.maze.rows


def test_a_tile_that_went_out_and_in_again_under_a_hand_is_not_called_turned():
    table = Table().push("W3", look=False).push("S1", "NSW", look=False).skip()
    for _ in range(14):
        table.look(hidden={(6, 1)})
    table.maze = table.maze.relaid({(6, 1): "NEW"})  # as it really went in
    assert "foul" not in table.look().look().kinds()
    assert table.shown["tiles"] == table.maze.rows


def test_a_push_that_is_taken_back_under_a_hand_and_made_another_way_round_turns_no_tile():
    table = Table().push("W3", "EW").push("E3", hidden={(3, 6)}).push("W3", "NS")
    assert "foul" not in table.kinds()
    assert table.shown["tiles"] == table.maze.rows


def test_a_walk_after_a_push_that_a_hand_never_left_is_in_turn():
    arm = {cell for cell in CELLS if 0 < cell[0] < 4}
    table = Table(players=[]).push("W5").push("W3", hidden={(3, 0)})
    table.put(blue=(5, 6), look=False).look(hidden=arm).look().loop.finish()
    turns = [(turn["player"], turn["arrow"], turn["to"]) for turn in standing_turns(table.record)]
    assert turns == [("red", "W5", [0, 0]), ("blue", "W3", [5, 6])]


def test_a_push_that_was_glimpsed_and_then_seen_undone_excuses_nothing():
    table = Table().push("W3", "EW").push("E3", hidden={(3, 6)}).push("W3", "EW").skip()
    table.maze = table.maze.relaid({(3, 0): "NS"})
    assert table.look().last("foul")["rule"] == "tile-turned"


def test_a_push_back_is_no_reversal_while_the_pawn_that_may_have_gone_back_is_hidden():
    table = Table().push("W3").put(red=(0, 3)).put(red=(0, 0), look=False)
    assert "foul" not in table.push("E3", hidden={(0, 0), (0, 3)}).look().kinds()
    assert (table.shown["tiles"], table.shown["pawns"]["red"]) == (table.maze.rows, [0, 0])


def test_a_fingertip_in_one_pawns_colour_does_not_put_off_anothers_foul():
    table = Table().push("W5").skip().put(blue=(5, 6), red=(3, 3), look=False)
    table.look(dim={"red": 3.5})
    assert table.last("foul")["pawn"] == "blue"


def test_a_foul_is_called_while_a_hand_hides_the_tile_that_the_pawn_left():
    table = Table().push("W5").skip().put(blue=(2, 2), look=False)
    table.look(hidden={(6, 6)}, decoys=[("blue", (2, 2), 10.0)])
    assert table.last("foul")["pawn"] == "blue"


def test_a_first_turn_with_a_foul_in_it_is_kept_though_a_hand_held_up_the_start():
    table = Table(view={"hidden": {(1, 0)}}).push("W5", look=False).put(blue=(2, 2))
    assert table.last("start")["tiles"][5] == open_maze().rows[5]
    assert (table.last("shift")["arrow"], table.last("foul")["pawn"]) == ("W5", "blue")


def test_a_push_whose_new_tile_is_under_a_finger_counts_once_its_pawn_has_walked():
    table = Table().skip().push("W3", hidden={(3, 0)})
    assert table.kinds() == []
    assert table.put(red=(0, 3), look=False).look(hidden={(3, 0)}).kinds() == ["shift", "walk"]


def sighted(table, wobbling=False, **view):
    """One reading, with no second to bear it out."""
    evidence = replace(evidence_of(table.maze, **view), moving=np.full((7, 7), wobbling))
    table.loop.handle(Observation(table.loop.t + 0.1, evidence))
    return table


def hidden_as(table, cell, sides):
    """Two readings in which what a hand leaves of a tile looks like this shape."""
    maze, table.maze = table.maze, table.maze.relaid({cell: sides})
    table.look(hidden={cell}).maze = maze
    return table


def test_under_a_wobbling_camera_a_push_counts_once_two_views_agree():
    table = Table().skip().push("W3", look=False)
    assert sighted(table, wobbling=True, hidden=ELBOW).kinds() == []
    assert sighted(table, wobbling=True, hidden=ELBOW).kinds() == ["shift"]


def test_a_take_back_is_no_reversal_for_how_its_tile_seems_to_lie_under_a_hand():
    table = Table().push("W3")
    for _ in range(5):
        table.look(hidden={(3, 6)})
    hidden_as(table.push("E3", look=False), (3, 6), "NSW")
    assert "foul" not in table.look().kinds()
    assert table.shown["tiles"] == open_maze().rows


def test_a_new_tile_is_recorded_as_it_was_glimpsed_and_not_as_it_seems_under_a_hand():
    table = sighted(Table().push("W3", "NEW", look=False), wobbling=True, hidden=ELBOW)
    hidden_as(table.put(red=(0, 3), look=False), (3, 0), "ESW")
    assert table.last("shift")["tile"] == "NEW"


COVERED = {
    "no-path": (lambda maze: maze.placed({"red": (3, 3)}), (3, 3)),
    "out-of-turn": (lambda maze: maze.placed({"blue": (3, 3)}), (3, 3)),
    "tile-turned": (lambda maze: maze.relaid({(1, 1): "SW"}), (1, 1)),
}


def fouled(rule, **view):
    table, (foul, cell) = Table().push("W5").skip(), COVERED[rule]
    lawful, table.maze = table.maze, foul(table.maze)
    return sighted(table, **view), lawful, cell


@pytest.mark.parametrize("rule", COVERED)
def test_a_foul_that_was_plainly_seen_is_called_though_a_hand_then_stays_over_it(rule):
    table, lawful, cell = fouled(rule)
    assert table.look(hidden={cell}).kinds() == []
    assert table.look(hidden={cell}).kinds() == ["foul"] and table.last("foul")["rule"] == rule
    table.maze = lawful
    assert table.look().kinds() == ["mended"]


@pytest.mark.parametrize("rule", COVERED)
def test_a_foul_that_the_hand_mends_at_once_is_not_called(rule):
    table, lawful, cell = fouled(rule)
    table.look(hidden={cell}).maze = lawful
    assert table.look().look(hidden={cell}).look().kinds() == []


@pytest.mark.parametrize("rule", ["no-path", "out-of-turn"])
def test_nor_is_one_whose_pawn_is_seen_back_while_the_hand_stays(rule):
    table, lawful, cell = fouled(rule)
    table.maze = lawful
    assert table.look(hidden={cell}).look(hidden={cell}).kinds() == []


def test_nor_one_on_the_next_tile_as_the_hand_may_be_standing_a_fallen_pawn_up():
    table = sighted(Table().push("W5").skip().put(blue=(6, 5), look=False))
    assert table.look(hidden={(6, 5), (6, 6)}).look(hidden={(6, 5), (6, 6)}).kinds() == []


def test_nor_one_that_was_seen_only_beside_a_hand():
    table, _, cell = fouled("no-path", hidden=BESIDE)
    assert table.look(hidden={cell}).look(hidden={cell}).kinds() == []


@pytest.mark.parametrize("turned", [False, True])
def test_nor_one_on_a_line_that_proves_half_pushed_unless_it_shows_again(turned):
    table, lawful, _ = fouled("tile-turned")
    assert table.look(half_pushed="W1").look(half_pushed="W1").kinds() == []
    table.maze = table.maze if turned else lawful
    assert table.look().kinds() == ["foul"] * turned


def test_nor_one_whose_pawn_has_been_picked_up_again():
    table, _, _ = fouled("no-path")
    assert table.look(lifted={"red"}).look(lifted={"red"}).kinds() == []


def test_nor_one_whose_pawn_the_players_say_is_rightly_there():
    table, _, cell = fouled("out-of-turn")
    table.look(hidden={cell}).correct(MovePawn("blue", cell))
    assert "foul" not in table.look(hidden={cell}).look().kinds()


def test_a_hand_that_passes_over_the_movers_pawn_does_not_give_the_turn_to_the_next():
    table = Table().push("W5").skip().put(blue=(5, 6), look=False)
    assert sighted(table, hidden={(0, 0)}).look().kinds() == ["foul"]
    assert table.loop.match.state.board.players == ["red", "blue"]


def test_a_tile_that_went_in_under_a_hand_while_a_pawn_was_suspected_is_not_called_turned():
    table = Table().push("W3").push("W3")
    for _ in range(5):
        table.look(hidden={(0, 1)})
    table.push("N1", "NE", look=False).put(red=(5, 5), look=False)
    sighted(table, hidden={(0, 1)}).put(red=(0, 0), look=False)
    table.maze = table.maze.relaid({(0, 1): "SW"})  # as it really went in
    assert "foul" not in table.look().look().kinds()
    assert table.shown["tiles"] == table.maze.rows


def test_a_walk_may_pass_several_walls_that_were_only_guessed_under_a_hand():
    guessed = open_maze().relaid({(0, 3): "NS"})
    table = Table(maze=guessed, view={"hidden": {(0, 3)}}).push("W5").put(red=(0, 5))
    assert "foul" not in table.kinds() and table.shown["pawns"]["red"] == [0, 5]


def test_a_pawn_that_has_long_been_under_a_hand_is_not_accused_when_it_comes_out():
    table = Table().push("W5").put(red=(3, 3), look=False)  # by a way that the record does not have
    table.view = {"hidden": {(3, 3)}}
    table.look()
    for _ in range(14):
        table.push("W1")
    assert "foul" not in table.put(red=(3, 2)).kinds() and table.shown["pawns"]["red"] == [3, 2]


def test_a_glimpsed_push_is_not_forgotten_when_the_next_hand_hides_its_line():
    arm = {cell for cell in CELLS if cell[0] == 3}
    table = Table().push("W3", hidden={(3, 0)}).push("W5", hidden=arm).look().look()
    table.loop.finish()
    assert [turn["arrow"] for turn in standing_turns(table.record)] == ["W3", "W5"]


def cut_off(table, times=1):
    for _ in range(2 * times):
        evidence = evidence_of(table.maze, hidden=ELBOW)
        table.loop.handle(Observation(table.loop.t + 0.1, evidence, Trouble.CUT_OFF))
        table.wait(1.1)
    return table


def test_play_goes_on_while_a_corner_is_off_the_picture_and_that_is_said_once():
    table = cut_off(Table().listen().skip(), 5)
    assert table.kinds() == ["cannot-see"] and table.last("cannot-see")["reason"] == "cut-off"
    cut_off(cut_off(table.push("W3", look=False), 15).put(red=(0, 3), look=False))
    assert table.kinds() == ["shift", "walk"]
    assert cut_off(table.put(blue=(2, 2), look=False)).kinds() == ["foul"]
    assert table.put(blue=(6, 6)).kinds() == ["can-see", "mended"]


def test_a_game_does_not_begin_on_a_board_that_is_partly_off_the_picture():
    assert cut_off(Table(camera=False), 20).kinds() == ["cannot-see"]


ARMS = {cell for cell in CELLS if cell[0] in (1, 2)}


def under_arms(table):
    for _ in range(2):
        evidence = evidence_of(table.maze, hidden=ARMS)
        table.loop.handle(Observation(table.loop.t + 0.1, evidence, Trouble.COVERED))
        table.wait(1.1)
    return table


def test_turns_that_are_played_under_many_hands_are_kept_though_one_held_up_the_start():
    table = Table(view={"hidden": {(1, 0)}})
    assert under_arms(table).kinds() == []
    assert under_arms(table.push("W5", look=False)).kinds() == ["start", "shift"]
    assert table.last("start")["tiles"][2] == open_maze().rows[2]


def test_a_first_push_is_kept_that_an_arm_half_hid_while_a_hand_held_up_the_start():
    table = Table(view={"hidden": {(1, 0)}}).push("W5", look=False)
    sighted(table, wobbling=True, hidden={(1, 0), (5, 1), (5, 4), (5, 6)})
    assert table.look().last("start")["tiles"][5] == open_maze().rows[5]
    assert table.last("shift")["arrow"] == "W5"


def test_no_game_begins_on_a_board_that_arms_hide_however_long_they_stay():
    table = Table(view={"lifted": {"blue"}}).skip()
    for _ in range(15):
        under_arms(table)
    assert "start" not in table.kinds()
    assert table.last("cannot-see")["reason"] == "covered"


def test_a_turned_tile_is_not_taken_for_a_push_of_a_line_that_an_arm_hides():
    table = Table().skip()
    table.maze = table.maze.relaid({(0, 5): "NS"})
    assert "shift" not in table.look(hidden={(row, 5) for row in range(1, 7)}).kinds()


def test_a_walk_from_under_a_resting_hand_may_end_beside_it():
    table = Table(maze=open_maze(red=(1, 1), blue=(6, 6)))
    table.view = {"hidden": {(0, 0), (0, 1)}}
    for _ in range(5):
        table.look()
    table.push("S1").put(red=(0, 2), look=False).look(decoys=[("red", (0, 2), 8.0)])
    assert table.shown["pawns"]["red"] == [0, 2]


def test_a_turned_tile_need_not_have_shown_perfectly_before_a_hand_stays_over_it():
    table, _, cell = fouled("tile-turned", faint=[(1, 1)])
    assert table.look(hidden={cell}).look(hidden={cell}).last("foul")["rule"] == "tile-turned"


def test_a_reversal_is_called_though_it_passed_for_a_take_back_while_its_new_tile_was_hidden():
    table = Table().push("W3", "EW").push("E3", "NSW", hidden={(3, 6)})
    assert table.look().last("foul")["rule"] == "reversal"


def beside_a_hand(table, colour, cell, odds=9):
    """The pawn shows on a tile of which a hand hides the rest."""
    table.view = {"hidden": {cell}, "decoys": [(colour, cell, odds)]}
    return table.put(**{colour: cell}).look()


@pytest.mark.parametrize(("odds", "recorded"), [(9, [0, 3]), (3, [0, 0])])
def test_a_walk_onto_a_tile_that_a_hand_partly_hides_counts_if_the_pawn_is_plain(odds, recorded):
    assert beside_a_hand(Table().push("W5"), "red", (0, 3), odds).shown["pawns"]["red"] == recorded


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_pawn_that_the_hand_may_be_holding_there_is_accused_only_once_that_has_gone(colour):
    table = beside_a_hand(Table().push("W5"), colour, (3, 3)).look()
    assert "foul" not in table.kinds()
    table.view = {}
    assert table.look().last("foul")["pawn"] == colour
