"""The tiles' part of a history: which pushes, legal or not, lead to a view, and what they leave amiss."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from common.arrays import Array
from engine.maze import CELLS, FIXED, Arrow, Cell, Maze, Tile, rotations
from engine.maze.hints import Push
from mazekeeper.referee.maze.tiles import QUARTERS, TILES, Fits, doors, signs
from mazekeeper.referee.parameters import PARAMETERS as P


@dataclass(frozen=True)
class Run:
    pushes: tuple[Push, ...]
    maze: Maze
    score: float


@cache
def every_run() -> tuple[list[tuple[Arrow, ...]], Array]:
    """The arrows of each run, and for each cell its place in a table of tiles and cells.

    The table's rows are where each tile lay, and then the same for those that have been the spare.
    A push straight back is left out, as it leaves the tiles where they were.
    """
    runs: list[tuple[tuple[Arrow, ...], Array]] = [((), np.arange(TILES))]
    for arrows, sources in runs:
        for arrow in Arrow if len(arrows) < P.most_pushes else ():
            if arrow.opposite not in arrows[-1:]:
                line, pushed = [CELLS.index(cell) for cell in arrow.cells], sources.copy()
                pushed[[*line, -1]] = sources[-1] % TILES + TILES, *sources[line]
                runs.append(((*arrows, arrow), pushed))
    every, places = zip(*runs, strict=True)
    return list(every), np.array(places)[:, :-1] * len(CELLS) + np.arange(len(CELLS))


@lru_cache(maxsize=16)
def _costs(glimpsed: tuple[Arrow, ...]) -> Array:
    """Of every run. Pushes that were glimpsed are paid for, and any other run must have taken them back."""
    every, _ = every_run()
    follows = np.array([arrows[: len(glimpsed)] == glimpsed for arrows in every])
    unseen = np.array([len(arrows) for arrows in every]) - len(glimpsed) * follows
    return np.asarray((unseen * (unseen + 1) / 2 + ~follows) * P.push)


def runs(maze: Maze, fits: Fits, glimpsed: tuple[Push, ...] = ()) -> Iterator[Run]:
    """The likeliest, best first. A score is the log-odds of the view, less the pushes' cost."""
    tiles = [*(maze.tiles[cell] for cell in CELLS), maze.spare]
    barred = [[0 if q in fits.ways(tile) else np.inf for q in QUARTERS] for tile in tiles]
    every, places = every_run()
    table = fits.table[[tile.id for tile in tiles]]
    unturned = (table - np.array(barred)[..., None]).max(1)
    scores = np.stack([unturned, table.max(1)]).take(places).sum(1) - _costs(tuple(a for a, _ in glimpsed))
    # Unless it plainly lies otherwise, a hidden tile is as it was glimpsed, and one pushed back as it lay.
    expected = {arrow: maze.spare.sides for arrow in Arrow if maze.is_closed(arrow)} | dict(glimpsed[:1])
    for best in np.argsort(-scores, kind="stable")[: P.most_runs]:
        pushes: list[Push] = []
        after, lands = maze, [tiles[source % TILES].id for source in places[best] // len(CELLS)]
        for arrow in every[best]:
            cell = CELLS[lands.index(after.spare.id)] if after.spare.id in lands else arrow.cells[0]
            lie, at = fits.turned_to_fit(after.spare, cell), CELLS.index(cell)
            put_back = maze.is_closed(arrow) and fits.of(lie, at) < fits.of(after.spare, at) + P.to_accuse
            sides = (fits.evidence.unclear[cell] or put_back) and not pushes and expected.get(arrow)
            pushes.append((arrow, sides or lie.sides))
            after = after.pushed(*pushes[-1])
        yield Run(tuple(pushes), after, float(scores[best]))


def misfits(maze: Maze, fits: Fits) -> dict[Cell, float]:
    """The cells that speak against this maze, and by how much, the worst first."""
    against = {cell: -fits.of(maze.tiles[cell], at) for at, cell in enumerate(CELLS)}
    return {cell: odds for cell, odds in sorted(against.items(), key=lambda item: -item[1]) if odds > 0}


def reshaped(maze: Maze, fits: Fits, against: Mapping[Cell, float]) -> dict[Cell, float]:
    """Those misfits whose shape is another, too. A card or a shadow changes only the look."""
    return {
        cell: odds for cell, odds in against.items() if fits.evidence.shape(cell) != maze.tiles[cell].sides
    }


def _in_place_of(own: Tile, tile: Tile, at: int, maze: Maze, fits: Fits) -> float:
    """The log-odds that this tile now lies where `own` did. None at all, if a misreading could feign that."""
    fit, undisturbed = fits.of(tile, at), fits.undisturbed(own, at)
    sides = signs(tile.sides) != signs(own.sides)
    was, now = fits.seen_as(own, at)[sides], (doors(fits.evidence)[at] * signs(tile.sides))[sides]
    if tile.id == own.id and fit > -P.strongest / 2 and undisturbed:
        # One that is put back askew looks less like itself, but its sides are plain.
        fit = max(fit, 0) if sides.any() and min(*was, *now) > P.to_revise else fit
    # The sides that are said to differ must have been in clear view, or two be beyond doubt.
    beyond_doubt = (np.minimum(was, now) > P.firm).sum() > 1
    known = (was > P.tie).all() or ((was >= 0).all() and beyond_doubt)
    # Like tiles differ only by their pictures, so nothing else may have come or gone.
    like = tile.id != own.id and tile.sides in rotations(own.sides)
    plain = not like or (fit > P.to_revise and tile.id != maze.spare.id and undisturbed)
    # A wall at a tile's edge may be its neighbour's, or be hidden by it, and so come and go at a push.
    unchanged = not beyond_doubt and fits.looks_as(own, tile, at)
    # A pawn or a card may feign one side, or two of a tile that has yet to be seen where a push has put it.
    feigned = not undisturbed and (sides.sum() == 1 or not (beyond_doubt or fits.memory.cells[own.id] == at))
    misread = unchanged or feigned or not fits.shaped_as(tile, at)
    return fit if known and plain and not (sides.any() and misread) else -np.inf


def turned_or_swapped(
    maze: Maze, fits: Fits, against: Mapping[Cell, float]
) -> tuple[dict[Cell, Tile], float]:
    """The best way to lay the worst misfits' tiles, or the spare, in their cells, and what that scores."""
    loose = (cell for cell in against if cell not in FIXED)
    cells = [cell for cell in loose if fits.seen_lying(maze.tiles[cell], CELLS.index(cell))][: P.most_pushes]
    gains: dict[tuple[Cell, int], tuple[Tile, float]] = {}
    tiles = [*(maze.tiles[cell] for cell in cells), maze.spare]
    for cell in cells:
        own = maze.tiles[cell]
        for tile in (fits.turned_to_fit(tile, cell) for tile in tiles):
            if (fit := _in_place_of(own, tile, CELLS.index(cell), maze, fits)) > -P.to_revise:
                gains[cell, tile.id] = tile, fit + against[cell] + P.to_revise / 2 * (tile.sides != own.sides)
        gains.setdefault((cell, own.id), (own, 0))
    best: tuple[dict[Cell, Tile], float] = {}, -np.inf
    for order in permutations([tile.id for tile in tiles], len(cells)):
        if all(pair in gains for pair in zip(cells, order, strict=True)):
            laid = {cell: gains[cell, tile] for cell, tile in zip(cells, order, strict=True)}
            changed = {cell: tile for cell, (tile, _) in laid.items() if tile != maze.tiles[cell]}
            swapped = sum(tile.id != maze.tiles[cell].id for cell, tile in changed.items()) > 1
            score = sum(gain for _, gain in laid.values()) - P.foul * (len(changed) - swapped)
            best = (changed, score) if changed and score > best[1] else best
    return best
