"""Watching a board over time: most frames cost almost nothing, and calm ones are read."""

from collections.abc import Sequence
from typing import Generic

import numpy as np

from calibration.grid import Grid
from common.arrays import Array, Picture
from engine.core.value import Place
from engine.core.views import View
from vision import aim
from vision.calm import BLOCKS, FAINT, Sampler, changes, matters
from vision.observation import Evidence, Observation

CALM = 0.09  # seconds without motion before a view is read
RESTLESS = 1.5  # a view that never settles, as from a wobbling stand, is read this often


class Eye(Generic[Evidence]):
    """By itself it reads nothing, as for a game that is not watched."""

    def __init__(self) -> None:
        self.grid: Grid | None = None
        self.on_board = False  # whether the last reading found the board under the grid
        self.outline: Sequence[Sequence[float]] | None = None  # a hint: corners, as shares of the picture
        self._sampler: Sampler | None = None
        self._previous: Array | None = None
        self._last_read: Array | None = None
        self.moved_at = self._read_at = -np.inf
        self._stirred_at = np.full((BLOCKS, BLOCKS), -np.inf)
        self._readings = 0  # since the last motion
        self.hand_held = False  # its pictures are photos, each from another place

    @property
    def idle(self) -> bool:
        """Whether the board has been read since anything last moved."""
        return self.on_board and self._readings > 0

    def annotate(self, picture: Picture, view: View) -> Picture:
        """The picture, with the referee's belief drawn over it."""
        return picture

    def portrait(self, observation: Observation[Evidence], place: Place) -> Picture | None:
        """A photo of the piece on this place, if one plainly stands there."""
        return None

    def _due(self, now: Array, t: float, keen: bool) -> bool:
        """Whether the frame with this thumbnail is to be read."""
        return False

    def _read(self, picture: Picture, t: float) -> Observation[Evidence]:
        return Observation(t)

    def look_again(self) -> None:
        """Read the next calm frame, even if nothing seems to have moved."""
        self._readings = 0

    def move(self) -> None:
        """The next picture is a photo from another place, so the board is to be found afresh."""
        self.grid, self._sampler, self._readings = None, None, 0
        self.hand_held = True

    def advice(self, picture: Picture) -> list[str]:
        """What would make the view better."""
        return aim.advice(picture, self.grid if self.on_board else None)

    def look(self, picture: Picture, t: float, keen: bool = False) -> Observation[Evidence] | None:
        """While `keen`, it reads more often."""
        if not self._sampler or self._sampler.shape != picture.shape:
            if self.grid and (self.grid.lens.height, self.grid.lens.width) != picture.shape[:2]:
                self.grid = None
            self._aim(picture)
        assert self._sampler
        now = self._sampler.thumbnail(picture)
        before, self._previous = self._previous, now
        change = changes(now if before is None else before, now)
        if moved := matters(change):
            self._stirred_at[change > FAINT] = t
            was_calm, self.moved_at, self._readings = self._readings, t, 0
            if was_calm:
                self._read_at = t
                return Observation(t)
        if not self._due(now, t, keen):
            return None
        observation = self._read(picture, t)
        self._last_read, self._read_at = self._previous, t
        self._readings += not moved
        return observation

    def _aim(self, picture: Picture) -> None:
        self._sampler = Sampler(picture, self.grid)
        self._previous = self._sampler.thumbnail(picture)
        self._last_read = None
