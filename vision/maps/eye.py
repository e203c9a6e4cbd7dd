"""Watching a printed board that has markers. A pawn counts once two readings running agree on it."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.grid import Grid
from calibration.markers import MarkerFinder
from common.arrays import Array, Picture
from engine.core.views import View
from vision.calm import differs
from vision.eye import CALM, RESTLESS, Eye
from vision.maps.spaces import MapEvidence, SpaceReader
from vision.maze.annotate import DARK, SURE
from vision.observation import Observation, Trouble, why_no_board

AGAIN = 0.35  # seconds until a calm view is read again, or its reading is repeated
SMALL = 0.9  # pixels to a millimetre
STALE = 4.0  # a view that has not changed is really read this often


class MapEye(Eye[MapEvidence]):
    def __init__(self, reader: SpaceReader) -> None:
        super().__init__()
        self._reader, self._finder = reader, MarkerFinder(reader.layout)
        self._latest = MapEvidence()
        self._told: Observation[MapEvidence] | None = None

    def annotate(self, picture: Picture, view: View) -> Picture:
        """The picture, with each pawn's name on the space where the referee believes it to be."""
        canvas, pen = picture.copy(), max(len(picture) // 500, 1)
        if not self.grid:
            return canvas
        for number, (pawn, space) in enumerate(view.pawns.items()):
            x, y = self.grid.to_picture(self._reader.middle_of(str(space))).astype(int).tolist()
            below = y + 14 * pen * (2 + list(view.pawns.values())[:number].count(space))
            for ink, width in ((DARK, pen + 3), (SURE, pen)):
                cv2.circle(canvas, (x, y), int(self.grid.pitch / 4), ink, width, cv2.LINE_AA)
                cv2.putText(
                    canvas, pawn, (x, below), cv2.FONT_HERSHEY_SIMPLEX, pen / 2, ink, width, cv2.LINE_AA
                )
        return canvas

    def _cut_off(self, grid: Grid) -> bool:
        return bool((np.abs(grid.to_picture(self._reader.field) - grid.lens.middle) > grid.lens.middle).any())

    def advice(self, picture: Picture) -> list[str]:
        """The board is not square and is mostly white, so some of the advice for a maze does not hold."""
        usual = ["steep" if fault == "low" else fault for fault in super().advice(picture)]
        if not (self.grid and self.on_board):
            return ["markers" if fault == "aim" else fault for fault in usual]
        own = {
            "cut-off": self._cut_off(self.grid),
            "closer": self.grid.pitch < SMALL * self._reader.layout.unit,
        }
        return [fault for fault in usual if fault in ("dark", "steep", "focus")] + [f for f in own if own[f]]

    def _due(self, now: Array, t: float, keen: bool) -> bool:
        if t - self.moved_at < CALM:
            return t - self._read_at > RESTLESS
        if self._last_read is not None and differs(self._last_read, now):
            self._readings = 0
        return not self._readings or t - self._read_at > AGAIN

    def _read(self, picture: Picture, t: float) -> Observation[MapEvidence]:
        """A key can change what a view means, so the referee hears of it again and again."""
        told = self._told
        unsettled = told and told.evidence and not told.evidence.settled
        if told and self._readings > 1 and not unsettled and t - told.t < STALE:
            return replace(told, t=t)
        self._told = self._read_afresh(picture, t)
        return self._told

    def _read_afresh(self, picture: Picture, t: float) -> Observation[MapEvidence]:
        grid = self._finder.find(picture, self.grid)
        self.on_board = grid is not None
        if not grid:
            self._latest = MapEvidence()
            return Observation(t, trouble=why_no_board(picture))
        if grid is not self.grid:
            self.grid = grid
            self._aim(picture)
        if self._cut_off(grid):
            return Observation(t, trouble=Trouble.CUT_OFF)
        before, now = self._latest.pawns, self._reader.read(picture, grid)
        self._latest = now
        steady = {pawn: spaces for pawn, spaces in now.pawns.items() if spaces[0] in before.get(pawn, ())}
        evidence = MapEvidence(steady, now.covered, len(steady) == len(now.pawns))
        return Observation(t, evidence, source=None if self._readings else (picture, grid))
