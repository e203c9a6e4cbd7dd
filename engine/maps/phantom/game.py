"""Das Phantom as a row of prompts."""

from collections.abc import Collection, Mapping, Sequence

from engine.maps.chart import Chart
from engine.maps.game import DIE, MapGame
from engine.maps.phantom.rounds import Outcome, Rounds, State, steps
from engine.maps.phantom.state import (
    PHANTOM,
    Box,
    CardFace,
    PhantomRules,
    PhantomState,
)
from engine.maps.phantom.strategy import Strategy
from engine.maps.state import SIX_COLOURS, Option
from engine.maps.views import MapView

PHANTOMS_STEPS = ("white-roll", "haunt", "vanish")


class PhantomView(MapView):
    scented: Sequence[str]
    cards: Mapping[str, Sequence[CardFace]]
    lead: str | None
    dice: Sequence[int]  # the black ones that are left
    steps: int  # of the walk that is due
    idle: Sequence[str]  # the spells that anyone can see would do nothing now


class Phantom(MapGame[PhantomState]):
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
        self._strategy = Strategy(self._rounds)

    def dealt(self) -> PhantomState:
        hidden = zip(self.chart.named("tile"), self.chance.shuffled(self.box.tiles, "tiles"), strict=True)
        return PhantomState(dict(hidden), tuple(self.chance.shuffled(range(len(self.box.cards)), "cards")))

    def begin(self, outcome: Outcome) -> None:
        players = outcome.state.players
        outcome.set(places={**outcome.state.places, PHANTOM: self.chart.named("lair")[0]})
        outcome.write(hands=dict.fromkeys(players, ()), roses=dict.fromkeys(players, 0))
        outcome.ask("", "oldest")

    def walker(self, state: State) -> str:
        return PHANTOM if state.step in PHANTOMS_STEPS else state.mover

    def die(self, state: State) -> Sequence[int]:
        return self.rules.black_die if state.step == "black-roll" else DIE

    def _reach(self, state: State, count: int) -> Sequence[str]:
        rounds = self._rounds
        haunting = state.step in PHANTOMS_STEPS
        return rounds.haunts(state, count) if haunting else rounds.walks(state, count, rounds.cast(state))

    def offered(self, state: State) -> list[Option]:
        progress = state.progress
        if state.step == "oldest":
            return [Option(str(SIX_COLOURS.index(colour) + 1), "oldest", colour) for colour in state.players]
        if state.step != "die":
            return [Option(space, "go", space) for space in self._reach(state, progress.count)]
        hand = progress.hands[state.who] if progress.spell is None else ()
        cards = [Option(str(key), "cast", str(c), self.box.cards[c].name) for key, c in enumerate(hand, 7)]
        return [Option(str(face), "take", str(face)) for face in sorted(set(progress.dice))] + cards

    def chosen(self, outcome: Outcome, option: Option) -> None:
        rounds = self._rounds
        match option.verb:
            case "oldest":
                rounds.open(outcome, option.subject)
            case "take":
                rounds.take(outcome, int(option.subject))
            case "cast":
                rounds.play(outcome, int(option.subject))
            case _:
                (rounds.walk if outcome.state.step == "walk" else rounds.haunt)(outcome, option.subject)

    def thrown(self, outcome: Outcome, faces: tuple[int, ...]) -> None:
        rounds = self._rounds
        (rounds.black_roll if outcome.state.step == "black-roll" else rounds.white_roll)(outcome, faces)

    def advised(self, state: State, options: list[Option]) -> Option:
        scores = self._strategy.scores(state, options)
        most = max(scores)
        best = [option for option, score in zip(options, scores, strict=True) if score == most]
        return self.chance.pick(best, "advice", state.turns)

    def shortcuts(self, state: State) -> dict[str, list[Option]]:
        """A walk can show which die was taken."""
        found: dict[str, list[Option]] = {}
        for option in self.options(state):
            if option.verb == "take":
                for space in self._reach(state, int(option.subject)):
                    found.setdefault(space, []).append(option)
        return found

    def ahead(self, state: State, pawn: str) -> Collection[str]:
        return self.chart.spaces if state.wanted and pawn == self.walker(state) else ()

    def broken_rule(self, state: State, to: str) -> str:
        miscounted = state.step != "vanish" and any(to in self._reach(state, count) for count in DIE)
        return "wrong-count" if miscounted else super().broken_rule(state, to)

    def may_overrule(self, state: State, to: str) -> bool:
        return to in self.chart.spaces

    def replaced(self, outcome: Outcome, pawn: str) -> None:
        if outcome.state.step == "walk":
            self._rounds.ask_for_walk(outcome)
        elif outcome.state.step in ("haunt", "vanish"):
            self._rounds.ask_for_haunt(outcome)

    def give_turn(self, outcome: Outcome, colour: str) -> None:
        """The round begins again, with this player leading."""
        outcome.set(round=outcome.state.round - 1)
        self._rounds.open(outcome, colour)

    def set_count(self, outcome: Outcome, colour: str, what: str, count: int) -> None:
        progress = outcome.progress
        if what == "roses":
            outcome.write(roses={**progress.roses, colour: count})
        else:
            outcome.write(
                violins=(*(other for other in progress.violins if other != colour), *[colour][:count])
            )
        self.replaced(outcome, colour)

    def view(self, state: State) -> PhantomView:
        progress, cards = state.progress, self.box.cards
        violins = {colour: int(colour in progress.violins) for colour in progress.roses}
        counts, tiles = {"roses": progress.roses, "violins": violins}, dict.fromkeys(progress.hidden, "tile")
        return PhantomView(
            **vars(self._view(state, counts, self._rounds.needed(state), tiles)),
            scented=progress.scented,
            cards={colour: [cards[card].face for card in hand] for colour, hand in progress.hands.items()},
            lead=progress.lead or None,
            dice=progress.dice,
            idle=self._rounds.idle(state) if state.step == "die" else (),
            steps=progress.count and steps(progress.count, self._rounds.cast(state)),
        )
