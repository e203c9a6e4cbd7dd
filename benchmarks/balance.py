"""How long games last, who wins, and how good the rival is: `python -m benchmarks.balance`."""

import argparse
import statistics
import time
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import repeat
from typing import Any

from benchmarks.measure import table
from book.adventures import OURS
from book.ways import Ways
from engine.core.chance import Chance
from engine.maze import Maze
from engine.maze.classic.game import Classic
from engine.maze.electronic.game import Electronic
from engine.maze.hints import advise
from engine.maze.rules import EVERYONE, MOST_HELP
from mazekeeper.games import new_setup, spec_named
from mazekeeper.sim.family import Family
from mazekeeper.sim.hunters import Hunters
from mazekeeper.sim.players import EVERY_SHIFT, HOMES
from tests.support.duels import HOMES as CORNERS
from tests.support.duels import duel
from tests.support.unfilmed import play_unfilmed

A_FAMILY = 3  # shifts that a player thinks through in a turn
COUNTS = 2, 3, 4
Result = tuple[str | None, float]  # the winner, and the turns that each player had


def _seats(count: int) -> list[str]:
    return list(HOMES)[:: 2 if count == 2 else 1][:count]


@cache
def _rules(game: str, adventure: str | None, together: bool, helped: str | None) -> Any:
    ways = Ways(together=together, handicaps={helped: MOST_HELP} if helped else {})
    return spec_named(game).house_rules.of(new_setup(game, 0, adventure=adventure, ways=ways))


def played(
    game: str,
    count: int,
    seed: int,
    adventure: str | None = None,
    together: bool = False,
    child: bool = False,
) -> Result:
    """A `child` tries one shift a turn, with the greatest handicap, against a player who tries all."""
    seats = _seats(count)
    helped = seats[seed % count] if child else None
    tries = {colour: (1 if colour == helped else EVERY_SHIFT) if child else A_FAMILY for colour in seats}
    rules = _rules(game, adventure, together, helped)
    if game == "classic":
        states = play_unfilmed(Classic(rules, seed), Hunters(seed, rules, seats, tries))
    else:
        states = play_unfilmed(
            Electronic(rules, seed), Family(seed, seats, rules.slots, 0, tries).going_by(rules)
        )
    state, _ = deque(states, maxlen=1)[0]
    assert state.board
    return "child" if helped and state.winner == helped else state.winner, state.board.shifts / count


def _row(
    pool: ProcessPoolExecutor, seeds: range, winners: list[str], game: str, count: int, **how: Any
) -> dict[str, object]:
    results = list(pool.map(partial(played, game, count, **how), seeds, chunksize=25))
    wins = Counter(winner for winner, _ in results)
    low, *_, high = statistics.quantiles((turns for _, turns in results), n=10)
    return {
        "game": how.get("adventure", game),
        "players": count,
        "ended": f"{len(seeds) - wins[None]} of {len(seeds)}",
        "median turns a player": float(statistics.median(turns for _, turns in results)),
        "middle 80%": f"{low:.0f} to {high:.0f}",
        "wins, %": ", ".join(f"{100 * wins[winner] / len(seeds):.1f}" for winner in winners),
    }


def _rival_wins(seed: int, level: str) -> bool | None:
    seat = seed % 2
    winner = duel(seed, *((level, "greedy") if seat == 0 else ("greedy", level)))
    return None if winner is None else winner == seat


def _rival(pool: ProcessPoolExecutor, seeds: range, level: str) -> dict[str, object]:
    results = Counter(pool.map(_rival_wins, seeds, repeat(level), chunksize=10))
    return {
        "rival": level,
        "games": len(seeds),
        "unfinished": results[None],
        "won, %": 100 * results[True] / len(seeds),
    }


def _hints(seeds: range) -> dict[str, object]:
    times = []
    for seed in seeds:
        maze, began = Maze.shuffled(Chance(seed), CORNERS), time.perf_counter()
        advise(maze, "red", Chance(seed).shuffled(range(50), "goals")[: 1 + seed % 5], ahead=True)
        times.append(1000 * (time.perf_counter() - began))
    return {"hints": len(times), "median ms": statistics.median(times), "worst ms": max(times)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=200_000)
    parser.add_argument(
        "--games", type=int, default=1000, help="for each count of players; a third as many duels"
    )
    parser.add_argument("parts", nargs="*", default=["adventures", "together", "handicap", "rival"])
    options = parser.parse_args()
    seeds, both = range(options.seed, options.seed + options.games), ("electronic", "classic")
    with ProcessPoolExecutor() as pool:
        row = partial(_row, pool, seeds)
        if "adventures" in options.parts:
            table(
                "Wins by seat", [row(_seats(n), both[0], n, adventure=name) for name in OURS for n in COUNTS]
            )
        if "together" in options.parts:
            table("Together", [row([EVERYONE], game, n, together=True) for game in both for n in COUNTS])
        if "handicap" in options.parts:
            table("The child with the handicap", [row(["child"], game, 2, child=True) for game in both])
        if "rival" in options.parts:
            duels = seeds[: len(seeds) // 6 * 2]
            table("A hint that looks ahead", [_hints(seeds[:200])])
            table("Against a greedy player", [_rival(pool, duels, level) for level in ("easy", "hard")])
