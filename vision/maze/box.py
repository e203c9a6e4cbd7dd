"""Nearly every box holds the same loose tiles, so one too many of a shape points to a misread side."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, FIXED, LOOSE, SIDES, UNSEEN, rotations

USUAL = 4.0  # log-odds against each tile that the usual box does not hold
MOST_SURPLUS = 2  # with more, it is another kind of box


@cache
def _kind(opens: tuple[bool, ...]) -> str:
    return min(rotations("".join(np.compress(opens, list(SIDES))) or "N"))


BOX = Counter(min(rotations(sides)) for sides in LOOSE)


def by_the_box(sides: Array, shown: Array) -> Array:
    """The log-odds of each side being open, with the doubtful ones of any surplus shape weakened."""
    opens = {c: tuple((sides[c] > 0).tolist()) for c in CELLS if c not in FIXED and shown[c]}
    count = Counter(map(_kind, opens.values()))
    surplus = {kind: count[kind] - most for kind, most in BOX.items() if count[kind] > most}
    if sum(surplus.values()) > MOST_SURPLUS:
        return sides
    better = sides.copy()
    for kind, extra in surplus.items():
        suspects = []
        for cell, lie in opens.items():
            for i in range(len(SIDES)) if _kind(lie) == kind else ():
                other = _kind((*lie[:i], not lie[i], *lie[i + 1 :]))
                if count[other] < BOX[other]:
                    suspects.append((abs(sides[cell][i]), cell, i))
        # Only the likeliest can be overturned; the rest become less sure by as much as they rival them.
        suspects.sort()
        for rank, (odds, cell, i) in enumerate(suspects):
            rival = suspects[extra][0] if rank < extra < len(suspects) else np.inf
            doubt = min(USUAL, rival) if rank < extra else min(USUAL, suspects[extra - 1][0])
            better[cell][i] = np.sign(sides[cell][i]) * (odds - doubt)
    return better


def left_over(shapes: Sequence[Sequence[str]]) -> str:
    """The spare, if the loose tiles on the board are all but one of the usual box. Else UNSEEN."""
    missing = BOX - Counter(min(rotations(shapes[r][c])) for r, c in CELLS if (r, c) not in FIXED)
    return next(iter(missing)) if missing.total() == 1 else UNSEEN
