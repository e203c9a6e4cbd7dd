"""A game on a map is a row of prompts. Keys, the page and the pawns themselves answer them."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence

from engine.core.actions import Action, GiveTurn, Press, Restate, Stop, TimeUp
from engine.core.chance import Chance
from engine.core.errors import GameOver, NoPath, NotInThisGame, OutOfTurn
from engine.core.events import Accepted, NoHint, Position, PutRight, Start
from engine.core.game import Game, Progress
from engine.maps.chart import Chart
from engine.maps.events import Answered, MapHint, MapUndone, Prompted
from engine.maps.state import (
    ANYWHERE,
    KEYS,
    SIX_COLOURS,
    Arrive,
    Choose,
    Join,
    MapState,
    Move,
    NoSuchKey,
    NoSuchWalk,
    Option,
    PutPawn,
    SetCount,
)
from engine.maps.transition import MapTransition
from engine.maps.views import MapView, Prompt

DIE = (1, 2, 3, 4, 5, 6)
SECOND_KEY_SECONDS = 6.0


class MapGame(Game[MapState[Progress]]):
    fewest: int  # players
    counts: tuple[str, ...]  # what a player has so many of

    def __init__(self, chart: Chart, seed: int, players: Sequence[str], own_dice: bool) -> None:
        self.chart, self.chance = chart, Chance(seed)
        self._told, self._own_dice = tuple(players), own_dice

    @abstractmethod
    def dealt(self) -> Progress:
        """The progress at the start, with everything shuffled."""

    @abstractmethod
    def begin(self, outcome: MapTransition[Progress]) -> None:
        """The players are known, and stand on the start."""

    @abstractmethod
    def offered(self, state: MapState[Progress]) -> list[Option]: ...

    @abstractmethod
    def chosen(self, outcome: MapTransition[Progress], option: Option) -> None: ...

    @abstractmethod
    def thrown(self, outcome: MapTransition[Progress], faces: tuple[int, ...]) -> None: ...

    @abstractmethod
    def give_turn(self, outcome: MapTransition[Progress], colour: str) -> None: ...

    @abstractmethod
    def set_count(self, outcome: MapTransition[Progress], colour: str, what: str, count: int) -> None: ...

    @abstractmethod
    def advised(self, state: MapState[Progress], options: list[Option]) -> Option:
        """A good answer, from what the players may know."""

    @abstractmethod
    def shortcuts(self, state: MapState[Progress]) -> Mapping[str, Sequence[Option]]:
        """Spaces that the walker could reach after one more answer, with the answers that would do."""

    @abstractmethod
    def ahead(self, state: MapState[Progress], pawn: str) -> Collection[str]:
        """Where a pawn may already stand, while the book waits to be told the dice."""

    @abstractmethod
    def view(self, state: MapState[Progress]) -> MapView: ...

    def walker(self, state: MapState[Progress]) -> str:
        """The pawn that this turn moves."""
        return state.mover

    def die(self, state: MapState[Progress]) -> Sequence[int]:
        return DIE

    def broken_rule(self, state: MapState[Progress], to: str) -> str:
        """Why the walker may not go there."""
        return NoPath.rule

    def may_overrule(self, state: MapState[Progress], to: str) -> bool:
        """Whether play could go on from a walk to there, though the rules forbid it."""
        return False

    def start(self) -> MapState[Progress]:
        return MapState(self.dealt(), players=self._told, met=self._told, own_dice=self._own_dice)

    def options(self, state: MapState[Progress]) -> list[Option]:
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

    def walks(self, state: MapState[Progress]) -> dict[str, Option]:
        """The spaces on which the walker may be put down, by way of an answer."""
        return {option.subject: option for option in self.options(state) if option.verb == "go"}

    def apply(self, state: MapState[Progress], action: Action) -> MapTransition[Progress]:
        if isinstance(action, Stop) or (isinstance(action, Restate) and state.winner is not None):
            return MapTransition(state)
        if state.winner is not None:
            raise GameOver
        outcome = MapTransition(state)
        match action:
            case Arrive(pawn) if pawn in state.places:
                outcome.seen(pawn, state.places[pawn])
                return outcome
            case Press(button):
                if not self._press(outcome, button):
                    return outcome
            case Choose(keys):
                self._answer(outcome, self._keyed(state, keys))
            case Move():
                self._move(outcome, action)
            case Join(colour) if state.step == "gather" and colour not in state.players:
                self._gather(outcome, Option("", "join", colour))
            case TimeUp():
                outcome.set(typed="")
            case Restate(cause):
                lost = {p: tuple(dict.fromkeys((*state.trails.get(p, ()), ANYWHERE))) for p in state.places}
                outcome.set(typed="", trails=lost if cause == "resume" else state.trails)
                self._position(outcome, cause)
            case _:
                self._correct(outcome, action)
        while outcome.state.wanted and not outcome.state.own_dice:
            now = outcome.state
            self._land(outcome, [self.chance.pick(self.die(now), now.throws, n) for n in range(now.wanted)])
        if outcome.state.winner is None:
            outcome.tell(Prompted(outcome.state.who or None, outcome.state.step))
        return outcome

    def _keyed(self, state: MapState[Progress], keys: str) -> Option:
        for option in self.options(state):
            if option.keys == keys:
                return option
        raise NoSuchWalk(keys=keys) if keys[1:] and self.walks(state) else NoSuchKey(keys=keys)

    def _press(self, outcome: MapTransition[Progress], button: str) -> bool:
        """False if it was only the first of two keys."""
        state = outcome.state
        keys = state.typed + KEYS.get(button, "?")
        if len(keys) == 1 and any(len(o.keys) > 1 and o.keys[0] == keys for o in self.options(state)):
            outcome.set(typed=keys)
            outcome.tell(Accepted(button, partial=True))
            return False
        try:
            option = self._keyed(state, keys)
        except (NoSuchKey, NoSuchWalk) as refusal:
            if not state.typed:
                raise
            outcome.set(typed="")  # an error would leave the first key standing
            outcome.tell(refusal.of(button))
            return True
        outcome.tell(Accepted(button))
        self._answer(outcome, option)
        return True

    def _move(self, outcome: MapTransition[Progress], move: Move) -> None:
        state = outcome.state
        if move.pawn != self.walker(state) or not (walks := self.walks(state)):
            raise OutOfTurn(move.pawn)
        if move.to not in walks and not (move.overruling and self.may_overrule(state, move.to)):
            raise NoPath(move.to)
        self._answer(outcome, walks.get(move.to, Option("", "go", move.to)))
        outcome.seen(move.pawn, move.to)

    def _answer(self, outcome: MapTransition[Progress], option: Option) -> None:
        state = outcome.state
        outcome.set(typed="")
        outcome.tell(Answered(state.who or None, option.verb, option.subject))
        if state.wanted:
            faces = (*state.faces, int(option.subject))
            outcome.set(faces=faces)
            if len(faces) == state.wanted:
                self._land(outcome, faces)
        elif state.step == "gather":
            self._gather(outcome, option)
        else:
            self.chosen(outcome, option)

    def _land(self, outcome: MapTransition[Progress], faces: Sequence[int]) -> None:
        outcome.set(wanted=0, faces=(), throws=outcome.state.throws + 1)
        self.thrown(outcome, tuple(faces))

    def _gather(self, outcome: MapTransition[Progress], option: Option) -> None:
        state, colour = outcome.state, option.subject
        match option.verb:
            case "join":
                outcome.set(players=(*state.players, colour), met=tuple(dict.fromkeys((*state.met, colour))))
            case "leave":
                outcome.set(players=tuple(other for other in state.players if other != colour))
            case "begin":
                outcome.set(places=dict.fromkeys(state.players, self.chart.start))
                self.begin(outcome)
                outcome.tell(Start(self.name, state.players, None, outcome.state.places))
            case _:
                outcome.set(own_dice=not state.own_dice)

    def _correct(self, outcome: MapTransition[Progress], action: Action) -> None:
        state = outcome.state
        match action:
            case PutPawn(pawn, space) if pawn in state.places and space in self.chart.spaces:
                outcome.set(places={**state.places, pawn: space})
                outcome.seen(pawn, space)
                self.replaced(outcome, pawn)
            case GiveTurn(colour) if state.mover and colour in state.players:
                self.give_turn(outcome, colour)
            case SetCount(colour, what, count) if state.mover and colour in state.players:
                if what not in self.counts:
                    raise NotInThisGame
                self.set_count(outcome, colour, what, max(count, 0))
            case _:
                raise NotInThisGame
        outcome.events.insert(0, PutRight())
        self._position(outcome, "correction")

    @abstractmethod
    def replaced(self, outcome: MapTransition[Progress], pawn: str) -> None:
        """A correction has moved a pawn, so the open prompt may no longer make sense."""

    def _position(self, outcome: MapTransition[Progress], cause: str) -> None:
        state = outcome.state
        outcome.tell(Position(cause, None, state.places, state.mover or None))

    def choices(self, state: MapState[Progress]) -> list[Action]:
        return [Choose(option.keys) for option in self.options(state)]

    def patience(self, state: MapState[Progress]) -> float | None:
        return SECOND_KEY_SECONDS if state.typed else None

    def advice(self, state: MapState[Progress]) -> Option | None:
        """None while dice are to be keyed in, or players are missing."""
        options = self.options(state)
        if state.step == "gather":
            return next((option for option in options if option.verb == "begin"), None)
        return self.advised(state, options) if options and not state.wanted else None

    def hint(self, state: MapState[Progress], rivals: Collection[str] = ()) -> MapHint | NoHint:
        option = self.advice(state)
        return (
            MapHint(state.who or None, option.keys, option.verb, option.subject, option.card)
            if option
            else NoHint()
        )

    def _view(
        self,
        state: MapState[Progress],
        counts: Mapping[str, Mapping[str, int]],
        needed: int,
        tokens: Mapping[str, str | Sequence[int]],
    ) -> MapView:
        asked, walker = state.who or None, self.walker(state) or None
        return MapView(
            game=self.name,
            winner=state.winner,
            tiles=None,
            pawns=state.places,
            chart=self.chart.view,
            players=state.players,
            fewest=self.fewest,
            next=state.mover or None,
            turns=state.turns,
            round=state.round,
            own_dice=state.own_dice,
            prompt=Prompt(
                asked, state.step, walker, self.options(state), state.wanted, state.faces, state.typed
            ),
            counts=counts,
            needed=needed,
            tokens=tokens,
        )

    def history(self, states: Sequence[MapState[Progress]]) -> list[MapView]:
        firsts = {state.turns: state for state in reversed(states) if state.places}
        return [self.view(state) for state in reversed(firsts.values())]

    def undone(self, later: MapState[Progress], earlier: MapState[Progress]) -> MapUndone:
        lying, wanted = self.view(later), self.view(earlier)

        def counts(view: MapView, colour: str) -> list[int]:
            return [had.get(colour, 0) for had in view.counts.values()]

        return MapUndone(
            pawns={pawn: space for pawn, space in wanted.pawns.items() if lying.pawns[pawn] != space},
            tokens=[space for space, there in wanted.tokens.items() if lying.tokens.get(space) != there],
            players=[colour for colour in wanted.players if counts(wanted, colour) != counts(lying, colour)],
        )


def keys_for(count: int) -> list[str]:
    """Keys for a list of any length up to 64. They leave 9 free, and 0 is `repeat`."""
    digits = "12345678"
    return list(digits[:count]) if count <= len(digits) else [a + b for a in digits for b in digits][:count]
