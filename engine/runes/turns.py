"""The dungeon master: what follows from each choice and each throw."""

from dataclasses import dataclass

from engine.paths.chart import Chart
from engine.runes.labyrinth import CENTRE, room_of
from engine.runes.packs import Packs
from engine.runes.tale import Turn, change_hero, lay_runes

Faces = tuple[int, ...]
GRADE_OF_DOUBLE = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}


@dataclass(frozen=True)
class Master:
    chart: Chart
    packs: Packs

    def roll_for_start(self, turn: Turn, rivals: tuple[str, ...]) -> None:
        turn.write(rivals=rivals, totals={})
        turn.ask(rivals[0], "first-roll", dice=1)

    def first_roll(self, turn: Turn, faces: Faces) -> None:
        totals = {**turn.tale.totals, turn.state.who: faces[0]}
        turn.write(totals=totals)
        turn.tell("first-roll", player=turn.state.who, dice=list(faces))
        best = tuple(colour for colour in totals if totals[colour] == max(totals.values()))
        if waiting := [colour for colour in turn.tale.rivals if colour not in totals]:
            turn.ask(waiting[0], "first-roll", dice=1)
        elif len(best) > 1:
            turn.tell("tie")
            self.roll_for_start(turn, best)
        else:
            turn.write(first=best[0])
            turn.set(round=1)
            turn.tell("begins", player=best[0])
            self.open(turn, best[0])

    def open(self, turn: Turn, colour: str) -> None:
        turn.set(mover=colour)
        turn.write(totals={}, rivals=(), ways=(), monster=None, boost=0)
        turn.ask(colour, "junction")

    def close(self, turn: Turn) -> None:
        turn.close_turn(colour := turn.mover)
        while True:
            colour = turn.state.after(colour)
            turn.set(round=turn.state.round + (colour == turn.tale.first))
            if not turn.tale.heroes[colour].dazed:
                return self.open(turn, colour)
            change_hero(turn, colour, dazed=False)
            turn.tell("skipped", player=colour)

    def to_junction(self, turn: Turn, junction: str) -> None:
        origin = turn.state.places[turn.mover]
        turn.write(origin=origin, ways=self.onwards(origin, junction))
        turn.put(turn.mover, junction)
        turn.tell("walk", player=turn.mover, to=junction)
        turn.ask(turn.mover, "path")

    def think_again(self, turn: Turn) -> None:
        turn.put(turn.mover, turn.tale.origin)
        turn.ask(turn.mover, "junction")

    def onwards(self, origin: str, junction: str) -> tuple[str, ...]:
        """The two paths ahead, for one who comes from `origin`."""
        return tuple(way for way in self.chart[junction].ways if way != origin)[-2:]

    def choose_path(self, turn: Turn, way: str) -> None:
        turn.write(ways=(way, *(other for other in turn.tale.ways if other != way)))
        turn.ask(turn.mover, "path-roll", dice=2)

    def path_roll(self, turn: Turn, faces: Faces) -> None:
        quest = turn.tale
        bonus = self.packs.on_paths(quest.heroes[turn.mover]) + quest.boost
        found = sum(faces) + bonus > self.packs.rules.path_above
        turn.write(ways=quest.ways if found else quest.ways[::-1], boost=0)
        turn.tell("path-roll", player=turn.mover, dice=list(faces), bonus=bonus, found=found)
        if faces[0] == faces[1]:
            turn.tell("double", player=turn.mover)
            self.packs.draw(turn, GRADE_OF_DOUBLE[faces[0]])
        self.offer_gnome(turn, after=turn.mover)

    def offer_gnome(self, turn: Turn, after: str) -> None:
        """To each holder in turn, until one plays it."""
        colour = turn.state.after(after)
        while colour != turn.mover:
            if self.packs.usable(turn.tale.heroes[colour], "gnome"):
                return turn.ask(colour, "gnome")
            colour = turn.state.after(colour)
        return self.go_down(turn)

    def play_gnome(self, turn: Turn, card: int) -> None:
        self.packs.discard(turn, turn.state.who, card)
        turn.write(ways=turn.tale.ways[::-1])
        turn.tell("gnome", player=turn.state.who, rival=turn.mover)
        self.go_down(turn)

    def go_down(self, turn: Turn) -> None:
        way = turn.tale.ways[0]
        turn.put(turn.mover, way)
        turn.tell("sent", player=turn.mover, to=way)
        if way == CENTRE:
            self.bank(turn)
        elif self.chart[way].kind == "passage":
            self.offer_duel(turn)
        else:
            card, *rest = turn.tale.monsters
            monster = self.packs.decks.monsters[card]
            turn.write(monsters=(*rest, card), monster=card)
            turn.tell("monster", player=turn.mover, card=monster.name, level=monster.level)
            self.face_monster(turn)

    def face_monster(self, turn: Turn) -> None:
        """Those who roll their own dice need not ask the book to."""
        if turn.state.own_dice and not self.packs.usable(turn.tale.heroes[turn.mover], "fight"):
            turn.ask(turn.mover, "fight-roll", dice=2)
        else:
            turn.ask(turn.mover, "fight")

    def bank(self, turn: Turn) -> None:
        hero = turn.tale.heroes[turn.mover]
        banked = (*hero.banked, *hero.carried)
        if hero.carried:
            change_hero(turn, turn.mover, carried=(), banked=banked)
            turn.tell("banked", player=turn.mover, runes=list(hero.carried), count=len(banked))
        if len(banked) >= self.packs.rules.runes_to_win:
            return turn.win()
        self.restock(turn)
        return self.close(turn)

    def restock(self, turn: Turn) -> None:
        """With every rune banked and no winner, each player's latest goes back to its room."""
        if turn.tale.lying or any(hero.carried for hero in turn.tale.heroes.values()):
            return
        latest = {colour: hero.banked for colour, hero in turn.tale.heroes.items() if hero.banked}
        for colour, banked in latest.items():
            change_hero(turn, colour, banked=banked[:-1])
            lay_runes(turn, room_of(banked[-1]), banked[-1:])
        turn.tell("runes-return", runes=sorted(banked[-1] for banked in latest.values()))

    def fight_roll(self, turn: Turn, faces: Faces) -> None:
        quest = turn.tale
        assert quest.monster is not None
        monster = self.packs.decks.monsters[quest.monster]
        bonus = self.packs.against_monsters(quest.heroes[turn.mover]) + quest.boost
        margin = sum(faces) + bonus - monster.level
        turn.tell("fight-roll", player=turn.mover, dice=list(faces), bonus=bonus, level=monster.level)
        if not margin:
            turn.tell("tie")
            return turn.ask(turn.mover, "fight-roll", dice=2)
        turn.write(monster=None, boost=0)
        turn.tell("victory" if margin > 0 else "beaten", player=turn.mover, card=monster.name)
        return self._loot(turn, monster.grade) if margin > 0 else self._lose(turn)

    def _loot(self, turn: Turn, grade: int) -> None:
        here, quest = turn.state.places[turn.mover], turn.tale
        if runes := quest.lying.get(here, ()):
            turn.write(lying={space: there for space, there in quest.lying.items() if space != here})
            change_hero(turn, turn.mover, carried=(*quest.heroes[turn.mover].carried, *runes))
            turn.tell("runes-taken", player=turn.mover, runes=list(runes))
        if not runes or self.chart[here].kind != "room":
            self.packs.draw(turn, grade)
        self.offer_duel(turn)

    def _lose(self, turn: Turn) -> None:
        hero, here = turn.tale.heroes[turn.mover], turn.state.places[turn.mover]
        if hero.carried:
            change_hero(turn, turn.mover, carried=())
            lay_runes(turn, here, hero.carried)
            turn.tell("runes-dropped", player=turn.mover, runes=list(hero.carried), to=here)
        elif hero.items:
            return turn.ask(turn.mover, "defeat")
        return self.flee(turn)

    def flee(self, turn: Turn) -> None:
        turn.put(turn.mover, CENTRE)
        turn.tell("fled", player=turn.mover, to=CENTRE)
        self.close(turn)

    def stay(self, turn: Turn, card: int) -> None:
        self.packs.discard(turn, turn.mover, card)
        turn.tell("item-lost", player=turn.mover, card=self.packs.decks.items[card].name)
        self.close(turn)

    def offer_duel(self, turn: Turn) -> None:
        places = turn.state.places
        if any(places[rival] == places[turn.mover] for rival in turn.state.others(turn.mover)):
            turn.ask(turn.mover, "duel")
        else:
            self.close(turn)

    def challenge(self, turn: Turn, rival: str) -> None:
        turn.write(rivals=(turn.mover, rival), totals={})
        turn.ask(turn.mover, "duel-roll", dice=2)

    def duel_roll(self, turn: Turn, faces: Faces) -> None:
        quest, who = turn.tale, turn.state.who
        other = next(colour for colour in quest.rivals if colour != who)
        bonus = self.packs.in_duel(quest.heroes[who], quest.heroes[other])
        totals = {**quest.totals, who: sum(faces) + bonus}
        turn.write(totals=totals)
        turn.tell("duel-roll", player=who, dice=list(faces), bonus=bonus)
        if other not in totals:
            turn.ask(other, "duel-roll", dice=2)
        elif totals[who] == totals[other]:
            turn.tell("tie")
            self.challenge(turn, who)
        else:
            loser, winner = sorted(totals, key=totals.__getitem__)
            change_hero(turn, loser, dazed=True)
            turn.tell("duel-won", player=winner, rival=loser)
            self.close(turn)
