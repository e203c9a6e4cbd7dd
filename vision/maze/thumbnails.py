"""A small picture of each tile, for telling whether anything on it has changed."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.grid import CENTRES, MARGIN
from common.arrays import Array, Picture

SIZE = 16
SPAN = 0.88  # of a tile: the rim shows its neighbours and the board
TOLERANCE = 0.13  # of a tile's brightness
SAME = 12  # of 255: a difference in one pixel that never comes to a TOLERANCE, once softened
ON_EDGES = 0.25  # of a pixel: what is left of a misplacing once it has been taken out
# The hue of each colour of pawn, in blue, green and red.
PAINTS = np.array([[-1, -1, 2], [-2, 1, 1], [-1, 2, -1], [2, -0.3, -1.7]]) / 6**0.5
PATCHES = 8, 36  # pixels of a thumbnail: a pawn's head, and all of it


def _spots(reach: float, count: int, softness: float) -> Array:
    """The weights of a row of pixels, for so many soft spots that lie within `reach` of its middle."""
    away = np.linspace(-reach, reach, count)[:, None] - np.arange(SIZE) + (SIZE - 1) / 2
    weights = np.exp(-((away / softness) ** 2) / 2)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


_WHOLE, _MIDDLE = _spots(5.5, 6, 1.2), _spots(3, 6, 0.8)


def tile_thumbnails(flat: Picture, drift: Array) -> Array:
    """Row, column, then a SIZE x SIZE picture centred on the tile as it lies."""
    small = cv2.resize(flat, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    pixels = len(small) / (7 + 2 * MARGIN)
    along = ((np.arange(SIZE) + 0.5) / SIZE - 0.5) * SPAN
    within = np.stack(np.meshgrid(along, along), -1)
    points = ((CENTRES + drift + MARGIN)[:, :, None, None] + within) * pixels - 0.5
    x, y = points.reshape(-1, SIZE, 2).astype(np.float32).transpose(2, 0, 1)
    return cv2.remap(small, x, y, cv2.INTER_LINEAR).reshape(7, 7, SIZE, SIZE, 3)


def _softened(thumbnails: Array) -> Array:
    padded = np.pad(thumbnails, ((0, 0), (1, 1), (0, 0), (0, 0)), "edge").astype(np.float32) + 10
    blurred = cv2.GaussianBlur(padded.reshape(-1, SIZE, 3), (3, 3), 0.6, borderType=cv2.BORDER_REPLICATE)
    return np.asarray(blurred.reshape(padded.shape)[:, 1:-1])


def _gaps(before: Array, after: Array) -> Array:
    """For each pair of thumbnails and each pixel, what light and placing do not explain, in TOLERANCEs."""
    one, other = _softened(before), _softened(after)
    ratios = np.sort((one / other)[:, ::2, ::2].reshape(len(one), -1, 3), 1)
    other *= ratios[:, None, None, ratios.shape[1] // 2]
    # A tile is placed only to within part of a pixel: one step of Lucas and Kanade takes that out.
    slopes = np.stack(np.gradient((one + other) / 2, axis=(1, 2)), -1).reshape(len(one), -1, 2)
    gaps, across = (one - other).reshape(len(one), -1, 1), slopes.swapaxes(1, 2)
    misplaced = np.linalg.solve(across @ slopes + np.eye(2, dtype=np.float32), across @ gaps).clip(-1, 1)
    left = abs(gaps - slopes @ misplaced)[..., 0] - ON_EDGES * np.hypot(slopes[..., 0], slopes[..., 1])
    least = TOLERANCE * np.maximum(one.mean((1, 2, 3)), 60)
    blue, green, red = left.reshape(len(one), -1, 3).transpose(2, 0, 1)
    return np.asarray(np.maximum(np.maximum(blue, green), red) / least[:, None])


def changed_pixels(before: Array, after: Array) -> Array:
    """For each pair of thumbnails, how many pixels differ."""
    changed = np.zeros(len(before), int)
    rows = cv2.absdiff(before.reshape(len(before), -1), after.reshape(len(before), -1))
    if (stirred := (rows > SAME).sum(1) > 1).any():  # most are just as they were, and this is much quicker
        changed[stirred] = (_gaps(before[stirred], after[stirred]) > 1).sum(1)
    return changed


def nearer(thumbnail: Array, one: Array, other: Array, pixels: int) -> bool:
    """Whether a thumbnail, turned any way, is more like `one` than the `other` where they differ most."""
    turns = np.array([np.rot90(thumbnail, quarters) for quarters in range(4)])
    thumbnail = turns[_gaps(np.array([one] * 4), turns).clip(0, 2).sum(1).argmin()]
    between, from_one, from_other = _gaps(
        np.array([one, one, other]), np.array([other, thumbnail, thumbnail])
    ).clip(0)
    where = np.argsort(between)[-pixels:]
    return bool(from_one[where].sum() < from_other[where].sum())


def _outlines(thumbnails: Array) -> tuple[Array, Array]:
    """Softened light and shade: of the whole but for its rim, and of the middle, where its picture is."""
    rows = np.log(thumbnails.reshape(-1, SIZE, SIZE * 3) + np.float32(20))
    whole, middle = (
        (weights @ (weights @ rows).reshape(len(rows), -1, SIZE, 3)) for weights in (_WHOLE, _MIDDLE)
    )
    light = whole.reshape(len(rows), -1, 3).mean(1)[:, None, None]
    return whole - light, middle - light


def likenesses(kept: Array, seen: Array) -> Iterator[Array]:
    """How like each `seen` each `kept` is, turned 0 to 3 quarters: all of it, then its middle.

    Each is minus the logarithm of their squared difference, as a share of a tile's usual contrast.
    """
    for then, now in zip(_outlines(kept), _outlines(seen), strict=True):
        turns = np.stack([np.rot90(then, -quarters, (1, 2)) for quarters in range(4)], 1).reshape(
            len(then) * 4, -1
        )
        flat = now.reshape(len(now), -1)
        contrasts = (flat**2).sum(1)
        apart = (turns**2).sum(1)[:, None] + contrasts - 2 * turns @ flat.T
        yield -np.log(apart.clip(0) / (contrasts.mean() + 1e-3) + 0.01).reshape(len(then), 4, -1)


def paints(thumbnails: Array) -> Array:
    """For each size of patch, colour and thumbnail, how much more of that hue it has than most tiles have."""
    hues = np.log(thumbnails.reshape(len(thumbnails), -1, 3) + np.float32(20)) @ PAINTS.T
    most = np.sort(hues - np.median(hues, 1, keepdims=True) / 2, 1)
    found = np.array([most[:, -pixels:].mean(1).T for pixels in PATCHES])
    return np.asarray(found - np.median(found, -1, keepdims=True))
