"""Arms and hands, as the camera sees them from above."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from common.arrays import Array, Points
from mazekeeper.art.paint import Sprite, any_colour, as_bytes, blur, clouds, hsv, ink, stroke

COARSE = 4  # a hand is near the lens and in motion, so it is drawn small and stretched


@dataclass(frozen=True, eq=False)
class Hand:
    skin: Array
    sleeve: Array
    size: float  # the width of the palm, in tiles
    cuff: float  # from the fingertips to the sleeve, in palms
    spread: float
    mottle: Array
    points: bool = False  # with one finger, and the others curled

    @classmethod
    def random(cls, rng: Generator) -> "Hand":
        value = rng.uniform(0.25, 0.98)
        skin = hsv(rng.uniform(8, 30), rng.uniform(0.75, 1.1) * (0.8 - 0.55 * value), value)
        mottle = (
            1
            + clouds(rng, (64, 64, 3), 9) * 0.015
            + clouds(rng, (64, 64), 5)[..., None] * rng.uniform(0, 0.08)
        )
        return cls(skin, any_colour(rng), rng.uniform(1.1, 2), rng.uniform(2, 5), rng.uniform(0, 0.3), mottle)

    def drawn(self, size: tuple[int, int], tips: Points, towards: Points, pitch: float) -> Sprite:
        """A sprite COARSE times smaller than the picture; the arm runs from `tips` `towards` a seat."""
        canvas = np.zeros((size[1] // COARSE + 1, size[0] // COARSE + 1, 4), np.uint8)
        palm = self.size * pitch / COARSE
        along = (towards - tips) / (np.linalg.norm(towards - tips) + 1e-9)
        axes = np.array([along, [-along[1], along[0]]]) * palm

        def limb(line: list[tuple[float, float]], width: float, colour: Array) -> None:
            stroke(canvas, tips / COARSE + np.array(line) @ axes, ink(colour), width * palm)

        for across in (-0.36, -0.12, 0.12, 0.36):
            tip = (0.05 + abs(across) * 0.6, across * (0.7 + 3 * self.spread))
            if self.points:
                tip = (0, 0) if across == 0.36 else (0.7, across)
            limb([tip, (0.95, across)], 0.22, self.skin * (1 - abs(across) / 5))
        limb([(0.55, 0.5 + self.spread), (1.1, 0.6), (1.5, 0.25)], 0.25, self.skin * 0.95)
        limb([(1.15, 0), (1.45, 0)], 1, self.skin)
        limb([(1.6, 0), (self.cuff, 0)], 0.72, self.skin)
        limb([(self.cuff + 0.4, 0), (14, 0)], 0.98, self.sleeve)
        rounded = 0.3 + 0.7 * blur(canvas[..., 3].astype(np.float32) / 255, min(palm / 7, 5))
        mottle = cv2.resize(self.mottle, canvas.shape[1::-1])
        x, y, width, height = cv2.boundingRect(np.ascontiguousarray(canvas[..., 3]))
        arm = np.s_[y : y + height, x : x + width, :3]
        canvas[arm] = as_bytes(canvas[arm] * mottle[arm] * rounded[..., None][arm])
        return canvas
