"""Simulated players of the Electronic game."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Self

from engine.core.actions import DWELLERS
from engine.maze import CORNERS, FIXED, LOOSE, Maze, opposite_corner
from engine.maze.electronic import events
from engine.maze.electronic.state import DUNGEON, OBJECTS, ElectronicRules
from engine.maze.events import MovePawns
from mazekeeper.sim.players import EVERY_SHIFT, HOMES, Button, Deed, Handle, Players


class Family(Players):
    def __init__(
        self,
        seed: int,
        players: Sequence[str],
        slots: int,
        starting_gems: int = 0,
        tries: int | Mapping[str, int] = EVERY_SHIFT,
    ) -> None:
        super().__init__(seed, players, tries)
        chance, self._slots = self._chance, slots
        self._together, self._homeless = False, set[str]()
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
        self.carried: dict[str, str] = {}
        self._chests: dict[str, str] = {}
        self._wishes: dict[str, str] = {}
        self._missions: set[str] = set()

    def going_by(self, rules: ElectronicRules) -> Self:
        self.keys = Counter({colour: rules.start_of(colour, len(self.players)) for colour in self.players})
        self._together, self._homeless = (
            rules.together,
            {c for c in self.players if not rules.must_go_home(c)},
        )
        return self

    def _is_done(self, who: str) -> bool:
        return all(self.keys[colour] >= self._slots for colour in (self.players if self._together else [who]))

    def play(self) -> Iterator[Deed]:
        turn = 0
        for shift in takewhile(lambda _: not self.won, count()):
            who = self.players[turn % len(self.players)]
            yield self._push(who, advice := self._best(who, self._goals(who), shift))
            yield from self._obey(who)
            if self.won:
                return
            yield from self._walk(who, advice.to)
            bonus = yield from self._arrive(who)
            if who in self._homeless and self._is_done(who) and not self.won:
                yield from self._knock()
            if bonus == "walk":
                reach, goals = self.maze.reach(self.maze.pawns[who]), self._goals(who)
                yield from self._walk(
                    who, next((c for c in reach if self.maze.tiles[c].id in goals), self.maze.pawns[who])
                )
            turn += bonus != "turn"

    def _goals(self, who: str) -> list[int]:
        tiles, home = self.maze.tiles, HOMES[who]
        if self._is_done(who):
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

    def _knock(self) -> Iterator[Deed]:
        yield Button("castle")
        yield Button("castle")
        if any(isinstance(event, events.Knocked) and event.again for event in self._heard):
            yield Button("scroll")  # the book has missed a gem

    def _gain(self, who: str, gems: int) -> None:
        self.keys[who] = max(min(self.keys[who] + gems, self._slots), 0)

    def _arrive(self, who: str) -> Generator[Deed, None, str | None]:
        """Do what there is to do on this tile. Returns the bonus that it earned, if any."""
        cell, tile, carried = self.maze.pawns[who], self.maze.under(who).id, self.carried.get(who)
        dweller = next((d for d in DWELLERS if self.lairs[d] == tile), None)
        if self._is_done(who) and cell == HOMES[who]:
            yield from self._knock()
        elif self.gems_lying[tile]:
            self._gain(who, self.gems_lying.pop(tile))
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
                case events.Muddle(_, _, one, first, other, second):
                    self._wishes |= {one: first, other: second}
                case events.Reward(player, gems):
                    self._gain(player or who, gems)
                case events.PassGems(_, order, gems, str(player), other=str(giver)):
                    self._gain(player, gems)
                    self._gain(giver, -gems * (order == "share"))
                case events.PayGems(by, order, gems, player):
                    for colour in self.players if order in ("toll", "shower") else [player or who]:
                        self._gain(colour, gems if by == "wizard" else -gems)
                case events.LayGems(_, "bags" | "dungeon" as where, gems):
                    for tile in self.bags if where == "bags" else [self.lairs[DUNGEON]]:
                        self.gems_lying[tile] += 1 if where == "bags" else gems
                        yield Handle(who, tile, self.things.get(tile), self.gems_lying[tile])
                case MovePawns(_, "banish", str(player)) if cell := self.maze.find(self.lairs[DUNGEON]):
                    yield from self._place(who, {player: cell})
                case events.ObjectsReturn(things):
                    for tile, thing in zip(
                        (t for t in self._footprints if t not in self.things), things, strict=False
                    ):
                        self.things[tile] = thing
                        yield Handle(who, tile, thing, 0)
                case events.Bonus(bonus=kind):
                    bonus = kind
                case other_news:
                    yield from self._heed(who, other_news)
        return bonus
