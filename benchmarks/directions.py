"""Whether the mend of each foul can be found from its words: `python -m benchmarks.directions`."""

import argparse
import statistics
from itertools import count, islice

from benchmarks.measure import table
from book.script import languages
from tests.support.fouling import KNOWN, RULES, directions

TURNS = 12  # of each game

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=500_000)
    parser.add_argument("--fouls", type=int, default=1000)
    options = parser.parse_args()
    tables = [(known, language) for known in KNOWN for language in languages()]
    games = (directions(seed, *tables[seed // 3 % len(tables)], TURNS) for seed in count(options.seed))
    told = list(islice((direction for game in games for direction in game), options.fouls))
    rows: list[dict[str, object]] = []
    for rule in RULES:
        own = [direction for direction in told if direction.rule == rule]
        rows.append(
            {
                "foul": rule,
                "called": len(own),
                "name the one right place": sum(each.understood == {each.meant} for each in own),
                "median words": statistics.median(len(each.words.split()) for each in own),
                "most": max(len(each.words.split()) for each in own),
            }
        )
    table("Directions", rows)
    print(*(direction for direction in told if direction.understood != {direction.meant}), sep="\n")
