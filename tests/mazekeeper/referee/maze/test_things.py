"""Cards and gems on a board that is laid afresh in the middle of a game."""

from dataclasses import replace

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import Maze
from tests.support.table import Table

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
