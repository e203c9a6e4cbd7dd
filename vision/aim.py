"""What would make a camera's view of the board better."""

import cv2
import numpy as np

from calibration.grid import Grid
from common.arrays import Picture
from vision.observation import Trouble, why_no_board

SMALL = 38  # pixels to a tile
LOW, STEEP = 1.15, 2.3  # how far a thing one tile tall leans, in tiles: about 49 and 66 degrees
DIM = 70  # of 255, in the board's brighter parts
BLURRED = 0.25  # fine detail, as a share of coarse detail
WASHED_OUT = 0.02  # the share of the board that is blank white


def advice(picture: Picture, grid: Grid | None) -> list[str]:
    """Any of "dark", "aim", "cut-off", "closer", "low", "steep", "focus" and "glare"."""
    if not grid:
        return ["aim" if why_no_board(picture) is Trouble.NO_BOARD else "dark"]
    grey = cv2.cvtColor(grid.flatten(picture, 40, margin=0), cv2.COLOR_BGR2GRAY)
    sharp, soft, softer = (
        cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma) for sigma in (0.7, 1.5, 5)
    )
    # Paths may be white, but a patch as wide as most of a tile has a wall in it.
    blank = cv2.morphologyEx((grey > 235).astype(np.uint8), cv2.MORPH_OPEN, np.ones((44, 44), np.uint8))
    lean = np.linalg.norm(grid.lean(np.array([3.5, 3.5])))
    faults = {
        "dark": np.percentile(grey, 90) < DIM,
        "cut-off": (abs(grid.corners - grid.lens.middle) > grid.lens.middle).any(),
        "closer": grid.pitch < SMALL,
        "low": LOW < lean <= STEEP,
        "steep": lean > STEEP,
        "focus": np.std(sharp - soft) < BLURRED * np.std(soft - softer),
        "glare": blank.mean() > WASHED_OUT,
    }
    return [name for name, found in faults.items() if found]
