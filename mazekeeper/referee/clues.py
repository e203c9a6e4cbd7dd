"""What a view says of pawns coming and going, tile by tile.

In one picture a pawn may be faint, and a printed picture may pass for one. But a pawn that walks
changes two tiles, and one of them looks less like it than before and the other more.
"""

from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Array
from engine.maze import CELLS, COLOURS, CORNERS, Maze
from vision.evidence import Evidence

TILES = 50
NONE, PLAIN = -5.0, 8.0  # the log-odds of a pawn, below and above which they say no more
# So many changed pixels in a tile's look give these log-odds that a pawn has come or gone.
PIXELS, STIRRED = (2, 6, 15, 30, 80), (-6, -4, 0, 3, 4)
FAINT, BOLD = 0.0, 4.0  # a pawn's log-odds: a faint one may come and go without changing them
ALTERED = 15  # pixels
RESTLESS = 0.3  # when this share of the tiles have altered, it is the light or the camera
SHARED = 0.7
MOST = 7.0
OUTDONE = 3.0  # another pawn whose odds have changed by so much more accounts for a change
SETTLING, HABIT = 0.35, 0.2  # how fast the odds of one look, and of a tile without the pawn, are learnt


@dataclass(frozen=True)
class Clues:
    """Log-odds, by colour and then by the tile's id."""

    left: Array
    arrived: Array
    shown: Array  # by id alone: whether the tile can be read
    odds: Array  # the reader's, evened out for as long as a tile looks the same

    def without(self, explained: Array) -> "Clues":
        """What another pawn has done on a tile is no sign of this one."""
        left, arrived = (np.where(explained, odds.clip(None, 0), odds) for odds in (self.left, self.arrived))
        return replace(self, left=left, arrived=arrived)


class Likeness:
    """How much each tile has looked like each pawn."""

    def __init__(self) -> None:
        self._last = np.full((len(COLOURS), TILES), np.nan)
        self._without = self._last.copy()
        self._dots: Array | None = None  # as first seen

    def _odds(self, maze: Maze, evidence: Evidence) -> Array:
        odds = evidence.feet.copy()
        for colour, at in maze.pawns.items():  # where a pawn is expected, a foot just over the edge counts
            odds[at][COLOURS.index(colour)] = evidence.toes[at][COLOURS.index(colour)]
        for corner in CORNERS if self._dots is not None else ():
            # From straight above, a pawn on another's corner passes for a printed dot.
            assert self._dots is not None
            odds[corner] = np.maximum(
                odds[corner], np.where(self._dots[corner] < -3, evidence.dots[corner], NONE)
            )
        return np.asarray(odds.clip(NONE, PLAIN))

    def clues(self, maze: Maze, evidence: Evidence, changes: Array, unclear: Array) -> Clues:
        """`changes` has the changed pixels of each cell, or NaN where its tile has no look yet."""
        cells = np.zeros(TILES, int)
        cells[[maze.tiles[cell].id for cell in CELLS]] = range(len(CELLS))
        shown = ~unclear.ravel()[cells]
        shown[maze.spare.id] = False
        now, pixels = self._odds(maze, evidence).reshape(len(CELLS), -1)[cells].T, changes.ravel()[cells]
        last = np.nan_to_num(self._last, nan=NONE)
        gain = now - last

        calm = np.clip(1 - np.mean(pixels[shown] >= ALTERED) / RESTLESS, 0, 1) if shown.any() else 0
        playing = np.isin(COLOURS, list(maze.pawns))[:, None] & ~np.eye(len(COLOURS), dtype=bool)
        rival_rise, rival_drop = ((sign * gain * playing.T[..., None]).max(1) for sign in (1, -1))
        rivals = np.maximum(rival_rise, rival_drop)
        stirred = np.nan_to_num(np.interp(pixels, PIXELS, STIRRED))
        untouched, touched = stirred.clip(None, 0), stirred.clip(0) * calm * (rivals < abs(gain) + OUTDONE)
        here = [last[i, maze.under(c).id] if c in maze.pawns else PLAIN for i, c in enumerate(COLOURS)]
        faint = np.interp(here, (FAINT, BOLD), (1, 0))[:, None]
        fainter = (np.array(here)[:, None] - last).clip(0)

        odds = np.where(shown, np.where(pixels < ALTERED, last + SETTLING * gain, now), last)
        # One pawn may look a little like another, and then both seem to come or go.
        rise, drop = now - np.fmax(last, self._without), -gain
        rise, drop = rise - SHARED * rise.clip(0, rival_rise), drop - SHARED * drop.clip(0, rival_drop)
        rise, drop = (np.minimum(odds, odds * (0.3 + 0.7 * calm)) for odds in (rise, drop))
        left = untouched + (touched * (0.25 + 0.45 * faint) + drop - 0.15 * (now - NONE)).clip(-4, MOST)
        arrived = untouched + (touched * (0.5 + 0.4 * faint) + rise - 1).clip(-4, MOST)
        return Clues((left - 0.6 * fainter) * shown, np.where(shown, arrived, -np.inf), shown, odds)

    def learn(self, maze: Maze, evidence: Evidence, clues: Clues, taken: Array) -> None:
        """`taken` marks, for each colour, the tiles on which that pawn may be standing."""
        self._dots = evidence.dots if self._dots is None else self._dots
        usual = np.where(np.isnan(self._without), clues.odds, self._without)
        self._without = np.where(clues.shown & ~taken, usual + HABIT * (clues.odds - usual), self._without)
        self._last = np.where(clues.shown, clues.odds, self._last)
        self._last[:, maze.spare.id] = self._without[:, maze.spare.id]
