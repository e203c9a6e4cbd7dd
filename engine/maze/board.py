"""Whose turn it is at the sliding maze, and what they may do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.core.errors import NoPath, NothingToTakeBack, OutOfTurn
from engine.maze import CORNERS, Arrow, Cell, Maze, Tile, rotations

HINDSIGHT = 16  # turns


@dataclass(frozen=True)
class Turn:
    player: str
    arrow: Arrow
    before: Maze
    open: bool = True  # the pawn may still walk, or think again
    extra: bool = False  # a reward, which the next player may overtake
    amended: bool = field(default=False, compare=False)  # the record has it begin otherwise than `before`

    @property
    def origin(self) -> Cell:
        """Where the pawn stood once the shift was made."""
        return self.arrow.carries(self.before.pawns[self.player])

    def inserted(self, after: Maze) -> str:
        return after.tiles[self.arrow.cells[0]].sides


class ExtraWalk(NamedTuple):
    player: str
    origin: Cell


@dataclass(frozen=True)
class TileOrder:
    """The witch wants the spare pushed in at an arrow; or a cell's tile turned, or swapped for the spare."""

    arrow: Arrow | None = None
    cell: Cell | None = None
    swap: bool = False

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.arrow.cells if self.arrow else (self.cell,) if self.cell else ()

    def ways(self, maze: Maze) -> dict[str, Maze]:
        """Each way of carrying it out, by how the tile that is handled then lies."""
        if self.arrow:
            return {sides: maze.pushed(self.arrow, sides) for sides in rotations(maze.spare.sides)}
        (cell,) = self.cells
        there = maze.tiles[cell]
        tile, spare = (maze.spare, there) if self.swap else (there, maze.spare)
        lies = (Tile(tile.id, sides) for sides in rotations(tile.sides))
        laid = (replace(maze, tiles={**maze.tiles, cell: lie}, spare=spare) for lie in lies if lie != there)
        return {after.tiles[cell].sides: after for after in laid}


@dataclass(frozen=True)
class Board:
    maze: Maze
    seats: tuple[str, ...]  # every pawn, in the order of play
    homes: Mapping[str, Cell]
    next: str  # who shifts next
    turn: Turn | None = None  # the latest shift
    # The latest closed turns, while they can still be put right. They are not saved.
    earlier: tuple[Turn, ...] = field(default=(), compare=False)
    shifts: int = 0
    # A camera cannot see whose hand shifts, so an order that nobody gave is learnt from the walks.
    proven: frozenset[str] = frozenset()  # known to be playing
    resting: frozenset[str] = frozenset()  # have a pawn, but are passed over
    # What the book has allowed or ordered, until the next shift.
    extra_walk: ExtraWalk | None = None
    extra_turn: bool = False
    order: Mapping[str, Cell | None] = field(default_factory=dict)  # None: wherever the dungeon is
    tile_order: TileOrder | None = None
    told: bool = False  # the table has given the order of play

    @classmethod
    def set_out(cls, maze: Maze, dots: Mapping[str, Cell], told: Sequence[str] = ()) -> Board:
        """A board as first seen. Unless an order is `told`, play goes clockwise by homes."""
        at_home = set(maze.pawns.values()) <= set(CORNERS) and len(set(maze.pawns.values())) == len(
            maze.pawns
        )
        homes = dict(maze.pawns) if at_home else {}
        for colour, corner in dots.items():
            if colour not in homes and corner not in homes.values():
                homes[colour] = corner
        free = (corner for corner in CORNERS if corner not in homes.values())
        homes |= {colour: next(free) for colour in maze.pawns if colour not in homes}
        seats = tuple(told) or tuple(sorted(maze.pawns, key=lambda c: CORNERS.index(homes[c])))
        return cls(maze, seats, homes, next=seats[0], proven=frozenset(told), told=bool(told))

    @property
    def players(self) -> list[str]:
        return [colour for colour in self.seats if colour not in self.resting]

    @property
    def open_turn(self) -> Turn | None:
        return self.turn if self.turn and self.turn.open else None

    @property
    def under_orders(self) -> bool:
        return bool(self.order or self.tile_order)

    def seats_from(self, colour: str) -> tuple[str, ...]:
        at = self.seats.index(colour)
        return self.seats[at:] + self.seats[:at]

    def players_from(self, colour: str) -> list[str]:
        return [other for other in self.seats_from(colour) if other not in self.resting]

    def after(self, colour: str) -> str:
        return next((other for other in self.players_from(colour) if other != colour), colour)

    def may_walk_from(self, colour: str) -> Cell | None:
        if self.open_turn and self.open_turn.player == colour:
            return self.open_turn.origin
        return self.extra_walk.origin if self.extra_walk and self.extra_walk.player == colour else None

    def could_have_shifted(self, colour: str, to: Cell) -> bool:
        """Whether the open turn could be this pawn's: the mover has not walked, and it could have."""
        turn, maze = self.open_turn, self.maze
        idle = turn is not None and turn.player != colour and maze.pawns[turn.player] == turn.origin
        return idle and to in maze.reach(maze.pawns[colour])

    def shift(self, arrow: Arrow, sides: str) -> Board:
        return replace(
            self,
            maze=self.maze.shift(arrow, sides),
            turn=Turn(self.next, arrow, self.maze, extra=self.extra_turn),
            earlier=() if self.extra_turn else self.end_turn().earlier,
            next=self.after(self.next),
            shifts=self.shifts + 1,
            extra_walk=None,
            extra_turn=False,
            order={},
            tile_order=None,
        )

    def walk(self, colour: str, to: Cell) -> Board:
        origin = self.may_walk_from(colour)
        if origin is None:
            raise OutOfTurn(colour)
        if to not in self.maze.reach(origin):
            raise NoPath(to)
        return replace(self, maze=self.maze.placed({colour: to}), proven=self.proven | {colour})

    def take_back(self) -> Board:
        turn = self.open_turn
        if not turn or self.maze.pawns[turn.player] != turn.origin:
            raise NothingToTakeBack
        maze = replace(turn.before, spare=self.maze.tiles[turn.arrow.cells[0]])
        return replace(
            self,
            maze=maze,
            turn=None,
            next=turn.player,
            shifts=self.shifts - 1,
            extra_turn=turn.extra,
        )

    def end_turn(self) -> Board:
        if not (turn := self.open_turn):
            return self
        earlier = () if self.extra_turn else (*self.earlier, turn)[-HINDSIGHT:]
        return replace(self, turn=replace(turn, open=False), earlier=earlier)

    def reseat(self, colour: str, absent: frozenset[str] = frozenset(), insisted: bool = False) -> Board:
        """The open turn was really `colour`'s. Pawns passed over sit out, if idle or `absent`.

        So does one that is absent and had the turn before, as that was another's too.
        If the table has `insisted`, the seats may be wrong, so theirs are proven no longer.
        """
        turn = self.open_turn
        if not turn or colour not in self.seats:
            raise OutOfTurn(colour)
        onwards = self.seats_from(turn.player)
        passed = frozenset(onwards[: onwards.index(colour)])
        seats, idle = self.seats, passed - self.proven
        left = absent & {*passed, *(last.player for last in self.earlier[-1:])}
        if colour not in self.proven or colour in self.resting:
            idle = frozenset()
            if self.proven:  # a newcomer takes their seat where they first play
                seats = (colour, *(other for other in onwards if other != colour))
        board = replace(
            self,
            seats=seats,
            maze=self.maze.placed({turn.player: turn.origin}),
            turn=replace(turn, player=colour, extra=False),
            proven=self.proven - passed if insisted else self.proven,
            resting=(self.resting | idle | left) - {colour},
        )
        return replace(board, next=board.after(colour))

    def playing(self, order: Sequence[str]) -> Board:
        """Play goes round in this order, from the open turn's player on. The other pawns sit out."""
        resting = [colour for colour in self.seats if colour not in order]
        at = order.index(min(order, key=self.seats.index))
        board = replace(self, seats=(*order[at:], *order[:at], *resting), resting=frozenset(resting))
        return replace(board, next=board.after(order[0]), told=False)

    def lined_up(self, order: Sequence[str]) -> Board:
        """The table says that these play, and that the first is next. One with no pawn yet is at home."""
        board = self
        for colour in order:
            if colour not in board.seats:
                board = board.move_pawn(colour, board.home_for(colour))
        return replace(board.playing(order), next=order[0], proven=frozenset(order), told=True)

    def home_for(self, colour: str) -> Cell:
        free = (corner for corner in CORNERS if corner not in self.homes.values())
        return self.homes.get(colour) or next(free, CORNERS[0])

    def lying(self, maze: Maze) -> Board | None:
        """The same turn, walk or order, going on in this maze. None if one of their pawns has strayed."""
        turn = self.open_turn
        walkers = [walk.player for walk in (turn, self.extra_walk) if walk]
        if maze.closed_arrow != self.maze.closed_arrow or not (walkers or self.order):
            return None
        if any(maze.pawns[colour] != self.maze.pawns[colour] for colour in (*walkers, *self.order)):
            return None
        if not turn:
            return replace(self, maze=maze)
        if maze.pawns[turn.player] not in maze.reach(turn.origin):
            return None
        fallen = turn.before.tiles[turn.arrow.cells[-1]]
        sides = fallen.sides if fallen.id == maze.spare.id else maze.spare.sides
        before = maze.placed({turn.player: turn.origin}).pushed(turn.arrow.opposite, sides)
        before = replace(before, closed_arrow=turn.before.closed_arrow, bar=turn.before.bar)
        return replace(self, maze=maze, turn=replace(turn, before=before))

    def move_pawn(self, colour: str, to: Cell) -> Board:
        """This pawn was there all along, or has just joined; the open turn goes on."""
        turn, homes, seats = self.turn, dict(self.homes), self.seats
        if turn:
            earlier = turn.before.placed({colour: turn.arrow.opposite.carries(to)})
            turn = replace(turn, before=earlier)
        resting = self.resting
        if colour not in seats:
            homes[colour] = self.home_for(colour)
            behind = min(seats, key=lambda c: (CORNERS.index(homes[colour]) - CORNERS.index(homes[c])) % 4)
            at = seats.index(behind) + 1
            seats, resting = (*seats[:at], colour, *seats[at:]), resting | {colour}
        maze = self.maze.placed({colour: to})
        return replace(self, maze=maze, turn=turn, homes=homes, seats=seats, resting=resting)
