"""Simulated players playing straight against the rules, with no pictures. For figures and tests."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.core.actions import Action, Press
from engine.core.events import Event
from engine.core.game import Game
from engine.maps.game import MapGame
from engine.maps.state import Choose, MapState
from engine.maze.board import Board
from engine.maze.electronic.carrying import TakesGems
from engine.maze.game import MazeState
from engine.maze.moves import Begin, Obey, Rearrange, Shift, Walk
from mazekeeper.sim.players import Button, Deed, Handle, Lay, Place, Players, Push
from mazekeeper.sim.travellers import MOST_ANSWERS, WHIM, decision

MOST_DEEDS = 5000


def actions_for(deed: Deed, board: Board, gems_on: set[int]) -> list[Action]:
    match deed:
        case Lay(sides=sides) | Push(sides=sides) if board.tile_order:
            return [Rearrange(sides)]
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
    return []


def play_unfilmed(
    game: Game[MazeState[Any]], family: Players
) -> Iterator[tuple[MazeState[Any], list[Event]]]:
    """Each state, with the events that led to it."""
    outcome = game.apply(game.start(), Begin(Board.set_out(family.maze, {}, family.players)))
    yield (state := outcome.state), outcome.events
    gems_on: set[int] = set()
    for deed in islice(family.play(), MOST_DEEDS):
        assert state.board
        for action in actions_for(deed, state.board, gems_on):
            outcome = game.apply(state, action)
            for event in outcome.events:
                family.hear(event)
            yield (state := outcome.state), outcome.events
        if state.winner is not None:
            return


def play_through(game: MapGame[Any], whim: float = WHIM) -> Iterator[tuple[MapState[Any], list[Event]]]:
    """Each state, with the events that led to it. The game must have been told its players."""
    state = game.start()
    for count in range(MOST_ANSWERS):
        outcome = game.apply(state, Choose(decision(game, state, count, whim).keys))
        yield (state := outcome.state), outcome.events
        if state.winner is not None:
            return
