"""Every way that a pawn may have gone, so that a later view can put an earlier one right.

This is Viterbi's algorithm. A pawn stands on one of the 50 tiles, or is lifted and bound for one.
For each of those places, the likeliest way of getting there is kept.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from common.arrays import Array
from engine.maze import COLOURS, Cell, Maze
from engine.maze.board import HINDSIGHT, Board
from engine.maze.hindsight import positions
from mazekeeper.referee.maze.pawn_likelihood import PawnLikelihood
from mazekeeper.referee.maze.tiles import TILES
from mazekeeper.referee.parameters import PARAMETERS as P

STANDING, LIFTED = 0, 1
EVERY = np.arange(TILES)
UNKNOWN = -1


@dataclass(frozen=True)
class Leg:
    """The time between two pushes."""

    shifts: int
    maze: Maze
    walkers: frozenset[str] = frozenset()
    anyones: bool = False  # the mover has stayed put, and the shift may have been another's
    order: Mapping[str, Cell | None] = field(default_factory=dict)  # where the book has sent pawns

    def moves(self, colour: str) -> bool:
        return colour in self.walkers or colour in self.order

    def sends(self, colour: str) -> Array:
        """The tiles on which the book's order lets this pawn be put."""
        cell = self.order.get(colour)
        return np.asarray(self.maze.tiles[cell].id == EVERY if cell else np.full(TILES, colour in self.order))

    @cached_property
    def walks(self) -> Array:
        """The log-odds of going from each tile to each other, by id."""
        parts = EVERY + TILES
        for cell, tile in self.maze.tiles.items():
            if parts[tile.id] >= TILES:
                parts[[self.maze.tiles[near].id for near in self.maze.reach(cell)]] = tile.id
        return np.asarray(np.where(parts[:, None] == parts, -P.walk, -np.inf) + P.walk * np.eye(TILES))


def legs(board: Board, since: int, order_unsure: bool = False) -> list[Leg]:
    """From the time when so many shifts had been made, until now."""
    mazes, turns = positions(board), [None, *board.earlier]
    if board.open_turn:
        mazes, turns = [*mazes, board.maze], [*turns, board.open_turn]
    walkers = [[turn.player] if turn else [] for turn in turns[:-1]]
    walkers.append([colour for colour in board.seats if board.may_walk_from(colour)])
    anyones = (
        bool(order_unsure and turn and maze.pawns[turn.player] == turn.origin)
        for turn, maze in zip(turns, mazes, strict=True)
    )
    counts = range(board.shifts + 1 - len(mazes), board.shifts + 1)
    every = (Leg(*leg) for leg in zip(counts, mazes, map(frozenset, walkers), anyones, strict=True))
    return [leg for leg in every if leg.shifts >= min(since, board.shifts)]


@dataclass
class PawnTrack:
    """Each array starts with STANDING or LIFTED, and then the tile's id."""

    colour: str
    leg: Leg
    odds: Array
    past: Array  # the tile under the pawn before each of the latest pushes, and now
    fouled: Array  # it got here against the rules, since the last push
    owed: Array  # the tile that it left, until that can be seen

    @classmethod
    def begun(cls, colour: str, leg: Leg, odds: Array) -> PawnTrack:
        """With the log-odds of standing on each tile, and no past."""
        odds = np.array([np.where(leg.maze.spare.id == EVERY, -np.inf, odds), np.full(TILES, -np.inf)])
        unknown = np.full((*odds.shape, HINDSIGHT + 2), UNKNOWN)
        return cls(colour, leg, odds, unknown, np.zeros(odds.shape, bool), unknown[..., 0].copy())

    def scores(self, standing: Array) -> Array:
        """With what the last view says of each pawn's standing on each tile."""
        return np.asarray(
            self.odds + np.array([standing[COLOURS.index(self.colour)], np.full(TILES, -P.out_of_sight)])
        )

    def likeliest(self, standing: Array) -> int:
        """The tile on which it stands, or for which it is bound."""
        return int(self.scores(standing).max(0).argmax())

    def followed(self, onwards: Sequence[Leg], likelihood: PawnLikelihood) -> PawnTrack:
        """The track after these legs, at the end of which the view gave this likelihood."""
        known = self.past.copy(), self.fouled.copy(), self.owed.copy()
        track, i = (
            PawnTrack(self.colour, self.leg, self.odds - self.odds.max(), *known),
            COLOURS.index(self.colour),
        )
        track._lift(likelihood.left[i], likelihood.shown[i], any(leg.moves(self.colour) for leg in onwards))
        for leg in onwards:
            track._enter(leg)
        track._put_down(likelihood.arrived[i])
        # The same view again says little, but what plainly shows, or plainly does not, tells in the end.
        standing = likelihood.standing[i] * likelihood.shown[i]
        there, not_there = np.minimum(standing, likelihood.reading[i]) - P.firm, -standing - P.firm
        track.odds[STANDING] += P.learning * (there.clip(0) - not_there.clip(0))
        return track

    def _lift(self, left: Array, shown: Array, in_turn: bool) -> None:
        self.odds[LIFTED] -= P.tie * shown
        due = (self.owed != UNKNOWN) & shown[self.owed]
        self.odds += left[self.owed] * due
        self.owed[due | (self.owed == self.leg.maze.spare.id)] = UNKNOWN
        leaving = self.odds[STANDING] + left - (P.tie if in_turn else P.lift_out_of_turn)
        unwatched = self._offer(LIFTED, leaving, (STANDING, EVERY)) & ~shown
        self.owed[LIFTED, unwatched] = EVERY[unwatched]

    def _put_down(self, arrived: Array) -> None:
        self._offer(STANDING, self.odds[LIFTED] + arrived, (LIFTED, EVERY))
        # Each tile keeps one way, so a foul may not crowd out a lawful one that the policy would prefer.
        fouls = self.odds[LIFTED].max() + arrived - P.foul
        fouls[(fouls < self.odds[STANDING] + P.to_accuse) & ~self.fouled[STANDING]] = -np.inf
        self.fouled[STANDING] |= self._offer(STANDING, fouls, self._best(LIFTED))
        self.fouled[:, self.leg.maze.under(self.colour).id] = False
        self.fouled &= ~self.leg.sends(self.colour)
        self.past[..., -1] = np.where(self.fouled, self.past[..., -1], EVERY)

    def _best(self, state: int) -> tuple[int, Array]:
        return state, np.full(TILES, self.odds[state].argmax())

    def _offer(self, state: int, odds: Array, source: tuple[int, Array]) -> Array:
        """Take each of these ways to a tile that is likelier than the known one."""
        better = np.asarray(odds > self.odds[state])
        came = source[0], source[1][better]
        self.odds[state, better] = odds[better]
        for known in self.past, self.fouled, self.owed:
            known[state, better] = known[came]
        return better

    def _enter(self, leg: Leg) -> None:
        fell, entered = leg.maze.spare.id, self.leg.maze.spare.id
        if fell != entered or leg.shifts != self.leg.shifts:
            self.odds[:, self.leg.maze.under(self.colour).id] += P.tie
            self.odds[LIFTED] -= P.out_of_sight * (fell != entered)
            self.past[..., -1], self.fouled[:] = EVERY, False
            columns = np.arange(self.past.shape[-1]) + leg.shifts - self.leg.shifts
            known = (columns >= 0) & (columns < len(columns))
            self.past = np.where(known, self.past[..., columns * known], UNKNOWN)
        if fell != entered:  # a pawn that is pushed off is carried round
            for state in STANDING, LIFTED:
                riding = np.where(entered == EVERY, self.odds[state, fell], -np.inf)
                self._offer(LIFTED, riding, (state, np.full(TILES, fell)))
            self.odds[:, fell] = -np.inf
        if leg.anyones or self.colour in leg.walkers:
            ways = self.odds[LIFTED, :, None] + leg.walks
            self._offer(LIFTED, ways.max(0), (LIFTED, ways.argmax(0)))
        # Wherever the record has it, it may be put: that mends a foul. So it may where the book has sent it.
        recorded = np.where(leg.maze.under(self.colour).id == EVERY, -P.foul, -np.inf)
        ways = np.where(leg.sends(self.colour), -P.walk, recorded)
        put = self._offer(LIFTED, self.odds[LIFTED].max() + ways, self._best(LIFTED))
        self.past[LIFTED, put] = UNKNOWN  # such a way says nothing against the record
        self.leg = leg
