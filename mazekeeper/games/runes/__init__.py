"""The rune labyrinth."""

from typing import TYPE_CHECKING

from book.narrators.runes import RunesNarrator
from engine.maps.runes.game import Runes
from engine.maps.runes.state import RuneRules, RunesState
from engine.maps.state import MapState
from mazekeeper.games.maps import MapSpec
from mazekeeper.games.runes.parts import RuneDeck, RuneMap
from mazekeeper.referee.maps import MapTracker
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.setup import Setup

if TYPE_CHECKING:
    from mazekeeper.kit.sheets import Sheets


class RunesSpec(MapSpec):
    house_rules = HouseRules(RuneRules, __name__, {"map": RuneMap, "deck": RuneDeck})
    saved_form = MapState[RunesState]
    fewest = Runes.fewest
    game: Runes

    def __init__(self, setup: Setup) -> None:
        rules = self.house_rules
        chart, deck = rules.part_of(setup, RuneMap).built(), rules.part_of(setup, RuneDeck).built()
        self.game = Runes(rules.of(setup), chart, deck, setup.seed, setup.players)
        self.tracker = MapTracker(self.game)

    def narrator(self, setup: Setup) -> RunesNarrator:
        return RunesNarrator(setup.script())

    def rules(self, language: str) -> list[tuple[str, str]]:
        from mazekeeper.kit.maps import map_rules

        return map_rules(self.game, language)

    def kit(self, paper: str, language: str) -> "Sheets":
        from mazekeeper.kit.maps import rune_kit

        return rune_kit(self.game, paper, language)


SPEC = RunesSpec
