"""Small things that several test files need."""

import json
import subprocess
import sys
import time
from pathlib import Path

from engine.maze import CELLS, FIXED, Maze

ROOT = Path(__file__).parents[2]
SAMPLES, FORMAT_1 = ROOT / "samples", ROOT / "tests" / "saved" / "format-1"
COMMAND = [sys.executable, "-P", "-m", "mazekeeper"]
LOOSE_CELLS = [cell for cell in CELLS if cell not in FIXED]  # the others are glued down

# Row 0 is open from end to end, and so is column 0. The middle is all but walled off.
ROWS = [
    row.split()
    for row in (
        "ES  EW  ESW EW  ESW EW  SW",
        "NS  NE  SW  NS  ES  NEW NS",
        "NES NW  NES ES  ESW NS  NSW",
        "NS  ESW NE  EW  NW  SW  NES",
        "NES NE  NEW NS  NSW EW  NSW",
        "NS  SW  NES NW  EW  ES  NSW",
        "NE  ES  NEW NSW NEW NE  NW",
    )
]


def open_maze(**pawns):
    return Maze.of(ROWS, pawns or {"red": (0, 0), "blue": (6, 6)}, spare="EW")


def mazekeeper(*words, **options):
    options = {"stdin": subprocess.DEVNULL} | options
    return subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, encoding="utf-8", timeout=600, **options
    )


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def write_lines(path, entries):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path


def eventually(condition, what, seconds=60):
    """Wait for another thread or process. The limit only stops a hung test."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result
