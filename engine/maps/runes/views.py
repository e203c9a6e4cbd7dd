"""What the players may know of the rune labyrinth."""

from collections.abc import Mapping, Sequence

from engine.core.value import Value
from engine.maps.runes.cards import ItemFace
from engine.maps.runes.state import RuneRules
from engine.maps.state import Name
from engine.maps.views import MapView


class HeldItem(ItemFace):
    wielded: bool
    suits: bool


class HeroView(Value):
    calling: str
    items: Sequence[HeldItem]
    fight: int  # added to a throw against a monster
    path: int  # added to a path roll
    carried: Sequence[int]
    banked: Sequence[int]
    dazed: bool


class MonsterView(Value):
    card: Name
    level: int


class DuelView(Value):
    """As it stands for whoever is to throw."""

    rival: str
    bonus: int
    to_beat: int | None  # once the rival has thrown


class RunesView(MapView):
    heroes: Mapping[str, HeroView]
    heading: str | None  # where the mover is bound, while the gnome may be played
    monster: MonsterView | None
    rules: RuneRules
    boost: int  # from items used for the coming throw
    duel: DuelView | None
