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
PIXELS = ((np.mgrid[:SIZE, :SIZE][::-1].reshape(2, -1).T + 0.5) / SIZE - 0.5) * SPAN  # x and y, in tiles
PAWN_SIZED = 1.8  # the least size of a pawn's foreground: 5 pixels
PATCHES = 8, 36  # pixels of a thumbnail: a pawn's head, and all of it


def _spots(reach: float, count: int, softness: float) -> Array:
    """The weights of a row of pixels, for so many soft spots that lie within `reach` of its middle."""
    away = np.linspace(-reach, reach, count)[:, None] - np.arange(SIZE) + (SIZE - 1) / 2
    weights = np.exp(-((away / softness) ** 2) / 2)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


_WHOLE, _MIDDLE = _spots(5.5, 6, 1.2), _spots(3, 6, 0.8)
LOG = np.log(np.arange(256, dtype=np.float32) + 20)
_IDENTITY = np.eye(SIZE, dtype=np.float32)  # this and the next two are filters, as matrices
_SOFTEN = cv2.GaussianBlur(_IDENTITY, (1, 3), 0.6, borderType=cv2.BORDER_REPLICATE)
_SLOPE = np.asarray(np.gradient(_IDENTITY, axis=0))


def tile_thumbnails(flat: Picture, drift: Array) -> Array:
    """Row, column, then a SIZE x SIZE picture centred on the tile as it lies."""
    small = cv2.resize(flat, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    pixels = len(small) / (7 + 2 * MARGIN)
    points = ((CENTRES + drift + MARGIN)[:, :, None] + PIXELS) * pixels - 0.5
    x, y = points.reshape(-1, SIZE, 2).astype(np.float32).transpose(2, 0, 1)
    return cv2.remap(small, x, y, cv2.INTER_LINEAR).reshape(7, 7, SIZE, SIZE, 3)


def _gaps(before: Array, after: Array) -> Array:
    """For each pair of thumbnails and each pixel, what light and placing do not explain, in TOLERANCEs."""
    one, other = _SOFTEN @ (np.array([before, after], np.float32).transpose(0, 1, 4, 2, 3) + 10) @ _SOFTEN.T
    ratios = (one[..., ::2, ::2] / other[..., ::2, ::2]).reshape(len(one), 3, -1)
    other *= np.sort(ratios)[..., ratios.shape[2] // 2, None, None]
    # A tile is placed only to within part of a pixel: one step of Lucas and Kanade takes that out.
    middle, gaps = (one + other) / 2, (one - other).reshape(len(one), 1, -1)
    slopes = np.stack([_SLOPE @ middle, middle @ _SLOPE.T], 1).reshape(len(one), 2, -1)
    steepness = slopes @ slopes.swapaxes(1, 2) + np.eye(2, dtype=np.float32)
    misplaced = np.linalg.solve(steepness, slopes @ gaps.swapaxes(1, 2))
    left = abs(gaps - misplaced.clip(-1, 1).swapaxes(1, 2) @ slopes)[:, 0]
    left -= ON_EDGES * np.sqrt((slopes * slopes).sum(1))
    least = TOLERANCE * np.maximum(one.reshape(len(one), -1).mean(1), 60)
    return np.asarray(left.reshape(len(one), 3, -1).max(1) / least[:, None])


def _differences(before: Array, after: Array) -> Array:
    gaps = np.zeros((len(before), SIZE * SIZE), np.float32)
    rows = cv2.absdiff(before.reshape(len(before), -1), after.reshape(len(before), -1))
    if (stirred := (rows > SAME).sum(1) > 1).any():  # most are just as they were, and this is much quicker
        gaps[stirred] = _gaps(before[stirred], after[stirred])
    return gaps


def changed_pixels(before: Array, after: Array) -> Array:
    """For each pair of thumbnails, how many pixels differ."""
    return np.asarray((_differences(before, after) > 1).sum(1))


def foregrounds(behind: Array, now: Array, lean: Array) -> tuple[Array, ...]:
    """What differs in each pair of thumbnails: its size, how plain, central and far up it is, and its tint.

    Up is the way that a pawn there would `lean`. A tint is the logarithm of a colour, less the board's.
    """
    gaps = _differences(behind, now)
    weights = (gaps - 1 / 2).clip(0, 2) ** 2
    shares = weights / (weights.sum(1, keepdims=True) + 1)
    middle, central = shares @ PIXELS, weights @ np.exp(-(PIXELS**2).sum(1) / (2 * 0.15**2))
    colours, board = cv2.LUT(now.reshape(len(now), -1, 3), LOG), cv2.mean(now.reshape(-1, SIZE, 3))[:3]
    tints = (shares[:, None] @ colours)[:, 0] - shares.sum(1, keepdims=True) * np.log(np.add(board, 20))
    size, plain = np.log1p((gaps > 1).sum(1)), np.log1p(gaps.max(1).clip(0))
    return size, plain, np.log1p(central), (middle * lean.reshape(-1, 2)).sum(1), np.hypot(*middle.T), tints


def closeness(apart: Array) -> Array:
    """From 0 to 1, of tints that differ by this. A hue says more than a shade, which goes with the light."""
    return np.asarray(np.exp(-5 * apart.std(-1) - 2 * abs(apart.mean(-1))))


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
    rows = cv2.LUT(thumbnails.reshape(-1, SIZE * 3), LOG).reshape(-1, SIZE, SIZE * 3)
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
