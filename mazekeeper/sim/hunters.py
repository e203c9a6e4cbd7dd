"""Simulated players of the classic game, each with a secret pile of treasure cards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice

from engine.maze import CORNERS, Maze
from engine.maze.classic.game import STRAIGHTS
from engine.maze.classic.state import ClassicRules
from mazekeeper.sim.players import EVERY_SHIFT, HOMES, Button, Deed, Players


class Hunters(Players):
    def __init__(
        self,
        seed: int,
        rules: ClassicRules,
        players: Sequence[str] = ("red", "blue"),
        tries: int | Mapping[str, int] = EVERY_SHIFT,
    ) -> None:
        super().__init__(seed, players, tries)
        self.maze, self._rules = Maze.shuffled(self._chance, {c: HOMES[c] for c in players}), rules
        tiles = [
            t.id for cell, t in self.maze.tiles.items() if cell not in CORNERS and t.sides not in STRAIGHTS
        ]
        self.pictured = (self._chance.shuffled(tiles, "treasures") * 2)[: rules.treasures]
        deck = iter(self.pictured)
        self._piles = {who: list(islice(deck, rules.cards_for(who, len(players)))) for who in players}

    def play(self) -> Iterator[Deed]:
        for turn in count():
            who = self.players[turn % len(self.players)]
            pile = self._piles[who]
            advice = self._best(who, pile[:1] or [self.maze.tiles[HOMES[who]].id], turn)
            yield self._push(who, advice)
            yield from self._walk(who, advice.to)
            waiting = self._rules.together and any(self._piles.values())
            if advice.arrives and not self.won and (pile or not waiting):
                yield Button("hand" if pile else "castle")
                del pile[:1]
            while self._heard and not self.won:
                yield from self._heed(who, self._heard.pop(0))
            if self.won:
                return
