"""What the printed rules say is what the book does. Each test reads a sentence, and then plays it."""

import re
from collections import Counter
from string import Formatter

import pytest

from engine.maps.state import SIX_COLOURS
from mazekeeper.games import GAMES, new_setup, spec_for
from tests.engine.maps.test_runes import Runes
from tests.support.maps import Playing, map_game, map_spec


def printed(game, heading, **rules):
    return dict(map_spec(game, rules=rules).rules("en"))[heading]


def test_a_duel_is_offered_where_the_rules_say_and_scored_as_they_say():
    text = printed("runes", "Duels")
    assert "If your path or a fight that you win leaves you on a rival's space, outside the centre" in text
    assert Runes().stand(yellow="A-B").heads("A", "A-B").offered("duel") == ["yellow"]
    assert Runes().stand(yellow="room 1").meets(7).roll(6, 5).offered("duel") == ["yellow"]
    assert Runes().stand(red="A-B").heads("A", "centre").offered("duel") == []

    assert "adds their own weapons and takes off the other's armour" in text
    play = Runes("warrior warrior mage").holds("Long sword", "Iron cap", wielded=True).duels()
    assert [play.roll(1, 2).last("duel-roll")["bonus"] for _ in range(2)] == [2, -1]

    assert "A tie is rolled again. The loser misses a turn." in text
    assert Runes().duels().roll(3, 4).roll(2, 5).asked == ("red", "duel-roll")
    assert play.asked == ("green", "junction")


def seated(name, players):
    play = Playing(name)
    play.game = map_game(name, 0, (), {"own_dice": True})
    play.state = play.game.start()
    for colour in players:
        play.choose("join", colour)
    return play.choose("begin")


def test_the_players_follow_in_the_order_in_which_they_joined():
    joined, sentence = ("green", "red", "blue", "yellow"), "follow in the order in which they joined"
    assert sentence in printed("runes", "Choose a class") and sentence in printed("phantom", "A round")

    runes, order = seated("runes", joined), []
    for _ in joined:
        runes.choose("calling", "mage")
    runes.roll(1, 1, 6, 1)
    for junction, way in ("A", "A-B"), ("E", "E-F"), ("I", "I-J"), ("A", "A-C"):
        order.append(runes.asked[0])
        runes.choose("go", junction).choose("go", way).roll(6, 5)
    assert order == ["blue", "yellow", "green", "red"]

    phantom = seated("phantom", joined).choose("oldest", "blue").roll(*[1] * len(joined))
    while phantom.asked[1] != "white-roll":
        phantom.choose("go")
    assert [event.player for event in phantom.events if event.kind == "turn"] == order


@pytest.mark.parametrize("rules", [{}, {"black_die": [1, 2, 3, 4, 5, 6]}])
def test_the_black_dice_have_the_printed_faces_and_there_is_one_for_each_player(rules):
    text = printed("phantom", "A round", **rules)
    faces = set(map(int, re.search(r"has the faces ([\d, ]+)\.", text)[1].split(", ")))
    assert "one black die for each player" in text
    throws = [
        Playing("phantom", 5, seed, own_dice=False, **rules)
        .choose("oldest", SIX_COLOURS[0])
        .last("black-roll")["dice"]
        for seed in range(20)
    ]
    assert {len(dice) for dice in throws} == {5} and {face for dice in throws for face in dice} == faces
    assert set(map(int, Playing("phantom", **rules).choose("oldest", "red").offered("face"))) == faces


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["de", "fr"])
def test_every_language_prints_the_same_rules_with_the_same_numbers(game, language):
    english, other = (spec_for(new_setup(game, 0)).rules(each) for each in ("en", language))
    assert len(english) == len(other) > 3
    for (_, one), (_, another) in zip(english, other, strict=True):
        assert one != another and not any(name for _, name, _, _ in Formatter().parse(another))
        assert Counter(re.findall(r"\d+", one)) <= Counter(re.findall(r"\d+", another)), another
