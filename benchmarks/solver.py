"""The solver beside a plain search, the engine's moves, and `solve`: `python -m benchmarks.solver`."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

from benchmarks.measure import MAZEKEEPER, cost, table
from engine.maze import Maze
from engine.maze.solver import solve
from mazekeeper import Position
from mazekeeper.sim.staging import Plan, StagedGame
from tests.support.brute_force import BOXES, breadth_first, puzzle

POSITIONS, COMPARED, FIRST_SEED = 5000, 60, 100_000


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _solving(box: str) -> list[dict[str, object]]:
    """Positions by the turns that they need. The plain search meets the first that need three."""
    found: dict[str, list[tuple[Maze, int, float]]] = defaultdict(list)
    for maze, goal in (puzzle(seed, box) for seed in range(FIRST_SEED, FIRST_SEED + POSITIONS)):
        began = time.process_time()
        moves = solve(maze, "red", [goal], most=4)
        found["more" if moves is None else str(len(moves))].append((maze, goal, time.process_time() - began))
    rows: list[dict[str, object]] = []
    for turns, cases in sorted(found.items()):
        own = [seconds * 1000 for _, _, seconds in cases]
        plain = [
            1000 * _seconds(partial(breadth_first, m, g, 3)) for m, g, _ in cases[:COMPARED] if turns == "3"
        ]
        ratios = [slow / quick for slow, quick in zip(plain, own, strict=False)]
        row = {
            "box": box,
            "turns": turns,
            "positions": len(own),
            "median, ms": statistics.median(own),
            "worst, ms": max(own),
        }
        times = (sum(plain) / sum(own[: len(plain)]), statistics.median(ratios), min(ratios)) if plain else ()
        row["plain, median ms"] = statistics.median(plain) if plain else ""
        rows.append(row | {"times as fast: in all, median, least": ", ".join(f"{n:.0f}" for n in times)})
    return rows


def _moves() -> dict[str, object]:
    positions = [Position.start(seed=seed) for seed in range(100)]
    listed: list[int] = []
    listing = _seconds(lambda: listed.extend(len(position.legal_moves) for position in positions))
    pairs = [(position, move) for position in positions for move in position.legal_moves]
    playing = _seconds(lambda: [position.play(move) for position, move in pairs])
    return {
        "moves listed a second": round(sum(listed) / listing),
        "moves played a second": round(len(pairs) / playing),
    }


def _from_a_photo() -> dict[str, object]:
    game = StagedGame(Plan(1, size=(4000, 3000), plain=True))
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(str(photo := Path(folder, "board.jpg")), next(game.film())[1])
        runs = [
            cost(*MAZEKEEPER, "solve", photo, "--player", game.players[0], "--to", "3,3") for _ in range(9)
        ]
    assert all(run.output.startswith("1. Push") for run in runs)
    seconds = [run.seconds for run in runs]
    return {"`solve` of 12 megapixels, median s": statistics.median(seconds), "worst": max(seconds)}


if __name__ == "__main__":
    table("The solver", [row for box in BOXES for row in _solving(box)])
    table("The engine", [_moves() | _from_a_photo()])
