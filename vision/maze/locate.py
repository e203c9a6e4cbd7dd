"""Settling on the board: which candidate grid it is, exactly where, and what is amiss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from calibration import lattice
from calibration.grid import CENTRES, Grid, Lens
from common.arrays import Picture
from vision.maze.evidence import Evidence
from vision.maze.reader import read_view
from vision.observation import Trouble, why_no_board

SETTLED = 0.05  # of a tile: the grid is refitted when the fixed tiles lie further off than this
ASKEW, MOST_ASKEW = 0.25, 2  # with more fixed tiles so far off than this, the grid lies across the board
ENOUGH_TRIED = 9  # grids, if one of them fits
BLANK = 0.3  # the spread of pixel values that no real thing has
MOST_UNSURE = 12


@dataclass(frozen=True)
class View:
    grid: Grid
    evidence: Evidence
    usually_unsure: int = 0  # cells: a faint board that was good enough to begin on stays so

    @property
    def anchored(self) -> int:
        """How many fixed tiles are as they should be, and where."""
        return int((self.evidence.anchors & (np.linalg.norm(self.evidence.drift, axis=-1) < ASKEW)).sum())

    @property
    def fits(self) -> bool:
        """Whether the grid lies on a board, and squarely."""
        return bool(self.evidence.is_board and self.anchored >= self.evidence.anchors.sum() - MOST_ASKEW)

    @property
    def trouble(self) -> Trouble | None:
        evidence = self.evidence
        # A blank border round a cropped photo is no more part of the picture than its edge is.
        corners = evidence.tile_thumbnails[::6, ::6, 4:-4, 4:-4][evidence.unreadable[::6, ::6]]
        if not self.grid.in_picture.all() or any(corner.std((0, 1)).max() < BLANK for corner in corners):
            return Trouble.CUT_OFF
        if evidence.hidden.sum() > MOST_UNSURE:
            return Trouble.COVERED
        if evidence.bare:
            return Trouble.NOT_LAID_OUT
        if evidence.unsure_in_sight > MOST_UNSURE + self.usually_unsure:
            return Trouble.UNREADABLE
        return None


def why_none(picture: Picture) -> Trouble:
    """Why `locate` finds nothing in a picture."""
    trouble = why_no_board(picture)
    return Trouble.SMALL_BOARD if trouble is Trouble.NO_BOARD and lattice.small_board(picture) else trouble


def snapped(view: View, bending: bool = False) -> Grid:
    """The grid moved onto the fixed tiles as they are seen. The same one if it is there already."""
    grid, anchors = view.grid, view.evidence.anchors
    drift = view.evidence.drift[anchors]
    if len(drift) < 10 or np.linalg.norm(drift, axis=1).mean() < SETTLED / (3 if bending else 1):
        return grid
    board, picture = CENTRES[anchors], grid.to_picture(CENTRES[anchors] + drift)
    better = Grid.through(board, picture, grid.lens)
    if better and bending:
        better = better.with_best_lens(board, picture)
    if (
        not better
        or not better.plausible
        or abs(better.to_board(grid.corners) - grid.to_board(grid.corners)).max() < SETTLED / 2
    ):
        return grid
    return better


def settle(picture: Picture, view: View, bending: bool = False) -> View:
    grid = snapped(view, bending)
    return view if grid is view.grid else View(grid, read_view(picture, grid))


def _outlined(picture: Picture, outline: Sequence[Sequence[float]]) -> Iterator[Grid]:
    """Corners placed by a finger are rough, so they are moved onto the tiles first."""
    lens = Lens(picture.shape[1], picture.shape[0])
    corners = np.array(outline) * (lens.width, lens.height)
    angles = np.arctan2(*(corners - corners.mean(0)).T[::-1])
    grid = Grid.from_corners(corners[np.argsort(angles)], lens)
    if grid.plausible:
        yield snapped(View(grid.upright(), read_view(picture, grid.upright())))


def locate(picture: Picture, outline: Sequence[Sequence[float]] | None = None) -> View | None:
    """The board in a picture. An `outline`, its corners as shares of the picture, is tried first."""
    best: View | None = None
    candidates = chain(_outlined(picture, outline) if outline else (), lattice.candidates(picture))
    for tried, grid in enumerate(candidates, 1):
        view = settle(picture, View(grid, read_view(picture, grid)), bending=True)
        if view.evidence.is_board and view.anchored < view.evidence.anchors.sum():
            view = settle(picture, view, bending=True)
        if view.fits and (not best or view.anchored > best.anchored):
            best = view
        if best and (best.anchored >= 14 or tried >= ENOUGH_TRIED):
            break
    return best
