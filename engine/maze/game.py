"""What the classic and the Electronic game share: a board, which may be unknown, and its moves."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Generic

from engine.core.actions import BUTTONS, Action, Press, Restate, Stop
from engine.core.errors import GameOver, IllegalMove, NotInThisGame
from engine.core.events import Accepted, NoHint, Won
from engine.core.game import Game, GameState, Progress
from engine.core.transition import Transition
from engine.maze import COLOURS, hints
from engine.maze.board import Board
from engine.maze.events import (
    ClockTicked,
    Crowned,
    LookAlike,
    LooksBare,
    MazeHint,
    MazeStart,
    MazeUndone,
    OrderDone,
    OrderLapsed,
    TilesMoved,
)
from engine.maze.moves import Begin, Obey, Rearrange, SeeBare, Shift, Walk, make, position
from engine.maze.rules import WITCH, MazeRules
from engine.maze.views import BoardView, MazeView

CROWNS = dict(zip(BUTTONS, COLOURS, strict=False))  # the buttons that tell a blind book who has won


class MazeState(GameState, Generic[Progress]):
    board: Board | None  # None until a camera has seen it
    progress: Progress


class MazeTransition(Transition[MazeState[Progress]]):
    @property
    def board(self) -> Board | None:
        return self.state.board

    @property
    def progress(self) -> Progress:
        return self.state.progress

    def move(self, move: Action) -> None:
        if self.board:
            made = make(self.board, move)
            self.set(board=made.state)
            self.tell(*made.events)

    def end_turn(self) -> None:
        self.move(Stop())

    def win(self, winner: str | None) -> None:
        self.end_turn()
        self.set(winner=winner or "")
        self.tell(Won(winner))


class MazeGame(Game[MazeState[Progress]]):
    rules: MazeRules

    @abstractmethod
    def tasks(self, state: MazeState[Progress]) -> dict[str, tuple[int, int]]:
        """For each player, the gems or treasures won so far, and those that were to be won at the start."""

    @abstractmethod
    def told(self, state: MazeState[Progress], action: Action) -> MazeTransition[Progress] | None:
        """Answer a press, or anything else that concerns the progress. None if it concerns the board."""

    @abstractmethod
    def moved(
        self, state: MazeState[Progress], move: Action, before: Board | None
    ) -> MazeTransition[Progress]:
        """Let the progress follow a move that has just been made on the board."""

    @abstractmethod
    def goals(self, state: MazeState[Progress], colour: str) -> dict[int, str]:
        """The tiles worth walking to, by id, each with what is there."""

    def apply(self, state: MazeState[Progress], action: Action) -> MazeTransition[Progress]:
        if state.winner is not None and isinstance(action, Restate):
            return MazeTransition(state)
        if state.winner == "" and isinstance(action, Press) and (colour := CROWNS.get(action.button)):
            told = Accepted(action.button, partial=True), Crowned(colour)  # an undo takes back the win
            return MazeTransition(replace(state, winner=colour), [*told])
        if state.winner is not None and not isinstance(action, Stop):
            raise GameOver
        if answer := self.told(state, action):
            return answer
        outcome = MazeTransition(state)
        if isinstance(action, SeeBare):
            return MazeTransition(state, [LooksBare()])
        if isinstance(action, Begin):
            maze = replace(action.board.maze, close_both_ends=self.rules.close_both_ends)
            outcome.set(board=(board := replace(action.board, maze=maze)))
            spare, both_ends = maze.spare.sides or None, maze.close_both_ends or None
            start = MazeStart(self.name, board.players, maze.rows, maze.pawns, spare, both_ends)
            outcome.tell(position(board, "accepted") if state.board else start)
            outcome.tell(*(LookAlike(*pair) for pair in action.alike))
        elif state.board:
            outcome.move(action)
        elif isinstance(action, Stop | Restate):
            return outcome
        else:
            raise NotInThisGame
        self._keep_watch(outcome, action, state.board)
        if outcome.state.winner is not None:
            return outcome
        followed = self.moved(outcome.state, action, state.board)
        return MazeTransition(followed.state, outcome.events + followed.events)

    def _keep_watch(self, outcome: MazeTransition[Progress], move: Action, before: Board | None) -> None:
        """On the book's orders, and on the clock."""
        if isinstance(move, Obey | Rearrange):
            outcome.tell(OrderDone() if isinstance(move, Obey) else TilesMoved())
        if not (isinstance(move, Shift) and before):
            return
        if before.under_orders:
            outcome.tell(OrderLapsed())
        left = self.rounds_left(outcome.state)
        if left == 0:
            outcome.win(WITCH)
        elif left and before.shifts % len(before.players) == 0:
            rounds = self._rounds(outcome.state)
            if not before.shifts or left in (rounds // 2, 3, 1):
                outcome.tell(ClockTicked(left))

    def _rounds(self, state: MazeState[Progress]) -> int:
        tasks = self.tasks(state).values()
        return max(round(self.rules.clock * sum(task for _, task in tasks) / len(tasks)), 1)

    def rounds_left(self, state: MazeState[Progress]) -> int | None:
        """A camera cannot see that a turn is over, so time is up at the first push too many."""
        if not (self.rules.together and (board := state.board)):
            return None
        return max(self._rounds(state) - max(board.shifts - 1, 0) // len(board.players), 0)

    def headway(self, state: MazeState[Progress]) -> float:
        shares = [min(won / task, 1) if task > 0 else 1 for won, task in self.tasks(state).values()] or [0]
        return max(sum(shares) / len(shares) if self.rules.together else max(shares), 0)

    def finish(self, board: Board, colour: str) -> dict[int, str]:
        """The goal of a player who lacks nothing: home or, if there is no need, the tile underfoot."""
        cell = board.homes[colour] if self.rules.must_go_home(colour) else board.maze.pawns[colour]
        return {board.maze.tiles[cell].id: "home"}

    def choices(self, state: MazeState[Progress]) -> list[Action]:
        if state.winner is not None:
            return []
        choices: list[Action] = [Press(button) for button in BUTTONS if self._allows(state, Press(button))]
        if board := state.board:
            choices += [Shift(arrow, sides) for arrow, sides in board.maze.shifts()]
            for colour in board.players:
                if origin := board.may_walk_from(colour):
                    choices += [Walk(colour, cell) for cell in board.maze.reach(origin)]
        return choices

    def _allows(self, state: MazeState[Progress], action: Action) -> bool:
        try:
            self.apply(state, action)
        except IllegalMove:
            return False
        return True

    def hint(self, state: MazeState[Progress], rivals: Collection[str] = ()) -> MazeHint | NoHint:
        if not (board := state.board):
            return NoHint()
        turn = board.open_turn
        if turn and turn.player not in rivals and board.maze.pawns[turn.player] == turn.origin:
            goals = self.goals(state, turn.player)
            walk = hints.best_walk(board.maze, turn.origin, goals, ahead=True)
            if (
                walk.arrives
                or board.next in rivals
                or (walk.to != turn.origin and walk.goal != hints.NO_GOAL)
            ):
                return MazeHint(turn.player, goals.get(walk.goal), None, None, walk.to, walk.turns)
        goals = self.goals(state, board.next)
        best = hints.advise(board.maze, board.next, list(goals), ahead=True)
        return MazeHint(
            board.next, goals.get(best.walk.goal), best.arrow, best.sides, best.to, best.walk.turns
        )

    def view(self, state: MazeState[Progress]) -> MazeView:
        race = self.rounds_left(state), round(self.headway(state), 2)
        if not (board := state.board):
            return MazeView(self.name, state.winner, None, {}, None, *race)
        return MazeView(
            self.name, state.winner, board.maze.rows, board.maze.pawns, BoardView.of(board), *race
        )

    def history(self, states: Sequence[MazeState[Progress]]) -> list[MazeView]:
        return list(map(self.view, {state.board.shifts: state for state in states if state.board}.values()))

    def undone(self, later: MazeState[Progress], earlier: MazeState[Progress]) -> MazeUndone:
        if not (later.board and earlier.board):
            return MazeUndone(None, None, {})
        lying, wanted = later.board.maze, earlier.board.maze
        pushed, order = later.board.shifts > earlier.board.shifts, earlier.board.tile_order
        obeyed = order if not pushed and lying.tiles != wanted.tiles else None
        arrow = lying.closed_arrow if pushed or (obeyed and obeyed.arrow) else None
        carried = {colour: arrow.carries(cell) if arrow else cell for colour, cell in lying.pawns.items()}
        pawns = {colour: cell for colour, cell in wanted.pawns.items() if carried.get(colour) != cell}
        sides = wanted.tiles[arrow.cells[0]].sides if arrow else None
        return MazeUndone(arrow, sides, pawns, cell=obeyed.cell if obeyed else None)


def recounted(later: Mapping[str, int], earlier: Mapping[str, int]) -> dict[str, int]:
    """The earlier count of each player whose count has changed."""
    return {colour: earlier.get(colour, 0) for colour, n in later.items() if earlier.get(colour, 0) != n}
