"""The rune labyrinth: a test for each rule of its text, and for each of our rulings."""

from dataclasses import replace

import pytest

from engine.core.errors import NoPath, OutOfTurn
from engine.maps.runes.cards import CALLINGS
from engine.maps.state import Move, PutPawn, SetCount
from tests.support.maps import Playing

FOUND, MISSED = (6, 5), (1, 2)


class Runes(Playing):
    """Red begins, and is followed by yellow and green."""

    def __init__(self, callings="mage mage mage", **rules):
        super().__init__("runes", len(callings.split()), **rules)
        for calling in callings.split():
            self.choose("calling", calling)
        self.roll(6, *[1] * (len(self.state.players) - 1))

    def hero(self, colour="red"):
        return self.progress.heroes[colour]

    def change(self, colour="red", **changes):
        return self.given(heroes={**self.progress.heroes, colour: replace(self.hero(colour), **changes)})

    def card(self, name):
        return next(n for n, item in enumerate(self.game.decks.items) if item.name["en"] == name)

    def holds(self, *names, colour="red", wielded=False):
        cards = tuple(map(self.card, names))
        self.given(piles=tuple(tuple(c for c in pile if c not in cards) for pile in self.progress.piles))
        return self.change(colour, items=cards, wielded=cards * wielded)

    def carries(self, *runes, colour="red"):
        self.given(lying={at: there for at, there in self.progress.lying.items() if there[0] not in runes})
        return self.change(colour, carried=runes)

    def heads(self, junction, way, dice=FOUND):
        return self.choose("go", junction).choose("go", way).roll(*dice)

    def meets(self, level, where="room 1"):
        """The mover walks into a monster of this level."""
        card = next(n for n, monster in enumerate(self.game.decks.monsters) if monster.level == level)
        junction = self.game.chart[where].ways[0]
        origin = next(way for way in self.game.chart[junction].ways if "-" in way)
        self.given(monsters=(card, *(other for other in self.progress.monsters if other != card)))
        return self.stand(**{self.state.mover: origin}).heads(junction, where)

    def duels(self):
        return self.stand(yellow="A-B").heads("A", "A-B").choose("duel", "yellow")

    def grades(self, colour="red"):
        return [self.game.decks.items[card].grade for card in self.hero(colour).items]

    def can_wield(self, *names):
        self.holds(*names)
        cards = self.choose("pack").offered("wield") if self.offered("pack") else []
        return [self.game.decks.items[int(card)].name["en"] for card in cards]


@pytest.mark.parametrize("players", range(7))
def test_the_game_is_for_three_to_six_players(players):
    game = Playing("runes").game
    state = replace(game.start(), players=("red", "yellow", "green", "blue", "pink", "turquoise")[:players])
    assert ("begin" in [option.verb for option in game.options(state)]) == (players >= 3)


def test_runes_one_to_twelve_start_in_their_matching_rooms():
    assert Runes().progress.lying == {f"room {rune}": (rune,) for rune in range(1, 13)}


def test_the_monsters_and_the_three_item_decks_lie_face_down():
    one, other = Runes(seed=1), Runes(seed=2)
    assert [{one.game.decks.items[card].grade for card in pile} for pile in one.progress.piles] == [
        {1},
        {2},
        {3},
    ]
    assert one.progress.piles != other.progress.piles and one.progress.monsters != other.progress.monsters
    assert one.game.view(one.state) == other.game.view(other.state)


def test_everyone_starts_in_the_centre():
    assert set(Runes().state.places.values()) == {"centre"}


def test_each_player_chooses_a_class():
    play = Runes(" ".join(CALLINGS))
    assert [hero.calling for hero in play.progress.heroes.values()] == ["mage", "scout", "warrior"]


def test_the_highest_die_starts_and_a_tie_is_rolled_again():
    play = Playing("runes").choose("calling").choose("calling").choose("calling").roll(2, 5, 5)
    assert play.asked == ("yellow", "first-roll")
    assert play.roll(3, 4).asked == ("green", "junction")


def test_a_turn_begins_with_a_walk_to_a_junction_of_choice():
    play = Runes()
    assert play.offered("go") == ["A", "E", "I", "M"]
    with pytest.raises(NoPath):
        play.do(Move("red", "B"))
    with pytest.raises(OutOfTurn):
        play.do(Move("yellow", "A"))


def test_the_player_decides_which_of_the_two_paths_to_take():
    assert Runes().choose("go", "A").offered("go") == ["A-B", "A-C"]


def test_a_roll_above_six_takes_the_chosen_path():
    assert Runes().heads("A", "A-C", (3, 4)).state.places["red"] == "A-C"


def test_a_roll_of_six_or_less_takes_the_other_path():
    assert Runes().heads("A", "A-C", (2, 4)).state.places["red"] == "A-B"


def test_a_path_that_ends_in_another_junction_ends_the_turn():
    assert Runes().heads("A", "A-C").asked == ("yellow", "junction")


def test_a_player_may_turn_round_to_the_junction_at_the_other_end():
    play = Runes().stand(red="A-C")
    assert play.offered("go") == ["A", "C"] and play.choose("go", "A").offered("go") == ["centre", "A-B"]


def test_a_player_may_think_again_before_the_roll():
    play = Runes().choose("go", "A").choose("back")
    assert (play.state.places["red"], play.offered("go")) == ("centre", ["A", "E", "I", "M"])


@pytest.mark.parametrize("where", ["room 1", "dead end 1"])
def test_a_dead_end_or_a_rune_room_draws_a_monster(where):
    play = Runes().meets(7, where)
    assert play.last("monster")["level"] == 7 and play.asked == ("red", "fight-roll")
    assert play.progress.monsters[-1] == play.progress.monster


@pytest.mark.parametrize(("level", "grade"), [(4, 1), (7, 2), (10, 3)])
def test_throwing_above_a_monsters_level_wins_the_top_item_of_its_class(level, grade):
    play = Runes()
    top = play.progress.piles[grade - 1][0]
    assert play.meets(level, "dead end 1").roll(6, 5).hero().items == (top,)
    assert play.asked == ("yellow", "junction")


def test_slaying_a_monster_in_a_rune_room_yields_the_rune_instead_of_an_item():
    play = Runes().meets(7).roll(3, 5)
    assert (play.hero().carried, play.hero().items) == ((1,), ()) and "room 1" not in play.progress.lying


def test_a_room_whose_rune_is_gone_yields_an_item():
    assert Runes().carries(1, colour="green").meets(7).roll(3, 5).grades() == [2]


def test_a_tie_with_a_monster_is_rolled_again():
    play = Runes().meets(7).roll(3, 4)
    assert play.asked == ("red", "fight-roll") and play.roll(3, 5).hero().carried == (1,)


def test_losing_with_runes_drops_them_there_keeps_the_items_and_returns_to_the_centre():
    play = Runes().carries(4, 5).holds("Oak staff").meets(7, "dead end 1").roll(1, 2)
    assert play.progress.lying["dead end 1"] == (4, 5) and not play.hero().carried and play.grades() == [1]
    assert (play.state.places["red"], play.asked) == ("centre", ("yellow", "junction"))


def test_losing_with_only_items_one_may_stay_and_the_item_goes_under_its_deck():
    play = Runes().holds("Frost wand", "Oak staff", wielded=True).meets(11).roll(1, 2)
    wand = play.card("Frost wand")
    play.choose("give-up", wand)
    assert play.progress.piles[1][-1] == wand and wand not in play.hero().items + play.hero().wielded
    assert (play.state.places["red"], play.asked) == ("room 1", ("yellow", "junction"))


def test_losing_with_only_items_one_may_return_to_the_centre_and_keep_them():
    play = Runes().holds("Frost wand").meets(7).roll(1, 2).choose("go", "centre")
    assert (play.state.places["red"], play.grades(), play.asked) == ("centre", [2], ("yellow", "junction"))


def test_losing_with_nothing_returns_to_the_centre():
    play = Runes().meets(7).roll(1, 2)
    assert (play.state.places["red"], play.asked) == ("centre", ("yellow", "junction"))


def test_dropped_runes_go_to_whoever_next_beats_a_monster_there():
    play = Runes().carries(4, 5).meets(7, "dead end 1").roll(1, 2).meets(7, "dead end 1").roll(6, 5)
    assert play.hero("yellow").carried == (4, 5) and play.grades("yellow") == [2]


@pytest.mark.parametrize(("face", "grade"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_double_on_a_path_roll_draws_an_item_whatever_the_total(face, grade):
    assert Runes().heads("A", "A-B", (face, face)).grades() == [grade]


def test_a_double_in_combat_does_not_count():
    assert Runes().meets(7).roll(6, 6).grades() == []


def test_an_empty_deck_gives_nothing():
    play = Runes().given(piles=((), (), ())).heads("A", "A-B", (6, 6))
    assert play.last("no-item") and play.asked == ("yellow", "junction")


def test_the_scout_has_plus_one_when_choosing_a_path():
    assert Runes("scout mage mage").heads("A", "A-C", (2, 4)).state.places["red"] == "A-C"


def test_the_warrior_has_plus_one_against_monsters():
    assert Runes("warrior mage mage").meets(7).roll(3, 4).hero().carried == (1,)


def test_the_mage_takes_two_off_the_rivals_total():
    play = Runes("mage warrior mage").duels().roll(3, 3).roll(3, 4)
    assert play.last("duel-won")["player"] == "red"


def test_the_mage_may_use_all_magic_but_no_metal_armour_or_weapons():
    held = "Spark wand", "Frost wand", "Storm staff", "Long sword", "Chain shirt", "Dragon plate"
    assert Runes().can_wield(*held) == ["Spark wand", "Frost wand", "Storm staff"]


def test_the_scout_may_use_magic_no_higher_than_class_one():
    assert Runes("scout mage mage").can_wield("Spark wand", "Frost wand", "Starry robe") == ["Spark wand"]


def test_the_scout_may_wield_no_two_handed_weapon_or_plate():
    held = "Oak staff", "Dragon plate", "Chain shirt", "Long sword"
    assert Runes("scout mage mage").can_wield(*held) == ["Chain shirt", "Long sword"]


def test_the_warrior_may_use_no_magic():
    assert Runes("warrior mage mage").can_wield("Spark wand", "Dragon plate") == ["Dragon plate"]
    assert Runes("warrior mage mage").holds("Bottled lightning").meets(7).offered("use") == []


@pytest.mark.parametrize(("wielded", "bonus"), [(False, 0), (True, 3)])
def test_items_take_effect_only_if_wielded(wielded, bonus):
    play = Runes().holds("Frost wand", "Leather vest", wielded=wielded).meets(11).roll(1, 2)
    assert play.last("fight-roll")["bonus"] == bonus


def test_wielded_boots_help_on_paths():
    assert (
        Runes().holds("Whispering boots", wielded=True).heads("A", "A-C", (2, 3)).state.places["red"] == "A-C"
    )


@pytest.mark.parametrize(
    ("taken_up", "left"),
    [
        (["Iron cap", "Knight's helmet"], ["Knight's helmet"]),
        (["Chain shirt", "Dragon plate"], ["Dragon plate"]),
        (["Rusty dagger", "Long sword", "Moon sabre"], ["Long sword", "Moon sabre"]),
        (["Rusty dagger", "Long sword", "War hammer"], ["War hammer"]),
        (["War hammer", "Long sword"], ["Long sword"]),
        (
            ["Iron cap", "Chain shirt", "Pathfinder's boots"],
            ["Iron cap", "Chain shirt", "Pathfinder's boots"],
        ),
    ],
)
def test_one_item_is_wielded_for_each_hand_head_torso_and_feet(taken_up, left):
    play = Runes("warrior mage mage").holds(*taken_up).choose("pack")
    for name in taken_up:
        play.choose("wield", play.card(name))
    assert play.hero().wielded == tuple(map(play.card, left))


def test_items_are_switched_at_the_start_of_ones_own_turn_only():
    play = Runes().holds("Frost wand", wielded=True).choose("pack").choose("stow").choose("done")
    assert play.hero().wielded == () and play.offered("pack")
    assert not play.choose("go", "A").offered("pack")


def test_some_items_are_used_once_at_the_moment_on_their_card():
    play = Runes().holds("Pepper bomb", "Ball of thread").stand(red="A-B").choose("go", "B")
    assert play.offered("use") == [str(play.card("Ball of thread"))]
    play.choose("use").choose("go", "room 1").roll(1, 3)
    assert play.offered("use") == [str(play.card("Pepper bomb"))]
    play.choose("use").choose("fight").roll(1, 2)
    assert play.last("fight-roll")["bonus"] == 2 and play.hero().items == ()


def test_in_a_duel_weapons_add_to_ones_own_throw_and_armour_takes_from_the_rivals():
    play = Runes("warrior warrior mage").holds("Long sword", "Iron cap", wielded=True)
    play.holds("Moon sabre", "Dragon plate", colour="yellow", wielded=True).duels().roll(1, 2)
    assert play.last("duel-roll")["bonus"] == 2 - 3
    assert play.roll(1, 2).last("duel-roll")["bonus"] == 3 - 1


def test_the_loser_of_a_duel_skips_their_next_turn():
    play = Runes().duels().roll(6, 5).roll(1, 2)
    assert play.asked == ("green", "junction")
    assert play.heads("E", "E-F").heads("A", "A-C").asked == ("yellow", "junction")


def test_a_challenger_who_loses_skips_a_turn_too():
    play = Runes().duels().roll(1, 2).roll(6, 5).heads("A", "A-C").heads("E", "E-F")
    assert play.asked == ("yellow", "junction") and play.state.round == 2


def test_a_tied_duel_is_rolled_again():
    assert Runes().duels().roll(3, 4).roll(2, 5).asked == ("red", "duel-roll")


def test_a_duel_is_optional_needs_the_same_space_and_is_never_in_the_centre():
    play = Runes().stand(yellow="A-B", green="A-C").heads("A", "A-B")
    assert play.offered("duel") == ["yellow"] and play.choose("pass").asked == ("yellow", "junction")
    assert Runes().stand(red="A-B").heads("A", "centre").asked == ("yellow", "junction")


def test_the_cheeky_gnome_is_offered_after_a_rivals_path_roll_and_sends_them_down_the_other_path():
    play = Runes().holds("Cheeky gnome", colour="green").heads("A", "A-B")
    assert play.asked == ("green", "gnome")
    assert play.choose("gnome").state.places["red"] == "A-C" and play.hero("green").items == ()


def test_the_cheeky_gnome_may_be_kept_and_is_not_offered_on_ones_own_roll():
    play = Runes().holds("Cheeky gnome", colour="yellow").heads("A", "A-B").choose("pass")
    assert play.state.places["red"] == "A-B" and play.heads("E", "E-F").asked == ("green", "junction")


def test_several_runes_may_be_carried_at_once():
    assert Runes().carries(4, 5).meets(7).roll(6, 5).hero().carried == (4, 5, 1)


def test_runes_are_banked_and_safe_on_entering_the_centre():
    play = Runes().carries(4, 5).stand(red="A-B").heads("A", "centre")
    assert play.heads("E", "E-F").heads("I", "I-J").meets(7).roll(1, 2).hero().banked == (4, 5)


def test_three_runes_in_the_centre_win():
    play = Runes().change(banked=(7,)).carries(4, 5).stand(red="A-B").heads("A", "centre")
    assert play.state.winner == "red" and play.game.choices(play.state) == []


def test_that_is_the_only_way_to_win():
    assert Runes().carries(4, 5, 6).stand(red="A-B").heads("A", "centre", MISSED).state.winner is None


def test_with_no_rune_left_and_no_winner_each_players_latest_goes_back_to_its_room():
    play = Runes("mage " * 6).given(lying={})
    for seat, colour in enumerate(play.state.players):
        play.change(colour, banked=(2 * seat + 1, 2 * seat + 2))
    play.change(banked=(1,), carried=(2,)).stand(red="A-B").heads("A", "centre")
    assert play.progress.lying == {f"room {rune}": (rune,) for rune in (2, 4, 6, 8, 10, 12)}
    assert {len(hero.banked) for hero in play.progress.heroes.values()} == {1}


def test_a_correction_takes_the_nearest_rune_and_gives_it_back_to_its_room():
    play = Runes().stand(red="room 5").do(SetCount("red", "carried", 1))
    assert play.hero().carried == (5,) and "room 5" not in play.progress.lying
    assert play.do(SetCount("red", "carried", 0)).progress.lying["room 5"] == (5,)


def test_a_correction_in_a_fight_goes_on_with_it_only_where_monsters_live():
    assert Runes().meets(7).do(PutPawn("red", "room 2")).roll(6, 5).hero().carried == (2,)
    assert Runes().meets(7).do(PutPawn("red", "B")).offered("go") == ["B"]


def test_a_pawn_that_is_put_on_a_junction_may_take_any_of_its_paths():
    game = Runes()
    game.do(PutPawn("red", "A"))
    assert set(game.game.walks(game.choose("go", "A").state)) == set(game.game.chart["A"].ways)
