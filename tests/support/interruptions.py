"""Filmed games that are interrupted in the middle: `python -m tests.support.interruptions FIRST_SEED GAMES`.

Half of the families are rough. A game comes through if the turns after the interruption are right,
and nobody is accused or asked without cause.
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import cv2

from book.magic_book import Command
from book.speech import Captions
from engine.maze import CELLS, Tile, rotations
from engine.maze.moves import MovePawn
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Commanded, Corrected
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.habits import some_habits
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.journal import Journal
from tests.support.helpers import LOOSE_CELLS
from tests.support.marking import standing_turns
from tests.support.table import latest_game

BEFORE, AFTER = 3, 4  # turns
# Each is told as the deeds of an InterruptedGame. After `wrong`, the book has cause to object.
KINDS = {
    "none": "",
    "restart": "restart",
    "restart, with pieces put back": "wrong restart unseen_muddle look put_back",
    "restart, with pieces left astray": "wrong restart unseen_muddle look",
    "restart, on a board laid afresh": "wrong restart lay_afresh look",
    "board laid afresh, and accepted": "wrong lay_afresh look overrule",
    "second game": "new_game look go_home",
    "undo": "trial_turn undo take_back",
    "undo, and restart": "wrong trial_turn undo restart look take_back",
    "wrong correction, undone": "miscorrect look undo",
    "round in a pause": "wrong pause round pause look",
    "round out of sight": "wrong block round block look",
    "foul, and play goes on": "wrong foul look",
    "foul, overruled": "wrong foul look overrule",
    "foul, restart and mend": "wrong foul look restart look put_back",
}


class InterruptedGame(StagedGame):
    def __init__(self, seed, kind):
        habits = some_habits(seed) if seed % 2 else frozenset()
        super().__init__(Plan(seed, turns=BEFORE + AFTER, fouls=0, slips=0, size=(960, 720), habits=habits))
        self.deeds, self.homes = KINDS[kind].split(), dict(self.do.maze.pawns)
        self.loop, self.off, self.order = None, False, self.players
        self.excused = 0, 0  # the seconds between which an objection has a cause

    def _before_turn(self, player, staged):
        if len(self.truth["turns"]) == BEFORE:
            yield from self.do.wait(1)
            began, self._who, self._before = self.do.t, player, self.do.maze
            first = self.players.index(player)
            self._round = self.players[first:] + self.players[:first]
            for deed in self.deeds:
                yield from getattr(self, deed)() or ()
            self.excused = (began, self.do.t + 1) if "wrong" in self.deeds else self.excused

    def _command(self, command):
        self.loop.handle(Commanded(self.loop.t, command))

    def _move_a_pawn(self):
        colour = self._one_of(self._round[:-1])
        elsewhere = (cell for cell in CELLS if cell != self.do.maze.pawns[colour])
        yield from self.do.walk(self._who, colour, self._one_of(elsewhere))

    def _turn_a_tile(self):
        maze = self.do.maze
        free = (c for c in LOOSE_CELLS if c not in maze.pawns.values() and maze.tiles[c].sides != "NESW")
        sides = maze.tiles[cell := self._one_of(free)].sides
        yield from self.do.turn_tile(self._who, cell, self._one_of(s for s in rotations(sides) if s != sides))

    def _walk_to(self, places):
        for colour in (colour for colour in self.players if self.do.maze.pawns[colour] != places[colour]):
            yield from self.do.walk(self._who, colour, places[colour])
            yield from self._pause(self._who)

    def wrong(self):
        pass

    def look(self):
        yield from self._pause(self._who, 5)

    def overrule(self):
        self._command(Command.OVERRULE)
        yield from self.do.wait(2)

    def undo(self):
        self._command(Command.UNDO)
        yield from self.do.wait(2)

    def pause(self):
        self._command(Command.PAUSE)

    def block(self):
        self.do.filters = self.do.filters[:-1] if _dark in self.do.filters else [*self.do.filters, _dark]

    def miscorrect(self):
        self.loop.handle(Corrected(self.loop.t, MovePawn(self._who, self._one_of(CELLS))))

    def restart(self):
        """Under another lamp, with the board any way round."""
        self.off = True
        yield from self.do.wait(0.1)
        self.do.switch_lamp()
        self.do.bump(quarters=int(self._rng.integers(4)))

    def new_game(self):
        self.off, self.order = True, self._round
        self.do.maze = replace(self.do.maze, closed_arrow=None)

    def go_home(self):
        yield from self._walk_to(self.homes)

    def foul(self):
        yield from self._move_a_pawn() if self._rng.random() < 0.5 else self._turn_a_tile()

    def unseen_muddle(self):
        for _ in *self._turn_a_tile(), *self._move_a_pawn(), *self.do.withdraw(self._who):
            pass

    def put_back(self):
        for cell in (cell for cell in CELLS if self.do.maze.tiles[cell] != self._before.tiles[cell]):
            yield from self.do.turn_tile(self._who, cell, self._before.tiles[cell].sides)
            yield from self._pause(self._who)
        yield from self._walk_to(self._before.pawns)

    def lay_afresh(self):
        do, table, tiles = self.do, self.do.table, dict(self.do.maze.tiles)
        for cell, other in zip(LOOSE_CELLS, self._rng.permutation(len(LOOSE_CELLS)), strict=True):
            tile = do.maze.tiles[LOOSE_CELLS[other]]
            tiles[cell], piece = Tile(tile.id, self._one_of(rotations(tile.sides))), table.pieces[tile.id]
            piece.at, piece.degrees = table.roughly(cell), piece.degrees_for(tiles[cell].sides)
        pawns = {colour: self._one_of(CELLS) for colour in self.players}
        do.maze = replace(do.maze, tiles=tiles, pawns=pawns, closed_arrow=None)
        for colour, cell in pawns.items():
            table.put_down(colour, table.pieces[tiles[cell].id])

    def round(self):
        for player in self._round:
            yield from self._turn(player, None, hurried=False)

    def trial_turn(self):
        do, who = self.do, self._who
        self._arrow, sides = self._any_shift()
        yield from do.push(who, self._arrow, sides)
        yield from do.carry_round(who)
        self._pushed = do.maze
        yield from do.walk(who, who, self._one_of(do.maze.reach(do.maze.pawns[who])))
        yield from self._pause(who, 2.5)

    def take_back(self):
        do, arrow = self.do, self._arrow
        yield from self._walk_to(self._pushed.pawns)
        yield from do.push(self._who, arrow.opposite, self._before.tiles[arrow.cells[-1]].sides)
        yield from do.carry_round(self._who)
        do.maze = self._before
        yield from self._pause(self._who)


def _dark(picture, t):
    return picture * 0


def played(seed, kind):
    """The game, and the events of all its sittings."""
    cv2.setNumThreads(1)
    game, events = InterruptedGame(seed, kind), []
    setup, film = new_setup("classic", 0, players=game.players), game.film()
    with tempfile.TemporaryDirectory() as folder:
        game.loop = Loop(setup, Captions(), Journal.begin(Path(folder), setup))
        events += Rerun(game.loop).events(takewhile(lambda _: not game.off, film))
        if game.off:
            saved = latest_game(Path(folder)) if "restart" in game.deeds else None
            game.loop = Loop(new_setup("classic", 0, players=game.order), Captions(), saved=saved)
            events += Rerun(game.loop).events(film)
    return game, list(map(stamped_json, events))


def faults(game, events):
    def spelt(turns):
        return [[turn[key] for key in ("player", "arrow", "tile", "to")] for turn in turns[-AFTER:]]

    since, until = game.excused
    objections = (event for event in events if event["event"] in ("foul", "question", "differs"))
    found = {event["event"] for event in objections if not since <= event["t"] <= until}
    return found | ({"wrong turn"} if spelt(standing_turns(events)) != spelt(game.truth["turns"]) else set())


def _marked(seed):
    kind = list(KINDS)[seed // 2 % len(KINDS)]
    return seed, kind, faults(*played(seed, kind))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    tally = {kind: Counter() for kind in KINDS}
    with ProcessPoolExecutor() as pool:
        for seed, kind, found in pool.map(_marked, range(first, first + count)):
            tally[kind].update(["games", *(found or ["came through"])])
            if found:
                print(seed, kind, sorted(found), flush=True)
    for kind, counts in tally.items():
        print(f"{kind}: {dict(counts)}")
