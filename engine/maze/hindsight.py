"""Putting the latest turns right, once it turns out that a tile or a pawn was misread in them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.errors import IllegalMove
from engine.maze import Cell, Maze, Tile, rotations, turned
from engine.maze.board import Board, Turn


def positions(board: Board) -> list[Maze]:
    """The maze before each of the earlier turns, and after the last of them."""
    return [
        *(turn.before for turn in board.earlier),
        board.open_turn.before if board.open_turn else board.maze,
    ]


def _through(board: Board, mazes: Sequence[Maze], now: Maze) -> Board:
    """The board with other `positions`. It forgets any turn that they make illegal, and those before."""
    earlier: list[Turn] = []
    for turn, before, after in zip(board.earlier, mazes, mazes[1:], strict=False):
        turn = replace(turn, before=before, amended=turn.amended or before != turn.before)
        earlier = [*earlier, turn] if _leads_to(turn, after) else []
    latest = replace(board.open_turn, before=mazes[-1]) if board.open_turn else board.turn
    return replace(board, maze=now, turn=latest, earlier=tuple(earlier))


def _leads_to(turn: Turn, after: Maze) -> bool:
    try:
        ended = turn.before.shift(turn.arrow, turn.inserted(after)).walk(
            turn.player, after.pawns[turn.player]
        )
    except IllegalMove:
        return False
    same_spare = after.spare.sides in rotations(ended.spare.sides)
    return same_spare and (ended.tiles, ended.pawns) == (after.tiles, after.pawns)


def retraced(board: Board, colour: str, places: Sequence[Cell]) -> Board:
    """This pawn really stood on these `places`, in the last so many `positions`."""
    mazes = positions(board)
    for back in range(1, min(len(mazes), len(places)) + 1):
        mazes[-back] = mazes[-back].placed({colour: places[-back]})
    now = board.open_turn.arrow.carries(places[-1]) if board.open_turn else places[-1]
    return _through(board, mazes, board.maze.placed({colour: now}))


def rehomed(board: Board, homes: Mapping[str, Cell]) -> Board:
    """These are the homes of these pawns, and they have stood on them all along."""
    mazes = [maze.placed(homes) for maze in positions(board)]
    return replace(_through(board, mazes, board.maze.placed(homes)), homes={**board.homes, **homes})


def relaid(board: Board, shapes: Mapping[Cell, str]) -> Board:
    """These tiles were misread: their kind all along, or the way that they lie since they last went in."""
    misread = {board.maze.tiles[cell].id: (board.maze.tiles[cell].sides, s) for cell, s in shapes.items()}

    def right(tile: Tile) -> Tile:
        was, shape = misread.get(tile.id, (None, ""))
        lies = (turned(shape, q) for q in range(4) if was and turned(was, q) == tile.sides)
        return Tile(tile.id, next(lies, tile.sides))

    mazes: list[Maze] = []
    for maze in reversed(positions(board)):
        wrong, sides = misread.get(maze.spare.id, ("", ""))
        if wrong and wrong in rotations(sides):
            del misread[maze.spare.id]
        tiles = {cell: right(tile) for cell, tile in maze.tiles.items()}
        mazes.insert(0, replace(maze, tiles=tiles, spare=right(maze.spare)))
    now, turn = board.maze.relaid(shapes), board.open_turn
    if turn and (at := now.pawns[turn.player]) not in now.reach(turn.origin):  # a walk once allowed stands
        mazes[-1] = mazes[-1].placed({turn.player: turn.arrow.opposite.carries(at)})
    return _through(board, mazes, now)
