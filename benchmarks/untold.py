"""Games that are started from the page: `python -m benchmarks.untold FIRST_SEED GAMES`."""

import sys

from benchmarks import games
from benchmarks.measure import table
from mazekeeper.store.typed import Json


def _players(events: list[Json]) -> set[str]:
    return next(({*event["players"]} for event in reversed(events) if "players" in event), set())


def _row(name: str, played: list[games.Refereed]) -> dict[str, object]:
    """A foul that is given the wrong name counts as false, too. Here are those with no foul on the board."""
    groundless = sum(
        not any(foul["from"] - 1 <= event["t"] <= foul["until"] + 1 for foul in truth["fouls"])
        for truth, events in played
        for event in events
        if event["event"] == "foul"
    )
    miscounted = sum(_players(events) != {*truth["players"]} for truth, events in played)
    return games.accuracy(name, played) | {"groundless": groundless, "a player too many or few": miscounted}


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    seeds, ways = range(first, first + count), {"taps nothing": False, "taps the order": True}
    rows = [_row(way, list(games.staged(seeds, told=False, tapped=tapped))) for way, tapped in ways.items()]
    table("Games", rows)
