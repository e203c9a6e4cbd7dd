"""The decoder: the likeliest histories of a view, each with a score in log-odds.

Given the pushes, the pawns are independent, so each run of pushes is joined with each pawn's best track.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from common.arrays import Array
from engine.core.errors import IllegalMove
from engine.maze import CELLS, COLOURS, OPPOSITE, SIDES, STEPS, Cell, Maze, Tile
from engine.maze.board import Board
from engine.maze.hindsight import positions
from engine.maze.moves import CorrectTiles, MovePawn, Reseat, Retrace, Walk
from mazekeeper.referee.maze import pushes
from mazekeeper.referee.maze.pawn_likelihood import APART, PawnLikelihood
from mazekeeper.referee.maze.pawn_tracks import STANDING, UNKNOWN, Leg, PawnTrack, legs
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.pushes import Run
from mazekeeper.referee.maze.tiles import Fits, ids
from mazekeeper.referee.maze.walks import MoveSequence, before, best_sequence
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence, with_neighbours
from vision.maze.thumbnails import PAWN_SIZED


@dataclass(frozen=True)
class History:
    score: float
    run: Run
    sequence: MoveSequence  # its legal part
    seen: Mapping[str, Cell]  # every pawn that is not lifted or hidden
    turned: Mapping[Cell, Tile] = field(default_factory=dict)  # or swapped
    lost: Sequence[Cell] = ()  # tiles that were laid afresh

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


def histories(board: Board, fits: Fits, pawns: Pawns, every: bool = False) -> list[History]:
    """The best first. Unless `every` is asked for, runs are tried while one might clear somebody."""
    found: list[History] = []
    for run in pushes.runs(board.maze, fits):
        if found and not every:
            best = max(found, key=lambda history: history.merit)
            excuse = 0 if best.lawful else P.foul + P.lift_out_of_turn + P.to_accuse
            if run.score < found[0].run.score - P.firm - excuse:
                break
        found += _of_run(board, run, fits, pawns)
    return sorted(found, key=lambda history: -history.merit)


def _of_run(board: Board, run: Run, fits: Fits, pawns: Pawns) -> Iterator[History]:
    pushed = best_sequence(board, run.pushes, {})
    onwards = (
        [*legs(pushed.board, board.shifts + 1), Leg(pushed.board.shifts, run.maze)] if run.pushes else []
    )
    tracks, likelihood = pawns.followed(board, onwards, fits)
    ends = {
        colour: _ends(board, run.maze, track, likelihood, fits.evidence) for colour, track in tracks.items()
    }
    score = run.score - P.foul * len(pushed.left)
    unpushed, lawful = _joined(board, run, score, {colour: pair[0] for colour, pair in ends.items()})
    yield lawful
    against = pushes.misfits(run.maze, fits)
    turned, gain = pushes.turned_or_swapped(run.maze, fits, against)
    if turned:
        yield replace(lawful, score=lawful.score + gain, turned=turned)
    if lost := pushes.reshaped(run.maze, fits, against):
        yield replace(lawful, score=lawful.score + sum(lost.values()) - P.lost, lost=list(lost))
    if any(fouled.score > clean.score for clean, fouled in ends.values()):
        best = {colour: max(pair, key=lambda end: end.score) for colour, pair in ends.items()}
        unpushed, history = _joined(board, run, score, best)
        yield history
        for colour in [] if history.sequence.left else history.astray:
            end, faint = best[colour], pawns.memory.usual[COLOURS.index(colour), 0] < 0
            misplaced = end.past or (faint and _beside(run.maze.pawns[colour])[history.seen[colour]])
            shows = fits.evidence.odds_of(colour)[history.seen[colour]] > 0
            unsure = _never_seen(board, colour, pawns) or _straddled(history, colour, pawns)
            misplaced = misplaced or (shows and unsure)
            if excused := _excused(history, unpushed, colour, bool(misplaced), fits):
                yield (history := excused)


def _ends(
    board: Board, maze: Maze, track: PawnTrack, likelihood: PawnLikelihood, evidence: Evidence
) -> tuple[_End, _End]:
    """The best track with no foul in it, and the best with one."""
    colour, mazes = track.colour, positions(board)
    end = track.past.shape[-1] - (track.leg.shifts - board.shifts) - bool(board.open_turn)
    past = track.past[..., max(end - len(mazes), 0) : end]
    mazes = mazes[len(mazes) - past.shape[-1] :]
    differs = ((past != UNKNOWN) & (past != [earlier.under(colour).id for earlier in mazes])).any(-1)
    differs &= bool(board.open_turn or not board.may_walk_from(colour))  # an extra walk is no mistake
    scores = track.scores(likelihood.standing) - P.to_revise * differs
    # The record stands while the pawn may yet be under a hand, or in one.
    doubtful = track.owed != UNKNOWN
    doubtful[:, ids(maze)] |= (evidence.odds_of(colour) < 0).ravel() & evidence.hidden.any()
    scores -= P.strongest * (differs & doubtful)
    scores[STANDING, maze.under(colour).id] += P.to_revise / 2
    fouled = track.fouled & np.array([likelihood.shown, np.zeros_like(likelihood.shown)])
    no_trace = evidence.near_pawn_odds[..., COLOURS.index(colour)] <= NOWHERE  # no ground to revise or accuse

    def best(scores: Array) -> _End:
        state, tile = at = np.unravel_index(scores.argmax(), scores.shape)
        cell = maze.find(int(tile)) if state == STANDING and likelihood.shown[tile] else None
        places = (m.find(was) or m.pawns[colour] for m, was in zip(mazes, past[at], strict=True))
        gone = cell and no_trace[cell] and (cell == maze.pawns[colour] or differs[at])
        # Beside the hand that hides where it stood, it may be no more than a fingertip.
        touched = cell and track.owed[at] != UNKNOWN and with_neighbours(evidence.hidden)[cell]
        past_places = tuple(places) if differs[at] else ()
        return _End(scores[at], None if gone or touched else cell, fouled[at], past_places)

    # Unless it is beyond doubt, the tile that it left must have been seen.
    accusable = fouled & ((track.owed == UNKNOWN) | (likelihood.standing[COLOURS.index(colour)] > 2 * P.firm))
    accusable[:, ids(maze)] &= (_unmistakable(track, maze, evidence, likelihood) & ~no_trace).ravel()
    # A foul of which nobody can be accused must not make way for some wilder history.
    lawful = replace(best(np.where(fouled, -np.inf, scores)), score=scores[~accusable].max())
    return lawful, best(np.where(accusable, scores, -np.inf))


def _beside(cell: Cell) -> Array:
    return np.asarray(APART[CELLS.index(cell)] < 2).reshape(7, 7)


def _unmistakable(track: PawnTrack, maze: Maze, evidence: Evidence, likelihood: PawnLikelihood) -> Array:
    """The cells in which the pawn is not likely to be seen by mistake."""
    colour = track.colour
    i, was, odds = COLOURS.index(colour), maze.pawns[colour], evidence.odds_of(colour)
    behind_another = (evidence.screened_feet[0][..., i] >= 1 / 2) & (odds <= 0)
    # One that has fallen over, or whose foot is misjudged, has not plainly left its own tile.
    own, trace = (i, maze.tiles[was].id), evidence.near_pawn_odds[was][i]
    bare = trace <= NOWHERE and likelihood.foreground.size[CELLS.index(was)] <= PAWN_SIZED
    leaving = max(likelihood.left[own], P.firm) + P.to_revise * (colour in track.leg.walkers)
    gone = bare or leaving - likelihood.standing[own] > P.firm + P.to_accuse
    across_the_edge = _beside(was) & ((odds < P.to_revise) | (trace > 0 or not gone))
    taken = np.reshape([cell in maze.pawns.values() for cell in CELLS], (7, 7))
    another_piece = evidence.by_look & ((odds < odds.max()) | (taken & (odds < P.firm)))
    fingertip = evidence.shaded & (odds < P.to_revise)
    return np.asarray(~(behind_another | across_the_edge | another_piece | fingertip))


def _never_seen(board: Board, colour: str, pawns: Pawns) -> bool:
    """Whether its place on record is a guess. In a saved game, or when just pushed off, it is none."""
    carried_round = board.turn and board.maze.pawns[colour] == board.turn.arrow.cells[0]
    seen_there = pawns.memory.seen_on[COLOURS.index(colour), board.maze.under(colour).id]
    return pawns.ever_seen and not (carried_round or seen_there)


def _straddled(history: History, colour: str, pawns: Pawns) -> bool:
    """Whether it may have stood across two tiles, and the push took it, or left it, with the other one.

    That is no excuse once it has been seen where the push should leave it, or if it has a walk to make.
    """
    board = history.sequence.board
    seen_since = pawns.memory.standing[COLOURS.index(colour), board.maze.under(colour).id] > 0
    arrow = history.run.pushes[-1][0] if history.run.pushes else board.turn and board.turn.arrow
    if not arrow or board.may_walk_from(colour) or (seen_since and not history.run.pushes):
        return False
    near = _beside(arrow.opposite.carries(board.maze.pawns[colour]))
    return bool(near[history.seen[colour]] and any(near[cell] for cell in arrow.cells))


def _joined(board: Board, run: Run, score: float, ends: Mapping[str, _End]) -> tuple[MoveSequence, History]:
    """What is put right before the pushes, and the whole history."""
    unpushed = MoveSequence((), board)
    for colour, end in ends.items():
        if end.cell and end.past and not end.fouled:
            retraced = unpushed.then(Retrace(colour, end.past))
            if not best_sequence(retraced.board, run.pushes, {colour: end.cell}).astray({colour: end.cell}):
                unpushed = retraced
    seen = {colour: end.cell for colour, end in ends.items() if end.cell}
    sequence = unpushed.followed_by(run.pushes, seen)
    unexplained = [colour for colour in sequence.astray(seen) if not ends[colour].fouled]
    seen = {colour: cell for colour, cell in seen.items() if colour not in unexplained}
    return unpushed, History(score + sum(end.score for end in ends.values()), run, sequence, seen)


def _excused(
    history: History, unpushed: MoveSequence, colour: str, misplaced: bool, fits: Fits
) -> History | None:
    """The history with a mistake of the referee's in place of this pawn's foul, if that is likelier."""
    sequence, board, to = history.sequence, history.sequence.board, history.seen[colour]
    if misplaced:  # it was not where the record had it
        return replace(history, sequence=sequence.then(MovePawn(colour, to)))
    score = history.score + P.foul - P.walk
    if board.could_have_shifted(colour, to) and _mover_in_doubt(board, colour, history.seen):
        reseat = Reseat(colour, frozenset(board.seats) - history.seen.keys())
        return replace(history, score=score, sequence=sequence.then(reseat, Walk(colour, to)))
    for so_far, rest in (sequence, ()), (unpushed, history.run.pushes):
        if origin := so_far.board.may_walk_from(colour):
            shut, door = _weakest_wall(so_far.board.maze, origin, before(to, rest), history.run.maze, fits)
            with suppress(IllegalMove):  # one of the pushes may put that tile in again as it was
                if shut < P.firm:
                    retold = so_far.then(CorrectTiles(door)).followed_by(rest, history.seen)
                    return replace(history, score=score - shut, sequence=retold)
    return None


def _mover_in_doubt(board: Board, walker: str, seen: Mapping[str, Cell]) -> bool:
    turn = board.open_turn
    assert turn
    overtaken = walker == board.next and (turn.extra or turn.player not in seen)
    return turn.player not in board.proven or walker in board.resting or overtaken


def _weakest_wall(maze: Maze, origin: Cell, to: Cell, now: Maze, fits: Fits) -> tuple[float, dict[Cell, str]]:
    """Of the walls that alone bar this walk, the least sure: its log-odds, and its tiles without it."""
    weakest: tuple[float, dict[Cell, str]] = np.inf, {}
    beyond = maze.reach(to)
    for cell in () if origin in beyond else maze.reach(origin):
        for side, (down, across) in STEPS.items():
            if (next_cell := (cell[0] + down, cell[1] + across)) in beyond:
                shut, opened = 0.0, {}
                for at, door in (cell, side), (next_cell, OPPOSITE[side]):
                    if door not in (tile := maze.tiles[at]).sides:
                        shown = now.find(tile.id)
                        shut += np.logaddexp(0, fits.shut(tile, door, shown and CELLS.index(shown)))
                        opened[at] = "".join(s for s in SIDES if s in tile.sides + door)
                weakest = min(weakest, (shut, opened), key=lambda wall: wall[0])
    return weakest
