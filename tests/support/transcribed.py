"""Seeded games whose every event is kept in tests/transcripts, so that any change of behaviour shows.

After a change that is meant, write them again with `python -m tests.support.transcribed`, and read the diff.
"""

import json
import random
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from book.magic_book import Command
from engine.core.actions import BUTTONS, DWELLERS, GiveTurn
from engine.maps.state import SIX_COLOURS, Choose, PutPawn, SetCount
from engine.maze import CELLS, COLOURS, SHAPES, Arrow, rotations
from engine.maze.classic.game import Seek, SetTreasures
from engine.maze.electronic.game import SetGems
from engine.maze.electronic.state import OBJECTS
from engine.maze.moves import CorrectTiles, MovePawn
from engine.maze.pictures import NameTile
from mazekeeper import replay
from mazekeeper.games import new_setup, spec_named
from mazekeeper.session.inputs import Chosen, Device, DeviceChanged
from mazekeeper.sim.family import Family
from mazekeeper.sim.hunters import Hunters
from mazekeeper.sim.players import Button, Handle
from mazekeeper.sim.travellers import decision
from mazekeeper.store.setup import Choices
from tests.support.helpers import SAMPLES
from tests.support.maps import MapTable
from tests.support.table import Table

FOLDER = Path(__file__).parents[1] / "transcripts"


def acted_out(table, players):
    table.loop.listeners.append(lambda news: players.hear(news.event))
    for deed in islice(players.play(), 1000):
        table.maze = players.maze
        if isinstance(deed, Button):
            table.press(deed.name).listen()
        elif not isinstance(deed, Handle):
            table.look()
        if players.won:
            break
    return table


def whole_classic(seed):
    players = Hunters(
        seed, replace(spec_named("classic").house_rules.of(new_setup("classic", seed)), treasures=12)
    )
    return acted_out(Table(maze=players.maze, seed=seed, rules={"treasures": 12}), players)


def whole_electronic(seed, **choices):
    players = Family(seed, ["red", "yellow", "blue"], 12, starting_gems=3)
    return acted_out(Table("electronic", maze=players.maze, seed=seed, surprises=True, **choices), players)


def whole_map_game(game, seed, rules=None, **choices):
    table = MapTable(game, seed, rules=rules, **choices)
    for count in range(3000):
        if table.state.winner is None:
            table.keys(decision(table.game, table.state, count).keys).put(**table.state.places).listen()
    return table


def maze_mischief(table, rng):
    """One random thing that a family might do at the sliding maze."""
    colour, cell = rng.choice(COLOURS), rng.choice(CELLS)
    corrections = (
        *(CorrectTiles({cell: rng.choice(SHAPES)}), MovePawn(colour, cell), GiveTurn(colour)),
        *(SetGems(colour, rng.randrange(61)), SetTreasures(colour, rng.randrange(14))),
        Seek(colour, rng.randrange(50)),
        NameTile(rng.randrange(50), rng.choice([*DWELLERS, *OBJECTS, "dungeon", "owl", "nonsense", None])),
    )
    luck = rng.random()
    if luck < 0.55:
        table.press(rng.choice([*BUTTONS, *["repeat"] * 3]))
    elif luck < 0.8:
        table.correct(rng.choice(corrections))
    elif luck < 0.9:
        table.command(rng.choice([Command.UNDO, Command.OVERRULE, Command.OVERRULE, Command.PAUSE]))
    elif luck < 0.95:
        table.push(rng.choice(list(Arrow)), rng.choice(rotations(table.maze.spare.sides)))
    elif luck < 0.98:
        mover = rng.choice(list(table.maze.pawns))
        table.put(**{mover: rng.choice([cell, *table.maze.reach(table.maze.pawns[mover])])})
    elif luck < 0.99:
        choices = {"rivals": rng.choice([{}, {"blue": "easy"}]), "language": rng.choice(["en", "de"])}
        table.loop.handle(Chosen(table.loop.t, Choices(**choices)))
    else:
        table.loop.handle(DeviceChanged(table.loop.t, Device.CAMERA, rng.choice([None, "gone"])))


def map_mischief(table, rng):
    """The same on a map, where half of all that is done is a sensible answer."""
    state, spaces = table.state, list(table.game.chart.spaces)
    pawn, colour = rng.choice(list(table.pawns)), rng.choice(SIX_COLOURS[:4])
    if state.winner is None and rng.random() < 0.5:
        table.correct(Choose(decision(table.game, state, rng.random()).keys))
        return
    walker, walks = table.game.walker(state) or pawn, [*table.game.walks(state), None]
    rng.choice(
        [
            partial(table.put, **{pawn: rng.choice([*spaces, None])}),
            partial(table.put, **state.places),
            partial(table.put, **{walker: rng.choice(walks)}),
            partial(table.press, rng.choice([*BUTTONS[:9], "hint"])),
            partial(table.command, rng.choice([Command.UNDO, Command.OVERRULE])),
            partial(table.correct, PutPawn(pawn, rng.choice([*spaces, "nowhere"]))),
            partial(table.correct, SetCount(colour, rng.choice(table.game.counts), rng.randrange(3))),
            partial(table.correct, GiveTurn(colour)),
            partial(table.wait, 5),
        ]
    )()


def mischievous(game, seed, steps=150, **choices):
    rng, on_a_map = random.Random(seed), game in ("runes", "phantom")
    if on_a_map:
        table = MapTable(game, seed, rules={"own_dice": seed % 2 == 1}, **choices).keys("9")
    else:
        table = Table(game, seed=seed, surprises=True, **choices)
    for step in range(steps):
        (map_mischief if on_a_map else maze_mischief)(table, rng)
        if step % 3 == 0:
            table.listen()
    return table


def ended(play, *args, **options):
    table = play(*args, **options)
    table.loop.finish(speak_on=True)
    return table.record


GAMES = {
    "classic": partial(ended, whole_classic, 1),
    "electronic": partial(ended, whole_electronic, 1),
    "electronic-german": partial(ended, whole_electronic, 2, language="de", box="classic", scary="spooky"),
    "runes": partial(ended, whole_map_game, "runes", 1, {"runes_to_win": 2}),
    "phantom": partial(ended, whole_map_game, "phantom", 1, {"roses_needed": [2] * 5}, language="de"),
    "classic-mischief": partial(ended, mischievous, "classic", 3, rivals="blue=hard"),
    "electronic-mischief": partial(ended, mischievous, "electronic", 3, names="red=Zoë"),
    "runes-mischief": partial(ended, mischievous, "runes", 3),
    "phantom-mischief": partial(ended, mischievous, "phantom", 2),
}
RECORDINGS = {
    "samples-short": partial(replay, SAMPLES / "games" / "short.mp4"),
    "samples-fouls": partial(replay, SAMPLES / "games" / "fouls.mp4"),
    "samples-report": partial(replay, SAMPLES / "reports" / "a-shift.zip"),
}

if __name__ == "__main__":
    for name, play in (GAMES | RECORDINGS).items():
        lines = (json.dumps(event, ensure_ascii=False, sort_keys=True) + "\n" for event in play())
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), "utf-8")
