"""Every surprise is carried out, and the referee takes it for no foul."""

import pytest

from book.magic_book import Command
from engine.maze import Arrow
from engine.maze.board import TileOrder
from engine.maze.electronic.state import GEM_SURPRISES
from engine.maze.tricks import TRICKS
from mazekeeper import check
from mazekeeper.games import new_setup
from mazekeeper.store.journal import Journal
from tests.support.helpers import write_lines
from tests.support.listening_family import Sitting
from tests.support.table import Table, latest_game, ordered

COMPLAINTS = {"foul", "question", "refused", "differs"}


def orders(record):
    return [event["order"] for event in record if event["event"] == "order"]


@pytest.mark.parametrize("surprise", [*TRICKS, *GEM_SURPRISES])
def test_a_whole_game_with_this_surprise_has_no_complaint(surprise, tmp_path):
    setup = new_setup("electronic", 1, players=("red", "yellow", "blue"))
    allowed = [surprise, *["shower"] * (surprise in ("steal", "toll"))]  # or no key would stay full
    rules = setup.rules | {"surprise": 1, "surprises": allowed, "starting_gems": [0, 2, 5]}
    record = Sitting(setup.model_copy(update={"rules": rules}), tries=48).record
    assert set(orders(record)) == set(allowed) and any(event["event"] == "won" for event in record)
    assert not COMPLAINTS & {event["event"] for event in record}
    assert check(write_lines(tmp_path / "record.jsonl", record)).legal


def carry_out(table):
    order = table.last("order")
    arrow, cell = order.get("arrow"), order.get("cell")
    ways = TileOrder(arrow and Arrow(arrow), cell and tuple(cell), False).ways(table.maze)
    table.maze = next(iter(ways.values()))
    return table.look()


def test_a_closed_arrow_is_a_foul_for_one_round():
    table = ordered("bar")
    arrow, before = table.last("order")["arrow"], table.maze
    assert table.push(arrow).last("foul")["rule"] == "reversal"
    assert "Grimelda" in table.last("foul")["text"]
    table.maze = before
    table.look().push("W3").push("W3").skip()
    assert table.push(arrow).kinds() == ["turn", "shift"]


@pytest.mark.parametrize("trick", ["push", "turn"])
def test_her_order_takes_nobodys_turn_and_outlasts_a_restart(trick, tmp_path):
    table = ordered(trick, journal=lambda setup: Journal.begin(tmp_path, setup))
    table.loop.journal.close()
    again = Table(
        "electronic", maze=table.maze, saved=(saved := latest_game(tmp_path)), rules=saved.setup.rules
    )
    again.record.insert(0, table.last("order"))
    assert not {"shift", *COMPLAINTS} & set(carry_out(again.skip()).kinds())
    assert again.shown["tiles"] == [list(row) for row in again.maze.rows]
    assert again.push("W3").last("shift")["player"] == "blue"


@pytest.mark.parametrize("trick", ["push", "turn", "middle"])
def test_a_family_that_ignores_her_plays_on(trick):
    table = ordered(trick)
    assert not COMPLAINTS & set(table.push("W3").kinds()) and table.last("shift")["player"] == "blue"


@pytest.mark.parametrize("trick", ["push", "turn"])
def test_undo_takes_her_order_back_with_the_delivery(trick):
    table = ordered(trick)
    before = table.maze
    carry_out(table).command(Command.UNDO)
    table.maze = before
    assert not COMPLAINTS & set(table.skip().look().push("W3").kinds())
    assert table.shown["tiles"] == [list(row) for row in table.maze.rows]
