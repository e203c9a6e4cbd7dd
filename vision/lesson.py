"""Each box teaches itself: the sides that are plain show what path and wall look like here."""

import numpy as np

from calibration.arrays import Array
from vision.looks import SIZE

PLAIN = 5.0  # log-odds at which a side needs no second opinion, and can teach
TEACHERS = 14  # the nearest plain sides of each kind, which lie in much the same light
SPREAD = 0.09  # between colours that are the same, as a share of their brightness
STRANGE = 0.01  # a colour this unlike both path and wall is a pawn or a card, and says nothing
WEIGHT = 1.5  # the best on freshly drawn boards
DOORWAY = slice(0, SIZE // 4), slice(SIZE // 2 - 2, SIZE // 2 + 2)


def second_opinion(sides: Array, looks: Array) -> Array:
    """The log-odds of each side being open, with the doubtful ones compared with the plain ones."""
    doubtful = np.argwhere(abs(sides) < PLAIN)
    if not len(doubtful) or min((sides > PLAIN).sum(), (sides < -PLAIN).sum()) < TEACHERS:
        return sides
    doorways = np.stack(
        [np.rot90(looks, q, (2, 3))[:, :, *DOORWAY].reshape(7, 7, -1, 3) for q in range(4)], 2
    )
    colours = np.log(doorways.astype(np.float32) + 20) / SPREAD
    better = sides.copy()
    teachers = np.argwhere(sides > PLAIN), np.argwhere(sides < -PLAIN)
    for side in doubtful:
        likeness = []
        for plain in teachers:
            nearest = plain[np.argsort(((plain[:, :2] - side[:2]) ** 2).sum(1))[:TEACHERS]]
            gaps = colours[tuple(side)][:, None] - colours[tuple(nearest.T)].reshape(-1, 3)
            gaps -= 0.6 * gaps.mean(-1, keepdims=True)  # a shadow changes brightness more than hue
            likeness.append(np.log(np.exp(-(gaps**2).sum(-1) / 2).mean(1) + STRANGE))
        better[tuple(side)] += WEIGHT * np.clip(np.mean(likeness[0] - likeness[1]), -2, 2)
    return better
