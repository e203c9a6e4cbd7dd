"""What pawns hide. Seen from low down, one covers the two tiles behind it."""

from functools import lru_cache

import numpy as np

from calibration.grid import CENTRES
from common.arrays import Array, Points

HEIGHT, WIDTH = 0.95, 0.28  # in tiles; the width allows for its not standing in the middle
FAINT = 0.05
PARTS = CENTRES[:, :, None] + 0.38 * np.array([[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]])


def _before(offsets: Points, lean: Points) -> Array:
    """How far a pawn with this lean is before points that lie so far from its foot, from 0 to 1."""
    body = lean * HEIGHT
    along = ((offsets * body).sum(-1) / ((body**2).sum(-1) + 1e-6)).clip(0, 1)
    return np.asarray(np.exp(-((offsets - along[..., None] * body) ** 2).sum(-1) / (2 * WIDTH**2)))


def bodies(lean: Points) -> Array:
    """For a pawn in each of the 49 cells, how far it would be before the middle of each other one."""
    return _bodies(lean.astype(float).tobytes())


@lru_cache(maxsize=1)
def _bodies(packed_lean: bytes) -> Array:
    middles, lean = CENTRES.reshape(-1, 2), np.frombuffer(packed_lean)
    return np.asarray(
        _before(middles - middles[:, None], lean.reshape(-1, 1, 2)) * (1 - np.eye(len(middles)))
    )


def screens(pawns: Array, lean: Points) -> Array:
    """From the likelihood of each pawn in each cell, how likely it is to be before each part of each cell.

    The axes are row, column, pawn and part: the middle, the four doorways, and any of them from elsewhere.
    """
    hidden = np.zeros((*pawns.shape, 6))
    for row, column, pawn in np.argwhere(pawns > FAINT):
        before = pawns[row, column, pawn] * _before(PARTS - CENTRES[row, column], lean[row, column])
        beyond = before.max(-1)
        beyond[row, column] = 0
        hidden[:, :, pawn] = np.maximum(hidden[:, :, pawn], np.dstack([before, beyond]))
    return hidden
