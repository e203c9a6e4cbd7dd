"""Which game is taken up, and that none is ever lost."""

import os
import random
import shutil
import time

import pytest

from book.magic_book import Command
from book.speech import Captions
from common.errors import Notice, Unusable
from engine.core.actions import BUTTONS
from mazekeeper.session.inputs import Chosen, Commanded, Pressed
from mazekeeper.session.loop import Loop
from mazekeeper.session.setups import Setups
from mazekeeper.session.sittings import Sittings, history_of
from mazekeeper.store import journal, places
from mazekeeper.store.library import path_of, shelf
from mazekeeper.store.setup import Choices, Options
from tests.support.devices import Terminal, mute
from tests.support.helpers import ROOT, json_lines, mazekeeper


def program(rules=None, surprises=True, **options):
    return Sittings(Setups(Options(**options), rules, surprises))


def sit(sitting, keys=""):
    loop = Loop(sitting.setup, Captions(), sitting.journal, sitting.journal.saved)
    for key in keys:
        loop.handle(Pressed(loop.t + 3, BUTTONS[int(key) - 1]))
    return loop


def leave(loop):
    loop.finish()
    loop.journal.close()
    return loop.journal.path.stem


def played(keys="1", resume=None, **options):
    """The id of the game that `play` takes up."""
    return leave(sit(program(**options).first(resume), keys))


def test_each_kind_of_game_goes_on_where_it_was_left():
    sittings = program(game="runes")
    runes = sit(sittings.first(), "1291")
    leave(runes)
    leave(sit(sittings.chosen(Options(game="phantom"), runes.setup)))
    again = sit(sittings.chosen(Options(game="runes"), runes.setup))
    assert (leave(again), again.view) == (runes.journal.path.stem, runes.view)
    assert len(list(places.saved_games().iterdir())) == 1, "the game that was never played is not kept"
    assert played("", resume=True) == runes.journal.path.stem


def test_the_game_that_was_played_last_goes_on_and_not_the_one_begun_last():
    first, second = played(), played(resume=False)
    leave(sit(program().opened(first), "2"))
    assert played() == first and [game.id for game in shelf()] == [second, first]


@pytest.mark.parametrize(
    "options",
    [
        {"game": "phantom"},
        {"box": "classic"},
        {"players": "red,green"},
        {"seed": 5},
        {"surprises": False},
        {"rules": 1},
    ],
)
def test_an_option_that_the_unfinished_game_does_not_fit_starts_another_and_says_so(tmp_path, options):
    (short := tmp_path / "short.toml").write_text("slots = 5")
    options, first = options | ({"rules": short} if "rules" in options else {}), played()
    with pytest.warns(Notice, match=f"play --open {first}"):
        second = played(**options)
    assert second != first and played("", **options) == second
    assert leave(sit(program().opened(first))) == first


def test_resume_with_options_that_fit_no_game_is_refused():
    played()
    with pytest.raises(Unusable, match="no unfinished game like"):
        played(resume=True, game="runes")


def test_a_new_game_that_was_set_up_and_not_played_keeps_its_choices():
    abandoned, sittings = played(), program()
    loop = sit(sittings.chosen(Options(game="electronic", box="classic"), None))
    loop.handle(Chosen(1, Choices(names="red=Mia")))
    leave(loop)
    sitting = program().first()
    assert (sitting.journal.saved, sitting.setup.box, sitting.setup.names) == (
        None,
        "classic",
        {"red": "Mia"},
    )
    assert [game.id for game in shelf()] == [abandoned]


def test_a_game_undone_to_its_start_is_still_kept():
    loop = sit(program().first(), "1")
    loop.handle(Commanded(9, Command.UNDO))
    undone = leave(loop)
    played(resume=False)
    assert undone in [game.id for game in shelf()]


def test_file_times_and_stray_files_hide_no_game():
    won, unfinished = played("1998"), played()
    os.utime(path_of(won), (time.time() + 1e6,) * 2)
    (places.saved_games() / "._x.jsonl").write_bytes(b"\x00\x05\x16\x07\n")
    (places.saved_games() / "folder.jsonl").mkdir()
    (places.saved_games() / "notes.jsonl").write_text("milk\n")
    with pytest.warns(Notice, match="jsonl"):
        assert played() == unfinished != won
    assert [game.winner for game in shelf()] == [None, ""]


def test_a_won_game_opens_and_its_win_is_undone():
    loop = sit(program().opened(played("1998")))
    assert loop.view.winner == ""
    loop.handle(Commanded(9, Command.UNDO))
    assert leave(loop) == played() and shelf()[0].winner is None


def test_a_second_copy_reads_nothing_before_it_has_the_lock(monkeypatch):
    loop = sit(program().first(), "1")
    monkeypatch.setattr(journal, "open_game", lambda path: pytest.fail("it was read"))
    with pytest.raises(Unusable, match="open in another Mazekeeper"):
        program().first()
    leave(loop)


def test_one_flipped_bit_costs_one_move_at_the_most():
    loop, views = sit(program().first()), []
    for key in "16263646":
        loop.handle(Pressed(loop.t + 3, BUTTONS[int(key) - 1]))
        views.append(loop.view)
    path, rng = path_of(game := leave(loop)), random.Random(1)
    whole = path.read_bytes()
    for at in rng.sample(range(whole.index(b"\n") + 1, len(whole)), 60):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        again = sit(program().first())
        assert again.view in views[-3:] and leave(again) == game


def test_a_released_journal_with_a_damaged_checkpoint_opens_and_can_be_undone():
    text = (ROOT / "tests" / "saved" / "format-1" / "runes.jsonl").read_text("utf-8")
    places.saved_games().mkdir(parents=True)
    damaged = text.replace('"checkpoints":[{"state":{"tale"', '"checkpoints":[{"state":{"tame"', 2)
    assert damaged != text
    (places.saved_games() / "old.jsonl").write_text(damaged, "utf-8")
    whole = len(journal.open_game(path_of("old")).checkpoints)
    leave(sit(program().first()))
    loop = sit(program().first())
    assert len(loop.match.checkpoints) == whole - 2 and history_of("old").turns
    assert all(loop.match.undo() for _ in range(whole - 2))


def test_the_warning_clears_once_the_game_can_be_saved(own_home):
    own_home.mkdir()
    places.saved_games().touch()
    loop = sit(program().first(), "16")
    assert loop.journal.fault
    places.saved_games().unlink()
    loop.journal.write()
    assert not loop.journal.fault and sit(program().opened(leave(loop))).view == loop.view


def test_games_lists_and_play_opens(tmp_path):
    assert mazekeeper("games").stdout == "No game has been played yet.\n"
    won, runes = played("1998"), played("129", game="runes", names="red=Zoë")
    shutil.copy(path_of(won), places.saved_games() / ".hidden.jsonl")
    listed = json_lines(mazekeeper("games", "--json").stdout)
    assert [(game["id"], game["game"], game["players"], game["winner"]) for game in listed] == [
        (runes, "runes", ["red", "yellow"], None),
        (won, "electronic", [], ""),
    ]
    assert all(game["began"].startswith(game["id"][:10]) for game in listed)
    env, play = os.environ | mute(tmp_path), ("play", "--no-camera", "--no-browser", "--port", "0", "--json")
    with Terminal([*play, "--open", won], mute(tmp_path)) as terminal:
        terminal.shows("takes the win back")
        terminal.press(*"000200079")
        assert terminal.process.wait(60) == 0
    assert [game.winner for game in shelf()] == [None, None]
    for words, cause in [(("--open", "../x"), "no saved game"), (("--open", won, "--new"), "--new is for")]:
        refused = mazekeeper(*play, *words, env=env)
        assert refused.returncode == 2 and cause in refused.stderr
