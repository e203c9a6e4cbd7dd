"""The cheap test, made on every frame, of whether anything on the board is moving."""

import cv2
import numpy as np

from calibration.grid import Grid
from common.arrays import Array, Picture, Points

BLOCKS, SAMPLES = 28, 6  # the board is cut into blocks a quarter of a tile wide, each sampled 6 x 6
WOBBLE = 0.17
NEIGHBOURS = np.ones((3, 3), np.uint8)
FAINT = 0.11  # the change in a block that is more than noise
MANY = 20
LOCALITY, SHIMMER = 5, 1.2  # blocks, and the factor by which their light may change unnoticed
UNCHANGED = 10  # of 255, in every block of a whole picture


class Sampler:
    """Thumbnails of the grid or, with no grid yet, of the whole picture."""

    def __init__(self, picture: Picture, grid: Grid | None) -> None:
        along = (np.arange(BLOCKS * SAMPLES) + 0.5) / (BLOCKS * SAMPLES)
        shares: Points = np.stack(np.meshgrid(along, along), -1)
        points = grid.to_picture(shares * 7) if grid else shares * picture.shape[1::-1]
        x, y = points.astype(np.float32).transpose(2, 0, 1)
        self._pixels, _ = cv2.convertMaps(x, y, cv2.CV_16SC2, nninterpolation=True)
        self.shape = picture.shape

    def thumbnail(self, picture: Picture) -> Array:
        samples = cv2.remap(picture, self._pixels, np.empty(0), cv2.INTER_NEAREST)
        return np.asarray(cv2.resize(samples, (BLOCKS, BLOCKS), interpolation=cv2.INTER_AREA), np.float32)


def changes(before: Array, after: Array) -> Array:
    """How much each block differs, as a share of the brightness, with flicker and exposure taken out."""
    ratios = ((before[::2, ::2, 1] + 4) / (after[::2, ::2, 1] + 4)).ravel()
    gain = np.partition(ratios, len(ratios) // 2)[len(ratios) // 2]
    # A lamp's bands and the edges of soft shadows light a whole neighbourhood alike.
    around = [cv2.blur(thumbnail[..., 1], (LOCALITY, LOCALITY)) + 4 for thumbnail in (before, after)]
    gain = (around[0] / around[1]).clip(gain / SHIMMER, gain * SHIMMER)[..., None]
    # A stand that wobbles changes a block by a part of its contrast with the next ones.
    wobble = WOBBLE * cv2.morphologyEx(before, cv2.MORPH_GRADIENT, NEIGHBOURS)
    blue, green, red = cv2.split(cv2.absdiff(before, after * gain) - wobble)
    brightness = max(sum(cv2.mean(before)) / 3, 50)
    return np.asarray(cv2.max(cv2.max(blue, green), red) / brightness)


def matters(change: Array, many: int = MANY) -> bool:
    """A little in `many` places, or a lot in two."""
    return bool(np.count_nonzero(change > FAINT) > many or np.count_nonzero(change > 2 * FAINT) > 1)


def differs(before: Array, after: Array) -> bool:
    return matters(changes(before, after))


class NewPictures:
    """Tells which frames show anything that the last such frame did not."""

    def __init__(self) -> None:
        self._kept: Array | None = None

    def is_new(self, picture: Picture) -> bool:
        thumbnail = cv2.resize(picture[::2, ::2], (96, 54), interpolation=cv2.INTER_AREA)
        if self._kept is not None and np.max(cv2.absdiff(thumbnail, self._kept)) <= UNCHANGED:
            return False
        self._kept = thumbnail
        return True
