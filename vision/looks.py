"""A small picture of each tile, for telling whether anything on it has changed."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.grid import CENTRES, MARGIN

SIZE = 16
SPAN = 0.88  # of a tile: the rim shows its neighbours and the board
TOLERANCE = 0.13  # of a tile's brightness


def looks_of(flat: Picture, drift: Array) -> Array:
    """Row, column, then a SIZE x SIZE picture centred on the tile as it lies."""
    small = cv2.resize(flat, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    pixels = len(small) / (7 + 2 * MARGIN)
    along = ((np.arange(SIZE) + 0.5) / SIZE - 0.5) * SPAN
    within = np.stack(np.meshgrid(along, along), -1)
    points = ((CENTRES + drift + MARGIN)[:, :, None, None] + within) * pixels - 0.5
    x, y = points.reshape(-1, SIZE, 2).astype(np.float32).transpose(2, 0, 1)
    return cv2.remap(small, x, y, cv2.INTER_LINEAR).reshape(7, 7, SIZE, SIZE, 3)


def _outside(one: Array, other: Array) -> Array:
    """How far each pixel lies outside the range of those round it in the other picture."""
    padded = np.pad(other, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge").reshape(-1, SIZE + 2, 3)
    low, high = (
        spread(padded, np.ones((3, 3))).reshape(-1, SIZE + 2, SIZE + 2, 3)[:, 1:-1, 1:-1]
        for spread in (cv2.erode, cv2.dilate)
    )
    # Only most of the way to the neighbours, as tiles are placed to well within a pixel.
    return np.asarray(np.maximum(0.6 * low + 0.4 * other - one, one - 0.6 * high - 0.4 * other).max(-1))


def changed_pixels(before: Array, after: Array) -> Array:
    """For each pair of looks, how many pixels differ by more than light and placing explain."""
    one, other = (looks.astype(np.float32) + 10 for looks in (before, after))
    ratios = np.sort((one / other)[:, ::2, ::2].reshape(len(one), -1, 3), 1)
    other *= ratios[:, None, None, ratios.shape[1] // 2]
    least = TOLERANCE * np.maximum(one.mean((1, 2, 3), keepdims=True)[..., 0], 60)
    return np.asarray((np.maximum(_outside(one, other), _outside(other, one)) > least).sum((1, 2)))
