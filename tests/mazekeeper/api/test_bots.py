"""Other people's players: in a duel, and as the rival at the table."""

import threading

import pytest

from common.errors import Notice
from engine.maze.classic.game import Seek
from mazekeeper import Unusable, duel, load_bot
from mazekeeper.api import bots
from tests.support.helpers import ROOT, json_lines, mazekeeper
from tests.support.table import Table

LAST = "def bot(position):\n    print('thinking')\n    return position.legal_moves[-1]\n"


def written(tmp_path, source, name="mine.py"):
    (tmp_path / name).write_text(source)
    return str(tmp_path / name)


def test_the_command_prints_the_score_and_nothing_that_a_bot_prints(tmp_path):
    done = mazekeeper("duel", written(tmp_path, LAST), ROOT / "examples" / "bot.py", "--games", 2, "--json")
    assert done.returncode == 0 and "thinking" in done.stderr
    assert json_lines(done.stdout)[0] | {"bots": []} == {"bots": [], "games": 2, "wins": [0, 2], "draws": 0}


def test_a_duel_is_the_same_each_time_and_a_bot_knows_only_its_own_goal():
    seen = []

    def peeking(position):
        seen.append(str(position))
        return load_bot("easy")(position)

    result = duel(peeking, load_bot("easy"), seed=5)
    assert result == duel(load_bot("easy"), load_bot("easy"), seed=5) and result.found[result.winner] == 12
    assert {line.count(">") for line in seen} == {1}


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError"),
        (lambda _: None, "is not a move"),
        (lambda p: (p.legal_moves[0].arrow, "NESW", (0, 0)), "wrong-tile"),
    ],
)
def test_a_bot_that_fails_forfeits(bot, fault):
    result = duel(load_bot("easy"), bot)
    assert (result.winner, result.turns) == (0, 1) and fault in result.forfeit


def test_a_bot_that_never_answers_forfeits(monkeypatch):
    monkeypatch.setattr(bots, "PATIENCE", 0.05)
    over = threading.Event()
    assert "no move in" in duel(lambda _: over.wait(), load_bot("easy")).forfeit
    over.set()


@pytest.mark.parametrize(
    ("source", "suffix", "cause"),
    [
        ("def (", "", "SyntaxError"),
        ("raise SystemExit", "", "will not load"),
        (LAST, ":other", "no function named other"),
        (LAST, "c", "FILE.py"),
    ],
)
def test_a_file_that_is_no_bot_is_named(tmp_path, source, suffix, cause):
    with pytest.raises(Unusable, match=rf"mine\.py.*{cause}"):
        load_bot(written(tmp_path, source) + suffix)


def against(name):
    table = Table(rivals="blue=hard").correct(Seek("blue", 24))
    table.loop.adviser.bots = {"blue": bots.as_rival(name)}
    return table.push("W5").put(red=(0, 3)).listen().wait(6)


def test_the_rival_calls_the_bots_push_and_then_its_walk(tmp_path):
    source = "import random\ndef pick(p): return random.choice([m for m in p.legal_moves if m.to == (5, 6)])"
    table = against(written(tmp_path, source) + ":pick")
    call = table.last("rival-shift")
    assert table.push(call["arrow"], call["tile"]).listen().wait(2).last("rival-walk")["to"] == [5, 6]


def test_the_book_plays_on_for_a_bot_that_fails(tmp_path):
    with pytest.warns(Notice, match="the book plays on"):
        assert against(written(tmp_path, "def bot(position): return 1 / 0")).last("rival-shift")


def test_play_refuses_a_bot_that_will_not_load_before_any_game_begins(tmp_path, own_home):
    done = mazekeeper("play", "--no-camera", "--no-browser", "--rival", f"blue={tmp_path / 'none.py'}")
    assert done.returncode == 2 and "none.py: there is no such file" in done.stderr
    assert not list(own_home.glob("games/*"))
