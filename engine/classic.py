"""The classic game. The treasure cards are secret, so the book only counts them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.board import Board
from engine.errors import AllFound, NotHome, NotInThisGame, OneTreasure, ShiftFirst, TreasuresLeft
from engine.game import Action, Event, Json, Press, Sight
from engine.moves import Walk
from engine.pictures import TREASURES, NameTile, Recognise, laid_anew, renamed
from engine.sliding import Play, SlidingGame, won


@dataclass(frozen=True)
class ClassicRules:
    treasures: int
    return_home: bool
    close_both_ends: bool

    def __post_init__(self) -> None:
        if not 4 <= self.treasures <= 48:
            raise ValueError("treasures must be from 4 to 48")


@dataclass(frozen=True)
class Hunt:
    found: Mapping[str, int] = field(default_factory=dict)
    latest: int = 0  # the shift after which a treasure was last found
    sought: Mapping[str, int] = field(
        default_factory=dict
    )  # the tile of each treasure that the book was shown
    pictures: Mapping[int, str] = field(default_factory=dict)  # by tile id, where they are known


@dataclass(frozen=True)
class SetTreasures(Action):
    colour: str
    count: int


@dataclass(frozen=True)
class Seek(Action):
    """This player's next treasure is on that tile."""

    colour: str
    tile: int


class Classic(SlidingGame[Hunt]):
    name = "classic"

    def __init__(self, rules: ClassicRules) -> None:
        self.rules = rules
        self.close_both_ends = rules.close_both_ends

    def start(self) -> Play[Hunt]:
        return Play(None, Hunt())

    def _left(self, board: Board, hunt: Hunt, colour: str) -> int:
        dealt = self.rules.treasures // max(len(board.players), 2)
        return max(dealt - hunt.found.get(colour, 0), 0)

    def told(self, play: Play[Hunt], action: Action) -> tuple[Play[Hunt], list[Event]] | None:
        match action:
            case Press("hand" | "castle"):
                board = play.board
                if not board or not board.turn:
                    raise ShiftFirst
                answer = self._treasure if action.button == "hand" else self._castle
                play, events = answer(play, board, board.turn.player, action)
                return play, [Event("accepted", button=action.button), *events]
            case Press():
                raise NotInThisGame
            case Seek(colour, tile):
                hunt = replace(play.tale, sought={**play.tale.sought, colour: tile})
                return replace(play, tale=hunt), [Event("seeking", player=colour)]
            case NameTile(tile, name) | Recognise(tile, name):
                play = replace(
                    play, tale=replace(play.tale, pictures=renamed(play.tale.pictures, tile, name))
                )
                return play, [Event("corrected", tile=tile, name=name)] if isinstance(
                    action, NameTile
                ) else []
            case SetTreasures(colour, count):
                hunt = replace(play.tale, found={**play.tale.found, colour: max(count, 0)})
                return replace(play, tale=hunt), [
                    Event("corrected", player=colour, treasures=hunt.found[colour])
                ]
        return None

    def _treasure(
        self, play: Play[Hunt], board: Board, player: str, press: Press
    ) -> tuple[Play[Hunt], list[Event]]:
        hunt = play.tale
        if press.sight is Sight.BLIND:
            return play, [Event("treasure", player=None, left=None)]
        if not self._left(board, hunt, player):
            raise AllFound
        if hunt.latest == board.shifts and press.sight is Sight.CLEAR and not press.overruling:
            raise OneTreasure
        found_now = {**hunt.found, player: hunt.found.get(player, 0) + 1}
        sought = {colour: tile for colour, tile in hunt.sought.items() if colour != player}
        hunt = replace(hunt, found=found_now, latest=board.shifts, sought=sought)
        play, left = replace(play, tale=hunt), self._left(board, hunt, player)
        found = Event("treasure", player=player, left=left)
        play, events = won(play, player) if not left and not self.rules.return_home else (play, [])
        return play, [found, *events]

    def _castle(
        self, play: Play[Hunt], board: Board, player: str, press: Press
    ) -> tuple[Play[Hunt], list[Event]]:
        if not press.overruling:
            if left := self._left(board, play.tale, player):
                raise TreasuresLeft(count=left)
            if press.sight is Sight.CLEAR and board.maze.pawns[player] != board.homes[player]:
                raise NotHome(player=player)
        return won(play, player)

    def moved(self, play: Play[Hunt], move: Action, before: Board | None) -> tuple[Play[Hunt], list[Event]]:
        if play.board and laid_anew(move, before, play.board):
            return replace(play, tale=replace(play.tale, pictures={})), []
        if (board := play.board) and isinstance(move, Walk):
            at_home = move.to == board.homes[move.colour]
            if at_home and not self._left(board, play.tale, move.colour):
                return won(play, move.colour)
        return play, []

    def goals(self, play: Play[Hunt], colour: str) -> dict[int, str]:
        board = play.board
        if board and not self._left(board, play.tale, colour):
            return {board.maze.tiles[board.homes[colour]].id: "home"}
        return {play.tale.sought[colour]: "treasure"} if colour in play.tale.sought else {}

    def view(self, state: Play[Hunt]) -> Json:
        return super().view(state) | {"dealt": state.board and self._left(state.board, Hunt(), "")}

    def view_tale(self, tale: Hunt) -> Json:
        pictures = {str(tile): name for tile, name in tale.pictures.items()}
        return {
            "treasures": dict(tale.found),
            "seeking": sorted(tale.sought),
            "pictures": pictures,
            "all_pictures": list(TREASURES),
        }

    def dump_tale(self, tale: Hunt) -> Json:
        pictures = {str(tile): name for tile, name in tale.pictures.items()}
        return {
            "found": dict(tale.found),
            "latest": tale.latest,
            "sought": dict(tale.sought),
            "pictures": pictures,
        }

    def load_tale(self, saved: Json) -> Hunt:
        pictures = {int(tile): name for tile, name in saved.get("pictures", {}).items()}
        return Hunt(saved["found"], saved["latest"], saved.get("sought", {}), pictures=pictures)
