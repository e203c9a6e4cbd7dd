"""Das Phantom."""

from typing import TYPE_CHECKING

from book.narrators.phantom import PhantomNarrator
from engine.maps.phantom.game import Phantom
from engine.maps.phantom.state import PhantomRules, PhantomState
from engine.maps.state import MapState
from mazekeeper.games.maps import MapSpec
from mazekeeper.games.phantom.parts import PhantomDeck, PhantomMap
from mazekeeper.referee.maps import MapTracker
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.setup import Setup

if TYPE_CHECKING:
    from mazekeeper.kit.sheets import Sheets


class PhantomSpec(MapSpec):
    house_rules = HouseRules(PhantomRules, __name__, {"map": PhantomMap, "deck": PhantomDeck})
    saved_form = MapState[PhantomState]
    fewest = Phantom.fewest
    game: Phantom

    def __init__(self, setup: Setup) -> None:
        rules = self.house_rules
        chart, deck = rules.part_of(setup, PhantomMap).built(), rules.part_of(setup, PhantomDeck).built()
        self.game = Phantom(rules.of(setup), chart, deck, setup.seed, setup.players)
        self.tracker = MapTracker(self.game)

    def narrator(self, setup: Setup) -> PhantomNarrator:
        return PhantomNarrator(setup.script())

    def rules(self, language: str) -> list[tuple[str, str]]:
        from mazekeeper.kit.maps import map_rules

        return map_rules(self.game, language)

    def kit(self, paper: str, language: str) -> "Sheets":
        from mazekeeper.kit.maps import phantom_kit

        return phantom_kit(self.game, paper, language)


SPEC = PhantomSpec
