"""Where the board lies in a picture.

Board coordinates are in tiles: x along the columns and y along the rows, from 0 to 7.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from common.arrays import Array, Picture, Points

OUTLINE = np.array([[0.0, 0], [7, 0], [7, 7], [0, 7]])
CENTRES = np.stack(np.meshgrid(np.arange(7) + 0.5, np.arange(7) + 0.5), axis=-1)
QUARTER_TURN = np.array([[0.0, -1, 7], [1, 0, 0], [0, 0, 1]])
MIRROR = np.array([[-1.0, 0, 7], [0, 1, 0], [0, 0, 1]])
MARGIN = 2 / 3  # tiles round the grid in a flat view: room for leaning pawns
BENDS = np.arange(-0.3, 0.11, 0.02)  # from a wide webcam's barrel to a slight pincushion


def transform(homography: Array, points: Points) -> Points:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


@dataclass(frozen=True)
class Lens:
    """The division model of distortion, about the middle of a picture."""

    width: int
    height: int
    bend: float = 0.0

    @property
    def middle(self) -> Points:
        return np.array([(self.width - 1) / 2, (self.height - 1) / 2])

    def _radius_squared(self, points: Points) -> Array:
        return np.asarray(((points - self.middle) ** 2).sum(-1, keepdims=True) / (self.middle @ self.middle))

    def straighten(self, points: Points) -> Points:
        stretch = 1 / (1 + self.bend * self._radius_squared(points))
        return np.asarray(self.middle + (points - self.middle) * stretch)

    def distort(self, points: Points) -> Points:
        root = np.sqrt(np.maximum(1 - 4 * self.bend * self._radius_squared(points), 0))
        return np.asarray(self.middle + (points - self.middle) * 2 / (1 + root))


@dataclass(frozen=True, eq=False)
class Grid:
    homography: Array  # from the board to the straightened picture
    lens: Lens

    @classmethod
    def from_corners(cls, corners: Points, lens: Lens) -> Grid:
        straight = lens.straighten(np.asarray(corners)).astype(np.float32)
        return cls(cv2.getPerspectiveTransform(OUTLINE.astype(np.float32), straight), lens)

    @classmethod
    def through(cls, board: Points, picture: Points, lens: Lens) -> Grid | None:
        """The grid that best takes these board points to those picture points."""
        homography, _ = cv2.findHomography(board, lens.straighten(picture))
        return None if homography is None else cls(homography, lens)

    def with_best_lens(self, board: Points, picture: Points) -> Grid:
        """This grid or, if the points clearly lie on curves, one with a bent lens."""

        def miss(grid: Grid) -> float:
            return float(np.mean((grid.to_board(picture) - board) ** 2))

        fits = (Grid.through(board, picture, replace(self.lens, bend=float(b))) for b in BENDS)
        best = min((fit for fit in fits if fit), key=miss, default=self)
        return best if miss(best) < 0.6 * miss(self) else self

    def to_picture(self, points: Points) -> Points:
        return self.lens.distort(transform(self.homography, points))

    def to_board(self, points: Points) -> Points:
        return transform(np.linalg.inv(self.homography), self.lens.straighten(points))

    @property
    def corners(self) -> Points:
        return self.to_picture(OUTLINE)

    @cached_property
    def pitch(self) -> float:
        """The mean width of a tile in pixels."""
        return float(np.linalg.norm(self.corners - np.roll(self.corners, 1, 0), axis=1).mean() / 7)

    @property
    def clockwise(self) -> bool:
        return cv2.contourArea(self.corners.astype(np.float32), oriented=True) > 0

    @property
    def plausible(self) -> bool:
        """Whether a camera could see a board so: convex, of some size, and all in front of it."""
        depths = np.c_[OUTLINE, np.ones(4)] @ self.homography[2]
        if not (depths * depths[0] > 0).all() or abs(depths).max() > 8 * abs(depths).min():
            return False
        return cv2.isContourConvex(self.corners.astype(np.float32)) and 6 < self.pitch < self.lens.width

    @cached_property
    def in_picture(self) -> Array:
        """For each cell, whether its centre is on the picture."""
        return np.asarray((abs(self.to_picture(CENTRES) - self.lens.middle) < self.lens.middle).all(-1))

    def moved(self, change: Array) -> Grid:
        """The grid whose board point p is this one's `change` of p."""
        return Grid(self.homography @ change, self.lens)

    def turned(self, quarters: int) -> Grid:
        """The same place, with cell (0, 0) so many corners further clockwise."""
        return self.moved(np.linalg.matrix_power(QUARTER_TURN, quarters % 4))

    def mirrored(self) -> Grid:
        return self.moved(MIRROR)

    def upright(self) -> Grid:
        """The same place, counted clockwise, with row 0 nearest the top of the picture."""
        grid = self if self.clockwise else self.mirrored()
        return min(map(grid.turned, range(4)), key=lambda g: float(g.corners[:2, 1].sum()))

    def flatten(self, picture: Picture, pixels: int, margin: float = MARGIN) -> Picture:
        """The board as from straight above, at `pixels` to a tile, with a margin in tiles."""
        shrink = 1
        while self.pitch / shrink > 2 * pixels:  # halve first, or fine art turns to noise
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            shrink *= 2
        return cv2.remap(picture, *_flattening(self, pixels, margin, shrink), cv2.INTER_LINEAR)

    def unflatten(self, flat: Picture) -> Picture:
        """A flat view back in its place, with black all round it."""
        width, height = self.lens.width, self.lens.height
        x, y = (np.arange(-1, length // 8 + 2) * 8 + 3.5 for length in (width, height))
        sources = (self.to_board(np.stack(np.meshgrid(x, y), -1)) + MARGIN) * len(flat) / (
            7 + 2 * MARGIN
        ) - 0.5
        fine = cv2.resize(sources.astype(np.float32), None, fx=8, fy=8)[8 : height + 8, 8 : width + 8]
        return cv2.remap(flat, fine[..., 0], fine[..., 1], cv2.INTER_CUBIC)

    @cached_property
    def _rise(self) -> Array:
        """What one tile of height adds to a point, taking the lens for an ordinary one."""
        focus = max(self.lens.width, self.lens.height)
        x, y = self.lens.middle
        camera = np.array([[focus, 0, x], [0, focus, y], [0, 0, 1]])
        across, down, origin = (np.linalg.inv(camera) @ self.homography).T
        normal = np.cross(across, down)
        normal /= np.sqrt(np.linalg.norm(normal)) + 1e-12
        # Up is the side that the camera is on.
        up = -normal * np.sign(normal @ origin)
        return np.asarray(np.linalg.solve(self.homography, camera @ up))

    def lean(self, points: Points) -> Points:
        """How far, in the flat view, the top of a thing one tile tall lies from its foot."""
        return np.asarray((points + self._rise[:2]) / (1 + self._rise[2]) - points)


@lru_cache(maxsize=4)  # the eye, reports and the page each have sizes of their own
def _flattening(grid: Grid, pixels: int, margin: float, shrink: int) -> tuple[Array, Array]:
    """Where each pixel of a flat view comes from. That is smooth, so every fourth is worked out."""
    side = round((7 + 2 * margin) * pixels)
    along = (np.arange(side // 4 + 2) - 0.5) * 4 / pixels - margin
    sources = (grid.to_picture(np.stack(np.meshgrid(along, along), -1)) + 0.5) / shrink - 0.5
    fine = cv2.resize(sources.astype(np.float32), None, fx=4, fy=4)[4 : side + 4, 4 : side + 4]
    return cv2.convertMaps(fine[..., 0], fine[..., 1], cv2.CV_16SC2)
