"""Sensible play in the rune labyrinth, from what everyone can see. For hints and simulated players."""

from engine.maps.runes.labyrinth import CENTRE
from engine.maps.runes.state import Hero, RunesState
from engine.maps.runes.turns import Master
from engine.maps.state import MapState, Option

HOMEWARD_WITH = 2  # runes in hand that are too many to risk


def odds_above(needed: int) -> float:
    """That two dice show more than `needed`."""
    return sum(6 - abs(total - 7) for total in range(2, 13) if total > needed) / 36


class Strategy:
    def __init__(self, master: Master) -> None:
        self._master, self._packs = master, master.packs
        self._apart = {name: master.chart.distances(name) for name in master.chart.spaces}

    def _goals(self, state: MapState[RunesState], colour: str) -> list[str]:
        hero = state.progress.heroes[colour]
        enough = len(hero.carried) + len(hero.banked) >= self._packs.rules.runes_to_win
        if hero.carried and (enough or len(hero.carried) >= HOMEWARD_WITH):
            return [CENTRE]
        return [*state.progress.lying, *([CENTRE] if hero.carried else [])] or [CENTRE]

    def _far(self, state: MapState[RunesState], colour: str, space: str) -> int:
        return min(self._apart[space][goal] for goal in self._goals(state, colour))

    def _upgrade(self, hero: Hero) -> int | None:
        """The card that it would pay most to take up."""
        decks = self._packs.decks

        def worth(cards: tuple[int, ...]) -> int:
            return sum(decks.items[card].worth for card in cards)

        spare = [card for card in self._packs.usable(hero) if card not in hero.wielded]
        gains = {card: worth(decks.wielding(hero.wielded, card)) - worth(hero.wielded) for card in spare}
        return max((card for card in gains if gains[card] > 0), key=gains.__getitem__, default=None)

    def score(self, state: MapState[RunesState], option: Option) -> float:
        """Above 0 for what is better than letting the moment pass."""
        progress, who, packs = state.progress, state.who, self._packs
        if option.verb == "calling":
            return -sum(hero.calling == option.subject for hero in progress.heroes.values())
        hero, here = progress.heroes[who], state.places[who]
        match state.step, option.verb:
            case "junction", "go":
                ahead = sorted(self._far(state, who, w) for w in self._master.onwards(here, option.subject))
                return -2 * ahead[0] - ahead[1]
            case "junction", "pack":
                return 1 if self._upgrade(hero) is not None else -1000
            case "pack", "wield" | "stow":
                return 1 if int(option.subject) == self._upgrade(hero) else -1
            case "path", "go":
                return -self._far(state, who, option.subject)
            case "path", "back":
                return -1000
            case "path", "use":
                one, *_, other = (self._far(state, who, way) for way in progress.ways)
                return 1 if one != other and not progress.boost else -1000
            case "fight", "use" if progress.monster is not None:
                needed = (
                    packs.decks.monsters[progress.monster].level
                    - packs.against_monsters(hero)
                    - progress.boost
                )
                return 1 if odds_above(needed) < 0.7 and (hero.carried or here in progress.lying) else -1
            case "gnome", "gnome":
                taken, *_, other = (self._far(state, state.mover, way) for way in progress.ways)
                return 1 if taken < other and progress.heroes[state.mover].carried else -1
            case "defeat", "give-up":
                item = packs.decks.items[int(option.subject)]
                nearer = self._far(state, who, here) < self._far(state, who, CENTRE)
                return 1 if nearer and not item.suits(hero.calling) else -1
            case "duel", "duel":
                rival = progress.heroes[option.subject]
                return -1 if rival.dazed else packs.in_duel(hero, rival) - packs.in_duel(rival, hero) - 0.5
        return 0
