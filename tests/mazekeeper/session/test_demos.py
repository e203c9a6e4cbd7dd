"""Each game's demo, drawn, watched and played to its end."""

import pytest

from mazekeeper import check
from tests.support.filmed_family import COMPLAINTS, filmed
from tests.support.helpers import json_lines, mazekeeper, write_lines


@pytest.mark.parametrize(("game", "seed"), [("runes", 7), ("phantom", 18)])  # two short games
def test_the_demo_plays_to_a_winner_by_sight(game, seed):
    run = mazekeeper("demo", "--game", game, "--seed", seed, "--headless", "--json")
    events = json_lines(run.stdout)
    assert run.returncode == 0 and events[-1]["winner"]
    assert not {"foul", "question", "refused", "cannot-see"} & {event["event"] for event in events}
    keyed = {event["t"] for event in events if event["event"] == "accepted"}
    walks, stands = [], {}
    for walk in (event for event in events if event["event"] == "walk"):
        # The Phantom may be sent to the room that it is in, and only keys can say so.
        walks += [] if stands.get(walk["player"]) == walk["to"] and game == "phantom" else [walk["t"]]
        stands[walk["player"]] = walk["to"]
    assert len(walks) > 20 and not keyed & set(walks)


@pytest.mark.parametrize("game", ["electronic", "classic"])
def test_the_demo_plays_to_a_winner(tmp_path, game):
    result = mazekeeper("demo", "--headless", "--json", "--game", game)
    events = json_lines(result.stdout)
    assert (result.returncode, events[-1]["event"]) == (0, "end")
    assert events[-1]["winner"] in ("red", "blue")
    assert not {"foul", "refused", "question"} & {event["event"] for event in events}
    assert check(write_lines(tmp_path / "demo.jsonl", events)).legal
    assert game == "classic" or any(event["event"] == "picked-up" for event in events)


@pytest.mark.parametrize("trick", ["push", "turn", "carry-off"])
def test_tiles_that_grimelda_has_moved_are_seen_and_no_foul(trick):
    tally = filmed(1, [trick], 1)
    assert tally[f"order {trick}"] == tally["order-done"] >= 1 and tally["shifts after"] == 2
    assert not any(tally[kind] for kind in ("board wrong", *COMPLAINTS))
