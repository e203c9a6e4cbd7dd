"""The classic treasure hunt."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from book.narrators.classic import ClassicNarrator
from book.ways import Ways
from engine.core.actions import Action
from engine.maze import rival
from engine.maze.classic.errands import Hunting
from engine.maze.classic.game import Classic, Seek, SetTreasures
from engine.maze.classic.state import ClassicRules, ClassicState, State
from engine.maze.pictures import TREASURES
from mazekeeper.games.maze import MazeSpec, TileId
from mazekeeper.games.spec import Request, Standing
from mazekeeper.referee.maze.pictures import ClassicTracker
from mazekeeper.store.forms import SavedMazeState
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.settings import MazeColour
from mazekeeper.store.setup import Setup

if TYPE_CHECKING:
    from mazekeeper.kit.sheets import Sheets
    from mazekeeper.sim.gestures import Film
    from mazekeeper.sim.seat import Seat

ENOUGH = 12  # taught pictures, for the book to deal those and no others
GUESTS = 0.3  # how often Grimelda steps in at a treasure, once she is invited


class MendTreasures(Request):
    do: Literal["treasures"]
    colour: MazeColour
    count: int = Field(ge=0, le=60)

    def action(self) -> Action:
        return SetTreasures(self.colour, self.count)


class ShowTreasure(Request):
    do: Literal["seek"]
    colour: MazeColour
    tile: TileId

    def action(self) -> Action:
        return Seek(self.colour, self.tile)


class ClassicSpec(MazeSpec):
    house_rules = HouseRules(
        ClassicRules, __name__, no_surprises={"surprise": 0}, earlier={"doubts_bare_tiles": False}
    )
    saved_form = SavedMazeState[ClassicState]
    requests = (*MazeSpec.requests, MendTreasures, ShowTreasure)
    needs_camera, box = True, "classic"
    game: Classic

    def __init__(self, setup: Setup) -> None:
        matcher = self._matcher(setup)
        taught = [picture for picture in TREASURES if picture in matcher.lessons]
        self.game = Classic(
            self.house_rules.of(setup), setup.seed, taught if len(taught) >= ENOUGH else TREASURES
        )
        self.tracker = ClassicTracker(setup.players, matcher)
        self.rival = partial(rival.steps, Hunting(self.game))

    def narrator(self, setup: Setup) -> ClassicNarrator:
        return ClassicNarrator(setup.model_copy(update={"box": self.box}).script(), self.game.rules)

    def varied(self, ways: Ways) -> Mapping[str, object]:
        rules = dict(super().varied(ways))
        rules |= {"treasures": max(self.game.rules.treasures // 2, 4)} if ways.short else {}
        rules |= {"book_deals": True} if ways.book_deals else {}
        return rules | ({"surprise": self.game.rules.surprise or GUESTS} if ways.guests else {})

    def secret(self, state: State, colour: str) -> str | None:
        return state.progress.cards.get(colour)

    def scores(self, state: State) -> Mapping[str, Mapping[str, int]]:
        return {"treasures": state.progress.found}

    def standings(self, state: State) -> Iterator[Standing]:
        yield from super().standings(state)
        if state.board:
            yield from (Standing(f"{state.progress.found.get(c, 0)} found", c) for c in state.board.players)

    def rules(self, language: str) -> list[tuple[str, str]]:
        from mazekeeper.kit.classic import classic_rules

        return classic_rules(self.game.rules, language)

    def kit(self, paper: str, language: str) -> "Sheets":
        from mazekeeper.kit.classic import classic_kit

        return classic_kit(self.game.rules, paper, language)

    def demo(self, seat: "Seat") -> "Film":
        from mazekeeper.sim.demo import classic_demo

        return classic_demo(seat, self.game.rules).film()


SPEC = ClassicSpec
