"""What the players may know of the sliding maze."""

from collections.abc import Mapping, Sequence
from typing import Self

from engine.core.value import Cell, Value
from engine.core.views import View
from engine.maze import Arrow
from engine.maze.board import Board, TileOrder


class LastShift(Value):
    player: str
    arrow: Arrow


class BoardView(Value):
    ids: Sequence[Sequence[int]]  # of the tiles, row by row
    spare: str | None
    spare_id: int
    closed: Arrow | None
    barred: Arrow | None  # by the witch
    players: Sequence[str]
    told: bool  # the table has given the order of play
    homes: Mapping[str, Cell]
    next: str
    walking: str | None  # whose turn is open
    origin: Cell | None  # where that walk begins
    reach: Sequence[Cell]  # from there, or else for whoever is next
    next_reach: Sequence[Cell]
    shifts: int
    last: LastShift | None
    ordered: Mapping[str, Cell | None]  # where the book wants pawns put
    tile_order: TileOrder | None

    @classmethod
    def of(cls, board: Board) -> Self:
        maze, turn = board.maze, board.open_turn
        return cls(
            ids=[[maze.tiles[r, c].id for c in range(7)] for r in range(7)],
            spare=maze.spare.sides or None,
            spare_id=maze.spare.id,
            closed=maze.closed_arrow,
            barred=maze.bar.arrow if maze.bar else None,
            players=board.players,
            told=board.told,
            homes=board.homes,
            next=board.next,
            walking=turn.player if turn else None,
            origin=turn.origin if turn else None,
            reach=list(maze.reach(turn.origin if turn else maze.pawns[board.next])),
            next_reach=list(maze.reach(maze.pawns[board.next])),
            shifts=board.shifts,
            last=LastShift(board.turn.player, board.turn.arrow) if board.turn else None,
            ordered=board.order,
            tile_order=board.tile_order,
        )


class MazeView(View):
    pawns: Mapping[str, Cell]
    board: BoardView | None  # None until a camera has seen it
    rounds_left: int | None  # on the clock, for those who play together
    headway: float  # from 0 to 1: how near the game is to being won

    @property
    def shifts(self) -> int:
        return self.board.shifts if self.board else 0

    @property
    def pawns_in_play(self) -> dict[str, Cell]:
        """One that sits out may be no more than a picture that looks like a pawn."""
        return {
            colour: at for colour, at in self.pawns.items() if self.board and colour in self.board.players
        }

    def pictured(self) -> Mapping[int, str]:
        """By tile id, the known pictures that are on that tile and no other."""
        return {}

    def dweller_at(self, cell: Cell) -> str | None:
        """Who is known to live on that tile, in a game that has dwellers."""
        return None
