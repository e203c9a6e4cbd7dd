"""A computer player. It calls its moves for somebody to make, and presses its own buttons.

It keeps nothing in mind: its next step follows from the state, so undo and resuming need no care.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.core.chance import Chance
from engine.core.game import Progress, Step
from engine.maze import Maze, hints
from engine.maze.board import Board
from engine.maze.errands import Errands
from engine.maze.events import RivalAsks, RivalJoins, RivalShift, RivalWalk, WhoseTurn
from engine.maze.game import MazeState
from engine.maze.moves import Seat
from engine.maze.solver import Move

# Given the maze, the players from the mover on and the goals, a bot has a legal move or none.
Bot = Callable[[Maze, Sequence[str], Sequence[int]], Move | None]
Skill = str | Bot  # one of the LEVELS, or a bot for which "hard" stands in

LEVELS = ("easy", "hard")
BLUNDERS = 0.4  # how often the easy rival overlooks its best moves
ASKS_EVERY = 3  # rounds, for where a dweller or an object is
# Seconds of quiet before it speaks up.
AT_ONCE, AFTER_A_WALK, AFTER_NO_WALK, FOR_AN_ANSWER = 0.4, 4.0, 12.0, 20.0


def choose(maze: Maze, colour: str, goals: Sequence[int], level: str, following: str) -> hints.Advice:
    """`following` plays next. What that player is after stays secret from the rival too."""
    options = hints.moves(maze, colour, goals)
    if level == "easy":
        name = colour, maze.rows, maze.pawns[colour]
        return Chance(0).pick(options, name) if Chance(1).happens(BLUNDERS, name) else options[0]
    best = options[0].walk
    if not best.arrives or not maze.spare.sides:
        return hints.advise(maze, colour, goals, ahead=True)
    arriving = [advice for advice in options if advice.walk.arrives and advice.walk.goal == best.goal]
    return min(arriving, key=lambda a: hints.elbow_room(maze.pushed(a.arrow, a.sides), following))


def _bots_move(skill: Skill, board: Board, maze: Maze, colour: str, goals: Sequence[int]) -> Move | None:
    return skill(maze, board.players_from(colour), goals) if callable(skill) and maze.spare.sides else None


def steps(errands: Errands[Progress], state: MazeState[Progress], levels: Mapping[str, Skill]) -> list[Step]:
    """What the rivals do next, unless something happens first."""
    board = state.board
    if not board or state.winner is not None:
        return []
    rivals = {colour: level for colour, level in levels.items() if colour in board.seats}
    for colour in rivals:
        if colour in board.resting or colour not in board.proven:
            return [Step(0, RivalJoins(colour), (Seat(colour, frozenset(rivals)),))]
    mover = board.turn.player if board.turn else ""
    if mover in rivals and (step := _go_on(errands, state, board, mover, rivals[mover])):
        return [step]
    if board.next not in rivals:
        return [Step(AT_ONCE, WhoseTurn(board.next))] if mover in rivals else []
    return _call_shift(errands, state, board, rivals)


def _delay(board: Board, rivals: Mapping[str, Skill], pressing: bool) -> float:
    """A camera cannot see that a turn is over, so the more a player may still do, the longer it waits."""
    turn = board.turn
    if not turn or board.under_orders:
        return AFTER_NO_WALK
    if turn.player in rivals:
        return AT_ONCE
    walking = board.may_walk_from(turn.player) == board.maze.pawns[turn.player]
    return AFTER_NO_WALK if walking else AFTER_A_WALK if turn.open or pressing else AT_ONCE


def _call_shift(
    errands: Errands[Progress], state: MazeState[Progress], board: Board, rivals: Mapping[str, Skill]
) -> list[Step]:
    colour, delay = board.next, _delay(board, rivals, errands.game.patience(state) is not None)
    goals, missing = errands.goals(state, colour), errands.missing(state, colour)
    if move := _bots_move(skill := rivals[colour], board, board.maze, colour, list(goals)):
        call = RivalShift(colour, move.arrow, move.tile)
    else:
        advice = choose(
            board.maze, colour, list(goals), "easy" if skill == "easy" else "hard", board.after(colour)
        )
        call = RivalShift(colour, advice.arrow, advice.sides)
    if missing and (missing == "treasure" or board.shifts // len(board.players) % ASKS_EVERY == 1):
        return [Step(delay, RivalAsks(colour, missing)), Step(FOR_AN_ANSWER, call)]
    return [Step(delay, call)]


def _go_on(
    errands: Errands[Progress], state: MazeState[Progress], board: Board, colour: str, skill: Skill
) -> Step | None:
    """The rest of its own turn: the walk, and whatever there is to do where that ends."""
    step = partial(Step, AT_ONCE)
    if follow_up := errands.follow_up(state, colour):
        return step(None, (follow_up,))
    origin = board.may_walk_from(colour)
    if not origin or errands.has_had_turn(state, colour):
        return None
    goals = errands.goals(state, colour)
    # It is planned from the maze as it lies, so a shift that was made otherwise does no harm.
    maze, turn = board.maze, board.open_turn
    move = _bots_move(skill, board, turn.before, colour, list(goals)) if turn else None
    if turn and move and (move.arrow, move.tile) == (turn.arrow, turn.inserted(maze)):
        to = move.to
    else:
        to = hints.best_walk(maze, origin, goals, ahead=skill != "easy").to
    goal = goals.get(maze.tiles[to].id)
    if maze.pawns[colour] != to:
        return step(RivalWalk(colour, to, goal))
    return step(None, (errands.arrival(state, colour, goal),)) if goal else None
