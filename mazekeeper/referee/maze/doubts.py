"""The ways in which what looks like a foul may be a mistake of the referee's."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import takewhile

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, COLOURS, OPPOSITE, SIDES, STEPS, Cell, Maze, Tile
from engine.maze.board import Board
from engine.maze.hints import Push
from engine.maze.moves import Reseat
from mazekeeper.referee.maze.pawn_likelihood import APART, PawnLikelihood
from mazekeeper.referee.maze.pawn_tracks import PawnTrack
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.tiles import Fits, ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence


def beside(cell: Cell) -> Array:
    return np.asarray(APART[CELLS.index(cell)] < 2).reshape(7, 7)


def unmistakable(track: PawnTrack, maze: Maze, evidence: Evidence, likelihood: PawnLikelihood) -> Array:
    """The cells in which the pawn is plainly no likeness, and has not fallen from a tile where it may be."""
    i, was, walker = COLOURS.index(track.colour), maze.pawns[track.colour], track.colour in track.leg.walkers
    odds, usual, on_board = evidence.odds_of(track.colour), likelihood.usual[i], ids(maze).reshape(7, 7)
    standing, left = likelihood.standing[i, on_board], likelihood.left[i, on_board]
    remains = np.minimum(standing, P.to_revise - left * (evidence.hand_nearby < 1 / 2))
    plain = (standing > max(P.firm, remains[was] + P.firm + P.to_revise)) & (evidence.covered < 0)
    plain &= (standing > P.to_accuse) | (odds > usual - P.to_revise)
    plain &= (odds > min(P.firm, usual)) | (likelihood.piece.reshape(7, 7) > -P.to_revise)
    plain &= not (evidence.by_look and odds[was] > 0)  # from a new side, another toy may pass for it
    # A fallen pawn looks unlike itself, and then it needs no sign on its own tile, or on a hidden one.
    unlike_itself = odds < usual - (P.firm + P.to_revise) / 2
    for cell in maze.reach(was) if walker else [was]:
        signs = (remains[cell] > -P.to_revise) | (unlike_itself & (cell == was or evidence.unclear[cell]))
        plain &= ~(beside(cell) & signs)
    # One that showed poorly until now may have lain across two tiles, and set out from the other.
    near = np.isfinite(track.leg.walks[on_board[beside(was)]][:, on_board]).any(0) if walker else beside(was)
    return np.asarray(plain & ~(near & (usual < P.firm) & (odds > usual + P.to_accuse)))


def never_seen(board: Board, colour: str, pawns: Pawns) -> bool:
    """Whether its place on record is a guess. It is none if saved, corrected or just pushed off."""
    carried_round = board.turn and board.maze.pawns[colour] == board.turn.arrow.cells[0]
    i, memory = COLOURS.index(colour), pawns.memory
    seen_there = memory.seen_on[i, board.maze.under(colour).id] and not memory.usual[i, 0] < -P.firm
    return pawns.ever_seen and not (carried_round or seen_there or colour in pawns.misread_on)


def from_a_rival(board: Board, pushes: Sequence[Push], colour: str, to: Cell, pawns: Pawns) -> bool:
    """Whether it would be lawfully here, had it been on a rival tile, or across two at the push.

    The push and the turn before it are no excuse once it has been seen where they should leave it.
    """
    seen_since = pawns.memory.stood_since_push[COLOURS.index(colour), board.maze.under(colour).id]
    arrow = pushes[-1][0] if pushes else board.turn.arrow if board.turn and not seen_since else None
    if pawns.rivals.lawful(board, colour, to, before_push=bool(arrow)):
        return True
    if not arrow or board.may_walk_from(colour) not in (None, arrow.cells[0]):
        return False
    near = beside(arrow.opposite.carries(board.maze.pawns[colour]))
    return bool(near[to] and any(near[cell] for cell in arrow.cells))


def pushed_again(board: Board, pushes: Sequence[Push], turned: Mapping[Cell, Tile], fits: Fits) -> list[Push]:
    """The take-back and the push that may have turned the new tile, while hands hid its line."""
    turn = board.open_turn
    if pushes or not (turn and fits.memory.line_hidden and board.maze.pawns[turn.player] == turn.origin):
        return []
    arrow, entry = turn.arrow, turn.arrow.cells[0]
    if turned.keys() != {entry} or turned[entry].id != board.maze.tiles[entry].id:
        return []
    return [(arrow.opposite, turn.before.tiles[arrow.cells[-1]].sides), (arrow, turned[entry].sides)]


def _is_gone(board: Board, colour: str, seen: Mapping[str, Cell], fits: Fits) -> bool:
    """One that shows off its paths may be beyond accusing, but has not left the game."""
    showing = colour in seen or fits.evidence.odds_of(colour).max() > P.firm
    return not (showing or fits.evidence.unclear[board.maze.pawns[colour]])


def as_the_mover(
    board: Board, walker: str, seen: Mapping[str, Cell], fits: Fits, pawns: Pawns
) -> Reseat | None:
    """What gives the open turn to this pawn, if it may have been its player who shifted."""
    if not (turn := board.open_turn) or turn.player == walker:
        return None
    gone = {colour for colour in board.seats if _is_gone(board, colour, seen, fits)}
    leaving = gone & board.proven - board.resting
    order = () if leaving else pawns.order.led_by(walker, board, without=gone & board.resting)
    passed = takewhile(lambda colour: colour != walker, board.players_from(turn.player))
    skipped = board.earlier and board.earlier[-1].player in gone  # by the mover, who then stayed put
    overtaken = (walker == board.next and (turn.extra or skipped)) or gone.issuperset(passed)
    unproven = turn.player not in board.proven or pawns.order.in_doubt(board)
    in_doubt = order or unproven or walker in board.resting or overtaken
    return Reseat(walker, frozenset(gone), order=order) if in_doubt else None


def weakest_walls(maze: Maze, origin: Cell, to: Cell, now: Maze, fits: Fits) -> tuple[float, dict[Cell, str]]:
    """The least sure walls that bar this walk: their log-odds, and their tiles without them. Dijkstra's."""
    ways: list[tuple[float, Cell, tuple[tuple[Cell, str], ...]]] = [(0, origin, ())]
    reached = set()
    while ways[0][1] != to:
        shut, cell, walls = heappop(ways)
        for side, (down, across) in () if cell in reached else STEPS.items():
            if (beyond := (cell[0] + down, cell[1] + across)) in maze.tiles:
                doors = (cell, side), (beyond, OPPOSITE[side])
                more = tuple((at, door) for at, door in doors if door not in maze.tiles[at].sides)
                odds = sum(np.logaddexp(0, fits.shut(maze.tiles[at], door, now)) for at, door in more)
                heappush(ways, (shut + odds, beyond, walls + more))
        reached.add(cell)
    shut, _, walls = ways[0]
    opened = {
        at: "".join(s for s in SIDES if s in maze.tiles[at].sides or (at, s) in walls) for at, _ in walls
    }
    return shut, opened
