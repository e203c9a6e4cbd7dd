"""Drawing a push and a walk on a photo of the board."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.grid import CENTRES, MARGIN, OUTLINE, Grid
from common.arrays import Picture, Points
from engine.maze import STEPS, Arrow, Cell
from vision.maze.annotate import DARK, INKS, WHITE

PITCH, AROUND = 96, 1.6  # pixels to a tile; and tiles round the grid that are shown
PUSH, FAULT, WALL, WAY = (40, 200, 255), (255, 60, 255), (60, 119, 185), (210, 236, 246)
RING = np.stack([np.cos(np.linspace(0, 2 * np.pi, 40)), np.sin(np.linspace(0, 2 * np.pi, 40))], -1)

Ink = tuple[int, int, int]


def _drawn_tile(sides: str) -> Picture:
    tile, near, far = np.full((PITCH, PITCH, 3), WALL, np.uint8), round(0.3 * PITCH), round(0.7 * PITCH)
    for down, across in map(STEPS.__getitem__, sides):
        tile[
            near * (down >= 0) : PITCH if down > 0 else far,
            near * (across >= 0) : PITCH if across > 0 else far,
        ] = WAY
    return tile


class Sketch:
    """The board's part of a photo, at one size whatever the photo's."""

    def __init__(self, picture: Picture, grid: Grid) -> None:
        self._photo, self._grid = picture, grid
        around = grid.to_picture(OUTLINE + AROUND * np.sign(OUTLINE - 3.5))
        self._corner, far = (
            edge.clip(0, picture.shape[1::-1]).astype(int) for edge in (around.min(0), around.max(0))
        )
        self._part = np.s_[self._corner[1] : far[1], self._corner[0] : far[0]]
        self._zoom = PITCH * (7 + 2 * AROUND) / max(far - self._corner)
        self.wipe()

    def wipe(self) -> None:
        """Back to the bare photo, with the tiles as they have been slid."""
        how = cv2.INTER_AREA if self._zoom < 1 else cv2.INTER_CUBIC
        self.picture: Picture = cv2.resize(
            self._photo[self._part], None, fx=self._zoom, fy=self._zoom, interpolation=how
        )

    def slide(self, arrow: Arrow, sides: str) -> None:
        """Make the push in the photo, with a drawn tile for the spare."""
        flat, first = self._grid.flatten(self._photo, PITCH), round(MARGIN * PITCH)
        places = [np.s_[first + r * PITCH :, first + c * PITCH :] for r, c in arrow.cells]
        line = np.zeros((*flat.shape[:2], 4), np.uint8)
        for place, tile in zip(
            places, [_drawn_tile(sides), *(flat[at][:PITCH, :PITCH] for at in places)], strict=False
        ):
            line[place][:PITCH, :PITCH] = cv2.cvtColor(tile, cv2.COLOR_BGR2BGRA)
        slid = self._grid.unflatten(line)
        self._photo = np.where(slid[..., 3:] > 250, slid[..., :3], self._photo)
        self.wipe()

    def _pixels(self, points: Points) -> Points:
        return np.asarray(np.round((self._grid.to_picture(points) - self._corner) * self._zoom), np.int32)

    def _line(self, points: Points, ink: Ink, width: int) -> None:
        for colour, edge in (DARK, 8), (WHITE, 5), (ink, 0):
            cv2.polylines(self.picture, [self._pixels(points)], False, colour, width + edge, cv2.LINE_AA)

    def push(self, arrow: Arrow, faulty: bool = False) -> None:
        out = np.array(STEPS[arrow.side][::-1])
        shape = np.array(
            [[0.55, 0], [1, 0.42], [1, 0.18], [1.45, 0.18], [1.45, -0.18], [1, -0.18], [1, -0.42]]
        )
        corners = self._pixels(CENTRES[arrow.cells[0]] + shape @ [out, out[::-1]])
        cv2.fillPoly(self.picture, [corners], FAULT if faulty else PUSH, cv2.LINE_AA)
        cv2.polylines(self.picture, [corners], True, DARK, 3, cv2.LINE_AA)

    def ring(self, cell: Cell, ink: Ink = FAULT, radius: float = 0.46) -> None:
        self._line(CENTRES[cell] + radius * RING, ink, 5)

    def goal(self, cell: Cell) -> None:
        self._line(CENTRES[cell] + OUTLINE[[0, 1, 2, 3, 0]] / 7 - 0.5, PUSH, 5)

    def walk(self, path: Sequence[Cell], colour: str | None) -> None:
        """From a dot to a ring."""
        ink = INKS.get(colour or "", PUSH)
        if path[1:]:
            self._line(np.array([CENTRES[cell] for cell in path]), ink, 7)
            self.ring(path[0], ink, 0.08)
        self.ring(path[-1], ink, 0.36)

    def leap(self, start: Cell, to: Cell) -> None:
        """Dots, for a move that followed no path."""
        for point in self._pixels(
            np.linspace(CENTRES[start], CENTRES[to], 1 + 3 * max(abs(np.subtract(start, to))))
        ):
            for ink, radius in (DARK, 8), (FAULT, 6):
                cv2.circle(self.picture, point.tolist(), radius, ink, -1, cv2.LINE_AA)
        self.ring(to)

    def number(self, number: int) -> None:
        cv2.circle(self.picture, (56, 56), 42, DARK, -1, cv2.LINE_AA)
        cv2.putText(self.picture, str(number), (36, 77), cv2.FONT_HERSHEY_DUPLEX, 2, WHITE, 3, cv2.LINE_AA)
