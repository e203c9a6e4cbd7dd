"""Reach this tile in so many pushes. Taking more is no foul: it only wins no star, and no harder puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.core.actions import Action, Press, Restate
from engine.core.chance import Chance
from engine.core.errors import NotInThisGame
from engine.core.events import Accepted, Event
from engine.core.value import Cell
from engine.maze import CORNERS
from engine.maze.board import Board
from engine.maze.events import TileNamed
from engine.maze.game import MazeGame, MazeState, MazeTransition
from engine.maze.moves import Begin, Reseat, Shift, Walk
from engine.maze.pictures import TREASURES, NameTile, Recognise, laid_anew, renamed
from engine.maze.rules import MazeRules
from engine.maze.solver import solve_from
from engine.maze.views import MazeView

LANDMARKS = (*CORNERS, (3, 3))
MOST_PUSHES, MOST_PUZZLES = 4, 50


@dataclass(frozen=True)
class PuzzleRules:
    pushes: tuple[int, ...]  # for each puzzle, if every one before it has won a star
    close_both_ends: bool

    def __post_init__(self) -> None:
        if not (0 < len(self.pushes) <= MOST_PUZZLES and all(0 < n <= MOST_PUSHES for n in self.pushes)):
            raise ValueError(f"pushes must be 1 to {MOST_PUZZLES} numbers, each from 1 to {MOST_PUSHES}")


@dataclass(frozen=True)
class PuzzleState:
    goal: int | None = None  # a tile's id
    pushes: int = 0  # the fewest that reach it
    began: int = 0  # after so many shifts
    solved: int = 0
    stars: int = 0
    skipped: int = 0
    pictures: Mapping[int, str] = field(default_factory=dict)  # by tile id, where they are known


State = MazeState[PuzzleState]
Outcome = MazeTransition[PuzzleState]


class PuzzleSet(Event, kind="puzzle"):
    player: str
    to: Cell
    pushes: int


class PuzzleOverrun(Event, kind="puzzle-overrun"):
    """There has been one push more than it takes."""

    player: str


class PuzzleSolved(Event, kind="puzzle-solved"):
    player: str
    star: bool


class PuzzleView(MazeView):
    goal: Cell | None  # None too while it is the spare
    picture: str | None  # on the goal
    pushes: int  # 0 while there is no puzzle
    used: int
    solved: int
    stars: int
    needed: int
    pictures: Mapping[int, str]
    all_pictures: tuple[str, ...]

    def pictured(self) -> Mapping[int, str]:
        return self.pictures


def _fewest(board: Board, tile: int, most: int) -> int | None:
    """The pushes that it takes from here. None if more than the `most`."""
    origin = board.may_walk_from(board.next)
    starts = board.maze.reach(origin) if origin else [board.maze.pawns[board.next]]
    plan = solve_from(board.maze, starts, [tile], most)
    return len(plan.moves) if plan else None


def _obscurity(cell: Cell | None) -> int:
    """How far it is from a corner or the middle, by which a tile with no picture is named."""
    return min(max(abs(cell[0] - row), abs(cell[1] - column)) for row, column in LANDMARKS) if cell else 7


def _alone(board: Board, player: str) -> Board:
    """Any other pawns only stand about."""
    return replace(board, next=player, resting=frozenset(board.seats) - {player}, proven=frozenset([player]))


class Puzzles(MazeGame[PuzzleState]):
    name = "puzzles"

    def __init__(self, rules: PuzzleRules, seed: int = 0) -> None:
        self.rules = MazeRules(rules.close_both_ends, True, False, 1, {}, 0, ())
        self.ladder, self._chance = rules.pushes, Chance(seed)

    def start(self) -> State:
        return MazeState(None, PuzzleState())

    def apply(self, state: State, action: Action) -> Outcome:
        if isinstance(action, Begin):
            board = action.board
            at_home = (c for c in board.players if board.proven or board.maze.pawns[c] == board.homes[c])
            action = replace(action, board=_alone(board, next(at_home, board.next)))
        return super().apply(state, action)

    def tasks(self, state: State) -> dict[str, tuple[int, int]]:
        return {state.board.next: (state.progress.solved, len(self.ladder))} if state.board else {}

    def goals(self, state: State, colour: str) -> dict[int, str]:
        goal = state.progress.goal
        return {} if goal is None else {goal: state.progress.pictures.get(goal, "puzzle-goal")}

    def told(self, state: State, action: Action) -> Outcome | None:
        outcome, progress = MazeTransition(state), state.progress
        match action:
            case Press("castle") if state.board:
                outcome.tell(Accepted("castle"))
                outcome.write(skipped=progress.skipped + 1)
                self._pose(outcome, but=progress.goal)
            case Press():
                raise NotInThisGame
            case NameTile(tile, name):
                outcome.write(pictures=renamed(progress.pictures, tile, name))
                outcome.tell(TileNamed(tile, name))
            case Recognise(tile, name):
                outcome.write(pictures=renamed(progress.pictures, tile, name))
                if state.board and not state.board.shifts and progress.goal not in progress.pictures:
                    self._pose(outcome, only_if_pictured=True)  # the pictures come just after the first view
            case _:
                return None
        return outcome

    def _pose(self, outcome: Outcome, but: int | None = None, only_if_pictured: bool = False) -> None:
        """As hard as is due, or else as hard as can be. It had better be easy to name."""
        board, progress = outcome.board, outcome.progress
        assert board
        maze, due = board.maze, self.ladder[min(progress.stars, len(self.ladder) - 1)]
        joined = maze.reach(maze.pawns[board.next])
        tiles = [tile.id for cell, tile in maze.tiles.items() if tile.id != but and cell not in joined]
        tiles = self._chance.shuffled(tiles or range(49), "goal", progress.solved, progress.skipped)
        goal, pushes = tiles[0], 0
        for tile in sorted(
            tiles, key=lambda tile: -1 if tile in progress.pictures else _obscurity(maze.find(tile))
        ):
            if (fewest := _fewest(board, tile, due) or 0) > pushes:
                goal, pushes = tile, fewest
            if pushes == due:
                break
        if goal in progress.pictures or not only_if_pictured:
            self._announce(outcome, board, goal, pushes or _fewest(board, goal, MOST_PUSHES) or MOST_PUSHES)

    def _announce(self, outcome: Outcome, board: Board, goal: int, pushes: int) -> None:
        outcome.write(goal=goal, pushes=pushes, began=board.shifts)
        if cell := board.maze.find(goal):
            outcome.tell(PuzzleSet(board.next, cell, pushes))

    def moved(self, state: State, move: Action, before: Board | None) -> Outcome:
        outcome, board, progress = MazeTransition(state), state.board, state.progress
        assert board
        if len(board.players) > 1:  # whoever has walked, or been given the turn, is the one who plays
            player = move.colour if isinstance(move, Reseat) else board.next
            outcome.set(board=(board := _alone(board, player)))
            outcome.move(Restate("correction"))
        if laid_anew(move, before, board):
            outcome.write(pictures={}, goal=None)
        goal, used = outcome.progress.goal, board.shifts - progress.began
        if goal is None or not before or before.players != board.players:
            self._pose(outcome)
        elif isinstance(move, Shift | Walk) and board.maze.under(board.next).id == goal:
            self._solved(outcome, board.next, star=used <= progress.pushes)
        elif isinstance(move, Shift) and used == progress.pushes + 1:
            outcome.tell(PuzzleOverrun(board.next))
        elif used <= 0 and board.maze != before.maze and not isinstance(move, Walk):
            # It was worked out for a board that was misread, or for a push that has been taken back.
            if not (pushes := _fewest(board, goal, MOST_PUSHES)):
                self._pose(outcome)
            elif used or pushes != progress.pushes:
                self._announce(outcome, board, goal, pushes)
        return outcome

    def _solved(self, outcome: Outcome, player: str, star: bool) -> None:
        outcome.end_turn()
        outcome.write(
            solved=outcome.progress.solved + 1, stars=outcome.progress.stars + star, goal=None, pushes=0
        )
        outcome.tell(PuzzleSolved(player, star))
        if outcome.progress.solved < len(self.ladder):
            self._pose(outcome)
        else:
            outcome.win(player)

    def view(self, state: State) -> PuzzleView:
        board, progress, goal = state.board, state.progress, state.progress.goal
        return PuzzleView(
            **vars(super().view(state)),
            goal=board.maze.find(goal) if board and goal is not None else None,
            picture=None if goal is None else progress.pictures.get(goal),
            pushes=progress.pushes,
            used=board.shifts - progress.began if board else 0,
            solved=progress.solved,
            stars=progress.stars,
            needed=len(self.ladder),
            pictures=progress.pictures,
            all_pictures=TREASURES,
        )
