"""Watching the sliding maze: when a view is worth reading, and which way round the board lies."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial

import numpy as np

from calibration.grid import Grid
from common.arrays import Array, Picture
from engine.core.value import Place, Rows
from engine.core.views import View as GameView
from engine.maze import CELLS, COLOURS, FIXED, SIDES, Cell
from vision.eye import RESTLESS, Eye
from vision.maze.annotate import annotate
from vision.maze.evidence import SURE, Evidence
from vision.maze.locate import View, locate, settle, why_none
from vision.maze.news import News, cells_near
from vision.maze.pieces import portrait
from vision.maze.reader import read_view
from vision.maze.spare import find_spare
from vision.observation import POOR_VIEWS, Observation, Trouble, why_no_board

CALM = 0.15  # seconds without motion: a hand at work often stops for less
CALM_WITH_HAND = 0.45  # seconds without motion, when so much has changed that a hand is probably still there
SECOND_LOOK = 1.1  # seconds until a calm view is read once more, from the other side
SIDES_IN_TURN = (0, 2, 1, 3)
HEARTBEAT = 6.0
FEW = 2  # faint tiles, such as pawns make
SEARCH_EVERY = 0.7
MAKE_DO = 7  # more unsure tiles with which a game may begin than a photo may have
SOONEST, KEEN = 0.25, 0.45  # seconds between readings
# Seconds. A hand that came over a clear board less than a GESTURE ago is given time for LEAVING first.
GESTURE, LEAVING = 2.5, 0.35
LATELY = 0.15  # seconds for which a place counts as moving
SLIDING = np.reshape([cell not in FIXED for cell in CELLS], (7, 7))
TO_TURN, A_HOME = 24, 60  # agreeing sides: the lead that turns the board, and what a home counts for


def _signs(rows: Rows) -> Array:
    return np.array(
        [[[1 if side in sides else -1 for side in SIDES] for sides in row] for row in rows], float
    )


def _homes(evidence: Evidence) -> Array:
    """For the 2 x 2 corners and each colour, from 0 to 1: how plainly its dot or its pawn shows there."""
    return np.asarray(np.maximum(evidence.dots, evidence.pawn_odds)[::6, ::6].clip(0, SURE) / SURE)


class MazeEye(Eye[Evidence]):
    def __init__(
        self, tiles: Rows | None = None, twice: bool = True, homes: Mapping[str, Cell] | None = None
    ) -> None:
        """With `tiles` and `homes`, the cells are named as on that board, whichever way round it now lies.

        Unless it is to read every calm view `twice`, it does so only where the first reading was poor.
        """
        super().__init__()
        self._twice = twice
        self._known = _signs(tiles) if tiles else None  # the sides as last seen
        self._homes = np.zeros((2, 2, len(COLOURS)))  # as given, or as first seen
        for colour, (row, column) in (homes or {}).items():
            self._homes[row // 6, column // 6, COLOURS.index(colour)] = 1
        self._evidence: Evidence | None = None
        self._first_unsure: int | None = None
        self._news: News | None = None
        self._clear_until = -np.inf  # when the board was last at rest, with no hand over it
        self._nothing_new_at = -np.inf
        self._too_small = False  # the last search found a board of 5 x 5
        self._searched_at = self._found_at = self._compared_at = -np.inf

    def annotate(self, picture: Picture, view: GameView) -> Picture:
        cells = {colour: at for colour, at in view.pawns.items() if isinstance(at, tuple)}
        return annotate(picture, self.grid, view.tiles, cells)

    def portrait(self, observation: Observation[Evidence], place: Place) -> Picture | None:
        if observation.source and observation.evidence and isinstance(place, tuple):
            return portrait(*observation.source, observation.evidence, place)
        return None

    def advice(self, picture: Picture) -> list[str]:
        return [Trouble.SMALL_BOARD.value] if self._too_small else super().advice(picture)

    def move(self) -> None:
        super().move()
        self._searched_at = -np.inf

    def _aim(self, picture: Picture) -> None:
        super()._aim(picture)
        self._news = None

    def _moving(self, t: float) -> Array:
        return np.asarray(t - self._stirred_at < LATELY)

    def _due(self, now: Array, t: float, keen: bool) -> bool:
        calm_for, since_read, news = t - self.moved_at, t - self._read_at, self._news
        if self._readings:
            if self._evidence and not self._evidence.hidden.any():
                self._clear_until = t
            if t - max(self._read_at, self._compared_at) > SOONEST:
                self._compared_at = t
                if news and news.shows(now):
                    self._readings = 0  # it has changed too slowly to count as motion
                    return True
            if keen and self._readings < len(SIDES_IN_TURN):
                return since_read > KEEN
            fleeting = self._read_at - self.moved_at < CALM  # so the referee has not relied on it
            again = self._readings == 1 and (
                self._twice or fleeting or not self._evidence or self._evidence.faintness > FEW
            )
            return since_read > (SECOND_LOOK if again else HEARTBEAT)
        if calm_for >= CALM_WITH_HAND or (calm_for >= CALM and not (news and news.is_a_hand(now))):
            return True
        if t - self._clear_until < GESTURE and not keen:
            if since_read < SOONEST or not (news and news.shows(now, self._moving(t))):
                self._nothing_new_at = t
            return t - self._nothing_new_at > LEAVING
        if since_read > (KEEN if keen else 2 * RESTLESS if news else RESTLESS):
            return True
        return bool(since_read > SOONEST and news and news.shows(now, self._moving(t)))

    def _read(self, picture: Picture, t: float) -> Observation[Evidence]:
        view, fleeting = None, t - self.moved_at < CALM
        if self.grid:
            first = View(self.grid, read_view(picture, self.grid, [SIDES_IN_TURN[self._readings % 4]]))
            view = settle(picture, first) if first.evidence.is_board else None
        if view and not view.fits:  # hands hide too many fixed tiles for the grid to follow a bump
            view = None
        if not view and fleeting and t - self._found_at < RESTLESS:
            return Observation(t)  # an arm is passing
        # A board that stays out of sight is more likely blocked than moved, and a search is dear.
        lost_for = min(t - self._found_at, HEARTBEAT) if self.grid else 0
        if not view and t - self._searched_at >= max(SEARCH_EVERY, lost_for / 3):
            self._searched_at, view = t, locate(picture, self.outline)
            self._too_small = not (view or self.grid) and why_none(picture) is Trouble.SMALL_BOARD
            if view and view.evidence.mirrored:
                view = self._reread(picture, view.grid.mirrored())
        self.on_board = view is not None
        if not view:
            self._evidence = None
            return Observation(t, trouble=Trouble.SMALL_BOARD if self._too_small else why_no_board(picture))
        if self._known is not None and (quarters := self._quarters_turned(view.evidence)):
            view = self._reread(picture, view.grid.turned(quarters))
        if self._known is None or (self.hand_held and not self._readings):
            view = View(view.grid, read_view(picture, view.grid, range(4)))
        if view.grid is not self.grid:
            self.grid = view.grid
            self._aim(picture)
        elif self._readings and self._evidence:
            share = 1 / (self._readings + 1) if self._readings < 4 else 0.5
            view = View(view.grid, self._evidence.joined(view.evidence, share))
        moving = self._moving(t) & fleeting
        # The spare is looked for only if the referee asks, and only in a view that has come to rest.
        spare = (
            str
            if self._readings or (fleeting and self._evidence)
            else cache(partial(find_spare, picture, view.grid, view.evidence))
        )
        evidence = self._evidence = replace(view.evidence, moving=cells_near(moving), spare=spare)
        self._found_at = t
        view = View(view.grid, evidence, self._first_unsure or 0)
        if self._first_unsure is None and self._readings:  # it has had time to come into focus
            view = View(view.grid, evidence, MAKE_DO)
        if not view.trouble or (view.trouble in POOR_VIEWS and self._known is not None):
            if self._first_unsure is None and not view.trouble:
                self._first_unsure = evidence.unsure_in_sight
            sides = evidence.sides.clip(-1, 1)
            self._homes = _homes(evidence) if self._known is None else self._homes
            self._known = (
                sides if self._known is None else np.where(evidence.unreadable[..., None], self._known, sides)
            )
        source = None if self._readings else (picture, view.grid)
        assert self._previous is not None
        self._news = self._news or News(self._previous)
        self._news.read(self._previous, evidence.hidden, moving)
        return Observation(t, evidence, view.trouble, source, fleeting, len(evidence.bare))

    @staticmethod
    def _reread(picture: Picture, grid: Grid) -> View:
        return View(grid, read_view(picture, grid))

    def _quarters_turned(self, evidence: Evidence) -> int:
        """The fixed tiles look the same after a quarter turn, so only the loose ones can tell.

        If those have been laid afresh, the homes can.
        """
        assert self._known is not None
        sides = evidence.sides.clip(-1, 1) * (SLIDING & ~evidence.unreadable)[..., None]
        fits = [np.vdot(np.rot90(sides, q)[..., (np.arange(4) + q) % 4], self._known) for q in range(4)]
        if max(fits) < abs(sides).sum() / 2:
            homes = _homes(evidence)
            fits = [fit + A_HOME * np.vdot(np.rot90(homes, q), self._homes) for q, fit in enumerate(fits)]
        best = int(np.argmax(fits))
        return best if fits[best] > fits[0] + TO_TURN else 0
