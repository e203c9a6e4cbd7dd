"""The rulings of the Electronic game, through the loop."""

import pytest

from book.magic_book import Command
from engine.core.actions import DWELLERS
from engine.maze import COLOURS, CORNERS
from engine.maze.electronic.game import SetGems
from engine.maze.electronic.state import OBJECTS
from engine.maze.pictures import NameTile
from mazekeeper import check
from mazekeeper.session.inputs import Device, DeviceChanged
from tests.support.helpers import open_maze, write_lines
from tests.support.table import Table

QUIET = {"first_visit_gem": 0, "chest_given": 0}


def electronic(rules=None, **options):
    return Table("electronic", rules=QUIET | (rules or {}), **options)


def at_the_giant(rules=None, **options):
    """Red has walked to (0, 3), which is a loose tile, and pressed the giant."""
    return electronic(rules, **options).push("W5").put(red=(0, 3)).press("giant")


def refusal(table):
    return next((event["rule"] for event in table.news() if event["event"] == "refused"), None)


@pytest.mark.parametrize(("count", "gems"), [(2, 0), (3, 3), (4, 5)])
def test_starting_gems(count, gems):
    table = electronic(maze=open_maze(**dict(zip(COLOURS[:count], CORNERS, strict=False))))
    assert list(table.shown["gems"].values()) == [gems] * count


def test_presses_before_the_first_shift_only_introduce():
    table = electronic().skip().press("dragon")
    assert table.kinds() == ["visit", "introduction"]
    assert table.shown["lairs"] == table.shown["wishes"] == {}


def test_a_visit_names_the_tile_and_ends_the_turn():
    table = at_the_giant()
    assert table.kinds()[-4:] == ["visit", "introduction", "wish", "turn"]
    assert table.put(red=(0, 4)).last("foul")["rule"] == "out-of-turn"


def test_the_name_follows_the_tile():
    table = at_the_giant().push("S3", "NSW").push("N1").skip()  # the giant is the spare, then at (0, 1)
    assert table.maze.tiles[0, 1].id == table.shown["lairs"]["giant"]
    assert refusal(table.press("giant")) == "dweller-elsewhere"
    table.correct(NameTile(table.maze.under("red").id, "dragon"))
    assert refusal(table.press("giant")) == "another-dweller"


def test_nobody_lives_on_a_corner_and_a_refusal_does_not_end_the_turn():
    table = electronic().push("W5").press("giant")
    assert refusal(table) == "nobody-lives-here"
    assert table.put(red=(0, 3)).kinds() == ["walk"]


def test_the_first_refusal_mentions_the_menu():
    table = electronic().push("W5").skip()
    assert any("three times" in line for line in table.press("giant").listen().said())
    assert not any("three times" in line for line in table.press("giant").listen().said())


def test_overruling_moves_the_name():
    table = at_the_giant().push("W3").put(blue=(5, 6)).press("giant")
    assert refusal(table) == "dweller-elsewhere"
    assert table.menu("giant").last("visit")["player"] == "blue"
    assert table.shown["lairs"]["giant"] == table.maze.under("blue").id


def test_a_press_waits_for_the_walk_to_be_seen():
    table = electronic().push("W5").hands_in().skip().press("giant")
    assert table.kinds() == []
    assert table.put(red=(0, 3)).kinds()[:2] == ["walk", "visit"]


def test_a_press_is_believed_if_no_clear_view_comes_and_names_no_tile():
    table = electronic().push("W5").hands_in().skip().press("giant").wait(0.8)
    assert (table.last("visit")["player"], table.shown["lairs"]) == ("red", {})
    assert "foul" not in table.put(red=(0, 3)).kinds()


def test_a_foul_is_mended_before_a_press_is_taken():
    table = electronic().push("W5").put(red=(3, 3)).press("giant")
    assert refusal(table) == "mend-first"
    assert table.menu("giant").shown["lairs"] == {}, "that accepts the board, and no more"
    assert table.press("giant").shown["lairs"] == {"giant": table.maze.under("red").id}


def test_a_wish_is_repeated_until_it_is_fulfilled():
    table = at_the_giant()
    wish = table.last("wish")["object"]
    assert table.push("W3").push("W3").press("giant").last("wish")["object"] == wish
    reward = table.press("hand").last("reward")
    assert (
        reward["object"],
        reward["player"],
    ) == (wish, "red")
    assert table.last("wish")["new"] and table.shown["wishes"] == {"giant": table.last("wish")["object"]}
    assert table.last("wish")["object"] != wish
    assert 2 <= reward["gems"] == table.shown["gems"]["red"] <= 4


def test_hand_belongs_to_the_visitor_even_after_the_next_shift():
    assert at_the_giant().push("W3").press("hand").last("reward")["player"] == "red"


def test_hand_counts_until_eight_seconds_after_the_dweller_has_spoken():
    assert refusal(at_the_giant().listen().wait(7).press("hand")) is None
    table = at_the_giant().listen().wait(8.5).press("hand")
    assert refusal(table) == "dweller-first"
    assert refusal(table.press("giant", "hand")) is None


def test_one_delivery_a_turn():
    assert refusal(at_the_giant().press("hand", "giant", "hand")) == "one-delivery"


def test_anyone_may_deliver_a_chest_but_only_one_that_is_out():
    assert refusal(at_the_giant().press("chest")) == "no-chest"
    table = at_the_giant({"chest_given": 1})
    owner = table.last("chest")["owner"]
    reward = table.push("W3").put(blue=(5, 6)).press(owner, "chest").last("reward")
    assert (reward["player"], reward["reason"], reward["gems"] in (2, 3)) == ("blue", "chest", True)
    assert owner not in table.shown["chests"]


def test_a_second_chest_forces_a_choice():
    table = at_the_giant({"chest_given": 1})
    assert not table.last("chest")["choose"]
    assert table.push("W3").push("W3").press("giant").last("chest")["choose"]


def test_the_mission_is_on_the_opposite_corner_and_once_only():
    table = electronic(maze=open_maze(red=(0, 6), blue=(6, 6))).push("W3", "NS").press("scroll")
    assert refusal(table) == "not-opposite-corner"
    assert table.put(red=(6, 0)).press("scroll").shown["gems"]["red"] == 3
    assert refusal(table.push("N3").push("N3").press("scroll")) == "mission-done"


def test_the_castle_opens_at_home_and_at_the_second_press():
    table = electronic().push("W5").put(red=(0, 3)).press("castle")
    assert refusal(table) == "not-home"
    assert "needs twelve gems more" in table.put(red=(0, 0)).press("castle").last("say")["text"]
    assert table.listen().wait(9).press("castle").shown["winner"] is None, "one stray press changes nothing"
    assert table.press("castle", "castle").shown["winner"] is None, "the count is short"
    assert "press the scroll" in table.last("say")["text"]
    assert table.press("scroll").shown["winner"] == "red"


def test_an_extra_walk():
    table = at_the_giant({"extra_walk": 1}).press("hand").skip().put(red=(0, 5))
    assert table.kinds() == ["position"] and table.last("position")["cause"] == "extra-walk"
    assert "reward" not in table.push("W3").kinds()


def test_an_extra_turn():
    table = at_the_giant({"extra_turn": 1}).press("hand")
    assert (table.last("position")["cause"], table.last("position")["next"]) == ("extra-turn", "red")
    assert table.skip().push("W3").put(red=(0, 5)).kinds() == ["shift", "walk"]


@pytest.mark.parametrize("bonus", ["extra_walk", "extra_turn"])
@pytest.mark.parametrize("paid", [False, True])
def test_an_extra_go_that_is_declined_pays_nothing_unless_the_house_rules_say_so(bonus, paid, tmp_path):
    table = at_the_giant({bonus: 1, "pay_for_lapsed": paid}).press("hand")
    gems = table.shown["gems"]["red"]
    assert "foul" not in table.push("W3").put(blue=(5, 6)).push("W1").kinds()
    assert (table.shown["gems"]["red"], table.last("turn")["player"]) == (gems + paid, "blue")
    assert check(write_lines(tmp_path / "record.jsonl", table.record)).legal


def ordered(kind, before=lambda table: table):
    for seed in range(80):
        table = before(at_the_giant({"surprise": 1}, seed=seed)).press("hand")
        if table.last("order")["order"] == kind:
            return table.skip()
    return None


def test_the_first_banishment_names_the_dungeon():
    table = ordered("banish").put(red=(3, 3))
    assert table.kinds() == ["position", "order-done"]
    assert table.shown["lairs"]["dungeon"] == table.maze.tiles[3, 3].id


def test_no_banishment_while_the_dungeon_is_the_spare():
    assert ordered("banish", lambda table: table.correct(NameTile(table.maze.spare.id, "dungeon"))) is None


def test_a_swap_is_no_foul_even_half_done():
    table = ordered("swap").put(red=(6, 6))
    assert table.kinds() == []
    assert table.put(blue=(0, 3)).kinds() == ["position", "order-done"]


def test_an_order_carried_out_unseen_before_the_next_shift():
    table = ordered("swap").put(red=(6, 6), blue=(0, 3), look=False).push("W3")
    assert table.kinds() == ["position", "order-done", "shift"]


def test_an_ignored_order_lapses():
    assert ordered("banish").push("W3").kinds() == ["shift", "order-lapsed"]


def test_the_witch_never_takes_more_than_there_is():
    table = ordered("steal", lambda table: table.correct(SetGems("red", 0)))
    assert table.shown["gems"]["red"] == table.last("reward")["gems"] - table.last("order")["gems"] >= 0


def test_a_long_lull_brings_a_surprise():
    table = electronic({"surprise": 0.3, "lull": 2})
    for arrow in ("W3", "W1", "W3"):
        table.push(arrow)
    assert "order" not in table.kinds()
    assert "order" in table.push("W1").kinds()


def test_undo_does_not_re_roll_a_reward():
    for seed in range(6):
        table = at_the_giant(seed=seed).press("hand")
        first = table.last("reward")["gems"]
        assert table.command(Command.UNDO).look().shown["gems"]["red"] == 0
        assert table.press("giant", "hand").shown["gems"]["red"] == first


def test_a_blind_book_believes_every_press_and_names_nobody():
    table = electronic(camera=False).press("castle")
    for dweller in DWELLERS * 6:
        table.press(dweller, "hand")
    table.press("scroll", "castle", "castle")
    rewards = [event for event in table.record if event["event"] == "reward"]
    assert len(rewards) == 31 and {event["player"] for event in rewards} == {None}
    assert "objects-return" in table.kinds() and table.shown["winner"] == ""


def test_a_book_that_has_lost_its_camera_believes():
    table = at_the_giant().push("W3")
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, "unplugged"))
    assert refusal(table.press("giant", "hand")) is None


def with_cards():
    """All the objects lie in view, one of them on (0, 2)."""
    cards = {2, *range(22, 22 + len(OBJECTS) - 1)}
    return electronic(view={"cards": cards}).look(), cards


def test_hands_known_to_be_empty_are_refused_and_the_table_can_overrule():
    table = with_cards()[0].push("W5").put(red=(0, 3)).press("giant", "hand")
    assert refusal(table) == "empty-hands"
    assert "reward" in table.menu("giant").kinds()


def test_a_pawn_that_passes_for_a_card_has_picked_nothing_up():
    table = electronic(view={"cards": {0}}).look().push("W5")
    table.view = {}
    assert "picked-up" not in table.put(red=(0, 3)).look().kinds()


def test_a_card_is_seen_to_be_picked_up_and_from_which_tile():
    table, cards = with_cards()
    table.push("W5").put(red=(0, 2))
    cards.remove(2)
    table.push("N1", "NES").push("N5").put(red=(0, 3))
    assert (table.last("picked-up")["player"], table.last("picked-up")["tile"]) == ("red", 2)
    assert refusal(table.press("giant", "hand")) is None


def test_a_card_left_lying_leaves_the_hands_empty():
    table = with_cards()[0].push("W5").put(red=(0, 2))
    assert "red" not in table.shown["hands"], "unknown while the pawn stands on it"
    table.push("W1").push("W1").put(red=(0, 3))
    assert table.shown["hands"]["red"]["full"] is False


def test_an_object_known_to_be_wrong_is_refused():
    table, cards = with_cards()
    wish = at_the_giant().last("wish")["object"]
    wrong = "rope" if wish != "rope" else "harp"
    table.correct(NameTile(2, wrong)).push("W5").put(red=(0, 2))
    cards.remove(2)
    table.push("W1").push("W1").put(red=(0, 3)).press("giant", "hand")
    assert table.last("refused")["text"].startswith(f"That is the {wrong}, and the giant asked for")


def test_with_few_cards_in_view_the_player_is_believed():
    table = electronic(view={"cards": {30, 31}}).look().push("W5").put(red=(0, 3)).press("giant", "hand")
    assert refusal(table) is None


def test_gems_that_the_wizard_had_laid_are_counted_when_picked_up():
    table = ordered("bags")
    table.view = {"gems": {4}}
    table.look().push("W3").push("W3").put(red=(0, 4))
    gems, table.view = table.shown["gems"]["red"], {}
    assert table.push("W3").push("W3").put(red=(0, 2)).shown["gems"]["red"] == gems + 1
