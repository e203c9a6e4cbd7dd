"""Das Phantom as a row of prompts."""

from collections.abc import Collection, Sequence

from engine.game import Json
from engine.paths.chart import Chart
from engine.paths.game import DIE, PathGame
from engine.paths.journey import SIX_COLOURS, Option
from engine.phantom.advice import Adviser
from engine.phantom.rounds import Round, Rounds, State, steps
from engine.phantom.tale import PHANTOM, Box, PhantomRules, Search, dump_search, load_search

PHANTOMS_STEPS = ("white-roll", "haunt", "vanish")


class Phantom(PathGame[Search]):
    name = "phantom"
    fewest = 2
    counts = ("roses", "violins")

    def __init__(
        self, rules: PhantomRules, chart: Chart, box: Box, seed: int, players: Sequence[str] = ()
    ) -> None:
        """Raises a ValueError if the tiles do not go with the map and the rules."""
        super().__init__(chart, seed, players, rules.own_dice)
        if len(box.tiles) != (spaces := len(chart.named("tile"))):
            raise ValueError(f"the deck has {len(box.tiles)} tiles, but the map has {spaces} spaces marked ?")
        for count, needed in enumerate(rules.roses_needed, 2):
            if box.tiles.count("rose") <= count * (needed - 1):
                raise ValueError(f"with {count} players, the roses could run out before anyone has {needed}")
        self.rules, self.box = rules, box
        self._rounds = Rounds(chart, box, rules)
        self._adviser = Adviser(self._rounds)

    def dealt(self) -> Search:
        hidden = zip(self.chart.named("tile"), self.chance.shuffled(self.box.tiles, "tiles"), strict=True)
        return Search(dict(hidden), tuple(self.chance.shuffled(range(len(self.box.cards)), "cards")))

    def begin(self, course: Round) -> None:
        players = course.state.players
        course.set(places={**course.state.places, PHANTOM: self.chart.named("lair")[0]})
        course.write(hands=dict.fromkeys(players, ()), roses=dict.fromkeys(players, 0))
        course.ask("", "oldest")

    def walker(self, state: State) -> str:
        return PHANTOM if state.step in PHANTOMS_STEPS else state.mover

    def die(self, state: State) -> Sequence[int]:
        return self.rules.black_die if state.step == "black-roll" else DIE

    def _reach(self, state: State, count: int) -> Sequence[str]:
        rounds = self._rounds
        haunting = state.step in PHANTOMS_STEPS
        return rounds.haunts(state, count) if haunting else rounds.walks(state, count, rounds.cast(state))

    def offered(self, state: State) -> list[Option]:
        search = state.tale
        if state.step == "oldest":
            return [Option(str(SIX_COLOURS.index(colour) + 1), "oldest", colour) for colour in state.players]
        if state.step != "die":
            return [Option(space, "go", space) for space in self._reach(state, search.count)]
        hand = search.hands[state.who] if search.spell is None else ()
        cards = [Option(str(key), "cast", str(c), self.box.cards[c].name) for key, c in enumerate(hand, 7)]
        return [Option(str(face), "take", str(face)) for face in sorted(set(search.dice))] + cards

    def chosen(self, course: Round, option: Option) -> None:
        rounds = self._rounds
        match option.verb:
            case "oldest":
                rounds.open(course, option.subject)
            case "take":
                rounds.take(course, int(option.subject))
            case "cast":
                rounds.play(course, int(option.subject))
            case _:
                (rounds.walk if course.state.step == "walk" else rounds.haunt)(course, option.subject)

    def thrown(self, course: Round, faces: tuple[int, ...]) -> None:
        rounds = self._rounds
        (rounds.black_roll if course.state.step == "black-roll" else rounds.white_roll)(course, faces)

    def advised(self, state: State, options: list[Option]) -> Option:
        scores = self._adviser.scores(state, options)
        most = max(scores)
        best = [option for option, score in zip(options, scores, strict=True) if score == most]
        return self.chance.pick(best, "advice", state.turns)

    def shortcuts(self, state: State) -> dict[str, list[Option]]:
        """A walk can show which die was taken."""
        found: dict[str, list[Option]] = {}
        for option in self.options(state):
            for space in self._reach(state, int(option.subject)) if option.verb == "take" else ():
                found.setdefault(space, []).append(option)
        return found

    def ahead(self, state: State, pawn: str) -> Collection[str]:
        return self.chart.spaces if state.wanted and pawn == self.walker(state) else ()

    def broken_rule(self, state: State, to: str) -> str:
        miscounted = state.step != "vanish" and any(to in self._reach(state, count) for count in DIE)
        return "wrong-count" if miscounted else super().broken_rule(state, to)

    def may_overrule(self, state: State, to: str) -> bool:
        return to in self.chart.spaces

    def replaced(self, course: Round, pawn: str) -> None:
        if course.state.step == "walk":
            self._rounds.ask_for_walk(course)
        elif course.state.step in ("haunt", "vanish"):
            self._rounds.ask_for_haunt(course)

    def give_turn(self, course: Round, colour: str) -> None:
        """The round begins again, with this player leading."""
        course.set(round=course.state.round - 1)
        self._rounds.open(course, colour)

    def set_count(self, course: Round, colour: str, what: str, count: int) -> None:
        search = course.tale
        if what == "roses":
            course.write(roses={**search.roses, colour: count})
        else:
            course.write(violins=(*(other for other in search.violins if other != colour), *[colour][:count]))
        self.replaced(course, colour)

    def view_tale(self, state: State) -> Json:
        search, cards = state.tale, self.box.cards
        return {
            "counts": {
                "roses": dict(search.roses),
                "violins": {colour: int(colour in search.violins) for colour in search.roses},
            },
            "needed": self._rounds.needed(state),
            "tokens": dict.fromkeys(search.hidden, "tile"),
            "scented": list(search.scented),
            "cards": {
                colour: [
                    {"card": cards[c].name, "spell": cards[c].spell, "steps": cards[c].steps} for c in hand
                ]
                for colour, hand in search.hands.items()
            },
            "lead": search.lead or None,
            "dice": list(search.dice),
            "steps": search.count and steps(search.count, self._rounds.cast(state)),
        }

    def dump_tale(self, tale: Search) -> Json:
        return dump_search(tale)

    def load_tale(self, saved: Json) -> Search:
        return load_search(saved)
