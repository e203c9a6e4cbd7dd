"""A game on a map is a row of prompts. Keys, the page and the pawns themselves answer them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic

from engine.chance import Chance
from engine.errors import GameOver, NoPath, NotInThisGame, OutOfTurn
from engine.game import Action, Event, Json, Press, Restate, Stop, TimeUp
from engine.moves import GiveTurn
from engine.paths.chart import Chart
from engine.paths.course import Course
from engine.paths.journey import (
    ANYWHERE,
    KEYS,
    SIX_COLOURS,
    Arrive,
    Choose,
    Join,
    Journey,
    Move,
    NoSuchKey,
    NoSuchWalk,
    Option,
    PutPawn,
    SetCount,
    Tale,
    dump_journey,
    load_journey,
)
from engine.sliding import RECORD_FORMAT

DIE = (1, 2, 3, 4, 5, 6)
SECOND_KEY_SECONDS = 6.0


class PathGame(ABC, Generic[Tale]):
    name: str
    fewest: int  # players
    counts: tuple[str, ...]  # what a player has so many of

    def __init__(self, chart: Chart, seed: int, players: Sequence[str], own_dice: bool) -> None:
        self.chart, self.chance = chart, Chance(seed)
        self._told, self._own_dice = tuple(players), own_dice

    @abstractmethod
    def dealt(self) -> Tale:
        """The tale, with everything shuffled."""

    @abstractmethod
    def begin(self, course: Course[Tale]) -> None:
        """The players are known, and stand on the start."""

    @abstractmethod
    def offered(self, state: Journey[Tale]) -> list[Option]: ...

    @abstractmethod
    def chosen(self, course: Course[Tale], option: Option) -> None: ...

    @abstractmethod
    def thrown(self, course: Course[Tale], faces: tuple[int, ...]) -> None: ...

    @abstractmethod
    def give_turn(self, course: Course[Tale], colour: str) -> None: ...

    @abstractmethod
    def set_count(self, course: Course[Tale], colour: str, what: str, count: int) -> None: ...

    @abstractmethod
    def advised(self, state: Journey[Tale], options: list[Option]) -> Option:
        """A good answer, from what the players may know."""

    @abstractmethod
    def shortcuts(self, state: Journey[Tale]) -> Mapping[str, Sequence[Option]]:
        """Spaces that the walker could reach after one more answer, with the answers that would do."""

    @abstractmethod
    def ahead(self, state: Journey[Tale], pawn: str) -> Collection[str]:
        """Where a pawn may already stand, while the book waits to be told the dice."""

    @abstractmethod
    def view_tale(self, state: Journey[Tale]) -> Json:
        """With `counts`: for each of them, how many each player has."""

    @abstractmethod
    def dump_tale(self, tale: Tale) -> Json: ...

    @abstractmethod
    def load_tale(self, saved: Json) -> Tale: ...

    def walker(self, state: Journey[Tale]) -> str:
        """The pawn that this turn moves."""
        return state.mover

    def die(self, state: Journey[Tale]) -> Sequence[int]:
        return DIE

    def broken_rule(self, state: Journey[Tale], to: str) -> str:
        """Why the walker may not go there."""
        return NoPath.rule

    def may_overrule(self, state: Journey[Tale], to: str) -> bool:
        """Whether play could go on from a walk to there, though the rules forbid it."""
        return False

    def start(self) -> Journey[Tale]:
        return Journey(self.dealt(), players=self._told, met=self._told, own_dice=self._own_dice)

    def options(self, state: Journey[Tale]) -> list[Option]:
        if state.winner is not None:
            return []
        if state.wanted:
            return [Option(str(face), "face", str(face)) for face in sorted(set(self.die(state)))]
        if state.step != "gather":
            return self.offered(state)
        seats = [
            Option(str(key), "leave" if colour in state.players else "join", colour)
            for key, colour in enumerate(SIX_COLOURS, 1)
        ]
        begin = [Option("9", "begin")] if len(state.players) >= self.fewest else []
        return [*seats, Option("7", "book-dice" if state.own_dice else "own-dice"), *begin]

    def walks(self, state: Journey[Tale]) -> dict[str, Option]:
        """The spaces on which the walker may be put down, by way of an answer."""
        return {option.subject: option for option in self.options(state) if option.verb == "go"}

    def apply(self, state: Journey[Tale], action: Action) -> tuple[Journey[Tale], list[Event]]:
        if isinstance(action, Stop) or (isinstance(action, Restate) and state.winner is not None):
            return state, []
        if state.winner is not None:
            raise GameOver
        course = Course(state)
        match action:
            case Arrive(pawn) if pawn in state.places:
                course.seen(pawn, state.places[pawn])
                return course.state, []
            case Press(button):
                if not self._press(course, button):
                    return course.state, course.events
            case Choose(keys):
                self._answer(course, self._keyed(state, keys))
            case Move():
                self._move(course, action)
            case Join(colour) if state.step == "gather" and colour not in state.players:
                self._gather(course, Option("", "join", colour))
            case TimeUp():
                course.set(typed="")
            case Restate(cause):
                lost = dict.fromkeys(state.places, (ANYWHERE,)) if cause == "resume" else state.trails
                course.set(typed="", trails=lost)
                self._position(course, cause)
            case _:
                self._correct(course, action)
        while course.state.wanted and not course.state.own_dice:
            now = course.state
            self._land(course, [self.chance.pick(self.die(now), now.throws, n) for n in range(now.wanted)])
        if course.state.winner is None:
            course.tell("prompt", player=course.state.who or None, step=course.state.step)
        return course.state, course.events

    def _keyed(self, state: Journey[Tale], keys: str) -> Option:
        for option in self.options(state):
            if option.keys == keys:
                return option
        raise NoSuchWalk(keys=keys) if keys[1:] and self.walks(state) else NoSuchKey(keys=keys)

    def _press(self, course: Course[Tale], button: str) -> bool:
        """False if it was only the first of two keys."""
        state = course.state
        keys = state.typed + KEYS.get(button, "?")
        if len(keys) == 1 and any(len(o.keys) > 1 and o.keys[0] == keys for o in self.options(state)):
            course.set(typed=keys)
            course.tell("accepted", button=button, partial=True)
            return False
        try:
            option = self._keyed(state, keys)
        except (NoSuchKey, NoSuchWalk) as refusal:
            if not state.typed:
                raise
            course.set(typed="")  # an error would leave the first key standing
            course.tell("refused", button=button, rule=refusal.rule, keys=keys)
            return True
        course.tell("accepted", button=button)
        self._answer(course, option)
        return True

    def _move(self, course: Course[Tale], move: Move) -> None:
        state = course.state
        if move.pawn != self.walker(state) or not (walks := self.walks(state)):
            raise OutOfTurn(move.pawn)
        if move.to not in walks and not (move.overruling and self.may_overrule(state, move.to)):
            raise NoPath(move.to)
        self._answer(course, walks.get(move.to, Option("", "go", move.to)))
        course.seen(move.pawn, move.to)

    def _answer(self, course: Course[Tale], option: Option) -> None:
        state = course.state
        course.set(typed="")
        course.tell("answered", player=state.who or None, verb=option.verb, subject=option.subject)
        if state.wanted:
            faces = (*state.faces, int(option.subject))
            course.set(faces=faces)
            if len(faces) == state.wanted:
                self._land(course, faces)
        elif state.step == "gather":
            self._gather(course, option)
        else:
            self.chosen(course, option)

    def _land(self, course: Course[Tale], faces: Sequence[int]) -> None:
        course.set(wanted=0, faces=(), throws=course.state.throws + 1)
        self.thrown(course, tuple(faces))

    def _gather(self, course: Course[Tale], option: Option) -> None:
        state, colour = course.state, option.subject
        match option.verb:
            case "join":
                course.set(players=(*state.players, colour), met=tuple(dict.fromkeys((*state.met, colour))))
            case "leave":
                course.set(players=tuple(other for other in state.players if other != colour))
            case "begin":
                course.set(places=dict.fromkeys(state.players, self.chart.start))
                self.begin(course)
                facts = {"format": RECORD_FORMAT, "game": self.name, "players": list(state.players)}
                course.tell("start", **facts, tiles=None, pawns=dict(course.state.places))
            case _:
                course.set(own_dice=not state.own_dice)

    def _correct(self, course: Course[Tale], action: Action) -> None:
        state = course.state
        match action:
            case PutPawn(pawn, space) if pawn in state.places and space in self.chart.spaces:
                course.set(places={**state.places, pawn: space})
                course.seen(pawn, space)
                self.replaced(course, pawn)
            case GiveTurn(colour) if state.mover and colour in state.players:
                self.give_turn(course, colour)
            case SetCount(colour, what, count) if state.mover and colour in state.players:
                if what not in self.counts:
                    raise NotInThisGame
                self.set_count(course, colour, what, max(count, 0))
            case _:
                raise NotInThisGame
        course.events.insert(0, Event("corrected"))
        self._position(course, "correction")

    @abstractmethod
    def replaced(self, course: Course[Tale], pawn: str) -> None:
        """A correction has moved a pawn, so the open prompt may no longer make sense."""

    def _position(self, course: Course[Tale], cause: str) -> None:
        state = course.state
        course.tell("position", cause=cause, tiles=None, pawns=dict(state.places), next=state.mover or None)

    def choices(self, state: Journey[Tale]) -> list[Action]:
        return [Choose(option.keys) for option in self.options(state)]

    def patience(self, state: Journey[Tale]) -> float | None:
        return SECOND_KEY_SECONDS if state.typed else None

    def advice(self, state: Journey[Tale]) -> Option | None:
        """None while dice are to be keyed in, or players are missing."""
        options = self.options(state)
        if state.step == "gather":
            return next((option for option in options if option.verb == "begin"), None)
        return self.advised(state, options) if options and not state.wanted else None

    def hint(self, state: Journey[Tale]) -> Event:
        if not (option := self.advice(state)):
            return Event("no-hint")
        return Event("hint", player=state.who or None, **_viewed(option))

    def view(self, state: Journey[Tale]) -> Json:
        prompt = {
            "player": state.who or None,
            "step": state.step,
            "pawn": self.walker(state) or None,
            "options": [_viewed(option) for option in self.options(state)],
            "dice": state.wanted,
            "faces": list(state.faces),
            "typed": state.typed,
        }
        return {
            "game": self.name,
            "winner": state.winner,
            "tiles": None,
            "chart": self.chart.view,
            "pawns": dict(state.places),
            "players": list(state.players),
            "fewest": self.fewest,
            "next": state.mover or None,
            "turns": state.turns,
            "round": state.round,
            "own_dice": state.own_dice,
            "prompt": prompt,
            **self.view_tale(state),
        }

    def difference(self, lying: Json, wanted: Json) -> Json:
        return {
            "pawns": {
                pawn: space for pawn, space in wanted["pawns"].items() if lying["pawns"][pawn] != space
            },
            "tokens": [
                space for space, there in wanted["tokens"].items() if lying["tokens"].get(space) != there
            ],
            "players": [
                colour
                for colour in wanted["players"]
                if any(
                    had.get(colour, 0) != lying["counts"][what].get(colour, 0)
                    for what, had in wanted["counts"].items()
                )
            ],
        }

    def dump(self, state: Journey[Tale]) -> Json:
        return dump_journey(state, self.dump_tale(state.tale))

    def load(self, saved: Json) -> Journey[Tale]:
        return load_journey(saved, self.load_tale(saved["tale"]))


def _viewed(option: Option) -> Json:
    return {"keys": option.keys, "verb": option.verb, "subject": option.subject, "card": option.card}


def keys_for(count: int) -> list[str]:
    """Keys for a list of any length up to 64. They leave 9 free, and 0 is `repeat`."""
    digits = "12345678"
    return list(digits[:count]) if count <= len(digits) else [a + b for a in digits for b in digits][:count]
