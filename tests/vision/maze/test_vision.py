"""Single pictures and short films of drawn boards. Real photos are scored in CI, from outside."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from book.speech import Captions
from calibration.grid import Lens
from calibration.sources.pictures import read_picture
from engine.core.chance import Chance
from engine.maze import CELLS, COLOURS, CORNERS, FIXED, LOOSE, Arrow, Maze
from mazekeeper import read
from mazekeeper.api.reading import read_view_of
from mazekeeper.art import doodles
from mazekeeper.games import new_setup
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim import staging
from mazekeeper.sim.camera import Camera
from mazekeeper.sim.gestures import Gestures
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.sim.tabletop import Room, Tabletop, centre
from tests.mazekeeper.api.test_samples import assert_perfect, truth_of
from tests.support.helpers import SAMPLES, json_lines, mazekeeper, open_maze
from tests.support.table import evidence_of, refereed
from vision.maze.box import by_the_box
from vision.maze.eye import MazeEye
from vision.maze.reader import read_view
from vision.observation import Trouble

MAZE = Maze.shuffled(Chance(2), dict(zip(COLOURS, CORNERS, strict=True)), ("N", "NESW", *LOOSE[2:]))
PHOTO = SAMPLES / "frames" / "set_out.jpg"


def table(maze=MAZE, room=None, seed=1):
    return Tabletop(np.random.default_rng(seed), room or Room.plain(960, 720), maze)


def seen(tabletop):
    return read_view_of(tabletop.photograph())[0]


@pytest.mark.parametrize(
    "camera",
    [
        Camera(Lens(1280, 720), 90, tilt=45),
        Camera(Lens(1280, 720), 90, tilt=20, roll=40),
        Camera(Lens(1280, 720, bend=-0.25), 110, tilt=10),
        Camera(Lens(640, 480), 55, tilt=25),
        Camera(Lens(3840, 2160), 170, tilt=15),
    ],
    ids=["tilt", "roll", "barrel", "480p", "4K"],
)
def test_any_camera(camera):
    reading = seen(table(room=Room(camera.fitted(0.4), clutter=3)))
    assert (reading.tiles, reading.pawns) == (MAZE.rows, MAZE.pawns)


def first_frame(seed, size):
    game = staging.StagedGame(staging.Plan(seed, size=size))
    return read_view_of(next(game.film())[1])[0], game.truth["start"]


@pytest.mark.parametrize("seed", [1289, 1457])
def test_a_box_with_thin_walls_teaches_what_they_look_like(seed):
    reading, truth = first_frame(seed, (960, 720))
    assert reading.tiles == truth["tiles"]


@pytest.mark.parametrize("table", [(100244, (640, 480)), (4090, (1280, 720))], ids=["askew", "checked cloth"])
def test_a_lattice_that_is_not_the_boards_is_passed_over(table):
    reading, truth = first_frame(*table)
    assert reading.tiles == truth["tiles"]


def test_one_tile_too_many_of_a_shape_overturns_the_most_doubtful_side():
    maze = Maze.shuffled(Chance(2), {})
    sides, shown = evidence_of(maze).sides, np.ones((7, 7), bool)
    straight = next(cell for cell, tile in maze.tiles.items() if tile.sides == "NS")
    sides[straight][1] = 1.5
    assert by_the_box(sides, shown)[straight][1] < 0
    sides[straight][1] = 9
    assert by_the_box(sides, shown)[straight][1] > 0


def test_four_pawns_on_one_tile():
    maze = MAZE.placed(dict.fromkeys(COLOURS, (3, 3)))
    tabletop = table(maze, Room(Camera(Lens(1280, 720), 85, tilt=5)))
    for pawn, offset in zip(tabletop.pawns.values(), [(-1, -1), (1, -1), (1, 1), (-1, 1)], strict=True):
        pawn.offset = np.array(offset) * 0.22
    assert seen(tabletop).pawns == maze.pawns


def test_a_half_pushed_line():
    tabletop = table()
    for cell in Arrow.W3.cells:
        tabletop.pieces[MAZE.tiles[cell].id].at = centre(cell) + np.array([0.45, 0])
    reading = seen(tabletop)
    assert (reading.status, reading.line, reading.tiles[:3]) == ("mid-shift", "row 3", MAZE.rows[:3])
    assert set(Arrow.W3.cells) <= set(reading.unsure)


def without_tiles(count):
    tabletop = table()
    loose = [tile.id for cell, tile in MAZE.tiles.items() if cell not in FIXED][:count]
    return tabletop, {number: tabletop.pieces.pop(number) for number in loose}


@pytest.mark.parametrize("count", [1, 6, 33])
def test_a_board_not_laid_out_says_how_many_tiles_are_missing(count):
    reading = seen(without_tiles(count)[0])
    assert reading.status == "no-board" and f"{count} of its 49 tiles" in reading.reason


def test_start_up_waits_for_the_board_to_be_laid_out():
    tabletop, missing = without_tiles(3)
    do = Gestures(tabletop, MAZE)

    def film():
        yield from do.wait(12)
        tabletop.pieces |= missing
        yield from do.wait(1)

    events = refereed(film(), "classic")
    assert "The maze is not finished. It needs three tiles more." in [
        e["text"] for e in events if e["event"] == "say"
    ]
    assert [(e["t"] >= 12, e["tiles"]) for e in events if e["event"] == "start"] == [(True, MAZE.rows)]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda picture: picture[:, 330:], "off the picture"),
        (lambda picture: picture[:90], "No board was found"),
        (lambda picture: picture[:1, :1], "No board was found"),
        (lambda picture: picture * 0, "black"),
        (
            lambda picture: np.random.default_rng(0).integers(0, 256, picture.shape, np.uint8),
            "No board was found",
        ),
        (
            lambda picture: (np.indices(picture.shape)[:2] // 70).sum(0).astype(np.uint8) % 2 * 200,
            "No board was found",
        ),
    ],
    ids=["cut off", "table", "one pixel", "black", "noise", "chessboard"],
)
def test_nothing_is_invented(spoil, reason, tmp_path):
    cv2.imwrite(str(tmp_path / "picture.png"), spoil(read_picture(PHOTO)))
    result = mazekeeper("read", tmp_path / "picture.png", "--json")
    (line,) = json_lines(result.stdout)
    assert (
        (result.returncode, line["status"]) == (1, "no-board")
        and reason in line["reason"]
        and "tiles" not in line
    )


def test_a_grey_photo_loses_only_the_pawns_and_says_so(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), cv2.imread(str(PHOTO), cv2.IMREAD_GRAYSCALE))
    reading = read(tmp_path / "grey.png")
    assert (reading.tiles, reading.pawns) == (truth_of(PHOTO)["tiles"], {}) and "grey" in reading.note


def test_a_mirror_is_noticed():
    picture = read_picture(PHOTO)
    assert [read_view_of(p)[0].mirrored for p in (picture, picture[:, ::-1].copy())] == [False, True]


def test_a_still_board_is_hardly_ever_read_even_if_the_light_flickers_and_the_stand_wobbles():
    room = Room(Room.plain().camera, flicker=0.05, wobble=0.5)
    eye = MazeEye()
    observations = [eye.look(picture, t) for t, picture in Gestures(table(room=room), MAZE).wait(20)]
    assert 2 <= sum(bool(observation and observation.evidence) for observation in observations) <= 8


@pytest.mark.parametrize("quarters", range(4))
def test_a_board_laid_afresh_is_turned_to_put_the_homes_where_they_were(quarters):
    maze = Maze.shuffled(Chance(quarters), {"red": (0, 0), "blue": (6, 6)})
    do = Gestures(table(maze), maze)
    do.bump(quarters)
    eye = MazeEye(Maze.shuffled(Chance(9), {}).rows, homes=maze.pawns)
    assert eye.look(do.table.photograph(), 0).evidence.shapes == maze.rows


@pytest.mark.parametrize("slip", sorted(set(staging.SLIPS)))
def test_slips_are_no_fouls(slip, monkeypatch):
    monkeypatch.setattr(staging, "SLIPS", (slip,))
    game = staging.StagedGame(staging.Plan(4, turns=4, fouls=0, slips=2, size=(640, 480), plain=True))
    events = refereed(game.film(), "classic", players=game.players)
    assert_perfect(game.truth, events)


def test_a_card_is_seen_to_be_picked_up():
    maze = open_maze()
    tabletop = table(maze)
    tabletop.lay_card(maze.tiles[0, 2].id, doodles.doodle(tabletop.rng))
    do = Gestures(tabletop, maze)

    def film():
        for step in (
            do.wait(2),
            do.push("red", Arrow.W5, "EW"),
            do.walk("red", "red", (0, 2)),
            do.withdraw("red"),
            do.wait(2),
        ):
            yield from step
        tabletop.pieces[2].card = None
        for step in (do.walk("red", "red", (0, 4)), do.withdraw("red"), do.wait(3)):
            yield from step

    events = refereed(film(), "electronic")
    assert [(e["player"], e["tile"]) for e in events if e["event"] == "picked-up"] == [("red", 2)]


def gems_taken(tabletop):
    """The wizard has had gems laid on two tiles. Red fetches one, and blue stops on a bare tile."""
    do, loop = (
        Gestures(tabletop, open_maze()),
        Loop(new_setup("electronic", 0, players="red,blue"), Captions()),
    )

    def film():
        yield from do.wait(2)
        loop.match.state = replace(loop.match.state, progress=replace(loop.match.state.progress, bag_gems=2))
        for tile in (2, 30):
            yield from do.touch("red", tile)
            tabletop.lay_gems(tile, 1)
        for who, to in (("red", (0, 2)), ("blue", (4, 6)), ("red", (0, 4)), ("blue", (6, 6))):
            yield from chain(do.withdraw("red"), do.wait(2), do.push(who, Arrow.W3, do.maze.spare.sides))
            yield from chain(do.walk(who, who, to), do.withdraw(who))
            tabletop.pieces[2].gems = []
        yield from do.wait(3)

    return [
        (e.event.player, e.event.tile) for e in Rerun(loop).events(film()) if e.event.kind == "gems-taken"
    ]


def test_a_gem_is_seen_to_be_picked_up():
    assert gems_taken(table(open_maze())) == [("red", 2)]


def test_simulate_films_a_game_that_replay_gets_right(tmp_path):
    result = mazekeeper("simulate", tmp_path, "--turns", 4, "--fouls", 1, "--height", 480, "--plain")
    events = json_lines(mazekeeper(*result.stdout.split()[1:], "--json").stdout)
    assert_perfect(truth_of(tmp_path / "game-0.mp4"), events)


@pytest.mark.parametrize("leant_on", [[], [(6, 0)]])
def test_a_faint_board_that_was_good_enough_to_begin_on_is_still_watched(monkeypatch, leant_on):
    picture, faint = next(StagedGame(Plan(1, plain=True)).film())[1], []

    def faintly(*view):
        evidence = read_view(*view)
        for cell in faint:
            evidence.sides[cell] *= 0.01
        for cell in leant_on:
            evidence.covered[cell] = 9
        return evidence

    def troubles(*counts):
        eye, loose = MazeEye(), [cell for cell in CELLS if cell not in FIXED]
        for second, count in enumerate(counts):
            faint[:] = loose[:count]
            eye.look_again()
            yield eye.look(picture, float(second)).trouble

    monkeypatch.setattr("vision.maze.eye.read_view", faintly)
    assert list(troubles(10, 16, 28)) == [None, None, Trouble.UNREADABLE]
    assert list(troubles(0, 16)) == [None, Trouble.UNREADABLE]
