"""The dwellers' buttons, `hand` and `chest`."""

from collections import Counter
from dataclasses import replace

from engine.electronic import surprises
from engine.electronic.scene import Scene
from engine.electronic.tale import Hands, Visit
from engine.errors import (
    AnotherDweller,
    DwellerElsewhere,
    DwellerFirst,
    EmptyHands,
    NobodyLivesHere,
    NoChest,
    NoWish,
    OneDelivery,
    WrongObject,
)
from engine.game import DWELLERS, Press, Sight
from engine.maze import CORNERS

FEW_OBJECTS = 3  # with fewer than this left to wish for, the delivered ones are laid out again


def introduce(scene: Scene, dweller: str) -> None:
    scene.tell("introduction", dweller=dweller)
    scene.note(met=scene.tale.met | {dweller})


def _find_lair(scene: Scene, press: Press, player: str) -> None:
    """Check the press against the tile under the pawn, or learn from it who lives there."""
    assert scene.board
    dweller, lairs, here = press.button, scene.tale.lairs, scene.board.maze.under(player).id
    if not press.overruling:
        if other := next((d for d in DWELLERS if d != dweller and lairs.get(d) == here), None):
            raise AnotherDweller(dweller=dweller, other=other)
        if lairs.get(dweller, here) != here:
            raise DwellerElsewhere(dweller=dweller)
        if dweller not in lairs and scene.board.maze.pawns[player] in CORNERS:
            raise NobodyLivesHere(dweller=dweller)
    scene.tale = scene.tale.named(dweller, here)


def _make_wish(scene: Scene, dweller: str) -> None:
    def free() -> list[str]:
        return sorted((Counter(scene.tale.objects) - Counter(scene.tale.wishes.values())).elements())

    if len(free()) < FEW_OBJECTS and scene.tale.delivered:
        scene.tell("objects-return", objects=list(scene.tale.delivered))
        scene.note(objects=scene.tale.objects + scene.tale.delivered, delivered=())
    wish = scene.chance.pick(free(), scene.draw(f"wish of {dweller}"))
    scene.note(wishes={**scene.tale.wishes, dweller: wish})


def _give_chest(scene: Scene, dweller: str, player: str | None) -> None:
    draw, chests = scene.draw(f"chest from {dweller}"), scene.tale.chests
    owners = [other for other in DWELLERS if other != dweller and other not in chests]
    if not owners or not scene.chance.happens(scene.rules.chest_given, draw):
        return
    owner = scene.chance.pick(owners, draw, "for")
    # Whoever may already hold a chest must choose, and the book cannot see which one they keep.
    held = [d for d, holder in chests.items() if d != dweller and (holder in (player, None) or not player)]
    scene.note(chests={**chests, **dict.fromkeys(held), owner: None if held else player})
    scene.tell("chest", dweller=dweller, owner=owner, player=player, choose=bool(held))


def visit(scene: Scene, press: Press, player: str | None) -> None:
    dweller, clear = press.button, player is not None and press.sight is Sight.CLEAR
    if player and clear:
        _find_lair(scene, press, player)
    scene.tell("visit", player=player, button=dweller)
    now, last = (
        Visit(dweller, player, scene.board.shifts if scene.board and player else None),
        scene.tale.visit,
    )
    if now.shift is None:  # a blind book takes a second press before any delivery for the same visit
        again = last is not None and last.dweller == dweller and last.listening
    else:
        again = last is not None and (last.dweller, last.shift) == (dweller, now.shift)
    scene.note(visit=now)
    if dweller not in scene.tale.met:
        introduce(scene, dweller)
    new = dweller not in scene.tale.wishes
    if new:
        _make_wish(scene, dweller)
    scene.tell("wish", dweller=dweller, object=scene.tale.wishes[dweller], new=new)
    if dweller in scene.tale.chests:
        scene.tell("chest-awaited", dweller=dweller)
    if not again:
        meeting = f"{player} {dweller}"
        if meeting not in scene.tale.visited:
            scene.note(visited=scene.tale.visited | {meeting})
            if scene.chance.happens(scene.rules.first_visit_gem, "first visit", meeting):
                scene.reward(player, 1, "first-visit", dweller=dweller)
        _give_chest(scene, dweller, player)
    if clear:
        scene.end_turn()


def _hand_over_object(scene: Scene, press: Press, at: Visit) -> str:
    tale = scene.tale
    if not (wish := tale.wishes.get(at.dweller)):
        raise NoWish(dweller=at.dweller)
    hands = tale.hands.get(at.player or "")
    if hands and press.sight is not Sight.BLIND and not press.overruling:
        if not hands.full:
            raise EmptyHands(dweller=at.dweller, object=wish)
        if hands.thing not in (None, wish):
            raise WrongObject(dweller=at.dweller, object=wish, carried=hands.thing or "")
    objects = list(tale.objects)
    objects.remove(wish)
    scene.note(
        objects=tuple(objects),
        delivered=(*tale.delivered, wish),
        wishes={dweller: thing for dweller, thing in tale.wishes.items() if dweller != at.dweller},
        fetched={colour: thing for colour, thing in tale.fetched.items() if colour != at.player},
        hands={**tale.hands, at.player: Hands(full=False)} if hands and at.player else tale.hands,
    )
    return wish


def deliver(scene: Scene, press: Press) -> None:
    """`hand` and `chest` belong to the visitor, even if the next player has shifted."""
    at = scene.tale.visit
    if at and at.shift is not None and at.shift == scene.tale.delivery_shift and not press.overruling:
        raise OneDelivery(dweller=at.dweller)
    if not at or not (at.listening or press.overruling):
        raise DwellerFirst
    if press.button == "hand":
        reason, (least, most), thing = "object", scene.rules.object_gems, _hand_over_object(scene, press, at)
    elif at.dweller in scene.tale.chests or press.overruling:
        reason, (least, most), thing = "chest", scene.rules.chest_gems, None
        scene.note(
            chests={owner: holder for owner, holder in scene.tale.chests.items() if owner != at.dweller}
        )
    else:
        raise NoChest(dweller=at.dweller)
    scene.tell("accepted", button=press.button)
    scene.note(visit=replace(at, listening=False), delivery_shift=at.shift)
    draw = scene.draw(f"{reason} for {at.dweller}")
    gems = scene.chance.pick(range(least, most + 1), draw)
    scene.reward(at.player, gems, reason, dweller=at.dweller, object=thing)
    surprises.after_delivery(scene, at, draw)
