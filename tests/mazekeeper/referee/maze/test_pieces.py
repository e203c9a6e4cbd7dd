"""Toys for pawns, on drawn tables."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from book.speech import Captions
from engine.maze import COLOURS, CORNERS, USUAL_HOMES, Arrow
from engine.maze.moves import LineUp
from mazekeeper import check, replay
from mazekeeper.art.toys import toy
from mazekeeper.games import new_setup
from mazekeeper.games.maze import SayWhoPlays
from mazekeeper.referee.maze.pieces import toys_at_home
from mazekeeper.session.inputs import Commanded, Corrected
from mazekeeper.session.loop import Loop
from mazekeeper.session.report_buffer import ReportBuffer
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.gestures import Gestures
from mazekeeper.sim.tabletop import Room, Tabletop
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.journal import Journal
from mazekeeper.store.recording import Recorder
from tests.support.helpers import open_maze, write_lines
from tests.support.marking import standing_turns
from tests.support.table import latest_game, recorded, refereed
from vision.maze.locate import locate
from vision.maze.pieces import by_look, figures
from vision.observation import Observation

DOTS = dict(zip(CORNERS, USUAL_HOMES, strict=True))


def with_toys(**toys):
    """Each colour's piece, as its paint and its kind, on its corner. None is the plain pawn."""
    maze = open_maze(**{colour: corner for corner, colour in DOTS.items() if colour in toys})
    table = Tabletop(np.random.default_rng(3), Room.plain(), maze, dots=DOTS)
    for colour, piece in toys.items():
        if piece:
            table.pawns[colour].figure = toy(np.random.default_rng(list(piece[0].encode())), *piece)
    return Gestures(table, maze)


def walk(do, who, to):
    return chain(do.walk(who, who, to), do.withdraw(who), do.wait(2.5))


def turn(do, who, arrow, to):
    yield from chain(do.push(who, Arrow(arrow), do.maze.spare.sides), do.withdraw(who), do.wait(1))
    yield from walk(do, who, to)


def of_kind(kind, events):
    return [event for event in events if event["event"] == kind]


@pytest.mark.parametrize("kind", ["carved", "brick", "standee"])
def test_a_toy_goes_by_its_corners_colour_whatever_its_own(kind):
    do = with_toys(red=("turquoise", kind), blue=("purple", "turned"))
    steps = do.wait(2), turn(do, "red", "W3", (0, 3)), turn(do, "blue", "W3", (5, 6))
    events = refereed(chain(*steps, walk(do, "red", (0, 5)), walk(do, "red", (0, 3))))
    assert of_kind("start", events)[0]["pawns"] == {"red": [0, 0], "blue": [6, 6]}
    assert [(t["player"], t["to"]) for t in standing_turns(events)] == [("red", [0, 3]), ("blue", [5, 6])]
    assert [(foul["rule"], foul["pawn"]) for foul in of_kind("foul", events)] == [("out-of-turn", "red")]
    assert not of_kind("look-alike", events)


def test_pieces_that_cannot_be_told_apart_are_said_to_be_so_before_the_game():
    events = refereed(with_toys(red=("purple", "turned"), blue=("purple", "turned")).wait(40))
    (alike,) = of_kind("look-alike", events)
    assert {alike["player"], alike["other"]} == {"red", "blue"}
    assert any("look alike" in said["text"] for said in of_kind("say", events))


def test_a_toy_joins_a_game_that_has_begun():
    do = with_toys(red=("turquoise", "carved"), yellow=("black", "turned"), blue=("purple", "turned"))
    do.table.pawns["yellow"].on = None
    steps = do.wait(2), turn(do, "red", "W3", (0, 3)), walk(do, "yellow", (0, 6))
    events = refereed(chain(*steps, turn(do, "yellow", "W3", (0, 5))))
    assert events[-1]["pawns"] == {"red": [0, 3], "yellow": [0, 5], "blue": [6, 6]}
    assert not of_kind("foul", events)


def test_toys_are_known_again_the_next_evening_and_in_a_report(tmp_path):
    do = with_toys(red=("turquoise", "carved"), blue=("purple", "turned"))
    setup = new_setup("classic", 0)
    first = Loop(setup, Captions(), Journal.begin(tmp_path, setup))
    list(Rerun(first).events(chain(do.wait(2), turn(do, "red", "W3", (0, 3)))))

    second = Loop(setup, Captions(), saved=latest_game(tmp_path))
    events, reports = recorded(second), ReportBuffer(second)
    list(Rerun(second).events(chain(do.wait(2), turn(do, "blue", "W3", (5, 6)))))
    assert events[-1]["pawns"] == {"red": [0, 3], "blue": [5, 6]}
    assert not of_kind("differs", events)

    (tmp_path / "report.zip").write_bytes(reports.report(setup, second.view))
    assert list(replay(tmp_path / "report.zip"))[-1]["pawns"] == events[-1]["pawns"]


@pytest.mark.parametrize(("told", "met"), [((), {"blue"}), (("red", "blue"), {"red", "blue"})])
def test_a_faint_toy_is_met_on_the_corner_of_a_player_who_is_known_to_play(told, met):
    evidence = locate(
        with_toys(red=("turquoise", "carved"), blue=("purple", "turned")).table.photograph()
    ).evidence
    figures(evidence, 4).odds[0, 0] = 1
    assert toys_at_home(evidence, told).keys() == met


@pytest.mark.parametrize("misleading", [1, 6])
def test_toys_whose_dots_do_not_show_go_by_the_colours_that_are_known_to_play(misleading):
    do = with_toys(red=("turquoise", "carved"), yellow=("black", "turned"), blue=("purple", "turned"))
    evidence = locate(do.table.photograph()).evidence
    dots = figures(evidence, 4).dots
    dots[::6, ::6] = 0
    dots[0, 0, COLOURS.index("green")] = misleading
    assert toys_at_home(evidence, ("red", "yellow", "blue")) == do.maze.pawns


def test_plain_pawns_among_toys_name_the_corners_whose_dots_they_hide():
    dots = dict(zip(CORNERS, ("blue", "yellow", "red", "green"), strict=True))  # not the usual order
    maze = open_maze(**{colour: corner for corner, colour in dots.items()})
    table = Tabletop(np.random.default_rng(3), Room.plain(), maze, dots=dots)
    table.pawns["blue"].figure = toy(np.random.default_rng(0), "purple", "turned")
    assert toys_at_home(locate(table.photograph()).evidence, ()) == maze.pawns


class Watched:
    """A drawn table, of which the referee gets one view after each gesture."""

    def __init__(self, do, game="classic", told=True, folder=None):
        self.do, self.folder = do, folder
        self.setup = new_setup(game, 0, players=list(do.maze.pawns) if told else [], surprises=False)
        self.loop = Loop(self.setup, Captions(), folder and Journal.begin(folder, self.setup))
        self.events = recorded(self.loop)

    def restart(self):
        self.loop = Loop(self.setup, Captions(), saved=latest_game(self.folder))
        self.events = recorded(self.loop)
        return self.show()

    def show(self, film=(), misread=None):
        list(chain(film, *map(self.do.withdraw, self.do.maze.pawns)))
        evidence = locate(self.do.table.photograph()).evidence
        if misread:
            misread(evidence)
        self.loop.handle(Observation(self.loop.t + 1, evidence))
        return self

    def push(self, who, arrow):
        return self.show(self.do.push(who, Arrow(arrow), self.do.maze.spare.sides))

    def walk(self, who, to):
        return self.show(self.do.walk(who, who, to))


def misnamed(sureness, **game):
    """Four toys, whose corners are at first all taken for the ones opposite."""

    def misread(evidence):
        dots = figures(evidence, 4).dots
        dots[::6, ::6] = 0
        dots[0, 0, COLOURS.index("blue")] = sureness

    paints = {"red": "turquoise", "yellow": "black", "blue": "purple", "green": "orange"}
    do = with_toys(**{colour: (paint, "turned") for colour, paint in paints.items()})
    return Watched(do, **game).show(misread=misread)


@pytest.mark.parametrize("sureness", [1, 3], ids=["guessed", "believed"])
def test_toys_that_hide_their_dots_are_named_by_the_first_that_walks(sureness, tmp_path):
    table = misnamed(sureness)
    for who, arrow in ("red", "W3"), ("yellow", "W5"), ("blue", "W3"), ("green", "W5"), ("red", "W3"):
        table.push(who, arrow)
    assert of_kind("start", table.events)[0]["pawns"]["blue"] == [0, 0]
    table.walk("red", (0, 3)).push("yellow", "W5").walk("yellow", (0, 5)).loop.finish()
    turns = [(turn["player"], tuple(turn["to"])) for turn in standing_turns(table.events)]
    assert turns == [
        *((colour, corner) for corner, colour in DOTS.items()),
        ("red", (0, 3)),
        ("yellow", (0, 5)),
    ]
    assert table.loop.match.state.board.homes == {colour: corner for corner, colour in DOTS.items()}
    assert not of_kind("foul", table.events)
    assert check(write_lines(tmp_path / "record.jsonl", table.events)).legal


@pytest.mark.parametrize("game", ["classic", "electronic"])
@pytest.mark.parametrize("told", [True, False], ids=["told", "untold"])
def test_misnamed_toys_are_renamed_in_either_game_with_or_without_an_order(game, told):
    table = misnamed(3, game=game, told=told).push("red", "W3").walk("red", (0, 3))
    table.push("yellow", "W5").walk("yellow", (0, 5)).loop.finish()
    turns = [(turn["player"], turn["to"]) for turn in standing_turns(table.events)]
    assert turns == [("red", [0, 3]), ("yellow", [0, 5])]
    assert not of_kind("foul", table.events)


@pytest.mark.parametrize("restart", [False, True], ids=["at once", "after a restart"])
def test_toys_keep_their_right_names_when_the_turn_that_showed_them_is_undone(restart, tmp_path):
    table = misnamed(3, folder=tmp_path).push("red", "W3").walk("red", (0, 3))
    table.loop.handle(Commanded(table.loop.t, "undo"))
    if restart:
        table.restart()
    table.walk("red", (0, 0)).show(table.do.push("red", Arrow("E3"), table.do.maze.spare.sides))
    table.show().push("red", "W5").walk("red", (0, 2))
    assert table.loop.match.state.board.maze.pawns == table.do.maze.pawns
    assert not of_kind("foul", table.events) and not of_kind("differs", table.events)


def test_toys_that_were_misnamed_when_the_game_was_left_are_renamed_the_next_evening(tmp_path):
    table = misnamed(3, folder=tmp_path).push("red", "W3").restart().walk("red", (0, 3)).show()
    assert table.loop.match.state.board.maze.pawns == table.do.maze.pawns
    assert not of_kind("foul", table.events)


def test_a_toy_that_passed_for_a_plain_pawn_on_its_dot_is_followed_once_it_walks():
    def as_red(evidence):
        evidence.pawn_odds[0, 0] = 8, -9, -9, -9

    table = Watched(with_toys(red=("purple", "turned"), blue=None)).show(misread=as_red)
    assert not table.loop.referee.notes.learnt.looks
    table.push("red", "W3").walk("red", (0, 3)).show()
    assert table.loop.referee.notes.learnt.looks.keys() == {"red", "blue"}
    assert table.loop.match.state.board.maze.pawns == {"red": (0, 3), "blue": (6, 6)}


@pytest.mark.parametrize(("covered", "met"), [(-0.5, set()), (-9, {"red"})])
def test_a_finger_on_a_corner_is_no_toy_if_that_colours_pawn_is_out_on_the_board(covered, met):
    evidence = locate(with_toys(red=("turquoise", "carved")).table.photograph()).evidence
    evidence = replace(evidence, covered=np.full((7, 7), -9.0))
    evidence.covered[0, 0], evidence.odds_of("red")[3, 3] = covered, 8
    assert toys_at_home(evidence, ()).keys() == met


def two_toys():
    return with_toys(red=("turquoise", "carved"), blue=("purple", "turned"))


def test_toys_that_pass_for_each_others_pawns_go_by_their_corners():
    do = two_toys()
    evidence = locate(do.table.photograph()).evidence
    evidence.pawn_odds[0, 0, COLOURS.index("blue")] = evidence.pawn_odds[6, 6, COLOURS.index("red")] = 6
    figures(evidence, 4).plain[::6, ::6] = -1
    assert toys_at_home(evidence, ("red", "blue")) == do.maze.pawns


def test_bare_dots_are_not_taken_for_toys_while_the_pawns_are_out_on_the_board():
    maze = open_maze(red=(2, 2), blue=(4, 4))
    table = Tabletop(np.random.default_rng(3), Room.plain(), maze, dots=DOTS)
    evidence = locate(table.photograph()).evidence
    evidence.pawn_odds[2, 2, COLOURS.index("red")] = evidence.pawn_odds[4, 4, COLOURS.index("blue")] = 6
    figures(evidence, 4).odds[::6, ::6], figures(evidence, 4).plain[::6, ::6] = 3, -3
    assert toys_at_home(evidence, ("red", "blue")) == {}


def test_a_toy_that_did_not_show_on_its_corner_is_known_when_it_walks():
    def misread(evidence):
        figures(evidence, 4).odds[0, 0] = -2

    table = Watched(two_toys()).show(misread=misread)
    assert not of_kind("start", table.events)
    list(table.do.push("red", Arrow("W3"), table.do.maze.spare.sides))
    table.walk("red", (0, 3)).push("blue", "W5")
    assert of_kind("start", table.events)[0]["pawns"] == {"red": [0, 0], "blue": [6, 6]}
    assert [(turn["player"], turn["to"]) for turn in standing_turns(table.events)] == [("red", [0, 3])]


@pytest.mark.parametrize(("who", "walks"), [("red", [[0, 3]]), ("blue", [])])
def test_a_toy_that_passes_for_a_finger_is_followed_but_never_accused(who, walks):
    def misread(evidence):
        evidence.covered[0, 3] = 2
        for derived in "hidden", "unreadable", "unclear":
            vars(evidence).pop(derived, None)

    table = Watched(two_toys()).show().push("red", "W3")
    table.show(table.do.walk(who, who, (0, 3)), misread).show((), misread).show((), misread)
    assert [walk["to"] for walk in of_kind("walk", table.events)] == walks
    assert not of_kind("foul", table.events)


@pytest.mark.parametrize(
    ("cell", "tile", "hidden"),
    [
        pytest.param((3, 3), 5, False, id="a standee"),
        pytest.param((3, 3), -5, True, id="a biscuit"),
        pytest.param((3, 0), 5, True, id="a fingertip"),
    ],
)
def test_among_toys_what_stands_on_one_inner_tile_is_no_hand(cell, tile, hidden):
    evidence = replace(locate(two_toys().table.photograph()).evidence)
    evidence.covered[cell], evidence.tile[cell] = 2, tile
    assert by_look(evidence, {"red": figures(evidence).looks[0, 0]}).hidden[cell] == hidden


def test_a_toy_is_named_for_the_player_who_moves_it_if_its_dot_cannot_be_read():
    def misread(evidence):
        figures(evidence).dots[::6, ::6] = 0

    table = misnamed(3).push("red", "W3")
    table.show(table.do.walk("red", "red", (0, 3)), misread)
    assert [(walk["player"], walk["to"]) for walk in of_kind("walk", table.events)] == [("red", [0, 3])]


def test_a_toy_that_sets_out_in_anothers_turn_keeps_the_name_that_its_dot_gives_it():
    table = Watched(two_toys()).show().push("red", "W3").walk("blue", (5, 6)).show().show()
    assert [(foul["rule"], foul["pawn"]) for foul in of_kind("foul", table.events)] == [
        ("out-of-turn", "blue")
    ]


def test_a_plain_pawn_may_begin_away_from_its_corner_among_toys():
    do = with_toys(red=("turquoise", "carved"), blue=None)
    list(do.walk("blue", "blue", (3, 3)))
    assert of_kind("start", Watched(do).show().events)[0]["pawns"] == {"red": [0, 0], "blue": [3, 3]}


def test_a_toy_that_does_not_show_is_followed_once_the_family_has_named_it():
    do = with_toys(red=("turquoise", "carved"), yellow=("black", "turned"), blue=("purple", "turned"))
    do.table.pawns["yellow"].on, loop = None, Loop(new_setup("classic", 0), Captions())
    steps = do.wait(3), turn(do, "red", "W3", (0, 3)), turn(do, "blue", "W3", (5, 6))
    steps += walk(do, "yellow", (0, 6)), turn(do, "yellow", "W3", (0, 5))
    taps = Corrected(8, LineUp(("blue", "yellow", "red")))
    events = list(map(stamped_json, Rerun(loop, corrections=[taps]).events(chain(*steps))))
    assert of_kind("start", events)[0]["pawns"].keys() == {"red", "blue"}
    turns = [(t["player"], t["to"]) for t in standing_turns(events)]
    assert turns == [("red", [0, 3]), ("blue", [5, 6]), ("yellow", [0, 5])]
    assert not of_kind("foul", events)


def test_an_order_that_was_tapped_in_a_recording_holds_in_its_replay(tmp_path):
    do, recorder = with_toys(red=None, blue=None), Recorder(tmp_path, new_setup("classic", 0))
    for t, picture in chain(do.wait(3), turn(do, "blue", "W3", (6, 6))):
        recorder.frame(t, picture)
    assert [t["player"] for t in standing_turns(replay(tmp_path))] == ["red"]
    recorder.correction(2.5, SayWhoPlays(do="line-up", order=("blue", "red"), version=""))
    assert [t["player"] for t in standing_turns(replay(tmp_path))] == ["blue"]
