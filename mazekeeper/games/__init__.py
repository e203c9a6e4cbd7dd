"""The one place that knows the games by name. Each is a module here, with a GameSpec named `SPEC`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from book.adventures import FIRST
from mazekeeper.games.spec import GameSpec
from mazekeeper.store.own_words import languages
from mazekeeper.store.setup import Setup, order_of_play
from mazekeeper.store.text import one_of
from mazekeeper.store.typed import blaming, checked

GAMES = ("electronic", "classic", "puzzles", "runes", "phantom")


def spec_named(game: str, place: object = "options") -> type[GameSpec[Any]]:
    """Raises an Unusable that names the `place`, if there is no such game."""
    with blaming(place):
        name = one_of(game, GAMES, "game")
    spec: type[GameSpec[Any]] = import_module(f"{__name__}.{name}").SPEC
    return spec


def spec_for(setup: Setup, place: object = "house rules") -> GameSpec[Any]:
    with blaming(place):
        return spec_named(setup.game, place)(setup)


def completed(setup: Setup, rules: Path | None = None, surprises: bool = True) -> Setup:
    """With its house rules written out. Raises Unusable for a word or a number that makes no sense."""
    spec = spec_named(setup.game)
    with blaming("--players"):
        order_of_play(setup.players, spec.colours)
        if 0 < len(setup.players) < spec.fewest:
            raise ValueError(f"this game needs at least {spec.fewest}")
    with blaming("options"):
        one_of(setup.language, languages(), "language")
        new, adventures = not setup.rules, {adventure.name: adventure for adventure in spec.adventures()}
        name = one_of(setup.adventure or FIRST, adventures, "adventure") if new and adventures else None
    setup = spec.house_rules.chosen(setup, rules, adventures[name].rules if name else {})
    playing = spec_for(setup, rules or "house rules")
    changes = {
        **(playing.varied(setup.ways) if new else {}),
        **({} if surprises else spec.house_rules.no_surprises),
    }
    return setup.model_copy(
        update={"rules": setup.rules | changes, "adventure": name if new else setup.adventure}
    )


def new_setup(
    game: str, seed: int, rules: Path | None = None, surprises: bool = True, **choices: object
) -> Setup:
    """`choices` are the fields of a Setup, as people type them. Raises Unusable."""
    given = {name: value for name, value in choices.items() if value is not None}
    return completed(
        checked("options", Setup, {"game": game, "seed": seed, "rules": {}, **given}), rules, surprises
    )
