"""A simulated family playing straight against the rules, with no pictures. For figures and tests."""

from collections.abc import Iterator
from itertools import islice

from engine.board import Board
from engine.electronic.game import TakesGems
from engine.electronic.tale import Tale
from engine.game import Action, Event, Game, Press
from engine.moves import Begin, Obey, Shift, Walk
from engine.sliding import Play
from mazekeeper.sim.family import Button, Deed, Family, Handle, Place, Push

MOST_DEEDS = 5000


def _actions(deed: Deed, board: Board, gems_on: set[int]) -> list[Action]:
    match deed:
        case Push(_, arrow, sides):
            return [Shift(arrow, sides)]
        case Place(who, pawns):
            return [Obey(pawns) if board.order else Walk(who, pawns[who])]
        case Button(name):
            return [Press(name)]
        case Handle(who, tile, _, gems):
            taken = tile in gems_on and not gems
            (gems_on.add if gems else gems_on.discard)(tile)
            return [TakesGems(who, tile)] if taken else []


def play_unfilmed(game: Game[Play[Tale]], family: Family) -> Iterator[tuple[Play[Tale], list[Event]]]:
    """Each state, with the events that led to it."""
    state, events = game.apply(game.start(), Begin(Board.set_out(family.maze, {}, family.players)))
    yield state, events
    gems_on: set[int] = set()
    for deed in islice(family.play(), MOST_DEEDS):
        assert state.board
        for action in _actions(deed, state.board, gems_on):
            state, events = game.apply(state, action)
            for event in events:
                family.hear({"event": event.kind, **event.facts})
            yield state, events
