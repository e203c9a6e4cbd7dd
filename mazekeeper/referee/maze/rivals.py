"""The other tiles that may be a pawn's, so that it is not accused of a move from one of them."""

from collections import defaultdict
from collections.abc import Iterable
from math import dist

from engine.maze import CELLS, COLOURS, Cell, Maze
from engine.maze.board import Board
from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.tiles import ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence, cells_where

OnTiles = dict[str, int]  # a tile's id, by colour


def _riding(board: Board, tile: int) -> int:
    """From a tile that has been pushed off, a pawn is carried round."""
    maze, turn = board.maze, board.turn
    return maze.tiles[turn.arrow.cells[0]].id if turn and tile == maze.spare.id else tile


def _beside(maze: Maze, at: Cell, among: Iterable[Cell]) -> set[int]:
    return {maze.tiles[cell].id for cell in among if dist(cell, at) == 1}


class Rivals:
    """The record's tile before it was revised, one on which the pawn stood at a push, or one beside it."""

    def __init__(self) -> None:
        self._tiles = defaultdict[str, set[int]](set)
        self._board: Board | None = None  # at the last view
        self._hurried_from: OnTiles = {}  # by a walk that may have come after the last push, out of turn

    def note(
        self, board: Board, evidence: Evidence, plainly_on: OnTiles, overruled: OnTiles, memory: PawnMemory
    ) -> None:
        """The players have `overruled` the camera about some pawns. The `memory` is of earlier views."""
        last, self._board, maze = self._board or board, board, board.maze
        if board.shifts != last.shifts:
            self._hurried_from = {}
        for colour in maze.pawns.keys() & last.maze.pawns.keys():
            i, at, tiles = COLOURS.index(colour), maze.pawns[colour], self._of(board, colour)
            was = _riding(board, last.maze.under(colour).id)
            if colour in overruled:  # their finger may have slipped
                tiles = {overruled[colour]}
            elif was != maze.tiles[at].id:
                walked = board.may_walk_from(colour) and maze.find(was) in maze.reach(at)
                # Its first walk of the turn is no revision for being seen only with the next push.
                hurried = board.shifts > last.shifts and last.may_walk_from(colour) == last.maze.pawns[colour]
                if hurried:
                    self._hurried_from[colour] = was
                meant = walked or hurried or was == maze.spare.id or colour in last.order
                across = tiles & _beside(last.maze, last.maze.pawns[colour], CELLS)  # it may have lain on two
                tiles = set() if meant else {was} | across
                if tiles and not memory.seen_on[i, was]:  # it may have walked on from there
                    tiles |= {last.maze.tiles[cell].id for cell in last.maze.reach(last.maze.pawns[colour])}
            if board.shifts != last.shifts and colour in plainly_on and not board.may_walk_from(colour):
                tiles.add(plainly_on[colour])
            # One that stands on an edge, or has fallen over, shows about as well on the next tile.
            odds = evidence.near_pawn_odds[..., i]
            alike = (odds > 0) & (abs(odds - odds[at]) < P.firm)
            lay_across = memory.across[i, ids(maze)].reshape(7, 7) & (odds > -P.to_revise)
            tiles |= _beside(maze, at, cells_where((alike | lay_across) & ~evidence.unclear))
            self._tiles[colour] = tiles - {maze.tiles[at].id}

    def admit(self, maze: Maze) -> None:
        """The pawns may be on the tiles on which this maze has them."""
        for colour in maze.pawns:
            self._tiles[colour].add(maze.under(colour).id)

    def _of(self, board: Board, colour: str) -> set[int]:
        return {_riding(board, tile) for tile in self._tiles[colour]}

    def lawful(self, board: Board, colour: str, to: Cell, before_push: bool = True) -> bool:
        """Whether it would be lawfully here, had it been on one of them. It may have walked `before_push`."""
        mazes, tiles = [board.maze] if board.may_walk_from(colour) else [], self._of(board, colour)
        if before_push and board.turn and board.earlier and board.earlier[-1].player == colour:
            mazes.append(board.turn.before)
        origins = ((maze, maze.find(tile)) for maze in mazes for tile in tiles | self._tiles[colour])
        reached = {maze.tiles[cell].id for maze, at in origins if at for cell in maze.reach(at)}
        return board.maze.tiles[to].id in {*tiles, *reached, self._hurried_from.get(colour)}
