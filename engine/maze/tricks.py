"""The surprises that use the table: pawns are sent about, and tiles pushed, turned and carried off."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze import FIXED, Arrow, Bar, Cell, Maze, rotations
from engine.maze.board import Board, TileOrder
from engine.maze.events import MovePawns, MoveTiles, Order

T = TypeVar("T")
DUNGEON = "dungeon"
MIDDLE = 3, 3


@dataclass(frozen=True)
class Scene:
    """The wizard helps whoever trails, and the witch hinders whoever leads."""

    board: Board
    ranks: Sequence[str]  # the players, from the last to the leader
    lairs: Mapping[str, int]  # those that are known, by tile id
    homeward: bool  # the leader has only to get home
    chance: Chance
    draw: str

    @property
    def maze(self) -> Maze:
        return self.board.maze

    @property
    def leader(self) -> str:
        return self.ranks[-1]

    @property
    def mover(self) -> str | None:
        return self.board.turn.player if self.board.turn else None

    @property
    def dwellers(self) -> dict[str, Cell]:
        """Those that are on the board."""
        return {d: cell for d in DWELLERS if d in self.lairs and (cell := self.maze.find(self.lairs[d]))}

    def any_of(self, options: Sequence[T]) -> T | None:
        return self.chance.pick(options, self.draw, "which") if options else None

    def in_the_way(self, options: Sequence[T], cells: Callable[[T], Sequence[Cell]]) -> T | None:
        """One of those that come nearest to the leader."""
        row, column = self.maze.pawns[self.leader]
        gaps = [min(abs(r - row) + abs(c - column) for r, c in cells(option)) for option in options]
        return self.any_of([option for option, gap in zip(options, gaps, strict=True) if gap == min(gaps)])

    def sent(self, trick: str, to: Cell | None) -> Order | None:
        moves = to is not None and to != self.maze.pawns[self.leader]
        return MovePawns("witch", trick, self.leader, None, to) if moves else None

    def can_lift(self, cell: Cell) -> bool:
        return cell not in FIXED and cell not in self.maze.pawns.values()


def _banish(scene: Scene) -> Order | None:
    if DUNGEON not in scene.lairs:  # wherever the pawn is put will show where it is
        return MovePawns("witch", "banish", scene.leader, None)
    return scene.sent("banish", scene.maze.find(scene.lairs[DUNGEON]))


def _swap(scene: Scene) -> Order | None:
    leader, last = scene.leader, scene.ranks[0]
    apart = scene.maze.pawns[leader] != scene.maze.pawns[last]
    return MovePawns("witch", "swap", leader, last) if apart else None


def _home(scene: Scene) -> Order | None:
    return None if scene.homeward else scene.sent("home", scene.board.homes[scene.leader])


def _carousel(scene: Scene) -> Order | None:
    apart = len({scene.maze.pawns[colour] for colour in scene.ranks}) == len(scene.ranks) > 2
    return MovePawns("witch", "carousel", None, None) if apart else None


def _carpet(scene: Scene) -> Order | None:
    last, dwellers = scene.ranks[0], scene.dwellers
    host = scene.any_of([dweller for dweller, cell in dwellers.items() if cell != scene.maze.pawns[last]])
    return MovePawns("wizard", "carpet", last, None, dwellers[host], host) if host else None


def _open_arrow(scene: Scene) -> Arrow | None:
    return scene.in_the_way([a for a in Arrow if not scene.maze.is_closed(a)], lambda arrow: arrow.cells)


def _push(scene: Scene) -> Order | None:
    return MoveTiles("witch", "push", scene.mover, _open_arrow(scene)) if scene.maze.spare.sides else None


def _bar(scene: Scene) -> Order | None:
    return None if scene.maze.bar else MoveTiles("witch", "bar", None, _open_arrow(scene))


def _turn(scene: Scene) -> Order | None:
    tiles = scene.maze.tiles
    loose = [cell for cell in tiles if scene.can_lift(cell) and len(rotations(tiles[cell].sides)) > 1]
    return MoveTiles("witch", "turn", scene.mover, cell=scene.in_the_way(loose, lambda cell: [cell]))


def _carry_off(scene: Scene) -> Order | None:
    """Only for a spare of another shape, so that the camera can tell."""
    maze, dwellers = scene.maze, scene.dwellers
    alike = rotations(maze.spare.sides)
    victims = [
        d for d, cell in dwellers.items() if scene.can_lift(cell) and maze.tiles[cell].sides not in alike
    ]
    victim = scene.any_of(victims)
    return MoveTiles("witch", "carry-off", scene.mover, None, dwellers[victim], victim) if victim else None


TRICKS: Mapping[str, Callable[[Scene], Order | None]] = {
    "banish": _banish,
    "swap": _swap,
    "home": _home,
    "middle": lambda scene: scene.sent("middle", MIDDLE),
    "carousel": _carousel,
    "carpet": _carpet,
    "push": _push,
    "turn": _turn,
    "carry-off": _carry_off,
    "bar": _bar,
}
WITHOUT_A_CAMERA = ("banish", "swap", "home", "middle", "carousel")


def tricks(scene: Scene, allowed: Sequence[str], still: bool) -> list[Order]:
    """Those that can be played. Nothing is ordered about unless the table is `still`, with no walk due."""
    names = (name for name in TRICKS if name in allowed and (still or name == "bar"))
    return [order for name in names if (order := TRICKS[name](scene))]


def ordered(board: Board, order: Order) -> Board:
    """The board, waiting for this order to be carried out."""
    pawns = board.maze.pawns
    match order:
        case MovePawns(order="carousel"):
            return replace(board, order={colour: pawns[board.after(colour)] for colour in board.players})
        case MovePawns(player=str(player), other=str(other)):
            return replace(board, order={player: pawns[other], other: pawns[player]})
        case MovePawns(player=str(player), to=to):
            return replace(board, order={player: to})
        case MoveTiles(order="bar", arrow=Arrow() as arrow):
            return replace(board, maze=replace(board.maze, bar=Bar(arrow, len(board.players))))
        case MoveTiles():
            return replace(board, tile_order=TileOrder(order.arrow, order.cell, order.dweller is not None))
    return board
