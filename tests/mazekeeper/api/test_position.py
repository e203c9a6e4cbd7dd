"""The maze as other programs have it."""

import io
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import mazekeeper
from engine.maze import CELLS, SHAPES, Arrow, Bar
from mazekeeper import IllegalMove, NoPath, OutOfTurn, Position, Reversal, Unusable, WrongTile
from tests.support.helpers import ROWS, open_maze

OPEN = Position.of(ROWS, {"red": (0, 0), "blue": (6, 6)}, spare="EW", closed="S3")


def test_every_public_name_is_there():
    assert all(hasattr(mazekeeper, name) for name in mazekeeper.__all__)
    assert sorted(name for names in mazekeeper._NAMES.values() for name in names) == sorted(
        mazekeeper.__all__
    )


def test_the_legal_moves_are_just_those_that_can_be_played():
    def playable(move):
        try:
            return bool(OPEN.play(move))
        except IllegalMove:
            return False

    every = [(arrow, tile, to) for arrow in Arrow for tile in ("NS", "EW", "NE") for to in CELLS]
    assert sorted(OPEN.legal_moves) == sorted(filter(playable, every))


@pytest.mark.parametrize(
    ("move", "player", "error"),
    [
        (("W5", "EW", (0, 3)), "blue", OutOfTurn),
        (("S3", "EW", (0, 0)), None, Reversal),
        (("W5", "NE", (0, 0)), None, WrongTile),
        (("W5", "EW", (3, 3)), "red", NoPath),
    ],
)
def test_each_illegality_has_its_error(move, player, error):
    with pytest.raises(error, match=error.rule):
        OPEN.play(move, player)


def test_a_move_changes_nothing_but_gives_the_next_position():
    before = str(OPEN)
    after = OPEN.seeking((5, 6)).play(["w5", "we", [0, 3]])
    assert (after.player, after.pawns["red"], after.closed, after.spare) == ("blue", (0, 3), "E5", "NSW")
    assert str(OPEN) == before and str(after).endswith("blue@66 red@03>spare")


@given(st.integers(0, 1000), st.lists(st.integers(0, 10_000), max_size=5), st.sampled_from([*CELLS, None]))
def test_a_position_comes_back_from_its_line(seed, choices, goal):
    position = Position.start(("green", "red", "yellow"), seed).seeking(goal)
    for choice in choices:
        position = position.play((moves := position.legal_moves)[choice % len(moves)])
    again = Position(f"  {position}\r\n".upper())
    assert again == position == pickle.loads(pickle.dumps(position)) and hash(again) == hash(position)
    assert (again.tiles, again.goals, again.legal_moves) == (
        position.tiles,
        position.goals,
        position.legal_moves,
    )


def test_the_line_holds_house_rules_and_the_witchs_bar():
    maze = replace(open_maze(), closed_arrow=Arrow.N1, close_both_ends=True, bar=Bar(Arrow.W3, 2))
    position = Position(str(Position._at(maze, ["red"], {})))
    assert {move.arrow for move in position.legal_moves} == set(Arrow) - {"N1", "S1", "W3"}
    with pytest.raises(Reversal):
        position.play(("W3", "EW", (0, 0)))


def test_an_unknown_spare_may_be_any_tile():
    assert {move.tile for move in Position(str(Position.of(ROWS, {"red": (0, 0)}))).legal_moves} == set(
        SHAPES
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: Position(None),
        lambda: Position("rnbqkbnr/pppppppp w"),
        lambda: Position(str(OPEN).replace("blue", "red")),
        lambda: Position(str(OPEN).replace("blue", "mauve")),
        lambda: Position.of(None, None),
        lambda: Position.of(ROWS[:6], {"red": (0, 0)}),
        lambda: Position.of(ROWS, {"red": (7, 0)}),
        lambda: Position.start(3),
        lambda: Position.start(["red", "red"]),
        lambda: OPEN.play(None),
        lambda: OPEN.play(("N2", "EW", (0, 0))),
        lambda: OPEN.play(("N1", 5, (0, 0))),
        lambda: OPEN.play(("N1", "EW", (0.5, 0))),
        lambda: OPEN.reach("green"),
        lambda: OPEN.solve("owl"),
    ],
)
def test_what_is_no_position_or_move_is_unusable(call):
    with pytest.raises(Unusable):
        call()


def test_its_picture_shows_where_the_pawns_are():
    picture = Image.open(io.BytesIO(OPEN._repr_png_()))
    assert picture.tobytes() == OPEN.picture().tobytes()
    moved = OPEN.play(("W5", "EW", (0, 3))).picture()
    assert picture.getpixel((80, 88)) == moved.getpixel((236, 88)) != moved.getpixel((80, 88))
