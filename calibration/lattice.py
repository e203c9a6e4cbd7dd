"""Finding the grid with no markers, no clicks and no empty board.

A small network marks the centres of tiles, in any art. They lie on a lattice, which is grown
outwards from a seed, and the 7 x 7 parts of it that hold the most centres are the candidates.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from calibration.grid import Grid, Lens, transform
from common import network
from common.arrays import Array, Picture, Points

WEIGHTS = Path(__file__).with_name("finder.onnx")
STRIDE = 4
PANE, RIM = 288, 32  # pixels: what the network is shown at once, and the edge that is only context
# The network knows tiles 15 to 42 pixels wide. Between them, these short sides suit a board that
# fills from a fifth of the picture to more than all of it. Busy art can mislead it at one size and
# not at the next, so there are two more between them.
SHORT_SIDES = (288, 480, 192, 372, 235)
MOST_GRIDS = (6, 3, 3, 2, 2)  # to try from each
FLAT_PIXELS, FLAT_MARGIN = 24, 2.5
MOST = 80  # centres: a checked cloth has hundreds, but fainter ones
FEWEST = 12  # centres that make a lattice worth a look
SMALL_SIDES = (160, 235, 372)
SMALL_BOARD, STRAYS = 21, 3  # centres: the fewest on a board of 5 x 5, and the most beside it
# The nearest neighbour of a centre can be its diagonal one, when the view is steep.
BASES = np.array([[[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]]])


def centres(picture: Picture, least: float = 0.45) -> Points:
    """Those that are at `least` so likely, the likeliest first.

    The network is shown panes of one size, so that a long search takes no more memory than a short.
    """
    height, width = picture.shape[:2]
    odds = np.zeros(((height + PANE) // STRIDE, (width + PANE) // STRIDE), np.float32)
    for top, left in product(*(range(0, max(n - 2 * RIM, 1), PANE - 2 * RIM) for n in (height, width))):
        part = picture[top : top + PANE, left : left + PANE]
        part = np.pad(part, ((0, PANE - part.shape[0]), (0, PANE - part.shape[1]), (0, 0)))
        answer = network.run(WEIGHTS, picture=network.exposed(part, picture))[0]
        y, x = (RIM // STRIDE if start else 0 for start in (top, left))
        odds[top // STRIDE :, left // STRIDE :][y : len(answer), x : len(answer)] = answer[y:, x:]
    heat = network.likelihood(odds[: height // STRIDE, : width // STRIDE])
    middles, heights = network.peaks(heat, least)
    return np.asarray((middles[np.argsort(-heights)[:MOST]] + 0.5) * STRIDE - 0.5)


def _seen_small(picture: Picture, short_side: int) -> Points:
    height, width = picture.shape[:2]
    zoom = short_side / max(min(height, width), max(height, width) / 2.5)
    size = max(round(width * zoom), 8), max(round(height * zoom), 8)
    skip = max(int(0.25 / zoom), 1)  # averaging every pixel of a large photo gains nothing
    small = cv2.resize(picture[::skip, ::skip], size, interpolation=cv2.INTER_AREA)
    return np.asarray((centres(small) + 0.5) * (width / size[0], height / size[1]) - 0.5)


def _grow(points: Points, seed: int) -> tuple[Array, Points]:
    """The lattice round one centre: whole-number places, and the centres that have them."""
    offsets = points - points[seed]
    nearest = offsets[np.argsort(np.linalg.norm(offsets, axis=1))[1:7]]
    units = nearest / np.linalg.norm(nearest, axis=1, keepdims=True)
    across = nearest[abs(units @ units[0]) < 0.85]
    if not len(across):
        return np.empty((0, 2), int), points[:0]
    places = offsets @ np.linalg.inv(np.array([nearest[0], across[0]]))
    for radius in (1, 2, 3, 4, 6, 8, 8):
        whole = np.round(places)
        fits = (abs(places - whole).max(1) < 0.24) & (abs(whole).max(1) <= radius)
        if fits.sum() < 4 or (mapping := cv2.findHomography(points[fits], whole[fits])[0]) is None:
            return np.empty((0, 2), int), points[:0]
        if fits.sum() > 6:
            places = np.nan_to_num(transform(mapping, points), nan=99).clip(-99, 99)
    whole, first = np.unique(whole[fits].astype(int), axis=0, return_index=True)
    return whole, points[fits][first]


def _windows(places: Array) -> list[Array]:
    """The likeliest ways to lay a board over a lattice: each gives every centre its cell."""
    found = []
    for basis in BASES:
        cells = places @ basis
        cells -= cells.min(0)
        if cells.max() == 3 and len(cells) >= FEWEST:  # only the fixed tiles are there
            found.append((49, cells * 2))
        counts = np.zeros(cells.max(0) + 7, np.float32)
        counts[tuple((cells + 3).T)] = 1
        held = np.lib.stride_tricks.sliding_window_view(counts, (7, 7)).sum((2, 3))
        for corner in np.argwhere(held >= max(held.max() - 3, FEWEST)):
            found.append((held[tuple(corner)], cells + 3 - corner))
    found.sort(key=lambda window: -window[0])
    return [cells for count, cells in found[:6] if count >= found[0][0] - 3]


def _largest(points: Points) -> tuple[Array, Points]:
    """The largest of the lattices that grow from the most crowded centres."""
    if len(points) < FEWEST:
        return np.empty((0, 2), int), points[:0]
    gaps = np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)
    seeds = np.argsort(gaps[:, : min(len(points), 30)].sum(1) / gaps[:, 1:4].sum(1))[:16:2]
    return max((_grow(points, seed) for seed in seeds), key=lambda grown: len(grown[0]))


def _grids(points: Points, lens: Lens) -> list[Grid]:
    places, found = _largest(points)
    if len(places) < FEWEST:
        return []
    grids = []
    for cells in _windows(places):
        inside = ((cells >= 0) & (cells < 7)).all(1)
        grid = Grid.through(cells[inside] + 0.5, found[inside], lens)
        if grid and grid.plausible:
            grids.append(grid)
    return grids


def candidates(picture: Picture) -> Iterator[Grid]:
    """Places where the board may lie, the likeliest first. Later ones cost more to find."""
    lens = Lens(picture.shape[1], picture.shape[0])
    for short_side, most in zip(SHORT_SIDES, MOST_GRIDS, strict=True):
        for rough in _grids(_seen_small(picture, short_side), lens)[:1]:
            # Seen from above, the far rows of a steep view are as plain as the near ones.
            flat = rough.flatten(picture, FLAT_PIXELS, FLAT_MARGIN)
            points = rough.to_picture((centres(flat) + 0.5) / FLAT_PIXELS - FLAT_MARGIN)
            yield from (grid.upright() for grid in _grids(points, lens)[:most] or [rough])


def small_board(picture: Picture) -> bool:
    """Whether it shows a board of 5 x 5 tiles, with bare table on two opposite sides."""
    lens = Lens(picture.shape[1], picture.shape[0])
    for short_side in SMALL_SIDES:
        places, found = _largest(_seen_small(picture, short_side))
        for cells in (places @ basis for basis in BASES if len(places) >= SMALL_BOARD):
            cells = cells - np.round(np.median(cells, 0)).astype(int)
            inside = abs(cells).max(1) <= 2
            grid = (
                Grid.through(cells[inside] + 3.5, found[inside], lens)
                if inside.sum() >= SMALL_BOARD
                else None
            )
            if grid and grid.plausible and (~inside).sum() <= STRAYS:
                shown = grid.in_picture
                if shown[::6, 3].all() or shown[3, ::6].all():
                    return True
    return False
