"""What one view says about each cell. Vision gives evidence; the referee gives verdicts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from common.arrays import Array
from common.network import likelihood
from engine.maze import CELLS, COLOURS, CORNERS, FIXED, SHAPES, SIDES, Cell
from vision.maze.close_up import CloseUp
from vision.maze.screening import screens

OPENINGS = np.array([[side in shape for side in SIDES] for shape in SHAPES])
RARITY = np.array([0.0 if len(shape) in (2, 3) else 2.0 for shape in SHAPES])  # dead ends, crossings
FIXED_ODDS = 3.0  # the fixed pattern is a strong prior, not a law
SURE = 3.0  # the log-odds by which a tile's shape must beat the next best
PROVEN = 5.0  # about one tile in 30,000 is misread by more, on drawn boards of which half are blurred
SLID = 0.25  # of a tile: a line further out of place than this is in mid-shift
A_PAWN = -0.5  # real pawns score lower than the drawn ones that the network learnt from
NOWHERE = -9.0  # the log-odds of something of which there is no trace

PATTERN = np.zeros((7, 7, 4))  # 1 for an open side of a fixed tile, -1 for a closed one
for _cell, _sides in FIXED.items():
    PATTERN[_cell] = [1 if side in _sides else -1 for side in SIDES]
MIRRORED_PATTERN = PATTERN[:, ::-1, [0, 3, 2, 1]]


@dataclass(frozen=True)
class Line:
    kind: str  # "row" or "column"
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def cells(self) -> list[Cell]:
        return [(self.number, i) if self.kind == "row" else (i, self.number) for i in range(7)]


def with_neighbours(mask: Array) -> Array:
    return cv2.dilate(mask.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))).astype(bool)


def cells_where(mask: Array) -> list[Cell]:
    return [cell for cell in CELLS if mask[cell]]


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every array starts with row and column. Up to `things`, all but `drift` hold log-odds."""

    sides: Array  # open to the north, east, south, west
    tile: Array  # a tile lies here
    covered: Array  # a hand, or the like, is in the way
    drift: Array  # how far the tile lies off its cell, in x and y, in tiles
    pawn_odds: Array  # each colour's pawn stands here
    near_pawn_odds: Array  # the same, or so near that it may be meant to
    dots: Array  # each colour's home is printed here
    things: Array  # an object card, gems
    tile_thumbnails: Array  # a small picture of the tile
    close_up: CloseUp | None = None
    moving: Array = field(default_factory=lambda: np.zeros((7, 7), bool))  # on the cell or at its edge
    spare: Callable[[], str] = str  # looks for it beside the board: its open sides, or UNSEEN
    by_look: bool = False  # the pawns are known by how they look, and not by their colours

    def __post_init__(self) -> None:
        if any(part.shape[:2] != (7, 7) for part in vars(self).values() if isinstance(part, np.ndarray)):
            raise ValueError("every array of evidence must begin with 7 rows of 7 cells")

    def joined(self, newer: Evidence, share: float) -> Evidence:
        """Two readings of one calm view as one, the `newer` counting for this share."""
        odds = "sides", "tile", "covered", "pawn_odds", "near_pawn_odds", "dots", "things"
        return replace(newer, **{n: getattr(self, n) * (1 - share) + getattr(newer, n) * share for n in odds})

    def over(self, older: Evidence) -> Evidence:
        """This view, with its hidden cells as an older one showed them."""
        arrays = ((f.name, getattr(self, f.name), getattr(older, f.name)) for f in fields(self))
        filled: dict[str, Any] = {
            n: np.where(self.hidden.T, old.T, new.T).T
            for n, new, old in arrays
            if isinstance(new, np.ndarray)
        }
        return replace(self, **filled)

    @cached_property
    def hidden(self) -> Array:
        return np.asarray(self.covered > 0)

    @cached_property
    def mirrored(self) -> bool:
        """The four inner fixed tiles whirl one way, so a mirror shows in them."""
        return bool((self._shown_sides * (MIRRORED_PATTERN - PATTERN)).sum() > 12)

    @cached_property
    def _shown_sides(self) -> Array:
        return np.asarray(self.sides.clip(-4, 4) * ~self.hidden[..., None])

    @cached_property
    def _pattern(self) -> Array:
        return MIRRORED_PATTERN if self.mirrored else PATTERN

    @cached_property
    def anchors(self) -> Array:
        """The fixed tiles that are in sight and as they should be."""
        agree = (self.sides * self._pattern > 0).all(2)
        return np.asarray(agree & ~self.hidden & (self.tile > 0))

    @cached_property
    def is_board(self) -> bool:
        """Whether the grid lies on a board, and not beside it or on something else."""
        shown = int((~self.hidden[::2, ::2]).sum())
        return int(self.anchors.sum()) >= max(7, 0.7 * shown)

    @cached_property
    def openings(self) -> Array:
        """The `sides`, with what is known of the fixed tiles."""
        return np.asarray(self.sides + FIXED_ODDS * self._pattern)

    @cached_property
    def doubts(self) -> Array:
        """For each cell and each of the SHAPES, how strongly the view speaks against it."""
        sides = self.openings
        against = np.where(OPENINGS, -sides[:, :, None], sides[:, :, None]).clip(0).sum(-1)
        return np.asarray(against - against.min(2, keepdims=True))

    @cached_property
    def _ranked(self) -> Array:
        return np.asarray(self.doubts + RARITY)

    @cached_property
    def shapes(self) -> list[list[str]]:
        return [[SHAPES[best] for best in row] for row in self._ranked.argmin(2)]

    def shape(self, cell: Cell) -> str:
        return self.shapes[cell[0]][cell[1]]

    @cached_property
    def certainty(self) -> Array:
        """By how much each cell's best shape beats the next."""
        ranked = np.sort(self._ranked, 2)
        return np.asarray((ranked[..., 1] - ranked[..., 0]) * ~self.hidden)

    @cached_property
    def slid(self) -> Line | None:
        """The line that stands between two places, if any."""
        worst, line = SLID, None
        for kind, drift, known in (
            ("row", self.drift[..., 0], ~self.hidden & (self.tile > -2)),
            ("column", self.drift[..., 1].T, (~self.hidden & (self.tile > -2)).T),
        ):
            phases = np.exp(2j * np.pi * drift) * known
            for number in (1, 3, 5):
                beside = phases[number - 1, ::2].sum() + phases[number + 1, ::2].sum()
                if known[number].sum() >= 3 and beside:
                    off = abs(float(np.angle(phases[number].sum() / beside))) / (2 * np.pi)
                    if off > worst:
                        worst, line = off, Line(kind, number)
        return line

    @cached_property
    def unreadable(self) -> Array:
        """Cells that are hidden, bare, or on the line in mid-shift."""
        mask = self.hidden | (self.tile < 0)
        if self.slid:
            mask[tuple(np.transpose(self.slid.cells))] = True
        return np.asarray(mask)

    @cached_property
    def unclear(self) -> Array:
        """Those, and the cells beside a hand on which something moves: a fingertip, or a pawn in it."""
        return np.asarray(self.unreadable | (with_neighbours(self.hidden) & self.moving))

    @cached_property
    def shaded(self) -> Array:
        """The cells on which a hand may cast its shadow."""
        return cv2.dilate(self.hidden.astype(np.uint8), np.ones((5, 5))).astype(bool)

    @property
    def mostly_hidden(self) -> bool:
        """Whether a push could go unseen."""
        return bool(self.hidden[1::2].all(1).any() or self.hidden[:, 1::2].all(0).any())

    @property
    def hidden_fixed(self) -> dict[Cell, str]:
        """The usual shapes of the fixed tiles that are out of sight."""
        return {cell: sides for cell, sides in FIXED.items() if self.hidden[cell]}

    @cached_property
    def hand_nearby(self) -> Array:
        """For each cell, from 0 to 1: its shadow and its fingertips reach further than a hand does."""
        hand = likelihood(self.covered / 3).astype(np.float32)
        return np.asarray(cv2.dilate(hand, np.ones((3, 3))) + hand) / 2

    @cached_property
    def faintness(self) -> int:
        """How many of the tiles in sight are unsure."""
        return int(((self.certainty < PROVEN) & ~self.unreadable).sum())

    @property
    def lean(self) -> Array:
        return self.close_up.lean if self.close_up else np.zeros((7, 7, 2))

    @cached_property
    def _screens(self) -> Array:
        """For each colour and cell, how far that pawn is before each of screening's parts of it."""
        return screens(likelihood(self.pawn_odds), self.lean)

    @cached_property
    def screened(self) -> Array:
        """For each cell, how far any pawn is on it or before it, from 0 to 1."""
        return np.asarray(self._screens.max((2, 3)))

    @cached_property
    def screened_doors(self) -> Array:
        return np.asarray(self._screens[..., 1:5].max(2))

    @cached_property
    def screened_feet(self) -> tuple[Array, Array]:
        """For each cell and colour: how far other pawns would hide its foot, and how far it leans over it."""
        others = ~np.eye(len(COLOURS), dtype=bool)
        return (self._screens[:, :, None, :, 0] * others).max(-1), self._screens[..., 5]

    @property
    def bare(self) -> list[Cell]:
        """Cells in plain sight with no tile on them."""
        sliding = self.slid.cells if self.slid else []
        return [cell for cell in cells_where((self.tile < 0) & ~self.hidden) if cell not in sliding]

    @property
    def unsure(self) -> list[Cell]:
        return cells_where((self.certainty < SURE) | self.unreadable)

    @property
    def unsure_in_sight(self) -> int:
        return len(self.unsure) - int(self.unreadable.sum())

    @property
    def unproven(self) -> list[Cell]:
        """Those that are unsure, by the stricter measure for a picture with no game to check it against."""
        return cells_where((self.certainty < np.where(self.anchors, SURE, PROVEN)) | self.unreadable)

    def confidence(self, cell: Cell) -> float:
        return 0.5 if self.unreadable[cell] else float(likelihood(self.certainty[cell]))

    def pawn_confidence(self, colour: str) -> float:
        return float(likelihood(self.odds_of(colour).max()))

    def odds_of(self, colour: str) -> Array:
        return np.asarray(self.pawn_odds[..., COLOURS.index(colour)])

    def likeliest(self, colour: str) -> Cell:
        return CELLS[int(self.odds_of(colour).argmax())]

    @property
    def pawns(self) -> dict[str, Cell]:
        return {c: self.likeliest(c) for c in COLOURS if self.odds_of(c).max() > A_PAWN}

    @property
    def homes(self) -> dict[str, Cell]:
        """The corner of each colour whose dot shows."""
        homes: dict[str, Cell] = {}
        pairs = [
            (self.dots[corner][i], colour, corner) for i, colour in enumerate(COLOURS) for corner in CORNERS
        ]
        for odds, colour, corner in sorted(pairs, reverse=True):
            if odds > -2 and colour not in homes and corner not in homes.values():
                homes[colour] = corner
        return homes
