"""Turns that were misread, or made with no calm view, are put right by what is seen later."""

import pytest

import tests.support.table
from engine.maze import Tile
from engine.maze.moves import CorrectTiles, MovePawn
from mazekeeper import check
from mazekeeper.sim.habits import some_habits
from mazekeeper.sim.staging import Plan, StagedGame
from tests.support.helpers import open_maze, write_lines
from tests.support.marking import marks, standing_turns
from tests.support.table import Table, evidence_of, refereed
from vision.observation import Observation, Trouble

FOUR = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6), "green": (6, 0)}


@pytest.fixture
def turns(tmp_path):
    """Ends a game, whose record must pass `check` and accuse nobody, and gives the turns that stand."""

    def of(table, *facts):
        table.loop.finish()
        assert check(write_lines(tmp_path / "record.jsonl", table.record)).legal
        assert "foul" not in [event["event"] for event in table.record]
        return [tuple(turn[fact] for fact in facts) for turn in standing_turns(table.record)]

    return of


def test_a_pawn_out_of_sight_for_three_turns_has_its_walk_put_right(turns):
    table = Table(maze=open_maze(**FOUR)).push("W5")
    table.view = {"lifted": {"red"}}
    table.put(red=(0, 4)).push("W3").push("W3").push("W3").skip()
    table.view = {}
    assert table.look().kinds() == ["undo"] * 3 + ["turn"] * 3
    assert turns(table, "player", "to")[:2] == [("red", [0, 4]), ("yellow", [0, 6])]


def test_a_picture_taken_for_a_pawn_is_given_up_when_the_pawn_walks(turns):
    table = Table(view={"decoys": [("blue", (3, 0), 9.0)]}, maze=open_maze(red=(0, 2), blue=(4, 6)))
    assert table.last("start")["pawns"]["blue"] == [3, 0]
    table.push("W5").push("W5").push("W5").push("W5").put(blue=(2, 6))
    assert turns(table, "player", "to")[1::2] == [("blue", [4, 6]), ("blue", [2, 6])]


def test_a_walk_from_under_a_hand_is_no_foul_when_the_hand_has_gone(turns):
    table = Table().push("W5").put(red=(0, 4), look=False).push("W3", hidden={(0, 0), (0, 4)}).look()
    assert turns(table, "to")[0] == ([0, 4],)


def test_a_fingertip_is_not_taken_for_a_pawn():
    table = Table().push("W5").skip()
    table.look(hidden={(0, 0), (0, 1)}, decoys=[("red", (0, 2), 7.0)]).look()
    assert table.kinds() == []


def test_a_fingertip_in_a_pawns_colour_does_not_change_whose_turn_it_was():
    table = Table(players=[]).push("W3").skip()
    glimpse = evidence_of(table.maze.placed({"blue": (4, 6)}), hidden={(4, 4)})
    glimpse.odds_of("blue")[4, 6] = 1.5
    table.loop.handle(Observation(table.loop.t + 0.1, glimpse))
    assert table.look().kinds() == []


def test_a_walk_that_shows_only_after_three_more_pushes_is_no_foul(turns):
    table = Table(maze=open_maze(**FOUR)).push("W5")
    table.view = {"hidden": {(0, 0), (0, 4)}}
    table.put(red=(0, 4)).push("W3").push("W3").push("W3")
    table.view = {}
    assert turns(table.look().look(), "player", "to")[0] == ("red", [0, 4])


@pytest.mark.parametrize(("stands", "seen"), [((2, 3), (2, 4)), ((2, 3), (3, 4)), ((3, 3), (3, 3))])
def test_a_pawn_across_two_tiles_may_go_with_either_at_a_push(stands, seen):
    table = Table(maze=open_maze(red=(0, 0), blue=stands)).push("W3", look=False).put(blue=seen).look()
    assert "foul" not in table.kinds() and table.loop.match.state.board.maze.pawns["blue"] == seen


def test_a_pawn_across_two_tiles_may_go_with_either_when_a_push_is_taken_back():
    table = Table(maze=open_maze(red=(0, 0), blue=(2, 3))).push("W3")
    table.push("E3", "NES", look=False).put(blue=(2, 2)).look()
    assert "foul" not in table.kinds() and table.shown["pawns"]["blue"] == [2, 2]


def test_a_shadow_beside_a_pawn_that_is_being_carried_round_is_not_taken_for_it():
    table = Table(maze=open_maze(red=(0, 0), blue=(3, 6))).push("W3", look=False).skip()
    glimpse = evidence_of(table.maze.placed({"blue": (3, 5)}))
    glimpse.odds_of("blue")[3, 5] = -2
    table.loop.handle(Observation(table.loop.t + 0.1, glimpse))
    assert table.look().kinds() == ["shift"]


def test_a_pawn_that_was_seen_after_the_push_has_no_such_excuse():
    table = Table(maze=open_maze(red=(0, 0), blue=(2, 3))).push("W3").put(red=(0, 2)).put(blue=(2, 4)).look()
    assert table.last("foul")["rule"] == "out-of-turn"


def test_a_misread_tile_is_put_right_in_every_turn_that_pushed_it_in(turns):
    table = Table().push("W5", "NEW")
    for _ in range(7):
        table.push("W5")
    table.push("N1", "NSW").push("W3").correct(CorrectTiles({(0, 1): "NS"}))
    tiles = turns(table, "tile")
    assert (tiles[0], tiles[8]) == (("EW",), ("NS",))


def test_a_walk_stands_when_a_tile_on_its_way_is_corrected(turns):
    table = Table().push("W5").put(red=(0, 3)).correct(CorrectTiles({(0, 1): "NS"})).push("W3")
    assert turns(table, "to")[0] == ([0, 3],)


def test_nobody_is_accused_when_the_first_turn_was_under_way_before_the_board_was_seen(turns):
    table = Table(camera=False).look(half_pushed="W5").push("W5").push("W3").put(blue=(5, 6))
    assert turns(table, "player") == [("blue",)]


def test_nobody_is_accused_when_the_board_could_not_be_made_out_at_first(turns):
    table = Table(camera=False)
    table.loop.handle(Observation(0, trouble=Trouble.UNREADABLE))
    table.wait(3).push("W5").push("W3").put(blue=(5, 6))
    assert turns(table, "player") == [("blue",)]


def test_a_door_that_a_pawn_hid_excuses_its_walk_even_after_the_next_push(turns):
    maze = open_maze(red=(0, 1), blue=(6, 6))
    table = Table(camera=False, maze=maze.relaid({(0, 1): "W"}), view={"faint": {(0, 1)}}).look().push("W5")
    table.maze, table.view = table.maze.relaid({(0, 1): "EW"}), {}
    table.put(red=(0, 4), look=False).push("W3")
    assert turns(table, "player", "to")[0] == ("red", [0, 4])


def test_the_players_word_outweighs_the_plainest_sight():
    table = Table(view={"decoys": [("blue", (6, 6), 12.0)]}).push("W5").correct(MovePawn("blue", (4, 6)))
    assert table.look().push("W3").push("W3").shown["pawns"]["blue"] == [4, 6]


def hurried(table, pushes):
    """Pushes with nothing but glimpses between them."""
    for push in pushes:
        table.push(*push, look=False).wait(0.5)
        table.loop.handle(Observation(table.loop.t, evidence_of(table.maze, [(6, 4)]), fleeting=True))
    return table.look()


@pytest.mark.parametrize("arrows", [("W3", "W5"), ("W5", "W3")])
def test_glimpses_tell_the_order_of_two_pushes_that_leave_the_same_maze(turns, arrows):
    maze = open_maze().relaid({(1, 6): "NS", (3, 6): "NS", (5, 6): "NS"})
    table = hurried(Table(maze=maze).push("W1"), [(arrow, "NS") for arrow in arrows])
    assert turns(table, "arrow")[1:] == [(arrow,) for arrow in arrows]


@pytest.mark.parametrize("arrows", [("W3", "W5"), ("W5", "W3")])
def test_so_does_a_glimpse_in_which_a_hand_hides_the_new_tile(turns, arrows, monkeypatch):
    drawn = tests.support.table._look_of  # like tiles now look alike
    monkeypatch.setattr(tests.support.table, "_look_of", lambda tile, *on: drawn(Tile(0, tile.sides), *on))
    maze = open_maze().relaid({(1, 6): "NS", (3, 6): "NS", (5, 6): "NS"})
    table, first = Table(maze=maze).push("W1"), (int(arrows[0][1]), 0)
    table.push(arrows[0], "NS", hidden={first}).push(arrows[1], "NS")
    assert turns(table, "arrow")[1:] == [(arrow,) for arrow in arrows]


def test_glimpses_show_two_pushes_that_undo_each_other(turns):
    table = hurried(Table().push("W1"), [("W5",), ("E3",), ("E5",)])
    assert turns(table, "arrow") == [("W1",), ("W5",), ("E3",), ("E5",)]


def test_a_pawn_is_not_accused_of_leaving_a_tile_on_which_it_was_never_seen():
    table = Table(maze=open_maze(red=(0, 0), blue=(4, 4)), view={"lifted": {"blue"}}).wait(30).look()
    table.push("W1").view.clear()
    assert "foul" not in table.look().look().kinds()
    assert table.shown["pawns"]["blue"] == [4, 4]


def test_a_pawn_that_is_pushed_off_and_put_back_elsewhere_is_called():
    table = Table(maze=open_maze(red=(0, 0), blue=(3, 6))).push("W3", lifted={"blue"}).put(blue=(6, 3))
    assert (table.last("foul")["pawn"], table.last("foul")["back"]) == ("blue", [3, 0])


def test_so_may_one_that_a_hand_hid_at_the_push():
    table = Table(maze=open_maze(red=(0, 0), blue=(2, 3))).push("W3", hidden={(2, 3), (2, 4)})
    assert "foul" not in table.put(blue=(2, 4)).kinds() and table.shown["pawns"]["blue"] == [2, 4]


def shown_as(table, colour, odds, lifted=False):
    """Ten readings in which a pawn has these odds."""
    for _ in range(10):
        evidence = evidence_of(table.maze, lifted={colour} if lifted else ())
        evidence.odds_of(colour)[table.maze.pawns[colour]] = odds
        table.loop.handle(Observation(table.loop.t + 0.1, evidence))
        table.wait(0.5)
    return table


@pytest.mark.parametrize(
    ("before", "to", "called"), [(1, (1, 5), False), (1, (5, 1), True), (8, (1, 5), True)]
)
def test_a_pawn_that_showed_poorly_may_have_set_out_from_the_next_tile(before, to, called):
    table = shown_as(Table(maze=open_maze(red=(2, 3), blue=(6, 6))), "red", before)
    shown_as(table.push("W5", look=False), "red", before).put(red=to, look=False)
    assert ("foul" in shown_as(table, "red", 9).kinds()) == called


def test_a_pawn_is_not_thought_faint_for_having_been_lifted():
    table = shown_as(Table().push("W5"), "blue", -9, lifted=True).look().put(blue=(5, 6))
    assert table.last("foul")["pawn"] == "blue"


def test_a_push_back_is_a_take_back_if_the_walk_between_may_have_been_misread():
    table = Table(camera=False, maze=open_maze(red=(0, 2), blue=(6, 6)), view={"lifted": {"red"}})
    for _ in range(2):
        table.look(decoys=[("red", (0, 2), 3.0)])
    table.push("W3", decoys=[("red", (0, 2), 3.0)]).put(red=(0, 1), look=False)  # a likeness of it
    assert table.look(lifted=(), decoys=[("red", (0, 2), -1.0)]).shown["pawns"]["red"] == [0, 1]
    kinds = table.push("E3", "NES", decoys=[("red", (0, 2), 1.0), ("red", (0, 1), 6.0)]).kinds()
    assert "takeback" in kinds and "foul" not in kinds


def test_a_pawn_that_is_lifted_as_its_push_ends_is_still_held_to_the_paths():
    table = Table().push("W5", lifted={"red"}).put(red=(3, 3))
    assert (table.last("foul")["rule"], table.last("foul")["pawn"]) == ("no-path", "red")


def test_a_pawn_that_goes_back_to_where_the_record_first_had_it_is_not_accused():
    table = Table().push("W5").put(red=(0, 3)).put(red=(0, 4), look=False).push("W3")
    assert table.shown["pawns"]["red"] == [0, 4]
    assert "foul" not in table.put(red=(0, 3)).kinds() and table.shown["pawns"]["red"] == [0, 3]


def test_but_it_is_if_it_goes_anywhere_else():
    table = Table().push("W5").put(red=(0, 3)).put(red=(0, 4), look=False).push("W3")
    assert table.put(red=(4, 4)).last("foul")["pawn"] == "red"


def test_nor_is_one_that_has_stood_through_the_push_excused_for_going_where_it_could_have_walked():
    table = Table().push("W5").put(red=(0, 3)).put(red=(0, 4), look=False).push("W3")
    assert table.put(red=(0, 1)).last("foul")["pawn"] == "red"


def test_a_foul_that_needs_the_past_to_be_wrong_too_does_not_move_the_pawn_on_the_record():
    game = StagedGame(Plan(1800239, size=(960, 720), habits=some_habits(1800239)))
    events = refereed(game.film(), players=game.players)
    assert marks(game.truth, events)["wrong_turns"] == 0


@pytest.mark.parametrize(("odds", "called"), [(4, False), (10, True)])
def test_a_pawn_that_looks_unlike_itself_on_the_next_tile_has_only_fallen_over(odds, called):
    table = shown_as(Table().push("W5"), "blue", 10).put(blue=(5, 6), look=False)
    assert ("foul" in shown_as(table, "blue", odds).kinds()) == called


def test_if_play_began_unseen_the_turn_goes_to_the_player_after_the_one_who_has_walked(turns):
    table = Table(camera=False, maze=open_maze(**FOUR))
    table.loop.handle(Observation(0, trouble=Trouble.UNREADABLE))
    table.wait(3).push("W5").put(red=(0, 2)).push("W3").push("W5").put(blue=(6, 5))
    assert turns(table, "player") == [("yellow",), ("blue",)]


def test_a_tile_that_is_put_back_as_the_record_first_had_it_is_not_called_turned(turns):
    table = Table().push("W3", "NEW", look=False).put(red=(0, 3), look=False).look(hidden={(3, 0)})
    table.maze = table.maze.relaid({(3, 0): "NES"})  # turned before it had shown
    assert table.look().look().look().shown["tiles"][3][0] == "NES"
    table.maze = table.maze.relaid({(3, 0): "NEW"})
    assert turns(table.look().look(), "tile") == [("NEW",)]


def test_a_pawn_whose_old_tile_was_pushed_off_unseen_is_still_called_out_of_turn():
    table = Table(maze=open_maze(red=(3, 0), blue=(6, 6))).push("W5", look=False)
    table.put(red=(0, 3), look=False).push("E3").put(blue=(5, 6))
    assert table.put(red=(4, 4)).last("foul")["pawn"] == "red"


def test_a_lifted_pawn_is_not_accused_of_being_a_faint_likeness_in_another():
    table = Table().push("W5").skip()
    assert table.look(lifted={"blue"}, decoys=[("blue", (0, 0), 3.0)]).kinds() == []


def test_a_mover_that_stood_across_the_tile_that_it_pushed_off_may_have_stayed_on_the_next():
    table = Table(maze=open_maze(red=(5, 6), blue=(0, 0))).push("W5", "NS", look=False).put(red=(6, 6)).look()
    assert "foul" not in table.kinds() and table.shown["pawns"]["red"] == [6, 6]


def lying_across(colour, cell, other, odds):
    """A table on which a fallen pawn shows best on `cell`, and with these odds on the `other`."""
    maze = open_maze(**{"red": (0, 0), "blue": (6, 6), colour: cell})
    return Table(maze=maze, view={"decoys": [(colour, other, odds)]}).look()


@pytest.mark.parametrize(("odds", "called"), [(3.0, False), (-9.0, True)])
def test_a_pawn_that_lay_across_two_tiles_may_set_out_from_either(odds, called):
    table = lying_across("red", (3, 1), (3, 0), odds).push("W5")
    table.view = {}
    assert ("foul" in table.put(red=(1, 0)).kinds()) == called


@pytest.mark.parametrize(("odds", "called"), [(3.0, False), (-9.0, True)])
def test_or_be_carried_round_when_the_other_is_pushed_off(odds, called):
    table = lying_across("blue", (3, 5), (3, 6), odds).push("W5").push("W1")
    table.view = {}
    assert ("foul" in table.push("W3", look=False).put(blue=(3, 0)).kinds()) == called


def test_a_walk_that_is_seen_with_the_next_push_excuses_no_later_move():
    table = Table().push("W5").put(red=(0, 3), look=False).push("W3").skip()
    assert table.put(red=(0, 5)).last("foul")["rule"] == "out-of-turn"


@pytest.mark.parametrize(("seen_before_the_push", "called"), [(False, False), (True, True)])
def test_a_walk_that_may_have_come_after_the_next_push_can_be_put_back(seen_before_the_push, called):
    table = Table().push("W5").put(red=(0, 3), look=seen_before_the_push).push("W3")
    assert ("foul" in table.put(red=(0, 0)).kinds()) == called
    assert called or table.shown["pawns"]["red"] == [0, 0]


def test_a_mend_that_shows_only_with_the_next_push_counts_though_a_likeness_stays_behind():
    table = Table().push("W5").put(red=(3, 3))
    assert "foul" in table.kinds()
    table.view = {"dim": {"red": 3}, "decoys": [("red", (3, 3), -2)]}
    table.put(red=(0, 3), look=False).push("W1")
    assert "mended" in table.kinds() and table.shown["pawns"]["red"] == [0, 3]
