"""What two photos, taken from anywhere, say of each tile and pawn."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, COLOURS, Arrow
from mazekeeper.referee.maze.models import MODELS, cues
from mazekeeper.referee.maze.pawn_likelihood import IN_A_CORNER, of_others, readings
from mazekeeper.referee.maze.tiles import QUARTERS, TURNED, doors
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence, with_neighbours
from vision.maze.pieces import figures
from vision.maze.screening import bodies
from vision.maze.thumbnails import PAINTS, likenesses, paints

FOOT, PIECE = 0, 7  # among a pawn's cues


@dataclass(frozen=True)
class Still:
    """One photo, cell by cell in the order of CELLS."""

    sides: Array  # the log-odds of each being open
    thumbnails: Array
    looks: Array  # of any piece that stands there
    pawns: Array  # cues, for each colour
    at_hand: Array  # a hand or a fingertip is on it or beside it, and may be holding a pawn
    bodies: Array  # how far a pawn on it would be before each other cell

    @classmethod
    def of(cls, evidence: Evidence) -> Still:
        seen = figures(evidence, len(QUARTERS))
        assert seen
        feet, looks = readings(evidence), seen.looks.reshape(len(CELLS), -1)
        foot, piece = feet[..., 0], seen.odds.ravel()
        hues = PAINTS @ (looks[:, :3] + looks[:, 3:]).T
        runner_up, best = np.sort(foot, 1)[:, -2:].T[..., None]
        rival = np.asarray(np.where(foot == best, runner_up, best))
        thumbnails = evidence.tile_thumbnails.reshape(len(CELLS), *evidence.tile_thumbnails.shape[2:])
        own = (
            of_others(foot),
            rival,
            piece,
            seen.plain.ravel(),
            hues,
            of_others(hues),
            *paints(thumbnails),
        )
        setting = IN_A_CORNER, np.hypot(*evidence.lean.T).T.ravel(), evidence.things[..., 0].ravel()
        pawns = cues(*feet.transpose(2, 0, 1), *own, *setting).swapaxes(0, 1)
        at_hand = with_neighbours(evidence.covered > -P.firm).ravel()
        return cls(doors(evidence), thumbnails, looks, pawns, at_hand, bodies(evidence.lean))

    def turned(self, quarters: int) -> Still:
        """With cell (0, 0) so many corners further clockwise."""
        order = np.rot90(np.arange(len(CELLS)).reshape(7, 7), quarters).ravel()
        sides, thumbnails = self.sides[order][:, TURNED[-quarters]], self.thumbnails[order]
        rest = self.looks[order], self.pawns[order], self.at_hand[order], self.bodies[order][:, order]
        return Still(sides, np.rot90(thumbnails, quarters, (1, 2)), *rest)


def agreement(one: Array, other: Array) -> Array:
    """The log-odds that two readings of a tile's sides are of the same tile, lying the same way."""
    return np.asarray(
        np.log(1 + 1e-9 + np.tanh(one / 2, dtype=float) * np.tanh(other / 2, dtype=float)).sum(-1)
    )


def origins(arrow: Arrow | None) -> tuple[Array, Array]:
    """For each of the CELLS: where a pawn on it was before this push, and whether that was the same tile."""
    came = np.array([CELLS.index(arrow.opposite.carries(cell) if arrow else cell) for cell in CELLS])
    return came, np.array([not arrow or cell != arrow.cells[0] for cell in CELLS])


def pawn_cues(before: Still, after: Still, came: Array, same: Array) -> tuple[Array, Array]:
    """By colour and by the cell in the second photo: with the first's cues first, and the other way round.

    Each cell is compared with the one that it `came` from, which as a rule had the `same` tile.
    """
    alike = [likeness[:, 0].diagonal() for likeness in likenesses(before.thumbnails[came], after.thumbnails)]
    shared = [same, *(cue * same for each in alike for cue in (each, each - np.median(each)))]
    shared.append(np.linalg.norm(before.looks[came] - after.looks, axis=-1))
    photos, halves = ((before.pawns[came], before.looks[came]), (after.pawns, after.looks)), []
    for (pawns, looks), (others, other_looks) in photos, photos[::-1]:
        # A pawn looks much the same in both, wherever it stands.
        likeliest = other_looks[(others[..., FOOT] + others[..., PIECE].clip(None, P.firm)).argmax(0)]
        unlike = np.linalg.norm(looks - likeliest[:, None], axis=-1)
        halves.append(np.concatenate([pawns.swapaxes(0, 1), unlike[..., None]], -1))
    common = np.repeat(cues(*shared)[None], len(COLOURS), 0)
    return np.concatenate([*halves, common], -1), np.concatenate([*halves[::-1], common], -1)


def pawn_odds(before: Still, after: Still, came: Array, same: Array) -> tuple[Array, Array, Array]:
    """By colour and by the cell in the second photo: that the pawn left it, came to it, and stayed on it."""
    forwards, backwards = pawn_cues(before, after, came, same)
    stayed = (MODELS["in both"](forwards) + MODELS["in both"](backwards)) / 2
    return MODELS["in one"](forwards), MODELS["in one"](backwards), stayed
