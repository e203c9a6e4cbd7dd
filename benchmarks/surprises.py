"""Each surprise on the filmed table: `python -m benchmarks.surprises`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.measure import table
from engine.maze.electronic.state import GEM_SURPRISES
from engine.maze.tricks import TRICKS
from tests.support.filmed_family import COMPLAINTS, filmed

EVERY = [*TRICKS, *GEM_SURPRISES]


def _row(seed: int, times: int, name: str) -> dict[str, object]:
    tally = filmed(seed + EVERY.index(name), [name], times)
    kinds = "shift", "order-done", "order-lapsed", "board wrong", *COMPLAINTS
    return {"surprise": name, "given": tally[f"order {name}"]} | {kind: tally[kind] for kind in kinds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=400_000)
    parser.add_argument("--times", type=int, default=2)
    parser.add_argument("surprises", nargs="*", default=EVERY)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(partial(_row, options.seed, options.times), options.surprises))
    table("Three players, with a surprise after each delivery", rows)
