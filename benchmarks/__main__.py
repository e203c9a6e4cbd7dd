"""Accuracy by stage and speed, from one run: `python -m benchmarks [--data FOLDER]`."""

import argparse
import platform
from pathlib import Path

import cv2

from benchmarks import games, pictures, speed, things
from benchmarks.measure import table

SAMPLES = Path(__file__).parent.parent / "samples"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, help="labelled photos/, stills/ and games/ that we did not draw")
parser.add_argument("--seed", type=int, default=400_000, help="of the first simulated game")
parser.add_argument("--games", type=int, default=100, help="simulated games, each of 20 turns and 2 fouls")

if __name__ == "__main__":
    options = parser.parse_args()
    cv2.setNumThreads(1)
    print(f"Python {platform.python_version()}, OpenCV {cv2.__version__}, {platform.platform()}")
    seeds = range(options.seed, options.seed + options.games)
    sets = (
        {name: pictures.labelled(options.data / name) for name in ("photos", "stills")}
        if options.data
        else {}
    )
    sets |= {"simulated": pictures.drawn(seeds), "simulated, spoilt": pictures.drawn(seeds, spoilt=True)}
    table("Pictures", [pictures.accuracy(name, labelled) for name, labelled in sets.items()])
    recorded, costs = zip(
        *map(games.timed, sorted(((options.data or SAMPLES) / "games").glob("*.mp4"))), strict=True
    )
    table("Processor time", list(costs))
    table("Speed and memory", speed.figures())
    table("Things picked up", things.figures(seeds[: len(seeds) // 2]))
    table("Games", [games.accuracy("recorded", recorded), games.accuracy("simulated", games.staged(seeds))])
