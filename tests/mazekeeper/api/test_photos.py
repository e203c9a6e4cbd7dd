"""Asking about photos: `check` of two, `solve`, and what `read` takes."""

import shutil
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from calibration.sources.pictures import write_picture
from engine.maze import COLOURS, Arrow, rotations, turned
from mazekeeper import Position, Unusable, check, check_turn, read, replay, solve
from mazekeeper.api.comparing import TurnVerdict, compare
from mazekeeper.api.photos import Photo
from mazekeeper.sim.photos import FOULS, Photographer, photographed, staged_turn
from mazekeeper.store.boxes import amend_box
from tests.support.brute_force import breadth_first
from tests.support.helpers import SAMPLES, json_lines, mazekeeper
from tests.support.photo_games import PhotoGame

TURN = next(
    turn
    for turn in map(staged_turn, range(99))
    if len(turn.before.pawns) == 2
    and turn.after.pawns[turn.player] != turn.arrow.carries(turn.before.pawns[turn.player])
)
ABSENT = next(colour for colour in COLOURS if colour not in TURN.before.pawns)
OTHER = next(colour for colour in TURN.before.pawns if colour != TURN.player)


@cache
def pictures():
    """Of one table: before a turn, after it, and after some other things."""
    photographer, before, after = (
        Photographer(np.random.default_rng(0), TURN.before, plain=True),
        TURN.before,
        TURN.after,
    )
    second = next(shift for shift in after.shifts() if shift[0].line != TURN.arrow.line)
    mazes = {
        "before": before,
        "after": after,
        "again": before,
        "two turns": after.pushed(*second),
        "no push": before.placed({OTHER: (3, 3)}),
        "no walk": after.placed({TURN.player: TURN.arrow.carries(before.pawns[TURN.player])}),
    }
    return {name: photographer.photo(maze) for name, maze in mazes.items()}


@cache
def photo(name):
    return Photo.of(pictures()[name], spare=False)


def verdict(name, player=TURN.player):
    return TurnVerdict.of(compare(photo("before"), photo(name), player, None)[0])


@pytest.fixture
def files(tmp_path):
    for name in ("before", "after"):
        write_picture(tmp_path / f"{name}.JPG", pictures()[name])
    return tmp_path / "before.JPG", tmp_path / "after.JPG"


def test_a_legal_turn_is_named_as_in_the_first_photo_and_drawn(files, tmp_path):
    done = mazekeeper("check", *files, "--json", "--picture", tmp_path / "turn.png")
    (seen,), tile = json_lines(done.stdout), TURN.after.tiles[TURN.arrow.cells[0]].sides
    wanted = {"legal": True, "rule": None, "player": TURN.player, "arrow": TURN.arrow, "tile": tile}
    assert (
        done.returncode == 0
        and (wanted | {"to": list(TURN.after.pawns[TURN.player])}).items() <= seen.items()
    )
    assert (cv2.imread(str(tmp_path / "turn.png")) == (40, 200, 255)).all(-1).sum() > 500, "the arrow"


@pytest.mark.parametrize("rule", FOULS)
def test_each_foul_is_called(rule):
    turn = staged_turn(10 + FOULS.index(rule), rule)
    seen = check_turn(*photographed(turn, 1, plain=True), player=turn.player, closed=turn.before.closed_arrow)
    assert (seen.legal, seen.rule) == (False, rule) and str(seen).startswith("Not legal: ")


@pytest.mark.parametrize(("name", "reason"), [("again", "No push shows"), ("two turns", "More has changed")])
def test_no_turn_or_several_is_said_so(name, reason):
    assert verdict(name).legal is None and reason in verdict(name).reason


def test_a_walk_with_no_push_is_out_of_turn_and_a_push_with_no_walk_is_legal():
    assert (verdict("no push").rule, verdict("no push").pawn) == ("out-of-turn", OTHER)
    assert verdict("no walk", None).legal and str(verdict("no walk")).endswith("nobody walked.")


def test_a_pawn_beside_a_hand_is_not_accused():
    seen, covered = photo("no push"), np.full((7, 7), -9.0)
    covered[3, 4] = covered[3, 2] = 9
    held = replace(seen, view=replace(seen.view, evidence=replace(seen.view.evidence, covered=covered)))
    found = TurnVerdict.of(compare(photo("before"), held, TURN.player, None)[0])
    assert found.legal is None and "A hand is in the way" in found.reason


def test_a_pawn_that_is_pushed_out_and_not_yet_carried_round_is_no_foul():
    before = TURN.before.placed({OTHER: (end := TURN.arrow.cells[-1])})
    photographer = Photographer(np.random.default_rng(0), before, plain=True)
    both = photographer.photo(before), photographer.photo(TURN.after.placed({OTHER: end}))
    assert check_turn(*both, player=TURN.player).legal


def test_a_pawn_whose_foot_is_behind_another_on_its_tile_is_not_accused():
    turn = staged_turn(seed := 710610)  # in the first photo, red seems to stand a tile further back
    assert turn.after.pawns["red"] == turn.after.pawns["blue"]
    assert check_turn(*photographed(turn, seed), player=turn.player).legal


def test_a_player_who_has_no_pawn_is_not_accused():
    assert verdict("no walk", ABSENT).legal is None and ABSENT in verdict("no walk", ABSENT).reason


def test_a_mirrored_or_grey_second_photo_and_one_of_no_board():
    before, after = pictures()["before"], pictures()["after"]
    assert check_turn(before, after[:, ::-1], player=TURN.player).to == TURN.after.pawns[TURN.player]
    assert "grey" in check_turn(before, cv2.cvtColor(after, cv2.COLOR_BGR2GRAY)).reason
    assert check_turn(before, after[:200]).reason.startswith("The second photo: No board")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([0], "two photos"),
        ([0, 1, 1], "two photos"),
        ([0, "a.jsonl"], "a.jsonl"),
        (["a.jsonl", "--player", "red"], "--player is for a turn"),
        ([0, 1, "--closed", "W2"], "not an arrow"),
        ([0, 1, "--picture", 1], "would overwrite"),
    ],
)
def test_check_names_what_it_cannot_use(files, words, cause):
    done = mazekeeper("check", *(files[word] if isinstance(word, int) else word for word in words))
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_replay_of_photos_says_that_they_are_too_far_apart(files, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for number, file in enumerate(files):
        shutil.copy(file, folder / f"{number}.jpg")
    with pytest.raises(Unusable, match="too far apart to follow"):
        list(replay(folder))
    shutil.copy(files[0], folder / "1.jpg")
    assert list(replay(folder))[-1]["event"] == "end"


def test_solve_gives_the_fewest_turns_and_a_picture_of_each(files, tmp_path):
    maze = replace(TURN.before, pawns={"red": TURN.before.pawns[TURN.player]})
    cell, tile = next((c, t) for c, t in maze.tiles.items() if breadth_first(maze, t.id, 1) is None)
    options = "--to", f"{cell[0]},{cell[1]}", "--closed", maze.closed_arrow, "--picture", tmp_path / "way.png"
    done = mazekeeper("solve", files[0], "--player", TURN.player, *options, "--json")
    turns = json_lines(done.stdout)[0]["turns"]
    assert done.returncode == 0 and len(turns) == breadth_first(maze, tile.id, 3)
    for turn in turns:
        maze = maze.shift(Arrow(turn["arrow"]), turn["tile"]).walk("red", tuple(turn["to"]))
    height, width, _ = cv2.imread(str(tmp_path / "way.png")).shape
    assert maze.under("red").id == tile.id and width > 0.8 * len(turns) * height


def test_a_spare_out_of_view_is_told_from_the_box_or_else_asked_for():
    def cropped(picture):
        """To the board, without what lies beside it."""
        corners = np.array(read(picture).corners)
        return picture[:, : int(corners[:, 0].max()) + 15]

    assert read(picture := cropped(pictures()["before"])).spare is None
    assert solve(picture, start="0,0", to=(6, 6)).spare in rotations(TURN.before.spare.sides)
    odd = TURN.before.relaid({(1, 1): "NESW"})
    picture = cropped(Photographer(np.random.default_rng(0), odd, plain=True).photo(odd))
    with pytest.raises(Unusable, match="--spare"):
        solve(picture, start=(0, 0), to=(6, 6))
    assert solve(picture, start=(0, 0), to=(6, 6), spare="sn").turns


def test_solve_finds_a_taught_picture_by_our_name_or_the_familys():
    seen = photo("before")
    cell = max(
        ((1, 1), (1, 5), (3, 3), (5, 1), (2, 4), (4, 2)),
        key=lambda c: (
            c not in TURN.before.pawns.values(),
            seen.view.evidence.close_up.patch(c)[10:22, 10:22].std(),
        ),
    )
    with pytest.raises(Unusable, match="owl has not been taught"):
        solve(seen.picture, player=TURN.player, to="owl")
    amend_box("classic", "classic", {"owl": seen.view.evidence.close_up.patch(cell)}, {"owl": "Hedda"})
    assert [solve(seen.picture, player=TURN.player, to=name).goal for name in ("The Owl", "hedda")] == [
        cell
    ] * 2


def test_solve_says_why_there_is_no_answer():
    picture = pictures()["before"]
    assert f"No {ABSENT} pawn" in solve(picture, player=ABSENT, to=(0, 0)).reason
    assert solve(picture[:200], player="red", to=(0, 0)).turns is None
    assert solve(picture, start=(2, 2), to=(2, 2)).turns == []


def test_read_takes_an_array_or_an_image_as_it_takes_the_file():
    wanted, image = read(file := SAMPLES / "frames" / "set_out.jpg"), Image.open(file)
    upright = Image.Exif()
    upright[274] = 6
    (sideways := image.transpose(Image.Transpose.ROTATE_90)).info["exif"] = upright.tobytes()
    readings = (
        read(image.convert("RGBA")),
        read(sideways),
        read(np.asarray(image), rgb=True),
        read(cv2.imread(str(file))),
    )
    assert {(str(each.tiles), str(each.pawns)) for each in readings} == {
        (str(wanted.tiles), str(wanted.pawns))
    }
    assert isinstance(position := wanted.position("green"), Position) and position.player == "green"
    assert read(np.zeros((1, 1), np.uint8)).status == "no-board"


@pytest.mark.parametrize(
    "wrong",
    [
        None,
        3,
        b"a.jpg",
        {"event": "start"},
        [1],
        "a\0b",
        np.zeros((9, 9)),
        np.zeros((9, 9, 2), np.uint8),
        np.zeros((0, 9), np.uint8),
    ],
    ids=repr,
)
def test_a_wrong_type_is_unusable(wrong):
    for call in (
        read,
        check,
        replay,
        lambda it: check_turn(it, it),
        lambda it: solve(it, player="red", to=(0, 0)),
    ):
        with pytest.raises(Unusable):
            call(wrong)


def test_a_game_is_refereed_from_one_photo_a_turn():
    game = PhotoGame(1, plain=True)
    played = [game.turn() for _ in range(3)]
    lawful, cell = game.maze, next(c for c in ((1, 1), (3, 3), (5, 5)) if c not in game.maze.pawns.values())
    for game.maze in lawful.relaid({cell: turned(lawful.tiles[cell].sides, 1)}), lawful:
        game.show()
    played.append(game.turn())
    assert game.finish() == played
    assert [e.get("rule") for e in game.record if e["event"] in ("foul", "mended", "question")] == [
        "tile-turned",
        None,
    ]
