"""A whole game on the drawn table: simulated hands move the pieces and press the buttons."""

from collections.abc import Mapping

import numpy as np

from common.arrays import Array
from engine.maze.classic.state import ClassicRules
from engine.maze.electronic.state import ElectronicRules
from mazekeeper.art import doodles
from mazekeeper.sim.family import Family
from mazekeeper.sim.gestures import Film, Gestures
from mazekeeper.sim.hunters import Hunters
from mazekeeper.sim.players import Button, Deed, Handle, Lay, Place, Push
from mazekeeper.sim.printed import KitFamily, PrintedTabletop
from mazekeeper.sim.seat import Seat
from mazekeeper.sim.tabletop import Room, Tabletop

PLAYERS = ("red", "blue")
MOST_DEEDS = 3000


class Demo:
    def __init__(
        self, seat: Seat, family: Family | Hunters, table: Tabletop, pictures: Mapping[str, Array]
    ) -> None:
        """`pictures` has the card of each object."""
        self.family, self._pictures = family, pictures
        self._press, self._speaking = seat.press, seat.speaking
        self._do = Gestures(table, family.maze)
        seat.listeners.append(lambda news: family.hear(news.event))

    def film(self) -> Film:
        yield from self._listen(1)
        yield from self._act(Button("castle"))
        for _, deed in zip(range(MOST_DEEDS), self.family.play(), strict=False):
            yield from self._act(deed)
            if self.family.won:
                break
        yield from self._listen(1)

    def _listen(self, at_least: float) -> Film:
        yield from self._do.wait(at_least)
        while self._speaking():
            yield from self._do.wait(0.2)

    def _act(self, deed: Deed) -> Film:
        do = self._do
        match deed:
            case Push(who, arrow, sides):
                yield from do.push(who, arrow, sides)
                yield from do.carry_round(who)
            case Place(who, pawns):
                for colour, cell in pawns.items():
                    yield from do.walk(who, colour, cell)
            case Lay(who, cell, sides, swap):
                yield from (do.swap_for_spare if swap else do.turn_tile)(who, cell, sides)
            case Handle(who, tile, thing, gems):
                yield from do.touch(who, tile)
                piece = do.table.pieces[tile]
                piece.card, piece.gems = None, []
                do.table.lay_gems(tile, gems)
                if thing:
                    do.table.lay_card(tile, self._pictures[thing])
            case Button(name):
                self._press(do.t, name)
                yield from do.wait(0.4) if name == "repeat" else self._listen(1.2)
                return
        yield from do.withdraw(who)
        yield from self._listen(1.4)


def classic_demo(seat: Seat, rules: ClassicRules) -> Demo:
    rng, hunters = np.random.default_rng([2, seat.setup.seed]), Hunters(seat.setup.seed, rules)
    return Demo(seat, hunters, Tabletop(rng, Room.plain(), hunters.maze, set(hunters.pictured)), {})


def electronic_demo(
    seat: Seat, rules: ElectronicRules, room: Room | None = None, tokens_only: bool = False
) -> Demo:
    """With `tokens_only`, the kit is played on a drawn classic box and not on its own board."""
    rng, on_kit = np.random.default_rng([2, seat.setup.seed]), seat.setup.box == "kit"
    family = (KitFamily if on_kit and not tokens_only else Family)(
        seat.setup.seed, PLAYERS, rules.slots
    ).going_by(rules)
    table: Tabletop
    if on_kit:
        table = printed = PrintedTabletop(rng, room or Room.plain(1280, 720), family)
        pictures = {thing: printed.token(thing) for thing in family.things.values()}
    else:
        table = Tabletop(rng, room or Room.plain(), family.maze, {*family.lairs.values(), *family.bags})
        pictures = {thing: doodles.doodle(rng) for thing in family.things.values()}
    for tile, thing in family.things.items():
        table.lay_card(tile, pictures[thing])
    return Demo(seat, family, table, pictures)
