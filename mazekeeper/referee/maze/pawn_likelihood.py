"""What a view says of pawns coming, going and standing, tile by tile.

In one picture a pawn may be faint, and a printed picture may pass for one. But a pawn that walks
changes two tiles, and then one of them looks less like it than before, and the other more.
"""

from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, COLOURS, CORNERS, Maze
from mazekeeper.referee.maze.backgrounds import Backgrounds, Foreground
from mazekeeper.referee.maze.falls import lying_across
from mazekeeper.referee.maze.models import MODELS, cues
from mazekeeper.referee.maze.tiles import TILES, Fits, ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.screening import bodies

IN_A_CORNER = np.array([cell in CORNERS for cell in CELLS])
OTHERS = ~np.eye(len(COLOURS), dtype=bool)[..., None]
APART = abs(np.array(CELLS)[:, None] - CELLS).max(-1)


@dataclass(frozen=True)
class PawnLikelihood:
    """Log-odds, by colour and then by the tile's id."""

    left: Array
    arrived: Array
    standing: Array  # on a hidden tile, as it was last seen
    reading: Array  # the reader's alone
    across: Array  # whether it may be lying here, and show on the next tile
    shown: Array  # whether the tile can be read, or the pawn shows on it all the same
    shown_since_push: Array  # the same, at any time since the last push
    changes: Array  # by id alone: how much the tile's look has changed
    piece: Array  # for each of the CELLS: that a piece of any colour has been put there
    foreground: Foreground
    usual: Array  # by colour alone: how plainly the pawn has lately shown where the record has it

    def without(self, origin: int, goal: int) -> "PawnLikelihood":
        """One pawn's going from this tile to that is no sign of another's."""
        left, arrived = self.left.copy(), self.arrived.copy()
        left[:, origin], arrived[:, goal] = left[:, origin].clip(None, 0), arrived[:, goal].clip(None, 0)
        return replace(self, left=left, arrived=arrived)

    def overruled(self, mistakes: Array) -> "PawnLikelihood":
        """The players have said that these are no pawns."""
        arrived = np.where(mistakes, -np.inf, self.arrived)
        return replace(self, arrived=arrived, standing=np.where(mistakes, -P.strongest, self.standing))


def readings(evidence: Evidence) -> Array:
    """For each colour and each of the CELLS: its foot, one nearby, its dot, and what else is before them."""
    parts = evidence.pawn_odds, evidence.near_pawn_odds, evidence.dots.clip(NOWHERE), *evidence.screened_feet
    return cues(*parts).reshape(len(CELLS), len(COLOURS), -1).swapaxes(0, 1)


def in_sight(evidence: Evidence) -> Array:
    """By colour, the CELLS that tell of that pawn. A hand may hide part of a tile, and not the pawn on it."""
    plain = (evidence.pawn_odds > P.firm + P.to_revise) & ~evidence.moving[..., None] & (not evidence.by_look)
    shown = ~evidence.unclear[..., None] | (evidence.hidden[..., None] & plain)
    return np.asarray(shown).reshape(len(CELLS), -1).T


def of_others(values: Array) -> Array:
    return np.asarray(np.where(OTHERS, values, -np.inf).max(1))


class PawnMemory:
    """How much each tile has looked like each pawn."""

    def __init__(self) -> None:
        self._last = np.full((len(COLOURS), TILES, 5), np.nan, np.float32)
        self._least = self._last.copy()
        self.standing = np.zeros((len(COLOURS), TILES))
        self.usual = np.full((len(COLOURS), 1), np.nan)  # each pawn's reading where the record has it
        self.seen_on = np.zeros((len(COLOURS), TILES), bool)  # lately, or since the record has had it there
        self.shown_since_push, self.stood_since_push, self.across = np.zeros((3, len(COLOURS), TILES), bool)
        self._flicker = np.zeros(TILES)  # how much each tile's look has changed lately
        self.backgrounds = Backgrounds()
        self._latest: tuple[tuple[object, ...], PawnLikelihood] | None = None

    def standing_cues(self, maze: Maze, evidence: Evidence, foreground: Foreground) -> Array:
        on_board, now = ids(maze), readings(evidence)
        foot, least = now[..., 0], np.fmin(self._least[:, on_board], now)
        best, hand = foot.max(1, keepdims=True), evidence.hand_nearby.ravel()
        usual, card = np.where(np.isnan(self.usual), best, self.usual), evidence.things[..., 0].ravel()
        rest = of_others(foot), least[..., 0], least[..., 2], best, usual, IN_A_CORNER, hand, card
        beside, afar = (np.where(cells, foot[:, None], NOWHERE).max(-1) for cells in (APART == 1, APART > 1))
        hands = (
            part.ravel() for part in (evidence.covered.clip(NOWHERE, 0), evidence.shaded, evidence.moving)
        )
        read = cues(*now.transpose(2, 0, 1), *rest, beside, afar, of_others(beside), *hands, evidence.by_look)
        return np.concatenate([read, foreground.cues], -1)

    def moving_cues(self, maze: Maze, fits: Fits, standing: Array, changes: Array) -> Array:
        on_board, evidence = ids(maze), fits.evidence
        now, pictured = readings(evidence), fits.pictured[on_board]
        gains = now - np.where(np.isnan(last := self._last[:, on_board]), NOWHERE * (np.arange(5) < 3), last)
        foot, (changes, came, went) = gains[..., 0], changes
        restless = changes @ ~evidence.unclear.ravel() / max((~evidence.unclear).sum(), 1)
        history = self._flicker[on_board], restless, fits.memory.setting[on_board, 1]
        entered = fits.memory.cells[on_board] == len(CELLS)
        pushed = fits.memory.cells[on_board] != np.arange(len(CELLS))
        # From low down, a pawn whose foot is hidden still shows against the tiles behind it.
        body = bodies(evidence.lean)
        length = body.sum(1)
        lines = (cue for b in (body, body.T) for cue in (b @ changes / (1 + length), foot @ b.T))
        own = *gains.transpose(2, 0, 1), of_others(foot), of_others(-foot), changes, came, went, pictured
        stirred = cues(*own, *history, entered, pushed, length, *lines)
        return np.concatenate([standing, stirred], -1)

    def likelihood(self, maze: Maze, fits: Fits) -> PawnLikelihood:
        if not self._latest or self._latest[0] != (fits, maze.tiles):
            self._latest = (fits, maze.tiles), self._likelihood(maze, fits)
        return self._latest[1]

    def _likelihood(self, maze: Maze, fits: Fits) -> PawnLikelihood:
        on_board, changes = ids(maze), fits.changes(maze)
        foreground = self.backgrounds.subtracted(maze, fits)
        standing = self.standing_cues(maze, fits.evidence, foreground)
        moving = self.moving_cues(maze, fits, standing, changes)
        clear, shown = ~fits.evidence.unclear.ravel(), in_sight(fits.evidence)

        def by_id(cells: Array, unseen: Array | float, shown: Array = shown) -> Array:
            tiles = np.full((*cells.shape[:-1], TILES), unseen)
            tiles[..., on_board] = np.where(shown, cells, tiles[..., on_board])
            return tiles

        stands, arrived = MODELS["standing"](standing), MODELS["arrived"](moving)
        earlier = self.across[:, on_board]
        across, stands, arrived = lying_across(fits.evidence, stands, arrived, foreground.size, earlier)
        # A pawn that is beyond doubt in sight is hardly under a hand as well.
        plain = (stands * shown).max(1, keepdims=True) > 2 * P.firm
        return PawnLikelihood(
            left=by_id(MODELS["left"](moving), self.standing.clip(None, 0)),
            arrived=by_id(arrived, -np.inf),
            standing=by_id(stands, self.standing.clip(None, np.where(plain, P.firm, np.inf))),
            reading=by_id(standing[..., 0], NOWHERE),
            across=by_id(across, self.across),
            shown=by_id(shown, False),
            shown_since_push=self.shown_since_push.copy(),
            changes=by_id(changes[0], self._flicker, clear),
            piece=np.where(foreground.known, foreground.piece, changes[1]),
            foreground=foreground,
            usual=self.usual[:, 0].copy(),
        )

    def learn(self, maze: Maze, fits: Fits, likelihood: PawnLikelihood, idle: Set[str] = frozenset()) -> None:
        """The `idle` pawns have had no walk to make between the last view and the last push."""
        evidence, on_board = fits.evidence, ids(maze)
        recorded = np.array([maze.under(c).id if c in maze.pawns else -1 for c in COLOURS])[:, None]
        on_record, left = recorded == np.arange(TILES), likelihood.left
        all_there = bool((likelihood.standing >= left.clip(0))[on_record].all())
        self.backgrounds.learn(maze, fits, likelihood.foreground, left[:, on_board].max(0), all_there)
        shown = likelihood.shown[:, on_board, None]
        self._last[:, on_board] = np.where(shown, readings(evidence), self._last[:, on_board])
        self._least = np.fmin(self._least, self._last)
        self._last[:, maze.spare.id] = self._least[:, maze.spare.id]  # a pawn that was on it is taken off
        in_place = (self.standing > P.firm) & np.isin(COLOURS, [*idle])[:, None]
        self.standing, self.across = likelihood.standing, likelihood.across
        self.seen_on &= on_record
        traces = self._last[..., 1] > NOWHERE
        if fits.memory.cells[maze.spare.id] != len(CELLS):  # a walker missing at a push may be anywhere
            self.seen_on &= traces | in_place
            self.shown_since_push[:] = self.stood_since_push[:] = False
        self.seen_on |= (self.standing > 0) & traces
        self.shown_since_push |= likelihood.shown
        self.stood_since_push |= likelihood.shown & (self.standing > 0)
        self._flicker += P.learning * (likelihood.changes - self._flicker)
        for colour, cell in maze.pawns.items():
            i, foot = COLOURS.index(colour), evidence.odds_of(colour)[cell]
            gone = foot <= NOWHERE or self.standing[i].max() > self.standing[i, maze.tiles[cell].id] + P.firm
            if not (evidence.unclear[cell] or (gone and self.usual[i, 0] > 0)):
                usual = np.nan_to_num(self.usual[i], nan=foot)
                self.usual[i] = usual + P.learning * (foot - usual)
