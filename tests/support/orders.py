"""Filmed games with an order after every second turn: `python -m tests.support.orders FIRST_SEED GAMES`.

Half of the families are rough. All ignore one order in five, and pause between one pawn and the next.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import cv2

from book.speech import Captions
from engine.core.actions import DWELLERS, Stop
from engine.core.chance import Chance
from engine.maze import CELLS, tricks
from mazekeeper.games import new_setup
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.habits import some_habits
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.store.forms import stamped_json
from tests.support.marking import marks

TURNS, IGNORED = 9, "ignored"
TRICKS = [name for name in tricks.TRICKS if name != "bar"]  # which moves nothing


class OrderedGame(StagedGame):
    def __init__(self, seed):
        habits = some_habits(seed) if seed % 2 else frozenset()
        super().__init__(Plan(seed, turns=TURNS, fouls=0, slips=0, size=(960, 720), habits=habits))
        self.loop = Loop(new_setup("classic", 0, players=self.players), Captions())
        self.chance, self.given = Chance(seed), []

    def _before_turn(self, player, staged):
        played, match = len(self.truth["turns"]), self.loop.match
        if not played or played % 2:
            return
        yield from self.do.wait(2)
        if not match.state.board or match.state.board.shifts != played:
            return  # an order follows a press in a turn that was seen
        match.do(Stop())
        board = match.state.board
        lairs = {name: board.maze.tiles[self._one_of(CELLS)].id for name in DWELLERS}
        lairs[DWELLERS[0]] = board.maze.under(player).id  # as after a delivery, so that tiles get shared
        ranks = self.chance.shuffled(board.players, "ranks", played)
        scene = tricks.Scene(board, ranks, lairs, False, self.chance, str(played))
        order = self.chance.pick(tricks.tricks(scene, TRICKS, still=True), "trick", played)
        match.state = replace(match.state, board=(waiting := tricks.ordered(board, order)))
        ignored = self.chance.happens(1 / 5, "ignored", played)
        self.given.append((self.do.t, IGNORED if ignored else order.order))
        yield from self.do.wait(2)
        yield from () if ignored else self._obey(player, waiting)
        yield from self._pause(player, 3)

    def _obey(self, who, board):
        do, order = self.do, board.tile_order
        for colour, cell in board.order.items():
            anywhere = (other for other in CELLS if other != do.maze.pawns[colour])
            yield from do.walk(who, colour, cell or self._one_of(anywhere))
            yield from self._pause(who)
        if order:
            sides = self._one_of(ways := order.ways(do.maze))
            if order.arrow:
                yield from do.push(who, order.arrow, sides)
                yield from do.carry_round(who)
            else:
                yield from (do.swap_for_spare if order.swap else do.turn_tile)(who, order.cell, sides)
            do.maze = ways[sides]


def played(seed):
    cv2.setNumThreads(1)
    game = OrderedGame(seed)
    return game, list(map(stamped_json, Rerun(game.loop).events(game.film())))


def outcomes(game, events):
    """Each order's trick, and what the book made of it before the next one."""
    kinds = {"order-done": "done", "order-lapsed": "lapsed", "foul": "foul", "question": "question"}
    for (since, trick), (until, _) in zip(game.given, [*game.given[1:], (game.do.t, "")], strict=False):
        yield trick, {kinds[e["event"]] for e in events if e["event"] in kinds and since <= e["t"] < until}


def _marked(seed):
    game, events = played(seed)
    return seed, list(outcomes(game, events)), marks(game.truth, events)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    tally, total = defaultdict(Counter), Counter()
    with ProcessPoolExecutor() as pool:
        for seed, orders, score in pool.map(_marked, range(first, first + count)):
            total += score
            for trick, found in orders:
                tally[trick].update(["given", *found])
            amiss = [(t, found) for t, found in orders if found != {"lapsed" if t == IGNORED else "done"}]
            if amiss or score["wrong_turns"]:
                print(seed, amiss, f"{score['wrong_turns']} wrong turns", flush=True)
    for trick, counts in sorted(tally.items()):
        print(f"{trick}: {dict(counts)}")
    print({name: total[name] for name in ("turns", "wrong_turns", "corrections", "false_fouls", "questions")})
