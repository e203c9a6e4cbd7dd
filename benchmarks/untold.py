"""Games in which nobody says who plays, as from the page: `python -m benchmarks.untold FIRST_SEED GAMES`."""

import sys

from benchmarks import games
from benchmarks.measure import table
from engine.maze import CORNERS
from mazekeeper.store.typed import Json


def _clockwise(truth: Json) -> bool:
    starts = [tuple(truth["start"]["pawns"][colour]) for colour in truth["players"]]
    corners = [CORNERS.index(cell) for cell in starts if cell in CORNERS]
    in_order = len(corners) == len(starts) and sum(c < corners[i - 1] for i, c in enumerate(corners)) == 1
    return in_order or len(starts) == 2


def _row(name: str, played: list[games.Refereed]) -> dict[str, object]:
    """A foul that is given the wrong name counts as false, too. Here are those with no foul on the board."""
    groundless = sum(
        not any(foul["from"] - 1 <= event["t"] <= foul["until"] + 1 for foul in truth["fouls"])
        for truth, events in played
        for event in events
        if event["event"] == "foul"
    )
    wrong_pawns = sum(events[-1]["pawns"].keys() != truth["end"]["pawns"].keys() for truth, events in played)
    return games.accuracy(name, played) | {"groundless": groundless, "a pawn too many or few": wrong_pawns}


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    played = list(games.staged(range(first, first + count), told=False))
    sets = {"clockwise": True, "in any other order": False}
    table("Games", [_row(name, [g for g in played if _clockwise(g[0]) == way]) for name, way in sets.items()])
