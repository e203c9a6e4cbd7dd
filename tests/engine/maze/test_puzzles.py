"""Puzzles for one child, through the real referee and book."""

import pytest

from book.magic_book import Command
from common.errors import Unusable
from engine.core.actions import GiveTurn
from engine.core.chance import Chance
from engine.maze import CELLS, CORNERS, FIXED, Maze
from engine.maze.moves import MovePawn
from engine.maze.pictures import TREASURES, NameTile, Recognise
from engine.maze.solver import solve
from mazekeeper import check
from mazekeeper.games import new_setup
from tests.support.brute_force import breadth_first
from tests.support.table import Table


def puzzles(seed=3, pawns=None, **choices):
    maze = Maze.shuffled(Chance(seed), pawns or {"red": (0, 0)})
    return Table("puzzles", maze, players=(), seed=seed, view={}, **choices)


def goal_of(table):
    return table.loop.match.state.progress.goal


def solve_it(table, colour="red"):
    for arrow, tile, to in solve(table.maze, colour, [goal_of(table)]):
        table.push(arrow, tile).put(**{colour: to})
    return table


def dawdle(table):
    """A push that leaves the pawn off its goal."""
    return table.push(
        *next(s for s in table.maze.shifts() if table.maze.pushed(*s).under("red").id != goal_of(table))
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_star_brings_a_harder_puzzle_that_takes_just_so_many_pushes(seed):
    table, asked = solve_it(puzzles(seed)), []
    while not table.shown["winner"]:
        asked.append(pushes := table.shown["pushes"])
        assert breadth_first(table.maze, goal_of(table), pushes) == pushes
        solve_it(table)
    assert all(pushes <= due for pushes, due in zip(asked, (1, 2, 2, 2, 2, 3, 3), strict=True))
    assert asked[0] == 1 and max(asked) >= 2 and table.shown["stars"] == 8
    assert "eight stars" in " ".join(table.listen().said()) and check(table.record).legal
    assert not {"foul", "question", "refused"} & {event["event"] for event in table.record}


def test_one_push_too_many_is_no_foul_and_wins_no_star():
    table = solve_it(puzzles(rules={"pushes": [1, 1, 3]}))
    solve_it(dawdle(dawdle(table)))
    assert table.last("puzzle-overrun") and not table.last("puzzle-solved")["star"]
    assert (table.shown["solved"], table.shown["stars"], table.shown["pushes"]) == (2, 1, 1)


def test_the_camera_referees_it():
    table = dawdle(puzzles())
    walled_off = next(cell for cell in CELLS if cell not in table.maze.reach(table.maze.pawns["red"]))
    assert table.put(red=walled_off).last("foul")["rule"] == "no-path" and not table.shown["solved"]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "one push"), ("de", "einem Zug"), ("fr", "une poussée")]
)
def test_a_known_picture_is_the_goal_and_is_named(language, words):
    table = puzzles(language=language)
    for cell, name in zip(
        (cell for cell in CELLS if cell not in CORNERS and cell not in FIXED), TREASURES, strict=False
    ):
        table.loop.match.do(Recognise(table.maze.tiles[cell].id, name))
    name = format(table.wait(1).loop.book.script.word(table.shown["picture"])).split()[-1].split("'")[-1]
    assert any(name[:-1] in line and words in line for line in table.listen().said())


def test_the_castle_gives_another_and_an_undo_brings_the_first_back():
    table = puzzles().listen()
    first = goal_of(table)
    assert goal_of(table.press("castle")) != first and table.shown["solved"] == 0
    assert goal_of(table.listen().skip().command(Command.UNDO)) == first
    assert "one push" in " ".join(table.listen().said())


def test_a_hint_leads_there():
    table = solve_it(puzzles()).press("hint", "hint")
    hint = table.last("hint")
    assert "your goal" in hint["text"]
    assert table.push(hint["arrow"], hint["tile"]).put(red=tuple(hint["to"])).shown["stars"] == 2


def test_other_pawns_only_stand_about_and_any_of_them_can_take_over():
    table = puzzles(pawns={"red": (0, 0), "blue": (6, 6)})
    assert table.last("start")["players"] == ["red"]
    solve_it(solve_it(table)).correct(GiveTurn("blue"))
    assert table.last("puzzle")["player"] == "blue" and table.shown["players"] == ["blue"]
    assert solve_it(table, "blue").shown["solved"] == 3 and check(table.record).legal


def test_a_correction_keeps_the_puzzle_true():
    table = solve_it(solve_it(puzzles()))
    table.correct(NameTile(goal_of(table), "owl"))
    for cell in (3, 3), (6, 0), table.maze.find(goal_of(table)):
        board = table.correct(MovePawn("red", cell)).loop.match.state.board
        assert table.shown["pushes"] == len(solve(board.maze, "red", [goal_of(table)])) > 0


@pytest.mark.parametrize("pushes", ["[]", "[0]", "[5]", "3"])
def test_house_rules_that_make_no_puzzles_are_refused(tmp_path, pushes):
    (rules := tmp_path / "rules.toml").write_text(f"pushes = {pushes}")
    with pytest.raises(Unusable, match="pushes"):
        new_setup("puzzles", 0, rules)
