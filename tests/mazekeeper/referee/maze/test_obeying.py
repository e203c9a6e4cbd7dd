"""A pawn that the book sends somewhere makes a lawful move, and needs no more proof than a walk."""

import pytest

from book.magic_book import Command
from tests.support.helpers import open_maze
from tests.support.orders import outcomes, played
from tests.support.table import ordered

MIDDLE = 3, 3
COMPLAINTS = {"foul", "question"}


@pytest.mark.parametrize(("trick", "to"), [("middle", MIDDLE), ("banish", (0, 4)), ("banish", (4, 4))])
@pytest.mark.parametrize("odds", [6, 1, -1])
def test_an_order_is_seen_done_by_a_faint_pawn_and_revises_no_walk(trick, to, odds):
    table = ordered(trick).put(look=False, red=to).look(dim={"red": odds})
    assert table.kinds() == ["position", "order-done"] and table.shown["pawns"]["red"] == list(to)


def test_an_order_that_lapses_under_a_hand_was_no_foul():
    table = ordered("middle").put(look=False, red=MIDDLE)
    table.push("W1", hidden=[MIDDLE, (0, 3)]).look(hidden=[MIDDLE, (0, 3)]).look().look()
    assert not COMPLAINTS & set(table.kinds()) and table.shown["pawns"]["red"] == list(MIDDLE)


def test_a_carousel_is_done_when_its_last_pawn_has_moved():
    table = ordered("carousel", maze=open_maze(red=(0, 0), yellow=(0, 6), blue=(6, 6), green=(6, 0)))
    *others, last = table.loop.match.state.board.order.items()
    for colour, to in others:
        assert table.put(**{colour: to}).look().kinds() == []
    assert table.put(**dict([last])).kinds() == ["position", "order-done"]


def test_a_pawn_put_elsewhere_than_it_was_sent_is_a_foul():
    table = ordered("middle").put(red=(5, 1)).look()
    assert table.last("foul")["back"] == list(MIDDLE)
    assert table.skip().put(red=MIDDLE).kinds() == ["mended", "position", "order-done"]


def test_an_order_allows_one_move():
    table = ordered("banish").put(red=(4, 4)).skip()
    assert table.put(red=(5, 1)).look().kinds() == ["foul"] and table.shown["pawns"]["red"] == [4, 4]


@pytest.mark.parametrize("trick", ["middle", "banish"])
def test_an_order_that_is_undone_allows_no_move(trick):
    table = ordered(trick).put(red=MIDDLE).command(Command.UNDO).listen().put(red=(0, 3)).skip()
    assert table.put(red=MIDDLE).look().kinds() == ["foul"] and table.shown["pawns"]["red"] == [0, 3]


@pytest.mark.parametrize("seed", [3100606, 3100642, 3100697])
def test_filmed_families_are_seen_to_obey_or_to_play_on(seed):
    found = list(outcomes(*played(seed)))
    assert found and found == [(trick, {"lapsed" if trick == "ignored" else "done"}) for trick, _ in found]
