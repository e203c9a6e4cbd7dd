"""Fit the referee's likelihood to kept games: `python -m training.likelihood FOLDER`. Needs torch.

The games are simulated ones, from `python -m benchmarks.cached keep`. The referee's memory is led
through each by the truth. Each model gives cues to the next, so they are fitted in three rounds.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from benchmarks.cached import load
from benchmarks.games import habits_of
from common.arrays import Array
from engine.maze import CELLS, COLOURS, Maze
from mazekeeper.referee.maze.backgrounds import Backgrounds
from mazekeeper.referee.maze.models import FITTED, MODELS, Model
from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.pieces import Pieces
from mazekeeper.referee.maze.tiles import TILES, Fits, TileMemory, door_cues, ids, signs
from vision.maze.evidence import Evidence
from vision.maze.thumbnails import SIZE

ROUNDS = ("door",), ("tile",), ("left", "arrived", "standing")
HIDDEN = {"door": [8], "tile": [16], "left": [24, 12], "arrived": [32, 16], "standing": [24, 12]}
# Weight decay, and noise on the cues. With less, the pawns' models learn their few thousand walks by heart.
RESTRAINT = {"door": (0.05, 0.0), "tile": (0.05, 0.0)} | dict.fromkeys(ROUNDS[-1], (0.5, 0.15))
STEPS, BATCH = 6000, 1024
# A model, cues, whether the answer to each is yes, and how many cases each stands for.
Examples = Iterator[tuple[str, Array, Array, Array | float]]


def _jostled(rng: Generator, evidence: Evidence) -> Evidence:
    """Real tiles lie less neatly than drawn ones, and real shadows fall across them."""
    if rng.random() < 0.7:
        return evidence
    thumbnails, along = evidence.tile_thumbnails.copy(), np.linspace(-1, 1, SIZE)
    for cell in np.array(CELLS)[rng.random(len(CELLS)) < rng.uniform(0.05, 0.4)]:
        move = cv2.getRotationMatrix2D((SIZE / 2 - 0.5,) * 2, rng.normal(0, 2.5), 1)
        move[:, 2] += rng.normal(0, 0.55, 2)
        moved = cv2.warpAffine(thumbnails[*cell], move, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
        shade = np.exp(np.add.outer(*(rng.normal(0, 0.1) * along for _ in range(2))))
        thumbnails[*cell] = (moved * shade[..., None]).clip(0, 255)
    return replace(evidence, tile_thumbnails=thumbnails)


def _views(rng: Generator, path: Path) -> Iterator[tuple[Evidence, Maze]]:
    """With the pieces' looks learnt on the way."""
    kept, pieces = load(path), None
    for evidence, maze in kept.known_views():
        if not pieces:
            pieces = Pieces()
            if "toys" in kept.truth.get("habits", habits_of(int(path.stem))):
                pieces.meet(evidence, maze.pawns)
        yield _jostled(rng, pieces.in_view(evidence)), maze
        pieces.learn(evidence, maze)


def _doors(rng: Generator, evidence: Evidence, maze: Maze) -> Examples:
    cues, opens = door_cues(evidence), np.array([[signs(sides) > 0 for sides in row] for row in maze.rows])
    share = np.where(cues[..., 0] * np.where(opens, 1, -1) < 4, 1, 0.05)
    picked = (rng.random(share.shape) < share) & ~evidence.unclear[..., None]
    yield "door", cues[picked], opens[picked], 1 / share[picked]


def _tiles(rng: Generator, fits: Fits, maze: Maze) -> Examples:
    """A tile where it lies, against its neighbour, any other tile, and itself turned."""
    on_board, cases = ids(maze), []
    moved = fits.memory.cells[on_board] != np.arange(len(CELLS))
    for at in np.flatnonzero(
        ~fits.evidence.unclear.ravel() & (rng.random(len(CELLS)) < np.where(moved, 0.7, 0.1))
    ):
        tile = maze.tiles[CELLS[at]]
        if (ways := fits.ways(tile)) and (tile not in fits.strangers or rng.random() < 0.2):
            cases.append((tile.id, max(ways, key=lambda q: fits.cues[tile.id, q, at, 2]), at, True))
            neighbour = on_board[(at + rng.choice([-7, -1, 1, 7])) % len(CELLS)]
            turn = rng.integers(1, 4)
            other = (tile.id + rng.integers(1, TILES)) % TILES
            itself = (tile.id, turn) if turn not in ways else (other, 0)
            cases.append((*[(neighbour, 0), (other, turn), itself][rng.integers(3)], at, False))
    if cases:
        *where, yes = np.transpose(cases)
        cues = fits.cues[*where]
        cues[1::2, -1] = cues[::2, -1]  # the decoder has its own cost for a tile's having moved
        yield "tile", cues, yes > 0, 1.0


def _spoil(rng: Generator, backgrounds: Backgrounds, maze: Maze, evidence: Evidence) -> None:
    """In play the record may be wrong, so that a background takes in a pawn. And crumbs fall on tiles."""
    for cell in maze.pawns.values():
        if rng.random() < 0.01:
            tile = maze.tiles[cell].id
            backgrounds.thumbnails[tile], backgrounds.taken[tile] = evidence.tile_thumbnails[cell], True
    if rng.random() < 0.1:
        middle, colour = rng.integers(3, SIZE - 3, 2).tolist(), rng.integers(255, size=3).tolist()
        cv2.circle(backgrounds.thumbnails[rng.integers(TILES)], middle, int(rng.integers(1, 5)), colour, -1)


def _pawns(rng: Generator, memory: PawnMemory, fits: Fits, maze: Maze, stood: Array) -> Examples:
    """`stood` has, by colour and id, the pawns that were on each tile when it was last seen."""
    on_board, shown = ids(maze), ~fits.evidence.unclear.ravel()
    likelihood = memory.likelihood(maze, fits)
    standing = memory.standing_cues(maze, fits.evidence, likelihood.foreground)
    moving = memory.moving_cues(maze, fits, standing, fits.changes(maze))
    there = np.array([[maze.pawns.get(colour) == cell for cell in CELLS] for colour in COLOURS])
    was, playing = stood[:, on_board], (there.any(1) | stood.any(1))[:, None] & shown
    share = np.where(
        there | (standing[..., 0] > -6), 1, np.where(likelihood.changes[on_board] > 2, 0.2, 0.02)
    )
    picked = playing & (rng.random(share.shape) < share)
    yield "standing", standing[picked], there[picked], 1 / share[picked]
    if stood.any():
        yield "arrived", moving[picked], (there & ~was)[picked], 1 / share[picked]
        # A track may have the pawn where it never was, and must gain nothing when something else leaves.
        changed = picked & ~was & ((likelihood.changes[on_board] > 2) | (rng.random(share.shape) < 0.1))
        yield "left", moving[playing & was], ~there[playing & was], 1.0
        yield "left", moving[changed], np.zeros(changed.sum(), bool), 0.1
    stood[:, on_board[shown]], stood[:, maze.spare.id] = there[:, shown], False
    memory.learn(maze, fits, likelihood)
    _spoil(rng, memory.backgrounds, maze, fits.evidence)


def examples(path: Path, names: tuple[str, ...], rng: Generator) -> Examples:
    tiles, pawns, stood = TileMemory(), PawnMemory(), np.zeros((len(COLOURS), TILES), bool)
    for evidence, maze in _views(rng, path):
        if "door" in names:
            yield from _doors(rng, evidence, maze)
            continue
        fits = tiles.fits(maze, evidence)
        yield from _tiles(rng, fits, maze) if "tile" in names else _pawns(rng, pawns, fits, maze, stood)
        tiles.learn(maze, evidence)
        tiles.lies = {tile: lies[:1] for tile, lies in tiles.lies.items()}  # the truth is never corrected


def as_model(layers: list[nn.Linear], middle: Array, spread: Array) -> Model:
    """The layers were fitted to cues less their `middle`, over their `spread`. The model needs neither."""
    parts = [[layer.weight.detach().numpy().T, layer.bias.detach().numpy()] for layer in layers]
    weights, biases = parts[0]
    parts[0] = [weights / spread[:, None], biases - (middle / spread) @ weights]
    return Model([[part.round(4) for part in layer] for layer in parts])


def fitted(name: str, cues: Array, yes: Array, counts: Array) -> Model:
    """Both answers are given the same weight, so that the model gives a likelihood ratio."""
    torch.manual_seed(0)
    middle, spread = cues.mean(0), cues.std(0).clip(0.05)
    sizes, (decay, noise) = [cues.shape[1], *HIDDEN[name], 1], RESTRAINT[name]
    layers = [nn.Linear(*pair) for pair in pairwise(sizes)]
    network = nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))[:-1]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, STEPS)
    inputs = torch.tensor((cues - middle) / spread, dtype=torch.float32)
    sides = [(inputs[side], torch.tensor(counts[side] / counts[side].mean())) for side in (yes, ~yes)]
    for _ in range(STEPS):
        loss = torch.zeros(())
        for sign, (cases, weights) in zip((-1, 1), sides, strict=True):
            batch = torch.randint(len(cases), (BATCH // 2,))
            odds = network(cases[batch] + noise * torch.randn(len(batch), sizes[0]))[:, 0]
            loss = loss + (nn.functional.softplus(sign * odds) * weights[batch]).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        pace.step()
    model = as_model(layers, middle, spread)
    wrong = [np.average((model(cues[side]) > 0) != yes[side], weights=counts[side]) for side in (yes, ~yes)]
    print(f"{name}: {wrong[0]:.2%} of {yes.sum()} missed, {wrong[1]:.2%} of {(~yes).sum()} false", flush=True)
    return model


def _listed(model: Model) -> list[list[object]]:
    return [[part.astype(float).round(4).tolist() for part in layer] for layer in model.layers]


def save_models() -> None:
    lines = (f'"{name}": {json.dumps(_listed(model))}' for name, model in MODELS.items())
    Path(str(FITTED)).write_text("{\n" + ",\n".join(lines) + "\n}\n")


parser = argparse.ArgumentParser(prog="python -m training.likelihood", description=__doc__)
parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
parser.add_argument("--pawns", action="store_true", help="keep the tiles' models, and fit the rest")

if __name__ == "__main__":
    torch.set_num_threads(1)
    options = parser.parse_args()
    paths = [path for folder in options.folders for path in sorted(folder.glob("*.pickle"))]
    rounds = ROUNDS[-1:] if options.pawns else ROUNDS
    MODELS.update({name: lambda cues: np.zeros(cues.shape[:-1]) for names in rounds for name in names})
    for names in rounds:
        rng, found = np.random.default_rng(0), defaultdict(list)
        for name, cues, yes, counts in (case for path in paths for case in examples(path, names, rng)):
            found[name].append((cues, yes, np.broadcast_to(counts, yes.shape)))
        for name in names:
            MODELS[name] = fitted(name, *map(np.concatenate, zip(*found[name], strict=True)))
    save_models()
