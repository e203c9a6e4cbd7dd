"""What the specs of the sliding maze share."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from book.ways import Ways
from engine.core.actions import Action
from engine.maze.game import MazeState
from engine.maze.moves import CorrectTiles, LineUp, MovePawn
from engine.maze.pictures import NameTile
from mazekeeper.games.spec import GameSpec, MendTurn, Request, Standing
from mazekeeper.store.boxes import load_box
from mazekeeper.store.records import TypedCell, TypedSides
from mazekeeper.store.settings import MazeColour
from mazekeeper.store.setup import Setup, order_of_play
from vision.maze.eye import MazeEye
from vision.maze.picture_matcher import PictureMatcher

TileId = Annotated[int, Field(ge=0, lt=50)]


class MendTile(Request):
    do: Literal["tile"]
    cell: TypedCell
    sides: TypedSides

    def action(self) -> Action:
        return CorrectTiles({self.cell: self.sides})


class MendPawn(Request):
    do: Literal["pawn"]
    colour: MazeColour
    cell: TypedCell

    def action(self) -> Action:
        return MovePawn(self.colour, self.cell)


class MendName(Request):
    do: Literal["name"]
    tile: TileId
    name: str | None = Field(max_length=20)

    def action(self) -> Action:
        return NameTile(self.tile, self.name)


class SayWhoPlays(Request):
    do: Literal["line-up"]
    order: Annotated[
        tuple[str, ...], BeforeValidator(lambda typed: order_of_play(typed)), Field(min_length=2)
    ]

    def action(self) -> Action:
        return LineUp(self.order)


class MazeSpec(GameSpec[MazeState[Any]]):
    requests: ClassVar[tuple[type[Request], ...]] = (MendTile, MendPawn, MendName, MendTurn, SayWhoPlays)
    sees_things: ClassVar[bool] = False  # cards and gems, which take two readings to be sure of
    demo_players = ("red", "blue")
    has_ways = True

    def varied(self, ways: Ways) -> Mapping[str, object]:
        rules: dict[str, object] = {"return_home": False} if ways.children else {}
        rules |= {"together": True} if ways.together else {}
        handicaps = {colour: level for colour, level in ways.handicaps.items() if level}
        return rules | ({"handicaps": handicaps} if handicaps else {})

    def _matcher(self, setup: Setup) -> PictureMatcher:
        return PictureMatcher(load_box(setup.taught, self.box or setup.box))

    def eye(self, state: MazeState[Any]) -> MazeEye:
        if board := state.board:
            return MazeEye(board.maze.rows, self.sees_things, board.homes)
        return MazeEye(twice=self.sees_things)

    def standings(self, state: MazeState[Any]) -> Iterator[Standing]:
        if (board := state.board) and state.winner is None:
            walking = f"{board.open_turn.player} may walk, then " if board.open_turn else ""
            yield Standing(f"{walking}{board.next} shifts".capitalize())
