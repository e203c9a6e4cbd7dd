"""What the book remembers, and the numbers that a family may change."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.maze.rules import MazeRules
from engine.maze.tricks import DUNGEON as DUNGEON
from engine.maze.tricks import TRICKS

GEMS = 60
GEM_SURPRISES = ("help", "bags", "dungeon", "steal", "shower", "toll", "share", "muddle", "favour")
HEAD_STARTS = 0, 0.25, 0.4, 0.55  # by handicap: the share of a key's empty slots that is filled at the start
OBJECTS = (
    *("bread", "bread", "harp", "hat", "chalice", "lantern", "bow", "ring", "hourglass"),
    *("quill", "sword", "rope", "boot", "plate", "horn", "tent", "potion"),
)
# On a classic box, the pictures on the fixed tiles are the objects.
PICTURES = (
    *("book", "purse", "map", "crown", "keys", "skull"),
    *("ring", "casket", "emerald", "sword", "candelabrum", "helmet"),
)


@dataclass(frozen=True)
class ElectronicRules(MazeRules):
    slots: int
    starting_gems: tuple[int, int, int]  # for two, three and four players
    object_gems: tuple[int, int]  # the least and the most
    chest_gems: tuple[int, int]
    mission_gems: int
    favour_gems: int  # on top, for a delivery to the guest of honour
    always_a_favourite: bool
    first_visit_gem: float  # this and the next three are likelihoods
    chest_given: float
    extra_walk: float
    extra_turn: float
    lull: int  # rounds with no reward before a surprise
    second_press_seconds: float
    wish_with_thanks: bool
    pay_for_lapsed: bool  # an extra walk or turn that is not taken becomes a gem

    def __post_init__(self) -> None:
        self.check((*GEM_SURPRISES, *TRICKS))
        if not 1 <= self.slots <= 15:
            raise ValueError("slots must be from 1 to 15, as there are 60 gems")
        for name in ("object_gems", "chest_gems"):
            least, most = getattr(self, name)
            if not 1 <= least <= most <= 15:
                raise ValueError(f"{name} must be [least, most], from 1 to 15")
        for name in ("first_visit_gem", "chest_given", "extra_walk", "extra_turn"):
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be from 0 to 1")
        if min(*self.starting_gems, self.mission_gems, self.favour_gems) < 0:
            raise ValueError("starting_gems, mission_gems and favour_gems cannot be negative")
        if not (self.lull >= 1 and 1 <= self.second_press_seconds <= 3600):
            raise ValueError("lull must be 1 or more, and second_press_seconds from 1 to 3600")

    def start_of(self, colour: str, players: int) -> int:
        """The gems on this player's key at the start."""
        usual = self.starting_gems[max(players, 2) - 2]
        empty = self.slots - usual
        return usual + max(min(round(HEAD_STARTS[self.help_for(colour)] * empty), empty - 1), 0)


@dataclass(frozen=True)
class Visit:
    dweller: str
    player: str | None
    shift: int | None  # the turn in which it was made; None if the book cannot tell
    listening: bool = True  # the dweller still waits for `hand` or `chest`


@dataclass(frozen=True)
class Hands:
    """What the camera knows of the object that a player carries."""

    full: bool
    tile: int | None = None  # where it was picked up
    thing: str | None = None


@dataclass(frozen=True)
class ElectronicState:
    objects: tuple[str, ...]  # still in play, on the board or carried
    delivered: tuple[str, ...] = ()
    lairs: Mapping[str, int] = field(default_factory=dict)  # dwellers and the dungeon, by tile id
    things: Mapping[int, str] = field(default_factory=dict)  # objects known to lie on tiles
    met: frozenset[str] = frozenset()
    visited: frozenset[str] = frozenset()  # "red giant": red has been to the giant
    wishes: Mapping[str, str] = field(default_factory=dict)
    chests: Mapping[str, str | None] = field(default_factory=dict)  # for whom, and who has it
    hands: Mapping[str, Hands] = field(default_factory=dict)  # a player left out is unknown
    fetched: Mapping[str, str] = field(default_factory=dict)  # what each computer player carries
    gems: Mapping[str, int] = field(default_factory=dict)
    bag_gems: int = 0
    dungeon_gems: int = 0
    missions: tuple[str | None, ...] = ()
    visit: Visit | None = None
    delivery_shift: int | None = None  # the turn of the latest delivery
    knocking: bool = False  # the castle has been pressed once
    insisting: bool = False  # and again, though the count is short: now the scroll wins
    favourite: str | None = None  # the dweller who pays more for the next delivery
    given: int = 0  # gems that went to nobody knows whom
    quiet: int = 0  # turns since the last reward or surprise
    counts: Mapping[str, int] = field(default_factory=dict)  # how often each chance has been drawn

    @property
    def pile(self) -> int:
        return GEMS - sum(self.gems.values()) - self.bag_gems - self.dungeon_gems

    def paid(self, player: str | None, gems: int, slots: int) -> ElectronicState:
        """Gems go from the pile to a key, or back. A key holds no more than its slots."""
        if player is None:
            return replace(self, given=self.given + max(gems, 0))
        held = self.gems.get(player, 0)
        return replace(self, gems={**self.gems, player: max(0, min(held + gems, slots, held + self.pile))})

    def named(self, name: str, tile_id: int) -> ElectronicState:
        lairs = {other: tile for other, tile in self.lairs.items() if tile != tile_id}
        return replace(self, lairs={**lairs, name: tile_id})
