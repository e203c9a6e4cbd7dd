"""Pawns that show on a tile which is not theirs."""

from dataclasses import replace

import pytest

from engine.maze import COLOURS
from engine.maze.moves import MovePawn
from mazekeeper.sim.habits import some_habits
from mazekeeper.sim.staging import Plan, StagedGame
from tests.mazekeeper.referee.maze.test_hindsight import shown_as
from tests.support.helpers import open_maze
from tests.support.marking import marks, standing_turns
from tests.support.table import INKS, Table, evidence_of, refereed
from vision.observation import Observation

PATH, WALLED = (0, 3), (1, 3)  # for red, after W5


def lying(table, colour, shows_on, foot_by=None, body_on=None):
    """Three readings of a pawn on one tile, with its foot by the edge of another or a part of it there."""
    for _ in range(3):
        evidence = evidence_of(table.maze.placed({colour: shows_on}))
        near = evidence.near_pawn_odds.copy()
        if foot_by:
            near[foot_by][COLOURS.index(colour)] = 6
        if body_on:
            whole = evidence_of(table.maze.placed({colour: body_on}))
            evidence.tile_thumbnails[body_on] = whole.tile_thumbnails[body_on]
        table.loop.handle(Observation(table.loop.t + 0.1, replace(evidence, near_pawn_odds=near)))
        table.wait(1.1)
    return table


def test_a_pawn_that_is_wholly_on_a_tile_beside_its_path_is_called():
    assert lying(Table().push("W5"), "red", WALLED).last("foul")["rule"] == "no-path"


@pytest.mark.parametrize("sign", ["foot_by", "body_on"])
def test_one_that_lies_across_from_its_path_has_walked_there(sign):
    table = lying(Table().push("W5"), "red", WALLED, **{sign: PATH})
    assert "foul" not in table.kinds() and table.shown["pawns"]["red"] == list(PATH)


def test_so_has_one_that_is_first_seen_with_the_next_push():
    table = lying(Table().push("W5").push("W3", look=False), "red", WALLED, body_on=PATH)
    assert "foul" not in table.kinds() and standing_turns(table.record)[0]["to"] == list(PATH)


def test_if_it_is_then_stood_up_on_the_other_tile_the_record_follows():
    table = lying(Table().push("W5"), "red", WALLED, body_on=PATH).put(red=WALLED)
    assert table.look().shown["pawns"]["red"] == list(WALLED)


def test_a_mover_that_lies_off_its_paths_does_not_lose_its_seat_when_another_pawn_moves():
    table = shown_as(Table().push("W5"), "red", 11)
    table.view = {"lifted": {"red"}, "decoys": [("red", (1, 1), 5.0)]}
    assert table.look().put(blue=(5, 6)).last("foul")["pawn"] == "blue"
    assert table.shown["players"] == ["red", "blue"]


def test_a_pawn_in_a_hand_between_two_tiles_has_no_claim_to_the_second():
    table = (
        Table().push("W5").look(hidden={(6, 6), (5, 6)}, decoys=[("blue", (6, 6), 6), ("blue", (5, 6), 6)])
    )
    assert table.put(blue=(5, 6)).last("foul")["pawn"] == "blue"


def test_a_pawn_that_was_seen_after_a_push_is_not_excused_for_being_lifted_first():
    table = Table().push("W5").put(red=(0, 3)).push("N3").look(lifted={"red"})
    assert table.put(red=(0, 4)).last("foul")["pawn"] == "red"


def test_a_pawn_that_was_missing_since_its_walk_may_go_back_to_where_that_ended():
    table = Table().push("W5").put(red=PATH, look=False).look(lifted={"red"}).push("W3", lifted={"red"})
    assert "foul" not in table.put(red=(4, 4)).put(red=PATH).kinds()
    assert table.shown["pawns"]["red"] == list(PATH)


def test_a_pawn_that_was_just_carried_round_and_is_excused_a_move_may_go_back():
    table = Table(maze=open_maze(red=(6, 1), blue=(6, 6))).push("W5").push("W3")
    table.push("N1", look=False).put(red=(5, 0)).put(red=(0, 1))
    assert [e for e in table.news() if e["event"] == "foul" and e["cell"] == [0, 1]] == []
    assert table.shown["pawns"]["red"] == [0, 1]


def test_a_pawn_that_was_put_on_record_wrongly_by_a_slip_of_the_finger_may_walk_from_where_it_stands():
    table = Table().push("W5").push("W3").correct(MovePawn("red", (4, 4))).look().push("W5")
    assert "foul" not in table.put(red=PATH).kinds() and table.shown["pawns"]["red"] == list(PATH)


@pytest.mark.parametrize("odds", [-1.0, 3.0])
def test_a_faint_pawn_is_accused_only_where_some_piece_has_been_put_down(odds):
    table = shown_as(Table().push("W5"), "red", 10)
    assert (
        "foul" not in table.look(lifted={"red"}, decoys=[("red", (4, 4), odds)]).look(lifted={"red"}).kinds()
    )
    assert "foul" in table.put(red=(4, 4), look=False).look(dim={"red": odds}).kinds()


@pytest.mark.parametrize(("to", "called"), [((5, 6), False), ((3, 3), True)])
def test_a_pawn_may_have_fallen_from_a_tile_that_a_hand_is_beside_and_that_never_lay_bare(to, called):
    table = Table().push("W5")
    table.view = {"hidden": {(6, 5)}}
    assert ("foul" in table.look().put(blue=to).look().kinds()) == called


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize(("to", "key"), [((5, 6), "foul-slipped"), ((3, 3), "foul-out-of-turn")])
def test_a_pawn_on_the_next_tile_is_not_told_off_for_walking(language, to, key):
    table = Table(language=language).push("W5").put(blue=to)
    text, wordings = table.last("foul")["text"], table.loop.book.script.wordings(key)
    assert any(text.startswith(wording.partition("{")[0]) for wording in wordings)


def test_a_pawn_that_steps_off_its_home_is_called_though_its_dot_is_a_little_like_it():
    table = Table().push("W5").put(blue=(5, 6), look=False)
    for _ in range(3):
        evidence = evidence_of(table.maze, decoys=[("blue", (6, 6), -7.0)])
        evidence.tile_thumbnails[6, 6, 5:11, 5:11] = INKS["blue"]
        table.loop.handle(Observation(table.loop.t + 0.6, evidence))
    assert table.last("foul")["pawn"] == "blue"


def test_a_pawn_that_lay_across_two_tiles_out_of_turn_may_be_stood_up_on_either():
    table = Table(maze=open_maze(red=(0, 0), blue=(3, 3))).push("W5").put(red=PATH)
    for _ in range(3):
        evidence = evidence_of(table.maze, decoys=[("blue", (3, 2), -0.5)])
        evidence.tile_thumbnails[3, 2] = evidence_of(table.maze.placed({"blue": (3, 2)})).tile_thumbnails[
            3, 2
        ]
        table.loop.handle(Observation(table.loop.t + 0.6, evidence))
    assert "foul" not in table.put(blue=(3, 2)).look().kinds()
    assert table.shown["pawns"]["blue"] == [3, 2]


@pytest.mark.parametrize(
    ("seed", "size"),
    [
        pytest.param(1_800_167, (960, 720), id="a faint likeness of a toy that does not show"),
        pytest.param(2_050_053, (640, 480), id="a likeness of a toy that was pushed off"),
        pytest.param(2_090_227, (1280, 720), id="a pawn whose foot is under a hand"),
        pytest.param(2_090_359, (1280, 720), id="a faint pawn on a tile that never lay bare"),
        pytest.param(2_800_289, (960, 720), id="a toy that passes for another once the board is turned"),
        pytest.param(3_200_239, (1280, 720), id="a faint toy that is yet to be carried round"),
    ],
)
def test_nobody_is_accused_in_a_filmed_game_for(seed, size):
    game = StagedGame(Plan(seed, size=size, habits=some_habits(seed)))
    events = refereed(game.film(), players=game.players)
    counts = marks(game.truth, events)
    assert counts["fouls_called"] and not counts["false_fouls"]
