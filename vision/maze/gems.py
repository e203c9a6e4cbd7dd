"""Gems are too small to be told in one view, so they are found by what has changed on a tile."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, CORNERS, Cell, Maze
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.thumbnails import changed_pixels, nearer

UNLIKE, GEM_SIZED, CARD_SIZED = 3, 6, 60  # changed pixels in a thumbnail
# Log-odds by which a changed tile must look more like gems than it did with none...
UNDISTURBED = -1.5  # ...if nothing else accounts for the change
DISTURBED = 1.2  # ...if it has been pushed, or a pawn has come or gone beside it
PLAIN = 3.0  # ...even if it has hardly changed
RESTLESS = 0.5  # when this share of the tiles have changed, it is the light or the camera


@dataclass(frozen=True)
class _Sample:
    pixels: Array
    odds: float
    setting: object  # the cell, and the pawns near it


def _setting(maze: Maze, cell: Cell) -> object:
    near = [(c, at) for c, at in maze.pawns.items() if max(abs(at[0] - cell[0]), abs(at[1] - cell[1])) < 2]
    return cell, maze.tiles[cell].sides, near


def _changes(known: dict[int, _Sample], now: dict[int, _Sample]) -> dict[int, int]:
    if not (tiles := [tile for tile in now if tile in known]):
        return {}
    before, after = (np.array([thumbnails[tile].pixels for tile in tiles]) for thumbnails in (known, now))
    return dict(zip(tiles, changed_pixels(before, after).tolist(), strict=True))


class GemDetector:
    def __init__(self) -> None:
        self._bare: dict[int, _Sample] = {}  # each tile, as it last looked with no gems on it
        self._laden: dict[int, _Sample] = {}  # and with, for those that have some

    def odds(self, maze: Maze, evidence: Evidence, expected: bool) -> Array:
        """For each cell, the log-odds of gems. They are `expected` once the book has had some laid out."""
        odds = evidence.things[..., 1].copy()
        odds[::6, ::6] = NOWHERE  # a home has none, and its dot looks like one
        clear = [c for c in CELLS if not evidence.unreadable[c] and c not in (*maze.pawns.values(), *CORNERS)]
        now = {
            maze.tiles[c].id: _Sample(evidence.tile_thumbnails[c].copy(), odds[c], _setting(maze, c))
            for c in clear
        }
        if not expected:
            self._bare, self._laden = self._bare | now, {}
            return np.asarray(odds)
        odds[evidence.shaded] = 0  # a hand's shadow changes more than a gem does
        clear = [cell for cell in clear if not evidence.shaded[cell]]
        now = {maze.tiles[cell].id: now[maze.tiles[cell].id] for cell in clear}
        changes = _changes(self._bare, now)
        calm = np.mean([pixels >= UNLIKE for pixels in changes.values()] or 1) < RESTLESS
        for cell in clear:
            tile = maze.tiles[cell].id
            if tile in changes:
                self._look_at(tile, now[tile], changes[tile], bool(calm))
                odds[cell] = -NOWHERE if tile in self._laden else NOWHERE
            if tile not in self._laden and odds[cell] < 0:
                self._bare[tile] = now[tile]
        return np.asarray(odds)

    def _look_at(self, tile: int, now: _Sample, changed: int, calm: bool) -> None:
        bare, rise = self._bare[tile], now.odds - self._bare[tile].odds
        if not (laden := self._laden.get(tile)):
            alone = calm and now.setting == bare.setting and changed < CARD_SIZED
            if rise > PLAIN or (changed >= UNLIKE and rise > (UNDISTURBED if alone else DISTURBED)):
                self._laden[tile] = now
        elif rise < PLAIN and nearer(now.pixels, bare.pixels, laden.pixels, GEM_SIZED):
            del self._laden[tile]
