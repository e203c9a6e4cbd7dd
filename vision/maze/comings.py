"""Telling, from two thumbnails of a tile, whether a piece has come or gone, and not just a shadow."""

from pathlib import Path

import cv2
import numpy as np

from common import network
from common.arrays import Array, Points
from vision.maze.evidence import NOWHERE
from vision.maze.thumbnails import LOG, SIZE

WEIGHTS = Path(__file__).with_name("comings.onnx")


def compared(before: Array, after: Array, lean: Points) -> Array:
    """The network's input, for each pair of thumbnails. Each is taken apart from the light that is on it."""
    both = cv2.LUT(np.concatenate([before, after], -1).reshape(len(before), -1), LOG)
    both = both.reshape(len(before), SIZE * SIZE, -1).swapaxes(1, 2)
    both = both - both.mean(-1, keepdims=True)
    leans = np.broadcast_to(lean.clip(-2, 2)[..., None], (*lean.shape, SIZE * SIZE))
    layers = np.concatenate([both[:, :3], both[:, 3:] - both[:, :3], leans], 1, dtype=np.float32)
    return layers.reshape(len(before), -1, SIZE, SIZE)


def came_and_went(before: Array, after: Array, lean: Points, differing: Array) -> Array:
    """For each pair, the log-odds that a piece stands there only after, and only before.

    It knows no piece by its colour. Only the `differing` pairs are looked at.
    """
    odds = np.full((len(before), 2), NOWHERE, np.float32)
    if differing.any():
        pairs = compared(before[differing], after[differing], lean.reshape(-1, 2)[differing])
        odds[differing] = network.run(WEIGHTS, pairs=pairs).clip(NOWHERE, -NOWHERE)
    return odds.T
