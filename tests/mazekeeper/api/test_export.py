"""A saved game, checked and exported."""

import json
import re
import shutil
from functools import partial

import pytest
from PIL import Image

from book.magic_book import Command
from common.errors import Notice
from engine.core.chance import Chance
from engine.maze import Maze
from mazekeeper import Unusable, Verdict, check, export
from mazekeeper.store import places
from mazekeeper.store.journal import Journal
from tests.support.helpers import FORMAT_1, json_lines, mazekeeper
from tests.support.maps import MapTable
from tests.support.table import Table

NAME = '<img src=x onerror="1">&'


class Game:
    """It keeps its own list of the turns that stand."""

    def __init__(self, game, **choices):
        self.choices, self.turns, self.chance = {"game": game, **choices}, [], Chance(7)
        pawns = {"red": (0, 0)} if game == "puzzles" else {"red": (0, 0), "blue": (6, 6)}
        journal = partial(Journal.begin, places.saved_games())
        self.table = Table(maze=Maze.shuffled(self.chance, pawns), journal=journal, **self.choices)
        self.path = self.table.loop.journal.path

    def play(self, count):
        table = self.table
        for _ in range(count):
            player, self.before = table.shown["next"], table.maze
            arrow, tile = self.chance.pick(list(table.maze.shifts()), table.loop.t)
            maze = table.push(arrow, tile).maze
            table.put(**{player: (to := self.chance.pick(list(maze.reach(maze.pawns[player])), "to"))})
            self.turns.append(
                {"event": "turn", "player": player, "to": list(to), "arrow": arrow, "tile": tile}
            )
        return self

    def undo(self):
        self.turns.pop()
        self.table.maze = self.before
        self.table.command(Command.UNDO).look()
        return self

    def put_away(self, killed=False):
        if not killed:
            self.table.loop.finish()
        self.table.loop.journal.close()
        return self

    def restart(self, killed=False):
        journal = Journal.resume(self.put_away(killed).path)
        self.table = Table(
            maze=self.table.maze, journal=lambda _: journal, saved=journal.saved, **self.choices
        )
        return self

    def exported(self, tmp_path):
        export(self.path.stem, moves := tmp_path / "moves.jsonl")
        assert check(moves) == check(self.path) == check(self.path.stem) == Verdict(True)
        return [line for line in json_lines(moves.read_text()) if line["event"] == "turn"]


@pytest.mark.parametrize("name", ["classic", "electronic", "puzzles"])
def test_a_game_played_exported_and_checked_again_has_the_same_turns(name, tmp_path):
    game = Game(name).play(3)
    assert game.exported(tmp_path) == game.turns, "while it is open"
    game.undo().play(2).restart().play(1).restart().restart(killed=True).undo().play(2).restart(killed=True)
    assert game.play(1).put_away().exported(tmp_path) == game.turns and len(game.turns) == 7


@pytest.mark.parametrize("damaged", ["start", "shift"])
def test_a_damaged_line_loses_its_own_turn_and_accuses_nobody(damaged, tmp_path):
    game = Game("classic").play(5).put_away()
    lines = game.path.read_bytes().splitlines(keepends=True)
    at = [i for i, line in enumerate(lines) if b'"event":"%s"' % damaged.encode() in line][:3][-1]
    lines[at] = lines[at].replace(b"red", b"rex", 1)
    game.path.write_bytes(b"".join(lines))
    with pytest.warns(Notice, match="a damaged line is left out"):
        turns = game.exported(tmp_path)
    assert turns == (game.turns if damaged == "start" else [game.turns[0], *game.turns[2:]])


@pytest.mark.parametrize("name", ["games/game.jsonl", "rival.jsonl"])
def test_a_game_saved_by_the_first_release_is_checked(name):
    assert check(FORMAT_1 / name).legal


def test_check_takes_a_list_of_events_and_names_the_one_that_is_wrong():
    record = Game("classic").play(3).put_away().table.record
    assert check(record) == check(iter(record)) == Verdict(True)
    turn = next(event for event in record if event["event"] == "turn")
    assert check([*record, turn]) == Verdict(False, 4, "out-of-turn")
    with pytest.raises(Unusable, match=f'event {len(record) + 1}: "player" is missing'):
        check([*record, {"event": "turn"}])


def test_the_animation_has_a_frame_for_each_push_and_each_walk(tmp_path):
    game = Game("classic").play(4).put_away()
    assert mazekeeper("export", game.path.stem, tmp_path / "game.GIF").returncode == 0
    walks = sum(event["event"] == "walk" for event in game.table.record)
    assert Image.open(tmp_path / "game.GIF").n_frames == 1 + 4 + walks


@pytest.mark.parametrize(("language", "heading"), [("en", "Turn 3"), ("de", "Zug 3"), ("fr", "Tour 3")])
def test_the_page_stands_alone_and_names_stay_text(language, heading, tmp_path):
    game = Game("classic", names={"red": NAME}, language=language)
    game.table.listen()
    export(game.play(3).put_away().path, tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text("utf-8")
    assert (
        f'<html lang="{language}">' in page
        and heading in page
        and game.table.last("say")["text"]
        in page.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    )
    assert "<img src=x" not in page and "<script" not in page
    assert [source[:15] for source in re.findall(r'<img src="(.*?)"', page)] == ["data:image/png;"] * 3
    assert re.search(r'&lt;img src=x onerror="1"&gt;&amp;</th><td>0</td><td>2</td>', page), (
        "no treasure, two turns"
    )


def test_a_game_with_no_maze_in_view_has_only_its_story(tmp_path):
    journal = partial(Journal.begin, places.saved_games())
    blind, runes = Table("electronic", camera=False, journal=journal), MapTable("runes", journal=journal)
    for table in blind.press("castle", "giant").listen(), runes.press("scroll").listen():
        table.loop.journal.close()
        export(table.loop.journal.path, tmp_path / "game.html")
        assert table.last("say")["text"] in (tmp_path / "game.html").read_text("utf-8")
        for name in ("moves.jsonl", "game.gif"):
            with pytest.raises(Unusable, match="only a sliding-maze game that a camera watched"):
                export(table.loop.journal.path, tmp_path / name)
            assert not (tmp_path / name).exists()


def test_export_refuses_what_would_lose_something(tmp_path):
    game = Game("classic").play(1).put_away()
    copy, before = shutil.copy(game.path, tmp_path / "copy.jsonl"), game.path.read_bytes()
    for words, cause in (
        ((game.path.stem, game.path), "would overwrite"),
        ((copy, copy), "would overwrite"),
        ((game.path.stem, tmp_path / "game.pdf"), r"\.jsonl.*\.gif.*\.html"),
        (("no-such-game", tmp_path / "game.gif"), "no saved game"),
        ((game.path.stem, copy / "game.gif"), "cannot be written"),
    ):
        with pytest.raises(Unusable, match=cause):
            export(*words)
    assert (
        game.path.read_bytes() == copy.read_bytes() == before
        and json.loads(before.splitlines()[0])["journal"]
    )
