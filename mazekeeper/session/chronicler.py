"""Writing each game that ends into the chronicle, and all that the family has heard."""

import warnings
from collections.abc import Callable
from dataclasses import replace

from book.memory import Chronicle, Evening, Memory
from common.errors import Notice, Unusable
from mazekeeper.session.loop import Loop
from mazekeeper.store.chronicle import amend_chronicle, chronicle_file, forget_chronicle, load_chronicle
from mazekeeper.store.library import glance


def readable_chronicle() -> Chronicle:
    """One that cannot be read is told of, and counts as empty."""
    try:
        return load_chronicle()
    except Unusable as error:
        warnings.warn(str(error), Notice, stacklevel=1)
        return Chronicle()


def _evening(loop: Loop, game_id: str, winner: str) -> Evening:
    setup, kept = loop.setup, loop.journal and loop.journal.path.is_file() and glance(loop.journal.path)
    players = [setup.names.get(colour) or colour for colour in (kept.players if kept else ())]
    name = setup.names.get(winner, "")
    dweller, thing = loop.logbook.last_delivery()
    return Evening(
        game_id,
        setup.game,
        players or list(setup.names.values()),
        winner,
        name,
        setup.adventure,
        dweller,
        thing,
    )


class Chronicler:
    """For one sitting of one game."""

    def __init__(self, game_id: str, game: str) -> None:
        self._id, self._game = game_id, game
        self.chronicle = readable_chronicle()
        self.memory = Memory(self._without_this_game(self.chronicle), game)
        self._winner: str | None = None
        self._taken_up = False

    def _without_this_game(self, chronicle: Chronicle) -> Chronicle:
        return replace(chronicle, evenings=[each for each in chronicle.evenings if each.id != self._id])

    def follow(self, loop: Loop) -> None:
        """A win that is undone is struck out again. An old one that is only opened again is no news."""
        winner = loop.view.winner
        if self._taken_up and winner != self._winner:
            new = [] if winner is None else [_evening(loop, self._id, winner)]
            self._amend(
                lambda old: Chronicle([*self._without_this_game(old).evenings, *new], self.memory.heard)
            )
        self._winner, self._taken_up = winner, True

    def close(self, loop: Loop) -> None:
        self.follow(loop)
        if loop.begun and self.memory.heard:
            self._amend(lambda old: replace(old, heard=self.memory.heard))

    def forget(self) -> None:
        """From any thread. Raises Unusable."""
        try:
            forget_chronicle()
        except OSError as error:
            raise Unusable(f"{chronicle_file()}: it cannot be deleted ({error.strerror}).") from None
        self.chronicle = Chronicle()
        self.memory.recall(self.chronicle, self._game)

    def _amend(self, change: Callable[[Chronicle], Chronicle]) -> None:
        try:
            self.chronicle = amend_chronicle(change)
        except OSError as error:
            warnings.warn(f"the chronicle cannot be saved ({error.strerror}).", Notice, stacklevel=1)
        except Unusable as error:
            warnings.warn(str(error), Notice, stacklevel=1)
