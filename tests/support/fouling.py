"""Families who foul in every turn, under the real referee with perfect evidence."""

import random
from typing import NamedTuple

from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze import CELLS, CORNERS, Maze, rotations
from engine.maze.electronic.state import OBJECTS
from engine.maze.pictures import TREASURES, Recognise
from mazekeeper.sim.players import HOMES
from tests.support.listener import Listener
from tests.support.table import Table

RULES = "reversal", "no-path", "out-of-turn", "tile-turned"
KNOWN = {
    "no pictures": ("classic", ()),
    "the classic box's": ("classic", TREASURES),
    "the Electronic game's": ("electronic", (*DWELLERS, "dungeon", *OBJECTS)),
}


class Direction(NamedTuple):
    rule: str
    words: str
    meant: object  # a cell or an arrow
    understood: set


def _foul(rng, rule, maze, mover, origin):
    """The board with the foul on it, the place of its mend, and where the piece at fault had been."""
    if rule == "reversal":
        back, lying = maze.closed_arrow.opposite, rng.choice(rotations(maze.spare.sides))
        return maze.pushed(maze.closed_arrow, lying), back, {"arrow-out": back}
    if rule == "tile-turned":
        cell = rng.choice([cell for cell in CELLS if cell[0] % 2 or cell[1] % 2])
        sides = rng.choice(
            [other for other in rotations(maze.tiles[cell].sides) if other != maze.tiles[cell].sides]
        )
        return maze.relaid({cell: sides}), cell, {}
    who = mover if rule == "no-path" else rng.choice([colour for colour in maze.pawns if colour != mover])
    back = origin if who == mover else maze.pawns[who]
    astray = rng.choice([cell for cell in CELLS if cell not in maze.reach(back)])
    return maze.placed({who: astray}), back, {"where-you-were": maze.pawns[who], "walk-began": origin}


def directions(seed, known, language, turns):
    """One for each foul that is called."""
    rng, (game, names) = random.Random(seed), KNOWN[known]
    players = dict(list(HOMES.items())[: 2 + seed % 3])
    maze = Maze.shuffled(Chance(seed), players)
    table = Table(game, maze, seed=seed, language=language, names="red=Mia, yellow=Tom")
    tiles = rng.sample([tile.id for cell, tile in maze.tiles.items() if cell not in CORNERS], len(names))
    pictures = dict(zip(tiles, names, strict=True))
    for tile, name in pictures.items():
        table.loop.match.do(Recognise(tile, name))
    for turn in range(turns):
        mover, rule = list(players)[turn % len(players)], rng.choice(RULES)
        arrow, sides = rng.choice(list(table.maze.shifts()))
        origin = table.push(arrow, sides).maze.pawns[mover]
        if rule == "reversal" or rng.random() < 0.5:
            table.put(**{mover: rng.choice(list(table.maze.reach(origin)))})
        lawful = table.maze
        table.maze, meant, remembered = _foul(rng, rule, lawful, mover, origin)
        news = table.skip().look().news()
        if text := next((event["text"] for event in news if event["event"] == "foul"), None):
            remembered["newest-tile"] = arrow.cells[0]
            listener = Listener(table.loop.book.script, table.maze, HOMES, pictures, remembered)
            words = listener.direction(text, f"foul-{rule}", "cell" if rule == "tile-turned" else "back")
            yield Direction(rule, words, meant, listener.places(words))
        table.maze = lawful
        table.look()
