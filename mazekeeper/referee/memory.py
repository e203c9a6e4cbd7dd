"""What accepted views have taught about these very tiles and pawns, kept by tile."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from calibration.arrays import Array
from engine.maze import CELLS, COLOURS, SHAPES, SIDES, Cell, Maze, Tile
from vision.evidence import NOWHERE, OPENINGS, Evidence
from vision.looks import changed_pixels

# Log-odds, for a side.
ONE_VIEW = 6.0  # the most that one view can add
MOST = 15.0
FIRM = 4.0  # enough to be held against a player
MISREAD = 8.0  # so much against the belief overturns it
# Log-odds, for a pawn.
SEEN = 1.5  # it is plainly there
HARMLESS = -3.0  # a printed picture that scores below this is no decoy
UNTOUCHED = 5.0  # for a pawn being on a tile or off it as before, if the tile looks just as it did
FORGETTING = 0.2  # how fast a decoy that no longer shows is forgotten, in each view
ALIKE, UNLIKE = 1, 6  # changed pixels in a look


@dataclass(frozen=True)
class _Look:
    pixels: Array
    pawns: frozenset[str]


def _signs(sides: str) -> Array:
    return np.asarray(OPENINGS[SHAPES.index(sides)] * 2.0 - 1)


class Memory:
    def __init__(self) -> None:
        self._sides: dict[Tile, Array] = {}  # summed log-odds, for a tile as it now lies
        self._looks: dict[Tile, _Look] = {}
        self._decoys = np.full((50, len(COLOURS)), NOWHERE)  # how much each tile looks like each pawn
        self._sameness = lru_cache(maxsize=8)(self._compare)
        self.misread_as: dict[Tile, str] = {}  # tiles that the players have corrected
        self.found: set[str] = set()  # pawns that have ever been plainly seen
        self.unplaced: set[str] = set()  # pawns not plainly seen since they were last free to walk

    def support(self, tile: Tile) -> Array:
        """For each side, the log-odds that it is as believed."""
        return np.asarray(self._sides.get(tile, np.zeros(4)) * _signs(tile.sides))

    def _compare(self, tiles: tuple[Tile, ...], evidence: Evidence) -> Array:
        now = evidence.looks.reshape(49, *evidence.looks.shape[2:])
        known = [i for i, tile in enumerate(tiles) if tile in self._looks]
        changed = np.full(49, UNLIKE)
        if known:
            changed[known] = changed_pixels(
                np.array([self._looks[tiles[i]].pixels for i in known]), now[known]
            )
        return np.asarray(((UNLIKE - changed) / (UNLIKE - ALIKE)).clip(0, 1).reshape(7, 7))

    def sameness(self, maze: Maze, evidence: Evidence) -> Array:
        """For each cell, from 1 if its tile looks just as it last did, to 0."""
        return self._sameness(tuple(maze.tiles[cell] for cell in CELLS), evidence)

    def pawn_odds(self, maze: Maze, evidence: Evidence, colour: str) -> Array:
        """A pawn is what differs from the remembered look of the tile under it.

        In the cell where `maze` has the pawn, a foot just over the edge counts too.
        """
        i, at, odds = COLOURS.index(colour), maze.pawns[colour], evidence.pawn_odds(colour).copy()
        odds[at] = evidence.toes[at][i]
        ids = np.array([maze.tiles[cell].id for cell in CELLS]).reshape(7, 7)
        against = (self._decoys[ids, i] - HARMLESS).clip(0)
        if colour not in self.unplaced:
            untouched = UNTOUCHED * self.sameness(maze, evidence)
            against = np.maximum(against, untouched)
            if (look := self._looks.get(maze.tiles[at])) and colour in look.pawns and untouched[at]:
                against[at] = -untouched[at]
        return np.where(evidence.hidden, NOWHERE, odds - against)

    def learn_pawns(self, maze: Maze, evidence: Evidence, on_trust: frozenset[str] = frozenset()) -> None:
        """Where a pawn is plainly seen, or taken `on_trust`, all else of its colour is a decoy."""
        for colour, at in maze.pawns.items():
            odds, i = evidence.pawn_odds(colour), COLOURS.index(colour)
            sure = colour in on_trust or odds[at] >= max(SEEN, odds.max())
            for cell, tile in maze.tiles.items():
                if cell != at and not evidence.unreadable[cell]:
                    known = self._decoys[tile.id, i]
                    if odds[cell] < known:
                        self._decoys[tile.id, i] += FORGETTING * (odds[cell] - known)
                    elif sure and (colour in on_trust or evidence.toes[cell][i] < odds[at]):
                        self._decoys[tile.id, i] = odds[cell]

    def learn_tiles(self, maze: Maze, evidence: Evidence) -> dict[Cell, str]:
        """Add a view to what is known of each side, and return the tiles that were misread."""
        self._sides = {tile: self._sides.get(tile, np.zeros(4)) for tile in maze.tiles.values()}
        seen, same = evidence.sides.clip(-ONE_VIEW, ONE_VIEW), self.sameness(maze, evidence)
        misread = {}
        for cell, tile in maze.tiles.items():
            if evidence.unreadable[cell] or tile in self.misread_as:
                continue
            # The same picture again says little that is new, and a pawn may hide a side.
            weight = (1 - 0.75 * same[cell]) * (0.4 if cell in maze.pawns.values() else 1)
            total = self._sides[tile] = (self._sides[tile] + weight * seen[cell]).clip(-MOST, MOST)
            wrong = total * _signs(tile.sides) < -MISREAD
            sides = "".join(
                side for side, bad in zip(SIDES, wrong, strict=True) if (side in tile.sides) != bad
            )
            if wrong.any() and sides:
                misread[cell], self._sides[Tile(tile.id, sides)] = sides, total
        return misread

    def learn_looks(self, maze: Maze, evidence: Evidence, unseen: frozenset[str]) -> None:
        """A look is kept only while every pawn is accounted for, or it might have one in it."""
        self._sameness.cache_clear()
        kept = {tile: self._looks[tile] for tile in maze.tiles.values() if tile in self._looks}
        for cell, tile in [] if unseen - self.unplaced else maze.tiles.items():
            if not evidence.unreadable[cell]:
                pawns = frozenset(colour for colour, at in maze.pawns.items() if at == cell)
                kept[tile] = _Look(evidence.looks[cell], pawns - unseen)
        self._looks = kept

    def hold_to(self, before: Maze, after: Maze, evidence: Evidence) -> None:
        for cell, tile in after.tiles.items():
            if tile != before.tiles[cell] and (shown := evidence.shape(cell)) != tile.sides:
                self.misread_as[tile] = shown
        moved = frozenset(colour for colour, cell in after.pawns.items() if before.pawns.get(colour) != cell)
        self.learn_pawns(after, evidence, on_trust=moved)
        self.unplaced, self.found = self.unplaced - moved, self.found | moved
        self.learn_looks(after, evidence, frozenset())
