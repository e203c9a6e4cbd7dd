"""All that can happen to a game, each stamped with its second."""

from dataclasses import dataclass

from book.magic_book import Command
from engine.game import Action
from vision.eye import Glance


@dataclass(frozen=True)
class Tick:
    t: float


@dataclass(frozen=True)
class Pressed:
    t: float
    button: str


@dataclass(frozen=True)
class Commanded:
    """An entry of the book's menu, reached without the pad."""

    t: float
    command: Command
    version: str | None = None  # of the state that it was meant for, if that matters


@dataclass(frozen=True)
class Corrected:
    t: float
    action: Action
    version: str | None = None


@dataclass(frozen=True)
class DeviceChanged:
    t: float
    device: str  # "camera", "speaker" or "pad"
    fault: str | None  # None when it works again


Input = Glance | Tick | Pressed | Commanded | Corrected | DeviceChanged
