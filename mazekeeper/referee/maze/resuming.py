"""Comparing the board with a saved game. Nobody is accused: it may have been packed away since."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from engine.maze import FIXED, UNSEEN, Cell, Maze, Tile
from engine.maze.board import Board
from engine.maze.events import MazeDiffers
from engine.maze.moves import Accept, MovePawn
from mazekeeper.referee.maze.objections import plainly_elsewhere
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.tiles import TileMemory
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Explanation
from vision.maze.evidence import Evidence, cells_where


def laid_afresh(differing: Collection[Cell]) -> bool:
    return len(differing) * P.strongest > P.lost


def _moved(maze: Maze, shapes: Mapping[Cell, str]) -> list[Cell]:
    """Of the tiles that differ, those that were not just misread, then or now.

    A fixed tile cannot move, and a single wall that comes or goes is no turn of a tile.
    """
    loose = [cell for cell in shapes if cell not in FIXED]
    return loose if sum(len({*shapes[cell]} ^ {*maze.tiles[cell].sides}) for cell in loose) > 1 else []


def difference(
    board: Board, evidence: Evidence, memory: TileMemory, tracks: Pawns, pushing: bool
) -> Explanation | None:
    """The first piece to put back, tiles before pawns, and how to take the board as it lies.

    While a hand may be `pushing`, a line's worth of tiles is no difference.
    """
    maze, unsure = board.maze, evidence.unsure
    shapes = {
        cell: evidence.shape(cell)
        for cell in cells_where(~evidence.unreadable)
        if evidence.shape(cell) not in (maze.tiles[cell].sides, memory.misread_as.get(maze.tiles[cell]))
    }
    tiles = {cell: sides for cell, sides in shapes.items() if cell not in unsure}
    if evidence.slid or evidence.bare or (pushing and len(tiles) <= len(maze.rows)):
        return None
    pawns = {
        colour: cell
        for colour, cell in plainly_elsewhere(maze, evidence).items()
        if not tracks.is_misread(colour, maze, evidence)
    }
    strays = sorted(c for c in pawns if c in board.players and not evidence.unclear[maze.pawns[c]])
    if loose := _moved(maze, tiles):
        mend = MazeDiffers(loose[0], maze.tiles[loose[0]].sides, loose)
    elif strays:
        mend = MazeDiffers(maze.pawns[strays[0]], player=strays[0], pawn=strays[0])
    else:
        sitting_out = tuple(MovePawn(*pawn) for pawn in pawns.items() if pawn[0] in board.resting)
        return Explanation(sitting_out) if sitting_out else None
    lying, lost = maze.relaid(tiles).placed(pawns), laid_afresh(tiles)
    if lost:
        lying = replace(lying.relaid(shapes), spare=Tile(lying.spare.id, UNSEEN), closed_arrow=None)
    accept, hidden = (
        Accept(lying, board.next, lost),
        {*cells_where(evidence.unclear), *shapes.keys() - tiles.keys()},
    )
    return Explanation(
        (),
        mend,
        (accept,),
        frozenset([mend.cell]),
        hidden=frozenset(hidden),
        mover_seen=False,
        lost=bool(loose),
    )
