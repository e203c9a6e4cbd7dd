"""Cards and gems that could mislead the referee."""

from dataclasses import replace

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import Arrow, Maze
from tests.support.helpers import open_maze
from tests.support.table import Table, evidence_of
from vision.observation import Observation

PLACE = (3, 3)


def with_bags(table):
    state = table.loop.match.state
    table.loop.match.state = replace(state, progress=replace(state.progress, bag_gems=2))
    return table


@pytest.mark.parametrize("things", ["cards", "gems"])
def test_what_lay_where_a_pawn_now_stands_has_not_been_picked_up(things):
    table = with_bags(Table("electronic", Maze.shuffled(Chance(1), {"red": (0, 0), "blue": (6, 6)})))
    table.view = {things: {table.push("W5").maze.tiles[PLACE].id}}
    table.look().look().maze, table.view = Maze.shuffled(Chance(2), {"red": (0, 0), "blue": PLACE}), {}
    table.look().wait(4).look().command(Command.OVERRULE).look().push("W3").put(blue=(3, 4))
    table.put(blue=next(cell for cell in table.maze.reach((3, 4)) if cell != (3, 4))).look()
    assert not {"picked-up", "gems-taken", "foul"} & {*table.kinds()}


@pytest.mark.parametrize(("things", "called"), [("cards", False), ("gems", False), (None, True)])
def test_a_wall_that_shows_only_fairly_well_may_be_something_that_lies_across_a_doorway(things, called):
    table = Table(maze=open_maze().relaid({(0, 1): "ESW", (1, 1): "EW"}), camera=False)
    laden = {things: {table.maze.tiles[1, 1].id}} if things else {}
    pushed = table.maze.pushed(Arrow("W5"), "EW")
    for maze in [table.maze] * 3 + [pushed] * 3 + [pushed.placed({"red": (1, 1)})] * 3:
        evidence = evidence_of(maze, **laden)
        evidence.sides[1, 1, 0] = -6
        table.loop.handle(Observation(table.loop.t + 0.6, evidence))
    assert ("foul" in table.kinds()) == called
