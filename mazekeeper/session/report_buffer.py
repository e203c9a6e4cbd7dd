"""The last minutes of a game, kept in memory in case the table wants to report a misread."""

import threading
from collections import deque
from dataclasses import replace

from calibration.sources.pictures import jpeg
from engine.core.events import Stamped
from engine.core.views import View
from mazekeeper.session.inputs import Input, presses_in
from mazekeeper.session.loop import Loop
from mazekeeper.store.reports import FlatView, Moment, packed
from mazekeeper.store.setup import Setup
from vision.observation import Observation

MOST_VIEWS = 80
PIXELS = 72  # to a tile


class ReportBuffer:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._moments: deque[Moment] = deque(maxlen=MOST_VIEWS)
        self._lock = threading.Lock()
        loop.watchers.append(self._see)
        loop.listeners.append(self._hear)

    def _see(self, happening: Input) -> None:
        with self._lock:
            if isinstance(happening, Observation) and happening.source:
                picture, grid = happening.source
                view, flat = FlatView.of(happening.t, grid), jpeg(grid.flatten(picture, PIXELS), 92)
                self._moments.append(Moment(self._loop.match.state, view, flat))
            elif self._moments:
                self._moments[-1].presses.extend(
                    (happening.t, b) for b in presses_in(happening, self._loop.version)
                )

    def _hear(self, news: Stamped) -> None:
        with self._lock:
            if self._moments:
                self._moments[-1].events.extend(self._loop.explained(news))

    def report(self, setup: Setup, end: View) -> bytes | None:
        """On any thread. None if no board has been seen."""
        with self._lock:
            moments = [replace(m, presses=m.presses.copy(), events=m.events.copy()) for m in self._moments]
        begun = moments and self._loop.spec.game.view(moments[0].state).pawns
        looks = self._loop.referee.notes.learnt.looks
        return packed(moments, setup, self._loop.form, bool(begun), end, looks) if moments else None
