"""A game outlives whatever happens to the program, and the board is checked against it."""

import multiprocessing
import os
import random
import signal
import time
from contextlib import suppress
from itertools import islice

import pytest

from book.magic_book import Command
from engine.core.chance import Chance
from engine.maze import Maze
from mazekeeper.sim.family import Family
from mazekeeper.sim.players import Button, Place, Push
from mazekeeper.store import places
from mazekeeper.store.forms import stamped_json, view_json
from mazekeeper.store.journal import Journal, open_game
from tests.mazekeeper.store.test_store import played, resumed
from tests.support.devices import DrawnStream, Terminal, happens, journalled, mute
from tests.support.helpers import json_lines
from tests.support.table import Table, latest_game

RULES = {"second_press_seconds": 3600, "slots": 8}


def gist(view):
    return [
        view.get(key)
        for key in ("tiles", "pawns", "shifts", "gems", "wishes", "chests", "lairs", "missions", "winner")
    ]


def act(table, step):
    table.maze, button = step
    return table.press(button) if button else table.look()


def rehearsed(seed):
    """A whole game's steps, each the cardboard and any press, and the events of playing it in one go."""
    family = Family(seed, ["red", "blue"], RULES["slots"])
    table = Table("electronic", maze=family.maze, seed=seed, rules=RULES, surprises=True, talkative="quiet")
    table.loop.listeners.append(lambda news: family.hear(news.event))
    steps = [(family.maze, None)]
    for deed in islice(family.play(), 1000):
        if isinstance(deed, Push | Place | Button):
            steps.append((family.maze, deed.name if isinstance(deed, Button) else None))
            act(table, steps[-1])
    return steps, table


def effects(events):
    kinds = ("shift", "reward", "order", "order-done", "chest", "wish", "bonus", "won")
    return [event | {"t": 0} for event in events if event["event"] in kinds]


def entries(folder):
    texts = [path.read_text().rpartition("\n")[0] for path in folder.glob("*.jsonl")]
    return [entry for text in texts for entry in json_lines(text)[1:]]


def play_on(folder, seed, steps, heard):
    """In a process of its own. The players go on from the last step that the saved game shows."""
    paths = [path for path in folder.glob("*.jsonl") if b"\n" in path.read_bytes()]
    saved = open_game(paths[0]) if paths else None
    # A restart forgets the first press of the castle, so the players begin with that again.
    presses = sum(
        entry["input"].startswith("press") and all(event["event"] != "knock" for event in entry["events"])
        for entry in entries(folder)
    )
    shifts = sum(event["event"] == "shift" for entry in entries(folder) for event in entry["events"])
    done = 0
    for i, (maze, button) in enumerate(steps[1:], 1):
        presses, shifts = presses - bool(button), shifts - (maze.tiles != steps[i - 1][0].tiles)
        if min(presses, shifts) < 0:
            break
        done = i

    def journal(setup):
        return Journal.resume(saved.path) if saved else Journal.begin(folder, setup)

    choices = {"seed": seed, "rules": RULES, "surprises": True, "talkative": "quiet", "camera": False}
    table = Table(
        "electronic",
        maze=steps[0][0],
        journal=journal,
        saved=saved if saved and saved.state else None,
        **choices,
    )
    table.loop.listeners.append(lambda news: heard.send(stamped_json(news)))
    heard.send({"event": "ready"})
    for step in [(steps[done][0], None), *steps[done + 1 :]]:
        act(table, step)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="there is no SIGKILL here")
def test_killed_at_200_random_moments_no_effect_is_lost_or_doubled(tmp_path):
    context, rng = multiprocessing.get_context("forkserver"), random.Random(1)
    context.set_forkserver_preload([__name__, "mazekeeper.games.electronic"])
    kills = seed = said_again = 0
    while kills < 200:
        seed += 1
        (steps, rehearsal), folder, won = rehearsed(seed), tmp_path / str(seed), False
        while not won:
            ear, heard = context.Pipe(duplex=False)
            child = context.Process(target=play_on, args=(folder, seed, steps, heard))
            child.start()
            heard.close()
            assert ear.recv() == {"event": "ready"}
            told = []
            with suppress(EOFError):  # some way into the game, however busy the machine is
                told += (ear.recv() for _ in range(rng.randrange(24)))
            time.sleep(rng.uniform(0, 0.01))
            child.kill()
            child.join()
            assert child.exitcode in (0, -signal.SIGKILL)
            kills += child.exitcode != 0
            on_disk = [event for entry in entries(folder) for event in entry["events"]]
            with pytest.raises(EOFError):
                while True:
                    told.append(ear.recv())
            assert all(event in on_disk for event in told), "what was heard had been saved"
            won = any(event["event"] == "won" for event in on_disk)
            assert won or child.exitcode, "the players have played to the end"
            assert effects(on_disk) == effects(rehearsal.record)[: len(effects(on_disk))]
            if effects(on_disk) and effects(on_disk)[-1]["event"] in ("reward", "order") and not won:
                said = Table("electronic", camera=False, saved=latest_game(folder)).listen().said()
                assert "what was said last" in said[1] and len(said) > 2
                said_again += 1
        (path,) = (path for path in folder.glob("*.jsonl") if b"\n" in path.read_bytes())
        game = rehearsal.loop.match.game
        assert gist(view_json(game.view(rehearsal.loop.form.load(open_game(path).state)))) == gist(
            rehearsal.shown
        )
    assert said_again


def test_a_journal_cut_at_any_byte_of_its_last_record_goes_on_with_the_reward_given_once(tmp_path):
    table = played(tmp_path / "whole")
    data = next((tmp_path / "whole").iterdir()).read_bytes()
    end = data.index(b"\n", data.index(b'"event":"reward"')) + 1
    start, path = data.rindex(b"\n", 0, end - 1) + 1, tmp_path / "cut.jsonl"
    path.write_bytes(data[:start])
    before = open_game(path)
    for length in range(start, end):
        path.write_bytes(data[:length])
        assert open_game(path) == before
    for length in (start + 1, (start + end) // 2, end - 1, end):
        path.write_bytes(data[:length])
        saved = open_game(path)
        journal = Journal.resume(saved.path)
        again = Table(
            "electronic",
            maze=table.maze,
            rules=table.setup.rules,
            saved=saved,
            journal=lambda _, j=journal: j,
        )
        assert any("gems" in line for line in again.press("hand").listen().said())
        journal.close()
        assert again.shown["gems"] == table.shown["gems"]
        assert path.read_text().count('"event":"reward"') == 1 and json_lines(path.read_text())


def test_a_full_disk_gives_one_warning_and_the_game_is_saved_once_there_is_room(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("another process's files cannot be limited here")
    with Terminal(["play", "--no-camera", "--json"], mute(tmp_path)) as terminal:
        happens("say")
        size = next(places.saved_games().iterdir()).stat().st_size
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (size + 100, resource.RLIM_INFINITY))
        terminal.press("1", "6", "2")
        terminal.shows('"dweller": "dragon"')
        assert terminal.text.count("cannot be saved") == 1 and not journalled("reward", reason="object")
        terminal.shows("do not switch me off")
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        terminal.press("3")
        happens("reward", reason="object")


def test_the_table_is_talked_through_each_difference_and_nobody_is_accused(tmp_path):
    maze = played(tmp_path).maze
    table = resumed(latest_game(tmp_path), maze.relaid({(0, 3): "NS", (3, 3): "NS"}).placed({"blue": (2, 2)}))
    assert "The tile with the giant belongs on" in table.last("differs")["text"]
    table.maze = table.maze.relaid({(0, 3): "EW"})
    assert "the very middle of the board" in table.look().last("differs")["text"]
    table.maze = table.maze.relaid({(3, 3): "EW"})
    assert "Blue, we left your piece on the blue corner" in table.look().wait(30).last("differs")["text"]
    table.put(blue=(6, 6)).push("W3")
    assert [kind for kind in table.kinds() if kind != "differs"] == ["position", "found-again", "shift"]


@pytest.mark.parametrize("accept", [lambda table: table.menu("giant"), lambda table: table.push("N3")])
def test_a_board_laid_out_afresh_is_taken_as_it_lies_and_the_gems_are_kept(tmp_path, accept):
    gems = played(tmp_path).shown["gems"]
    table = resumed(latest_game(tmp_path), Maze.shuffled(Chance(9), {"red": (0, 0), "blue": (6, 6)}))
    assert table.loop.referee.objection.kind == "differs"
    view = accept(table).look().shown
    assert (view["tiles"], view["gems"], table.loop.referee.objection) == (table.maze.rows, gems, None)
    assert "foul" not in table.kinds()


def test_a_single_wall_that_differs_was_misread_and_need_not_be_put_back(tmp_path):
    maze = played(tmp_path).maze.relaid({(3, 3): "NEW"})
    table = resumed(latest_game(tmp_path), maze).look().look()
    assert not {"differs", "foul", "question"} & {*table.kinds()}
    assert table.shown["tiles"] == maze.rows


def test_a_turn_made_while_the_program_was_off_counts(tmp_path):
    maze = played(tmp_path).push("W3", look=False).maze
    table = resumed(latest_game(tmp_path), maze)
    assert table.last("shift")["player"] == "blue" and "differs" not in table.kinds()


def test_an_undo_does_not_roll_the_reward_again(tmp_path):
    table = played(tmp_path)
    again = resumed(latest_game(tmp_path), table.maze).command(Command.UNDO).press("hand")
    assert again.last("reward") | {"t": 0} == table.last("reward") | {"t": 0}


def test_after_a_sleep_or_a_power_cut_the_board_is_known_whichever_way_round_it_lies(tmp_path):
    with DrawnStream().served() as camera:
        words = ["play", "--camera", camera.url, "--players", "red,blue", "--names", "red=Mia"]
        with Terminal(words, mute(tmp_path)) as terminal:
            happens("start")
            os.kill(terminal.process.pid, signal.SIGSTOP)
            camera.push("red", "W5", "EW")
            time.sleep(3)
            os.kill(terminal.process.pid, signal.SIGCONT)
            happens("shift", arrow="W5")
        camera.do.bump(quarters=1)
        camera.walk("red", (3, 3))
        with Terminal(words[:3], mute(tmp_path)):
            assert "Mia, we left your piece on the red corner" in happens("differs")["text"]
            camera.walk("red", (0, 0))
            happens("found-again")
            camera.push("blue", "N3", camera.do.maze.spare.sides)
            happens("shift", arrow="N3", player="blue")
        assert not journalled("foul")
