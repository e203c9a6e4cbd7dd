"""All that is chosen before a game starts. It heads the journal and each recording."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator

from book.script import Manner, Script
from book.ways import Ways
from engine.maps.state import SIX_COLOURS
from engine.maze import COLOURS
from mazekeeper.store.boxes import picture_names
from mazekeeper.store.own_words import own_language
from mazekeeper.store.settings import (
    Box,
    Colour,
    GameName,
    Language,
    Level,
    MazeColour,
    Name,
    Scary,
    Strictness,
    Talkative,
    TaughtBox,
    TypedWays,
)
from mazekeeper.store.text import one_of
from mazekeeper.store.typed import Json


def order_of_play(typed: object, colours: Sequence[str] = COLOURS) -> tuple[str, ...]:
    """From "red, blue" or from a list."""
    words = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    if not isinstance(words, list | tuple):
        raise ValueError("expected a list of colours.")
    players = tuple(one_of(word, colours, "colour") for word in words)
    if twice := [colour for colour in players if players.count(colour) > 1]:
        raise ValueError(f"{twice[0]} is named twice.")
    return players


def pairs_in(typed: str, otherwise: str) -> dict[str, str]:
    """From "red=Mia, blue=Tom". A colour by itself gets `otherwise`."""
    pairs = (part.partition("=") for part in typed.split(",") if part.strip())
    return {colour: value or otherwise for colour, _, value in pairs}


def by_colour(typed: object, otherwise: str) -> object:
    return pairs_in(typed, otherwise) if isinstance(typed, str) else typed


Players = Annotated[tuple[str, ...], BeforeValidator(lambda typed: order_of_play(typed, SIX_COLOURS))]
Names = Annotated[dict[Colour, Name], BeforeValidator(lambda typed: by_colour(typed, ""))]
Rivals = Annotated[dict[MazeColour, Level], BeforeValidator(lambda typed: by_colour(typed, "easy"))]


class Choices(BaseModel, frozen=True):
    """What can change in mid-game. None leaves a choice as it is."""

    language: Language | None = None
    talkative: Talkative | None = None
    scary: Scary | None = None
    music: bool | None = None
    names: Names | None = None
    rivals: Rivals | None = None

    @property
    def made(self) -> dict[str, object]:
        return {name: choice for name, choice in vars(self).items() if choice is not None}


class Options(Choices, frozen=True):
    """What can be chosen for a new game."""

    game: GameName | None = None
    seed: int | None = None
    players: Players | None = None
    box: Box | None = None
    taught: TaughtBox | None = None
    adventure: GameName | None = None
    ways: TypedWays | None = None

    def under(self, later: Choices) -> Self:
        return self.model_copy(update=later.made)


class Setup(BaseModel, frozen=True):
    game: GameName
    seed: int
    rules: Json  # as saved; HouseRules gives them their type
    players: Players = ()  # none: as the camera finds them
    box: Box = "electronic"
    taught: TaughtBox | None = None  # where the pictures are known from, and lessons are kept
    adventure: GameName | None = None  # whose lines are told; its twist and the `ways` are in the rules
    ways: TypedWays = Ways()
    language: GameName = "en"  # a game outlives the file of its language
    strictness: dict[Colour, Strictness] = {}
    talkative: Talkative = "normal"
    scary: Scary = "normal"
    music: bool = True
    names: Names = {}
    rivals: Rivals = {}

    def script(self) -> Script:
        manner = Manner(self.talkative, self.scary, self.names, picture_names(self.taught))
        return Script(self.language, self.box, self.seed, manner, own_language(self.language))

    def having(self, choices: Choices) -> Self:
        return self.model_copy(
            update=choices.model_dump(include=set(Choices.model_fields), exclude_none=True)
        )
