"""Train the network that sees pieces come and go: `python -m training.comings FOLDER...`.

The folders have kept games and tables. Each lesson is two views of one tile. Needs torch and onnx.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.cached import load
from common.arrays import Array
from engine.maze import CELLS, COLOURS, Maze
from mazekeeper.referee.maze.tiles import ids
from training.train import block
from vision.maze import comings
from vision.maze.evidence import Evidence
from vision.maze.thumbnails import SIZE, changed_pixels

STEPS, BATCH = 20_000, 256
PAIRS, APART = 28, 8  # the fewest pairs of views from one game, and the furthest apart that two are
# Each tile's thumbnail before and after, the lean, and whether a piece came and went.
Lessons = tuple[Array, Array, Array, Array]


class Comings(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            block(8, 32, 2),
            block(32, 32),
            block(32, 32, 2),
            nn.Conv2d(32, 48, 4),
            nn.ReLU(),
            nn.Conv2d(48, 2, 1),
        )

    def forward(self, pairs: Tensor) -> Tensor:
        answer: Tensor = self.layers(pairs[0]).flatten(1)[None]
        return answer


def _pieces(maze: Maze) -> Array:
    """For each of the CELLS, which pawns are on it."""
    return np.array([[maze.pawns.get(colour) == cell for colour in COLOURS] for cell in CELLS])


def _between(views: list[tuple[Evidence, Maze]]) -> Lessons:
    """From the first and the last, of the tiles that have changed their look and not left the board."""
    (then, was), (now, maze) = views[0], views[-1]
    gone = [between.spare.id for _, between in views]
    alike = (c for c in CELLS if maze.tiles[c].id not in gone and maze.tiles[c] in was.tiles.values())
    after = np.array([CELLS.index(cell) for cell in alike], int)
    before = (ids(was) == ids(maze)[after, None]).argmax(1)
    one, other = then.tile_thumbnails[divmod(before, 7)], now.tile_thumbnails[divmod(after, 7)]
    old, new = _pieces(was)[before], _pieces(maze)[after]
    worth = (changed_pixels(one, other) > 1) & ~then.unclear.flat[before] & ~now.unclear.flat[after]
    lessons = one, other, now.lean.reshape(-1, 2)[after], np.stack([new > old, old > new], 1).any(2)
    return tuple(part[worth] for part in lessons)


def lessons_of(path: Path, rng: Generator) -> Iterator[Lessons]:
    views = list(load(path).known_views())
    for _ in range(max(PAIRS, len(views)) if len(views) > 1 else 0):
        first = rng.integers(len(views) - 1)
        yield _between(views[first : first + rng.integers(2, APART + 2)])


def _jostled(earlier: Tensor) -> Tensor:
    """A third of them lie a little askew, as real tiles lie less neatly than drawn ones."""
    count, one = len(earlier), torch.ones(len(earlier))
    angle, (x, y) = torch.randn(count) * 0.04, (torch.randn(count, 2) * 0.07).T
    moves = torch.stack([one, -angle, x, angle, one, y], 1).view(-1, 2, 3)
    moves[count // 3 :] = torch.eye(2, 3)
    grid = functional.affine_grid(moves, list(earlier.shape), align_corners=False)
    return functional.grid_sample(earlier, grid, padding_mode="border", align_corners=False)


def _varied(rng: Generator, lessons: Lessons) -> tuple[Tensor, Tensor]:
    """Either way in time, any way round, in any colours and contrast, and with a rougher lean."""
    before, after, lean, answers = lessons
    if rng.random() < 0.5:
        before, after, answers = after, before, answers[:, ::-1]
    colours = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    pairs = torch.from_numpy(comings.compared(before[..., colours], after[..., colours], lean))
    earlier, change, leans = pairs.split([3, 3, 2], 1)
    moved, count = _jostled(earlier), len(pairs)
    looks = torch.cat([moved, change + (earlier - moved)], 1) * torch.exp(torch.randn(count, 1, 1, 1) * 0.2)
    leans = leans * (1 + torch.randn(count, 1, 1, 1) * 0.2) + torch.randn(count, 2, 1, 1) * 0.08
    for axis, mirror in (3, [-1, 1]), (2, [1, -1]):
        if rng.random() < 0.5:
            looks, leans = looks.flip(axis), leans * torch.tensor(mirror).view(2, 1, 1)
    if rng.random() < 0.5:
        looks, leans = looks.transpose(2, 3), leans.flip(1)
    pairs = torch.cat([looks, leans], 1).contiguous(memory_format=torch.channels_last)
    return pairs, torch.from_numpy(answers.astype("f4"))


def trained(rng: Generator, lessons: Lessons, steps: int) -> nn.Module:
    torch.manual_seed(0)
    network = Comings().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, steps, pct_start=0.1)
    for _ in range(steps):
        picked = rng.integers(len(lessons[0]), size=BATCH)
        pairs, answers = _varied(rng, tuple(part[picked] for part in lessons))
        with torch.autocast("cpu", torch.bfloat16):
            guesses = network(pairs[None])[0]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(guesses.float(), answers).backward()
        optimiser.step()
        pace.step()
    return network.eval()


def export(network: nn.Module, path: Path) -> None:
    example, free = (torch.zeros(1, 2, 8, SIZE, SIZE),), {"pairs": {1: "count"}}
    torch.onnx.export(
        network, example, path, input_names=["pairs"], dynamic_axes=free, opset_version=20, dynamo=False
    )


parser = argparse.ArgumentParser(prog="python -m training.comings", description=__doc__)
parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
parser.add_argument("--steps", type=int, default=STEPS)

if __name__ == "__main__":
    torch.set_num_threads(1)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    paths = [path for folder in options.folders for path in sorted(folder.glob("*.pickle"))]
    found = (lessons for path in paths for lessons in lessons_of(path, rng))
    export(trained(rng, tuple(map(np.concatenate, zip(*found, strict=True))), options.steps), comings.WEIGHTS)
