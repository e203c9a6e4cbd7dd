"""Simulated evenings with the real loop, book and chronicle, and no pictures. For figures and tests."""

import re
from itertools import islice

from book.script.wordings import sentences
from book.speech import Captions
from mazekeeper.games import new_setup
from mazekeeper.session.chronicler import Chronicler
from mazekeeper.session.inputs import Corrected, Pressed, Tick
from mazekeeper.session.loop import Loop
from mazekeeper.session.setups import Setups
from mazekeeper.sim.family import Family
from mazekeeper.sim.hunters import Hunters
from mazekeeper.sim.players import Button, Handle, Push
from mazekeeper.store.setup import Options
from tests.support.table import evidence_of, recorded
from tests.support.unfilmed import actions_for
from vision.observation import Observation

PACE = 30  # seconds to a turn
PLAYERS, NAMES = ("red", "blue"), {"red": "Mia", "blue": "Tom"}


class Sitting:
    """One game. They let the book finish, and take at least PACE seconds over each turn."""

    def __init__(self, setup, chronicler=None, tries=3):
        self.loop = loop = Loop(setup, Captions(), memory=chronicler and chronicler.memory)
        self.record, self.talk, rules = recorded(loop), 0.0, loop.spec.game.rules
        if setup.game == "classic":
            self.players = Hunters(setup.seed, rules, setup.players, tries)
        else:
            self.players = Family(setup.seed, setup.players, rules.slots, tries=tries).going_by(rules)
        loop.listeners.append(lambda news: self.players.hear(news.event))
        self._follow = chronicler.follow if chronicler else id
        self._play()
        if chronicler:
            chronicler.close(loop)

    def _listen(self, until=0):
        loop = self.loop
        while loop.book.speech.busy:
            self.talk += 0.25
            loop.handle(Tick(loop.t + 0.25))
        loop.handle(Tick(max(loop.t, until)))
        self._follow(loop)

    def _look(self):
        self.loop.handle(Observation(self.loop.t + 0.5, evidence_of(self.players.maze)))

    def _play(self):
        loop, gems_on, turn_ends = self.loop, set(), 0
        self._look()
        self._listen()
        loop.handle(Pressed(loop.t, "castle"))
        for deed in islice(self.players.play(), 3000):
            self._listen(turn_ends if isinstance(deed, Push) and not loop.match.state.board.tile_order else 0)
            turn_ends = loop.t + PACE if isinstance(deed, Push) else turn_ends
            if isinstance(deed, Button):
                loop.handle(Pressed(loop.t + 0.5, deed.name))
            elif isinstance(deed, Handle):
                for action in actions_for(deed, loop.match.state.board, gems_on):
                    loop.handle(Corrected(loop.t, action))
            else:
                self._look()
        self._listen()

    @property
    def said(self):
        return [(event["speaker"], event["text"]) for event in self.record if event["event"] == "say"]


def evenings(count, seed=0, **options):
    """One after another, with the chronicle in MAZEKEEPER_HOME."""
    for number in range(count):
        setup = Setups(Options(seed=seed + number, players=PLAYERS, names=NAMES, **options)).next()
        yield Sitting(setup, Chronicler(f"{seed} {number}", setup.game))


def alone(seed, game="electronic", tries=3, **options):
    """With no chronicle."""
    return Sitting(new_setup(game, seed, **{"players": PLAYERS} | options), tries=tries)


def heard_before(said, earlier):
    """The share of the words that came in whole sentences which were said `earlier` too."""
    known = {sentence for _, text in earlier for sentence in sentences(text)}
    words = [(len(each.split()), each in known) for _, text in said for each in sentences(text)]
    return sum(count for count, old in words if old) / sum(count for count, _ in words)


def of_grimelda(said):
    """How often she is named, and how often she speaks."""
    named = sum(len(re.findall("Grimelda", text)) for _, text in said)
    return named, sum(speaker == "witch" for speaker, _ in said)
