"""How fresh the book stays, and how much it talks: `python -m benchmarks.story`."""

import argparse
import os
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import permutations

from benchmarks.measure import table
from book.script import languages
from mazekeeper.sim.players import EVERY_SHIFT
from tests.support.listening_family import alone, evenings, heard_before, of_grimelda

Said = list[tuple[str, str]]


def _as_in_the_demo(language: str, seed: int) -> Said:
    return list(alone(seed, tries=EVERY_SHIFT, language=language).said)


def _ten_evenings(language: str, seed: int) -> tuple[float, list[float], list[Said]]:
    """What of the tenth was heard before; and for each, the share of the time in which the book talks."""
    with tempfile.TemporaryDirectory() as os.environ["MAZEKEEPER_HOME"]:
        games = list(evenings(10, seed, language=language))
    *earlier, tenth = said = [game.said for game in games]
    repeated = heard_before(tenth, [line for game in earlier for line in game])
    return repeated, [game.talk / game.loop.t for game in games], said


def _spread(shares: list[float]) -> str:
    return f"{100 * statistics.mean(shares):.0f}, {100 * max(shares):.0f}"


def _row(pool: ProcessPoolExecutor, language: str, seed: int, families: int) -> dict[str, object]:
    firsts = list(pool.map(partial(_as_in_the_demo, language), range(seed, seed + 2 * families)))
    tens = list(pool.map(partial(_ten_evenings, language), range(seed, seed + 10 * families, 10)))
    grimelda = [of_grimelda(said) for said in (*firsts, *(said for *_, games in tens for said in games))]
    return {
        "language": language,
        "shared by two first games, %": _spread([heard_before(*pair) for pair in permutations(firsts, 2)]),
        "of the tenth, heard before, %": _spread([repeated for repeated, *_ in tens]),
        "talking, %": _spread([share for _, shares, _ in tens for share in shares]),
        "Grimelda named, fewest": min(named for named, _ in grimelda),
        "her lines, fewest": min(lines for _, lines in grimelda),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=300_000)
    parser.add_argument("--families", type=int, default=5, help="of ten evenings each")
    parser.add_argument("languages", nargs="*", default=languages())
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        rows = [_row(pool, language, options.seed, options.families) for language in options.languages]
    table("Means and worst cases", rows)
