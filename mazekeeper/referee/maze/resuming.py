"""Comparing the board with a saved game. Nobody is accused: it may have been packed away since."""

from dataclasses import replace

from engine.maze import UNSEEN, Tile
from engine.maze.board import Board
from engine.maze.events import MazeDiffers
from engine.maze.moves import Accept
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.tiles import TileMemory
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Explanation
from vision.maze.evidence import Evidence


def difference(board: Board, evidence: Evidence, memory: TileMemory, tracks: Pawns) -> Explanation | None:
    """The first piece to put back, tiles before pawns, and how to take the board as it lies."""
    maze = board.maze
    if evidence.slid or evidence.bare:
        return None
    tiles = {
        cell: evidence.shape(cell)
        for cell, tile in maze.tiles.items()
        if cell not in evidence.unsure
        and evidence.shape(cell) not in (tile.sides, memory.misread_as.get(tile))
    }
    pawns = {
        colour: evidence.likeliest(colour)
        for colour, cell in maze.pawns.items()
        if evidence.odds_of(colour).max() > max(P.to_revise, evidence.odds_of(colour)[cell] + P.firm)
        and not evidence.unclear[cell]
        and not tracks.is_misread(colour, maze, evidence)
    }
    lying, lost = maze.relaid(tiles).placed(pawns), len(tiles) * P.strongest > P.lost
    if lost:
        lying = replace(lying, spare=Tile(lying.spare.id, UNSEEN), closed_arrow=None)
    if tiles:
        mend = MazeDiffers(min(tiles), maze.tiles[min(tiles)].sides, list(tiles))
    elif pawns:
        colour = min(pawns)
        mend = MazeDiffers(maze.pawns[colour], player=colour, pawn=colour)
    else:
        return None
    return Explanation((), mend, (Accept(lying, board.next, lost),), frozenset(tiles), mover_seen=False)
