"""Judging one turn from a photo before it and a photo after it.

Scores are log-odds, as in a game. But whoever asks has a doubt, so a pawn's foul starts with no cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

import numpy as np
from numpy import logaddexp

from common.arrays import Array
from common.network import likelihood
from engine.maze import CELLS, COLOURS, OPPOSITE, SHAPES, SIDES, STEPS, Arrow, Cell, Maze
from mazekeeper.referee.maze.pushes import every_run
from mazekeeper.referee.maze.stills import Still, agreement, origins, pawn_odds
from mazekeeper.referee.maze.tiles import QUARTERS, TILES, TURNED
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import OPENINGS, RARITY

ANYWHERE = np.log(len(CELLS))


class Doubt(StrEnum):
    """Why two photos settle nothing."""

    NO_TURN = "no-turn"
    SEVERAL_TURNS = "several-turns"
    WHICH_PUSH = "which-push"
    TILE = "unsure-tile"
    NO_PAWN = "no-pawn"
    PAWN = "unsure-pawn"
    PATH = "unsure-path"
    HAND = "hand"


@dataclass(frozen=True)
class Judgement:
    quarters: int  # by which the second photo is turned
    maze: Maze  # after the turn; its pawns are left out
    rule: str | None = None
    doubt: Doubt | None = None
    player: str | None = None
    arrow: Arrow | None = None
    origin: Cell | None = None  # of the player's walk
    to: Cell | None = None
    pawn: str | None = None  # that the foul or the doubt is about
    cells: Sequence[Cell] = ()  # where it shows; a pawn's are where it was and where it is


Suspicion = tuple[float, Judgement]  # a foul, after how much better it fits than any lawful turn


def _runs(before: Still, after: Still) -> list[tuple[float, int, tuple[Arrow, ...]]]:
    """The two likeliest ways to turn the second photo and to push, with their scores."""
    runs, places = every_run()
    costs = P.push * np.array([abs(len(run) - 1) * (1 + bool(run)) for run in runs])  # one is expected
    table, scores = np.zeros((2 * TILES, len(CELLS))), []
    for quarters in QUARTERS:
        table[: len(CELLS)] = agreement(before.sides[:, None], after.turned(quarters).sides).clip(
            -P.foul - P.to_revise
        )
        scores.append(table.take(places).sum(1) - costs)
    best = zip(*np.unravel_index(np.argsort(-np.ravel(scores))[:2], np.shape(scores)), strict=True)
    return [(scores[quarters][run], int(quarters), runs[run]) for quarters, run in best]


def _turned(was: Array, now: Array) -> tuple[float, list[Cell]]:
    """How much better the tiles fit if some were turned or two swapped, and which."""
    same, otherwise = agreement(was, now), agreement(was[:, TURNED][:, :, None], now).max(1)
    odd = np.flatnonzero(same < 0).tolist()
    gains = [(otherwise[at, at] - same[at] - P.foul, [at]) for at in odd if otherwise[at, at] > 0]
    gains += [
        (otherwise[one, other] + otherwise[other, one] - same[one] - same[other] - P.foul, [one, other])
        for one, other in combinations(odd, 2)
        if min(otherwise[one, other], otherwise[other, one]) > 0
    ]
    gain, cells = max(gains, default=(0.0, []))
    return gain, [
        CELLS[at] for at in sorted({*cells, *(at for more, ats in gains if more > P.to_accuse for at in ats)})
    ]


def _walkable(sides: Array) -> Array:
    """For each two of the CELLS, the log-likelihood that the likeliest path between them is open."""
    shut, walls = logaddexp(0, -sides), np.where(np.eye(len(CELLS)), 0, np.inf)
    for at, (row, column) in enumerate(CELLS):
        for side, (down, across) in STEPS.items():
            if (beyond := (row + down, column + across)) in CELLS:
                to = CELLS.index(beyond)
                walls[at, to] = shut[at, SIDES.index(side)] + shut[to, SIDES.index(OPPOSITE[side])]
    for via in range(len(CELLS)):
        walls = np.minimum(walls, walls[:, [via]] + walls[via])
    return -walls


def _seems(others: Array, bodies: Array) -> Array:
    """For each photo: the odds that a pawn on one cell seems to stand on each, given the others' log-odds.

    Where another on its tile hides its foot, it seems to stand on the tile that it leans over.
    """
    left, came, stayed = others.max(1)
    shared = likelihood(logaddexp([left, came], stayed) - ANYWHERE)
    return np.asarray(np.eye(len(CELLS)) + shared[..., None] * bodies * np.exp(-P.out_of_sight))


def _total(scores: Array) -> float:
    return float(logaddexp.reduce(scores, None))


class _Pawn:
    """All that one colour may have done. Tables are by the cell that it left and the one that it came to."""

    def __init__(self, odds: Array, seems: Array, walkable: Array, arrow: Arrow | None) -> None:
        (left, came, stayed), elsewhere = odds, ~np.eye(len(CELLS), dtype=bool)
        seen = np.where(elsewhere, left[:, None] + came, np.diag(stayed)) - ANYWHERE
        stood = np.log(seems[0] @ np.exp(seen) @ seems[1].T)
        self.walks = stood + walkable - logaddexp.reduce(walkable, 1)[:, None]
        self.leaps = np.where(elsewhere, seen - ANYWHERE, -np.inf)
        if arrow:  # one that was pushed out, and not yet carried round, seems to stand at the line's end
            self.leaps[CELLS.index(arrow.cells[0]), CELLS.index(arrow.cells[-1])] = -np.inf
        self.trespasses = self.leaps + np.log1p(1e-9 - np.exp(walkable))
        # It may have no player, or be in a hand or beside the board in one photo.
        self.away = _total(np.r_[0, np.r_[left, came] - ANYWHERE - P.lift_out_of_turn - P.out_of_sight])
        self.idle = _total(np.r_[self.away, stood.diagonal()])

    @staticmethod
    def likeliest(table: Array) -> tuple[Cell, Cell, float]:
        """From where to where, and the log-odds of its ending there."""
        ends = logaddexp.reduce(table, 0)
        to = int(ends.argmax())
        return CELLS[table[:, to].argmax()], CELLS[to], float(ends[to] - _total(np.delete(ends, to)))


def _walked(found: Judgement, pawn: _Pawn) -> tuple[Judgement, Suspicion]:
    """The mover's likeliest walk along a path, and its likeliest move along none."""
    lawful, unlawful, missing = _total(pawn.walks), _total(pawn.trespasses), pawn.away - P.lift_out_of_turn
    origin, to, _ = pawn.likeliest(pawn.trespasses)
    foul = replace(found, rule="no-path", origin=origin, to=to, pawn=found.player, cells=(origin, to))
    origin, to, sureness = pawn.likeliest(pawn.walks)
    found = replace(found, origin=origin, to=to)
    if missing > lawful or sureness < P.tie:
        found = replace(found, doubt=Doubt.NO_PAWN if missing > lawful else Doubt.PAWN, pawn=found.player)
    return found, (unlawful - logaddexp(lawful, missing), foul)


def _pawns(found: Judgement, pawns: dict[str, _Pawn]) -> tuple[Judgement, list[Suspicion]]:
    busy = {c: logaddexp(_total(p.walks), _total(p.trespasses) - P.foul) - p.idle for c, p in pawns.items()}
    if found.arrow and not found.player and max(busy.values()) > 0:
        found = replace(found, player=max(busy, key=busy.__getitem__))
    suspicions = []
    if found.arrow and found.player:
        found, trespass = _walked(found, pawns.pop(found.player))
        suspicions.append(trespass)
    for colour, pawn in pawns.items():
        foul = replace(found, rule="out-of-turn", pawn=colour, cells=pawn.likeliest(pawn.leaps)[:2])
        suspicions.append((_total(pawn.leaps) - pawn.idle, foul))
    return found, suspicions


def judge(before: Still, after: Still, player: str | None = None, closed: Arrow | None = None) -> Judgement:
    """Cells and arrows are named as in the first photo. Unless told the `player`, it is whoever walked."""
    (score, quarters, run), (runner_up, _, other_run) = _runs(before, after)
    after, arrow = after.turned(quarters), run[0] if len(run) == 1 else None
    came, same = origins(arrow)
    was = before.sides[came] * same[:, None]
    sides, odd = was + after.sides, agreement(was, after.sides) < -P.firm
    shapes = np.array(SHAPES)[(sides @ OPENINGS.T - RARITY).argmax(1)].reshape(7, 7).tolist()
    found = Judgement(quarters, Maze.of(shapes, {}), player=player)
    if run[1:] or odd.sum() > P.most_pushes:
        return replace(found, doubt=Doubt.SEVERAL_TURNS)
    if score - runner_up < (P.to_accuse if closed in (arrow, *other_run) else P.to_revise):
        return replace(found, doubt=Doubt.WHICH_PUSH)

    walkable = _walkable(sides)
    odds = np.array(pawn_odds(before, after, came, same), float)
    bodies = np.array([before.bodies[came][:, came], after.bodies])
    pawns = {
        colour: _Pawn(odds[:, i], _seems(np.delete(odds, i, 1), bodies), walkable, arrow)
        for i, colour in enumerate(COLOURS)
    }
    found, suspicions = _pawns(replace(found, arrow=arrow), pawns)
    if arrow and arrow == closed:
        return replace(found, rule="reversal", doubt=None, pawn=None, cells=arrow.cells)
    lead, cells = _turned(was, after.sides)
    suspicions.insert(0, (lead, replace(found, rule="tile-turned", pawn=None, cells=cells)))
    if foul := next((foul for lead, foul in suspicions if lead > P.to_accuse), None):
        held = any((before.at_hand[came] | after.at_hand)[CELLS.index(cell)] for cell in foul.cells)
        return replace(foul, rule=None, doubt=Doubt.HAND) if held else replace(foul, doubt=None)
    lead, foul = max(suspicions, key=lambda suspicion: suspicion[0])
    if lead > P.to_accuse - P.to_revise:
        doubt = {"tile-turned": Doubt.TILE, "no-path": Doubt.PATH}.get(foul.rule or "", Doubt.PAWN)
        return replace(foul, rule=None, doubt=doubt)
    if found.to and after.at_hand[CELLS.index(found.to)]:
        return replace(found, doubt=Doubt.HAND)
    if (changed := agreement(was, after.sides) < -2 * P.firm).any():
        return replace(found, doubt=Doubt.TILE, cells=[CELLS[at] for at in np.flatnonzero(changed)])
    return found if arrow else replace(found, doubt=Doubt.NO_TURN)
