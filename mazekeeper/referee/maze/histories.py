"""The decoder: the likeliest histories of a view, each with a score in log-odds.

Given the pushes, the pawns are independent, so each run of pushes is joined with each pawn's best track.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from common.arrays import Array
from engine.core.errors import IllegalMove
from engine.maze import COLOURS, Cell, Maze, Tile
from engine.maze.board import Board
from engine.maze.hindsight import positions
from engine.maze.hints import Push
from engine.maze.moves import CorrectTiles, MovePawn, Retrace, Walk
from mazekeeper.referee.maze import doubts, pushes
from mazekeeper.referee.maze.pawn_likelihood import PawnLikelihood
from mazekeeper.referee.maze.pawn_tracks import STANDING, UNKNOWN, Leg, PawnTrack, legs
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.pushes import Run
from mazekeeper.referee.maze.tiles import TILES, Fits, ids
from mazekeeper.referee.maze.walks import MoveSequence, before, best_sequence, takes_back
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence, with_neighbours


@dataclass(frozen=True)
class History:
    score: float
    run: Run
    sequence: MoveSequence  # its legal part
    seen: Mapping[str, Cell]  # every pawn that is not lifted or hidden
    turned: Mapping[Cell, Tile] = field(default_factory=dict)  # or swapped
    lost: Sequence[Cell] = ()  # tiles that were laid afresh
    order_unsure: bool = False

    @property
    def astray(self) -> list[str]:
        return self.sequence.astray(self.seen)

    @property
    def lawful(self) -> bool:
        return not (self.sequence.left or self.turned or self.lost or self.astray)

    @property
    def merit(self) -> float:
        """The policy goes by this: a false accusation spoils a game more than a missed foul."""
        return self.score - P.to_accuse * (not self.lawful)


@dataclass(frozen=True)
class _End:
    """Where one of a pawn's tracks ends."""

    score: float
    cell: Cell | None  # None if it is lifted or hidden
    fouled: bool
    past: tuple[Cell, ...]  # its earlier places, if the record has others
    glimpsed: bool = False  # faintly, and with a hand in view, so that it may be a fingertip


def histories(
    board: Board, fits: Fits, pawns: Pawns, glimpsed: tuple[Push, ...] = (), every: bool = False
) -> list[History]:
    """The best first. Unless `every` is asked for, runs are tried while one might clear somebody."""
    found: list[History] = []
    for run in pushes.runs(board.maze, fits, glimpsed):
        if found and not every:
            best = max(found, key=lambda history: history.merit)
            excuse = 0 if best.lawful else P.foul + P.lift_out_of_turn + P.to_accuse
            if run.score < found[0].run.score - P.firm - excuse:
                break
        found += _of_run(board, run, fits, pawns)
    return sorted(found, key=lambda history: -history.merit)


def _of_run(board: Board, run: Run, fits: Fits, pawns: Pawns) -> Iterator[History]:
    pushed = best_sequence(board, run.pushes, {})
    onwards = []
    if run.pushes:
        onwards = legs(pushed.board, board.shifts + 1, pawns.order.unsure)
        onwards.append(Leg(pushed.board.shifts, run.maze))
    tracks, likelihood = pawns.followed(board, onwards, fits)
    guessed = {colour for colour in tracks if doubts.never_seen(board, colour, pawns)}
    ends = {c: _ends(board, run.maze, tracks[c], likelihood, fits.evidence, c in guessed) for c in tracks}
    score = run.score - P.foul * len(pushed.left)
    clean = {colour: pair[0] for colour, pair in ends.items()}
    unpushed, lawful = _joined(board, run, score, clean, fits, pawns)
    yield lawful
    turn = pushed.board.open_turn
    if turn and len(pushed.left) == 1 and takes_back(pushed.board, *pushed.left[0]):
        # It is a take-back after all if the last walk was misread.
        origin = pushed.left[0][0].carries(turn.origin)
        odds = tracks[turn.player].scores(likelihood.standing)[STANDING, run.maze.tiles[origin].id]
        unwalked = clean | {turn.player: _End(odds, origin, False, ())}
        yield _joined(board, run, run.score, unwalked, fits, pawns)[1]
    against = pushes.misfits(run.maze, fits)
    turned, gain = pushes.turned_or_swapped(run.maze, fits, against)
    if turned and not run.pushes and all(map(fits.once_lay, turned.values())):  # the correction was wrong
        put_back = lawful.sequence.then(CorrectTiles({cell: tile.sides for cell, tile in turned.items()}))
        yield replace(lawful, score=lawful.score + gain - P.to_accuse, sequence=put_back)
    elif again := doubts.pushed_again(board, run.pushes, turned, fits):
        yield replace(lawful, score=lawful.score + gain, sequence=unpushed.followed_by(again, lawful.seen))
    elif turned:
        yield replace(lawful, score=lawful.score + gain, turned=turned)
    if lost := pushes.reshaped(run.maze, fits, against):
        afresh = lawful.score + sum(lost.values()) - P.lost  # and then the pushes are no more than chance
        yield History(afresh, run, MoveSequence((), board), lawful.seen, lost=list(lost))
    if any(fouled.score > fair.score for fair, fouled in ends.values()):
        best = {colour: max(pair, key=lambda end: end.score) for colour, pair in ends.items()}
        unpushed, history = _joined(board, run, score, best, fits, pawns)
        yield history
        for colour in [] if history.sequence.left else history.astray:
            to, after = history.seen[colour], history.sequence.board
            faint = likelihood.usual[COLOURS.index(colour)] < 0 and doubts.beside(run.maze.pawns[colour])[to]
            unsure = colour in guessed or doubts.from_a_rival(after, run.pushes, colour, to, pawns)
            misplaced = faint or (unsure and fits.evidence.odds_of(colour)[to] > 0)
            if excused := _excused(history, unpushed, colour, bool(misplaced), fits, pawns):
                yield (history := excused)
            elif unsure:  # too faint to correct the record by, which is no ground to accuse it
                others = {c: cell for c, cell in history.seen.items() if c != colour}
                yield (history := replace(history, seen=others))


def _ends(
    board: Board, maze: Maze, track: PawnTrack, likelihood: PawnLikelihood, evidence: Evidence, guessed: bool
) -> tuple[_End, _End]:
    """The best track with no foul in it, and the best with one. The record may only have `guessed`."""
    colour, i, mazes = track.colour, COLOURS.index(track.colour), positions(board)
    end = track.past.shape[-1] - (track.leg.shifts - board.shifts) - bool(board.open_turn)
    past = track.past[..., max(end - len(mazes), 0) : end]
    mazes = mazes[len(mazes) - past.shape[-1] :]
    differs = ((past != UNKNOWN) & (past != [earlier.under(colour).id for earlier in mazes])).any(-1)
    # An extra walk is no mistake, and nor is carrying out an order.
    differs &= bool(board.open_turn or not (board.may_walk_from(colour) or colour in board.order))
    scores = track.scores(likelihood.standing) - P.to_revise * differs
    # The record stands while the pawn may yet be under a hand, or in one.
    doubtful = track.owed != UNKNOWN
    doubtful[:, ids(maze)] |= (evidence.odds_of(colour) < 0).ravel() & evidence.hidden.any()
    scores -= P.strongest * (differs & doubtful)
    scores[STANDING, maze.under(colour).id] += P.to_revise / 2
    fouled = track.fouled & np.array([likelihood.shown[i], np.zeros(TILES, bool)])
    no_trace = evidence.near_pawn_odds[..., i] <= NOWHERE  # no ground to revise or accuse
    # Unless it is beyond doubt, the tile that it left must have been seen.
    unproven = (track.owed != UNKNOWN) & (likelihood.standing[i] <= 2 * P.firm)

    def best(scores: Array) -> _End:
        state, tile = at = np.unravel_index(scores.argmax(), scores.shape)
        cell = maze.find(int(tile)) if state == STANDING and likelihood.shown[i, tile] else None
        places = (m.find(was) or m.pawns[colour] for m, was in zip(mazes, past[at], strict=True))
        gone = cell and no_trace[cell] and (cell == maze.pawns[colour] or differs[at])
        # Beside the hand that hides where it stood, it may be no more than a fingertip.
        new_hand = track.owed[at] != UNKNOWN and likelihood.shown_since_push[i, track.owed[at]]
        touched = cell and (new_hand or unproven[at]) and with_neighbours(evidence.hidden)[cell]
        past_places = tuple(places) if differs[at] else ()
        glimpsed = bool(cell and evidence.hidden.any() and evidence.odds_of(colour)[cell] < P.to_revise)
        return _End(scores[at], None if gone or touched else cell, fouled[at], past_places, glimpsed)

    # A foul that also needs the record to be wrong is more likely a likeness of the pawn.
    found = guessed & (likelihood.reading[i] > P.firm)
    accusable = fouled & ~unproven & (~differs | found)
    accusable[:, ids(maze)] &= (doubts.unmistakable(track, maze, evidence, likelihood) & ~no_trace).ravel()
    fair = np.where(fouled, -np.inf, scores)
    accusable &= ~likelihood.across[i, fair[STANDING].argmax()]  # it may have fallen
    # A foul of which nobody can be accused must not make way for some wilder history.
    lawful = replace(best(fair), score=scores[~accusable].max())
    return lawful, best(np.where(accusable, scores, -np.inf))


def _joined(
    board: Board, run: Run, score: float, ends: Mapping[str, _End], fits: Fits, pawns: Pawns
) -> tuple[MoveSequence, History]:
    """What is put right before the pushes, and the whole history."""
    unpushed = MoveSequence((), board)
    for colour, end in ends.items():
        if end.cell and end.past and not end.fouled:
            retraced = unpushed.then(Retrace(colour, end.past))
            if not best_sequence(retraced.board, run.pushes, {colour: end.cell}).astray({colour: end.cell}):
                unpushed = retraced
    seen = {colour: end.cell for colour, end in ends.items() if end.cell}
    sequence = unpushed.followed_by(run.pushes, seen)
    for colour in [] if sequence.left else sequence.astray(seen):
        end, to = ends[colour], seen[colour]
        walked = not (end.fouled or end.glimpsed) and sequence.board.could_have_shifted(colour, to)
        if walked and (reseat := doubts.as_the_mover(sequence.board, colour, seen, fits, pawns)):
            sequence = sequence.then(reseat, Walk(colour, to))
    obeying = {colour for colour, _ in sequence.board.order.items() & seen.items()}  # ahead of the others
    unexplained = [c for c in sequence.astray(seen) if not (ends[c].fouled or c in obeying)]
    seen = {colour: cell for colour, cell in seen.items() if colour not in unexplained}
    score += sum(end.score for end in ends.values())
    return unpushed, History(score, run, sequence, seen, order_unsure=pawns.order.unsure)


def _excused(
    history: History, unpushed: MoveSequence, colour: str, misplaced: bool, fits: Fits, pawns: Pawns
) -> History | None:
    """The history with a mistake of the referee's in place of this pawn's foul, if that is likelier."""
    sequence, board, to = history.sequence, history.sequence.board, history.seen[colour]
    if misplaced:  # it was not where the record had it
        return replace(history, sequence=sequence.then(MovePawn(colour, to)))
    score = history.score + P.foul - P.walk
    walks, stood = [(sequence, ()), (unpushed, history.run.pushes)], board.maze.pawns[colour]
    if reseat := doubts.as_the_mover(board, colour, history.seen, fits, pawns):
        if board.could_have_shifted(colour, to):
            return replace(history, score=score, sequence=sequence.then(reseat, Walk(colour, to)))
        if board.could_have_shifted(colour, stood):
            walks.append((sequence.then(reseat), ()))
        elif to in board.maze.reach(stood) and pawns.order.led_by(colour, board, within=P.to_revise):
            # Two have walked, and no earlier walk says which of them shifted.
            return replace(history, score=score, sequence=sequence.then(MovePawn(colour, to)))
    for so_far, rest in walks:
        if origin := so_far.board.may_walk_from(colour):
            shut, doors = doubts.weakest_walls(
                so_far.board.maze, origin, before(to, rest), history.run.maze, fits
            )
            with suppress(IllegalMove):  # one of the pushes may put that tile in again as it was
                if doors and shut < P.firm:
                    retold = so_far.then(CorrectTiles(doors)).followed_by(rest, history.seen)
                    return replace(history, score=score - shut, sequence=retold)
    return None
