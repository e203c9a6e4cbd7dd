"""The ways to play, and the classic game with the book as its dealer."""

import json
from collections import deque
from dataclasses import replace

import pytest

from book.adventures import ours
from book.ways import Plan, Ways
from engine.maze.pictures import NameTile
from mazekeeper.games import new_setup, spec_for
from mazekeeper.sim.family import Family
from mazekeeper.store.boxes import amend_box
from tests.support.listening_family import alone
from tests.support.table import Table
from tests.support.unfilmed import play_unfilmed


def dealt():
    """Red's treasure is at (0, 2), and somebody else's at (0, 4)."""
    table = Table(ways=Ways(book_deals=True))
    cards = dict(table.loop.match.state.progress.cards)
    for column, colour in (2, "red"), (4, "blue"):
        table.correct(NameTile(table.maze.tiles[0, column].id, cards[colour]))
    return table.listen().skip(), cards


def test_a_treasure_that_the_book_has_dealt_is_seen_reached_and_named():
    table, cards = dealt()
    table.push("W5").put(red=(0, 2))
    assert (table.last("treasure")["object"], table.shown["treasures"]) == (cards["red"], {"red": 1})
    assert (
        format(table.loop.book.script.word(cards["red"])).lower() in " ".join(table.listen().said()).lower()
    )
    assert table.loop.match.state.progress.cards["red"] not in cards.values()


def test_somebody_elses_treasure_is_refused():
    table, _ = dealt()
    assert table.push("W5").put(red=(0, 4)).press("hand").last("refused")["rule"] == "not-your-treasure"


def test_no_hint_gives_a_card_away():
    table, cards = dealt()
    table.press("hint").listen().press("hint").listen().press("hint").listen()
    assert table.last("hint")["exact"] and not table.last("hint").get("to")
    assert cards["red"] not in json.dumps(table.news())


@pytest.mark.parametrize(("cell", "counted"), [((0, 0), False), ((0, 3), False), ((0, 2), True)])
def test_with_real_cards_the_hand_is_refused_where_no_treasure_can_be(cell, counted):
    table = Table().push("W5").put(red=cell).press("hand")
    assert bool(table.shown["treasures"]) == counted
    assert counted or table.menu("giant").shown["treasures"] == {"red": 1}, "the table has the last word"


def test_the_classic_game_has_a_spoken_set_up():
    table = Table().listen().skip()
    assert "tile" in " ".join(table.press("hand").listen().said())


def test_grimelda_joins_the_classic_game_only_if_she_is_asked():
    for guests in False, True:
        sitting = alone(2, "classic", 8, ways=Ways(guests=guests, short=True))
        kinds = {event["event"] for event in sitting.record}
        assert ("order" in kinds, "witch" in dict(sitting.said)) == (guests, guests)
        assert "won" in kinds and not {"foul", "question"} & kinds


def last_state(ways, tries, seed=0):
    game = spec_for(new_setup("electronic", seed, ways=ways)).game
    family = Family(seed, ["red", "blue"], game.rules.slots, 0, tries).going_by(game.rules)
    return deque(play_unfilmed(game, family), maxlen=1)[0][0]


@pytest.mark.parametrize(("tries", "winner"), [(48, "everyone"), (1, "witch")])
def test_together_they_win_as_one_unless_the_clock_runs_out(tries, winner):
    assert last_state(Ways(together=True), tries).winner == winner


def test_a_short_game_is_shorter():
    assert last_state(Ways(short=True), 3).board.shifts < last_state(Ways(), 3).board.shifts


def test_a_handicap_is_a_head_start_or_fewer_cards():
    ways = Ways(handicaps={"red": 2})
    gems, needed = Table("electronic", ways=ways).shown["gems"], Table(ways=ways).shown["needed"]
    assert gems["red"] > gems["blue"] and needed == {"red": 6, "blue": 12}


def test_the_ways_and_the_adventure_are_chosen_from_the_pad():
    table = Table("electronic")
    table.loop.book.plan = plan = Plan(Ways(), "wizard", [ours("wizard"), ours("winter")])
    table.menu("castle").press("giant", "fairy", "unicorn", "gnome", "gnome", "castle")
    wanted = Ways(short=True, together=True, handicaps={"red": 2})
    assert table.loop.replanned and table.loop.book.plan == replace(plan, ways=wanted, adventure="winter")


def test_a_picture_goes_by_the_name_that_it_was_given():
    amend_box("classic", "classic", {}, {"owl": "Hedwig"})
    table = Table(box="classic", taught="classic")
    table.correct(NameTile(table.maze.tiles[0, 2].id, "owl")).listen().skip()
    assert "Hedwig" in " ".join(table.push("W5").put(red=(0, 2)).press("hand").listen().said())
