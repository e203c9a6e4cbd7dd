"""Games as the eye saw them, kept on disk, so that a referee meets thousands of turns in a minute.

    python -m benchmarks.cached keep FOLDER 20000-20099    # simulated: those of odd seeds are rough
    python -m benchmarks.cached keep FOLDER ../shared/data/rough/*.mp4
    python -m benchmarks.cached judge FOLDER

The files are pickles, of about 70 MB a game. Keep them afresh when the eye changes.
"""

import argparse
import json
import pickle
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks import games
from benchmarks.measure import table
from book.speech import Captions
from calibration.sources.recordings import frames
from engine.maze import Maze
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Input, Tick
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import STEP, Rerun
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.typed import Json
from vision.maze.evidence import Evidence
from vision.observation import Observation


@dataclass
class Kept:
    truth: Json
    observations: list[Observation[Evidence]]
    mazes: list[Maze | None]  # how the table really lay at each, if that is known

    def save(self, path: Path) -> None:
        path.write_bytes(pickle.dumps(vars(self)))

    def known_views(self) -> Iterator[tuple[Evidence, Maze]]:
        """Those whose truth is known, and in which the board was found the same way round."""
        for observation, maze in zip(self.observations, self.mazes, strict=True):
            seen = observation.evidence
            if seen and maze and np.mean((np.array(seen.shapes) == maze.rows) | seen.hidden) > 0.6:
                yield seen, maze


def _keep(folder: Path, source: str) -> None:
    cv2.setNumThreads(1)
    game = games.game_of(int(source)) if source.isdigit() else None
    truth = dict(game.truth) if game else json.loads(Path(source).with_suffix(".json").read_text())
    kept, loop = Kept(truth, [], []), Loop(new_setup("classic", 0, players=truth["players"]), Captions())

    def watch(happening: Input) -> None:
        if isinstance(happening, Observation):
            if (
                evidence := happening.evidence
            ):  # the camera's picture is not kept, so the spare is looked for now
                evidence = replace(evidence, spare=partial(str, "" if loop.begun else evidence.spare()))
            kept.observations.append(replace(happening, evidence=evidence, source=None))
            kept.mazes.append(game.lying if game else None)

    loop.watchers.append(watch)
    for _ in Rerun(loop).events(game.film() if game else frames(Path(source))):
        pass
    kept.truth |= game.truth if game else {}
    kept.save(folder / f"{Path(source).stem}.pickle")


def load(path: Path) -> Kept:
    return Kept(**pickle.loads(path.read_bytes()))


def judged(path: Path) -> games.Refereed:
    cv2.setNumThreads(1)
    kept, events = load(path), list[Json]()
    loop = Loop(new_setup("classic", 0, players=kept.truth["players"]), Captions())
    loop.listeners.append(lambda news: events.append(stamped_json(news)))
    happenings: list[Input] = [*kept.observations, Tick(kept.truth["seconds"])]
    for happening in happenings:
        while loop.t + 1.5 * STEP < happening.t:
            loop.handle(Tick(loop.t + STEP))
        loop.handle(happening)
    loop.finish()
    return kept.truth, events


def _sources(words: list[str]) -> Iterator[str]:
    for word in words:
        first, _, last = word.partition("-")
        yield from map(str, range(int(first), int(last or first) + 1)) if first.isdigit() else [word]


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("do", choices=["keep", "judge"])
parser.add_argument("folder", type=Path)
parser.add_argument("sources", nargs="*", help="seeds, ranges of seeds, and videos with their truth")
parser.add_argument("--cores", type=int)

if __name__ == "__main__":
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.cores) as pool:
        list(pool.map(partial(_keep, options.folder), _sources(options.sources)))
        if options.do == "judge":
            paths = sorted(options.folder.glob("*.pickle"))
            played = list(pool.map(judged, paths))
            table("Games", [games.accuracy(options.folder.name, played)])
            games.mistakes([path.stem for path in paths], played)
