"""A round: the black dice are drafted and walked, the Phantom moves, and the lead passes on."""

from dataclasses import dataclass

from engine.paths.chart import Chart
from engine.paths.course import Course
from engine.paths.journey import Journey
from engine.phantom.tale import HAND, PHANTOM, PHANTOM_FACE, Box, MagicCard, PhantomRules, Search
from engine.phantom.walks import pawn_walks, phantom_walks

Round = Course[Search]
State = Journey[Search]


@dataclass(frozen=True)
class Rounds:
    chart: Chart
    box: Box
    rules: PhantomRules

    def needed(self, state: State) -> int:
        """Corrections can lose roses. Then, once every tile is turned, the most that anyone has will do."""
        needed = self.rules.roses_needed[max(len(state.players), 2) - 2]
        return needed if state.tale.hidden else min(needed, max(state.tale.roses.values(), default=needed))

    def equipped(self, state: State, colour: str) -> bool:
        return colour in state.tale.violins and state.tale.roses[colour] >= self.needed(state)

    def cast(self, state: State) -> MagicCard | None:
        return None if state.tale.spell is None else self.box.cards[state.tale.spell]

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

    def open(self, course: Round, lead: str) -> None:
        course.set(mover=lead, round=course.state.round + 1)
        course.write(lead=lead, dice=(), count=0, spell=None)
        course.ask(lead, "black-roll", dice=len(course.state.players))

    def black_roll(self, course: Round, faces: tuple[int, ...]) -> None:
        course.write(dice=tuple(sorted(faces)))
        course.tell("black-roll", player=course.mover, dice=sorted(faces))
        self.draft(course, course.mover)

    def draft(self, course: Round, colour: str) -> None:
        """Nobody is asked who has no choice."""
        course.set(mover=colour)
        search = course.tale
        if len(set(search.dice)) == 1 and not (search.hands[colour] and search.spell is None):
            self.take(course, search.dice[0])
        else:
            course.ask(colour, "die")

    def take(self, course: Round, face: int) -> None:
        dice = list(course.tale.dice)
        dice.remove(face)
        course.write(dice=tuple(dice), count=face)
        course.tell("die-taken", player=course.mover, face=face)
        self.ask_for_walk(course)

    def ask_for_walk(self, course: Round) -> None:
        if self.walks(course.state, course.tale.count, self.cast(course.state)):
            course.ask(course.mover, "walk")
        else:
            course.tell("blocked", player=course.mover)
            self._next(course)

    def walk(self, course: Round, to: str) -> None:
        colour, search, kind = course.mover, course.tale, self.chart[to].kind
        course.put(colour, to)
        course.tell("walk", player=colour, to=to)
        if kind == "end" and self.equipped(course.state, colour):
            return course.win()
        if kind == "violin" and colour not in search.violins:
            course.write(violins=(*search.violins, colour))
            course.tell("violin", player=colour)
        if under := search.hidden.get(to):
            hidden = {space: tile for space, tile in search.hidden.items() if space != to}
            course.write(hidden=hidden, scented=tuple(space for space in search.scented if space != to))
            course.tell("tile", player=colour, under=under)
        if under == "rose":
            course.write(roses={**search.roses, colour: search.roses[colour] + 1})
            course.tell("rose", player=colour, count=search.roses[colour] + 1)
        if under == "magic" or kind == "chamber":
            self._draw(course)
        if self.equipped(course.state, colour) and (under == "rose" or colour not in search.violins):
            course.tell("equipped", player=colour)
        return self._next(course)

    def _draw(self, course: Round) -> None:
        search, hand = course.tale, course.tale.hands[course.mover]
        if len(hand) == HAND or not search.pile:
            course.tell("no-card", player=course.mover)
            return
        card = self.box.cards[search.pile[0]]
        course.write(pile=search.pile[1:], hands={**search.hands, course.mover: (*hand, search.pile[0])})
        course.tell("magic-card", player=course.mover, card=card.name, spell=card.spell, steps=card.steps)

    def _next(self, course: Round) -> None:
        course.close_turn(course.mover)
        course.write(count=0, spell=None)
        if course.tale.dice:
            self.draft(course, course.state.after(course.mover))
        else:
            course.set(mover=course.tale.lead)
            course.ask(course.mover, "white-roll", dice=1)

    def white_roll(self, course: Round, faces: tuple[int, ...]) -> None:
        course.write(count=0 if faces[0] == PHANTOM_FACE else faces[0])
        course.tell("white-roll", player=course.mover, face=course.tale.count or PHANTOM)
        self.ask_for_haunt(course)

    def ask_for_haunt(self, course: Round) -> None:
        if self.haunts(course.state, course.tale.count):
            course.ask(course.mover, "haunt" if course.tale.count else "vanish")
        else:
            course.tell("blocked", player=PHANTOM)
            self._after_haunt(course)

    def haunt(self, course: Round, to: str) -> None:
        course.put(PHANTOM, to)
        course.tell("walk", player=PHANTOM, to=to)
        self._after_haunt(course)

    def _after_haunt(self, course: Round) -> None:
        if course.tale.count:
            course.close_turn(PHANTOM)
            self.open(course, course.state.after(course.tale.lead))
        else:
            course.ask(course.mover, "white-roll", dice=1)

    def play(self, course: Round, number: int) -> None:
        """The card goes under the pile. One is played in a turn, before the die is taken."""
        search, colour, card = course.tale, course.mover, self.box.cards[number]
        hand = tuple(other for other in search.hands[colour] if other != number)
        course.write(hands={**search.hands, colour: hand}, pile=(*search.pile, number), spell=number)
        course.tell("spell", player=colour, card=card.name)
        if card.spell in ("steal", "scent", "banish"):
            {"steal": self._steal, "scent": self._scent, "banish": self._banish}[card.spell](course)
        self.draft(course, colour)

    def _steal(self, course: Round) -> None:
        roses, colour = course.tale.roses, course.mover
        rival = max(course.state.others(colour), key=roses.__getitem__)
        if roses[rival] <= roses[colour]:
            return course.tell("fizzled")
        course.write(roses={**roses, rival: roses[rival] - 1, colour: roses[colour] + 1})
        return course.tell("rose-stolen", player=colour, rival=rival)

    def _scent(self, course: Round) -> None:
        search = course.tale
        apart = self.chart.distances(course.state.places[course.mover], lambda space: space.kind != "wall")
        roses = [s for s in apart if search.hidden.get(s) == "rose" and s not in search.scented]
        if not roses:
            return course.tell("fizzled")
        course.write(scented=(*search.scented, roses[0]))
        return course.tell("scented", player=course.mover, to=roses[0])

    def _banish(self, course: Round) -> None:
        lair = self.chart.named("lair")[0]
        if lair in course.state.places.values():
            return course.tell("fizzled")
        course.put(PHANTOM, lair)
        return course.tell("banished", player=course.mover, to=lair)


def steps(face: int, card: MagicCard | None) -> int:
    return max(face + (card.steps if card else 0), 1)
