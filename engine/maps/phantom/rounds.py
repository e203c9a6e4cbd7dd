"""A round: the black dice are drafted and walked, the Phantom moves, and the lead passes on."""

from dataclasses import dataclass

from engine.core.events import Walked
from engine.maps.chart import Chart
from engine.maps.phantom.events import (
    Banished,
    BlackRoll,
    Blocked,
    CardDrawn,
    DieTaken,
    Equipped,
    Fizzled,
    NoCard,
    RoseFound,
    RoseStolen,
    Scented,
    SpellCast,
    TileTurned,
    ViolinFound,
    WhiteRoll,
)
from engine.maps.phantom.state import HAND, PHANTOM, PHANTOM_FACE, Box, MagicCard, PhantomRules, PhantomState
from engine.maps.phantom.walks import pawn_walks, phantom_walks
from engine.maps.state import MapState
from engine.maps.transition import MapTransition

Outcome = MapTransition[PhantomState]
State = MapState[PhantomState]


@dataclass(frozen=True)
class Rounds:
    chart: Chart
    box: Box
    rules: PhantomRules

    def needed(self, state: State) -> int:
        """Corrections can lose roses. Then, once every tile is turned, the most that anyone has will do."""
        needed = self.rules.roses_needed[max(len(state.players), 2) - 2]
        return (
            needed
            if state.progress.hidden
            else min(needed, max(state.progress.roses.values(), default=needed))
        )

    def equipped(self, state: State, colour: str) -> bool:
        return colour in state.progress.violins and state.progress.roses[colour] >= self.needed(state)

    def cast(self, state: State) -> MagicCard | None:
        return None if state.progress.spell is None else self.box.cards[state.progress.spell]

    def walks(self, state: State, count: int, card: MagicCard | None) -> tuple[str, ...]:
        """The mover's, for a die that shows `count`."""
        here, may_end = state.places[state.mover], self.equipped(state, state.mover)
        ghostly = card is not None and card.spell == "walls"
        return pawn_walks(self.chart, here, steps(count, card), state.places[PHANTOM], may_end, ghostly)

    def haunts(self, state: State, count: int) -> list[str]:
        """Where the Phantom may stop: after so many steps or, with none, in a room. Never on a pawn."""
        spaces = (
            phantom_walks(self.chart, state.places[PHANTOM], count) if count else self.chart.named("chamber")
        )
        taken = {state.places[colour] for colour in state.players}
        return [space for space in spaces if space not in taken]

    def open(self, outcome: Outcome, lead: str) -> None:
        outcome.set(mover=lead, round=outcome.state.round + 1)
        outcome.write(lead=lead, dice=(), count=0, spell=None)
        outcome.ask(lead, "black-roll", dice=len(outcome.state.players))

    def black_roll(self, outcome: Outcome, faces: tuple[int, ...]) -> None:
        outcome.write(dice=tuple(sorted(faces)))
        outcome.tell(BlackRoll(outcome.mover, sorted(faces)))
        self.draft(outcome, outcome.mover)

    def draft(self, outcome: Outcome, colour: str) -> None:
        """Nobody is asked who has no choice."""
        outcome.set(mover=colour)
        progress = outcome.progress
        if len(set(progress.dice)) == 1 and not (progress.hands[colour] and progress.spell is None):
            self.take(outcome, progress.dice[0])
        else:
            outcome.ask(colour, "die")

    def take(self, outcome: Outcome, face: int) -> None:
        dice = list(outcome.progress.dice)
        dice.remove(face)
        outcome.write(dice=tuple(dice), count=face)
        outcome.tell(DieTaken(outcome.mover, face))
        self.ask_for_walk(outcome)

    def ask_for_walk(self, outcome: Outcome) -> None:
        if self.walks(outcome.state, outcome.progress.count, self.cast(outcome.state)):
            outcome.ask(outcome.mover, "walk")
        else:
            outcome.tell(Blocked(outcome.mover))
            self._next(outcome)

    def walk(self, outcome: Outcome, to: str) -> None:
        colour, progress, kind = outcome.mover, outcome.progress, self.chart[to].kind
        outcome.put(colour, to)
        outcome.tell(Walked(colour, to))
        if kind == "end" and self.equipped(outcome.state, colour):
            return outcome.win()
        if kind == "violin" and colour not in progress.violins:
            outcome.write(violins=(*progress.violins, colour))
            outcome.tell(ViolinFound(colour))
        if under := progress.hidden.get(to):
            hidden = {space: tile for space, tile in progress.hidden.items() if space != to}
            outcome.write(hidden=hidden, scented=tuple(space for space in progress.scented if space != to))
            outcome.tell(TileTurned(colour, under))
        if under == "rose":
            outcome.write(roses={**progress.roses, colour: progress.roses[colour] + 1})
            outcome.tell(RoseFound(colour, count=progress.roses[colour] + 1))
        if under == "magic" or kind == "chamber":
            self._draw(outcome)
        if self.equipped(outcome.state, colour) and (under == "rose" or colour not in progress.violins):
            outcome.tell(Equipped(colour))
        return self._next(outcome)

    def _draw(self, outcome: Outcome) -> None:
        progress, hand = outcome.progress, outcome.progress.hands[outcome.mover]
        if len(hand) == HAND or not progress.pile:
            outcome.tell(NoCard(outcome.mover))
            return
        card = self.box.cards[progress.pile[0]]
        outcome.write(
            pile=progress.pile[1:], hands={**progress.hands, outcome.mover: (*hand, progress.pile[0])}
        )
        outcome.tell(CardDrawn(outcome.mover, **vars(card.face)))

    def _next(self, outcome: Outcome) -> None:
        outcome.close_turn(outcome.mover)
        outcome.write(count=0, spell=None)
        if outcome.progress.dice:
            self.draft(outcome, outcome.state.after(outcome.mover))
        else:
            outcome.set(mover=outcome.progress.lead)
            outcome.ask(outcome.mover, "white-roll", dice=1)

    def white_roll(self, outcome: Outcome, faces: tuple[int, ...]) -> None:
        outcome.write(count=0 if faces[0] == PHANTOM_FACE else faces[0])
        outcome.tell(WhiteRoll(outcome.mover, outcome.progress.count or PHANTOM))
        self.ask_for_haunt(outcome)

    def ask_for_haunt(self, outcome: Outcome) -> None:
        if self.haunts(outcome.state, outcome.progress.count):
            outcome.ask(outcome.mover, "haunt" if outcome.progress.count else "vanish")
        else:
            outcome.tell(Blocked(PHANTOM))
            self._after_haunt(outcome)

    def haunt(self, outcome: Outcome, to: str) -> None:
        outcome.put(PHANTOM, to)
        outcome.tell(Walked(PHANTOM, to))
        self._after_haunt(outcome)

    def _after_haunt(self, outcome: Outcome) -> None:
        if outcome.progress.count:
            outcome.close_turn(PHANTOM)
            self.open(outcome, outcome.state.after(outcome.progress.lead))
        else:
            outcome.ask(outcome.mover, "white-roll", dice=1)

    def play(self, outcome: Outcome, number: int) -> None:
        """The card goes under the pile. One is played in a turn, before the die is taken."""
        progress, colour, card = outcome.progress, outcome.mover, self.box.cards[number]
        hand = tuple(other for other in progress.hands[colour] if other != number)
        outcome.write(hands={**progress.hands, colour: hand}, pile=(*progress.pile, number), spell=number)
        outcome.tell(SpellCast(colour, card.name))
        if card.spell in ("steal", "scent", "banish"):
            {"steal": self._steal, "scent": self._scent, "banish": self._banish}[card.spell](outcome)
        self.draft(outcome, colour)

    def idle(self, state: State) -> list[str]:
        """Whether a rose is still hidden is a secret, until no tile is left that could hide one."""
        progress = state.progress
        works = {
            "steal": max(progress.roses.values()) > progress.roses[state.mover],
            "scent": progress.hidden.keys() - progress.scented,
            "banish": self.chart.named("lair")[0] not in state.places.values(),
        }
        return [spell for spell, would in works.items() if not would]

    def _steal(self, outcome: Outcome) -> None:
        roses, colour = outcome.progress.roses, outcome.mover
        rival = max(outcome.state.others(colour), key=roses.__getitem__)
        if roses[rival] <= roses[colour]:
            return outcome.tell(Fizzled())
        outcome.write(roses={**roses, rival: roses[rival] - 1, colour: roses[colour] + 1})
        return outcome.tell(RoseStolen(colour, rival))

    def _scent(self, outcome: Outcome) -> None:
        progress = outcome.progress
        apart = self.chart.distances(outcome.state.places[outcome.mover], lambda space: space.kind != "wall")
        roses = [s for s in apart if progress.hidden.get(s) == "rose" and s not in progress.scented]
        if not roses:
            return outcome.tell(Fizzled())
        outcome.write(scented=(*progress.scented, roses[0]))
        return outcome.tell(Scented(outcome.mover, roses[0]))

    def _banish(self, outcome: Outcome) -> None:
        lair = self.chart.named("lair")[0]
        if lair in outcome.state.places.values():
            return outcome.tell(Fizzled())
        outcome.put(PHANTOM, lair)
        return outcome.tell(Banished(outcome.mover, lair))


def steps(face: int, card: MagicCard | None) -> int:
    return max(face + (card.steps if card else 0), 1)
