import re
from itertools import pairwise

import pytest

from book.magic_book import Command
from book.narrators.landmarks import Landmarks
from book.script import Script
from engine.maze import CELLS, Arrow
from tests.support.table import Table

HOMES = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6), "green": (6, 0)}


def blind(**options):
    return Table("electronic", camera=False, rules={"first_visit_gem": 0, "chest_given": 0}, **options).wait(
        0.1
    )


@pytest.mark.parametrize(
    ("arrow", "words"),
    [
        ("N1", "the arrow next to the red corner, on the way to yellow"),
        ("N5", "the arrow next to the yellow corner, on the way to red"),
        ("W3", "the middle arrow between red and green"),
        ("S1", "the arrow next to the green corner, on the way to blue"),
        ("E1", "the arrow next to the yellow corner, on the way to blue"),
    ],
)
def test_arrows_are_named_by_corners(arrow, words):
    assert format(Landmarks(Script(), HOMES).arrow(arrow)) == words


@pytest.mark.parametrize("homes", [HOMES, {"red": (0, 0)}])
def test_every_place_has_a_name_of_its_own_with_no_coordinates(homes):
    marks = Landmarks(Script(), homes)
    names = [format(marks.cell(cell)) for cell in CELLS] + [format(marks.arrow(arrow)) for arrow in Arrow]
    assert len(set(names)) == 61
    assert not any(letter.isdigit() for name in names for letter in name)


def test_a_place_by_its_landmarks():
    words = "the spot two tiles from the blue corner towards green, and one tile inwards"
    assert format(Landmarks(Script(), HOMES).cell((5, 4))) == words


def test_no_wording_is_heard_twice_running():
    script = Script()
    lines = [script.line("thanks", "giant", player="Mia", object="it") for _ in range(20)]
    assert len(set(lines)) >= 4 and all(one != other for one, other in pairwise(lines))


@pytest.mark.parametrize(("box", "mentions"), [("electronic", "footprints"), ("classic", "troll")])
def test_the_set_up_goes_step_by_step(box, mentions):
    table = blind(box=box).skip()
    steps = [table.press("hand").said() for _ in range(7)]
    assert all(len(step) == 1 for step in steps)
    assert mentions in str(steps) and "three gems" in str(steps)
    assert "youngest" in table.listen().said()[-1]
    assert table.press("hand").last("refused")["rule"] == "dweller-first"


def test_the_set_up_can_be_skipped():
    table = blind().press("castle")
    assert "youngest" in table.listen().last("say")["text"]
    assert "knock" not in table.kinds()


def test_on_a_classic_box_the_pictures_play_the_parts():
    table = blind(box="classic").press("giant")
    assert "the troll" in table.last("say")["text"]


def test_repeat_jumps_from_an_introduction_to_the_wish():
    table = blind().press("giant").skip().press("repeat")
    assert table.loop.book.speech.current.topic == "wish"


def test_repeat_stops_other_speech_and_says_nothing():
    table = blind().skip().press("repeat").wait(10)
    assert [event["event"] for event in table.news()] == ["accepted"]


def test_repeat_in_silence_says_the_reward_again_with_no_new_effect():
    table = blind().press("giant").listen().skip().press("hand").listen()
    *first, lesson = table.said()
    news = table.press("repeat").listen().news()
    assert [event["text"] for event in news if event["event"] == "say"] == first and "pile" in lesson
    assert "reward" not in [event["event"] for event in news]


def test_a_press_is_answered_at_once_and_a_reward_that_it_cuts_off_is_recalled_as_a_reminder():
    table = blind().press("giant", "hand")
    while "gems" not in table.wait(0.1).last("say")["text"]:
        pass
    reward = table.last("say")["text"]
    table.skip().press("dragon")
    assert table.last("say")["speaker"] == "dragon"
    assert table.listen().said()[-1] == f"Only a reminder, so do not do it twice. {reward}"


def test_quick_players_lose_chatter_but_no_reward():
    table = blind()
    for dweller in ("giant", "dragon", "fairy"):
        table.press(dweller, "hand")
    heard = table.skip().listen().said()
    assert sum(bool(re.search("(two|three|four) gems", line, re.I)) for line in heard) == 3
    assert not any("I am" in line for line in heard)


def test_three_slow_repeats_do_not_open_the_menu():
    table = blind()
    for _ in range(3):
        table.press("repeat").wait(2)
    assert not table.loop.book.menu_open


def test_the_menu_closes_by_itself():
    table = blind().press("repeat", "repeat", "repeat")
    assert table.loop.book.menu_open
    assert not table.listen().wait(16).loop.book.menu_open


def test_the_menu_steps_through_the_volumes():
    table = blind().menu("gnome")
    assert table.loop.book.speech.mouth.volume < 1
    assert table.press("gnome", "gnome", "gnome").loop.book.speech.mouth.volume == 1


@pytest.mark.parametrize(("button", "command"), [("hand", Command.NEW_GAME), ("chest", Command.QUIT)])
def test_leaving_a_game_takes_a_second_and_different_button(button, command):
    assert blind().menu(button).press(button, "castle").loop.leaving is None
    table = blind().menu(button)
    assert table.loop.leaving is None and "the castle" in table.last("say")["text"]
    assert table.press("castle").listen().loop.leaving is command and table.loop.over
