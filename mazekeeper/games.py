"""The one place that knows the games by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from calibration.errors import Unusable
from engine import rival
from engine.classic import Classic, ClassicRules
from engine.electronic.errands import Fetching
from engine.electronic.game import Electronic
from engine.electronic.tale import OBJECTS, PICTURES, ElectronicRules
from engine.errands import Hunting
from engine.game import Game, Step
from mazekeeper.art.boards import PrintedBoard
from mazekeeper.referee.paths import PathTable
from mazekeeper.referee.pictures import ClassicTable
from mazekeeper.referee.spotter import Spotter
from mazekeeper.referee.story import Table
from mazekeeper.referee.things import ElectronicTable
from mazekeeper.store.boxes import keep_lessons, load_box
from mazekeeper.store.house_rules import house_rules
from mazekeeper.store.parts import with_parts
from mazekeeper.store.path_games import path_game
from mazekeeper.store.settings import GAMES, PATH_GAMES
from mazekeeper.store.setup import Setup
from mazekeeper.store.text import one_of
from mazekeeper.store.typed import checked
from vision.eye import Eye
from vision.marked_eye import MarkedEye

NO_SURPRISES = {"surprise": 0, "extra_walk": 0, "extra_turn": 0}
Rival = Callable[[Any, Mapping[str, str]], Sequence[Step]]  # from a state, and each rival's level


@dataclass(frozen=True)
class Equipment:
    game: Game[Any]
    table: Table[Any, Any]
    set_up_counts: Mapping[str, int] | None = None  # gems, for the spoken set-up, if the game has one
    rival: Rival | None = None
    eye: Callable[[], Eye] = Eye


def kind_of_box(game: str, box: str) -> str:
    """The classic game is played with the classic box's pictures, whichever box the book is set for."""
    return "classic" if game == "classic" else box


def _spotter(setup: Setup) -> Spotter:
    kind = kind_of_box(setup.game, setup.box)
    return Spotter(load_box(setup.taught, kind), partial(keep_lessons, setup.taught, kind))


def equipment(setup: Setup, place: object = "house rules") -> Equipment:
    rules = house_rules(setup.game) | setup.rules
    if setup.game in PATH_GAMES:
        on_map = path_game(setup.game, setup.seed, setup.players, rules, place)
        board = PrintedBoard(on_map.chart)
        return Equipment(on_map, PathTable(on_map), eye=lambda: MarkedEye(board.reader()))
    if setup.game == "classic":
        hunt = Classic(checked(place, ClassicRules, rules))
        return Equipment(
            hunt, ClassicTable(setup.players, _spotter(setup)), rival=partial(rival.steps, Hunting(hunt))
        )
    numbers = checked(place, ElectronicRules, rules)
    _, three, four = numbers.starting_gems
    game = Electronic(numbers, setup.seed, PICTURES if setup.box == "classic" else OBJECTS)
    counts = {"three": three, "four": four, "slots": numbers.slots}
    return Equipment(
        game,
        ElectronicTable(setup.players, _spotter(setup), setup.box),
        counts,
        partial(rival.steps, Fetching(game)),
    )


def new_setup(
    game: str, seed: int, rules: Path | None = None, surprises: bool = True, **choices: Any
) -> Setup:
    """Raises Unusable for a word or a number that makes no sense."""
    try:
        game = one_of(game, GAMES, "game")
    except ValueError as error:
        raise Unusable(str(error)) from None
    numbers = with_parts(game, house_rules(game, rules), rules)
    numbers |= {} if surprises else {name: value for name, value in NO_SURPRISES.items() if name in numbers}
    given = {name: value for name, value in choices.items() if value is not None}
    setup = checked("options", Setup, {"game": game, "seed": seed, "rules": numbers, **given})
    equipment(setup, rules)
    return setup
