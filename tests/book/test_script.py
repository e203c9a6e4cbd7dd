"""The storyteller, in every language."""

import re
import tomllib
from importlib.resources import files
from itertools import pairwise
from string import Formatter

import pytest

from book.lines import EFFECT_SECONDS
from book.script import SCARY, Script, languages
from book.sound.effects import effect
from book.sound.waves import RATE
from common.errors import Unusable
from engine.core import errors
from engine.core.actions import DWELLERS
from engine.maze import SHAPES, Arrow
from engine.maze.events import MovePawns, RivalShift
from engine.maze.moves import LineUp
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Chosen
from mazekeeper.store.settings import BOXES
from mazekeeper.store.setup import Choices
from tests.support.helpers import open_maze
from tests.support.occasions import MidGame, occasions
from tests.support.table import Table

FREQUENT = (
    *("wish", "wish-again", "thanks", "reward", "chest", "bonus-walk", "bonus-turn", "treasure", "takeback"),
    *("mended", "whose-turn", "foul-", "order-", "remark-", "reward-chest", "reward-first", "reward-mission"),
    *("nudge-now", "nudge-next", "nudge-far", "nudge-edge", "hint-shift", "rival-shift", "rival-walk"),
)


def leaves(table, path=()):
    for key, value in table.items():
        if isinstance(value, dict) and "plain" not in value:
            yield from leaves(value, (*path, key))
        else:
            yield (
                (*path, key),
                list(value.values())
                if isinstance(value, dict)
                else [value]
                if isinstance(value, str)
                else value,
            )


def script_file(language):
    return dict(leaves(tomllib.loads((files("book.script") / f"{language}.toml").read_text("utf-8"))))


def holes(texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", languages())
def test_a_language_has_all_that_english_has_and_says_the_same_things(language):
    english, other = script_file("en"), script_file(language)
    assert other.keys() == english.keys()
    assert {key for key in english if holes(other[key]) != holes(english[key])} == set()


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("scary", SCARY)
def test_every_event_has_lines_with_no_placeholder_left_open(language, box, scary):
    games = {
        game: MidGame(game, language=language, box=box, scary=scary) for game in ("electronic", "classic")
    }
    for game, event in occasions():
        for _ in range(4):
            lines = games[game].lines(event)
            assert lines, event
            assert not any(re.search(r"[{}<>]|None|  ", line.text) for line in lines), lines


def test_the_occasions_leave_no_refusal_out():
    refusals = {kind.rule for kind in errors.Refusal.__subclasses__() if kind.__module__ == errors.__name__}
    assert {event.rule for _, event in occasions() if event.kind == "refused"} == refusals


@pytest.mark.parametrize("language", languages())
def test_frequent_lines_have_four_wordings_and_none_comes_twice_running(language):
    frequent = {
        path: texts
        for path, texts in script_file(language).items()
        if path[0] in ("lines", "witch", *DWELLERS)
    }
    for (*tables, key), texts in frequent.items():
        if key in FREQUENT or key.startswith(tuple(name for name in FREQUENT if name.endswith("-"))):
            assert len(set(texts)) >= 4, (tables, key)
    script = Script(language)
    said = [script.line("thanks", "giant", player="Mia", object="it") for _ in range(20)]
    assert len(set(said)) >= 4 and all(one != other for one, other in pairwise(said))


@pytest.mark.parametrize("language", languages())
def test_the_opening_is_short(language):
    assert sum(line.seconds for line in MidGame(language=language).opening()) < 30
    assert sum(line.seconds for line in MidGame("classic", language=language).opening()) < 30


@pytest.mark.parametrize("language", languages())
def test_every_way_that_a_tile_can_lie_has_words_of_its_own(language):
    told = [MidGame(language=language).lines(RivalShift("red", Arrow.N1, sides))[1].text for sides in SHAPES]
    assert len(set(told)) == 15


def test_german_nouns_take_their_cases():
    table = Table("electronic", language="de").push("W5").put(red=(0, 3)).press("giant").listen()
    table.push("W3").skip().press("giant")
    script = Script("de")
    assert [format(script.word("giant"), case) for case in ("", "acc", "dat")] == [
        "der Riese",
        "den Riesen",
        "dem Riesen",
    ]
    assert "Riese" in table.last("refused")["text"]


@pytest.mark.parametrize("name", [name for name in EFFECT_SECONDS if name])
def test_each_short_sound_is_audible_and_ends_softly(name):
    sound = effect(name)
    assert len(sound) == round(EFFECT_SECONDS[name] * RATE) and 0.3 < abs(sound).max() < 1
    assert abs(sound[-10:]).max() < 0.01


def test_every_answer_to_a_press_begins_with_a_sound():
    table = Table("electronic", camera=False)
    for button in ("hand", "castle", "giant", "hand", "chest", "scroll", "castle"):
        assert next(e for e in table.skip().press(button).news() if e["event"] == "say")["sound"]


def test_players_are_called_by_name_and_corners_by_colour():
    table = Table(names="Red = {Zoë} <b>").push("W5").put(red=(3, 3))
    assert "{Zoë} <b>" in table.last("foul")["text"] and "the red corner" in table.last("foul")["text"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [("red=" + "a" * 25, "at most 24"), ("red=\x1b[2J", "printed"), ("mauve=Mia", "mauve")],
)
def test_a_name_that_cannot_be_said_is_refused(names, cause):
    with pytest.raises(Unusable, match=cause):
        new_setup("classic", 0, names=names)


def test_the_witch_is_as_scary_as_the_family_likes():
    order = MovePawns("witch", "banish", "red", None)
    lines = [MidGame(scary=scary).lines(order)[0] for scary in SCARY]
    assert len({line.text for line in lines}) == 3
    assert [line.sound for line in lines] == ["boing", "witch", "thunder"]


def test_the_language_can_change_in_mid_game():
    table = Table().push("W5")
    table.loop.handle(Chosen(table.loop.t, Choices(language="de")))
    assert "zurück" in table.put(red=(3, 3)).last("foul")["text"]


def test_a_language_that_is_chosen_before_the_game_cuts_the_welcome_short_and_gives_it_again():
    table = Table(camera=False).wait(1).skip()
    table.loop.handle(Chosen(table.loop.t, Choices(language="de")))
    said = table.listen().said()
    assert said[0].startswith("Willkommen") and not any(" the " in line for line in said)


def remarks(table):
    script = table.loop.book.script
    kinds = ("long-walk", "pushed-off", "walled-in", "close-race")
    patterns = {
        kind: [re.sub(r"\\\{\w+\\\}", ".+", re.escape(text)) for text in script.wordings(f"remark-{kind}")]
        for kind in kinds
    }
    said = table.listen().said()
    return [k for line in said for k in kinds if any(re.fullmatch(p, line, re.I) for p in patterns[k])]


def test_it_remarks_on_a_long_walk():
    table = Table().listen().push("W5").listen().skip()
    far = max((reach := table.maze.reach((0, 0))), key=reach.get)
    assert remarks(table.put(red=far)) == ["long-walk"]


@pytest.mark.parametrize(("talkative", "heard"), [("quiet", []), ("normal", ["pushed-off"])])
def test_it_remarks_on_a_pawn_pushed_off_the_edge_unless_told_to_be_quiet(talkative, heard):
    table = Table(maze=open_maze(red=(0, 0), blue=(5, 6)), talkative=talkative).listen().skip()
    assert remarks(table.push("W5")) == heard


def test_it_remarks_on_a_player_walled_in():
    table = Table(maze=open_maze(red=(0, 0), blue=(0, 3))).listen().skip()
    assert remarks(table.push("N3")) == ["walled-in"]


def test_it_does_not_speak_to_a_pawn_that_sits_out():
    table = Table(maze=open_maze(red=(0, 0), blue=(0, 3), green=(6, 0))).correct(LineUp(("red", "green")))
    assert remarks(table.listen().skip().push("N3")) == []


def test_it_remarks_on_a_close_race():
    table = Table("electronic", rules={"starting_gems": [9, 9, 9], "first_visit_gem": 1}).listen()
    assert remarks(table.push("W5").put(red=(0, 3)).skip().press("giant")) == ["close-race"]


def test_remarks_are_sparing():
    table = Table(maze=open_maze(red=(5, 5), blue=(5, 6))).listen().skip()
    for _ in range(8):
        table.push("W5").listen()
    assert remarks(table) == ["pushed-off"]
