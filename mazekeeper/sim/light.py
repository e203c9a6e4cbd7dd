"""Light that changes while a game goes on, and what a cheap webcam makes of it."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from common.arrays import Array, Picture
from mazekeeper.art.paint import as_bytes, blur

Filter = Callable[[Picture, float], Picture]  # is given each frame, and its second
Y, X = np.mgrid[:54, :96] / np.array([54, 54])[:, None, None] - np.array([0.5, 0.89])[:, None, None]


def _lit(picture: Picture, gain: Array) -> Picture:
    gains = cv2.resize(as_bytes(np.broadcast_to(gain, (*X.shape, 3)) * 100), picture.shape[1::-1])
    return cv2.multiply(picture, gains, scale=0.01)


def heads(rng: Generator) -> Filter:
    """The shadows of two people who lean over the table and back."""
    homes, swings = rng.uniform(-0.45, 0.45, (2, 2)), rng.uniform(0.1, 0.35, (2, 2))
    paces, phases = rng.uniform(0.2, 0.9, (2, 2)), rng.uniform(0, 7, (2, 2))
    radius, depth, edge = rng.uniform(0.14, 0.3), rng.uniform(0.25, 0.5), rng.uniform(0.02, 0.06)

    def shaded(picture: Picture, t: float) -> Picture:
        away = [np.hypot(X - x, Y - y) for x, y in homes + swings * np.sin(paces * t + phases)]
        return _lit(
            picture, np.prod(1 - depth / (1 + np.exp((np.array(away) - radius) / edge)), 0)[..., None]
        )

    return shaded


def sun(rng: Generator) -> Filter:
    """A stripe of sunlight, which clouds turn on and off."""
    angle, pace, phase = rng.uniform(0, 7), rng.uniform(0.1, 0.4), rng.uniform(0, 7)
    inside = abs(X * np.cos(angle) + Y * np.sin(angle) - rng.uniform(-0.2, 0.2)) < rng.uniform(0.05, 0.16)
    stripe = inside[..., None] * np.array([0.75, 0.95, 1]) * rng.uniform(0.35, 0.8)
    return lambda picture, t: _lit(picture, 1 + stripe * np.clip(0.5 + 2 * np.sin(pace * t + phase), 0, 1))


def flicker(rng: Generator) -> Filter:
    """A lamp that beats with the shutter, so that bands roll down the picture."""
    depth, bands, pace = rng.uniform(0.04, 0.12), rng.uniform(6, 25), rng.uniform(3, 25)
    return lambda picture, t: _lit(picture, 1 + depth * np.sin(bands * Y + pace * t)[..., None])


def _blotchy(picture: Picture, gain: float, grain: float, size: int, rng: Generator) -> Picture:
    blotches = rng.standard_normal((len(picture) // size, picture.shape[1] // size, 3), np.float32) * grain
    return cv2.addWeighted(picture, gain, cv2.resize(as_bytes(blotches + 128), picture.shape[1::-1]), 1, -128)


def webcam(rng: Generator) -> Filter:
    """Soft, dim and blotchy, with an exposure that hunts."""
    softness, grain, dim = rng.uniform(0.7, 1.2), rng.uniform(2, 5), rng.uniform(0.6, 0.9)

    def cheapened(picture: Picture, t: float) -> Picture:
        soft = blur(picture, softness * len(picture) / 720)
        return _blotchy(soft, dim * (1 + 0.05 * np.sin(1.3 * t)), grain, 6, rng)

    return cheapened


def dusk(rng: Generator) -> Filter:
    """After 15 seconds the light fails, at once or over a minute, and the picture grows soft and grainy."""
    softness, grain, dim = rng.uniform(0.8, 2.2), rng.uniform(4, 14), rng.uniform(0.25, 0.6)
    seconds = rng.choice([2, 60])

    def darkened(picture: Picture, t: float) -> Picture:
        if not (gloom := float(np.clip((t - 15) / seconds, 0, 1))):
            return picture
        soft = blur(picture, 0.01 + gloom * softness * len(picture) / 720)
        return _blotchy(soft, 1 + (dim - 1) * gloom, grain * gloom, 3, rng)

    return darkened


FILTERS = {"heads": heads, "sun": sun, "flicker": flicker, "webcam": webcam}
