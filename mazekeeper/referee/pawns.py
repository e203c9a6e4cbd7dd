"""Following all the pawns from one accepted view to the next."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.arrays import Array
from engine.board import Board
from engine.maze import COLOURS, CORNERS
from mazekeeper.referee.clues import NONE, PLAIN, TILES, Clues, Likeness
from mazekeeper.referee.trails import EVERY, STANDING, Leg, Trail, legs
from vision.evidence import Evidence

# Log-odds against a pawn being elsewhere than...
FIRST_GUESS = 1.0  # ...where the first view had it
OFF_CORNER = 5.0  # ...on a corner, if all the others begin on one
PLAYERS_WORD = PLAIN - NONE + 1  # ...where the players, or a saved game, say that it is
MAY_BE = 3.0  # a tile so little less likely than the likeliest may have the pawn on it
LINGERS = 3  # views for which a cell is hidden, before what hides it is taken for no hand
BESIDE = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Pawns:
    def __init__(self) -> None:
        self._likeness = Likeness()
        self._trails: dict[str, Trail] = {}
        self._hidden_for = np.zeros((7, 7), int)  # views

    @property
    def ever_seen(self) -> bool:
        return bool(self._trails)

    def unclear(self, evidence: Evidence) -> Array:
        """Beside a hand, fingertips and shadows pass for pawns. Beside what stays, like a cup, none do."""
        hand = evidence.hidden & (self._hidden_for < LINGERS)
        return np.asarray(evidence.unreadable | cv2.dilate(hand.astype(np.uint8), BESIDE).astype(bool))

    def _since(self, board: Board) -> int:
        """How many shifts had been made at the last view learnt from."""
        return min((trail.leg.shifts for trail in self._trails.values()), default=board.shifts)

    def followed(
        self, board: Board, onwards: Sequence[Leg], evidence: Evidence, changes: Array
    ) -> tuple[dict[str, Trail], Clues]:
        """The trails, if this view is of the board after these further legs."""
        route = [*legs(board, self._since(board)), *onwards]
        clues = self._likeness.clues(route[-1].maze, evidence, changes, self.unclear(evidence))
        return self._along(route, clues), clues

    def _along(self, route: Sequence[Leg], clues: Clues) -> dict[str, Trail]:
        pawns = route[-1].maze.pawns
        trails = {colour: self._trails.get(colour) or _placed(colour, route[0]) for colour in pawns}
        return {colour: trail.followed(route, clues) for colour, trail in trails.items()}

    def learn(self, board: Board, evidence: Evidence, changes: Array) -> None:
        maze, route = board.maze, legs(board, self._since(board))
        clues = self._likeness.clues(maze, evidence, changes, self.unclear(evidence))
        walked = np.zeros((len(COLOURS), TILES), bool)
        for colour in self._trails.keys() & maze.pawns.keys():
            ends = [self._trails[colour].leg.maze.under(colour).id, maze.under(colour).id]
            walked[COLOURS.index(colour), ends] = ends[0] != ends[1]
        trails = self._along(route, clues.without(walked.any(0) & ~walked))
        trails |= {c: _first_seen(c, route[-1], clues) for c in trails if c not in self._trails}
        taken = np.zeros_like(walked)
        for colour, trail in trails.items():
            ranked = trail.ranked(clues)
            taken[COLOURS.index(colour)] = ranked[STANDING] >= ranked.max() - MAY_BE
        self._trails, self._hidden_for = trails, (self._hidden_for + 1) * evidence.hidden
        self._likeness.learn(maze, evidence, clues, taken)

    def hold_to(self, board: Board, moved: Sequence[str]) -> None:
        """The players have said where these pawns are."""
        self._trails |= {colour: _placed(colour, legs(board, board.shifts)[-1]) for colour in moved}


def _placed(colour: str, leg: Leg, doubt: float | Array = PLAYERS_WORD) -> Trail:
    return Trail.begun(colour, leg, np.where(leg.maze.under(colour).id == EVERY, 0, -doubt))


def _first_seen(colour: str, leg: Leg, clues: Clues) -> Trail:
    maze, looks = leg.maze, clues.odds[COLOURS.index(colour)]
    doubt = (PLAYERS_WORD if leg.shifts else FIRST_GUESS) + (looks[maze.under(colour).id] - looks).clip(0) / 2
    if set(maze.pawns.values()) <= set(CORNERS):
        doubt += OFF_CORNER * ~np.isin(EVERY, [maze.tiles[corner].id for corner in CORNERS])
    return _placed(colour, leg, doubt)
