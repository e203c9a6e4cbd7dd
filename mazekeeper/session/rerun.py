"""Feeding the loop on a recording's clock, as fast as the machine allows."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from calibration.sources.pictures import write_picture
from calibration.sources.recordings import Frame, Pace
from common.arrays import Picture
from common.errors import Unusable
from engine.core.events import Stamped
from mazekeeper.session.inputs import Pressed, Tick
from mazekeeper.session.loop import Loop
from mazekeeper.session.waiting import WAIT_FOR_VIEW

STEP = 0.1  # seconds between ticks, where there are no frames
CLOSEST_FRAMES = 0.06  # a faster camera adds work, and nothing else
WHILE_IDLE = 0.25  # seconds between frames; no hand comes and goes in less


class Rerun:
    def __init__(
        self,
        loop: Loop,
        presses: Iterable[tuple[float, str]] = (),
        corrections: Iterable[Tick] = (),
        explain: bool = False,
    ) -> None:
        """With `explain`, each foul and question is followed by its reasons."""
        self.loop, self.eye = loop, loop.new_eye()
        self.presses, self._corrections = deque(presses), deque(corrections)
        self._last_read: Picture | None = None
        self._events: list[Stamped] = []
        loop.listeners.append(lambda news: self._events.extend(loop.explained(news) if explain else [news]))

    def _run_until(self, t: float) -> None:
        loop = self.loop
        while True:
            step = min(loop.t + STEP, t)
            press_at = self.presses[0][0] if self.presses else math.inf
            due = min(press_at, self._corrections[0].t if self._corrections else math.inf)
            if due <= step:
                loop.handle(
                    Pressed(*self.presses.popleft()) if due == press_at else self._corrections.popleft()
                )
            elif step < t - STEP / 2 or due <= t:
                loop.handle(Tick(step))
            else:
                return

    def annotate(self, path: Path) -> None:
        """Write the last frame that was read, with the referee's belief drawn over it."""
        if self._last_read is not None:
            write_picture(path, self.eye.annotate(self._last_read, self.loop.view))

    def _drained(self) -> list[Stamped]:
        events = self._events[:]
        self._events.clear()
        return events

    def events(self, frames: Iterable[Frame], pace: Pace | None = None) -> Iterator[Stamped]:
        """The frames' source may share the `pace`."""
        loop, pace = self.loop, pace or Pace()
        try:
            for t, picture in frames:
                if t < pace.due:
                    continue
                self._run_until(t)
                observation = self.eye.look(picture, t, loop.keen)
                if observation and observation.evidence:
                    self._last_read = picture.copy()
                loop.handle(observation or Tick(t))
                pace.due = t + (WHILE_IDLE if self.eye.idle and not loop.keen else CLOSEST_FRAMES)
                yield from self._drained()
                if loop.view.winner is not None or loop.leaving:
                    break
            else:
                times = [*(t for t, _ in self.presses), *(correction.t for correction in self._corrections)]
                if times or loop.presses_waiting:
                    self._run_until(max(times, default=loop.t) + WAIT_FOR_VIEW + 2 * STEP)
        except Unusable:  # what was seen before the recording broke off still counts
            loop.finish()
            yield from self._drained()
            raise
        loop.finish(speak_on=True)
        yield from self._drained()
