"""What the reading network takes and gives. Training and reading both go by this."""

from functools import lru_cache

import numpy as np

from calibration.grid import MARGIN, Grid
from common.arrays import Array
from engine.maze import COLOURS

PIXELS = 48  # to a tile, in the flat view
STRIDE = 8  # pixels to a spot, the unit of the network's answer
SPOTS = round((7 + 2 * MARGIN) * PIXELS / STRIDE)  # across the flat view
PER_TILE = PIXELS // STRIDE

_ALONG = (np.arange(SPOTS) + 0.5) / PER_TILE - MARGIN
PLACES = np.stack(np.meshgrid(_ALONG, _ALONG), axis=-1)  # each spot, in board coordinates

# The answer's layers. All but PHASE are log-odds.
OPEN = slice(0, 4)  # the tile here is open to the north, east, south, west
PHASE = slice(4, 8)  # cosine and sine of the way from the tile's centre, in x and then in y
TILE = 8  # a tile lies here
COVERED = 9  # a hand, or something as large, is in the way
MARKS = (*COLOURS, *(f"{colour} home" for colour in COLOURS), "card", "gem")
FEET = slice(10, 14)  # a pawn of each colour stands here
HOMES = slice(14, 18)  # the dot of each colour is printed here
THINGS = slice(18, 20)  # an object card, a gem
COUNT = 20


@lru_cache(maxsize=2)
def leaning(grid: Grid) -> Array:
    """The two channels that tell the network which way a pawn at each spot leans."""
    return np.clip(grid.lean(PLACES), -2, 2).transpose(2, 0, 1).astype(np.float32)


# The answer of the network for pieces, which knows no pawn by its colour. All but LOOK are log-odds.
PIECE = 0  # a piece stands here
PLAIN = 1  # it is plainly red, yellow, green or blue
DOTS = slice(2, 6)  # this tile's dot has each colour, however little of it shows
LOOK = slice(6, 12)  # the square roots of the piece's blue, green and red, from -1 to 1: below, then on top
PIECE_COUNT = 12
