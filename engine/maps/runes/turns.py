"""The dungeon master: what follows from each choice and each throw."""

from dataclasses import dataclass

from engine.core.events import Walked
from engine.maps.chart import Chart
from engine.maps.runes.events import (
    Banked,
    Beaten,
    Begins,
    Double,
    DuelRoll,
    DuelWon,
    FightRoll,
    FirstRoll,
    Fled,
    GnomePlayed,
    ItemLost,
    MonsterMet,
    PathRoll,
    RunesDropped,
    RunesReturn,
    RunesTaken,
    Sent,
    Skipped,
    Tie,
    Victory,
)
from engine.maps.runes.labyrinth import CENTRE, room_of
from engine.maps.runes.packs import Packs
from engine.maps.runes.state import Outcome, change_hero, lay_runes

Faces = tuple[int, ...]
GRADE_OF_DOUBLE = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}


@dataclass(frozen=True)
class Master:
    chart: Chart
    packs: Packs

    def roll_for_start(self, outcome: Outcome, rivals: tuple[str, ...]) -> None:
        outcome.write(rivals=rivals, totals={})
        outcome.ask(rivals[0], "first-roll", dice=1)

    def first_roll(self, outcome: Outcome, faces: Faces) -> None:
        totals = {**outcome.progress.totals, outcome.state.who: faces[0]}
        outcome.write(totals=totals)
        outcome.tell(FirstRoll(outcome.state.who, faces))
        best = tuple(colour for colour in totals if totals[colour] == max(totals.values()))
        if waiting := [colour for colour in outcome.progress.rivals if colour not in totals]:
            outcome.ask(waiting[0], "first-roll", dice=1)
        elif len(best) > 1:
            outcome.tell(Tie())
            self.roll_for_start(outcome, best)
        else:
            outcome.write(first=best[0])
            outcome.set(round=1)
            outcome.tell(Begins(best[0]))
            self.open(outcome, best[0])

    def open(self, outcome: Outcome, colour: str) -> None:
        outcome.set(mover=colour)
        outcome.write(totals={}, rivals=(), ways=(), monster=None, boost=0)
        outcome.ask(colour, "junction")

    def close(self, outcome: Outcome) -> None:
        outcome.close_turn(colour := outcome.mover)
        while True:
            colour = outcome.state.after(colour)
            outcome.set(round=outcome.state.round + (colour == outcome.progress.first))
            if not outcome.progress.heroes[colour].dazed:
                return self.open(outcome, colour)
            change_hero(outcome, colour, dazed=False)
            outcome.tell(Skipped(colour))

    def to_junction(self, outcome: Outcome, junction: str) -> None:
        origin = outcome.state.places[outcome.mover]
        outcome.write(origin=origin, ways=self.onwards(origin, junction))
        outcome.put(outcome.mover, junction)
        outcome.tell(Walked(outcome.mover, junction))
        outcome.ask(outcome.mover, "path")

    def think_again(self, outcome: Outcome) -> None:
        outcome.put(outcome.mover, outcome.progress.origin)
        outcome.ask(outcome.mover, "junction")

    def onwards(self, origin: str, junction: str) -> tuple[str, ...]:
        """The two paths ahead of one who comes from `origin`, or all three for one who was put here."""
        return tuple(way for way in self.chart[junction].ways if way != origin)

    def choose_path(self, outcome: Outcome, way: str) -> None:
        outcome.write(ways=(way, *(other for other in outcome.progress.ways if other != way)))
        outcome.ask(outcome.mover, "path-roll", dice=2)

    def path_roll(self, outcome: Outcome, faces: Faces) -> None:
        progress = outcome.progress
        bonus = self.packs.on_paths(progress.heroes[outcome.mover]) + progress.boost
        found = sum(faces) + bonus > self.packs.rules.path_above
        outcome.write(ways=progress.ways if found else progress.ways[::-1], boost=0)
        outcome.tell(PathRoll(outcome.mover, faces, bonus=bonus, found=found))
        if faces[0] == faces[1]:
            outcome.tell(Double(outcome.mover))
            self.packs.draw(outcome, GRADE_OF_DOUBLE[faces[0]])
        self.offer_gnome(outcome, after=outcome.mover)

    def offer_gnome(self, outcome: Outcome, after: str) -> None:
        """To each holder in turn, until one plays it."""
        colour = outcome.state.after(after)
        while colour != outcome.mover:
            if self.packs.usable(outcome.progress.heroes[colour], "gnome"):
                return outcome.ask(colour, "gnome")
            colour = outcome.state.after(colour)
        return self.go_down(outcome)

    def play_gnome(self, outcome: Outcome, card: int) -> None:
        self.packs.discard(outcome, outcome.state.who, card)
        outcome.write(ways=outcome.progress.ways[::-1])
        outcome.tell(GnomePlayed(outcome.state.who, outcome.mover))
        self.go_down(outcome)

    def go_down(self, outcome: Outcome) -> None:
        way = outcome.progress.ways[0]
        outcome.put(outcome.mover, way)
        outcome.tell(Sent(outcome.mover, way))
        if way == CENTRE:
            self.bank(outcome)
        elif self.chart[way].kind == "passage":
            self.offer_duel(outcome)
        else:
            card, *rest = outcome.progress.monsters
            monster = self.packs.decks.monsters[card]
            outcome.write(monsters=(*rest, card), monster=card)
            outcome.tell(MonsterMet(outcome.mover, monster.name, level=monster.level))
            self.face_monster(outcome)

    def face_monster(self, outcome: Outcome) -> None:
        """Those who roll their own dice need not ask the book to."""
        if outcome.state.own_dice and not self.packs.usable(outcome.progress.heroes[outcome.mover], "fight"):
            outcome.ask(outcome.mover, "fight-roll", dice=2)
        else:
            outcome.ask(outcome.mover, "fight")

    def bank(self, outcome: Outcome) -> None:
        hero = outcome.progress.heroes[outcome.mover]
        banked = (*hero.banked, *hero.carried)
        if hero.carried:
            change_hero(outcome, outcome.mover, carried=(), banked=banked)
            outcome.tell(Banked(outcome.mover, hero.carried, count=len(banked)))
        if len(banked) >= self.packs.rules.runes_to_win:
            return outcome.win()
        self.restock(outcome)
        return self.close(outcome)

    def restock(self, outcome: Outcome) -> None:
        """With every rune banked and no winner, each player's latest goes back to its room."""
        if outcome.progress.lying or any(hero.carried for hero in outcome.progress.heroes.values()):
            return
        latest = {colour: hero.banked for colour, hero in outcome.progress.heroes.items() if hero.banked}
        for colour, banked in latest.items():
            change_hero(outcome, colour, banked=banked[:-1])
            lay_runes(outcome, room_of(banked[-1]), banked[-1:])
        outcome.tell(RunesReturn(runes=sorted(banked[-1] for banked in latest.values())))

    def fight_roll(self, outcome: Outcome, faces: Faces) -> None:
        progress = outcome.progress
        assert progress.monster is not None
        monster = self.packs.decks.monsters[progress.monster]
        bonus = self.packs.against_monsters(progress.heroes[outcome.mover]) + progress.boost
        margin = sum(faces) + bonus - monster.level
        outcome.tell(FightRoll(outcome.mover, faces, bonus=bonus, level=monster.level))
        if not margin:
            outcome.tell(Tie())
            return outcome.ask(outcome.mover, "fight-roll", dice=2)
        outcome.write(monster=None, boost=0)
        outcome.tell((Victory if margin > 0 else Beaten)(outcome.mover, monster.name))
        return self._loot(outcome, monster.grade) if margin > 0 else self._lose(outcome)

    def _loot(self, outcome: Outcome, grade: int) -> None:
        here, progress = outcome.state.places[outcome.mover], outcome.progress
        if runes := progress.lying.get(here, ()):
            outcome.write(lying={space: there for space, there in progress.lying.items() if space != here})
            change_hero(outcome, outcome.mover, carried=(*progress.heroes[outcome.mover].carried, *runes))
            outcome.tell(RunesTaken(outcome.mover, runes))
        if not runes or self.chart[here].kind != "room":
            self.packs.draw(outcome, grade)
        self.offer_duel(outcome)

    def _lose(self, outcome: Outcome) -> None:
        hero, here = outcome.progress.heroes[outcome.mover], outcome.state.places[outcome.mover]
        if hero.carried:
            change_hero(outcome, outcome.mover, carried=())
            lay_runes(outcome, here, hero.carried)
            outcome.tell(RunesDropped(outcome.mover, hero.carried, here))
        elif hero.items:
            return outcome.ask(outcome.mover, "defeat")
        return self.flee(outcome)

    def flee(self, outcome: Outcome) -> None:
        outcome.put(outcome.mover, CENTRE)
        outcome.tell(Fled(outcome.mover, CENTRE))
        self.close(outcome)

    def stay(self, outcome: Outcome, card: int) -> None:
        self.packs.discard(outcome, outcome.mover, card)
        outcome.tell(ItemLost(outcome.mover, self.packs.decks.items[card].name))
        self.close(outcome)

    def offer_duel(self, outcome: Outcome) -> None:
        places = outcome.state.places
        if any(places[rival] == places[outcome.mover] for rival in outcome.state.others(outcome.mover)):
            outcome.ask(outcome.mover, "duel")
        else:
            self.close(outcome)

    def challenge(self, outcome: Outcome, rival: str) -> None:
        outcome.write(rivals=(outcome.mover, rival), totals={})
        outcome.ask(outcome.mover, "duel-roll", dice=2)

    def duel_roll(self, outcome: Outcome, faces: Faces) -> None:
        progress, who = outcome.progress, outcome.state.who
        other = next(colour for colour in progress.rivals if colour != who)
        bonus = self.packs.in_duel(progress.heroes[who], progress.heroes[other])
        totals = {**progress.totals, who: sum(faces) + bonus}
        outcome.write(totals=totals)
        outcome.tell(DuelRoll(who, faces, bonus=bonus))
        if other not in totals:
            outcome.ask(other, "duel-roll", dice=2)
        elif totals[who] == totals[other]:
            outcome.tell(Tie())
            self.challenge(outcome, who)
        else:
            loser, winner = sorted(totals, key=totals.__getitem__)
            change_hero(outcome, loser, dazed=True)
            outcome.tell(DuelWon(winner, loser))
            self.close(outcome)
