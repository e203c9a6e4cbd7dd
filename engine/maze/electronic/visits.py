"""The dwellers' buttons, `hand` and `chest`."""

from collections import Counter
from dataclasses import replace

from engine.core.actions import DWELLERS, Press, Sight
from engine.core.errors import (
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
from engine.core.events import Accepted
from engine.maze import CORNERS
from engine.maze.electronic import surprises
from engine.maze.electronic.events import (
    ChestAwaited,
    ChestGiven,
    Gift,
    Introduced,
    ObjectsReturn,
    Payment,
    Visited,
    Wished,
)
from engine.maze.electronic.state import Hands, Visit
from engine.maze.electronic.transition import Outcome

FEW_OBJECTS = 3  # with fewer than this left to wish for, the delivered ones are laid out again


def introduce(outcome: Outcome, dweller: str, player: str | None = None) -> None:
    outcome.tell(Introduced(dweller, player))
    outcome.write(met=outcome.progress.met | {dweller})


def _find_lair(outcome: Outcome, press: Press, player: str) -> None:
    """Check the press against the tile under the pawn, or learn from it who lives there."""
    assert outcome.board
    dweller, lairs, here = press.button, outcome.progress.lairs, outcome.board.maze.under(player).id
    if not press.overruling:
        if other := next((d for d in DWELLERS if d != dweller and lairs.get(d) == here), None):
            raise AnotherDweller(dweller=dweller, other=other)
        if lairs.get(dweller, here) != here:
            raise DwellerElsewhere(dweller=dweller)
        if dweller not in lairs and outcome.board.maze.pawns[player] in CORNERS:
            raise NobodyLivesHere(dweller=dweller)
    outcome.set(progress=outcome.progress.named(dweller, here))


def _make_wish(outcome: Outcome, dweller: str, player: str | None) -> None:
    def free() -> list[str]:
        return sorted(
            (Counter(outcome.progress.objects) - Counter(outcome.progress.wishes.values())).elements()
        )

    if len(free()) < FEW_OBJECTS and outcome.progress.delivered:
        outcome.tell(ObjectsReturn(outcome.progress.delivered, player))
        outcome.write(objects=outcome.progress.objects + outcome.progress.delivered, delivered=())
    wish = outcome.chance.pick(free(), outcome.draw(f"wish of {dweller}"))
    outcome.write(wishes={**outcome.progress.wishes, dweller: wish})


def _give_chest(outcome: Outcome, dweller: str, player: str | None) -> None:
    draw, chests = outcome.draw(f"chest from {dweller}"), outcome.progress.chests
    owners = [other for other in DWELLERS if other != dweller and other not in chests]
    if not owners or not outcome.chance.happens(outcome.rules.chest_given, draw):
        return
    owner = outcome.chance.pick(owners, draw, "for")
    # Whoever may already hold a chest must choose, and the book cannot see which one they keep.
    held = [d for d, holder in chests.items() if d != dweller and (holder in (player, None) or not player)]
    outcome.write(chests={**chests, **dict.fromkeys(held), owner: None if held else player})
    outcome.tell(ChestGiven(dweller, owner, player, choose=bool(held)))


def visit(outcome: Outcome, press: Press, player: str | None) -> None:
    dweller, clear = press.button, player is not None and press.sight is Sight.CLEAR
    if player and clear:
        _find_lair(outcome, press, player)
    outcome.tell(Visited(player, dweller))
    now = Visit(dweller, player, outcome.board.shifts if outcome.board and player else None)
    last = outcome.progress.visit
    if now.shift is None:  # a blind book takes a second press before any delivery for the same visit
        again = last is not None and last.dweller == dweller and last.listening
    else:
        again = last is not None and (last.dweller, last.shift) == (dweller, now.shift)
    outcome.write(visit=now)
    if dweller not in outcome.progress.met:
        introduce(outcome, dweller, player)
    new = dweller not in outcome.progress.wishes
    if new:
        _make_wish(outcome, dweller, player)
    outcome.tell(Wished(dweller, outcome.progress.wishes[dweller], new))
    if dweller in outcome.progress.chests:
        outcome.tell(ChestAwaited(dweller))
    if not again:
        meeting = f"{player} {dweller}"
        if meeting not in outcome.progress.visited:
            outcome.write(visited=outcome.progress.visited | {meeting})
            if outcome.chance.happens(outcome.rules.first_visit_gem, "first visit", meeting):
                outcome.reward(Gift(player, 1, "first-visit", dweller))
        _give_chest(outcome, dweller, player)
    if clear:
        outcome.end_turn()


def _hand_over_object(outcome: Outcome, press: Press, at: Visit) -> str:
    progress = outcome.progress
    if not (wish := progress.wishes.get(at.dweller)):
        raise NoWish(dweller=at.dweller)
    hands = progress.hands.get(at.player or "")
    if hands and press.sight is not Sight.BLIND and not press.overruling:
        if not hands.full:
            raise EmptyHands(dweller=at.dweller, object=wish)
        if hands.thing not in (None, wish):
            raise WrongObject(dweller=at.dweller, object=wish, carried=hands.thing or "")
    objects = list(progress.objects)
    objects.remove(wish)
    outcome.write(
        objects=tuple(objects),
        delivered=(*progress.delivered, wish),
        wishes={dweller: thing for dweller, thing in progress.wishes.items() if dweller != at.dweller},
        fetched={colour: thing for colour, thing in progress.fetched.items() if colour != at.player},
        hands={**progress.hands, at.player: Hands(full=False)} if hands and at.player else progress.hands,
    )
    return wish


def deliver(outcome: Outcome, press: Press) -> None:
    """`hand` and `chest` belong to the visitor, even if the next player has shifted."""
    at = outcome.progress.visit
    if at and at.shift is not None and at.shift == outcome.progress.delivery_shift and not press.overruling:
        raise OneDelivery(dweller=at.dweller)
    if not at or not (at.listening or press.overruling):
        raise DwellerFirst
    if press.button == "hand":
        thing: str | None = _hand_over_object(outcome, press, at)
        reason, (least, most) = "object", outcome.rules.object_gems
    elif at.dweller in (chests := outcome.progress.chests) or press.overruling:
        reason, (least, most), thing = "chest", outcome.rules.chest_gems, None
        outcome.write(chests={owner: holder for owner, holder in chests.items() if owner != at.dweller})
    else:
        raise NoChest(dweller=at.dweller)
    outcome.tell(Accepted(press.button))
    outcome.write(visit=replace(at, listening=False), delivery_shift=at.shift)
    draw = outcome.draw(f"{reason} for {at.dweller}")
    gems = outcome.chance.pick(range(least, most + 1), draw)
    if outcome.progress.favourite == at.dweller:
        gems += outcome.rules.favour_gems
        outcome.write(favourite=None)
    outcome.reward(Payment(at.player, gems, reason, at.dweller, thing))
    if thing and outcome.rules.wish_with_thanks:
        _make_wish(outcome, at.dweller, at.player)
        outcome.tell(Wished(at.dweller, outcome.progress.wishes[at.dweller], new=True))
    surprises.after_delivery(outcome, at, draw)
