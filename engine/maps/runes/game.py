"""The rune labyrinth as a row of prompts."""

from collections.abc import Collection, Sequence

from engine.maps.chart import Chart
from engine.maps.game import MapGame, keys_for
from engine.maps.runes.cards import CALLINGS, GRADES, Decks
from engine.maps.runes.events import (
    CallingChosen,
)
from engine.maps.runes.labyrinth import CENTRE, RUNES, room_of
from engine.maps.runes.packs import Packs
from engine.maps.runes.state import (
    Hero,
    Outcome,
    RuneRules,
    RunesState,
    change_hero,
    lay_runes,
)
from engine.maps.runes.strategy import Strategy
from engine.maps.runes.turns import Master
from engine.maps.runes.views import DuelView, HeldItem, HeroView, MonsterView, RunesView
from engine.maps.state import MapState, Option

# Not the junctions' keys: one pressed just as the camera sees the pawn arrive must not choose a path.
PATH_KEYS = "784"
FIGHT_STEPS = ("fight", "fight-roll", "defeat")
BACK = Option("9", "back")


class Runes(MapGame[RunesState]):
    name = "runes"
    fewest = 3
    counts = ("carried", "banked")

    def __init__(
        self, rules: RuneRules, chart: Chart, decks: Decks, seed: int, players: Sequence[str] = ()
    ) -> None:
        super().__init__(chart, seed, players, rules.own_dice)
        self.rules, self.decks = rules, decks
        self._packs = Packs(decks, rules)
        self._master = Master(chart, self._packs)
        self._strategy = Strategy(self._master)

    def dealt(self) -> RunesState:
        items = self.chance.shuffled(range(len(self.decks.items)), "items")
        return RunesState(
            monsters=tuple(self.chance.shuffled(range(len(self.decks.monsters)), "monsters")),
            piles=tuple(tuple(c for c in items if self.decks.items[c].grade == grade) for grade in GRADES),
            lying={room_of(rune): (rune,) for rune in range(1, RUNES + 1)},
        )

    def begin(self, outcome: Outcome) -> None:
        outcome.ask(outcome.state.players[0], "calling")

    def _cards(self, verb: str, cards: Sequence[int], keys: Sequence[str]) -> list[Option]:
        return [Option(k, verb, str(c), self.decks.items[c].name) for k, c in zip(keys, cards, strict=False)]

    def _junctions(self, here: str) -> tuple[str, ...]:
        """Only a correction leaves a pawn on a junction, and then it goes on from there."""
        return (here,) if self.chart[here].kind == "junction" else self.chart[here].ways

    def offered(self, state: MapState[RunesState]) -> list[Option]:
        if state.step == "calling":
            return [Option(str(key), "calling", calling) for key, calling in enumerate(CALLINGS, 1)]
        hero, here, usable = state.progress.heroes[state.who], state.places[state.who], self._packs.usable
        match state.step:
            case "junction":
                ways = [Option(str(key), "go", way) for key, way in enumerate(self._junctions(here), 1)]
                return ways + [Option("9", "pack")] * bool(usable(hero))
            case "pack":
                cards = usable(hero)
                return [
                    Option(keys, "stow" if c in hero.wielded else "wield", str(c), self.decks.items[c].name)
                    for keys, c in zip(keys_for(len(cards)), cards, strict=True)
                ] + [Option("9", "done")]
            case "path":
                ways = [
                    Option(key, "go", way) for key, way in zip(PATH_KEYS, state.progress.ways, strict=False)
                ]
                return [*ways, *self._cards("use", usable(hero, "path"), "56"), BACK]
            case "gnome":
                return [*self._cards("gnome", usable(hero, "gnome"), "1"), Option("9", "pass")]
            case "fight":
                return [Option("1", "fight"), *self._cards("use", usable(hero, "fight"), "23456")]
            case "defeat":
                return [
                    Option("9", "go", CENTRE),
                    *self._cards("give-up", hero.items, keys_for(len(hero.items))),
                ]
        rivals = [rival for rival in state.others(state.who) if state.places[rival] == here != CENTRE]
        return [
            *(Option(str(key), "duel", rival) for key, rival in enumerate(rivals, 1)),
            Option("9", "pass"),
        ]

    def chosen(self, outcome: Outcome, option: Option) -> None:
        master, state, subject = self._master, outcome.state, option.subject
        match state.step, option.verb:
            case "calling", _:
                outcome.write(heroes={**outcome.progress.heroes, state.who: Hero(subject)})
                outcome.tell(CallingChosen(state.who, subject))
                if state.who == state.players[-1]:
                    master.roll_for_start(outcome, state.players)
                else:
                    outcome.ask(state.after(state.who), "calling")
            case "junction", "go":
                master.to_junction(outcome, subject)
            case _, "pack" | "done":
                outcome.ask(state.who, "pack" if option.verb == "pack" else "junction")
            case "pack", _:
                self._packs.wield_or_stow(outcome, int(subject))
            case "path", "go":
                master.choose_path(outcome, subject)
            case "path", "back":
                master.think_again(outcome)
            case _, "use":
                self._packs.use(outcome, int(subject))
            case "gnome", "gnome":
                master.play_gnome(outcome, int(subject))
            case "gnome", "pass":
                master.offer_gnome(outcome, after=state.who)
            case "fight", _:
                outcome.ask(state.who, "fight-roll", dice=2)
            case "defeat", "go":
                master.flee(outcome)
            case "defeat", _:
                master.stay(outcome, int(subject))
            case "duel", "duel":
                master.challenge(outcome, subject)
            case _:
                master.close(outcome)

    def thrown(self, outcome: Outcome, faces: tuple[int, ...]) -> None:
        master = self._master
        {
            "first-roll": master.first_roll,
            "path-roll": master.path_roll,
            "fight-roll": master.fight_roll,
            "duel-roll": master.duel_roll,
        }[outcome.state.step](outcome, faces)

    def advised(self, state: MapState[RunesState], options: list[Option]) -> Option:
        turned = self.chance.shuffled(options, "advice", state.turns)  # so that equals are taken alike
        return max(turned, key=lambda option: self._strategy.score(state, option))

    def shortcuts(self, state: MapState[RunesState]) -> dict[str, list[Option]]:
        """A pawn that goes straight through a junction has chosen the path that it is put on.

        One that goes back, or to another junction, has thought again.
        """
        if state.step == "path":
            return {
                space: [BACK] for space in (state.progress.origin, *self._junctions(state.progress.origin))
            }
        if state.step != "junction":
            return {}
        found: dict[str, list[Option]] = {}
        for junction, option in self.walks(state).items():
            for way in self._master.onwards(state.places[state.mover], junction):
                found.setdefault(way, []).append(option)
        return found

    def ahead(self, state: MapState[RunesState], pawn: str) -> Collection[str]:
        if pawn != state.mover:
            return ()
        return {
            "pack": self._junctions(state.places[pawn]),
            "path-roll": state.progress.ways,
            "gnome": state.progress.ways,
            "fight-roll": (CENTRE,),
        }.get(state.step, ())

    def may_overrule(self, state: MapState[RunesState], to: str) -> bool:
        return state.step == "junction" and to in self.chart.named("junction")

    def replaced(self, outcome: Outcome, pawn: str) -> None:
        """The mover starts afresh, unless a fight can go on. Runes in the centre are safe."""
        state, hero = outcome.state, outcome.progress.heroes.get(pawn)
        lair = self.chart[state.places[pawn]].kind in ("room", "dead-end")
        fighting = state.step in ("duel", "duel-roll") or (lair and state.step in FIGHT_STEPS)
        if pawn == state.mover and not fighting:
            self._master.open(outcome, pawn)
        if state.mover and hero and hero.carried and state.places[pawn] == CENTRE:
            change_hero(outcome, pawn, carried=(), banked=hero.banked + hero.carried)
            self._recount(outcome, pawn)

    def give_turn(self, outcome: Outcome, colour: str) -> None:
        change_hero(outcome, colour, dazed=False)
        self._master.open(outcome, colour)

    def set_count(self, outcome: Outcome, colour: str, what: str, count: int) -> None:
        """Runes come from the nearest place where some lie, and go back to their rooms."""
        hero = outcome.progress.heroes[colour]
        runes = list(hero.carried if what == "carried" else hero.banked)
        apart = self.chart.distances(outcome.state.places[colour])
        while len(runes) < count and (lying := dict(outcome.progress.lying)):
            space = min(lying, key=apart.__getitem__)
            first, *rest = lying.pop(space)
            runes.append(first)
            outcome.write(lying=lying | ({space: tuple(rest)} if rest else {}))
        for rune in runes[count:]:
            lay_runes(outcome, room_of(rune), (rune,))
        change_hero(outcome, colour, **{what: tuple(runes[:count])})
        self._recount(outcome, colour)

    def _recount(self, outcome: Outcome, colour: str) -> None:
        if len(outcome.progress.heroes[colour].banked) >= self.rules.runes_to_win:
            outcome.set(mover=colour)
            outcome.win()
        else:
            self._master.restock(outcome)

    def _seen(self, hero: Hero) -> HeroView:
        held = ((self.decks.items[card], card in hero.wielded) for card in hero.items)
        items = [
            HeldItem(**vars(i.face), wielded=wielded, suits=i.suits(hero.calling)) for i, wielded in held
        ]
        fight, path = self._packs.against_monsters(hero), self._packs.on_paths(hero)
        return HeroView(hero.calling, items, fight, path, hero.carried, hero.banked, hero.dazed)

    def _duel(self, state: MapState[RunesState]) -> DuelView | None:
        if state.step != "duel-roll":
            return None
        heroes, (rival,) = state.progress.heroes, {*state.progress.rivals} - {state.who}
        bonus = self._packs.in_duel(heroes[state.who], heroes[rival])
        return DuelView(rival, bonus, state.progress.totals.get(rival))

    def view(self, state: MapState[RunesState]) -> RunesView:
        progress, heroes = state.progress, state.progress.heroes.items()
        counts = {what: {colour: len(getattr(hero, what)) for colour, hero in heroes} for what in self.counts}
        monster = None if progress.monster is None else self.decks.monsters[progress.monster]
        return RunesView(
            **vars(self._view(state, counts, self.rules.runes_to_win, progress.lying)),
            heroes={colour: self._seen(hero) for colour, hero in heroes},
            heading=progress.ways[0] if state.step == "gnome" else None,
            rules=self.rules,
            boost=progress.boost,
            duel=self._duel(state),
            monster=MonsterView(monster.name, monster.level) if monster else None,
        )
