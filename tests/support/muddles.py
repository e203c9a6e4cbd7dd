"""A family that muddles the board, heeds nothing that the book says, and plays on.

However it is muddled, the book must be in step again once each pawn has walked twice, and then
blame nobody. For a long run: `python -m tests.support.muddles FIRST_SEED GAMES`.
"""

import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from book.magic_book import Command
from engine.core.actions import BUTTONS, GiveTurn
from engine.core.chance import Chance
from engine.maze import CELLS, Maze, rotations
from engine.maze.moves import CorrectTiles, LineUp, MovePawn
from mazekeeper.session.inputs import Device, DeviceChanged
from mazekeeper.store.journal import Journal
from tests.support.helpers import LOOSE_CELLS
from tests.support.table import Table, latest_game

HOMES = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6)}
DEEDS = (
    *("turn", "undo", "undo_many", "overrule", "restart", "linger", "lay_afresh", "move_a_pawn"),
    *("turn_a_tile", "swap_tiles", "reverse", "misplace", "mislay", "give_turn", "pause", "unplug"),
    *("press", "rewind", "hide", "lose_a_pawn", "hurry", "leave", "join", "skip", "dusk", "line_up"),
)


class Muddle:
    def __init__(self, seed, folder):
        self.rng, self._folder, self._turns = random.Random(seed), folder, 0
        self.players = [*HOMES][: 2 + seed // 2 % 2]
        maze = Maze.shuffled(Chance(seed), {colour: HOMES[colour] for colour in self.players})
        game = ("classic", "electronic")[seed % 2]
        told = self.players if seed // 4 % 2 else []
        self.table = Table(
            game, maze, told, seed=seed, surprises=True, journal=lambda setup: Journal.begin(folder, setup)
        )
        self.deeds = ["turn"] * self.rng.randint(1, 4) + self.rng.choices(DEEDS, k=self.rng.randint(1, 4))

    def _lay(self, maze):
        self.table.maze = maze
        self.table.look()

    def _otherwise(self):
        cell = self.rng.choice([cell for cell in LOOSE_CELLS if cell not in self.table.maze.pawns.values()])
        sides = self.table.maze.tiles[cell].sides
        return {cell: self.rng.choice([other for other in rotations(sides) if other != sides])}

    def turn(self, look=True):
        """Returns the player, if they walked."""
        table, player = self.table, self.players[self._turns % len(self.players)]
        table.push(*self.rng.choice(list(table.maze.shifts())), look=look)
        origin, self._turns = table.maze.pawns[player], self._turns + 1
        ways = [cell for cell in table.maze.reach(origin) if cell != origin]
        table.put(look, **{player: self.rng.choice(ways or [origin])})
        return player if ways else None

    def hurry(self):
        for _ in range(self.rng.randint(1, 4)):
            self.turn(look=False)
        self.table.look()

    def _turn_showing(self, **view):
        self.table.view = view
        self.turn()
        self.table.view = {}

    def hide(self):
        row, column = self.rng.choice(CELLS)
        self._turn_showing(hidden={(r, c) for r, c in CELLS if abs(r - row) < 2 or abs(c - column) < 1})

    def lose_a_pawn(self):
        self._turn_showing(lifted={self.rng.choice(self.players)})

    def leave(self):
        if self.players[2:]:
            self.players.remove(self.rng.choice(self.players))
            self._lay(replace(self.table.maze, pawns={c: self.table.maze.pawns[c] for c in self.players}))

    def join(self):
        if "green" not in self.players and not self.table.setup.players:
            self.players.append("green")
            self.table.put(green=(6, 0))

    def skip(self):
        self._turns += 1

    def dusk(self):
        self.table.gloomy = True
        self.turn()

    def press(self):
        self.table.press(*self.rng.choices([b for b in BUTTONS if b != "repeat"], k=3)).listen()

    def rewind(self):
        self.table.command(Command.REWIND).look()

    def undo(self):
        self.table.command(Command.UNDO).look()

    def undo_many(self):
        for _ in range(self.rng.randint(2, 5)):
            self.table.command(Command.UNDO)

    def overrule(self):
        self.table.command(Command.OVERRULE).look()

    def restart(self):
        self.table = Table(self.table.setup.game, self.table.maze, saved=latest_game(self._folder))

    def linger(self):
        self.table.wait(20).look()

    def lay_afresh(self):
        pawns = {colour: self.rng.choice(CELLS) for colour in self.players}
        self._lay(Maze.shuffled(Chance(self.rng.randrange(10**6)), pawns))

    def move_a_pawn(self):
        self.table.put(**{self.rng.choice(self.players): self.rng.choice(CELLS)})

    def turn_a_tile(self):
        self._lay(self.table.maze.relaid(self._otherwise()))

    def swap_tiles(self):
        maze, (one, other) = self.table.maze, self.rng.sample(LOOSE_CELLS, 2)
        self._lay(replace(maze, tiles={**maze.tiles, one: maze.tiles[other], other: maze.tiles[one]}))

    def reverse(self):
        if arrow := self.table.maze.closed_arrow:
            self.table.push(arrow, self.rng.choice(rotations(self.table.maze.spare.sides)))

    def misplace(self):
        self.table.correct(MovePawn(self.rng.choice(self.players), self.rng.choice(CELLS))).look()

    def mislay(self):
        self.table.correct(CorrectTiles(self._otherwise())).look()

    def give_turn(self):
        self.table.correct(GiveTurn(self.rng.choice(self.players))).look()

    def line_up(self):
        """Any pawns in any order, whether or not they play."""
        colours = self.rng.sample([*HOMES, "green"], self.rng.randint(2, 4))
        self.table.correct(LineUp(tuple(colours))).look()

    def _unwatched(self, toggle):
        toggle(True)
        for _ in range(self.rng.randint(0, 5)):
            self.turn()
        toggle(False)
        self.table.look()

    def pause(self):
        self._unwatched(lambda _: self.table.command(Command.PAUSE))

    def unplug(self):
        def toggle(off):
            loop = self.table.loop
            loop.handle(DeviceChanged(loop.t, Device.CAMERA, "unplugged" if off else None))

        self._unwatched(toggle)

    def faults(self):
        for deed in self.deeds:
            getattr(self, deed)()
        walked, self.table.gloomy = Counter(), False
        while min(walked[player] for player in self.players) < 2 and walked.total() < 30:
            walked[self.turn()] += 1
        table = self.table.skip()
        for _ in self.players:
            self.turn()
        kinds, shown = table.kinds(), table.shown
        found = {"foul", "question", "differs"} & {*kinds}
        checks = {
            "shifts missed": kinds.count("shift") >= len(self.players),
            "wrong tiles": shown["tiles"] == table.maze.rows or "mislay" in self.deeds,
            "wrong pawns": all(shown["pawns"].get(c) == [*at] for c, at in table.maze.pawns.items()),
        }
        return found | {fault for fault, holds in checks.items() if not holds}


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            if found := (muddle := Muddle(seed, Path(folder))).faults():
                print(seed, *muddle.deeds, sorted(found), flush=True)
