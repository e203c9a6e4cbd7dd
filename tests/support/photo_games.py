"""A family with no stand: drawn photos, one a turn, through the real eye and referee."""

import numpy as np

from book.speech import Captions
from engine.core.chance import Chance
from engine.maze import COLOURS, Maze
from mazekeeper.api.photos import Photo
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Tick
from mazekeeper.session.loop import Loop
from mazekeeper.sim.photos import Photographer
from mazekeeper.sim.players import HOMES
from tests.support.table import recorded

TRIES = 3


class PhotoGame:
    def __init__(self, seed, plain=False):
        self.chance, self.turns, self.retaken = Chance(seed), 0, 0
        self.players = self.chance.shuffled(COLOURS, "colours")[: self.chance.pick((2, 3, 4), "players")]
        self.maze = Maze.shuffled(self.chance, {colour: HOMES[colour] for colour in self.players})
        self.photographer = Photographer(np.random.default_rng([3, seed]), self.maze, plain)
        self.loop = Loop(new_setup("classic", 0, players=self.players), Captions())
        self.eye, self.record = self.loop.new_eye(), recorded(self.loop)
        self.show()

    def show(self):
        """As on the page, one that cannot be read is taken again."""
        for _ in range(TRIES):
            if not Photo.of(picture := self.photographer.photo(self.maze), spare=False).fault:
                break
            self.retaken += 1
        self.eye.move()
        for _ in range(20):
            t = self.loop.t + 0.2
            self.loop.handle(self.eye.look(picture, t, self.loop.keen) or Tick(t))

    def turn(self):
        player, self.turns = self.players[self.turns % len(self.players)], self.turns + 1
        arrow, sides = self.chance.pick(list(self.maze.shifts()), "shift", self.turns)
        maze = self.maze.shift(arrow, sides)
        to = self.chance.pick(list(maze.reach(maze.pawns[player])), "walk", self.turns)
        self.maze = maze.walk(player, to)
        self.show()
        return player, arrow, sides, to

    def finish(self):
        """The turns that stand on record."""
        self.loop.finish()
        turns = []
        for event in self.record:
            if event["event"] == "turn":
                turns.append((event["player"], event["arrow"], event["tile"], tuple(event["to"])))
            elif event["event"] == "undo":
                turns.pop()
        return turns
