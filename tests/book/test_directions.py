"""Places are named as a parent would name them, and counted only for whoever asks again."""

import random

import pytest

from book.narrators.directions import Directions
from book.narrators.landmarks import Landmarks
from book.script import Manner, Script, languages
from engine.core.chance import Chance
from engine.maze import CELLS, CORNERS, Arrow, Maze
from engine.maze.classic.game import Seek
from engine.maze.moves import LineUp
from engine.maze.pictures import TREASURES, NameTile
from mazekeeper.sim.players import HOMES
from tests.support.fouling import KNOWN, directions
from tests.support.helpers import open_maze
from tests.support.listener import Listener
from tests.support.table import Table

COUNTED = "tiles from the"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("known", [0, 6, 24])
def test_every_tile_and_arrow_has_a_name_that_fits_it_alone(language, known):
    rng, script = random.Random(known), Script(language, manner=Manner(names={"red": "Mia"}))
    maze = Maze.shuffled(Chance(known), {colour: rng.choice(CELLS) for colour in HOMES} if known else {})
    pictures = dict(zip(rng.sample(sorted(set(CELLS) - set(CORNERS)), known), TREASURES, strict=False))
    told = Directions(script, Landmarks(script, HOMES), pictures, maze.pawns)
    listener = Listener(script, maze, HOMES, {maze.tiles[cell].id: name for cell, name in pictures.items()})
    assert [listener.places(format(told.tile(cell))) for cell in CELLS] == [{cell} for cell in CELLS]
    assert [listener.places(format(told.arrow(arrow), "dat")) for arrow in Arrow] == [{a} for a in Arrow]


@pytest.mark.parametrize(("seed", "known"), [*enumerate(KNOWN)])
def test_the_mend_of_a_foul_is_found_from_its_words(seed, known):
    told = list(directions(seed, known, languages()[seed % 2], turns=5))
    assert told and [each.understood for each in told] == [{each.meant} for each in told]


def strayed(*named, **choices):
    """Red stood on (0, 2), and has jumped a wall."""
    table = Table(maze=open_maze(red=(0, 2), blue=(0, 3)), names="blue=Tom", **choices)
    for tile, name in named:
        table.correct(NameTile(tile, name))
    return table.push("W5").put(red=(3, 3))


def test_a_piece_goes_back_to_where_it_was_or_to_the_picture_there():
    assert "back to the tile where you were, next to Tom's piece." in strayed().last("foul")["text"]
    assert "back to the tile with the owl." in strayed((2, "owl")).last("foul")["text"]


def test_a_piece_that_had_walked_goes_back_to_where_the_walk_began():
    table = strayed().put(red=(0, 5)).put(red=(3, 3))
    assert "where your walk began" in table.last("foul")["text"]


def test_tiles_are_counted_when_repeat_asks_again():
    table = strayed().listen()
    first = table.last("foul")["text"]
    (again,) = table.skip().press("repeat").listen().said()
    assert again == first.partition("the tile")[0] + "the spot two tiles from the red corner towards yellow."


def test_the_first_turned_tile_says_how_to_ask_again():
    table = Table().push("W5").listen().skip()
    lawful, table.maze = table.maze, table.maze.relaid({(1, 2): "NE"})
    foul, tip = table.look().listen().said()
    assert COUNTED not in foul and "press repeat" in tip
    assert [COUNTED in line for line in table.press("repeat").listen().said()] == [True]
    table.maze = lawful
    table.look().listen().skip().maze = lawful.relaid({(1, 1): "SW"})
    assert ["diagonally next to the red corner" in line for line in table.look().listen().said()] == [True]


def test_a_hint_names_its_walk_on_the_board_as_it_will_lie_and_counts_at_the_third_asking():
    table = Table(maze=open_maze(red=(0, 0), blue=(6, 6)))
    pictures = dict(zip((8, 10, 12, 22, 26, 36, 38, 40), TREASURES, strict=False))
    for tile, name in pictures.items():
        table.correct(NameTile(tile, name))
    for sought in (11, 17, 23, 29):
        hint = table.correct(Seek("red", sought)).press("hint", "hint").last("hint")
        walk = table.listen().said()[-1]
        pushed = table.maze.pushed(Arrow(hint["arrow"]), hint["tile"] or table.maze.spare.sides)
        listener = Listener(
            table.loop.book.script, pushed, HOMES, pictures, {"your-piece": pushed.pawns["red"]}
        )
        words = listener.direction(walk, "hint-arrives" if hint["turns"] == 1 else "hint-nearer", "to")
        assert listener.places(words) == {tuple(hint["to"])}
    assert "the spot " in table.press("hint").last("hint")["text"]


def test_a_picture_that_is_in_the_box_twice_is_no_landmark():
    table = Table("electronic").correct(NameTile(9, "bread")).correct(NameTile(10, "harp"))
    assert table.loop.view.pictured() == {10: "harp"}


def test_a_pawn_that_sits_out_is_no_landmark():
    table = Table(maze=open_maze(red=(0, 0), blue=(3, 3), green=(6, 0))).correct(LineUp(("red", "green")))
    assert Directions.of(Script(), table.loop.view).pieces.keys() == {"red", "green"}
