"""Each rule is taught once, when it first matters, and only to a family that is new to the game."""

import pytest

from book.script import languages
from engine.maze.electronic import events
from engine.maze.events import Order
from mazekeeper.session.inputs import Chosen
from mazekeeper.store.journal import Journal
from mazekeeper.store.setup import Choices
from tests.support.helpers import open_maze
from tests.support.occasions import MidGame, occasions
from tests.support.table import Table, latest_game

PLAIN = {"first_visit_gem": 0, "chest_given": 0}
LESSONS = ("visit", "fetch", "one-object", "pile", "scroll", "castle", "closed-arrow", "closed-line")


def lessons(table):
    """Those that have been begun since this was last asked."""
    wordings = table.loop.book.script.wordings
    said = table.listen().said()
    return [key for line in said for key in LESSONS if any(w in line for w in wordings(f"lesson-{key}"))]


def begun(played_before=False, **options):
    table = Table("electronic", rules=PLAIN, **options)
    table.loop.book.memory.played_before = played_before
    return table.press("castle")


def test_each_rule_comes_when_it_first_matters():
    table = begun()
    assert lessons(table) == ["visit"]
    assert lessons(table.push("W5")) == ["closed-arrow"]
    assert lessons(table.put(red=(0, 3)).press("giant")) == ["fetch"]
    assert lessons(table.push("W3")) == []
    assert lessons(table.put(blue=(5, 6)).press("dragon")) == ["one-object"]
    assert lessons(table.press("hand")) == ["pile"]
    assert [lesson for _ in range(8) for lesson in lessons(table.push("W1"))] == ["scroll"]


def test_the_scroll_is_explained_as_soon_as_the_far_corner_is_within_reach():
    table = begun(maze=open_maze(red=(0, 0), blue=(0, 3))).listen().push("W5").listen().skip()
    assert lessons(table.push("W5")) == ["scroll"]


def test_a_family_that_skipped_the_opening_still_hears_of_the_buttons():
    table = Table("electronic")
    assert [lesson for _ in range(3) for lesson in lessons(table.push("W5"))] == ["visit", "closed-arrow"]


def test_a_blind_book_teaches_every_rule_too():
    table = begun(camera=False)
    heard = lessons(table)
    for button in ("giant", "dragon", "fairy", "hand", *["giant", "dragon"] * 4):
        heard += lessons(table.press(button))
    assert sorted(heard) == sorted(set(LESSONS) - {"closed-line"})


def test_a_family_that_has_played_before_is_taught_nothing():
    table = begun(played_before=True).listen().push("W5").listen().put(red=(0, 3)).press("giant").listen()
    assert lessons(table.press("hand").listen().push("W3")) == []


@pytest.mark.parametrize(("both_ends", "lesson"), [(False, "closed-arrow"), (True, "closed-line")])
def test_the_closed_arrow_is_taught_as_the_house_rules_have_it(both_ends, lesson):
    assert lessons(Table(rules={"close_both_ends": both_ends}).press("castle").listen().push("W5")) == [
        lesson
    ]


def test_a_lesson_gives_way_to_a_foul_and_gets_one_more_try():
    table = Table().press("castle").listen().push("W5", look=False)
    table.loop.book.speech.mouth.finished = lambda _: False
    assert table.look().put(red=(3, 3)).last("say")["text"] == table.last("foul")["text"]
    del table.loop.book.speech.mouth.finished
    table.put(red=(0, 0)).listen().skip()
    assert [lessons(table.push(arrow)) for arrow in ("W3", "W1")] == [["closed-arrow"], []]


def test_no_lesson_comes_again_in_another_language_or_after_a_restart(tmp_path):
    table = Table(journal=lambda setup: Journal.begin(tmp_path, setup)).press("castle").listen()
    assert lessons(table.push("W5")) == ["closed-arrow"]
    table.loop.handle(Chosen(table.loop.t, Choices(language="de")))
    assert lessons(table.push("W3")) == []
    table.loop.journal.close()
    assert lessons(Table(maze=table.maze, saved=latest_game(tmp_path)).listen().push("W1")) == []


@pytest.mark.parametrize("language", languages())
def test_every_reward_and_order_names_its_player(language):
    game = MidGame(language=language, names="red=Mia, blue=Tom")
    kinds = events.Reward | Order | events.Bonus | events.ChestGiven | events.KeyFull
    for _, event in occasions():
        if isinstance(event, kinds | events.ObjectsReturn | events.RivalTakes) and vars(event).get("player"):
            name = {"red": "Mia", "blue": "Tom"}[event.player]
            binding = [line.text for _ in range(12) for line in game.lines(event) if line.if_cut]
            assert binding and [text for text in binding if name not in text] == []
