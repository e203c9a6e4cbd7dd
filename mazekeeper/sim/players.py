"""Simulated players at the sliding maze. They know the table, and only what the book has said."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.core.chance import Chance
from engine.core.events import Event, Refused, Won
from engine.maze import CORNERS, USUAL_HOMES, Arrow, Bar, Cell, Maze
from engine.maze.board import TileOrder
from engine.maze.events import MovePawns, MoveTiles
from engine.maze.hints import Advice, moves

EVERY_SHIFT = 48
HOMES = dict(zip(USUAL_HOMES, CORNERS, strict=True))


@dataclass(frozen=True)
class Push:
    who: str
    arrow: Arrow
    sides: str


@dataclass(frozen=True)
class Place:
    """Put pawns down: a walk, or an order carried out."""

    who: str
    pawns: dict[str, Cell]


@dataclass(frozen=True)
class Handle:
    """Leave a tile with this object, if any, and so many gems on it."""

    who: str
    tile: int
    thing: str | None
    gems: int


@dataclass(frozen=True)
class Button:
    """Press, and listen until the book has finished."""

    name: str


@dataclass(frozen=True)
class Lay:
    """Turn the tile in this cell to lie so, or lay the spare there in its place."""

    who: str
    cell: Cell
    sides: str
    swap: bool


Deed = Push | Place | Handle | Button | Lay


class Players:
    maze: Maze

    def __init__(self, seed: int, players: Sequence[str], tries: int | Mapping[str, int]) -> None:
        """Each turn they think through so many `tries` of the shifts, and make the best."""
        self._chance, self.players = Chance(seed), list(players)
        self._tries = dict.fromkeys(players, tries) if isinstance(tries, int) else tries
        self.won = False
        self._heard: list[Event] = []

    def hear(self, event: Event) -> None:
        self._heard.append(event)
        self.won |= isinstance(event, Won)

    def _best(self, who: str, goals: Sequence[int], turn: int) -> Advice:
        shifts = [] if self._tries[who] >= EVERY_SHIFT else list(self.maze.shifts())
        tried = [
            shifts.pop(self._chance.pick(range(len(shifts)), turn, i))
            for i in range(min(self._tries[who], len(shifts)))
        ]
        return moves(self.maze, who, goals, among=tried)[0]

    def _push(self, who: str, advice: Advice) -> Push:
        self.maze = self.maze.shift(advice.arrow, advice.sides)
        return Push(who, advice.arrow, advice.sides)

    def _walk(self, who: str, to: Cell) -> Iterator[Deed]:
        if to != self.maze.pawns[who] and not self.won:
            self.maze = self.maze.walk(who, to)
            yield Place(who, {who: to})

    def _place(self, who: str, pawns: dict[str, Cell]) -> Iterator[Deed]:
        if self.maze.placed(pawns) != self.maze:
            self.maze = self.maze.placed(pawns)
            yield Place(who, pawns)

    def _heed(self, who: str, event: Event) -> Iterator[Deed]:
        """What is done alike in both games."""
        pawns = self.maze.pawns
        match event:
            case MovePawns(order="carousel"):
                following = (*self.players[1:], self.players[0])
                yield from self._place(
                    who, {c: pawns[other] for c, other in zip(self.players, following, strict=True)}
                )
            case MovePawns(player=str(one), other=str(other)):
                yield from self._place(who, {one: pawns[other], other: pawns[one]})
            case MovePawns(player=str(player), to=tuple(to)):
                yield from self._place(who, {player: to})
            case MoveTiles(order="bar", arrow=Arrow() as arrow):
                self.maze = replace(self.maze, bar=Bar(arrow, len(self.players)))
            case MoveTiles(arrow=arrow, cell=cell):
                order = TileOrder(arrow, cell, event.dweller is not None)
                sides, self.maze = self._chance.pick(
                    [*order.ways(self.maze).items()], "order", len(self._heard), cell
                )
                yield Push(who, arrow, sides) if arrow else Lay(who, order.cells[0], sides, order.swap)
            case Refused():  # these players make no mistakes, so they overrule the book
                yield from map(Button, ("repeat", "repeat", "repeat", "giant"))
