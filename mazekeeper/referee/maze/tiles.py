"""Running estimates of each tile's shape and look, by its id, and how well a view fits them."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from common.arrays import Array
from common.network import likelihood
from engine.maze import CELLS, SHAPES, SIDES, Arrow, Cell, Maze, Tile, rotations, turned
from mazekeeper.referee.maze.models import MODELS, cues
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.comings import came_and_went
from vision.maze.evidence import OPENINGS, RARITY, Evidence
from vision.maze.thumbnails import SIZE, changed_pixels, likenesses

TILES = len(CELLS) + 1
QUARTERS = range(4)
TURNED = np.array([np.roll(np.arange(4), q) for q in QUARTERS])  # which side each was, before so many


def ids(maze: Maze) -> Array:
    """The tile in each of the CELLS."""
    return np.array([maze.tiles[cell].id for cell in CELLS])


@cache
def signs(sides: str) -> Array:
    """1 for each open side and -1 for each closed one. A tile that has not been seen has 0."""
    return np.array([(1.0 if side in sides else -1.0) * bool(sides) for side in SIDES])


@cache
def _ways(lies: tuple[str, ...], sides: str) -> tuple[int, ...]:
    return tuple(q for q in QUARTERS if any(turned(lie, q) == sides for lie in lies))


def shows(evidence: Evidence, arrows: Iterable[Arrow]) -> bool:
    """Whether more shows of these lines than a single turned tile could feign."""
    return sum(not evidence.unclear[cell] for arrow in arrows for cell in arrow.cells) > 2


def door_cues(evidence: Evidence) -> Array:
    card, hand = evidence.things[..., :1], evidence.hand_nearby[..., None]
    return cues(evidence.openings, evidence.screened_doors, card, hand, np.log1p(evidence.faintness))


@lru_cache(maxsize=1)
def doors(evidence: Evidence) -> Array:
    """For each of the CELLS and each side, the log-odds that it is open. A hidden cell says nothing."""
    return np.asarray(MODELS["door"](door_cues(evidence)) * ~evidence.unclear[..., None]).reshape(-1, 4)


@lru_cache(maxsize=1)
def _setting(evidence: Evidence) -> Array:
    """What, on or near each of the CELLS, is no part of its tile: a pawn, a hand, a card and gems."""
    things = likelihood(evidence.things).transpose(2, 0, 1)
    return cues(evidence.screened, evidence.hand_nearby, *things).reshape(len(CELLS), -1)


class TileMemory:
    """A side's log-odds of being open are those that it came in with, plus the mean of its views."""

    def __init__(self) -> None:
        self.prior, self.latest, self.total, self.weights, self._views = self._doors = np.zeros((5, TILES, 4))
        self.thumbnails = np.zeros((TILES, SIZE, SIZE, 3), np.uint8)
        self.pictured = np.zeros(TILES, bool)  # whether it has a thumbnail
        self.setting = np.zeros((TILES, 4))  # of the thumbnail
        self.cells = np.full(TILES, -1)  # where among the CELLS it last lay; the spare is after them
        self.lies: dict[int, tuple[str, ...]] = {}  # what the record has called it, lying as it is remembered
        self.misread_as: dict[Tile, str] = {}  # tiles that the players have corrected
        self.line_hidden = False  # since the last push, so that it may have been taken back and made again
        self._fits: Fits | None = None

    @property
    def sides(self) -> Array:
        return np.asarray(self.prior + self.total / self.weights.clip(1))

    def fits(self, maze: Maze, evidence: Evidence) -> "Fits":
        tiles = *maze.tiles.values(), maze.spare
        strangers = {tile for tile in tiles if not _ways(self.lies.get(tile.id, ()), tile.sides)}
        if not self._fits or self._fits.evidence is not evidence or self._fits.strangers != strangers:
            self._fits = Fits(self, strangers, evidence)
        return self._fits

    def learn(self, maze: Maze, evidence: Evidence) -> dict[Cell, str]:
        """Take in a view of this maze, and return the tiles that turn out to have been misread."""
        fits, self._fits = self.fits(maze, evidence), None
        on_board, shown = ids(maze), ~evidence.unclear.ravel()
        # A tile that looks like one under a hand, and unlike itself, may be half of a swap.
        likeness = fits.table[on_board].max(1)
        settled = shown & ~((likeness.diagonal() < 0) & (likeness[~shown] > P.firm).any(0))
        self.line_hidden &= self.cells[maze.spare.id] == len(CELLS)
        self.line_hidden |= bool(maze.closed_arrow and not shows(evidence, [maze.closed_arrow]))
        for at, cell in enumerate(CELLS):
            self._follow(fits, maze.tiles[cell], at)
        self._views[on_board] *= (self.cells[on_board] == np.arange(len(CELLS)))[:, None]
        self.cells[[*on_board, maze.spare.id]] = np.arange(TILES)
        # The same view again says less each time, and so does a side with a pawn before it.
        clear = (1 - evidence.screened_doors).reshape(-1, 4) * shown[:, None]
        self._views[on_board] += clear
        weights = clear / self._views[on_board].clip(1)
        self.weights[on_board] += weights
        self.total[on_board] += doors(evidence) * weights
        self.latest[on_board] += clear * (doors(evidence) - self.latest[on_board])
        seen = on_board[settled]
        self.thumbnails[seen] = evidence.tile_thumbnails.reshape(-1, SIZE, SIZE, 3)[settled]
        self.pictured[seen], self.setting[seen] = True, _setting(evidence)[settled]
        return self._misread(maze, shown)

    def went_in(self, i: int, at: int) -> bool:
        """Whether the tile that is now here may have been the spare, if only between two views."""
        return bool(self.cells[i] == len(CELLS) or math.dist(CELLS[self.cells[i]], CELLS[at]) > 1)

    def _follow(self, fits: "Fits", tile: Tile, at: int) -> None:
        """Bring what is remembered round to how the tile now lies."""
        i, known = tile.id, self.lies.get(tile.id, ())
        if tile in fits.strangers:
            walked_through = signs(tile.sides) > signs(known[-1] if known and known[-1] else tile.sides)
            self._begin(tile, 2 * P.strongest * walked_through)
            self.prior[i] *= bool(known) or not fits.evidence.unclear.flat[at]
        elif self.went_in(i, at):  # any side may be north
            odds = np.exp(fits.table[i, :, at])
            opens, closed = (odds @ likelihood(sign * fits.sides[i, TURNED]) for sign in (1, -1))
            self._turn(i, fits.way(tile, at))
            self._doors[:, i], most = 0, P.firm + P.to_revise
            self.prior[i] = np.log(opens / closed).clip(-most, most)
            self.pictured[i] &= not fits.evidence.unclear.flat[at]
        else:
            self._turn(i, fits.way(tile, at))

    def _begin(self, tile: Tile, prior: Array | float = 0) -> None:
        self._doors[:, tile.id], self.pictured[tile.id], self.lies[tile.id] = 0, False, (tile.sides,)
        self.prior[tile.id] = prior + P.to_revise * signs(self.misread_as.get(tile, tile.sides))

    def _turn(self, i: int, q: int) -> None:
        if q:
            self._doors[:, i] = np.roll(self._doors[:, i], q, 1)
            self.thumbnails[i] = np.rot90(self.thumbnails[i], -q)
            self.lies[i] = tuple(turned(lie, q) for lie in self.lies[i])
            self.misread_as = {
                Tile(tile.id, turned(tile.sides, q * (tile.id == i))): turned(shown, q * (tile.id == i))
                for tile, shown in self.misread_as.items()
            }

    def _misread(self, maze: Maze, shown: Array) -> dict[Cell, str]:
        scores = self.sides[ids(maze)] @ OPENINGS.T - RARITY
        misread = {}
        for at, best in enumerate(scores.argmax(1)):
            tile = maze.tiles[CELLS[at]]
            lead = scores[at, best] - scores[at, SHAPES.index(tile.sides)]
            if lead > P.to_revise and shown[at] and tile not in self.misread_as:
                misread[CELLS[at]] = SHAPES[best]
                self.lies[tile.id] += (SHAPES[best],)
        return misread

    def hold_to(self, before: Maze, after: Maze, evidence: Evidence) -> None:
        """The players have said how the tiles lie, so a tile that now looks otherwise is no foul."""
        if before.tiles != after.tiles:
            self.pictured[:], self._fits = False, None
            self._doors[2:] /= self.weights.clip(1)
        for cell, tile in after.tiles.items():
            if tile != (was := before.tiles[cell]):
                shown = was.sides if evidence.unreadable[cell] else evidence.shape(cell)
                self.misread_as |= {tile: shown} if shown != tile.sides else {}
                self._begin(tile)
                self.lies[tile.id] += (was.sides,) * (shown == was.sides)


class Fits:
    """`table` has the log-odds that a tile, by id, turned so many quarters, lies in each of the CELLS."""

    def __init__(self, memory: TileMemory, strangers: set[Tile], evidence: Evidence) -> None:
        """The `strangers` are not remembered as the record has them, so only the record is known of them."""
        self.memory, self.strangers, self.evidence = memory, strangers, evidence
        self.sides, self.pictured = memory.sides, memory.pictured.copy()
        self._lies = memory.lies | {tile.id: (tile.sides,) for tile in strangers}
        for tile in strangers:
            self.sides[tile.id] = P.firm * signs(memory.misread_as.get(tile, tile.sides))
            self.pictured[tile.id] = False
        self.cues = self._cues()
        self.table = MODELS["tile"](self.cues) * ~evidence.unclear.ravel()

    def _cues(self) -> Array:
        memory, pictured, now = self.memory, self.pictured[:, None, None], _setting(self.evidence)
        was = np.tanh(self.sides[:, TURNED] / 2, dtype=np.float32).reshape(-1, 4)
        agree = [1 + np.outer(was[:, side], np.tanh(doors(self.evidence)[:, side] / 2)) for side in range(4)]
        shapes = np.log(np.prod(agree, 0)).reshape(TILES, 4, -1)
        looks = []
        for likeness in likenesses(memory.thumbnails, self.evidence.tile_thumbnails):
            looks += [likeness * pictured, (likeness * pictured).max((0, 1)).mean() * pictured]
        then = memory.setting[:, None, None]
        pawn = np.maximum(then[..., 0], now[:, 0]).clip(abs(then[..., 2:] - now[:, 2:]).max(-1))
        moved = (memory.cells[:, None, None] != np.arange(len(CELLS))) | (TURNED[:, :1] > 0)
        return cues(shapes, pictured, *looks, pawn, np.maximum(then[..., 1], now[:, 1]), moved)

    def ways(self, tile: Tile) -> tuple[int, ...]:
        """The quarter turns that bring what is remembered to how this tile lies."""
        return _ways(self._lies[tile.id], tile.sides) or (0,)

    def way(self, tile: Tile, at: int) -> int:
        ways = self.ways(tile)
        return max(ways, key=lambda q: self.table[tile.id, q, at]) if ways[1:] else ways[0]

    def of(self, tile: Tile, at: int) -> float:
        return float(self.table[tile.id, self.way(tile, at), at])

    def once_lay(self, tile: Tile) -> bool:
        """Whether the record had it lying so, until it was taken for misread."""
        return tile.sides in self._lies[tile.id][:-1]

    def seen_lying(self, tile: Tile, at: int) -> bool:
        """Whether it is known by sight which way round it went in."""
        return bool(self.pictured[tile.id] and not self.memory.went_in(tile.id, at))

    def seen_as(self, tile: Tile, at: int) -> Array:
        """By what log-odds earlier views, and the latest, bear out each side. 0 for one never in sight."""
        weights = self.memory.weights[tile.id]
        views = self.memory.total[tile.id] / weights.clip(1), self.memory.latest[tile.id]
        odds = np.roll(views * (weights > 1 - P.learning), self.way(tile, at), 1)
        return np.asarray((odds * signs(tile.sides)).min(0))

    def undisturbed(self, tile: Tile, at: int) -> bool:
        """Whether no pawn, card or gem changes its look."""
        return bool(self.cues[tile.id, 0, at, -3] < 1 / 2)

    def looks_as(self, tile: Tile, other: Tile, at: int) -> bool:
        """Whether the cell looks about as it did with this tile on it, and no more like the `other`."""
        own, others = (self.cues[t.id, self.way(t, at), at] for t in (tile, other))
        return bool(own[2] >= max(others[2], own[3] - 1))

    def shaped_as(self, tile: Tile, at: int) -> bool:
        """Whether the cell's four sides, taken together, speak for the tile."""
        return bool(self.cues[tile.id, self.way(tile, at), at, 0] > 0)

    def turned_to_fit(self, tile: Tile, cell: Cell) -> Tile:
        """The tile as it would best lie in this cell."""
        if not tile.sides:
            return Tile(tile.id, self.evidence.shape(cell))
        # Its sides decide where its look cannot: under a hand, or if the record has had it two ways round.
        doubts, at = self.evidence.doubts[cell], CELLS.index(cell)
        lies = (Tile(tile.id, sides) for sides in rotations(tile.sides))
        return max(lies, key=lambda lie: (self.of(lie, at), -doubts[SHAPES.index(lie.sides)]))

    def turned(self, maze: Maze, thumbnails: Array) -> Array:
        """From pictures of the tiles as they are remembered, those of the CELLS as they lie."""
        lying = thumbnails[ids(maze)]
        for at, cell in enumerate(CELLS):
            if q := self.way(maze.tiles[cell], at):
                lying[at] = np.rot90(lying[at], -q)
        return np.asarray(lying)

    def changes(self, maze: Maze) -> Array:
        """For each of the CELLS: the log of its changed pixels; the log-odds that a piece came, and went."""
        on_board, evidence, then = ids(maze), self.evidence, self.turned(maze, self.memory.thumbnails)
        now, pictured = evidence.tile_thumbnails.reshape(then.shape), self.pictured[on_board]
        relaid = abs(self.memory.setting[on_board] - _setting(evidence))[:, 2:].max(1) > 1 / 2
        size, told = np.log1p(changed_pixels(then, now)), pictured & ~relaid & ~evidence.unclear.ravel()
        return np.array([size * pictured, *came_and_went(then, now, evidence.lean, told & (size > 1)) * told])

    def shut(self, tile: Tile, side: str, maze: Maze) -> float:
        """The log-odds that a side is closed: as remembered, or less if this view of the maze doubts it."""
        i, cell = SIDES.index(side), maze.find(tile.id)
        at = cell and CELLS.index(cell)
        odds = -self.sides[tile.id, TURNED[self.way(tile, at or 0), i]]
        if at is not None and self.evidence.screened_doors[CELLS[at]][i] < 1 / 2:
            now = doors(self.evidence)[at, i]
            odds = odds - now if tile in self.strangers else min(odds, (odds - now) / 2) if now else odds
        laden = self.memory.setting[tile.id, 2:].max() > 1 / 2  # a card or gems may lie across a doorway
        return np.inf if tile in self.memory.misread_as else float(odds / (1 + laden))
