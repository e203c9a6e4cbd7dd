"""Running a small convolutional network on a picture, with OpenCV alone."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Array, Picture, Points


def exposed(picture: Picture) -> Array:
    """Channels first, scaled so that dim and bright pictures look alike."""
    bright = float(np.percentile(picture[::7, ::7].max(axis=2), 90))
    return cv2.dnn.blobFromImage(picture, 2 / max(bright, 16))[0] - np.float32(1)  # type: ignore[no-any-return]


@cache
def _loaded(weights: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV on Windows cannot open a path outside ASCII.
    network = cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))
    network.enableWinograd(False)
    return network


def run(weights: Path, **inputs: Array) -> Array:
    network = _loaded(weights)
    for name, channels in inputs.items():
        network.setInput(channels[None], name)
    return np.array(network.forward()[0])


def likelihood(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


def peaks(heat: Array, least: float) -> tuple[Points, Array]:
    """The middle of each blob in a map of likelihoods, and the blob's highest likelihood."""
    smooth = cv2.GaussianBlur(heat, (3, 3), 0.8)
    rows, columns = np.nonzero((smooth >= cv2.dilate(smooth, np.ones((3, 3)))) & (heat > least))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(heat, 1), (3, 3))[rows, columns]
    steps = np.array([-1, 0, 1])
    offsets = np.stack([around.sum(1) @ steps, around.sum(2) @ steps], 1) / around.sum((1, 2))[:, None]
    return np.stack([columns, rows], 1) + offsets, around.max((1, 2), initial=0)
