"""All that a page may ask for, as the JSON that it posts to /act. Each game adds its own requests."""

import operator
from contextlib import suppress
from functools import cache, reduce
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from mazekeeper.games import GAMES, spec_named
from mazekeeper.games.spec import Request
from mazekeeper.store.boxes import EVERY_PICTURE
from mazekeeper.store.settings import Box, Button, Name, Outline, TypedWays
from mazekeeper.store.setup import Choices
from mazekeeper.store.typed import among


class PressButton(BaseModel):
    do: Literal["press", "try-pad"]
    button: Button


class Ask(BaseModel):
    do: Literal["hint", "pause", "sound-check", "forget-phones", "fetch-voices", "forget-chronicle"]


class AtTheComputer(BaseModel):
    """Not for phones: one that had ended the program could not start it again, and cards are secret."""

    do: Literal["quit", "add-to-menu", "unseat-phones"]


class InvitePhones(BaseModel):
    do: Literal["invite-phones"]
    address: str | None = Field(None, max_length=15)  # another of this computer's


class SpeakHere(BaseModel):
    do: Literal["speak-here"]
    page: str = Field(max_length=40)
    speaks: bool


class UseSpeaker(BaseModel):
    do: Literal["speaker"]
    name: str = Field(max_length=500)  # "" follows the system's default


class Overturn(BaseModel):
    do: Literal["undo", "overrule", "rewind"]
    version: str = Field(max_length=40)


class Choose(Choices, frozen=True):
    do: Literal["choose"]


class Vary(BaseModel):
    """For the next game, or for this one if it is not begun."""

    do: Literal["vary"]
    ways: TypedWays | None = None
    adventure: str | None = Field(None, max_length=40)


class NamePicture(BaseModel):
    do: Literal["name-picture"]
    picture: Annotated[str, among(EVERY_PICTURE, "picture")]
    name: Name  # "" gives ours back


class NewGame(BaseModel):
    do: Literal["new-game"]
    game: Annotated[str, among(GAMES, "game")] | None = None
    box: Box | None = None


class OpenGame(BaseModel):
    do: Literal["open"]
    id: str = Field(max_length=255)


class UseCamera(BaseModel):
    do: Literal["camera"]
    source: str = Field(max_length=500)


class PlaceCorners(BaseModel):
    do: Literal["corners"]
    corners: Outline


Message = (
    PressButton
    | Ask
    | AtTheComputer
    | InvitePhones
    | SpeakHere
    | UseSpeaker
    | Overturn
    | Choose
    | Vary
    | NamePicture
    | NewGame
    | OpenGame
    | UseCamera
    | PlaceCorners
)
_OWN: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])


@cache
def every_message() -> TypeAdapter[Message | Request]:
    """It loads every game, which the start does not wait for."""
    requests = dict.fromkeys(request for game in GAMES for request in spec_named(game).requests)
    return TypeAdapter(Annotated[reduce(operator.or_, requests, Message), Field(discriminator="do")])  # type: ignore[arg-type]


def message_in(body: bytes) -> Message | Request:
    """Raises ValidationError."""
    with suppress(ValidationError):
        return _OWN.validate_json(body)
    return every_message().validate_json(body)
