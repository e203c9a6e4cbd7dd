"""A game on a map, from its house rules."""

from collections.abc import Sequence
from typing import Any

from calibration.errors import Unusable
from engine.game import Json
from engine.paths.game import PathGame
from engine.phantom.game import Phantom
from engine.phantom.tale import PhantomRules
from engine.runes.game import Runes
from engine.runes.tale import RuneRules
from mazekeeper.store.house_rules import house_rules
from mazekeeper.store.parts import blaming, built, with_parts
from mazekeeper.store.typed import checked


def path_game(
    name: str,
    seed: int,
    players: Sequence[str] = (),
    rules: Json | None = None,
    place: object = "house rules",
) -> PathGame[Any]:
    """Raises Unusable."""
    rules = with_parts(name, house_rules(name) | (rules or {}))
    chart, deck = (built(name, part, rules.pop(part), f"{place}: {part}") for part in ("map", "deck"))
    game: PathGame[Any]
    if name == "runes":
        game = Runes(checked(place, RuneRules, rules), chart, deck, seed, players)
    else:
        numbers = checked(place, PhantomRules, rules)
        game = blaming(place, lambda: Phantom(numbers, chart, deck, seed, players))
    if 0 < len(players) < game.fewest:
        raise Unusable(f"--players: this game needs at least {game.fewest}.")
    return game
