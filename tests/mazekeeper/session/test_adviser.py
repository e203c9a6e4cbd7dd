"""Hints and the rival."""

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import UNSEEN, Arrow, Maze, Tile, rotations
from engine.maze.classic.game import Seek, SetTreasures
from engine.maze.hints import advise
from engine.maze.pictures import NameTile
from mazekeeper import check
from mazekeeper.sim.family import Family
from tests.support.duels import duel
from tests.support.helpers import write_lines
from tests.support.table import Table


def afters(maze):
    return [maze.shift(*shift) for shift in maze.shifts()]


def arrives(maze, goal):
    return maze.find(goal) in maze.reach(maze.pawns["red"])


@pytest.mark.parametrize("ahead", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_a_hint_arrives_exactly_when_brute_force_does(seed, ahead):
    maze = Maze.shuffled(
        Chance(seed), {"red": (seed % 7, seed % 5)}, ("N", "NESW", *["NS", "NE", "NES", "NE"] * 8)
    )
    maze, goal = maze.pushed(list(Arrow)[seed % 12], maze.spare.sides), seed * 7 % 50
    advice = advise(maze, "red", [goal], ahead)
    ends_on = maze.shift(advice.arrow, advice.sides).walk("red", advice.to).under("red")
    assert advice.arrives == any(arrives(after, goal) for after in afters(maze)) == (ends_on.id == goal)


@pytest.mark.parametrize("seed", range(12))
def test_a_hint_that_promises_next_turn_keeps_its_word(seed):
    maze, goal = Maze.shuffled(Chance(seed), {"red": (0, 0)}), 24 + seed
    advice = advise(maze, "red", [goal], ahead=True)
    later = maze.shift(advice.arrow, advice.sides).walk("red", advice.to)
    could = any(arrives(after, goal) for after in afters(later))
    assert advice.arrives or could == (advice.walk.turns == 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_hint_holds_whatever_the_unseen_spare_is(seed):
    real = Maze.shuffled(Chance(seed), {"red": (0, 0)})
    advice = advise(Maze(real.tiles, Tile(49, UNSEEN), real.pawns), "red", [24])
    assert advice.sides == UNSEEN
    assert all(
        advice.to in (after := real.shift(advice.arrow, s)).reach(after.pawns["red"])
        for s in rotations(real.spare.sides)
    )


@pytest.mark.parametrize("ask", [lambda table: table.press("hint"), lambda table: table.menu("fairy")])
def test_a_nudge_comes_first_and_the_exact_move_second(ask):
    table = Table("electronic").push("W5").put(red=(0, 3)).listen().skip()
    nudge = ask(table).last("hint")
    assert not nudge["exact"] and "the edge between" in nudge["text"] and "push in at" not in nudge["text"]
    hint = ask(table.listen()).last("hint")
    assert hint["exact"] and "push in at the" in hint["text"] and hint["player"] == "blue"
    table.push(hint["arrow"], hint["tile"]).put(blue=tuple(hint["to"]))
    assert table.shown["pawns"]["blue"] == hint["to"] and not table.loop.referee.objection
    assert not ask(table).last("hint")["exact"], "a new turn starts with a nudge again"


def test_in_the_classic_game_the_hint_leads_to_the_treasure_that_was_shown():
    table = Table().press("hint")
    assert "Show me on the page" in table.last("hint")["text"]
    hint = table.correct(Seek("red", 21)).press("hint", "hint").last("hint")
    table.push(hint["arrow"], hint["tile"] or None).put(red=tuple(hint["to"]))
    assert table.maze.under("red").id == 21
    assert table.press("hand").shown["seeking"] == []


def make_calls(table, answer, child):
    """Somebody does what the rival calls, and `child` has a turn whenever the book says so."""
    for _ in range(3000):
        for event in table.wait(1).news():
            match event:
                case {"event": "rival-shift", "arrow": arrow, "tile": tile}:
                    table.push(arrow, tile or None)
                case {"event": "rival-walk", "to": [row, column]}:
                    table.put(blue=(row, column))
                case {"event": "rival-asks"}:
                    answer(event["goal"])
                case {"event": "whose-turn"}:
                    child()
                case {"event": "refused" | "foul" | "question"}:
                    raise AssertionError(event)
        if table.shown["winner"]:
            break
    return table.shown["winner"]


def idle_turn(table):
    table.push(*next(iter(table.maze.shifts())))


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_one_child_plays_a_classic_game_against_the_book(level, tmp_path):
    table = Table(
        maze=Maze.shuffled(Chance(4), {"red": (0, 0), "blue": (6, 6)}),
        rivals=f"blue={level}",
        rules={"treasures": 6},
    )
    cards = [16, 10, 30]
    idle_turn(table)
    winner = make_calls(table, lambda _: table.correct(Seek("blue", cards.pop())), lambda: idle_turn(table))
    assert winner == "blue" and table.shown["treasures"] == {"blue": 3} and not cards
    assert check(write_lines(tmp_path / "record.jsonl", table.record)).legal


@pytest.mark.parametrize("seed", range(3))
def test_the_rival_fetches_delivers_and_wins_the_electronic_game(seed):
    box = Family(seed, ["red", "blue"], 12)
    rules = {"slots": 9, "extra_walk": 0.3, "extra_turn": 0.3}
    table = Table("electronic", maze=box.maze, seed=seed, rivals="blue=hard", rules=rules)
    places = box.lairs | {thing: tile for tile, thing in box.things.items()}
    idle_turn(table)
    winner = make_calls(
        table, lambda name: table.correct(NameTile(places[name], name)), lambda: idle_turn(table)
    )
    rewards = [event for event in table.record if event["event"] == "reward"]
    assert winner == "blue" and {event["player"] for event in rewards} == {"blue"}
    taken = [event["object"] for event in table.record if event["event"] == "rival-takes"]
    assert {event["object"] for event in rewards if event["reason"] == "object"} <= set(taken)
    assert {"object", "chest"} & {event["reason"] for event in rewards}


def test_the_child_starts_and_the_rival_waits_for_the_walk():
    table = Table(players=(), rivals="red").listen()
    assert table.shown["next"] == "blue"
    table.correct(Seek("red", 24)).push("W5").listen().wait(5)
    assert "rival-shift" not in table.kinds()
    assert "rival-shift" in table.put(blue=(5, 6)).listen().wait(5).kinds()


def test_the_rival_makes_do_with_another_shift_and_an_undo_brings_its_call_back():
    table = Table(rivals="blue=hard").correct(Seek("blue", 24)).push("W5").put(red=(0, 3)).listen().wait(6)
    call = table.last("rival-shift")
    table.push("N1" if call["arrow"] != "N1" else "N3").listen().wait(2)
    assert not table.loop.referee.objection and table.shown["walking"] == "blue"
    assert table.command(Command.UNDO).press("hint").last("rival-shift")["arrow"] == call["arrow"]


def test_a_rival_whose_question_gets_no_answer_plays_on():
    table = Table(rivals="blue").push("W5").put(red=(0, 3)).listen().wait(6)
    assert table.last("rival-asks")["goal"] == "treasure"
    assert "rival-shift" in table.listen().wait(21).kinds()


def test_the_hard_rival_beats_the_easy_one():
    assert (
        sum(
            duel(seed, *(("hard", "easy") if seed % 2 == 0 else ("easy", "hard"))) == seed % 2
            for seed in range(6)
        )
        >= 5
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_hint_for_next_turn_names_a_goal_that_opens(seed):
    maze = Maze.shuffled(Chance(seed), {"red": (0, 0)}, ["NS", "NE"] * 17)
    advice = advise(maze, "red", [48, 44, 34, 24, 20], ahead=True)
    there = maze.shift(advice.arrow, advice.sides).walk("red", advice.to)
    pushed = (there.pushed(arrow, sides) for arrow in Arrow for sides in rotations(there.spare.sides))
    assert advice.walk.turns != 2 or any(arrives(after, advice.walk.goal) for after in pushed)


def test_a_hint_between_a_players_push_and_her_walk_is_hers_though_a_rival_is_next():
    table = Table("classic", rivals={"blue": "hard"}).correct(Seek("red", 24)).push("W5").skip()
    hint = table.command(Command.HINT).last("hint")
    assert (hint["player"], hint["arrow"]) == ("red", None) and "rival-shift" not in table.kinds()


def test_the_walk_is_still_shown_after_the_push_that_was_advised():
    table = Table("classic").correct(Seek("red", 21)).command(Command.HINT).command(Command.HINT)
    hint = table.last("hint")
    shown = table.push(hint["arrow"], hint["tile"]).loop.adviser.shown
    assert (shown.exact, shown.arrow, list(shown.to)) == (True, None, hint["to"])
    assert table.put(red=shown.to).loop.adviser.shown is None


def test_nobody_is_asked_for_a_treasure_who_has_none_left():
    assert Table("classic").correct(SetTreasures("blue", 12)).shown["seeking"] == ["blue"]
