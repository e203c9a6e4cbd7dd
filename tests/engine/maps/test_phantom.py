"""Das Phantom: a test for each rule of its text, and for each of our rulings."""

from collections import Counter
from dataclasses import replace

import pytest

from engine.core.errors import NoPath
from engine.maps.state import SIX_COLOURS, Move
from tests.support.maps import Playing

# One row is a corridor. Where a test needs more room, it has a second.
CORRIDOR = "S . . . . . a V P"
ORDINARY_DIE = [1, 2, 3, 4, 5, 6]


class Phantom(Playing):
    """Red leads the first round."""

    def __init__(self, *rows, players=2, under=None, **rules):
        if rows:
            own = Playing("phantom").game
            cards = [{"name": c.name, "spell": c.spell, "steps": c.steps} for c in own.box.cards]
            # The last rows give every little map its tile and its end, well out of the way.
            rows = [*rows, *["- - - - - - - - ."] * (3 - len(rows)), "- - - - - - - ? .", "- - - - - - - - E"]
            rules |= {
                "map": {"rows": rows},
                "deck": {"tiles": {"rose": "".join(rows).count("?")}, "cards": cards},
            }
            rules = {"roses_needed": [1] * 5, "black_die": ORDINARY_DIE} | rules
        super().__init__("phantom", players, **rules)
        self.choose("oldest", "red").given(hidden=self.progress.hidden | (under or {}))

    def takes(self, face):
        return self.roll(face, *[1 + (face == 1)] * (len(self.state.players) - 1)).choose("take", face)

    def reach(self, face):
        return self.takes(face).offered("go") if face else self.offered("go")

    def haunting(self, face):
        """The pawns have had their turns, and the white die shows this."""
        self.state = replace(self.state, step="white-roll", wanted=1)
        return self.roll(face)

    def has(self, roses=0, violin=False, colour="red"):
        return self.given(roses={**self.progress.roses, colour: roses}, violins=(colour,) * violin)

    def plays(self, spell, steps=0, face=2):
        cards = self.game.box.cards
        number = next(n for n, card in enumerate(cards) if (card.spell, card.steps) == (spell, steps))
        self.given(
            hands={**self.progress.hands, "red": (number,)}, pile=tuple(set(self.progress.pile) - {number})
        )
        return self.roll(face, face).choose("cast")


def test_the_box_has_32_tiles_that_hide_14_roses_and_24_magic_cards():
    play = Phantom()
    assert len(play.progress.hidden) == 32 and Counter(play.progress.hidden.values())["rose"] == 14
    assert len(play.progress.pile) == 24


def test_there_is_a_pawn_and_a_violin_for_each_of_six_players_and_one_phantom():
    play = Phantom("S V . . . . a . P", players=6).roll(*[1] * 6)
    for _ in range(6):
        play.choose("go", "12")
    assert play.progress.violins == SIX_COLOURS and set(play.state.places) == {*SIX_COLOURS, "phantom"}


def test_tiles_and_cards_are_hidden_and_the_book_remembers_them():
    one, other = Phantom(seed=1), Phantom(seed=2)
    assert one.progress.hidden != other.progress.hidden and one.progress.pile != other.progress.pile
    assert one.game.view(one.state) == other.game.view(other.state)


@pytest.mark.parametrize(("players", "roses"), [(2, 6), (3, 4), (4, 3), (5, 2), (6, 2)])
def test_the_roses_needed_depend_on_the_number_of_players(players, roses):
    def may_end(count):
        return "11" in Phantom(players=players).stand(red="12").has(count, violin=True).reach(1)

    assert may_end(roses) and not may_end(roses - 1)


def test_if_corrections_have_lost_roses_the_most_that_anyone_has_will_do():
    assert "11" in Phantom().given(hidden={}).stand(red="12").has(3, violin=True).reach(1)


def test_the_end_needs_a_violin():
    assert "11" not in Phantom().stand(red="12").has(6).reach(1)


def test_the_end_is_reached_only_by_exact_count():
    assert "49" not in Phantom(CORRIDOR).stand(red="19").has(1, violin=True).reach(2)
    assert "59" in Phantom(CORRIDOR).stand(red="39").has(1, violin=True).reach(2)
    assert "59" not in Phantom(CORRIDOR).stand(red="39").has(1, violin=True).reach(4)


def test_the_first_into_the_hiding_place_with_violin_and_roses_wins():
    play = Phantom().stand(red="12").has(6, violin=True).takes(1).choose("go", "11")
    assert play.state.winner == "red" and play.game.choices(play.state) == []


def test_the_oldest_player_begins():
    assert Playing("phantom").choose("oldest", "green").asked == ("green", "black-roll")


@pytest.mark.parametrize("players", range(2, 7))
def test_the_lead_rolls_as_many_black_dice_as_there_are_players(players):
    assert len(Phantom(players=players, own_dice=False).last("black-roll")["dice"]) == players


def test_the_lead_selects_a_die_and_walks_its_number():
    play = Phantom(CORRIDOR, players=3).roll(4, 2, 3)
    assert play.offered("take") == ["2", "3", "4"] and play.choose("take", 3).offered("go") == ["14"]


def test_the_next_player_takes_one_of_the_remaining_dice():
    play = Phantom(CORRIDOR, players=3).roll(4, 2, 3).choose("take", 3).choose("go")
    assert play.asked == ("yellow", "die") and play.offered("take") == ["2", "4"]


def test_the_last_player_must_take_the_last_die():
    play = Phantom(CORRIDOR).roll(4, 2).choose("take", 2).choose("go")
    assert play.asked == ("yellow", "walk") and play.offered("go") == ["15"]


def test_once_all_have_moved_the_lead_rolls_the_white_die_and_moves_the_phantom():
    play = Phantom(CORRIDOR).takes(2).choose("go").choose("go")
    assert play.asked == ("red", "white-roll")
    assert play.roll(1).asked == ("red", "haunt") and play.choose("go").state.places["phantom"] == "29"


def test_then_the_dice_pass_clockwise_and_the_next_round_begins():
    play = Phantom(CORRIDOR, players=3).haunting(1).choose("go")
    assert play.asked == ("yellow", "black-roll") and play.state.round == 2
    play.roll(1, 1, 1)
    assert [play.state.who, play.choose("go").state.who, play.choose("go").state.who] == [
        "yellow",
        "green",
        "red",
    ]


def test_a_walk_is_the_whole_count_with_no_space_twice():
    play = Phantom(CORRIDOR).stand(red="13").takes(2)
    assert play.offered("go") == ["11", "15"]
    with pytest.raises(NoPath):
        play.do(Move("red", "14"))


def test_a_pawn_never_enters_or_crosses_a_wall():
    rows = "S . # . . . a V P", "- . . - - - - - ."
    assert Phantom(*rows).reach(2) == ["22"] and "14" not in Phantom(*rows).reach(3)


@pytest.mark.parametrize(("row", "stop"), [("S . a . . . . V P", "13"), ("S . V . . . . a P", "13")])
def test_entering_a_room_or_a_violin_space_ends_the_walk(row, stop):
    assert Phantom(row).reach(5) == [stop]


def test_pawns_pass_each_other_and_share_spaces():
    assert Phantom(CORRIDOR).stand(yellow="12").reach(2) == ["13"]
    assert Phantom(CORRIDOR).stand(yellow="13").reach(2) == ["13"]


@pytest.mark.parametrize("phantom", ["14", "15"])
def test_no_pawn_may_land_on_or_pass_through_the_phantom(phantom):
    assert Phantom(CORRIDOR).stand(red="13", phantom=phantom).reach(2) == ["11"]


def test_a_pawn_with_no_legal_walk_stays():
    play = Phantom(CORRIDOR).stand(phantom="13").takes(3)
    assert play.last("blocked")["player"] == "red" and play.state.places["red"] == "11"
    assert play.asked == ("yellow", "walk")


def test_the_phantom_leaves_its_start_in_any_direction():
    assert Phantom().haunting(1).offered("go") == ["35", "36", "44", "46", "55", "56"]


def test_the_white_dies_pips_move_the_phantom_so_many_spaces():
    row = "S a . . . . . . V"
    for pips in range(1, 6):
        play = Phantom(row, "- - - - - - - - P").stand(phantom="12", red="11", yellow="11").haunting(pips)
        assert play.offered("go") == [f"1{2 + pips}"]


def test_the_white_die_shows_one_to_five_pips_and_a_phantom():
    faces = [Phantom().haunting(face).last("white-roll")["face"] for face in ORDINARY_DIE]
    assert faces == [1, 2, 3, 4, 5, "phantom"]


def test_the_phantom_may_cross_walls_and_stop_on_them():
    rows = "S . # # . . a V P", "- . . . - - - - ."
    assert "13" in Phantom(*rows).stand(phantom="12").haunting(1).offered("go")
    assert (
        Phantom("S . . . . . a V P", "# # # - - - - - .").stand(phantom="21").haunting(2).reach(0)[-1] == "23"
    )


def test_a_room_is_one_space_to_the_phantom_entered_and_left_from_any_side():
    rows = "S . a a a . . V P", "- - - . - - - - ."
    assert Phantom(*rows).stand(phantom="12").haunting(2).offered("go") == ["16", "24"]


def test_the_phantom_may_not_enter_or_cross_a_violin_space():
    for pips in (1, 2):
        assert Phantom("S . . . V . a . P").stand(phantom="14").haunting(pips).offered("go") == [
            f"1{4 - pips}"
        ]


def test_the_phantom_may_not_enter_or_cross_the_end():
    assert "11" not in Phantom().stand(phantom="12").haunting(1).offered("go")
    assert "21" in Phantom().stand(phantom="12").haunting(2).offered("go")
    play = Phantom(CORRIDOR).stand(phantom="49").haunting(1)
    assert "59" not in play.offered("go") and "48" in play.offered("go")


def test_the_phantom_passes_pawns_but_never_ends_on_one():
    assert Phantom(CORRIDOR).stand(phantom="14", red="13").haunting(1).offered("go") == ["15"]
    assert "12" in Phantom(CORRIDOR).stand(phantom="14", red="13").haunting(2).offered("go")


def test_its_face_moves_the_phantom_to_any_room_and_then_a_second_roll_moves_it_on():
    play = Phantom().haunting(6)
    assert play.offered("go") == ["24", "46", "63", "77"]
    assert play.choose("go", "77").asked == ("red", "white-roll")
    assert play.roll(1).offered("go") == list(play.game.chart["77"].ways)


def test_its_face_rolled_again_moves_it_to_a_room_again():
    play = Phantom().stand(yellow="63").haunting(6).choose("go", "77").roll(6)
    assert play.offered("go") == ["24", "46", "77"]


def test_a_phantom_with_nowhere_to_go_stays_and_the_round_ends():
    play = Phantom(CORRIDOR).stand(red="29").haunting(1)
    assert play.last("blocked")["player"] == "phantom" and play.asked == ("yellow", "black-roll")


@pytest.mark.parametrize(("under", "roses", "cards"), [("rose", 1, 0), ("magic", 0, 1), ("dust", 0, 0)])
def test_stopping_on_a_tile_turns_it_once(under, roses, cards):
    play = Phantom("S ? ? . . . a V P", under={"13": under}).roll(2, 2).choose("go", "13").choose("go", "13")
    assert (play.progress.roses, len(play.progress.hands["red"])) == ({"red": roses, "yellow": 0}, cards)
    assert "12" in play.progress.hidden and "13" not in play.progress.hidden


def test_a_violin_space_gives_one_violin():
    play = Phantom(CORRIDOR).stand(red="17").has(violin=True).takes(1).choose("go", "18")
    assert play.progress.violins == ("red",)


def test_a_room_gives_a_magic_card_up_to_three():
    for held, after in ((0, 1), (3, 3)):
        play = Phantom(CORRIDOR).stand(red="16").given(hands={"red": (0, 1, 2)[:held], "yellow": ()})
        assert len(play.takes(1).choose("go", "17").progress.hands["red"]) == after


@pytest.mark.parametrize(("steps", "face", "to"), [(1, 2, "14"), (2, 2, "15"), (-1, 2, "12"), (-1, 1, "12")])
def test_a_card_changes_the_count_and_then_goes_under_the_pile(steps, face, to):
    play = Phantom(CORRIDOR).plays("steps", steps, face)
    assert play.offered("go") == [to] and play.game.box.cards[play.progress.pile[-1]].steps == steps


def test_one_card_is_played_in_a_turn():
    play = Phantom(CORRIDOR).given(hands={"red": (0, 1), "yellow": ()}).roll(1, 2).choose("cast")
    assert play.offered("take") == ["1", "2"] and not play.offered("cast")


def test_the_secret_door_leads_through_a_wall_but_not_into_it():
    rows = "S # . . . . a V P", ". . - - - - - - ."
    assert "13" in Phantom(*rows).plays("walls").offered("go")
    assert Phantom(*rows).plays("walls", face=1).offered("go") == ["21"]


def test_the_magpie_takes_a_rose_only_from_someone_who_has_more():
    assert Phantom().has(2, colour="yellow").plays("steal").progress.roses == {"red": 1, "yellow": 1}
    assert Phantom().has(2, colour="yellow").has(2).plays("steal").progress.roses == {"red": 2, "yellow": 2}


def test_the_scent_of_roses_names_the_nearest_rose():
    assert Phantom("S ? . ? . ? a V P", under={"12": "dust"}).plays("scent").progress.scented == ("14",)


def test_cockcrow_sends_the_phantom_back_unless_a_pawn_stands_there():
    assert Phantom().stand(phantom="62").plays("banish").state.places["phantom"] == "45"
    assert Phantom().stand(phantom="62", yellow="45").plays("banish").state.places["phantom"] == "62"


def test_advice_does_not_peek_under_the_tiles():
    def advised(under):
        play = Phantom(under={"81": under, "82": "dust"}).takes(1)
        return play.game.advice(play.state)

    assert advised("rose") == advised("dust")


def test_the_spells_that_would_do_nothing_are_known_beforehand():
    game = Phantom().given(roses={"red": 0, "yellow": 0, "green": 0})
    rounds = game.game._rounds
    assert "steal" in rounds.idle(game.state) and "scent" not in rounds.idle(game.state)
    assert "steal" not in rounds.idle(game.given(roses={"red": 0, "yellow": 1, "green": 0}).state)
