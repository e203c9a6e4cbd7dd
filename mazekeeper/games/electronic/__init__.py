"""Electronic Labyrinth, with the magic book."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from book import adventures
from book.adventures import Adventure
from book.narrators.electronic import ElectronicNarrator
from book.ways import Ways
from common.errors import Notice
from engine.core.actions import Action
from engine.maze import rival
from engine.maze.electronic.errands import Fetching
from engine.maze.electronic.game import Electronic, SetGems
from engine.maze.electronic.state import OBJECTS, PICTURES, ElectronicRules, ElectronicState
from engine.maze.electronic.transition import State
from mazekeeper.games.maze import MazeSpec
from mazekeeper.games.spec import Request, Standing
from mazekeeper.referee.maze.things import ElectronicTracker
from mazekeeper.store.forms import SavedMazeState
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.own_words import own_adventures
from mazekeeper.store.settings import MazeColour
from mazekeeper.store.setup import Setup
from mazekeeper.store.typed import fault_in

if TYPE_CHECKING:
    from mazekeeper.kit.sheets import Sheets
    from mazekeeper.sim.gestures import Film
    from mazekeeper.sim.seat import Seat

NO_SURPRISES = {"surprise": 0, "extra_walk": 0, "extra_turn": 0}
EARLIER = {"wish_with_thanks": False, "pay_for_lapsed": True}
SHORT = 0.6  # the share of the gems that a short game takes


class MendGems(Request):
    do: Literal["gems"]
    colour: MazeColour
    count: int = Field(ge=0, le=60)

    def action(self) -> Action:
        return SetGems(self.colour, self.count)


class ElectronicSpec(MazeSpec):
    house_rules = HouseRules(ElectronicRules, __name__, no_surprises=NO_SURPRISES, earlier=EARLIER)
    saved_form = SavedMazeState[ElectronicState]
    requests = (*MazeSpec.requests, MendGems)
    demo_boxes = ("kit",)
    sees_things = True
    game: Electronic

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        objects = PICTURES if setup.box == "classic" else OBJECTS
        self.game = Electronic(self.house_rules.of(setup), setup.seed, objects)
        self.tracker = ElectronicTracker(setup.players, self._matcher(setup), setup.box)
        self.rival = partial(rival.steps, Fetching(self.game))

    def narrator(self, setup: Setup) -> ElectronicNarrator:
        known = {adventure.name: adventure for adventure in self.adventures()}
        told = known.get(setup.adventure or adventures.FIRST, known[adventures.FIRST])
        following = known[adventures.after(told.name, list(known))]
        return ElectronicNarrator(setup.script(), self.game.rules, told, following)

    @classmethod
    def adventures(cls) -> list[Adventure]:
        found = list(map(adventures.ours, adventures.OURS))
        for path, own in own_adventures():
            try:
                found.append(replace(own, rules=cls.house_rules.twisted(own.rules)))
            except ValueError as error:
                warnings.warn(f"{path} is left out: {fault_in(error)}", Notice, stacklevel=1)
        return found

    def varied(self, ways: Ways) -> Mapping[str, object]:
        rules = self.game.rules
        starts = [int(SHORT * gems) for gems in rules.starting_gems]
        short = {"slots": round(SHORT * rules.slots), "starting_gems": starts} if ways.short else {}
        return {**super().varied(ways), **short}

    def scores(self, state: State) -> Mapping[str, Mapping[str, int]]:
        return {"gems": state.progress.gems}

    def standings(self, state: State) -> Iterator[Standing]:
        yield from super().standings(state)
        if state.board:
            for colour in state.board.players:
                yield Standing(
                    f"{state.progress.gems.get(colour, 0)} of {self.game.rules.slots} gems", colour
                )
        yield from (Standing(f"{who} wishes for: {thing}") for who, thing in state.progress.wishes.items())

    def rules(self, language: str) -> list[tuple[str, str]]:
        from mazekeeper.kit.electronic import electronic_rules

        return electronic_rules(
            self.game.rules, language, self._setup.model_copy(update={"language": language}).script()
        )

    def kit(self, paper: str, language: str) -> "Sheets":
        from mazekeeper.kit.electronic import electronic_kit

        return electronic_kit(self.game.rules, paper, language)

    def demo(self, seat: "Seat") -> "Film":
        from mazekeeper.sim.demo import electronic_demo

        return electronic_demo(seat, self.game.rules).film()


SPEC = ElectronicSpec
