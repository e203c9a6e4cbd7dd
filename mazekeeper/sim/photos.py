"""Photos of a drawn table, each taken by hand from another place, and turns staged between two of them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from common.arrays import Picture
from engine.core.chance import Chance
from engine.maze import CELLS, COLOURS, FIXED, Arrow, Cell, Maze, rotations
from mazekeeper.sim.tabletop import Room, Tabletop

SIZE = 1200, 900
JPEG_QUALITY = 88
FOULS = ("reversal", "no-path", "out-of-turn", "tile-turned")


class Photographer:
    """The first photo has row 0 at its top. Later ones are from any side of the table."""

    def __init__(self, rng: Generator, maze: Maze, plain: bool = False, size: tuple[int, int] = SIZE) -> None:
        """A `plain` table has a homely box in good light."""
        room = Room.plain(*size) if plain else replace(Room.random(rng, size), flicker=0, wobble=0)
        self.table = Tabletop(rng, room, maze)
        self._rng, self._maze, self._size, self._first = rng, maze, size, True

    def _lay(self, maze: Maze) -> None:
        table, was = self.table, self._maze
        for cell, tile in [*maze.tiles.items(), ((3, 8), maze.spare)]:
            if tile != was.tiles.get(cell, was.spare):
                piece = table.pieces[tile.id]
                piece.at = table.roughly(cell)
                piece.degrees = piece.degrees_for(tile.sides) + self._rng.normal(0, 30 * table.room.untidy)
        for colour in maze.pawns:
            if table.pawns[colour].on is not (piece := table.pieces[maze.under(colour).id]):
                table.put_down(colour, piece)
        self._maze = maze

    def photo(self, maze: Maze) -> Picture:
        """Of the table laid as in this maze, whose tiles are those of the first."""
        self._lay(maze)
        if not self._first:
            camera = Room.random(self._rng, self._size).camera
            self.table.camera = replace(
                camera, bearing=camera.bearing + 90 * int(self._rng.integers(4))
            ).fitted(0.6)
        self._first = False
        jpeg = cv2.imencode(".jpg", self.table.photograph(), [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


@dataclass(frozen=True)
class StagedTurn:
    before: Maze
    after: Maze
    player: str
    arrow: Arrow
    rule: str | None  # that it breaks


def staged_turn(seed: int, rule: str | None = None) -> StagedTurn:
    """One turn of two to four players in mid-game."""
    chance = Chance(seed)
    player, other, *rest = chance.shuffled(COLOURS, "colours")[: chance.pick((2, 3, 4), "players")]
    pawns = {colour: chance.pick(CELLS, colour) for colour in (player, other, *rest)}
    closed = chance.pick(list(Arrow), "closed")
    before = replace(Maze.shuffled(chance, pawns), closed_arrow=closed)
    arrow, sides = chance.pick(list(before.shifts()), "shift")
    after = before.pushed(arrow := closed if rule == "reversal" else arrow, sides)
    reach = after.reach(after.pawns[player])
    cells: list[Cell] = [cell for cell in CELLS if (cell in reach) != (rule == "no-path")]
    after = after.placed({player: chance.pick(cells, "walk")})
    if rule == "out-of-turn":
        after = after.placed({other: chance.pick([c for c in CELLS if c != after.pawns[other]], "stray")})
    if rule == "tile-turned":
        loose = [cell for cell in CELLS if cell not in (*FIXED, *arrow.cells, *reach, *after.pawns.values())]
        lies = after.tiles[cell := chance.pick(loose, "tile")].sides
        after = after.relaid({cell: chance.pick([way for way in rotations(lies) if way != lies], "way")})
    return StagedTurn(before, after, player, arrow, rule)


def photographed(turn: StagedTurn, seed: int, plain: bool = False) -> tuple[Picture, Picture]:
    photographer = Photographer(np.random.default_rng([2, seed]), turn.before, plain)
    return photographer.photo(turn.before), photographer.photo(turn.after)
