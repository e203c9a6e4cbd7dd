"""Undos after which the board is put back slowly, badly or never."""

import random
import re

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import CELLS, Maze
from mazekeeper.store.journal import Journal
from tests.mazekeeper.referee.maze.test_interruptions import THREE, places
from tests.support.table import Table, evidence_of, latest_game
from vision.observation import Observation


def play(table, turns, seed=0):
    """Returns the maze before each turn, with that turn's arrow."""
    rng, played = random.Random(seed), []
    for _ in range(turns):
        arrow, sides = rng.choice(list(table.maze.shifts()))
        played.append((table.maze, arrow))
        if walker := table.push(arrow, sides).wait(2).look().shown["walking"]:
            table.put(**{walker: rng.choice(list(table.maze.reach(table.maze.pawns[walker])))})
    return played


def undo(table, times=1):
    for _ in range(times):
        table.command(Command.UNDO)
    return table.look().skip()


def laid_afresh():
    return Maze.shuffled(Chance(7), dict(zip(THREE, random.Random(7).sample(CELLS, 3), strict=True)))


def follows(table):
    """Whether the book keeps up with three more turns, and blames nobody."""
    play(table, 3, seed=1)
    kinds = table.kinds()
    in_step = (table.shown["tiles"], places(table)) == (table.maze.rows, table.maze.pawns)
    return in_step and "shift" in kinds and "foul" not in kinds


@pytest.fixture(params=["classic", "electronic"])
def table(request, tmp_path):
    maze = Maze.shuffled(Chance(100), THREE)
    return Table(request.param, maze, journal=lambda setup: Journal.begin(tmp_path, setup))


@pytest.mark.parametrize("times", [1, 2, 3, 5])
def test_the_players_may_leave_the_board_as_it_is_and_play_on(table, times):
    play(table, 5)
    assert follows(undo(table, times))


def test_five_turns_may_be_put_back_one_by_one_with_no_word_from_the_book(table):
    played = play(table, 5)
    undo(table, 5)
    for before, arrow in reversed(played):
        table.push(arrow.opposite, before.tiles[arrow.cells[-1]].sides).wait(20).maze = before
        table.look()
    assert {*table.kinds()} <= {"position"} and table.shown["shifts"] == 0 and follows(table)


def test_they_may_lay_the_board_afresh(table):
    play(table, 2)
    undo(table).maze = laid_afresh()
    assert "question" in table.look().wait(4).kinds() and follows(table)


@pytest.mark.parametrize("put_back", [False, True])
def test_the_accepting_of_a_rebuilt_board_may_be_undone(table, put_back):
    play(table, 2)
    before, table.maze = table.maze, laid_afresh()
    undo(table.look().wait(4).command(Command.OVERRULE).look())
    table.maze = before if put_back else table.maze
    assert table.look().wait(30).kinds() == [] and follows(table)


def test_the_board_may_be_packed_away_before_it_is_put_back(table, tmp_path):
    play(table, 2)
    undo(table)
    table = Table(table.setup.game, laid_afresh(), saved=latest_game(tmp_path))
    assert "differs" in table.kinds() and follows(table)


def pushes_back(table):
    return re.findall(r"Push the spare tile back[^.]*", " ".join(table.listen().said()))


def test_after_quick_undos_each_push_back_is_said_in_its_order():
    slow, quick = (Table().push("W3").push("N5").push("W1").listen().skip() for _ in range(2))
    one_by_one = [text for _ in range(3) for text in pushes_back(slow.command(Command.UNDO))]
    for _ in range(3):
        quick.command(Command.UNDO).wait(0.5)
    assert pushes_back(quick) == one_by_one and len({*one_by_one}) == 3


@pytest.mark.parametrize("put_back", [0, 1, 2])
def test_a_restart_reminds_of_the_pushes_back_that_are_still_to_be_made(table, tmp_path, put_back):
    played = play(table, 3)
    steps = [text for _ in range(2) for text in pushes_back(table.listen().skip().command(Command.UNDO))]
    maze = played[-put_back][0] if put_back else table.maze
    assert pushes_back(Table(table.setup.game, maze, saved=latest_game(tmp_path))) == steps[put_back:]


def test_a_push_back_that_was_made_in_a_pause_is_not_asked_for_again():
    table = Table().push("W3")
    before, _ = table.maze, table.push("N5").listen().command(Command.UNDO).command(Command.PAUSE)
    table.wait(0.2).maze = before
    table.loop.handle(Observation(table.loop.t, evidence_of(before)))
    assert pushes_back(table.skip().command(Command.PAUSE).look().press("repeat")) == []
