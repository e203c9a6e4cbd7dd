"""A pawn that has fallen over, or stands on an edge, may show best on the tile next to its own."""

import numpy as np

from common.arrays import Array
from engine.maze import CELLS
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.screening import FAINT, bodies
from vision.maze.thumbnails import PAWN_SIZED

ADJACENT = abs(np.array(CELLS)[:, None] - CELLS).sum(-1) == 1


def lying_across(
    evidence: Evidence, standing: Array, arrived: Array, size: Array, earlier: Array
) -> tuple[Array, Array, Array]:
    """By colour, the CELLS next to its likeliest that have a sign of it too; then `standing` and `arrived`.

    A sign is its foot at the edge, or a foreground of some `size` that is like it, or that came with it
    and is not where it leans. Where there was a sign `earlier`, any trace or foreground will do.
    What speaks for the pawn in its likeliest cell speaks, less firmly, for each of those.
    """
    shown = ~evidence.unclear.ravel()
    in_sight = standing * shown
    best, plain = in_sight.argmax(1), in_sight.max(1, keepdims=True) > P.firm
    near = evidence.near_pawn_odds.reshape(len(CELLS), -1).T
    foot = near > np.where(earlier, NOWHERE, 0)
    came_with_it = (standing + arrived > -2 * P.foul) & (bodies(evidence.lean)[best] < 4 * FAINT)
    body = (size > PAWN_SIZED) & ((standing > -P.to_revise) | came_with_it | earlier)
    across = plain & shown & ADJACENT[best] & (foot | body)

    def spread(odds: Array) -> Array:
        return np.where(across, np.maximum(odds, np.take_along_axis(odds, best[:, None], 1) - P.firm), odds)

    return across, spread(standing), spread(arrived)
