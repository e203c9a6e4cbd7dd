"""Rough tables: low cameras, idle hands, the spare, and boards that are not ours."""

from dataclasses import replace
from itertools import chain, pairwise

import cv2
import numpy as np
import pytest

from calibration.grid import Lens
from engine.maze import CELLS, Arrow, Maze, rotations
from mazekeeper.api.reading import read_view_of
from mazekeeper.sim.camera import Camera
from mazekeeper.sim.gestures import Gestures
from mazekeeper.sim.habits import HABITS
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.sim.tabletop import Room, Tabletop, centre
from tests.support.helpers import ROWS, open_maze
from tests.support.marking import marks
from tests.support.table import refereed
from vision import aim
from vision.maze.eye import MazeEye
from vision.maze.locate import locate

WIDE = Room(Camera(Lens(1280, 720), 75, tilt=15))


def table(maze=None, room=WIDE, **options):
    return Tabletop(np.random.default_rng(1), room, maze or open_maze(), **options)


@pytest.mark.parametrize("habit", HABITS)
def test_a_game_with_each_habit(habit):
    seed = 6 if habit == "pointing" else 5  # in the other game, the finger covers the foul
    game = StagedGame(Plan(seed, 4, fouls=1, slips=0, size=(640, 480), plain=True, habits=frozenset([habit])))
    events = refereed(game.film(), players=game.players)
    score = marks(game.truth, events)
    assert (score["wrong_turns"], score["fouls_called"], score["false_fouls"]) == (0, 1, 0)
    assert not {"question", "cannot-see"} & {event["event"] for event in events}


@pytest.mark.parametrize(("tilt", "advice"), [(30, []), (60, ["low"]), (68, ["steep"])])
def test_a_low_camera_is_told_how_to_stand(tilt, advice):
    picture = table(room=Room(Camera(Lens(1280, 720), 120, 12, tilt).fitted(0.7))).photograph()
    assert [word for word in aim.advice(picture, locate(picture).grid) if word in ("low", "steep")] == advice


@pytest.mark.parametrize(("sides", "degrees"), [("NE", 0), ("EW", 25), ("NES", -30)])
def test_the_spare_is_read_where_it_lies(sides, degrees):
    maze = Maze.of(ROWS, {"red": (0, 0), "blue": (6, 6)}, spare=sides)
    tabletop = table(maze)
    tabletop.pieces[maze.spare.id].degrees = degrees
    assert read_view_of(tabletop.photograph())[0].spare == sides


def test_no_spare_is_invented_and_one_that_is_laid_down_later_is_read():
    tabletop, spare = table(), open_maze().spare.id
    piece, do = tabletop.pieces.pop(spare), Gestures(tabletop, open_maze())

    def film():
        yield from do.wait(2)
        tabletop.pieces[spare] = piece
        yield from chain(do.reach("red", centre((3, 6))), do.withdraw("red"), do.wait(2))

    told = [
        (e["event"], e.get("spare", e.get("tile")))
        for e in refereed(film())
        if e["event"] in ("start", "spare")
    ]
    assert told == [("start", None), ("spare", "EW")]


def test_the_first_shift_is_exact_though_a_pawn_is_carried_round_onto_the_new_tile():
    maze = open_maze(red=(5, 6), blue=(6, 6))
    do = Gestures(table(maze), maze)
    steps = do.wait(2), do.push("red", Arrow.W5, "NS"), do.carry_round("red"), do.withdraw("red"), do.wait(2)
    events = refereed(chain(*steps), players="red,blue")
    assert next(event for event in events if event["event"] == "start")["spare"] in rotations("NS")
    assert [event["tile"] for event in events if event["event"] == "shift"] == ["NS"]


@pytest.mark.parametrize(("pictured", "fouls"), [(True, ["tile-turned"]), (False, [])])
def test_two_like_tiles_swapped_are_noticed_if_their_pictures_differ(pictured, fouls):
    maze = open_maze()
    ids = [maze.tiles[cell].id for cell in ((1, 1), (3, 2))]
    tabletop = table(maze, pictured=set(ids) if pictured else set())
    do, (one, other) = Gestures(tabletop, maze), (tabletop.pieces[number] for number in ids)

    def film():
        yield from chain(do.wait(2), do.push("red", Arrow.W5, "EW"), do.withdraw("red"), do.wait(2))
        yield from do.touch("red", ids[0])
        one.at, other.at = other.at, one.at
        yield from chain(do.touch("red", ids[0]), do.withdraw("red"), do.wait(4))

    assert [event["rule"] for event in refereed(film()) if event["event"] == "foul"] == fouls


def readings(film):
    """The second of each, and whether a hand was in it."""
    eye = MazeEye(twice=False)
    views = (eye.look(picture, t) for t, picture in film)
    return [(view.t, view.evidence.hidden.any()) for view in views if view and view.evidence]


def test_a_push_is_read_once_its_hand_has_gone_and_not_before():
    do = Gestures(table(), open_maze())
    seen = readings(chain(do.wait(2), do.push("red", Arrow.W5, "EW"), do.withdraw("red"), do.wait(1)))
    assert [hand for t, hand in seen if t > 2] == [False]


def test_a_push_is_read_while_another_hand_stays():
    do = Gestures(table(), open_maze())

    def film():
        yield from do.wait(2)
        do.trace("blue")
        yield from chain(do.push("red", Arrow.W1, "EW"), do.withdraw("red"), do.wait(1))

    assert [event["arrow"] for event in refereed(film()) if event["event"] == "shift"] == ["W1"]


@pytest.mark.parametrize("nudge", [0.3, 0.4])
def test_a_board_that_is_bumped_under_hands_is_not_read_through_the_old_grid(nudge):
    do = Gestures(table(), open_maze())

    def film():
        yield from do.wait(2)
        for cell in (0, 0), (0, 6), (6, 2):
            do.lean_on(cell)
        yield from chain(do.reach("red", centre((2, 2))), do.reach("blue", centre((4, 4))), do.wait(1))
        do.table.camera = replace(do.table.camera, aim=(3.5 + nudge, 3.5))
        yield from do.wait(3)

    eye = MazeEye()
    seen = [o for t, picture in film() if (o := eye.look(picture, t)) and o.evidence]
    assert seen[-1].t > do.t - 2
    assert max(abs(o.evidence.drift[o.evidence.anchors]).mean() for o in seen) < 0.1


def five_by_five():
    tabletop = table()
    for cell in CELLS:
        if {0, 6} & set(cell):
            del tabletop.pieces[open_maze().tiles[cell].id]
    tabletop.pawns.clear()
    board = tabletop._board
    tabletop._board = replace(board, picture=cv2.resize(board.picture, None, fx=0.73, fy=0.73))
    return tabletop


def test_a_board_of_five_by_five_is_named_as_such():
    tabletop = five_by_five()
    assert "5 x 5" in read_view_of(tabletop.photograph())[0].reason
    said = [e["text"] for e in refereed(Gestures(tabletop, open_maze()).wait(30)) if e["event"] == "say"]
    assert any("five rows of five" in line for line in said)
    assert not any("whole board" in line for line in said)


def test_a_game_goes_on_with_a_corner_off_the_picture_though_the_board_is_then_turned():
    do = Gestures(table(room=Room.plain(640, 480)), open_maze())
    arrows = ["W1", "W3", "W5", "N1", "N3", "N5"] * 3

    def film():
        yield from do.wait(2)
        camera = do.table.camera = replace(do.table.camera, bearing=135, aim=(3.5, 5.3))
        for number, arrow in enumerate(arrows):
            if number == 16:
                do.table.camera = replace(camera, bearing=225, aim=(5.3, 3.5))
            yield from do.wait(2)
            yield from chain(do.push("red", Arrow(arrow), do.maze.spare.sides), do.withdraw("red"))
        yield from do.wait(2)

    events = refereed(film())
    assert [event["reason"] for event in events if event["event"] == "cannot-see"] == ["cut-off"]
    assert [event["arrow"] for event in events if event["event"] == "shift"] == arrows


@pytest.mark.parametrize("seed", [9, 10])
def test_a_view_that_was_read_just_as_a_hand_left_is_soon_read_again(seed):
    game, eye = StagedGame(Plan(seed, 4, fouls=1, slips=0, size=(640, 480), plain=True)), MazeEye(twice=False)
    seen = [view for t, picture in game.film() if (view := eye.look(picture, t))]
    assert max(later.t - view.t for view, later in pairwise(seen) if view.fleeting) < 1.5
