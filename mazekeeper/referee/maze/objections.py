"""Naming what is unlawful in a history, and how to go on from it if the table insists."""

from collections.abc import Mapping
from dataclasses import replace

from engine.core.events import Question
from engine.maze import UNSEEN, Cell, Maze, Tile
from engine.maze.board import Board
from engine.maze.events import MazeFoul
from engine.maze.moves import Accept, Reseat, Walk
from mazekeeper.referee.maze.histories import History
from mazekeeper.referee.maze.walks import takes_back
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Explanation
from vision.maze.evidence import Evidence

QUESTION = Question()


def plainly_elsewhere(maze: Maze, evidence: Evidence) -> dict[str, Cell]:
    """The pawns that the picture alone has in other cells than this maze has."""
    odds = {colour: evidence.odds_of(colour) for colour in maze.pawns}
    moved = (c for c, cell in maze.pawns.items() if odds[c].max() > max(P.to_revise, odds[c][cell] + P.firm))
    return {colour: evidence.likeliest(colour) for colour in moved}


def _laid(maze: Maze, turned: Mapping[Cell, Tile]) -> Maze:
    """With these tiles turned or swapped. The one that is left over is the spare."""
    loose = {maze.spare, *(maze.tiles[cell] for cell in turned)}
    (spare,) = (tile for tile in loose if all(tile.id != laid.id for laid in turned.values()))
    return replace(maze, tiles={**maze.tiles, **turned}, spare=spare)


def objected(history: History, evidence: Evidence) -> Explanation:
    """The history's legal moves, with its objection if it needs one."""
    moves, board, left = history.sequence.moves, history.sequence.board, history.sequence.left
    run, turned, astray = history.run, history.turned, history.astray
    lying = (run.maze if left else board.maze).placed(history.seen)
    if history.lost or len(left) > 1 or (len(run.pushes) > 1 and (turned or astray)):
        cells = [cell for cell in lying.tiles if not evidence.unreadable[cell]] if history.lost else turned
        lying = lying.relaid({cell: evidence.shape(cell) for cell in cells})
        lying = lying.placed(plainly_elsewhere(lying, evidence))  # no track leads over tiles laid afresh
        afresh = replace(lying, spare=Tile(lying.spare.id, UNSEEN), closed_arrow=None)
        disputed = {*history.lost, *turned, *(cell for arrow, _ in run.pushes for cell in arrow.cells)}
        accept = Accept(afresh, board.next, bool(history.lost))
        return Explanation((), QUESTION, (accept,), frozenset(disputed), lost=True)
    if left:
        arrow = left[0][0]
        foul = MazeFoul("reversal", player=board.next, arrow=arrow, back=arrow.opposite)
        accept = Accept(_laid(lying, turned), board.after(board.next))
        # It is no foul if the last mover's pawn, which does not show, is back where it was.
        may_be_lawful = board.turn and takes_back(board, *left[0]) and board.turn.player not in history.seen
        return Explanation(moves, foul, (accept,), frozenset(arrow.cells), whole=not may_be_lawful)
    if turned:
        cell, player = min(turned), board.turn.player if board.turn else board.next
        foul = MazeFoul(
            "tile-turned", cell, player=player, cells=sorted(turned), tile=lying.tiles[cell].sides
        )
        return Explanation(moves, foul, (Accept(_laid(lying, turned), board.next),), frozenset(turned))
    astray.sort(key=lambda colour: evidence.odds_of(colour)[lying.pawns[colour]] < P.firm)  # plainest first
    return (
        replace(_pawn_foul(board, lying, astray, history.order_unsure), moves=moves)
        if astray
        else Explanation(moves)
    )


def _pawn_foul(board: Board, lying: Maze, astray: list[str], order_unsure: bool) -> Explanation:
    if all(board.order.get(colour) == lying.pawns[colour] for colour in astray):
        return Explanation(objection=QUESTION, whole=False)  # half way through a swap
    colour = astray[0]
    to, origin = lying.pawns[colour], board.may_walk_from(colour)
    back = board.order.get(colour) or origin or board.maze.pawns[colour]
    # Whoever may have shifted, it is true that no path leads there.
    turn, stood = board.open_turn, board.maze.pawns[colour]
    unsure = turn and (order_unsure or turn.player not in board.proven or colour in board.resting)
    anyones = unsure and board.could_have_shifted(colour, stood)
    rule = "no-path" if origin or (anyones and to not in board.maze.reach(stood)) else "out-of-turn"
    foul = MazeFoul(rule, to, back, player=colour, pawn=colour)
    if len(astray) == 1 and board.could_have_shifted(colour, to):
        return Explanation((), foul, (Reseat(colour, cause="accepted"), Walk(colour, to)), frozenset([to]))
    return Explanation((), foul, (Accept(lying, board.next),), frozenset([to]))
