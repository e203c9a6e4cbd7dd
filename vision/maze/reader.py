"""From a picture and a grid to evidence, by way of the reading network."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from calibration.grid import CENTRES, MARGIN, Grid
from common import network
from common.arrays import Array, Picture
from vision.maze import layers
from vision.maze.box import by_the_box
from vision.maze.close_up import CloseUp
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.lesson import second_opinion
from vision.maze.thumbnails import tile_thumbnails

WEIGHTS = Path(__file__).with_name("reader.onnx")
GRID_SPOTS = slice(round(MARGIN * layers.PER_TILE), round((MARGIN + 7) * layers.PER_TILE))
# The network's odds are for one spot, and it spreads its bet over several when a foot is hard to
# place exactly. The odds for the whole cell are higher by about this.
SOMEWHERE_HERE = 1.5
OVER_THE_EDGE = 0.1  # of a tile
NO_DRIFT = 0.15  # a bare cell's phase is weaker than this, and may point at the tile next to it


def _answer(flat: Picture, lean: Array, quarters: int) -> Array:
    """The network's answer for the view turned so many quarters, turned back again."""
    picture = network.exposed(flat)
    for _ in range(quarters):
        picture, lean = np.rot90(picture, -1, (1, 2)), np.rot90(np.stack([-lean[1], lean[0]]), -1, (1, 2))
    answer = network.run(WEIGHTS, picture=picture, lean=lean)
    for _ in range(quarters):
        answer = np.rot90(answer, 1, (1, 2))
        cos_x, sin_x, cos_y, sin_y = answer[layers.PHASE]
        answer[:8] = np.stack([*answer[[1, 2, 3, 0]], cos_y, sin_y, cos_x, -sin_x])
    return answer


def by_cell(spots: Array) -> Array:
    """Layers of spots, as row, column, layer and the spots in that cell."""
    inside = spots[:, GRID_SPOTS, GRID_SPOTS].reshape(-1, 7, layers.PER_TILE, 7, layers.PER_TILE)
    return inside.transpose(1, 3, 0, 2, 4).reshape(7, 7, len(spots), -1)


def _phases(answer: Array) -> Array:
    """For each cell, in x and y: the angle is the tile's drift, and the length how plainly that shows."""
    cosines, sines = answer[layers.PHASE][::2], answer[layers.PHASE][1::2]
    expected = np.exp(2j * np.pi * (layers.PLACES.transpose(2, 0, 1) - 0.5))
    return np.asarray(by_cell(expected * (cosines - 1j * sines)).mean(-1))


def _at_centres(spots: Array, drift: Array) -> Array:
    """Each layer, averaged round the centre of each tile as it lies."""
    x, y = ((CENTRES + drift + MARGIN) * layers.PER_TILE - 0.5).astype(np.float32).transpose(2, 0, 1)
    smooth = (cv2.GaussianBlur(layer, (3, 3), 0.6) for layer in spots)
    return np.dstack([cv2.remap(layer, x, y, cv2.INTER_LINEAR) for layer in smooth])


def feet(spots: Array, drift: Array) -> tuple[Array, Array]:
    """For each cell and colour, the odds of a foot on it, and of one on it or just over its edge."""
    on, near = np.full((2, 7, 7, len(spots)), NOWHERE)
    # The layers are searched as one picture, since nothing in the margins between them counts.
    middles, heights = network.peaks(network.likelihood(np.vstack(list(spots), dtype=np.float64)), 0.002)
    colours, rows = np.divmod(middles[:, 1] + 0.5, layers.SPOTS)
    places = np.c_[middles[:, 0] + 0.5, rows] / layers.PER_TILE - MARGIN
    inside = abs(places - 3.5).max(1, initial=0) < 3.5 + OVER_THE_EDGE
    away = abs(places[inside, None, None] - CENTRES - drift.clip(-0.2, 0.2)).max(-1)
    nearest = away.min((1, 2), keepdims=True)
    odds = np.log(heights / (1 - heights + 1e-9))[inside] + SOMEWHERE_HERE
    for cells, where in (on, away == nearest), (near, away <= nearest.clip(0.5 + OVER_THE_EDGE)):
        peak, row, column = np.nonzero(where)
        np.maximum.at(cells, (row, column, colours[inside].astype(int)[peak]), odds[peak])
    return on, near


def _middles(cards: Array, drift: Array) -> Array:
    """The middle of the card in each cell or, where there is none, of the tile."""
    weights = by_cell(network.likelihood(cards.astype(np.float64))[None]) ** 2
    places = (by_cell(layers.PLACES.transpose(2, 0, 1)) * weights).sum(-1) / (weights.sum(-1) + 1e-9)
    return np.asarray(np.where(weights.max(-1) > 0.25, places, CENTRES + drift))


def read_view(picture: Picture, grid: Grid, sides: Iterable[int] = (0,)) -> Evidence:
    """Each of the four `sides` from which it looks makes somewhat different mistakes."""
    return read_flat(grid.flatten(picture, layers.PIXELS), grid, sides)


def read_flat(flat: Picture, grid: Grid, sides: Iterable[int] = (0,)) -> Evidence:
    lean = layers.leaning(grid)
    answer = np.mean([_answer(flat, lean, quarters) for quarters in sides], 0)
    phases = _phases(answer)
    drift = np.angle(phases) / (2 * np.pi)
    covered = np.sort(by_cell(answer[None, layers.COVERED])[:, :, 0])[..., -5]  # an eighth of the cell
    pawn_odds, near_pawn_odds = feet(answer[layers.FEET], drift)
    covered = np.where(grid.in_picture, covered, -NOWHERE)
    tile = _at_centres(answer[None, layers.TILE], drift * (abs(phases) > NO_DRIFT))[..., 0]
    shown = (covered < 0) & (tile > 0)
    sides = second_opinion(_at_centres(answer[layers.OPEN], drift), flat, drift, shown)
    return Evidence(
        sides=by_the_box(sides, shown),
        tile=tile,
        covered=covered,
        drift=drift,
        pawn_odds=pawn_odds,
        near_pawn_odds=near_pawn_odds,
        dots=by_cell(answer[layers.HOMES]).max(-1),
        things=by_cell(answer[layers.THINGS]).max(-1),
        tile_thumbnails=tile_thumbnails(flat, drift),
        close_up=CloseUp(flat, _middles(answer[layers.THINGS][0], drift), grid.lean(CENTRES)),
    )
