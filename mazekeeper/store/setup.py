"""All that is chosen before a game starts. It heads the journal and each recording."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from engine.maze import COLOURS
from mazekeeper.store.settings import Box, Colour, GameName, Language, Strictness
from mazekeeper.store.text import one_of


def order_of_play(typed: object) -> tuple[str, ...]:
    """From "red, blue" or from a list."""
    words = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    if not isinstance(words, list | tuple):
        raise ValueError("expected a list of colours.")
    players = tuple(one_of(word, COLOURS, "colour") for word in words)
    if twice := [colour for colour in players if players.count(colour) > 1]:
        raise ValueError(f"{twice[0]} is named twice.")
    return players


class Setup(BaseModel):
    model_config = ConfigDict(frozen=True)

    game: GameName
    seed: int
    rules: dict[str, Any]
    players: Annotated[tuple[str, ...], BeforeValidator(order_of_play)] = ()  # none: as the camera finds them
    box: Box = "electronic"
    language: Language = "en"
    strictness: dict[Colour, Strictness] = {}

    def saved(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "seed": self.seed,
            "rules": self.rules,
            "players": list(self.players),
            "box": self.box,
            "language": self.language,
            "strictness": self.strictness,
        }
