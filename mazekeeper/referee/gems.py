"""Gems are too small to be told in one view, so they are found by what has changed on a tile."""

import numpy as np

from calibration.arrays import Array
from engine.maze import CELLS, Maze, Tile
from vision.evidence import NOWHERE, Evidence
from vision.looks import changed_pixels

ALIKE, UNLIKE = 1, 4  # changed pixels in a look
A_LITTLE, A_LOT = 0.8, 2.5  # log-odds by which a tile looks more like gems than it did with none


class Glitter:
    def __init__(self) -> None:
        self._bare: dict[Tile, tuple[Array, float]] = {}  # each tile's look and its odds, with no gems on it

    def odds(self, maze: Maze, evidence: Evidence, expected: bool) -> Array:
        """For each cell, the log-odds of gems. They are `expected` once the book has had some laid out."""
        odds = evidence.things[..., 1].copy()
        clear = [c for c in CELLS if not evidence.unreadable[c] and c not in maze.pawns.values()]
        if not expected:
            self._bare |= {maze.tiles[cell]: (evidence.looks[cell], odds[cell]) for cell in clear}
        elif known := [cell for cell in clear if maze.tiles[cell] in self._bare]:
            looks, bare = zip(*(self._bare[maze.tiles[cell]] for cell in known), strict=True)
            changed = changed_pixels(np.array(looks), np.array([evidence.looks[cell] for cell in known]))
            for cell, pixels, was in zip(known, changed, bare, strict=True):
                if odds[cell] > was + (A_LITTLE if pixels >= UNLIKE else A_LOT):
                    odds[cell] = -NOWHERE
                elif pixels <= ALIKE:
                    odds[cell] = NOWHERE
        return np.asarray(odds)
