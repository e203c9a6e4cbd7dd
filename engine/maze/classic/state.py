"""What the book knows of a treasure hunt, and the numbers that a family may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.maze.game import MazeState, MazeTransition
from engine.maze.rules import MazeRules
from engine.maze.tricks import TRICKS

SHARES = 1, 3 / 4, 1 / 2, 1 / 4  # by handicap: the share of a whole hand of cards that a player gets


@dataclass(frozen=True)
class ClassicRules(MazeRules):
    treasures: int
    book_deals: bool
    doubts_bare_tiles: bool  # `hand` is refused where no treasure can be

    def __post_init__(self) -> None:
        self.check([trick for trick in TRICKS if trick != "banish"])
        if not 4 <= self.treasures <= 48:
            raise ValueError("treasures must be from 4 to 48")

    def cards_for(self, colour: str | None, players: int) -> int:
        return max(round(self.treasures // max(players, 2) * SHARES[self.help_for(colour)]), 1)


@dataclass(frozen=True)
class ClassicState:
    found: Mapping[str, int] = field(default_factory=dict)
    latest: int = 0  # the shift after which a treasure was last found
    sought: Mapping[str, int] = field(default_factory=dict)  # the tile of each treasure that was shown
    pictures: Mapping[int, str] = field(default_factory=dict)  # by tile id, where they are known
    gone: tuple[str, ...] = ()  # players who have left, and taken their cards out of the game
    cards: Mapping[str, str] = field(default_factory=dict)  # each player's secret, if the book deals
    drawn: tuple[str, ...] = ()  # every card that it has dealt


State = MazeState[ClassicState]
Outcome = MazeTransition[ClassicState]
