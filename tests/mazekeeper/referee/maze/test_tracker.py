from dataclasses import replace

import numpy as np
import pytest

from book.magic_book import Command
from engine.core.actions import GiveTurn
from engine.core.chance import Chance
from engine.maze import SIDES, Arrow, Maze
from engine.maze.moves import CorrectTiles, MovePawn
from mazekeeper import check
from mazekeeper.session.inputs import Device, DeviceChanged
from tests.support.helpers import open_maze, write_lines
from tests.support.marking import standing_turns
from tests.support.table import Table, evidence_of
from vision.observation import Observation, Trouble

THREE = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6)}


@pytest.fixture
def at(tmp_path):
    """Makes tables. Whatever happens at one, its record must pass `check`."""
    tables = []

    def made(*args, **options):
        tables.append(Table(*args, **options).skip())
        return tables[-1]

    yield made
    for table in tables:
        table.loop.finish()
        assert check(write_lines(tmp_path / "record.jsonl", table.record)).legal


def test_a_turn_closes_at_the_next_shift(at):
    table = at().push("W5").put(red=(0, 3))
    assert table.kinds() == ["shift", "walk"]
    assert table.push("W3").kinds() == ["turn", "shift"]
    assert table.last("turn") | {"t": 0} == {
        "event": "turn",
        "t": 0,
        "player": "red",
        "arrow": "W5",
        "tile": "EW",
        "to": [0, 3],
    }
    assert table.last("shift")["player"] == "blue"


def test_second_thoughts_about_a_walk(at):
    table = at().push("W5").put(red=(0, 3)).put(red=(4, 0)).put(red=(0, 0)).push("W3")
    assert table.kinds() == ["shift", "walk", "walk", "walk", "turn", "shift"]
    assert table.last("turn")["to"] == [0, 0]


def test_two_whole_turns_made_out_of_sight(at):
    table = at().push("W5", look=False).put(red=(0, 3), look=False).push("N3", look=False).put(blue=(5, 6))
    assert table.kinds() == ["shift", "walk", "turn", "shift", "walk"]
    assert (table.last("turn")["to"], table.shown["pawns"]["red"]) == ([0, 3], [1, 3])


def test_a_take_back(at):
    table = at().push("W5").skip().listen().push("E5")
    assert [e["event"] for e in table.news()][-2:] == ["takeback", "say"]
    assert "red" in table.last("say")["text"].lower()
    assert table.push("N1").last("shift")["player"] == "red"


def test_a_take_back_after_walking_back_unseen(at):
    table = at().push("W5").put(red=(0, 3)).skip().put(red=(0, 0), look=False).push("E5")
    assert table.kinds() == ["walk", "takeback"]


FOULS = {
    "reversal": (lambda t: t.push("E5"), lambda t: t.push("W5")),
    "no-path": (lambda t: t.put(red=(3, 3)), lambda t: t.put(red=(0, 3))),
    "out-of-turn": (lambda t: t.put(blue=(3, 3)), lambda t: t.put(blue=(6, 6))),
    "tile-turned": (lambda t: relay(t, {(1, 1): "SW"}), lambda t: relay(t, {(1, 1): "NE"})),
}


def relay(table, shapes):
    table.maze = table.maze.relaid(shapes)
    return table.look()


def swap(table, one, other):
    tiles = table.maze.tiles
    table.maze = replace(table.maze, tiles={**tiles, one: tiles[other], other: tiles[one]})
    return table.look()


@pytest.mark.parametrize("rule", FOULS)
def test_a_foul_is_called_once_and_mended(at, rule):
    foul, mend = FOULS[rule]
    table = at().push("W5").put(red=(0, 3)).listen().skip()
    assert foul(table).look().wait(30).look().kinds() == ["foul"]
    called = table.last("foul")
    assert called["rule"] == rule and any(
        e["event"] == "say" and e["text"] == called["text"] for e in table.record
    )
    assert mend(table).kinds() == ["mended"]
    assert table.push("N1").kinds() == ["turn", "shift"]


@pytest.mark.parametrize("rule", FOULS)
def test_playing_on_accepts_the_board(at, rule):
    table = FOULS[rule][0](at().push("W5").put(red=(0, 3))).skip().push("N1")
    still_open = rule in ("out-of-turn", "tile-turned")  # red's turn had no part in these
    assert table.kinds() == (["position", "turn", "shift"] if still_open else ["turn", "position", "shift"])
    assert table.last("position")["cause"] == "accepted"
    assert table.shown["tiles"] == table.maze.rows
    assert table.shown["pawns"] == {colour: list(cell) for colour, cell in table.maze.pawns.items()}


@pytest.mark.parametrize("rule", FOULS)
def test_the_pad_overrules_a_foul(at, rule):
    table = FOULS[rule][0](at().push("W5").put(red=(0, 3))).skip().menu("giant").look()
    assert "position" in table.kinds()
    assert table.loop.referee.objection is None


def test_a_strict_referee_waits_for_the_mend(at):
    table = at(strictness={"red": "strict"}).push("W5").put(red=(3, 3)).skip()
    assert table.push("N1").kinds() == []
    assert table.put(red=(0, 0)).kinds() == ["mended", "turn", "shift"]


def test_a_silent_referee_says_nothing_of_a_foul(at):
    table = at(strictness={"red": "silent"}).push("W5").listen().skip().put(red=(3, 3))
    assert [event["event"] for event in table.news()] == ["foul"]


def test_a_mended_foul_is_not_spoken_to_its_end(at):
    table = at().push("W5").listen().put(red=(3, 3))
    assert table.loop.book.speech.current.topic == "foul"
    assert not table.put(red=(0, 0)).loop.book.speech.busy


def test_a_tile_that_is_turned_and_put_back_askew_is_called():
    table = Table(maze=open_maze().relaid({(3, 3): "NE"})).push("W5").look()
    evidence = evidence_of(table.maze.relaid({(3, 3): "ES"}))
    evidence.tile_thumbnails[3, 3] = np.roll(evidence.tile_thumbnails[3, 3], (1, 2), (0, 1))
    for _ in range(2):
        table.loop.handle(Observation(table.loop.t + 0.1, replace(evidence)))
        table.wait(1.1)
    assert table.last("foul")["rule"] == "tile-turned"


def test_a_turned_tile_is_called_though_a_pawn_has_always_stood_before_one_of_its_sides():
    table = Table(maze=open_maze(red=(0, 0), blue=(4, 3)), camera=False)

    def look():
        evidence = evidence_of(table.maze)
        evidence.screened_doors[3, 3, SIDES.index("S")] = 1
        for _ in range(3):
            table.wait(0.6).loop.handle(Observation(table.loop.t, evidence))

    look()
    table.push("W1", look=False)
    look()
    table.maze = table.maze.relaid({(3, 3): "NS"})
    look()
    assert table.last("foul")["rule"] == "tile-turned"


def test_swapped_tiles_take_their_ids_with_them(at):
    table = at().push("W5").skip()
    corner, straight = table.shown["ids"][1][1], table.shown["ids"][1][3]
    assert swap(table, (1, 1), (1, 3)).last("foul")["rule"] == "tile-turned"
    ids = table.command(Command.OVERRULE).shown["ids"]
    assert (ids[1][1], ids[1][3]) == (straight, corner)


def test_a_walk_before_the_first_shift_is_out_of_turn(at):
    assert at().put(red=(0, 3)).last("foul")["rule"] == "out-of-turn"


def test_a_lifted_pawn_keeps_its_cell(at):
    table = at().push("W5").skip().look(lifted={"red", "blue"}).wait(60).look()
    assert table.kinds() == []


def test_lifting_the_pawn_at_fault_does_not_mend_the_foul(at):
    table = at().push("W5").put(red=(3, 3)).skip()
    assert table.look(lifted={"red"}).look().kinds() == []


def test_a_pawn_pushed_out_and_not_yet_carried_round(at):
    table = at(maze=open_maze(red=(0, 0), blue=(5, 6))).push("W5", lifted={"blue"}).look()
    assert table.kinds() == ["shift"]
    assert table.shown["pawns"]["blue"] == [5, 0]


def test_a_walk_that_nobody_saw_ends_in_being_pushed_out(at):
    table = at().push("W5").put(red=(0, 3), look=False).push("S3", lifted={"red"}).look()
    assert table.last("turn")["to"] == [0, 3]


def test_a_pawn_hidden_after_its_walk_is_put_right_when_it_shows(at):
    table = at().push("W5").put(red=(0, 4), look=False).look(lifted={"red"}).push("W3", lifted={"red"}).skip()
    assert table.look().kinds() == ["undo", "turn"]
    assert table.last("turn")["to"] == [0, 4]


def test_a_half_pushed_line_is_waited_for_and_then_mentioned(at):
    table = at().listen().skip().look(half_pushed="W5")
    assert table.kinds() == []
    assert table.wait(10).kinds() == ["cannot-see"]
    assert "half pushed" in table.last("say")["text"]
    assert table.push("W5").kinds() == ["can-see", "shift"]


def test_a_cup_that_stays_on_the_board_does_not_stop_the_game(at):
    table = at().push("W5", hidden={(5, 0)}).wait(25).look(hidden={(5, 0)})
    assert table.last("shift")["arrow"] == "W5"


def test_a_picture_that_looks_like_a_pawn_is_never_taken_for_it(at):
    table = at(view={"decoys": [("blue", (4, 4), 4.0)]}).push("W5").skip()
    assert table.look(lifted={"blue"}).look(lifted={"blue"}).kinds() == []


def test_a_pawn_that_was_only_a_picture_all_along_is_put_right_without_blame(at):
    table = at(view={"decoys": [("red", (4, 4), 9.0)]}).push("W5").put(red=(0, 3)).look()
    assert "foul" not in table.kinds()
    assert table.shown["pawns"]["red"] == [0, 3]


def test_a_board_that_is_not_understood_is_asked_about_and_then_taken_as_it_lies(at):
    table = at().push("W5").skip()
    table.maze = Maze.shuffled(Chance(3), table.maze.pawns)
    assert table.look().wait(3).kinds() == ["question"]
    assert table.wait(20).kinds() == ["turn", "position"]
    assert table.push("N1").kinds() == ["shift"]


def test_if_another_pawn_walks_and_play_goes_on_the_order_follows_it(at):
    table = at(maze=open_maze(**THREE)).push("W5").put(yellow=(0, 4)).push("W3")
    assert (table.last("turn")["player"], table.last("shift")["player"]) == ("yellow", "blue")


def test_a_push_and_its_walk_out_of_order_in_one_view_are_accepted_with_no_correction(at):
    table = at(maze=open_maze(**THREE)).push("W5", look=False).put(yellow=(0, 4)).push("W3")
    assert [event["cause"] for event in table.record if event["event"] == "position"] == ["accepted"]
    assert (table.last("turn")["player"], table.last("turn")["to"]) == ("yellow", [0, 4])


def test_unless_told_the_starter_is_whoever_walks_first(at):
    table = at(maze=open_maze(**THREE), players=[]).push("W5").put(yellow=(0, 4)).push("W3")
    assert "foul" not in table.kinds()
    assert (table.last("turn")["player"], table.last("shift")["player"]) == ("yellow", "blue")


def test_a_pawn_that_nobody_plays_is_passed_over(at):
    table = at(maze=open_maze(**THREE), players=[]).push("W5").put(red=(0, 1)).push("W3").put(blue=(5, 6))
    table.push("W3").put(red=(0, 2)).push("W3").put(blue=(6, 6)).push("W3").put(red=(0, 3))
    assert "foul" not in table.kinds()
    assert table.shown["players"] in (["red", "blue"], ["blue", "red"])


def test_a_player_may_leave(at):
    table = at(maze=open_maze(**THREE)).push("W5").put(red=(0, 1))
    table.view = {"lifted": {"yellow"}}
    table.push("W3").put(blue=(5, 6))
    assert "foul" not in table.kinds()
    assert table.shown["players"] == ["red", "blue"]


def test_a_player_may_leave_though_the_next_one_stays_put(at):
    table = at(maze=open_maze(**THREE)).push("W5").put(red=(0, 1))
    table.view = {"lifted": {"yellow"}}
    table.push("W3").push("W3").put(red=(0, 2))
    assert "foul" not in table.kinds()
    assert (table.shown["walking"], table.shown["players"]) == ("red", ["red", "blue"])


def test_a_player_may_join(at):
    table = at(players=[]).push("W5").put(red=(0, 1)).put(yellow=(0, 6)).push("W3").put(yellow=(0, 4))
    assert "foul" not in table.kinds()
    assert (table.shown["walking"], table.shown["next"]) == ("yellow", "blue")


def test_pawns_may_be_moved_about_while_setting_up(at):
    table = at(players=[]).put(red=(6, 0)).put(yellow=(0, 6))
    assert "foul" not in table.kinds()
    assert (table.shown["players"], table.shown["homes"]["red"]) == (
        ["yellow", "blue", "red"],
        [6, 0],
    )


def test_start_up_waits_and_says_what_is_missing():
    table = Table(camera=False).listen().skip()
    assert table.look(lifted={"blue"}).wait(1).said() == [
        "I cannot find the piece for blue. Please stand it on the board."
    ]
    assert "start" in table.look().kinds()


def test_darkness_is_mentioned_once(at):
    table = at().listen().skip()
    for _ in range(30):
        table.wait(1).loop.handle(Observation(table.loop.t, trouble=Trouble.DARK))
    assert table.said() == ["It is too dark for me to see. Please switch on a lamp."]


def test_turns_made_while_the_camera_was_lost_are_caught_up_with(at):
    table = at()
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, "unplugged"))
    table.push("W5", look=False).put(red=(0, 3), look=False).wait(20)
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, None))
    assert table.look().kinds() == ["device", "camera-lost", "device", "camera-back", "shift", "walk"]


def test_a_corrected_tile_holds(at):
    table = at().correct(CorrectTiles({(3, 3): "NS"}))
    for arrow in ("W3", "W1", "N5"):
        table.push(arrow).look()
    assert "foul" not in table.kinds()
    assert table.shown["tiles"][3][4] == "NS"


def test_a_corrected_pawn_holds_until_it_really_moves(at):
    table = at().push("W5").correct(MovePawn("blue", (4, 6))).look().look()
    assert table.shown["pawns"]["blue"] == [4, 6]
    assert table.push("W1").put(blue=(2, 6)).shown["pawns"]["blue"] == [2, 6]
    assert "foul" not in table.kinds()


def test_whose_turn_it_is_can_be_corrected(at):
    assert at().correct(GiveTurn("blue")).push("W5").last("shift")["player"] == "blue"


def test_undo_waits_for_the_board_to_be_put_back(at):
    table = at().push("W5").put(red=(0, 3)).push("W3").put(blue=(5, 6)).listen().skip()
    said = table.menu("dragon").listen().said()
    assert "Push the spare tile back in at the middle arrow between yellow and blue." in said
    assert "Blue, put your piece back on the blue corner." in said
    assert table.look().push("E3").put(blue=(6, 6)).kinds() == []
    assert table.push("N1").last("shift") | {"t": 0} == {
        "event": "shift",
        "t": 0,
        "player": "blue",
        "arrow": "N1",
        "tile": "NSW",
    }


def test_undo_goes_back_any_number_of_turns(at):
    table, arrows = at(), ["W5", "N1", "W3", "N5"]
    for arrow in arrows:
        table.push(arrow)
    for _ in arrows:
        table.command(Command.UNDO)
    table.skip()
    for arrow in arrows[::-1]:
        table.push(Arrow(arrow).opposite)
    assert (table.kinds(), table.shown["shifts"], table.shown["next"]) == ([], 0, "red")
    assert table.command(Command.UNDO).said() == ["There is nothing to undo."]


def test_a_paused_referee_sees_nothing_until_a_button_is_pressed(at):
    table = at().menu("unicorn").skip().push("W5")
    assert table.kinds() == []
    assert table.press("hand").look().kinds() == ["accepted", "shift"]


def test_classic_counts_one_treasure_a_turn_and_home_wins(at):
    table = at(rules={"treasures": 4}).push("W5").put(red=(0, 4)).press("hand", "hand")
    assert (table.last("treasure")["left"], table.last("refused")["rule"]) == (1, "one-treasure")
    table.push("W3").push("W3").put(red=(0, 2)).press("hand")
    assert table.shown["winner"] is None
    assert table.push("W3").push("W3").put(red=(0, 0)).shown["winner"] == "red"


def test_children_need_not_return_home(at):
    table = at(rules={"treasures": 4, "return_home": False}).push("W5").put(red=(0, 4)).press("hand")
    assert table.push("W3").push("W3").press("hand").shown["winner"] == "red"


def test_a_tile_misread_as_it_went_in_has_its_turn_put_right(tmp_path):
    table = Table().push("W5", "NEW").put(red=(0, 3)).push("N3").correct(CorrectTiles({(5, 0): "EW"}))
    table.loop.finish()
    assert [turn["tile"] for turn in standing_turns(table.record)][:1] == ["EW"]
    assert check(write_lines(tmp_path / "record.jsonl", table.record)).legal


def test_a_game_begun_while_a_pawn_is_missed_on_its_dot_keeps_its_first_turn():
    table = Table(view={"lifted": ["blue"]}).wait(3)
    assert "start" not in table.kinds()
    assert table.push("W5").kinds()[-2:] == ["start", "shift"] and table.last("start")["pawns"]["blue"] == [
        6,
        6,
    ]


def test_a_pawn_that_shows_on_two_tiles_has_only_fallen_over():
    table = Table().push("W5").skip()
    table.maze = table.maze.placed({"blue": (5, 6)})
    assert "foul" not in table.look(decoys=[("blue", (6, 6), 1.0)]).kinds()


def test_a_shadow_on_the_tile_that_a_pawn_left_does_not_excuse_a_step_out_of_turn():
    table = Table().push("W5").put(red=(0, 1)).push("W1").skip().put(red=(0, 2), look=False)
    evidence = evidence_of(table.maze)
    evidence.tile_thumbnails[0, 1, :, :8] //= 2
    for _ in range(3):
        table.wait(0.6).loop.handle(Observation(table.loop.t, evidence))
    assert table.last("foul")["pawn"] == "red"


def test_playing_on_accepts_a_pawn_that_walked_from_where_the_camera_never_saw_it(at):
    table = at().correct(MovePawn("red", (2, 1))).push("W5").put(red=(4, 4))
    assert table.last("foul")["pawn"] == "red"
    assert table.push("E3").shown["pawns"]["red"] == [4, 4]
