"""Background subtraction: what is on each tile that was not there when it lay bare.

A pawn in the tile's own colours, or a toy, may hardly show to the reader, and yet show against this.
"""

from dataclasses import dataclass

import numpy as np

from common.arrays import Array
from common.network import likelihood
from engine.maze import CELLS, COLOURS, Maze
from mazekeeper.referee.maze.falls import ADJACENT
from mazekeeper.referee.maze.models import cues
from mazekeeper.referee.maze.tiles import TILES, Fits, ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.comings import came_and_went
from vision.maze.screening import FAINT, bodies
from vision.maze.thumbnails import PAINTS, PAWN_SIZED, SIZE, closeness, foregrounds


@dataclass(frozen=True)
class Foreground:
    """For each of the CELLS."""

    behind: Array  # its background, turned as the tile lies
    known: Array  # whether it has one, with the card or gems that it has now
    size: Array  # the logarithm of the number of pixels that differ
    piece: Array  # the log-odds that what differs is a piece that stands here, or 0 if that is not known
    tints: Array
    cues: Array  # by colour first


class Backgrounds:
    def __init__(self) -> None:
        self.thumbnails = np.zeros((TILES, SIZE, SIZE, 3), np.uint8)
        self.taken = np.zeros(TILES, bool)
        self._things = np.zeros((TILES, 2))  # how likely a card, and gems, are part of it
        self._sizes = np.zeros(TILES)  # of the last foreground
        self._tints = np.zeros((len(COLOURS), 3))  # of each pawn
        self._tinted = np.zeros((len(COLOURS), 1))  # from 0 to 1: how well that is known

    def subtracted(self, maze: Maze, fits: Fits) -> Foreground:
        on_board, evidence = ids(maze), fits.evidence
        relaid = abs(likelihood(evidence.things).reshape(len(CELLS), -1) - self._things[on_board]).max(1)
        known = (self.taken & fits.pictured)[on_board] & (relaid < 1 / 2)
        behind, shown = fits.turned(maze, self.thumbnails), known & ~evidence.unclear.ravel()
        now = evidence.tile_thumbnails.reshape(behind.shape)
        size, *shape, tints = foregrounds(np.where(shown, behind.T, now.T).T, now, evidence.lean)
        piece, taken_in = came_and_went(behind, now, evidence.lean, size > 1) * shown
        body, usual = bodies(evidence.lean), np.median(size[shown]) if shown.any() else 0
        solid: Array = size * likelihood(piece)
        lines = (b @ cue / (1 + body.sum(1)) for b in (body, body.T) for cue in (size, solid))
        own = known, size, (size - self._sizes[on_board]) * known, usual, piece, taken_in, *shape, *lines
        apart = (tints - self._tints[:, None]) * (self._tinted * size > 0)[..., None]
        alike = self._tinted * solid * closeness(apart)
        second, best = np.sort(alike, 0)[-2:]
        rivals = np.where(alike < best, best, second), alike.max(1, keepdims=True)
        by_colour = self._tinted, apart.std(-1), abs(apart.mean(-1)), alike, *rivals, PAINTS @ tints.T
        return Foreground(behind, known, size, piece, tints, cues(*own, *by_colour))

    def learn(self, maze: Maze, fits: Fits, foreground: Foreground, left: Array, all_there: bool) -> None:
        """Take in light and shade, but no pawn. `left` has the log-odds that one left each of the CELLS.

        A large change is taken in only if the pawns are `all_there`, and not where one may have fallen.
        """
        on_board, evidence, size = ids(maze), fits.evidence, foreground.size
        places = [CELLS.index(cell) for cell in maze.pawns.values()]
        clear = ~evidence.unclear.ravel() & (evidence.hand_nearby.ravel() < 1 / 3)
        screened = bodies(evidence.lean)[places].max(0, initial=0) > 2 * FAINT
        taken = (self.taken & fits.pictured)[on_board]
        first = ~taken & (evidence.pawn_odds.max(2).ravel() < P.firm)
        no_piece = (foreground.piece < -P.firm) & ~ADJACENT[places].any(0) & all_there
        alike = (size < PAWN_SIZED + np.median(size)) & (foreground.piece < 0)
        pawns = np.bincount(places, minlength=len(CELLS))
        bare = (pawns == 0) & (first | (foreground.known & (alike | no_piece)))
        vacated = (pawns < 2) & ~taken & (left > P.firm)  # though the record may not know it yet
        renewed = clear & ~screened & (bare | vacated)
        now = evidence.tile_thumbnails.reshape(foreground.behind.shape)
        self.thumbnails[on_board] = np.where(renewed, now.T, foreground.behind.T).T
        self.taken[on_board] = taken | renewed
        self._things[on_board[renewed]] = likelihood(evidence.things).reshape(len(CELLS), -1)[renewed]
        self._sizes[on_board] = np.where(evidence.unclear.ravel(), self._sizes[on_board], size * ~renewed)
        for colour, at in zip(maze.pawns, places, strict=True):
            if clear[at] and size[at] > PAWN_SIZED and pawns[at] == 1 and not screened[at]:
                i = COLOURS.index(colour)
                self._tinted[i] += P.learning * (1 - self._tinted[i])
                self._tints[i] += P.learning / self._tinted[i] * (foreground.tints[at] - self._tints[i])
