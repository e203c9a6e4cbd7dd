"""Grimelda's and the wizard's surprises, carried out by drawn hands and watched through the real vision."""

from collections import Counter

import numpy as np

from book.speech import Captions
from engine.maze.events import Order
from mazekeeper.art import doodles
from mazekeeper.games import new_setup
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.demo import Demo
from mazekeeper.sim.family import Family
from mazekeeper.sim.tabletop import Room, Tabletop

PLAYERS = "red", "yellow", "blue"
COMPLAINTS = "foul", "question", "refused"


def filmed(seed, surprises, times):
    """A tally of events, until the second shift after each surprise has come so many `times`, or the win."""
    setup = new_setup("electronic", seed, players=PLAYERS, talkative="quiet")
    house_rules = setup.rules | {"surprise": 1, "surprises": list(surprises), "starting_gems": [0, 0, 0]}
    loop = Loop(setup.model_copy(update={"rules": house_rules}), Captions())
    rerun, rng, rules = Rerun(loop), np.random.default_rng(seed), loop.spec.game.rules
    family = Family(seed, PLAYERS, rules.slots).going_by(rules)
    table = Tabletop(rng, Room.plain(), family.maze, {*family.lairs.values(), *family.bags})
    cards = {thing: doodles.doodle(rng) for thing in family.things.values()}
    for tile, thing in family.things.items():
        table.lay_card(tile, cards[thing])
    demo = Demo(loop.seat(lambda t, button: rerun.presses.append((t, button))), family, table, cards)
    tally = Counter()
    for news in rerun.events(demo.film()):
        event = news.event
        tally[f"order {event.order}" if isinstance(event, Order) else event.kind] += 1
        if event.kind == "shift":
            tally["board wrong"] += loop.match.state.board.maze.rows != family.maze.rows
            tally["shifts after"] += all(tally[f"order {name}"] >= times for name in surprises)
        if tally["shifts after"] == 2:
            break
    return tally
