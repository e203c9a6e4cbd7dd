"""Languages and adventures in the family's own folder."""

import pytest

from book.script import Script
from common.errors import Notice, Unusable
from mazekeeper.games import new_setup, spec_named
from mazekeeper.store.own_words import language_names
from tests.support.table import Table


@pytest.fixture
def typed(own_home):
    def write(name, text, encoding="utf-8"):
        (own_home / name).parent.mkdir(parents=True, exist_ok=True)
        (own_home / name).write_text(text, encoding)

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_language_falls_back_line_by_line(typed, encoding):
    typed(
        "languages/NL.toml",
        '[words]\nlanguage = "Nederlands"\n[lines]\nresumed = "Dáár zijn we weer."',
        encoding,
    )
    script = new_setup("classic", 0, language="nl").script()
    assert script.line("resumed") == "Dáár zijn we weer." and language_names()["nl"] == "Nederlands"
    assert script.wordings("mended") == Script().wordings("mended")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('resumed = "Hello {player}"', "{player} cannot be filled in"),
        ('resumed = "{0.__class__}"', "a hole is written"),
        ('resumed = "[one|two"', "a choice is written"),
        ("resumed = 3", "expected text"),
        ("resumed = []", "must have a wording"),
        ('resummed = "Hello"', "resummed"),
        (f'resumed = "{"[a|b]" * 40}"', "limit of 1000 ways"),
    ],
)
def test_a_line_that_will_not_do_is_named_and_left_out(typed, line, cause):
    typed("languages/de.toml", f'[lines]\nmended = "Gut."\n{line}')
    with pytest.warns(Notice, match=cause):
        script = new_setup("classic", 0, language="de").script()
    assert script.line("mended") == "Gut." and script.wordings("resumed") == Script("de").wordings("resumed")


def test_a_fans_adventure_is_offered_and_played(typed):
    typed(
        "adventures/Moon.toml", '[rules]\nslots = 8\n[en]\ntitle = "The moon"\nopening = "Off to the moon!"'
    )
    assert spec_named("electronic").adventures()[-1].heading("title", "fr") == "The moon"
    table = Table("electronic", adventure="moon").press("castle").listen()
    assert table.shown["slots"] == 8 and "Off to the moon!" in table.said()


def test_an_adventure_with_rules_that_will_not_do_is_not_offered(typed):
    typed("adventures/moon.toml", '[rules]\nsurprises = ["comet"]')
    with pytest.warns(Notice, match="comet"), pytest.raises(Unusable, match="adventure"):
        new_setup("electronic", 0, adventure="moon")


def test_a_game_outlives_the_files_of_its_adventure_and_language(typed, own_home):
    typed("adventures/moon.toml", "[rules]\nslots = 8")
    typed("languages/nl.toml", '[lines]\nresumed = "Hallo."')
    setup = new_setup("electronic", 0, adventure="moon", language="nl")
    for path in list(own_home.glob("*/*.toml")):
        path.unlink()
    spec = spec_named("electronic")(setup)
    assert spec.game.rules.slots == 8 and spec.narrator(setup).opening(spec.game.view(spec.game.start()))
