"""The printed kit on the drawn table, and boxes taught from the shared pictures.

python -m benchmarks.kit [--data ../shared/data] [--tables 100] [--games 10]
"""

import argparse
import os
import time
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np

from book.speech import Captions
from calibration.sources.pictures import read_picture
from calibration.sources.recordings import frames
from common.arrays import Picture
from engine.core.actions import DWELLERS
from engine.maze import CELLS, Cell, Maze
from engine.maze.pictures import TREASURES
from mazekeeper.games import new_setup
from mazekeeper.games.electronic import ElectronicSpec
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.sim.demo import PLAYERS, electronic_demo
from mazekeeper.sim.family import Family
from mazekeeper.sim.printed import KitFamily, PrintedTabletop
from mazekeeper.sim.tabletop import Room
from mazekeeper.store.boxes import KIT, amend_box, load_box
from mazekeeper.store.forms import view_json
from vision.maze.locate import locate
from vision.maze.picture_matcher import PictureMatcher

HD = 1280, 720
HARSHEST = 0.9
CLASSIC_PITCHES = 40.0, 45.0, 50.0  # millimetres; the real figure is unverified, so tokens must suit them all


def webcam(picture: Picture) -> Picture:
    _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def true_names(family: Family) -> dict[int, str]:
    return {**family.things, **{tile: name for name, tile in family.lairs.items()}}


def any_room(seed: int, harsh: bool) -> Room:
    """Any camera at 720p. The `harsh` half of our lights are dim, tinted and patchy, or glare."""
    room = Room.random(np.random.default_rng([6, seed]), HD)
    return replace(room, homely=True, harsh=(room.harsh + HARSHEST * harsh) / 2)


def named_at_the_start(seed: int, room: Room, tokens_only: bool = False) -> Counter[str]:
    """Set out the kit, film it for two seconds, and mark what the game then knows."""
    rng = np.random.default_rng([5, seed])
    family = (Family if tokens_only else KitFamily)(seed, PLAYERS, 12)
    table = PrintedTabletop(rng, room, family, *([CLASSIC_PITCHES[seed % 3]] if tokens_only else []))
    for tile, thing in family.things.items():
        table.lay_card(tile, table.token(thing))
    loop = Loop(new_setup("electronic", seed, players=PLAYERS, box=KIT), Captions())
    list(Rerun(loop).events((n / 5, webcam(table.photograph())) for n in range(10)))
    truth = {tile: name for tile, name in true_names(family).items() if family.maze.find(tile)}
    known = _names(view_json(loop.view))
    tally = Counter(wrong=sum(truth.get(tile) != name for tile, name in known.items()))
    for tile, name in truth.items():
        kind = "dwellers" if name in DWELLERS else "dungeons" if name in family.lairs else "objects"
        tally.update({kind: 1, f"{kind} named": known.get(tile) == name})
    if not (rows := view_json(loop.view)["tiles"]):
        return tally + Counter({"not started": 1})
    tally["tiles misread"] = sum(rows[r][c] != family.maze.tiles[r, c].sides for r, c in CELLS)
    tally["pawns misplaced"] = sum(
        view_json(loop.view)["pawns"].get(c) != list(at) for c, at in family.maze.pawns.items()
    )
    return tally


def _names(view: Mapping[str, Any]) -> dict[int, str]:
    things = {int(tile): name for tile, name in view["things"].items()}
    return things | {tile: name for name, tile in view["lairs"].items()}


def whole_game(
    seed: int, room: Room | None = None, tokens_only: bool = False, slots: int | None = None
) -> Counter[str]:
    """Play on the kit. As each shift is seen, the names are compared with the table."""
    setup = new_setup("electronic", seed, players=PLAYERS, box=KIT)
    setup = setup.model_copy(update={"rules": setup.rules | ({"slots": slots} if slots else {})})
    loop, tally = Loop(setup, Captions()), Counter[str]()
    rerun = Rerun(loop)
    seat = loop.seat(lambda t, button: rerun.presses.append((t, button)))
    demo = electronic_demo(seat, ElectronicSpec.house_rules.of(setup), room, tokens_only)
    family = demo.family
    assert isinstance(family, Family)
    for news in rerun.events(demo.film()):
        kind = news.event.kind
        if kind in ("turn", "foul", "question", "refused", "won", "picked-up", "gems-taken"):
            tally[kind] += 1
        if kind == "shift":
            truth, known = true_names(family), _names(view_json(loop.view))
            stood_on = {family.maze.under(colour).id for colour in PLAYERS} | {family.maze.spare.id}
            tally["pictures"] += len(truth.keys() - stood_on)
            tally["named"] += sum(known.get(tile) == truth[tile] for tile in truth.keys() - stood_on)
            tally["wrong"] += sum(truth.get(tile) != known[tile] for tile in known.keys() - stood_on)
            for colour, hands in view_json(loop.view)["hands"].items():
                carried = family.carried.get(colour)
                tally["hands known"] += 1
                tally["hands wrong"] += hands["full"] != bool(carried) or hands["thing"] not in (
                    None,
                    carried,
                )
    return tally


def taught_from_each_other(data: Path) -> None:
    labelled = tomllib.loads(Path(__file__).with_name("modern_pictures.toml").read_text("utf-8"))
    views = {}
    for name, text in labelled.items():
        picture = next(iter(frames(data / name)))[1] if name.endswith(".mp4") else read_picture(data / name)
        view = locate(picture)
        assert view
        labels: dict[Cell, str] = {
            cell: word for cell, word in zip(CELLS, text.split(), strict=True) if word != "."
        }
        views[Path(name).stem] = Maze.of(view.evidence.shapes, {}), view.evidence, labels
    print("taught from       named in          right  wrong  on the board")
    for teacher, pupil in permutations(views, 2):
        (maze, evidence, labels), matcher = views[teacher], PictureMatcher()
        matcher.look(maze, evidence)
        for cell, name in labels.items():
            if maze.tiles[cell].id in matcher.plain:
                matcher.teach(name, maze.tiles[cell].id, evidence)
        maze, evidence, labels = views[pupil]
        matcher = PictureMatcher({name: lesson.patch for name, lesson in matcher.lessons.items()})
        matcher.look(maze, evidence)
        right = sum(labels.get(matcher.clear[tile]) == name for tile, name in matcher.showing.items())
        print(f"{teacher:18}{pupil:18}{right:5}{len(matcher.showing) - right:7}{len(labels):6}")
        if teacher == "calm" and (video := data / "games" / f"{pupil}.mp4").exists():
            print(f"{'':18}through the game: {named_throughout(video, matcher, labels)}")


def named_throughout(video: Path, taught: PictureMatcher, labels: Mapping[Cell, str]) -> str:
    """Referee a recording with a taught box, and mark every name that a tile ever gets."""
    truth = {7 * row + column: name for (row, column), name in labels.items()}
    truth |= zip(
        [49], set(TREASURES) - set(labels.values()), strict=False
    )  # any that is missing is the spare
    with TemporaryDirectory() as home, patch.dict(os.environ, MAZEKEEPER_HOME=home):
        amend_box("shared", "classic", {name: lesson.patch for name, lesson in taught.lessons.items()})
        loop = Loop(new_setup("classic", 0, taught="shared"), Captions())
    given = set[tuple[int, str]]()
    for _ in Rerun(loop).events(frames(video)):
        given |= {(int(tile), name) for tile, name in view_json(loop.view)["pictures"].items()}
    return f"{len(given & truth.items())} of 24 right, {len(given - truth.items())} wrong"


def cost() -> None:
    rng, family = np.random.default_rng(0), KitFamily(0, PLAYERS, 12)
    table = PrintedTabletop(rng, Room.plain(*HD), family)
    for tile, thing in family.things.items():
        table.lay_card(tile, table.token(thing))
    matcher = PictureMatcher(load_box(None, KIT))
    for what in ("a new board", "the same again", "and again"):
        view = locate(webcam(table.photograph()))
        assert view
        began = time.process_time()
        matcher.look(family.maze, view.evidence)
        print(f"recognising {what}: {1000 * (time.process_time() - began):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the shared folder, with games/ and photos/")
    parser.add_argument("--tables", type=int, default=100, help="set out at random, of each kind")
    parser.add_argument("--games", type=int, default=10, help="played to the end, of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="of the first table and the first game")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    cost()
    if given.data:
        taught_from_each_other(given.data)
    for tokens_only, kind in ((False, "the printed board"), (True, "tokens on a drawn classic box")):
        for harsh, light in enumerate(("ordinary", "harsh")):
            tally = Counter[str]()
            for seed in range(given.seed, given.seed + given.tables):
                tally.update(named_at_the_start(seed, any_room(seed, bool(harsh)), tokens_only))
            print(f"{kind}, {light} light, {given.tables} tables: {dict(sorted(tally.items()))}", flush=True)
        tally = Counter[str]()
        for seed in range(given.seed, given.seed + given.games):
            tally.update(whole_game(seed, any_room(seed, seed % 2 == 1), tokens_only))
        print(f"{kind}, {given.games} games: {dict(sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main()
