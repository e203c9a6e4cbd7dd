"""Simulated players of the Electronic game. They know the table, and only what the book has said."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.core.events import Event, Refused, Won
from engine.maze import CORNERS, FIXED, LOOSE, USUAL_HOMES, Arrow, Cell, Maze, opposite_corner
from engine.maze.electronic import events
from engine.maze.electronic.state import DUNGEON, OBJECTS
from engine.maze.hints import moves

HOMES = dict(zip(USUAL_HOMES, CORNERS, strict=True))


@dataclass(frozen=True)
class Push:
    who: str
    arrow: Arrow
    sides: str


@dataclass(frozen=True)
class Place:
    """Put pawns down: a walk, or an order carried out."""

    who: str
    pawns: dict[str, Cell]


@dataclass(frozen=True)
class Handle:
    """Leave a tile with this object, if any, and so many gems on it."""

    who: str
    tile: int
    thing: str | None
    gems: int


@dataclass(frozen=True)
class Button:
    """Press, and listen until the book has finished."""

    name: str


Deed = Push | Place | Handle | Button


class Family:
    def __init__(
        self, seed: int, players: Sequence[str], slots: int, starting_gems: int = 0, tries: int = 44
    ) -> None:
        """Each turn they think through so many `tries` of the 44 or fewer shifts, and make the best."""
        chance = self._chance = Chance(seed)
        self._tries = tries
        self.players, self._slots = list(players), slots
        self.maze = Maze.shuffled(chance, {colour: HOMES[colour] for colour in players}, ("N", *LOOSE[1:]))
        tiles = self.maze.tiles
        dungeon = next(tile.id for tile in (*tiles.values(), self.maze.spare) if len(tile.sides) == 1)
        loose = chance.shuffled(
            [t.id for c, t in tiles.items() if c not in FIXED and t.id != dungeon], "dwellers"
        )
        self.lairs = dict(zip(DWELLERS, loose, strict=False)) | {DUNGEON: dungeon}
        taken = {*self.lairs.values(), *(tiles[corner].id for corner in CORNERS)}
        free = chance.shuffled(sorted(set(range(49)) - taken), "footprints")
        self.bags, self._footprints = free[:3], free[3 : 3 + len(OBJECTS)]
        self.things = dict(zip(self._footprints, OBJECTS, strict=True))
        self.gems_lying: Counter[int] = Counter()
        self.keys = Counter(dict.fromkeys(players, starting_gems))
        self.won = False
        self.carried: dict[str, str] = {}
        self._chests: dict[str, str] = {}
        self._wishes: dict[str, str] = {}
        self._missions: set[str] = set()
        self._heard: list[Event] = []

    def hear(self, event: Event) -> None:
        self._heard.append(event)

    def play(self) -> Iterator[Deed]:
        turn = 0
        for shift in takewhile(lambda _: not self.won, count()):
            who = self.players[turn % len(self.players)]
            options = moves(self.maze, who, self._goals(who))
            advice = options[min(self._chance.shuffled(range(len(options)), shift)[: self._tries])]
            self.maze = self.maze.shift(advice.arrow, advice.sides)
            yield Push(who, advice.arrow, advice.sides)
            yield from self._obey(who)
            yield from self._walk(who, advice.to)
            bonus = yield from self._arrive(who)
            if bonus == "walk":
                reach, goals = self.maze.reach(self.maze.pawns[who]), self._goals(who)
                yield from self._walk(
                    who, next((c for c in reach if self.maze.tiles[c].id in goals), self.maze.pawns[who])
                )
            turn += bonus != "turn"

    def _goals(self, who: str) -> list[int]:
        tiles, home = self.maze.tiles, HOMES[who]
        if self.keys[who] >= self._slots:
            return [tiles[home].id]
        owed = [
            d
            for d in DWELLERS
            if self._chests.get(who) == d or self._wishes.get(d, "") == self.carried.get(who)
        ]
        wanted = (
            []
            if self.carried.get(who) in self._wishes.values()
            else [t for t, thing in self.things.items() if thing in self._wishes.values()]
        )
        mission = [] if who in self._missions else [tiles[opposite_corner(home)].id]
        unasked = [self.lairs[dweller] for dweller in DWELLERS if dweller not in self._wishes]
        return [*(self.lairs[dweller] for dweller in owed), *+self.gems_lying, *wanted, *mission, *unasked]

    def _walk(self, who: str, to: Cell) -> Iterator[Deed]:
        if to != self.maze.pawns[who]:
            self.maze = self.maze.walk(who, to)
            yield Place(who, {who: to})

    def _arrive(self, who: str) -> Generator[Deed, None, str | None]:
        """Do what there is to do on this tile. Returns the bonus that it earned, if any."""
        cell, tile, carried = self.maze.pawns[who], self.maze.under(who).id, self.carried.get(who)
        dweller = next((d for d in DWELLERS if self.lairs[d] == tile), None)
        if self.keys[who] >= self._slots and cell == HOMES[who]:
            yield Button("castle")
            yield Button("castle")
            if any(isinstance(event, events.Knocked) and event.again for event in self._heard):
                yield Button("scroll")  # the book has missed a gem
        elif self.gems_lying[tile]:
            self.keys[who] += self.gems_lying.pop(tile)
            yield Handle(who, tile, self.things.get(tile), 0)
        elif self.things.get(tile, "") in self._wishes.values() and carried not in self._wishes.values():
            self.carried[who] = self.things.pop(tile)
            self.things |= {tile: carried} if carried else {}
            yield Handle(who, tile, carried, 0)
        elif cell == opposite_corner(HOMES[who]) and who not in self._missions:
            self._missions.add(who)
            yield Button("scroll")
        elif dweller:
            chest = self._chests.get(who) == dweller
            yield Button(dweller)
            yield from self._obey(who)
            if carried and self._wishes.get(dweller) == carried:
                del self.carried[who], self._wishes[dweller]
                yield Button("hand")
            elif chest:
                self._chests = {c: d for c, d in self._chests.items() if d != dweller}
                yield Button("chest")
        return (yield from self._obey(who))

    def _obey(self, who: str) -> Generator[Deed, None, str | None]:
        """Act on all that the book has said since last time."""
        bonus = None
        while self._heard:
            match self._heard.pop(0):
                case events.Wished(dweller, thing):
                    self._wishes[dweller] = thing
                case events.ChestGiven(owner=owner):
                    self._chests.setdefault(who, owner)
                case events.Reward(player, gems) | events.PayGems(_, "help", gems, player):
                    self.keys[player or who] = min(self.keys[player or who] + gems, self._slots)
                case events.PayGems(_, "steal", gems, str(player)):
                    self.keys[player] = max(self.keys[player] - gems, 0)
                case events.LayGems(_, "bags" | "dungeon" as where, gems):
                    for tile in self.bags if where == "bags" else [self.lairs[DUNGEON]]:
                        self.gems_lying[tile] += 1 if where == "bags" else gems
                        yield Handle(who, tile, self.things.get(tile), self.gems_lying[tile])
                case events.MovePawns(_, "banish", str(player)) if cell := self.maze.find(
                    self.lairs[DUNGEON]
                ):
                    yield from self._place(who, {player: cell})
                case events.MovePawns(_, "swap", str(one), str(other)):
                    yield from self._place(who, {one: self.maze.pawns[other], other: self.maze.pawns[one]})
                case events.ObjectsReturn(things):
                    for tile, thing in zip(
                        (t for t in self._footprints if t not in self.things), things, strict=False
                    ):
                        self.things[tile] = thing
                        yield Handle(who, tile, thing, 0)
                case events.Bonus(bonus=kind):
                    bonus = kind
                case Won():
                    self.won = True
                case Refused():  # these players make no mistakes, so they overrule the book
                    yield from map(Button, ("repeat", "repeat", "repeat", "giant"))
        return bonus

    def _place(self, who: str, pawns: dict[str, Cell]) -> Iterator[Deed]:
        if self.maze.placed(pawns) != self.maze:
            self.maze = self.maze.placed(pawns)
            yield Place(who, pawns)
