"""The solver against brute force, and the hints against the solver."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.chance import Chance
from engine.maze import CELLS, FIXED, SHAPES, UNSEEN, Arrow, Bar, Maze, Tile, rotations
from engine.maze.hints import advise, best_walk
from engine.maze.rival import choose
from engine.maze.solver import solve
from tests.support.brute_force import breadth_first, puzzle

ARROWS = st.sampled_from(list(Arrow))


@st.composite
def mazes(draw):
    """Of any tiles, fixed ones too, with more dead ends than any box so that ways are long."""
    chance, shapes = Chance(draw(st.integers(0, 10**6))), (*SHAPES, *"NESW" * draw(st.integers(0, 3)))
    usual = FIXED if draw(st.booleans()) else {}
    rows = [[usual.get((r, c)) or chance.pick(shapes, r, c) for c in range(7)] for r in range(7)]
    maze = Maze.of(
        rows,
        {"red": chance.pick(CELLS, "red")},
        chance.pick(shapes, "spare"),
        draw(st.none() | ARROWS),
        draw(st.booleans()),
    )
    return replace(maze, bar=draw(st.none() | st.builds(Bar, ARROWS, st.integers(1, 3))))


def played(maze, moves):
    for arrow, tile, to in moves:
        assert not maze.is_closed(arrow)
        maze = maze.shift(arrow, tile).walk("red", to)
    return maze


def needing(turns, count):
    puzzles = (puzzle(seed, "hard") for seed in range(10_000))
    return [
        next(p for p in puzzles if len(solve(p[0], "red", [p[1]], turns) or []) == turns)
        for _ in range(count)
    ]


@settings(max_examples=25)
@given(mazes(), st.integers(0, 49))
def test_a_plan_is_legal_and_as_short_as_brute_force_finds(maze, goal):
    moves = solve(maze, "red", [goal], most=3)
    assert (None if moves is None else len(moves)) == breadth_first(maze, goal, 3)
    assert moves is None or played(maze, moves).under("red").id == goal


@pytest.mark.parametrize("turns", [3, 4])
def test_a_long_plan_is_legal_and_there_is_none_shorter(turns):
    for maze, goal in needing(turns, 2):
        assert played(maze, solve(maze, "red", [goal])).under("red").id == goal
        assert breadth_first(maze, goal, turns - 1) is None


def test_of_several_goals_it_takes_the_nearest_in_turns():
    for seed in range(20):
        maze, goals = puzzle(seed, "hard")[0], Chance(seed).shuffled(range(50), "goals")[:3]
        assert len(solve(maze, "red", goals)) == min(len(solve(maze, "red", [goal])) for goal in goals)


def test_a_walled_in_goal_has_no_way():
    maze = puzzle(0)[0].placed({"red": (6, 6)}).relaid({(0, 0): "NW"})
    assert solve(maze, "red", [maze.tiles[0, 0].id], most=4) is None and solve(maze, "red", []) is None


@pytest.mark.parametrize("seed", range(8))
def test_with_the_spare_unseen_the_first_move_holds_whatever_it_is(seed):
    real, goal = puzzle(seed)
    for arrow, tile, to in solve(replace(real, spare=Tile(real.spare.id, UNSEEN)), "red", [goal])[:1]:
        assert tile == UNSEEN
        for sides in rotations(real.spare.sides):
            played(real, [(arrow, sides, to)])


@pytest.mark.parametrize("turns", [2, 3, 4])
def test_hints_and_the_hard_rival_arrive_in_the_fewest_turns(turns):
    for start, goal in needing(turns, 3):
        hinted = rivals = start
        for left in range(turns, 0, -1):
            hint, call = (
                advise(hinted, "red", [goal], ahead=True),
                choose(rivals, "red", [goal], "hard", "red"),
            )
            assert (hint.walk.turns, hint.walk.goal) == (left, goal)
            hinted, rivals = (
                played(hinted, [(hint.arrow, hint.sides, hint.to)]),
                rivals.shift(call.arrow, call.sides),
            )
            rivals = rivals.walk("red", best_walk(rivals, rivals.pawns["red"], [goal], ahead=True).to)
        assert hinted.under("red").id == rivals.under("red").id == goal
