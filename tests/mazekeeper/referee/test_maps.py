"""The games on a map through the real loop, referee, book and journal, with perfect evidence."""

import io
import json
import random
import re
from collections import Counter
from functools import partial

import pytest
from rich.console import Console

from book.magic_book import Command
from book.memory import Chronicle
from book.script import Script, languages
from engine.core.actions import BUTTONS, GiveTurn
from engine.maps.state import SIX_COLOURS, Choose, PutPawn, SetCount
from mazekeeper.cli.screen import Screen
from mazekeeper.games import new_setup, spec_named
from mazekeeper.session.devices import Devices
from mazekeeper.session.inputs import Corrected, Device, DeviceChanged
from mazekeeper.session.snapshot import Snapshots
from mazekeeper.sim.travellers import decision
from mazekeeper.store.forms import SavedForm
from mazekeeper.store.journal import Journal, open_game
from mazekeeper.store.settings import Settings
from tests.support.maps import MapTable, map_game, map_spec
from tests.support.unfilmed import play_through

OWN_DICE = {"own_dice": True}
GAMES = ["runes", "phantom"]


def runes(**choices):
    """Red is to walk to a junction."""
    return MapTable("runes", rules=OWN_DICE, **choices).keys("9111611").skip()


def phantom(dice="123", **choices):
    """Red is to take a die."""
    return MapTable("phantom", rules=OWN_DICE, **choices).keys("91" + dice).skip()


def test_pawns_on_the_start_join_and_a_key_takes_one_out_for_good():
    table = MapTable("phantom", players=6)
    assert table.state.players == SIX_COLOURS
    assert table.keys("2").look().keys("9").last("start")["players"] == ["red", *SIX_COLOURS[2:]]


def test_keys_give_the_order_of_play_and_choose_who_rolls():
    table = MapTable("runes", camera=False).keys("6129")
    assert table.state.players == ("turquoise", "red", "yellow") and not table.state.own_dice
    assert MapTable("runes", camera=False).keys("61279111").asked == ("turquoise", "first-roll")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("own_dice", [False, True])
def test_a_whole_game_from_the_pad_alone_with_every_prompt_spoken(game, own_dice):
    short = {"runes_to_win": 1} if game == "runes" else {"roses_needed": [1] * 5}
    table, count = MapTable(game, camera=False, rules=short | {"own_dice": own_dice}).keys("123"), 0
    while table.state.winner is None:
        assert table.listen().said()
        table.keys(decision(table.game, table.state, count := count + 1).keys)
    assert "refused" not in {event["event"] for event in table.record}


def test_a_pawn_answers_the_prompt_and_follows_the_dice_at_its_own_pace():
    table = runes().put(red="A")
    assert table.asked == ("red", "path") and table.put(red="A-B").asked == ("red", "path-roll")
    table.keys("12").look().look()
    assert table.state.places["red"] == "A-C" and not table.fouls()
    assert "passage between A and C" in table.wait(8).last("cannot-see")["text"]
    assert not table.put(red="A-C").state.trails


def test_an_answer_tapped_as_the_pawn_is_seen_to_arrive_is_not_stale():
    table = runes().keys("1")
    shown, answer = table.loop.version, Choose(table.game.options(table.state)[0].keys)
    assert table.state.trails and not table.put(red=table.state.places["red"]).state.trails
    table.loop.handle(Corrected(table.loop.t, answer, shown))
    assert table.asked == ("red", "path-roll") and table.loop.version != shown


def test_walking_straight_through_a_junction_chooses_the_path():
    assert runes().put(red="E-G").keys("65").state.places["red"] == "E-G"


def test_second_thoughts_about_a_junction_are_no_foul():
    table = runes().put(red="A").put(red="E").put(red="centre").put(red="I")
    assert table.state.progress.ways == ("I-J", "I-K") and not table.fouls()


def test_a_pawn_may_be_ahead_of_dice_that_are_not_keyed_in_yet():
    table = runes().put(red="A").keys("7").put(red="A-C").look()
    assert not table.keys("12").look().fouls() and not table.state.trails
    table = MapTable("phantom", rules=OWN_DICE).keys("91").put(red="62").keys("111").look()
    assert table.state.places["red"] == "62" and not table.fouls()


def test_a_pawn_left_on_its_last_junction_has_not_chosen_it_again():
    table = runes().put(red="A").keys("765").keys("2765").keys("3765").look()
    assert table.asked == ("red", "junction") and not table.fouls()


def test_a_walk_shows_which_die_was_taken_unless_several_fit():
    assert phantom("133").put(red="84").state.progress.dice == (1, 3)
    table = phantom().put(red="62").look()
    assert table.asked == ("red", "die") and not table.fouls()
    assert table.keys("2").look().state.places["red"] == "62"


@pytest.mark.parametrize(
    ("pawn", "to", "rule"),
    [
        ("red", "84", "wrong-count"),
        ("red", "73", "no-path"),
        ("red", "19", "no-path"),
        ("green", "62", "out-of-turn"),
        ("phantom", "36", "out-of-turn"),
    ],
)
def test_an_illegal_walk_is_called_once_and_mended(pawn, to, rule):
    table = phantom().keys("1")
    home, before = table.pawns[pawn], table.state
    assert table.put(**{pawn: to}).look().fouls() == [(rule, pawn)] and table.state == before
    assert table.keys("6").last("refused")["rule"] == "mend-first"
    assert "one step" in table.listen().skip().put(**{pawn: home}).listen().said()[1].lower()
    assert table.last("mended")


def test_the_phantoms_walk_is_checked_against_the_white_die():
    table = phantom("111").put(red="62").put(yellow="62").put(green="62").keys("2").put(phantom="29")
    assert table.fouls() == [("wrong-count", "phantom")] and "Phantom" in table.last("foul")["text"]
    assert table.put(phantom="37").asked == ("yellow", "black-roll")


def test_a_junction_that_no_path_leads_to_is_called():
    assert runes().put(red="B").fouls() == [("no-path", "red")]


def test_nobody_is_accused_under_a_hand_on_a_line_or_for_a_lifted_pawn():
    table = phantom().keys("1").put(look=False, red="84").look(covered=True)
    table.put(red=None).put(red=("73", "61")).put(red=("62", "82"))
    assert not table.fouls() and table.asked == ("red", "walk")
    assert table.wait(8).last("cannot-see")["reason"] == "pawn-between"
    assert table.put(red=("73", "62")).state.places["red"] == "62"


def test_the_table_can_overrule_a_foul_from_the_pad():
    table = phantom().keys("1").put(red="84").menu("giant")
    assert table.state.places["red"] == "84" and table.asked == ("yellow", "die")


@pytest.mark.parametrize(("strictness", "accepted"), [("gentle", True), ("strict", False)])
def test_playing_on_accepts_the_board_unless_strict(strictness, accepted):
    table = phantom("111", strictness={"red": strictness}).put(red="84").put(yellow="62")
    assert (table.state.places["yellow"] == "62") == accepted


def test_several_strays_are_a_question_and_then_the_game_goes_on():
    table = phantom().keys("1").put(yellow="28", green="29").wait(3)
    assert table.last("question") and not table.fouls()
    assert table.wait(16).state.places["green"] == "29" and table.asked == ("red", "walk")


def test_moves_made_out_of_sight_are_caught_up_with():
    table = phantom("111").put(red="62", yellow="51", green="81")
    assert table.asked == ("red", "white-roll") and not table.fouls()


def test_a_wrong_second_key_and_a_wait_both_start_the_number_again():
    table = phantom().keys("1").keys("69")
    assert table.last("refused")["rule"] == "no-such-walk" and not table.state.typed
    assert table.keys("5").listen().wait(7).keys("62").state.places["red"] == "62"


def test_repeat_says_the_question_again_and_three_times_opens_the_menu():
    table = runes().listen().skip().press("repeat")
    assert "junction A" in table.said()[0]
    assert table.listen().wait(2).press("repeat", "repeat", "repeat").loop.book.menu_open


def test_a_hint_names_a_key_that_works():
    table = phantom().press("hint")
    assert table.keys(table.last("hint")["keys"]).asked == ("red", "walk")


def test_with_the_camera_lost_the_keys_go_on_and_the_pawns_may_catch_up_later():
    table = phantom().keys("1").put(red="84")
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, "unplugged"))
    table.keys("62").keys("2").keys("52")
    table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, None))
    table.put(red="62").look()
    assert len(table.fouls()) == 1 and table.asked == ("green", "walk")


def test_undo_says_what_to_put_back_waits_for_it_and_rolls_nothing_again():
    table = MapTable("phantom").keys("91")
    table.keys(table.game.advice(table.state).keys)
    before, to = table.state, table.game.advice(table.state).subject
    after = table.put(red=to).state
    said = " ".join(table.skip().command(Command.UNDO).look().listen().said())
    assert "back on the start" in said and f"Lay a tile on space {to}" in said
    assert table.state == before and not table.fouls()
    assert table.put(red="61").put(red=to).state == after


def test_undo_takes_back_a_keyed_walk_whole():
    table = phantom().keys("1")
    before = table.state
    assert table.keys("62").command(Command.UNDO).state == before
    assert table.command(Command.UNDO).asked == ("red", "die")


def test_a_correction_holds_until_the_camera_reads_otherwise():
    table = runes().correct(PutPawn("green", "A-B")).look().look()
    assert table.state.places["green"] == "A-B" and not table.fouls()
    assert table.put(green="A-B").put(green="centre").fouls() == [("out-of-turn", "green")]


@pytest.mark.parametrize("game", GAMES)
def test_a_resumed_game_accuses_nobody_and_nine_stays_an_answer(game, tmp_path):
    journals = []

    def journal(setup):
        journals.append(Journal.begin(tmp_path, setup))
        return journals[0]

    table = MapTable(game, camera=False, journal=journal).keys("123")
    while table.state.turns < 5:
        table.keys(decision(table.game, table.state, table.loop.t, whim=0).keys)
    journals[0].close()
    again = MapTable(game, saved=open_game(journals[0].path), camera=False)
    assert again.shown == table.shown
    far = "room 12" if game == "runes" else "29"
    again.put(**dict.fromkeys(again.state.players, far)).wait(20).keys("9")
    assert not {"foul", "question"} & {e["event"] for e in again.record} and not again.loop.leaving
    assert again.last("cannot-see")["reason"] == "pawn-behind"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [3, 6])
def test_random_games_end_lose_nothing_and_survive_saving(game, players):
    form = SavedForm(spec_named(game).saved_form)
    for seed in range(3):
        rules = map_game(game, seed, SIX_COLOURS[:players], {"own_dice": seed == 1})
        for state, _ in play_through(rules, whim=0.3):
            progress = state.progress
            if game == "runes":
                heroes = progress.heroes.values()
                runes = [*progress.lying.values(), *(hero.carried + hero.banked for hero in heroes)]
                cards, deck = [*progress.piles, *(hero.items for hero in heroes)], rules.decks.items
                assert sorted(sum(runes, ())) == list(range(1, 13))
            else:
                cards, deck = [progress.pile, *progress.hands.values()], rules.box.cards
                assert sum(progress.roses.values()) + Counter(progress.hidden.values())["rose"] == 14
                assert list(state.places.values()).count(state.places["phantom"]) == 1
            assert sorted(sum(cards, ())) == list(range(len(deck)))
            assert form.load(json.loads(json.dumps(form.dump(state)))) == state
        assert state.winner


@pytest.mark.parametrize("language", languages())
def test_all_that_happens_can_be_told_in_every_language(language, monkeypatch):
    used, written = set(), Script.written
    wordings = Script(language).with_chapter("maps").wordings
    monkeypatch.setattr(Script, "written", lambda it, key, who: used.add(key) or written(it, key, who))
    for game, seed in [(game, seed) for game in GAMES for seed in range(4)]:
        spec, earlier = map_spec(game, seed, SIX_COLOURS[: 3 + seed], {"own_dice": seed % 2 == 1}), None
        rules, narrator = spec.game, spec.narrator(new_setup(game, 0, language=language))
        for state, events in play_through(rules, whim=0.3):
            lines = [
                line
                for event in [*events, rules.hint(state)]
                for line in narrator.lines(event, rules.view(state))
            ]
            if earlier:
                lines += narrator.lines(rules.undone(state, earlier), rules.view(earlier))
            earlier = state
            assert not any(re.search(r"[{}<>]|None|  ", line.text) for line in lines), lines
    assert {"gnome-played", "runes-dropped", "duel-won", "phantom-face", "scented", "undone-runes"} <= used
    frequent = (
        "ask-junction",
        "ask-path",
        "ask-die",
        "ask-walk",
        "ask-haunt",
        "path-found",
        "monster",
        "rose",
    )
    assert all(len(set(wordings(key))) >= 4 for key in frequent)


def test_names_and_cards_are_spoken_as_text_and_in_the_books_language():
    table = runes(names="red={Zoë} <b>", language="de").put(red="A").keys("766").listen()
    said = " ".join(table.said())
    card = table.game.decks.items[table.state.progress.heroes["red"].items[0]].name
    assert "{Zoë} <b>" in said and card["de"] in said and "in den Gang zwischen A und B" in said


def test_an_answer_on_the_page_is_recorded_as_its_keys():
    assert Choose("62").buttons == ("hand", "dragon")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_no_mischief_breaks_the_game_or_leaves_it_stuck(game, seed):
    rng, table = random.Random(seed), MapTable(game, seed, rules={"own_dice": seed % 2 == 1}).keys("9")
    spaces = list(table.game.chart.spaces)
    for count in range(250):
        state, pawn, colour = table.state, rng.choice(list(table.pawns)), rng.choice(SIX_COLOURS[:4])
        if state.winner is None and rng.random() < 0.5:
            table.correct(Choose(decision(table.game, state, count).keys))
            continue
        rng.choice(
            [
                partial(table.put, **{pawn: rng.choice([*spaces, None])}),
                partial(table.put, **state.places),
                partial(
                    table.put,
                    **{table.game.walker(state) or pawn: rng.choice([*table.game.walks(state), None])},
                ),
                partial(table.press, rng.choice([*BUTTONS[:9], "hint"])),
                partial(table.command, rng.choice([Command.UNDO, Command.OVERRULE])),
                partial(table.correct, PutPawn(pawn, rng.choice([*spaces, "nowhere"]))),
                partial(table.correct, SetCount(colour, rng.choice(table.game.counts), rng.randrange(3))),
                partial(table.correct, GiveTurn(colour)),
                partial(table.wait, 5),
            ]
        )()
        assert table.state.winner or table.game.options(table.state)
    state = table.state
    for count in range(5000):
        if state.winner is None:
            state = table.game.apply(state, Choose(decision(table.game, state, count).keys)).state
    assert state.winner


def test_the_terminal_shows_the_places_and_the_answers():
    console = Console(file=io.StringIO(), width=100)
    screen, snapshots = Screen(lambda: "", console), Snapshots(Devices(Settings()))
    snapshots.follow((table := runes()).loop)
    table.put(red="A")
    with screen.opened(None):
        screen.show(snapshots.snapshot(Chronicle()), snapshots.details())
    assert re.search(r"red +A, carried 0.*7  go A-B", console.file.getvalue(), re.S)
