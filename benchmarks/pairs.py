"""Turns that are photographed by hand.

python -m benchmarks.pairs --seed 700000               # 1,000 pairs, every second one with a foul
python -m benchmarks.pairs --seed 0 --keep FOLDER      # and keep them, for `python -m training.pairs`
python -m benchmarks.pairs --seed 700000 --games 25    # games of eight turns, with one photo a turn
"""

import argparse
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from benchmarks.measure import table
from mazekeeper.api.comparing import TurnVerdict, compare, fault_in, stills_of
from mazekeeper.api.photos import Photo
from mazekeeper.sim.photos import FOULS, photographed, staged_turn
from tests.support.photo_games import PhotoGame

TURNS = 8


def _pair(keep: Path | None, seed: int) -> tuple[str, str]:
    """What kind of turn it is, and how it was judged."""
    cv2.setNumThreads(1)
    turn = staged_turn(seed, FOULS[seed // 2 % len(FOULS)] if seed % 2 else None)
    before, after = (Photo.of(picture, spare=False) for picture in photographed(turn, seed))
    kind = turn.rule or "legal"
    if fault_in(before) or fault_in(after):
        return kind, "cannot tell"
    if keep:
        (keep / f"{seed}.pickle").write_bytes(pickle.dumps((turn, *stills_of(before, after)[:2])))
    seen = TurnVerdict.of(compare(before, after, turn.player, turn.before.closed_arrow)[0])
    move = turn.arrow, turn.after.tiles[turn.arrow.cells[0]].sides, turn.after.pawns[turn.player]
    if seen.legal is None:
        return kind, "cannot tell"
    if seen.rule == turn.rule and (turn.rule or (seen.arrow, seen.tile, seen.to) == move):
        return kind, "right"
    return kind, "false foul" if seen.rule and not turn.rule else "wrong"


def _game(seed: int) -> Counter[str]:
    cv2.setNumThreads(1)
    game = PhotoGame(seed)
    played = [game.turn() for _ in range(TURNS)]
    recorded, kinds = game.finish(), Counter(event["event"] for event in game.record)
    wrong = sum(turn not in recorded for turn in played)
    return Counter(
        turns=TURNS, wrong=wrong, fouls=kinds["foul"], questions=kinds["question"], retaken=game.retaken
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--seed", type=int, required=True)
parser.add_argument("--pairs", type=int, default=1000)
parser.add_argument("--keep", type=Path)
parser.add_argument("--games", type=int)
parser.add_argument("--cores", type=int)

if __name__ == "__main__":
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + (options.games or options.pairs))
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.cores) as pool:
        if options.games:
            total = sum(pool.map(_game, seeds), Counter[str]())
            table(
                "Games", [{what: total[what] for what in ("turns", "wrong", "fouls", "questions", "retaken")}]
            )
        else:
            results = list(pool.map(partial(_pair, options.keep), seeds))
            count, ways = Counter(results), ("right", "cannot tell", "wrong", "false foul")
            table(
                "Pairs",
                [{"turn": kind, **{how: count[kind, how] for how in ways}} for kind in ("legal", *FOULS)],
            )
            print(
                "Not right:", *(seed for seed, (_, how) in zip(seeds, results, strict=True) if how != "right")
            )
