"""What hands do to the table, filmed frame by frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from calibration.sources.recordings import Frame
from common.arrays import Points
from engine.maze import Arrow, Cell, Maze
from engine.maze.board import TileOrder
from mazekeeper.sim.habits import resting, tracing
from mazekeeper.sim.hands import Hand
from mazekeeper.sim.light import Filter
from mazekeeper.sim.studio import Lamp
from mazekeeper.sim.tabletop import Piece, Scene, Tabletop, centre

RATE = 10  # frames a second
MIDDLE = np.array([3.5, 3.5])
ONLOOKER = "onlooker"
Film = Iterator[Frame]


class Arms:
    """The players' hands, and what can befall any table."""

    def __init__(self, table: Scene, players: Sequence[str]) -> None:
        self.table = table
        self.frames = 0
        rng = self._rng = table.rng
        angles = rng.uniform(0, 7) + np.arange(len(players)) * 2 * np.pi / len(players)
        self._seats = {
            c: MIDDLE + 11 * np.array([np.cos(a), np.sin(a)]) for c, a in zip(players, angles, strict=True)
        }
        self._hands = {colour: Hand.random(rng) for colour in players}
        self._tips: dict[str, Points] = {}
        self._leaving: dict[str, list[Points]] = {}
        self._idling: dict[str, Iterator[Points]] = {}
        self._pointing: dict[str, Hand] = {}
        self.filming = True  # if not, time passes and the frames are blank
        self.filters: list[Filter] = []

    @property
    def t(self) -> float:
        return self.frames / RATE

    def _frame(self) -> Frame:
        for colour, path in list(self._leaving.items()):
            if path:
                self._tips[colour] = path.pop(0)
            else:
                del self._leaving[colour], self._tips[colour]
        self._tips |= {who: next(path) for who, path in self._idling.items()}
        hands = self._hands | self._pointing
        self.table.hands = [(hands[who], tips, self._seats[who]) for who, tips in self._tips.items()]
        t, self.frames = self.t, self.frames + 1
        if not self.filming:
            return t, np.zeros((1, 1, 3), np.uint8)
        picture = self.table.photograph()
        for change in self.filters:
            picture = change(picture, t)
        return t, picture

    def trace(self, who: str) -> None:
        """This player traces paths with a finger, until the hand is needed."""
        self._free(who)
        self._idling[who] = tracing(self._rng, self._tips.get(who, self._seats[who]))
        self._pointing[who] = replace(self._hands[who], points=True)

    def lean_on(self, cell: Cell) -> None:
        """Somebody's hand lies on this cell at the board's edge from now on."""
        outwards = np.trunc((centre(cell) - MIDDLE) / 3)
        self._seats[ONLOOKER] = centre(cell) + outwards * 6 + self._rng.uniform(-1.5, 1.5, 2)
        self._hands[ONLOOKER] = Hand.random(self._rng)
        self._idling[ONLOOKER] = resting(self._rng, centre(cell) - outwards * self._rng.uniform(0.2, 0.55))

    def _free(self, who: str) -> None:
        for doing in self._leaving, self._idling, self._pointing:
            doing.pop(who, None)

    def wait(self, seconds: float) -> Film:
        for _ in range(round(seconds * RATE)):
            yield self._frame()

    def reach(
        self, who: str, to: Points, along: Callable[[float], None] | None = None, frames: int = 0
    ) -> Film:
        """Move a hand. `along` is told how far it has come, from 0 to 1."""
        self._free(who)
        start = self._tips.get(who, self._seats[who])
        frames = frames or int(np.clip(np.linalg.norm(to - start) / 2.6, 2, 4))
        for step in range(1, frames + 1):
            self._tips[who] = start + (to - start) * step / frames
            if along:
                along(step / frames)
            yield self._frame()

    def withdraw(self, who: str, hurried: bool = False) -> Film:
        """If `hurried`, whatever comes next begins while this hand is still leaving."""
        if who in self._tips:
            self._free(who)
            start = self._tips[who]
            self._leaving[who] = [start + (self._seats[who] - start) * share for share in (0.25, 0.55, 0.9)]
            yield from self.wait(0 if hurried else 0.4)

    def bump(self, quarters: int = 0) -> None:
        camera, rng = self.table.camera, self._rng
        x, y = np.array(self.table.room.camera.aim) + rng.uniform(-0.35, 0.35, 2)
        bearing = self.table.room.camera.bearing + 90 * (
            round((camera.bearing - self.table.room.camera.bearing) / 90) + quarters
        )
        self.table.camera = replace(camera, aim=(x, y), bearing=bearing + rng.uniform(-4, 4))

    def switch_lamp(self) -> None:
        self.table.lamp = Lamp.random(self._rng, self.table.camera.lens, self.table.room.harsh)

    def refocus(self) -> Film:
        for blur in (1.5, 3, 4, 4, 3, 2, 1, 0):
            self.table.out_of_focus = blur
            yield from self.wait(0.2)


class Gestures(Arms):
    """`maze` is the truth: how the cardboard lies, whether or not that is legal."""

    table: Tabletop

    def __init__(self, table: Tabletop, maze: Maze) -> None:
        super().__init__(table, list(maze.pawns))
        self.maze = maze
        self.sliding = False  # tiles are between two places, so that `maze` does not hold

    def _slide(
        self, who: str, pieces: list[Piece], places: list[Points], degrees: float | None = None
    ) -> Film:
        """Move these tiles, with the hand on the first of them."""
        starts, first_degrees = [piece.at for piece in pieces], pieces[0].degrees

        def along(share: float) -> None:
            for piece, start, place in zip(pieces, starts, places, strict=True):
                piece.at = start + (place - start) * share
            if degrees is not None:
                pieces[0].degrees = first_degrees + (degrees - first_degrees) * share

        yield from self.reach(who, places[0], along, frames=3)

    def push(self, who: str, arrow: Arrow, sides: str, *, by_halves: bool = False) -> Film:
        """The tile that falls out is left touching its line, with any pawns still on it."""
        table = self.table
        line = [
            table.pieces[tile.id] for tile in (self.maze.spare, *(self.maze.tiles[c] for c in arrow.cells))
        ]
        step = centre(arrow.cells[1]) - centre(arrow.cells[0])
        places = [*map(table.roughly, arrow.cells), centre(arrow.cells[-1]) + step]
        table.moving = line
        yield from self.reach(who, line[0].at)
        lie = line[0].degrees_for(sides) + self._rng.normal(0, 30 * table.room.untidy)
        yield from self._slide(who, line[:1], [centre(arrow.cells[0]) - step], lie)
        self.sliding = True
        if by_halves:
            short = step * self._rng.uniform(0.35, 0.65)
            yield from self._slide(who, line, [place - short for place in places])
            yield from self.withdraw(who)
            yield from self.wait(self._rng.uniform(1.5, 3.5))
            yield from self.reach(who, line[0].at)
        yield from self._slide(who, line, places)
        self.maze, self.sliding = self.maze.pushed(arrow, sides), False

    def pushed_off(self) -> list[str]:
        spare = self.table.pieces[self.maze.spare.id]
        return [colour for colour, pawn in self.table.pawns.items() if pawn.on is spare]

    def carry_round(self, who: str) -> Film:
        for colour in self.pushed_off():
            yield from self.walk(who, colour, self.maze.pawns[colour])

    def set_spare_aside(self, who: str) -> Film:
        spare = self.table.pieces[self.maze.spare.id]
        outwards = np.where(abs(spare.at - MIDDLE) > 3.6, np.sign(spare.at - MIDDLE), 0)
        yield from self.reach(who, spare.at)
        aside = spare.at + outwards * self._rng.uniform(0.6, 1) + outwards[::-1] * self._rng.uniform(-1, 1)
        yield from self._slide(who, [spare], [aside], spare.degrees + self._rng.uniform(-30, 30))

    def lift(self, who: str, colour: str) -> Film:
        pawn = self.table.pawns[colour]
        if pawn.on:
            yield from self.reach(who, pawn.on.at + pawn.offset)
            yield from self.wait(0.1)
        pawn.on = None

    def walk(self, who: str, colour: str, to: Cell) -> Film:
        piece = self.table.pieces[self.maze.tiles[to].id]
        yield from self.lift(who, colour)
        yield from self.reach(who, piece.at)
        self.table.put_down(colour, piece)
        self.maze = self.maze.placed({colour: to})
        yield from self.wait(0.1)

    def knock_over(self, who: str, colour: str) -> Film:
        pawn = self.table.pawns[colour]
        yield from self.reach(who, centre(self.maze.pawns[colour]))
        pawn.fallen = pawn.figure.fallen(self._rng.uniform(0, 7))

    def turn_tile(self, who: str, cell: Cell, sides: str) -> Film:
        piece = self.table.pieces[self.maze.tiles[cell].id]
        self.table.moving = [piece]
        yield from self.reach(who, piece.at)
        self.sliding = True
        yield from self._slide(who, [piece], [piece.at], piece.degrees_for(sides))
        self.maze, self.sliding = self.maze.relaid({cell: sides}), False

    def swap_for_spare(self, who: str, cell: Cell, sides: str) -> Film:
        leaving, entering = (self.table.pieces[tile.id] for tile in (self.maze.tiles[cell], self.maze.spare))
        place, aside = leaving.at, entering.at
        self.table.moving = [leaving, entering]
        yield from self.reach(who, place)
        self.sliding = True
        yield from self._slide(who, [leaving], [aside])
        yield from self._slide(who, [entering], [place], entering.degrees_for(sides))
        self.maze, self.sliding = TileOrder(cell=cell, swap=True).ways(self.maze)[sides], False

    def touch(self, who: str, tile: int) -> Film:
        """Reach for a tile, as when taking something from it or laying something on it."""
        yield from self.reach(who, self.table.pieces[tile].at)
        yield from self.wait(0.2)
