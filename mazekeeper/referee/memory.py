"""What accepted views have taught about these very tiles and pawns, kept by tile id."""

import numpy as np

from calibration.arrays import Array
from engine.maze import CELLS, COLOURS, SHAPES, SIDES, Cell, Maze, Tile
from vision.evidence import NOWHERE, OPENINGS, Evidence

ONE_VIEW = 6.0  # the most log-odds that one view can add to a side
MOST = 15.0
FIRM = 5.0  # a side with this much behind it can be held against a player
SEEN = 1.0  # log-odds at which a pawn is plainly there
FORGETTING = 0.2  # how fast a decoy that no longer shows is forgotten, in each view
HARMLESS = -3.0  # a printed picture that scores below this is no decoy


def _signs(sides: str) -> Array:
    return np.asarray(OPENINGS[SHAPES.index(sides)] * 2.0 - 1)


class Memory:
    def __init__(self) -> None:
        self._sides: dict[Tile, Array] = {}  # summed log-odds, for a tile as it now lies
        self._decoys = np.full((50, len(COLOURS)), NOWHERE)  # how much each tile looks like each pawn
        self.misread_as: dict[Tile, str] = {}  # tiles that the players have corrected
        self.unplaced: set[str] = set()  # pawns not seen since they were last free to walk

    def support(self, tile: Tile) -> Array:
        """For each side, the log-odds that it is as believed."""
        return np.asarray(self._sides.get(tile, np.zeros(4)) * _signs(tile.sides))

    def pawn_odds(self, maze: Maze, evidence: Evidence, colour: str) -> Array:
        """A pawn is what differs from the remembered look of the tile under it.

        In the cell where `maze` has the pawn, a foot just over the edge counts too.
        """
        i, odds = COLOURS.index(colour), evidence.pawn_odds(colour).copy()
        odds[maze.pawns[colour]] = evidence.toes[maze.pawns[colour]][i]
        ids = np.array([maze.tiles[cell].id for cell in CELLS]).reshape(7, 7)
        return np.where(evidence.hidden, NOWHERE, odds - (self._decoys[ids, i] - HARMLESS).clip(0))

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
        seen = evidence.sides.clip(-ONE_VIEW, ONE_VIEW)
        misread = {}
        for cell, tile in maze.tiles.items():
            if evidence.unreadable[cell] or tile in self.misread_as:
                continue
            weight = 0.3 if cell in maze.pawns.values() else 1.0
            total = self._sides[tile] = (self._sides[tile] + weight * seen[cell]).clip(-MOST, MOST)
            wrong = total * _signs(tile.sides) < -2 * FIRM
            if wrong.any() and (
                sides := "".join(s for s, bad in zip(SIDES, wrong, strict=True) if (s in tile.sides) != bad)
            ):
                misread[cell] = sides
                self._sides[Tile(tile.id, sides)] = total
        return misread

    def hold_to(self, before: Maze, after: Maze, evidence: Evidence) -> None:
        for cell, tile in after.tiles.items():
            if tile != before.tiles[cell] and (shown := evidence.shapes[cell[0]][cell[1]]) != tile.sides:
                self.misread_as[tile] = shown
        moved = frozenset(colour for colour, cell in after.pawns.items() if before.pawns.get(colour) != cell)
        self.learn_pawns(after, evidence, on_trust=moved)
        self.unplaced -= moved
