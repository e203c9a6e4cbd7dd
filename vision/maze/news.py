"""Telling, with no reading, whether a part of the board shows something new while hands move elsewhere."""

import cv2
import numpy as np

from common.arrays import Array
from vision.calm import BLOCKS, FAINT, MANY, changes, matters

PER_CELL = BLOCKS // 7
HAND_SIZED = 0.13 * BLOCKS**2  # more than one shift changes
ARM = 7  # blocks: inside its moving edges, an arm of one colour seems to be still


def _round(blocks: Array, width: int) -> Array:
    return cv2.dilate(blocks.astype(np.uint8), np.ones((width, width), np.uint8)).astype(bool)


def cells_near(blocks: Array) -> Array:
    """The cells that have any of these blocks in them or at their edges."""
    return np.asarray(_round(blocks, 3).reshape(7, PER_CELL, 7, PER_CELL).any((1, 3)))


class News:
    """It keeps two thumbnails: each block as it was last read, and as it was last read with no hand on it."""

    def __init__(self, thumbnail: Array) -> None:
        self._read, self._plain = thumbnail, thumbnail
        self._had_a_hand = False

    def read(self, thumbnail: Array, hidden: Array, moving: Array) -> None:
        """A view has been read, with these cells `hidden` and these blocks `moving`."""
        blurred, covered = (
            cells.repeat(PER_CELL, 0).repeat(PER_CELL, 1)[..., None] for cells in (cells_near(moving), hidden)
        )
        self._read = np.where(blurred, self._read, thumbnail)
        self._plain = np.where(blurred | covered, self._plain, thumbnail)
        self._had_a_hand = bool(hidden.any())

    def _new(self, now: Array) -> Array:
        return np.asarray(np.minimum(changes(self._read, now), changes(self._plain, now)))

    def is_a_hand(self, now: Array) -> bool:
        return bool(np.count_nonzero(self._new(now) > FAINT) > HAND_SIZED)

    def shows(self, now: Array, moving: Array | None = None) -> bool:
        """Whether anything is new away from the `moving` blocks. In a calm view, a hand's going is too."""
        if moving is None:
            return matters(changes(self._read, now), 0 if self._had_a_hand else MANY)
        return matters(self._new(now) * ~_round(moving, ARM))
