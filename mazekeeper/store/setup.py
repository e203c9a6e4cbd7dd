"""All that is chosen before a game starts. It heads the journal and each recording."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from book.script import Manner, Script
from engine.maze import COLOURS
from mazekeeper.store.settings import (
    Box,
    Colour,
    GameName,
    Language,
    Level,
    Name,
    Scary,
    Strictness,
    Talkative,
    TaughtBox,
)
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


def by_colour(typed: object, otherwise: str) -> object:
    """From "red=Mia, blue=Tom". A colour by itself gets `otherwise`."""
    if not isinstance(typed, str):
        return typed
    pairs = (part.partition("=") for part in typed.split(",") if part.strip())
    return {colour: value or otherwise for colour, _, value in pairs}


Names = Annotated[dict[Colour, Name], BeforeValidator(lambda typed: by_colour(typed, ""))]
Rivals = Annotated[dict[Colour, Level], BeforeValidator(lambda typed: by_colour(typed, "easy"))]
CHANGEABLE = ("language", "talkative", "scary", "names", "rivals")  # in mid-game


class Setup(BaseModel):
    model_config = ConfigDict(frozen=True)

    game: GameName
    seed: int
    rules: dict[str, Any]
    players: Annotated[tuple[str, ...], BeforeValidator(order_of_play)] = ()  # none: as the camera finds them
    box: Box = "electronic"
    taught: TaughtBox | None = None  # where the pictures are known from, and lessons are kept
    language: Language = "en"
    strictness: dict[Colour, Strictness] = {}
    talkative: Talkative = "normal"
    scary: Scary = "normal"
    names: Names = {}
    rivals: Rivals = {}

    def script(self) -> Script:
        return Script(self.language, self.box, self.seed, Manner(self.talkative, self.scary, self.names))

    def saved(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "seed": self.seed,
            "rules": self.rules,
            "players": list(self.players),
            "box": self.box,
            "taught": self.taught,
            "language": self.language,
            "strictness": self.strictness,
            "talkative": self.talkative,
            "scary": self.scary,
            "names": self.names,
            "rivals": self.rivals,
        }
