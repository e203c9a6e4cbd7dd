"""Accuracy over whole games, and what they cost."""

import json
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.baseline import baseline_tiles
from benchmarks.measure import MAZEKEEPER, cost, floor, table
from book.speech import Captions
from calibration.sources.recordings import frames
from engine.core.events import Start
from engine.maze.moves import LineUp
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Corrected
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.habits import some_habits
from mazekeeper.sim.light import dusk
from mazekeeper.sim.staging import Plan, StagedGame
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.typed import Json
from tests.support.marking import marks, shift_delays

Refereed = tuple[Json, list[Json]]  # a truth, and the events
SIZES = (640, 480), (1280, 720), (960, 720)
FIRST_ROUGH = 20_000  # from here on, the games of odd seeds are rough


def habits_of(seed: int) -> frozenset[str]:
    return some_habits(seed) if seed >= FIRST_ROUGH and seed % 2 else frozenset()


def game_of(seed: int, more_habits: Set[str] = frozenset()) -> StagedGame:
    return StagedGame(Plan(seed, size=SIZES[seed % 3], habits=habits_of(seed) | more_habits))


def _staged(seed: int, at_dusk: bool = False, told: bool = True, tapped: bool = False) -> Refereed:
    """The order of play is `told` at the start, or `tapped` if the board shows before the first shift."""
    cv2.setNumThreads(1)
    game = game_of(seed)
    if at_dusk:
        game.do.filters.append(dusk(np.random.default_rng(seed)))
    rerun = Rerun(Loop(new_setup("classic", 0, players=game.players if told else []), Captions()))
    events, loop = [], rerun.loop
    for news in rerun.events(game.film()):
        events.append(stamped_json(news))
        if tapped and isinstance(news.event, Start) and not game.do.maze.closed_arrow:
            loop.handle(Corrected(loop.t, LineUp(tuple(game.players))))
    return dict(game.truth), events


def staged(
    seeds: Iterable[int], at_dusk: bool = False, told: bool = True, tapped: bool = False
) -> Iterator[Refereed]:
    with ProcessPoolExecutor() as pool:
        yield from pool.map(partial(_staged, at_dusk=at_dusk, told=told, tapped=tapped), seeds)


def accuracy(name: str, games: Iterable[Refereed]) -> dict[str, object]:
    count: Counter[str] = Counter()
    delays = []
    for truth, events in games:
        score = marks(truth, events)
        count += score
        count["flawless"] += not (
            score["wrong_turns"] or score["false_fouls"] or score["fouls"] - score["fouls_called"]
        )
        delays += shift_delays(truth, events)
    return {
        "set": name,
        "whole games right": f"{count['flawless']} of {count['games']}",
        "wrong turns": f"{count['wrong_turns']} of {count['turns']}",
        "fouls called": f"{count['fouls_called']} of {count['fouls']}",
        "false fouls": count["false_fouls"],
        "questions": count["questions"],
        "stuck": count["stuck"],
        "verdict, median s": float(statistics.median(delays)),
        "worst s": float(max(delays)),
    }


def mistakes(names: Sequence[object], games: Iterable[Refereed]) -> None:
    rows = []
    for name, game in zip(names, games, strict=True):
        score = marks(*game)
        missed = score["fouls"] - score["fouls_called"]
        rows.append((score["wrong_turns"], missed, score["false_fouls"], score["questions"], str(name)))
    columns = "wrong turns", "fouls missed", "false fouls", "questions", "game"
    if worst := sorted((row for row in rows if any(row[:-1])), reverse=True):
        table("Worst first", [dict(zip(columns, row, strict=True)) for row in worst])


def timed(video: Path) -> tuple[Refereed, dict[str, object]]:
    truth = json.loads(video.with_suffix(".json").read_text())
    ours = cost(
        *MAZEKEEPER, "replay", video, "--game", "classic", "--players", ",".join(truth["players"]), "--json"
    )
    least = floor(video)
    began = time.process_time()
    for _, picture in frames(video):
        baseline_tiles(picture, truth["start"]["corners"])
    row: dict[str, object] = {
        "video": f"{video.stem}, {len(picture)}p, {truth['seconds']:.0f} s",
        "floor s": least.processor,
        "baseline s": time.process_time() - began,
        "replay s": ours.processor,
        "times the floor": ours.processor / least.processor,
        "MB": round(ours.megabytes),
    }
    return (truth, [json.loads(line) for line in ours.output.splitlines()]), row
