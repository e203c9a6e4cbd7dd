"""What has happened stays readable, for as long as it stands."""

from functools import partial

from book.magic_book import Command
from mazekeeper.store.journal import Journal
from tests.support.table import Table, latest_game


def told(logbook):
    return [(turn, event["event"]) for turn, _, event in logbook.entries if event["event"] != "start"]


def test_each_thing_is_logged_in_its_turn_until_it_is_undone_and_a_restart_keeps_it(tmp_path):
    table = Table("classic", rules={"doubts_bare_tiles": False}, journal=partial(Journal.begin, tmp_path))
    table.push("W5").put(red=(0, 3)).press("hand").push("W3").press("hand")
    whole = [(1, "shift"), (1, "treasure"), (2, "shift"), (2, "treasure")]
    assert told(table.loop.logbook) == whole
    table.command(Command.UNDO)
    assert told(table.loop.logbook) == told(latest_game(tmp_path).logbook) == whole[:3]
    table.push("E3")  # taken back
    assert told(table.loop.logbook) == whole[:2]


def test_a_shift_that_proves_to_be_another_players_is_logged_once(tmp_path):
    table = Table(players=[], journal=partial(Journal.begin, tmp_path)).push("W5").put(blue=(6, 5))
    assert [event["player"] for event in table.record if event["event"] == "shift"] == ["red", "blue"]
    for logbook in table.loop.logbook, latest_game(tmp_path).logbook:
        news = [line["news"] for line in logbook.as_json()]
        assert [event["player"] for event in news if event["event"] == "shift"] == ["blue"]
