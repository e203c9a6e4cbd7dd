"""What can happen in the Electronic game. A `player` is None where the book cannot tell."""

from collections.abc import Sequence
from dataclasses import field

from engine.core.events import Event
from engine.maze.events import Order


class Visited(Event, kind="visit"):
    undoable = True
    player: str | None
    button: str


class Introduced(Event, kind="introduction"):
    dweller: str
    player: str | None = None  # who has come to visit


class Wished(Event, kind="wish"):
    dweller: str
    object: str
    new: bool


class ObjectsReturn(Event, kind="objects-return"):
    objects: Sequence[str]
    player: str | None = None  # who is to lay them out


class ChestGiven(Event, kind="chest"):
    dweller: str
    owner: str
    player: str | None
    choose: bool  # the player may hold a chest already


class ChestAwaited(Event, kind="chest-awaited"):
    dweller: str


class Reward(Event, kind="reward"):
    player: str | None
    gems: int
    reason: str


class Gift(Reward):
    dweller: str


class Payment(Gift):
    object: str | None  # None for a chest


class Bonus(Event, kind="bonus"):
    player: str | None
    dweller: str
    bonus: str  # "walk" or "turn"


class KeyFull(Event, kind="key-full"):
    player: str | None


class LayGems(Order):
    gems: int
    player: str | None = None  # who is to lay them out


class PayGems(LayGems):
    """The wizard gives them, or the witch takes them."""

    player: str | None = field()  # in the JSON even while it is None


class PassGems(PayGems):
    other: str | None = field(kw_only=True)  # who gives them


class Favour(Order):
    """This dweller will pay so many gems more."""

    dweller: str
    gems: int


class Muddle(Order):
    """Two dwellers have swapped their wishes: each now wants this."""

    dweller: str
    object: str
    other: str
    carried: str


class Knocked(Event, kind="knock"):
    player: str | None
    short: int | None  # of so many gems; with no player, at the least
    again: bool | None = None  # so the book asks for the scroll


class PickedUp(Event, kind="picked-up"):
    player: str
    tile: int
    object: str | None


class GemsTaken(Event, kind="gems-taken"):
    player: str
    gems: int
    tile: int


class RivalTakes(Event, kind="rival-takes"):
    player: str
    object: str
    carried: str | None  # what it leaves there
