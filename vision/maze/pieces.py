"""Finding pieces of any colour and shape, with a network that knows none by its colour but tells its look."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.grid import CENTRES, MARGIN, OUTLINE, Grid
from common import network
from common.arrays import Array, Picture
from engine.maze import COLOURS, CORNERS, USUAL_HOMES, Cell
from vision.maze import layers
from vision.maze.close_up import CloseUp
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.reader import by_cell, feet

WEIGHTS = Path(__file__).with_name("pieces.onnx")
SPREAD = 0.16  # how far the looks of one piece lie apart, from view to view
STRANGE = 7.0  # a look so many SPREADs from every known one is as likely a printed picture's
ALIKE = 2.0  # SPREADs
USUAL_ORDER = 4.0  # log-odds for the dots going round as in most boxes
# Each dot's first hue and its range, in degrees, and its least saturation.
INKS = {"red": (349, 21, 0.55), "yellow": (45, 20, 0.55), "green": (85, 70, 0.4), "blue": (195, 35, 0.35)}
DOT = np.hypot(*np.mgrid[-10:11, -10:11]) < 0.21 * layers.PIXELS
SLIVER, SLIVER_PIXELS = 2.5, 10  # the most log-odds that a rim gives, and the pixels that give most of that
TINT, PAINT = 2.0, 6.0  # log-odds: what a toy of nearly a pawn's colour has, and the most that colour gives
NO_FINGER = 2.0  # the log-odds of a known piece, above which it may be no fingertip
PORTRAIT = 128  # pixels

Look = Array  # a piece's colour below and on top, as layers.LOOK


@dataclass(frozen=True, eq=False)
class Naming:
    """Which corner is whose, from the log-odds of each colour's dot on each of the CORNERS."""

    dots: Array

    def odds_of(self, colours: Mapping[Cell, str]) -> float:
        order = tuple(colours[corner] for corner in CORNERS)
        usual = any(order == USUAL_HOMES[i:] + USUAL_HOMES[:i] for i in range(4))
        return float(self.dots[range(4), [*map(COLOURS.index, order)]].sum() + USUAL_ORDER * usual)

    @cached_property
    def _ranked(self) -> list[dict[Cell, str]]:
        ways = (dict(zip(CORNERS, order, strict=True)) for order in permutations(COLOURS))
        return sorted(ways, key=self.odds_of)

    @property
    def colours(self) -> dict[Cell, str]:
        return self._ranked[-1]

    @property
    def lead(self) -> float:
        """The log-odds by which those beat any others."""
        return self.odds_of(self.colours) - self.odds_of(self._ranked[-2])


def at_corners(cells: Array) -> Array:
    return np.array([cells[corner] for corner in CORNERS])


@dataclass(frozen=True, eq=False)
class Figures:
    """What stands on the board, whoever's it is. All but `spots` start with row and column."""

    spots: Array  # the network's answer
    odds: Array  # that a piece stands here
    plain: Array  # and that it is plainly red, yellow, green or blue
    looks: Array
    dots: Array  # that each colour's home is printed here, however little of it shows

    @cached_property
    def naming(self) -> Naming:
        return Naming(at_corners(self.dots))


def _slivers(view: CloseUp, drift: Array) -> Array:
    """For each corner and colour, the log-odds that a rim of its dot gives. The network misses thin ones."""
    middles = ((CENTRES + drift)[::6, ::6] + MARGIN) * layers.PIXELS - 0.5
    discs = [
        cv2.getRectSubPix(view.flat, DOT.shape, middle.tolist())[DOT] for middle in middles.reshape(-1, 2)
    ]
    white = np.percentile(view.flat[::5, ::5], 90, (0, 1)) ** 0.5 + 1
    hue, saturation, _ = cv2.split(
        cv2.cvtColor((np.array(discs) / white).astype(np.float32), cv2.COLOR_BGR2HSV)
    )
    pixels = [
        (((hue - low) % 360 < width) & (saturation > vivid)).sum(1)
        for low, width, vivid in map(INKS.__getitem__, COLOURS)
    ]
    return np.asarray(SLIVER * np.tanh(np.transpose(pixels) / SLIVER_PIXELS)).reshape(2, 2, -1)


@lru_cache(maxsize=2)
def figures(evidence: Evidence, sides: int = 1) -> Figures | None:
    """As seen from so many sides. None if the view was not kept."""
    if not (view := evidence.close_up):
        return None
    lean = cv2.resize(view.lean.clip(-2, 2).astype(np.float32), (7 * layers.PER_TILE,) * 2)
    margin = (layers.SPOTS - len(lean)) // 2
    lean = np.pad(lean.transpose(2, 0, 1), ((0, 0), (margin, margin), (margin, margin)), "edge")
    picture, answers = network.exposed(view.flat), []
    for quarters in range(sides):
        answers.append(np.rot90(network.run(WEIGHTS, picture=picture, lean=lean), quarters, (1, 2)))
        picture, lean = np.rot90(picture, -1, (1, 2)), np.rot90(np.stack([-lean[1], lean[0]]), -1, (1, 2))
    spots = np.mean(answers, 0)
    cells = by_cell(spots)
    weights = network.likelihood(cells[:, :, [layers.PIECE]].astype(float)) ** 2
    at_the_foot = (cells * weights).sum(-1) / weights.sum(-1)
    middles = cells.reshape(7, 7, -1, layers.PER_TILE, layers.PER_TILE)[..., 2:-2, 2:-2].mean((3, 4))
    dots = middles[..., layers.DOTS]
    dots[::6, ::6] += _slivers(view, evidence.drift)
    # A plain pawn among toys most likely stands on its own colour.
    dots += (evidence.pawn_odds - TINT).clip(0, PAINT) * network.likelihood(at_the_foot[..., [layers.PLAIN]])
    odds = feet(spots[[layers.PIECE]], evidence.drift)[0][..., 0]
    return Figures(spots, odds, at_the_foot[..., layers.PLAIN], at_the_foot[..., layers.LOOK], dots)


def look_alike(one: Look, other: Look) -> bool:
    return bool(np.linalg.norm(one - other) < ALIKE * SPREAD)


def by_look(evidence: Evidence, looks: Mapping[str, Look]) -> Evidence:
    """The evidence, with each of these pawns' odds those of a piece that has its look."""
    if not (seen := figures(evidence)):
        return evidence
    spots = np.full((len(COLOURS), *seen.spots.shape[1:]), NOWHERE)
    apart = np.linalg.norm(seen.spots[layers.LOOK] - np.array([*looks.values()])[..., None, None], axis=1)
    likeness = np.exp(-apart / SPREAD)
    shares = likeness / (likeness.sum(0) + np.exp(-STRANGE)) * network.likelihood(seen.spots[layers.PIECE])
    spots[[COLOURS.index(colour) for colour in looks]] = np.log(shares / (1 + 1e-6 - shares))
    on, near = feet(spots, evidence.drift)
    known = np.isin(COLOURS, list(looks))
    on, near = np.where(known, on, evidence.pawn_odds), np.where(known, near, evidence.near_pawn_odds)
    # A toy of the colour of skin passes for a finger. With no hand behind it, either is as likely.
    alone = evidence.hidden & (sliding_window_view(np.pad(evidence.hidden, 1), (3, 3)).sum((2, 3)) == 1)
    inland = np.pad(evidence.tile[1:-1, 1:-1] > 0, 1)  # no finger gets there alone, and a biscuit hides more
    toys = alone & ~evidence.moving & (inland | (on.max(-1, where=known, initial=0) > NO_FINGER))
    covered = np.where(toys, 0, evidence.covered)
    return replace(evidence, pawn_odds=on, near_pawn_odds=near, covered=covered, by_look=True)


def portrait(picture: Picture, grid: Grid, evidence: Evidence, cell: Cell) -> Picture | None:
    """The piece on a cell, as the camera sees it. None if none plainly stands there."""
    if not (seen := figures(evidence)) or seen.odds[cell] < 0 or evidence.shaded[cell]:
        return None
    middle = CENTRES[cell] + 0.45 * grid.lean(CENTRES[cell])
    width = np.ptp(grid.to_picture(CENTRES[cell] + OUTLINE / 7 - 0.5)[:, 0])
    photo = cv2.getRectSubPix(picture, (round(1.1 * width),) * 2, grid.to_picture(middle).tolist())
    return cv2.resize(photo, (PORTRAIT, PORTRAIT), interpolation=cv2.INTER_CUBIC)
