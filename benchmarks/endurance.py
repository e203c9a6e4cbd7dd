"""Eight hours at the drawn table, at full speed: `python -m benchmarks.endurance`. Linux only."""

import argparse
import mmap
import random
import tempfile
import threading
import urllib.request
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from benchmarks.measure import table
from book.memory import Chronicle
from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze import Maze
from mazekeeper.games import new_setup
from mazekeeper.session.devices import Devices
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.session.session import Session
from mazekeeper.session.setups import Setups
from mazekeeper.session.snapshot import Snapshots
from mazekeeper.sim.gestures import RATE, Film, Gestures
from mazekeeper.sim.tabletop import Room, Tabletop
from mazekeeper.store.journal import Journal
from mazekeeper.store.settings import Settings
from mazekeeper.store.setup import Options
from mazekeeper.web.server import PageServer
from tests.support.duels import HOMES

THINKING = 24  # seconds between turns, filmed at one frame a second


def _film(hours: float, rerun: Rerun) -> Film:
    """Nobody ever knocks at the castle, so it is all one game."""
    rng, maze = random.Random(1), Maze.shuffled(Chance(1), HOMES)
    do = Gestures(Tabletop(np.random.default_rng(1), Room.plain(640, 480), maze), maze)
    yield from do.wait(2)
    while do.t < hours * 3600:
        for who in HOMES:
            yield from do.push(who, *rng.choice(list(do.maze.shifts())))
            yield from do.carry_round(who)
            yield from do.walk(who, who, rng.choice(list(do.maze.reach(do.maze.pawns[who]))))
            yield from do.withdraw(who)
            yield from do.wait(1)
            rerun.presses.extend([(do.t, rng.choice(DWELLERS)), (do.t + 5, "hand"), (do.t + 12, "hint")])
            for _ in range(THINKING):
                do.frames += RATE - 1
                yield from do.wait(1 / RATE)


def _levels(loop: Loop, journal: Journal) -> dict[str, object]:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "hours": loop.t / 3600,
        "turns": loop.match.turns,
        "MB": round(pages * mmap.PAGESIZE / 2**20),
        "threads": threading.active_count(),
        "open files": len(list(Path("/proc/self/fd").iterdir())),
        "journal, MB": journal.path.stat().st_size / 1e6,
    }


def endure(hours: float, folder: Path) -> list[dict[str, object]]:
    """With the speaker's and the pads' threads, the journal, and a page that comes and goes."""
    setup = new_setup("electronic", 1, players=list(HOMES), surprises=False)
    rows: list[dict[str, object]] = []
    page = PageServer(print, 0, browser=False, phones=False, address=None)
    session = Session(Setups(Options()), [], Devices(Settings()))
    snapshots = Snapshots(session.devices)
    with (
        session.devices as devices,
        page.opened(session),
        closing(Journal.begin(folder, setup)) as journal,
    ):
        loop = Loop(setup, devices.speaker, journal)
        snapshots.follow(loop)
        rerun = Rerun(loop)
        for event in rerun.events(_film(hours, rerun)):
            page.show(snapshots.snapshot(Chronicle()), snapshots.details())
            if event.event.kind == "shift":
                with urllib.request.urlopen(f"{page.url}news") as news:
                    news.readline()
            if event.t >= (len(rows) + 1) * hours * 3600 / 8 - 60 and len(rows) < 8:
                rows.append(_levels(loop, journal))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=8)
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as name:
        table("One long game", endure(parser.parse_args().hours, Path(name)))
