"""Reading the spare where it lies beside the board, at any angle.

The finder proposes places. The board's own tiles show what an open and a closed side look like, which
gives the angle and a first opinion. The reader gives a second, and the two must agree.
"""

import cv2
import numpy as np

from calibration import lattice
from calibration.grid import CENTRES, MARGIN, Grid
from common.arrays import Array, Picture, Points
from engine.maze import SIDES, UNSEEN
from vision.maze import layers, reader
from vision.maze.evidence import SURE, Evidence

PIXELS, AROUND = 24, 4.5  # to a tile; and tiles round the board in which it is looked for
STEPS = 15  # angles to a quarter turn
RADII = np.array([0.24, 0.33, 0.42, 0.47])
ALONE = 0.02  # the finder is much less sure of a tile with no neighbours
MOST_PLACES = 12
UNLIKE = 3.2  # times as far from both kinds of side as the board's own tiles are: then it is no tile
CLEARLY = 0.25  # of the way from an open side to a closed one

_ANGLES = (np.arange(4 * STEPS) / STEPS - 1.5 + 0.5 / STEPS) * np.pi / 2  # from the north side's left end
_RING = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], -1)[:, None] * RADII[:, None]
_NUDGES = np.stack(np.meshgrid(*[np.linspace(-0.15, 0.15, 7)] * 2), -1).reshape(-1, 2)


def _rings(flat: Picture, middles: Points) -> Array:
    """The colours round each of these points, by angle, with the brightness of the light taken out."""
    points = (middles[:, None] + _RING.reshape(-1, 2) + AROUND) * PIXELS - 0.5
    x, y = points.astype(np.float32).transpose(2, 0, 1)
    colours = np.log(cv2.remap(flat, x, y, cv2.INTER_LINEAR) + np.float32(20))
    return np.asarray(colours - 0.7 * colours.mean((1, 2), keepdims=True)).reshape(
        len(middles), 4 * STEPS, -1
    )


def _by_the_reader(picture: Picture, grid: Grid, board: Picture, middle: Points, angle: float) -> Array:
    """The log-odds of each side being open, with the tile laid square in the middle of the board."""
    c, s = np.cos(angle), np.sin(angle)
    turn = np.array([[c, -s], [s, c]])
    placed = grid.moved(np.r_[np.c_[turn, middle - turn @ (3.5, 3.5)], [[0, 0, 1]]])
    first, laid = round((3 + MARGIN) * layers.PIXELS), board.copy()
    cell = np.s_[first : first + layers.PIXELS, first : first + layers.PIXELS]
    laid[cell] = placed.flatten(picture, layers.PIXELS)[cell]
    return np.asarray(reader.read_flat(laid, grid).sides[3, 3])


def find_spare(picture: Picture, grid: Grid, evidence: Evidence) -> str:
    """Its open sides, as it lies to the nearest quarter turn. UNSEEN unless one tile is plainly there."""
    flat = cv2.GaussianBlur(grid.flatten(picture, PIXELS, AROUND), (3, 3), 0.6)
    plain = (evidence.certainty > SURE) & ~evidence.unclear & (evidence.screened < 0.5)
    sides, opens = _rings(flat, (CENTRES + evidence.drift)[plain]), (evidence.sides[plain] > 0).ravel()
    if not evidence.close_up or opens.all() or not opens.any():
        return UNSEEN
    sides = sides.reshape(len(opens), -1)
    kinds = np.array([sides[~opens].mean(0), sides[opens].mean(0)])
    usual, between = np.mean((sides - kinds[opens.astype(int)]) ** 2), np.mean((kinds[0] - kinds[1]) ** 2)

    places = (lattice.centres(grid.flatten(picture, PIXELS, AROUND), ALONE) + 0.5) / PIXELS - AROUND
    found = []
    for place in places[abs(places - 3.5).max(1) > 3.8][:MOST_PLACES]:
        rings = _rings(flat, place + _NUDGES)
        turns = np.stack([np.roll(rings, STEPS // 2 - step, 1) for step in range(STEPS)], 1)
        apart = ((turns.reshape(len(rings), STEPS, 4, 1, -1) - kinds) ** 2).mean(-1)
        misfits = apart.min(-1).mean(-1)
        nudge, step = np.unravel_index(misfits.argmin(), misfits.shape)
        if misfits.min() < UNLIKE * usual:
            openness = -np.diff(apart[nudge, step])[:, 0] / between
            found.append((place + _NUDGES[nudge], (step - STEPS // 2) / STEPS * np.pi / 2, openness))
    shapes = set()
    for middle, angle, openness in found:
        odds = _by_the_reader(picture, grid, evidence.close_up.flat, middle, angle)
        if (odds * np.sign(openness) > SURE).all() and (abs(openness) > CLEARLY).all() and (odds > 0).any():
            shapes.add("".join(np.compress(odds > 0, list(SIDES))))
    return shapes.pop() if len(shapes) == 1 else UNSEEN
