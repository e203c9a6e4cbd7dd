"""What accepted views have taught about these very tiles and pawns, kept by tile."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from calibration.arrays import Array
from engine.maze import CELLS, COLOURS, CORNERS, SHAPES, SIDES, Cell, Maze, Tile
from vision.evidence import A_PAWN, NOWHERE, OPENINGS, Evidence
from vision.looks import changed_pixels

# Log-odds, for a side.
ONE_VIEW = 6.0  # the most that one view can add
MOST = 15.0
FIRM = 4.0  # enough to be held against a player
MISREAD = 8.0  # so much against the belief overturns it
# Log-odds, for a pawn.
SEEN = 1.5  # it is plainly there
HARMLESS = -3.0  # a printed picture that scores below this is no decoy
OUTSHINES = 2.0  # a score this much above a decoy's own begins to count, and at twice this counts in full
UNTOUCHED = 5.0  # for a pawn being on a tile or off it as before, if the tile looks just as it did
OWN_DOT = 3.0  # against a pawn still being on its own dot, once that tile has changed
FADED = 3.0  # so far below its plainest on the same tile, it is only the tile that shows
FORGETTING = 0.2  # how fast a decoy that no longer shows is forgotten, in each view
ALIKE, UNLIKE = 1, 6  # changed pixels in a look


@dataclass(frozen=True)
class _Look:
    pixels: Array
    pawns: frozenset[str]
    without: frozenset[str]  # pawns that were plainly elsewhere when the tile looked like this


def _ids(maze: Maze) -> Array:
    return np.array([maze.tiles[cell].id for cell in CELLS]).reshape(7, 7)


@cache
def _signs(sides: str) -> Array:
    return np.asarray(OPENINGS[SHAPES.index(sides)] * 2.0 - 1)


class Memory:
    def __init__(self) -> None:
        self._sides: dict[Tile, Array] = {}  # summed log-odds, for a tile as it now lies
        self._looks: dict[Tile, _Look] = {}
        self._decoys = np.full((50, len(COLOURS)), NOWHERE)  # how much each tile looks like each pawn
        self._plainest: dict[str, tuple[int, float]] = {}  # each pawn's tile, and its best odds there
        self._dots: Array | None = None  # as first seen
        self._compared: list[tuple[Mapping[Cell, Tile], Evidence, Array]] = []
        self.misread_as: dict[Tile, str] = {}  # tiles that the players have corrected
        self.found: set[str] = set()  # pawns that have ever been plainly seen
        self.walkers: set[str] = set()  # those that have been seen to move, so are no pictures
        self.came_from: dict[str, int] = {}  # the tile that a pawn was thought to be on, until put right
        # Pawns not plainly seen since they were last free to walk, and the shift at which they went.
        self.unplaced: dict[str, int] = {}

    def support(self, tile: Tile) -> Array:
        """For each side, the log-odds that it is as believed."""
        return np.asarray(self._sides.get(tile, np.zeros(4)) * _signs(tile.sides))

    def _compare(self, tiles: list[Tile], evidence: Evidence) -> Array:
        now = evidence.looks.reshape(49, *evidence.looks.shape[2:])
        known = [i for i, tile in enumerate(tiles) if tile in self._looks]
        changed = np.full(49, UNLIKE)
        if known:
            changed[known] = changed_pixels(
                np.array([self._looks[tiles[i]].pixels for i in known]), now[known]
            )
        return changed.reshape(7, 7)

    def changes(self, maze: Maze, evidence: Evidence) -> Array:
        """For each cell, how many pixels of its tile's look have changed."""
        for tiles, view, changed in self._compared:
            if view is evidence and tiles == maze.tiles:
                return changed
        changed = self._compare([maze.tiles[cell] for cell in CELLS], evidence)
        self._compared = [(maze.tiles, evidence, changed), *self._compared[:3]]
        return changed

    def sameness(self, maze: Maze, evidence: Evidence) -> Array:
        """For each cell, from 1 if its tile looks just as it last did, to 0."""
        return np.asarray(((UNLIKE - self.changes(maze, evidence)) / (UNLIKE - ALIKE)).clip(0, 1))

    def has_faded(self, maze: Maze, evidence: Evidence, colour: str) -> bool:
        """Whether what shows in a pawn's place is so much fainter than it was that the pawn has gone."""
        tile, best = self._plainest.get(colour, (None, NOWHERE))
        odds = evidence.toes[maze.pawns[colour]][COLOURS.index(colour)]
        disturbed = colour in self.unplaced or not self.sameness(maze, evidence)[maze.pawns[colour]]
        faint = odds < min(best - FADED, 0) or (odds < best - 2 * FADED and maze.pawns[colour] in CORNERS)
        return bool(tile == maze.under(colour).id and faint and disturbed)

    def pawn_odds(self, maze: Maze, evidence: Evidence, colour: str) -> Array:
        """A pawn is what differs from the remembered look of the tile under it.

        In the cell where `maze` has the pawn, a foot just over the edge counts too.
        """
        i, at, odds = COLOURS.index(colour), maze.pawns[colour], evidence.pawn_odds(colour).copy()
        odds[at] = evidence.toes[at][i]
        for corner in CORNERS:
            # From straight above, a pawn on another's corner passes for a printed dot.
            if self._dots is not None and self._dots[corner][i] < HARMLESS:
                odds[corner] = max(odds[corner], evidence.dots[corner][i])
        decoys = self._decoys[_ids(maze), i]
        against = (decoys - HARMLESS).clip(0) * (2 - (odds - decoys) / OUTSHINES).clip(0, 1)
        if (
            evidence.dots[at][i] > 0
            and (odds - against).max() > odds[at]
            and not self.sameness(maze, evidence)[at]
        ):
            against[at] = max(against[at], OWN_DOT)
        if colour not in self.unplaced:
            untouched = UNTOUCHED * self.sameness(maze, evidence)
            against = np.maximum(against, untouched)
            if (look := self._looks.get(maze.tiles[at])) and colour in look.pawns and untouched[at]:
                against[at] = -untouched[at]
        else:
            looks = (self._looks.get(maze.tiles[cell]) for cell in CELLS)
            without = np.array([bool(look and colour in look.without) for look in looks]).reshape(7, 7)
            against = np.maximum(against, UNTOUCHED * self.sameness(maze, evidence) * without)
        return np.where(evidence.hidden, NOWHERE, odds - against)

    def decoy_has_gone(self, maze: Maze, evidence: Evidence, colour: str) -> bool:
        decoys = self._decoys[_ids(maze), COLOURS.index(colour)]
        gone = (decoys > A_PAWN) & (evidence.pawn_odds(colour) < decoys - 2 * OUTSHINES)
        gone[tuple(zip(*maze.pawns.values(), strict=True))] = False  # another pawn may hide it
        return bool(gone.any())

    def learn_pawns(self, maze: Maze, evidence: Evidence, on_trust: frozenset[str] = frozenset()) -> None:
        """Where a pawn is plainly seen, or taken `on_trust`, all else of its colour is a decoy."""
        self._dots = evidence.dots if self._dots is None else self._dots
        for colour, at in maze.pawns.items():
            odds, i = evidence.pawn_odds(colour), COLOURS.index(colour)
            tile, best = self._plainest.get(colour, (None, NOWHERE))
            kept = tile == maze.tiles[at].id and colour not in on_trust
            self._plainest[colour] = maze.tiles[at].id, max(odds[at], best if kept else NOWHERE)
            untouched = self.sameness(maze, evidence)[at] > 0
            sure = colour in on_trust or odds[at] >= (
                SEEN if untouched and colour in self.walkers else max(SEEN, odds.max())
            )
            known, shown = self._decoys[_ids(maze), i], ~evidence.unreadable
            shown[at] = False
            decoy = sure & ((colour in on_trust) | (evidence.toes[..., i] < odds[at]))
            learnt = np.where(odds < known, known + FORGETTING * (odds - known), np.where(decoy, odds, known))
            self._decoys[_ids(maze)[shown], i] = learnt[shown]

    def learn_tiles(self, maze: Maze, evidence: Evidence) -> dict[Cell, str]:
        """Add a view to what is known of each side, and return the tiles that were misread."""
        tiles = [maze.tiles[cell] for cell in CELLS]
        # The same picture again says little that is new, and a pawn may hide a side.
        weights = (1 - 0.75 * self.sameness(maze, evidence)) * ~evidence.unreadable
        for cell in set(maze.pawns.values()):
            weights[cell] *= 0.4
        news = (evidence.sides.clip(-ONE_VIEW, ONE_VIEW) * weights[..., None]).reshape(49, 4)
        totals = (np.array([self._sides.get(tile, (0, 0, 0, 0)) for tile in tiles]) + news).clip(-MOST, MOST)
        self._sides = dict(zip(tiles, totals, strict=True))
        wrong = totals * np.array([_signs(tile.sides) for tile in tiles]) < -MISREAD
        misread = {}
        for i in np.flatnonzero(wrong.any(1)):
            sides = "".join(s for s, bad in zip(SIDES, wrong[i], strict=True) if (s in tiles[i].sides) != bad)
            # A card makes the same mistake in every view, and crossings and dead ends are rare.
            by_a_card = len(sides) in (1, 4) and evidence.things[CELLS[i]][0] > 0
            if sides and tiles[i] not in self.misread_as and not by_a_card:
                misread[CELLS[i]], self._sides[Tile(tiles[i].id, sides)] = sides, totals[i]
        return misread

    def learn_looks(self, maze: Maze, evidence: Evidence, unseen: frozenset[str]) -> None:
        """A look is kept only while every pawn is accounted for, or it might have one in it."""
        sameness, shown = (
            self.sameness(maze, evidence),
            frozenset(
                c for c in maze.pawns.keys() - unseen if c in self.walkers or self._plainest[c][1] > SEEN
            ),
        )
        self._compared.clear()
        kept = {tile: self._looks[tile] for tile in maze.tiles.values() if tile in self._looks}
        for cell, tile in [] if unseen - self.unplaced.keys() else maze.tiles.items():
            if not evidence.unreadable[cell]:
                pawns = frozenset(colour for colour, at in maze.pawns.items() if at == cell)
                still = kept[tile].without if tile in kept and sameness[cell] else frozenset()
                kept[tile] = _Look(evidence.looks[cell], pawns - unseen, (still | shown) - pawns)
        self._looks = kept

    def hold_to(self, before: Maze, after: Maze, evidence: Evidence) -> None:
        for cell, tile in after.tiles.items():
            if tile != before.tiles[cell] and (shown := evidence.shape(cell)) != tile.sides:
                self.misread_as[tile] = shown
        moved = frozenset(colour for colour, cell in after.pawns.items() if before.pawns.get(colour) != cell)
        self.learn_pawns(after, evidence, on_trust=moved)
        self.unplaced = {colour: since for colour, since in self.unplaced.items() if colour not in moved}
        self.found |= moved
        self.walkers |= moved
        self.learn_looks(after, evidence, frozenset())
