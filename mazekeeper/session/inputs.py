"""All that can happen to a game, each stamped with its second."""

from enum import StrEnum
from typing import Any

from book.magic_book import Command
from engine.core.actions import Action
from engine.core.value import Value
from mazekeeper.games.spec import Request
from mazekeeper.store.setup import Choices
from vision.observation import Observation


class Device(StrEnum):
    """Whatever can fail while the session goes on."""

    CAMERA = "camera"
    VISION = "vision"
    VOICE = "voice"
    SPEAKER = "speaker"
    PAD = "pad"
    PAGE = "page"
    DISK = "disk"
    GAME = "game"


class Tick(Value):
    t: float


class Pressed(Tick):
    button: str


class Tried(Tick):
    """A press that only shows that the pad works."""

    button: str


class Commanded(Tick):
    """An entry of the book's menu, reached without the pad."""

    command: Command
    version: str | None = None  # of the state that it was meant for, if that matters


class Corrected(Tick):
    action: Action
    version: str | None = None
    request: Request | None = None  # as the page posted it, for a recording


class DeviceChanged(Tick):
    device: Device
    fault: str | None  # None when it works again


class Chosen(Tick):
    choices: Choices


Input = Tick | Observation[Any]


def presses_in(happening: Input, version: str) -> tuple[str, ...]:
    """What a recording keeps of an input: a press, or an answer on the page that is not stale."""
    if isinstance(happening, Corrected) and happening.version == version:
        return happening.action.buttons
    return (happening.button,) if isinstance(happening, Pressed) else ()


def described(cause: Input | None) -> str:
    match cause:
        case Observation():
            return "view"
        case Pressed(_, button):
            return f"press {button}"
        case Commanded(_, command):
            return command.name.lower()
        case Corrected():
            return "correction"
        case DeviceChanged(_, device):
            return device
        case Chosen():
            return "choice"
    return "time"
