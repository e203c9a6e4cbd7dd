"""Evening after evening, the book has new things to say, and remembers the family."""

import json
import shutil

import pytest

from book.adventures import OURS, PARTS, ours
from book.magic_book import Command
from book.script import languages
from common.errors import Notice
from mazekeeper.session.chronicler import Chronicler
from mazekeeper.sim.players import EVERY_SHIFT
from mazekeeper.store.chronicle import chronicle_file, load_chronicle
from tests.support.helpers import ROOT
from tests.support.listening_family import alone, evenings, heard_before, of_grimelda
from tests.support.table import Table


def test_two_first_games_share_few_sentences():
    one, other = (alone(seed, tries=EVERY_SHIFT).said for seed in (1, 2))
    assert heard_before(one, other) <= 0.2 and min(*of_grimelda(one), *of_grimelda(other)) >= 5


def test_the_tenth_evening_is_fresh_and_leaves_room_to_talk():
    *earlier, tenth = games = list(evenings(10))
    assert [game.loop.setup.adventure for game in games] == [*OURS, *OURS]
    assert heard_before(tenth.said, [line for game in earlier for line in game.said]) <= 0.3
    assert all(min(of_grimelda(game.said)) >= 5 for game in games)
    assert sum(game.talk for game in games) <= sum(game.loop.t for game in games) / 3
    opening = " ".join(text for _, text in games[1].said[:3]).lower()
    assert "mia" in opening and "tom" in opening and "last" in opening
    assert sum(load_chronicle().wins.values()) == 10


@pytest.mark.parametrize("name", OURS)
def test_an_adventure_has_every_part_in_every_language_and_a_twist_of_its_own(name):
    adventure = ours(name)
    parts = set(PARTS) - ({"twist"} if name == OURS[0] else set())
    assert {language: set(told) for language, told in adventure.texts.items()} == dict.fromkeys(
        languages(), parts
    )
    assert bool(adventure.rules) == (name != OURS[0])


def blind_win():
    chronicler = Chronicler("tonight", "electronic")
    table = Table("electronic", camera=False, names="red=Mia, blue=Tom", memory=chronicler.memory)
    chronicler.follow(table.loop)
    chronicler.follow(
        table.press("castle").listen().press("castle", "castle", "castle", "scroll").listen().loop
    )
    return table, chronicler


def test_with_no_camera_it_asks_who_has_won_and_an_undone_win_is_struck_out():
    table, chronicler = blind_win()
    assert table.said()[-1] in table.loop.book.script.wordings("who-won")
    chronicler.follow(table.press("giant").loop)
    assert load_chronicle().wins == {"Mia": 1} and len(load_chronicle().evenings) == 1
    while table.loop.view.winner is not None:
        chronicler.follow(table.command(Command.UNDO).loop)
    assert not load_chronicle().evenings


def test_the_chronicle_can_be_forgotten():
    _, chronicler = blind_win()
    chronicler.forget()
    assert not chronicle_file().exists() and not Chronicler("next", "electronic").memory.played_before


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), (json.dumps({"format": 2}), "newer")])
def test_a_chronicle_that_cannot_be_read_stops_no_game_and_is_left_alone(own_home, text, cause):
    own_home.mkdir()
    chronicle_file().write_text(text)
    with pytest.warns(Notice, match=cause):
        table, _ = blind_win()
    assert table.loop.over and chronicle_file().read_text() == text


def test_a_chronicle_of_format_1_opens(own_home):
    own_home.mkdir()
    shutil.copy(ROOT / "tests" / "saved" / "format-1" / "chronicle.json", own_home)
    chronicle = load_chronicle()
    assert chronicle.wins == {"Zoë": 1} and chronicle.evenings[0].adventure == "wizard" and chronicle.heard
