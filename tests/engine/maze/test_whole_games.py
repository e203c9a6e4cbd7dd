"""Properties that hold over random whole games."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.actions import Press, Stop
from engine.core.chance import Chance
from engine.maze import COLOURS, FIXED, Maze, rotations
from engine.maze.board import Board
from engine.maze.electronic.state import GEMS, OBJECTS
from engine.maze.moves import Begin, Obey, Shift
from mazekeeper import check
from mazekeeper.games import new_setup, spec_for, spec_named
from mazekeeper.sim.family import Family
from mazekeeper.sim.players import HOMES
from mazekeeper.store.forms import SavedForm, event_json, view_json
from tests.support.helpers import write_lines
from tests.support.unfilmed import play_unfilmed

FORMS = {name: SavedForm(spec_named(name).saved_form) for name in ("classic", "electronic")}


def cardboard(maze):
    return {tile.id: min(rotations(tile.sides)) for tile in (*maze.tiles.values(), maze.spare)}


def hold_invariants(game, state, start):
    maze = state.board.maze
    assert len(cardboard(maze)) == 50 and cardboard(maze) == cardboard(start)
    assert all(maze.tiles[cell] == start.tiles[cell] for cell in FIXED)
    assert maze.pawns.keys() == start.pawns.keys() and set(maze.pawns.values()) <= maze.tiles.keys()
    assert FORMS[game.name].load(json.loads(json.dumps(FORMS[game.name].dump(state)))) == state
    if game.name == "electronic":
        progress = state.progress
        assert Counter(progress.objects + progress.delivered) == Counter(OBJECTS)
        assert not Counter(progress.wishes.values()) - Counter(progress.objects)
        assert min(progress.pile, progress.bag_gems, progress.dungeon_gems) >= 0 and progress.pile <= GEMS
        assert all(0 <= gems <= game.rules.slots for gems in progress.gems.values())
        assert len(set(progress.lairs.values())) == len(progress.lairs)


def gems_announced(events):
    """What each key gains or loses by the book's own words, in order."""
    for event in map(event_json, events):
        if event["event"] in ("reward", "gems-taken") or event.get("order") == "help":
            yield event["player"], event["gems"]
        elif event.get("order") == "steal":
            yield event["player"], -event["gems"]


@given(st.integers(0, 10**9), st.integers(2, 4), st.sampled_from(["classic", "electronic"]))
@settings(max_examples=30)
def test_random_legal_play_keeps_every_piece_and_leaves_a_legal_record(tmp_path_factory, seed, count, name):
    rng, game = random.Random(seed), spec_for(new_setup(name, seed)).game
    start = Maze.shuffled(Chance(seed), {colour: HOMES[colour] for colour in COLOURS[:count]})
    begun = game.apply(game.start(), Begin(Board.set_out(start, {}, COLOURS[:count])))
    state, record = begun.state, begun.events
    keys = Counter(getattr(state.progress, "gems", {}))
    for _ in range(150):
        kinds = {}
        for choice in game.choices(state):
            kinds.setdefault(type(choice), []).append(choice)
        if state.board.order and kinds:
            kinds[Obey] = [Obey({colour: cell or (3, 3) for colour, cell in state.board.order.items()})]
        if not kinds:
            break
        assert Shift in kinds, "nobody is ever stuck"
        action = rng.choice(rng.choice(list(kinds.values())))
        assert game.apply(state, action) == game.apply(state, action)
        outcome = game.apply(state, action)
        state, events = outcome.state, outcome.events
        record += events
        hold_invariants(game, state, start)
        for player, gems in gems_announced(events):
            keys[player] = max(0, min(keys[player] + gems, game.rules.slots))
        assert +keys == +Counter(getattr(state.progress, "gems", {})), "no gem is made or lost unannounced"
    record += game.apply(state, Stop()).events
    path = write_lines(tmp_path_factory.mktemp("game") / "record.jsonl", map(event_json, record))
    assert check(path).legal


@given(st.integers(0, 10**9), st.integers(2, 4))
@settings(max_examples=20)
def test_every_electronic_game_can_be_played_to_its_end(seed, count):
    game = spec_for(new_setup("electronic", seed)).game
    family = Family(seed, list(HOMES)[:count], game.rules.slots, game.rules.starting_gems[count - 2])
    start = family.maze
    for state, _ in play_unfilmed(game, family):
        hold_invariants(game, state, start)
    assert family.keys[state.winner] == game.rules.slots
    assert state.board.maze.pawns[state.winner] == HOMES[state.winner]


@pytest.mark.parametrize("seed", range(5))
def test_the_view_never_shows_the_seed(seed):
    game = spec_for(new_setup("electronic", 987654321 + seed)).game
    state = game.apply(game.start(), Press("giant")).state
    assert str(987654321 + seed) not in json.dumps(view_json(game.view(state)))
