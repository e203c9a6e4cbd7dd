"""The classic game. The treasure cards are secret, so the book only counts them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.core.actions import Action, Press, Sight
from engine.core.errors import AllFound, NotHome, NotInThisGame, OneTreasure, ShiftFirst, TreasuresLeft
from engine.core.events import Accepted, Event
from engine.maze.board import Board
from engine.maze.events import CountPutRight, MazeUndone, TileNamed
from engine.maze.game import MazeGame, MazeState, MazeTransition, recounted
from engine.maze.moves import Reseat, Walk
from engine.maze.pictures import TREASURES, NameTile, Recognise, laid_anew, renamed
from engine.maze.views import MazeView


@dataclass(frozen=True)
class ClassicRules:
    treasures: int
    return_home: bool
    close_both_ends: bool

    def __post_init__(self) -> None:
        if not 4 <= self.treasures <= 48:
            raise ValueError("treasures must be from 4 to 48")


@dataclass(frozen=True)
class ClassicState:
    found: Mapping[str, int] = field(default_factory=dict)
    latest: int = 0  # the shift after which a treasure was last found
    sought: Mapping[str, int] = field(default_factory=dict)  # the tile of each treasure that was shown
    pictures: Mapping[int, str] = field(default_factory=dict)  # by tile id, where they are known
    gone: tuple[str, ...] = ()  # players who have left, and taken their cards out of the game


class SetTreasures(Action):
    colour: str
    count: int


class Seek(Action):
    """This player's next treasure is on that tile."""

    colour: str
    tile: int


class TreasureFound(Event, kind="treasure"):
    player: str | None
    left: int | None


class Seeking(Event, kind="seeking"):
    player: str


class ClassicView(MazeView):
    treasures: Mapping[str, int]  # found so far
    dealt: int | None  # to each player
    seeking: Sequence[str]  # who has shown the book a treasure, or has none left
    pictures: Mapping[int, str]
    all_pictures: Sequence[str]

    def pictured(self) -> Mapping[int, str]:
        return self.pictures


State = MazeState[ClassicState]
Outcome = MazeTransition[ClassicState]


def _who_left(before: Board, board: Board, move: Action, progress: ClassicState) -> frozenset[str]:
    """A pawn that sits out has had no player, unless it has played or stayed for a whole round."""
    lifted = move.absent if isinstance(move, Reseat) and board.shifts > len(board.seats) else ()
    return (board.resting - before.resting) & {*before.proven, *progress.found, *lifted}


class Classic(MazeGame[ClassicState]):
    name = "classic"

    def __init__(self, rules: ClassicRules) -> None:
        self.rules = rules
        self.close_both_ends = rules.close_both_ends

    def start(self) -> State:
        return MazeState(None, ClassicState())

    def _dealt(self, board: Board, progress: ClassicState) -> int:
        return self.rules.treasures // max(len({*board.players, *board.proven, *progress.gone}), 2)

    def _left(self, board: Board, progress: ClassicState, colour: str) -> int:
        return max(self._dealt(board, progress) - progress.found.get(colour, 0), 0)

    def told(self, state: State, action: Action) -> Outcome | None:
        outcome, progress = MazeTransition(state), state.progress
        match action:
            case Press("hand" | "castle"):
                if not state.board or not state.board.turn:
                    raise ShiftFirst
                outcome.tell(Accepted(action.button))
                answer = self._treasure if action.button == "hand" else self._castle
                answer(outcome, state.board, state.board.turn.player, action)
            case Press():
                raise NotInThisGame
            case Seek(colour, tile):
                outcome.write(sought={**progress.sought, colour: tile})
                outcome.tell(Seeking(colour))
            case NameTile(tile, name) | Recognise(tile, name):
                outcome.write(pictures=renamed(progress.pictures, tile, name))
                if isinstance(action, NameTile):
                    outcome.tell(TileNamed(tile, name))
            case SetTreasures(colour, count):
                outcome.write(found={**progress.found, colour: max(count, 0)})
                outcome.tell(CountPutRight(colour, treasures=max(count, 0)))
            case _:
                return None
        return outcome

    def _treasure(self, outcome: Outcome, board: Board, player: str, press: Press) -> None:
        progress = outcome.progress
        if press.sight is Sight.BLIND:
            outcome.tell(TreasureFound(None, None))
            return
        if not (left := self._left(board, progress, player)):
            raise AllFound
        if progress.latest == board.shifts and press.sight is Sight.CLEAR and not press.overruling:
            raise OneTreasure
        found = {**progress.found, player: progress.found.get(player, 0) + 1}
        sought = {colour: tile for colour, tile in progress.sought.items() if colour != player}
        outcome.write(found=found, latest=board.shifts, sought=sought)
        outcome.tell(TreasureFound(player, left - 1))
        if left == 1 and not self.rules.return_home:
            outcome.win(player)

    def _castle(self, outcome: Outcome, board: Board, player: str, press: Press) -> None:
        if not press.overruling:
            if left := self._left(board, outcome.progress, player):
                raise TreasuresLeft(count=left)
            if press.sight is Sight.CLEAR and board.maze.pawns[player] != board.homes[player]:
                raise NotHome(player=player)
        outcome.win(player)

    def moved(self, state: State, move: Action, before: Board | None) -> Outcome:
        outcome, board = MazeTransition(state), state.board
        assert board
        if before and (gone := _who_left(before, board, move, state.progress)):
            outcome.write(gone=tuple(sorted({*state.progress.gone, *gone})))
        if laid_anew(move, before, board):
            outcome.write(pictures={})
        elif isinstance(move, Walk):
            at_home = move.to == board.homes[move.colour]
            if at_home and not self._left(board, state.progress, move.colour):
                outcome.win(move.colour)
        return outcome

    def goals(self, state: State, colour: str) -> dict[int, str]:
        board, sought = state.board, state.progress.sought
        if board and not self._left(board, state.progress, colour):
            return {board.maze.tiles[board.homes[colour]].id: "home"}
        return {sought[colour]: "treasure"} if colour in sought else {}

    def view(self, state: State) -> ClassicView:
        players = state.board.seats if state.board else ()
        return ClassicView(
            **vars(super().view(state)),
            treasures=state.progress.found,
            dealt=self._dealt(state.board, state.progress) if state.board else None,
            seeking=sorted(colour for colour in players if self.goals(state, colour)),
            pictures=state.progress.pictures,
            all_pictures=TREASURES,
        )

    def undone(self, later: State, earlier: State) -> MazeUndone:
        treasures = recounted(later.progress.found, earlier.progress.found)
        return replace(super().undone(later, earlier), treasures=treasures)
