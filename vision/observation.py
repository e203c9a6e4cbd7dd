"""What the eye tells the referee, in any game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

import numpy as np

from calibration.grid import Grid
from common.arrays import Picture

Evidence = TypeVar("Evidence", covariant=True)  # what one view says, in the terms of one kind of board
DARK = 24  # of 255, in the brightest parts


class Trouble(StrEnum):
    """Why a board cannot be played on."""

    BLACK = "black"
    DARK = "dark"
    NO_BOARD = "no-board"
    SMALL_BOARD = "small-board"
    CUT_OFF = "cut-off"
    NOT_LAID_OUT = "not-laid-out"
    COVERED = "covered"
    UNREADABLE = "unreadable"


# Only the family can mend these, so they are told, while play is followed as well as it can be.
POOR_VIEWS = Trouble.CUT_OFF, Trouble.UNREADABLE


@dataclass(frozen=True)
class Observation(Generic[Evidence]):
    """With neither evidence nor trouble, something has begun to move."""

    t: float
    evidence: Evidence | None = None
    trouble: Trouble | None = None
    source: tuple[Picture, Grid] | None = None  # the first time that a view is read
    fleeting: bool = False  # something is moving, so it holds for this moment only
    missing: int = 0  # tiles, of a board that is not laid out


def why_no_board(picture: Picture) -> Trouble:
    brightest = np.percentile(picture[::8, ::8].max(2), 98)
    return Trouble.BLACK if brightest < 3 else Trouble.DARK if brightest < DARK else Trouble.NO_BOARD
