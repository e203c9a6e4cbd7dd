"""The ways to play and the adventure of the next game, as they are chosen on the page or at the pad."""

from contextlib import suppress
from dataclasses import asdict
from queue import SimpleQueue

from book.ways import Plan
from common.errors import Unusable
from mazekeeper.session.loop import Loop
from mazekeeper.session.setups import Setups
from mazekeeper.store.settings import remember
from mazekeeper.store.setup import Options


class Planner:
    def __init__(self, setups: Setups) -> None:
        self._setups = setups
        self._choices: SimpleQueue[Options] = SimpleQueue()
        self._seen: object = None  # what the book's plan was last worked out for

    def choose(self, options: Options) -> None:
        """From any thread."""
        self._choices.put(options)

    def follow(self, loop: Loop) -> bool:
        """Keep the book's plan up to date. True if this game, which is not begun, must be set up afresh."""
        if loop.replanned and (plan := loop.book.plan):
            loop.replanned = False
            self.choose(Options(ways=plan.ways, adventure=plan.adventure))
        chosen = None if self._choices.empty() else self._choices.get()
        if chosen:
            self._setups.choose(chosen)
        if chosen and chosen.ways:
            with suppress(OSError, Unusable):
                remember(ways=asdict(chosen.ways))
        won = loop.view.winner is not None
        if loop.spec.has_ways and (chosen or self._seen != (loop, won)):
            self._seen = loop, won
            if won:
                self._setups.adventure_over(loop.setup.adventure)
            elif loop.begun and not self._setups.asked.adventure:  # it stays chosen through a restart
                self._setups.choose(Options(adventure=loop.setup.adventure))
            ways, adventure = self._setups.planned(loop.setup.game)
            loop.book.plan = Plan(ways, adventure, loop.spec.adventures())
            return (
                bool(chosen)
                and not loop.begun
                and (ways, adventure) != (loop.setup.ways, loop.setup.adventure)
            )
        return False
