"""The house rules that the classic and the Electronic game share."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from engine.maze import COLOURS

EVERYONE, WITCH = "everyone", "witch"  # who can win when the players are together
MOST_HELP = 3  # the greatest handicap


@dataclass(frozen=True)
class MazeRules:
    close_both_ends: bool
    return_home: bool
    together: bool
    clock: float  # turns that the players have together, for each gem or treasure that they lack
    handicaps: Mapping[str, int]
    surprise: float
    surprises: tuple[str, ...]

    def check(self, surprises: Collection[str]) -> None:
        if unknown := [name for name in self.surprises if name not in surprises]:
            raise ValueError(f'unknown surprise "{unknown[0][:40]}". Choose from {", ".join(surprises)}')
        if not (0 <= self.surprise <= 1 and 0.5 <= self.clock <= 100):
            raise ValueError("surprise must be from 0 to 1, and clock from 0.5 to 100")
        if any(c not in COLOURS or not 0 <= level <= MOST_HELP for c, level in self.handicaps.items()):
            raise ValueError(f"handicaps must give colours a number from 0 to {MOST_HELP}")

    def help_for(self, colour: str | None) -> int:
        return self.handicaps.get(colour or "", 0)

    def must_go_home(self, colour: str | None) -> bool:
        return self.return_home and self.help_for(colour) < MOST_HELP

    def winner(self, colour: str | None) -> str | None:
        return EVERYONE if self.together else colour
