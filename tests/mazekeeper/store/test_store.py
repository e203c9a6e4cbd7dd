import shutil

import pytest

from book.magic_book import Command
from book.speech import Captions
from common.errors import Unusable
from mazekeeper import replay
from mazekeeper.games import new_setup, spec_for, spec_named
from mazekeeper.session.loop import Loop
from mazekeeper.store.forms import SavedForm, view_json
from mazekeeper.store.journal import Journal, open_game
from mazekeeper.store.settings import load_settings, remember, settings_file
from tests.support.helpers import FORMAT_1, json_lines
from tests.support.table import Table, latest_game

RULES = {"first_visit_gem": 0, "chest_given": 0}


def played(folder):
    table = Table("electronic", rules=RULES, journal=lambda setup: Journal.begin(folder, setup))
    return table.push("W5").put(red=(0, 3)).press("giant", "hand")


def resumed(saved, maze):
    return Table("electronic", maze=maze, rules=RULES, saved=saved)


def test_an_event_is_on_the_disk_before_anybody_hears_of_it(tmp_path):
    table = played(tmp_path)
    (path,) = tmp_path.glob("*.jsonl")
    on_disk = []
    table.loop.listeners.append(
        lambda news: on_disk.append(f'"event":"{news.event.kind}"' in path.read_text().splitlines()[-1])
    )
    table.push("W3").listen()
    assert on_disk and all(on_disk)


def test_a_saved_game_opens_whole_and_can_still_be_undone(tmp_path):
    table = played(tmp_path)
    again = resumed(latest_game(tmp_path), table.maze)
    assert again.loop.match.state == table.loop.match.state
    assert again.last("position")["cause"] == "resume"
    assert any("gems" in line for line in again.listen().said()), "the reward is said again"
    assert again.command(Command.UNDO).shown["gems"]["red"] == 0


@pytest.mark.parametrize("stump", [b"", b'{"journal":1,"ga', bytes(4096)])
def test_a_game_whose_first_line_was_never_finished_is_passed_over(tmp_path, stump):
    played(tmp_path)
    (tmp_path / "later.jsonl").write_bytes(stump)
    assert latest_game(tmp_path).state["tale"]["delivered"]


def test_two_programs_never_write_one_game(tmp_path):
    table = played(tmp_path)
    with pytest.raises(Unusable, match="open in another Mazekeeper"):
        Journal.resume(latest_game(tmp_path).path)
    assert table.shown["gems"]["red"]


def test_a_folder_that_cannot_be_written_is_a_fault_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    journal = Journal.begin(tmp_path / "file" / "games", new_setup("electronic", 1))
    table = Table("electronic", journal=lambda _: journal).push("W5").put(red=(0, 3)).press("giant", "hand")
    assert table.shown["gems"]["red"] and "Play goes on" in journal.fault


def test_files_from_a_newer_version_are_refused_and_left_untouched(own_home):
    own_home.mkdir()
    settings_file().write_text("format = 2\n")
    (own_home / "game.jsonl").write_text('{"journal": 2}\n')
    for opening in (lambda: remember(volume=0.5), lambda: open_game(own_home / "game.jsonl")):
        with pytest.raises(Unusable, match="newer Mazekeeper"):
            opening()
    assert settings_file().read_text() == "format = 2\n"


def test_remembering_a_setting_keeps_what_the_family_typed(own_home):
    own_home.mkdir()
    settings_file().write_bytes(
        '# for Zoë\r\nVolume = 0.5\r\n[strictness]\r\nRED = "Strict"\r\n'.encode("utf-16")
    )
    remember(volume=0.2, camera="Webcam")
    settings = load_settings()
    assert (settings.volume, settings.camera, settings.strictness) == (0.2, "Webcam", {"red": "strict"})
    assert "# for Zoë" in settings_file().read_text("utf-8")


def test_files_in_format_1_open_for_ever(own_home):
    shutil.copytree(FORMAT_1, own_home)
    assert (load_settings().volume, load_settings().keys) == (0.6, {"q": "giant"})
    saved = latest_game(own_home / "games")
    view = Table("electronic", camera=False, saved=saved).shown
    assert (view["pawns"], view["lairs"], view["next"]) == (
        {"red": [0, 3], "blue": [6, 6]},
        {"giant": 3},
        "red",
    )
    assert view["gems"]["red"] > 0 and len(saved.checkpoints) == 4


def test_a_recording_in_format_1_replays_for_ever():
    events = list(replay(FORMAT_1 / "recording"))
    assert [(e["arrow"], e["to"]) for e in events if e["event"] == "turn"] == [("W5", [0, 3])]
    assert [(e["player"], e["button"]) for e in events if e["event"] == "visit"] == [("red", "giant")]


def test_a_rivals_game_in_format_1_opens_for_ever():
    saved = open_game(FORMAT_1 / "rival.jsonl")
    assert (saved.setup.rivals, saved.setup.names) == ({"blue": "hard"}, {"red": "Zoë"})
    assert Table(camera=False, saved=saved).loop.match.state.progress.sought == {"blue": 24}


@pytest.mark.parametrize(
    ("game", "step", "player", "place"),
    [("runes", "calling", "blue", "centre"), ("phantom", "walk", "red", "61")],
)
def test_a_game_on_a_map_in_format_1_opens_for_ever(game, step, player, place):
    saved = open_game(FORMAT_1 / f"{game}.jsonl")
    view = view_json(Loop(saved.setup, Captions(), saved=saved).view)
    assert (view["prompt"]["step"], view["prompt"]["player"], view["pawns"]["pink"]) == (step, player, place)


@pytest.mark.parametrize(
    "path", [*FORMAT_1.glob("*.jsonl"), *FORMAT_1.glob("games/*")], ids=lambda path: path.stem
)
def test_a_state_is_still_written_as_in_format_1(path):
    """The oldest sample lacks a field that was added within format 1, and has one that was never read."""
    header, *entries = json_lines(path.read_text("utf-8"))
    form, states = (
        SavedForm(spec_named(header["game"]).saved_form),
        [e["state"] for e in entries if "state" in e],
    )
    assert states
    for state in states:
        written = form.dump(form.load(state))
        (state.get("board") or {}).pop("earlier", None)
        assert written == state | {"tale": written["tale"] | state["tale"]}


def test_a_game_of_the_first_release_goes_on_under_its_old_rules(own_home):
    shutil.copytree(FORMAT_1, own_home)
    old, new = (
        spec_for(setup).game.rules
        for setup in (latest_game(own_home / "games").setup, new_setup("electronic", 0))
    )
    assert (
        (old.pay_for_lapsed, old.wish_with_thanks)
        == (True, False)
        != (new.pay_for_lapsed, new.wish_with_thanks)
    )
    assert old.surprises == ("help", "bags", "dungeon", "steal", "banish", "swap")
