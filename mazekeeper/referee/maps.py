"""Explaining views of a game on a map.

A pawn that is not where the rules have it may lag behind them, have answered the prompt, or be
ahead of dice that are not keyed in yet. Only if it is none of these is it a foul.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.core.actions import Action
from engine.core.errors import IllegalMove, OutOfTurn
from engine.core.events import CannotSee, Question
from engine.maps.events import MapFoul
from engine.maps.game import MapGame
from engine.maps.state import ANYWHERE, SIX_COLOURS, Arrive, Choose, Join, MapState, Move, PutPawn
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Explanation, Learnt, Tracker
from vision.maps.spaces import MapEvidence

State = MapState[Any]
Spaces = tuple[str, ...]


class MapTracker(Tracker[State, MapEvidence]):
    def __init__(self, game: MapGame[Any]) -> None:
        self._game = game
        self._board_seen = False
        self._last: dict[str, Spaces] = {}  # where each pawn stood in the last view that made sense
        self._misread: dict[str, Spaces] = {}  # readings that the players have corrected

    def begun(self, state: State) -> bool:
        return self._board_seen

    def _shown(self, state: State, evidence: MapEvidence) -> dict[str, Spaces]:
        return {
            pawn: spaces
            for pawn, spaces in evidence.pawns.items()
            if pawn in state.places and spaces[0] not in self._misread.get(pawn, ())
        }

    def explain(self, state: State, evidence: MapEvidence, patient: bool = True) -> Explanation:
        self._board_seen = True
        if state.step == "gather":
            start = self._game.chart.start
            new = [c for c in SIX_COLOURS if start in evidence.pawns.get(c, ()) and c not in state.met]
            return Explanation(tuple(map(Join, new)))
        shown, moves = self._shown(state, evidence), list[Action]()
        while len(moves) < P.most_moves and len(walks := self._walks(state, shown)) == 1:
            state = self._after(state, walks[0])
            moves += walks[0]
        explanation = Explanation(
            tuple(moves),
            whole=evidence.settled and not (evidence.covered and patient),
            slides=bool(moves),
            plays_on=bool(moves),
            unseen=frozenset(state.places.keys() - shown.keys()),
            mover_seen=evidence.settled and not evidence.covered,
        )
        return (
            explanation
            if state.winner is not None
            else self._with_strays(explanation, state, shown, evidence.covered)
        )

    def _after(self, state: State, actions: tuple[Action, ...]) -> State:
        for action in actions:
            state = self._game.apply(state, action).state
        return state

    def _walks(self, state: State, shown: Mapping[str, Spaces]) -> list[tuple[Action, ...]]:
        """Each way in which the walker could have come to where it shows."""
        game = self._game
        pawn = game.walker(state)
        spaces = shown.get(pawn, ())
        if not spaces or state.places[pawn] in spaces or state.winner is not None:
            return []
        if any(s in state.trails.get(pawn, ()) and s in self._last.get(pawn, spaces) for s in spaces):
            return []  # it has not been moved on yet, even if the rules could take it back there
        if direct := [(Move(pawn, space),) for space in spaces if space in game.walks(state)]:
            return list(direct)
        walks: list[tuple[Action, ...]] = []
        for space in spaces:
            for option in game.shortcuts(state).get(space, ()):
                answer = Choose(option.keys)
                arrived = self._after(state, (answer,)).places[pawn] == space
                walks.append((answer, Arrive(pawn) if arrived else Move(pawn, space)))
        return walks

    def _with_strays(
        self, explanation: Explanation, state: State, shown: Mapping[str, Spaces], covered: bool
    ) -> Explanation:
        game, strays, advice = self._game, dict[str, str](), None
        for pawn, spaces in shown.items():
            place, trail = state.places[pawn], state.trails.get(pawn, ())
            if place in spaces:
                continue
            if pawn == game.walker(state) and self._walks(state, shown):  # in more ways than one
                explanation = replace(explanation, slides=True)
                advice = CannotSee("pawn-between", pawn=pawn) if spaces[1:] else advice
            elif any(space in game.ahead(state, pawn) for space in spaces):
                continue
            elif not state.mover or ANYWHERE in trail or any(space in trail for space in spaces):
                advice = advice or CannotSee("pawn-behind", pawn=pawn, to=place)
            else:
                strays[pawn] = spaces[0]
        if not strays:
            return replace(explanation, advice=advice)
        explanation = replace(explanation, slides=True, advice=CannotSee("covered") if covered else None)
        if len(strays) > 1:
            return replace(explanation, objection=Question(), accept=self._as_they_stand(state, strays))
        ((pawn, space),) = strays.items()
        walking = pawn == game.walker(state) and bool(game.walks(state) or game.shortcuts(state))
        foul = MapFoul(
            rule=game.broken_rule(state, space) if walking else OutOfTurn.rule,
            player=pawn if pawn in state.players else state.mover,
            pawn=pawn,
            to=space,
            back=state.places[pawn],
        )
        return replace(explanation, objection=foul, accept=self._as_they_stand(state, strays))

    def _as_they_stand(self, state: State, strays: Mapping[str, str]) -> tuple[Action, ...]:
        """The walker's move counts as its walk, where play can go on from that."""
        actions: list[Action] = []
        for pawn in sorted(strays, key=self._game.walker(state).__eq__):
            action: Action = Move(pawn, strays[pawn], overruling=True)
            try:
                state = self._after(state, (action,))
            except IllegalMove:
                state = self._after(state, (action := PutPawn(pawn, strays[pawn]),))
            actions.append(action)
            if state.winner is not None:
                break
        return tuple(actions)

    def learn(self, state: State, evidence: MapEvidence) -> list[Action]:
        shown = self._shown(state, evidence)
        self._last |= shown
        self._misread = {pawn: spaces for pawn, spaces in self._misread.items() if pawn not in shown}
        return [Arrive(pawn) for pawn in state.trails if state.places[pawn] in shown.get(pawn, ())]

    def learnt(self) -> Learnt:
        return Learnt(dict(self._misread))

    def recall(self, learnt: Learnt) -> None:
        self._misread = {pawn: tuple(spaces) for pawn, spaces in learnt.misread.items()}

    def corrected(self, before: State, after: State, evidence: MapEvidence) -> None:
        for pawn, spaces in evidence.pawns.items():
            place = after.places.get(pawn)
            if place in spaces:
                self._misread.pop(pawn, None)
            elif place != before.places.get(pawn) and pawn not in after.trails:
                self._misread[pawn] = spaces
