"""Fit the two models of pawns in a pair of photos: `python -m training.pairs FOLDER`. Needs torch.

The pairs are simulated ones, from `python -m benchmarks.pairs --keep FOLDER`. For each colour, the
models are to make what its pawn did likelier than all else that it might have done.
"""

import argparse
import pickle
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn

from engine.maze import CELLS, COLOURS
from mazekeeper.referee.maze.models import MODELS, Model
from mazekeeper.referee.maze.pairs import judge
from mazekeeper.referee.maze.stills import Still, origins, pawn_cues
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.sim.photos import StagedTurn
from training.likelihood import as_model, save_models

HIDDEN, STEPS, BATCH = [48, 16], 3000, 96
ABSENT, COUNT = -1, len(CELLS)


def _cases(pairs: Iterable[tuple[StagedTurn, Still, Still]]) -> tuple[torch.Tensor, torch.Tensor]:
    """For each colour of each pair: its cues both ways round, and the cells that it left and came to."""
    cues, cells = [], []
    for turn, before, after in pairs:
        if (found := judge(before, after)).arrow == turn.arrow:
            cues += list(np.stack(pawn_cues(before, after.turned(found.quarters), *origins(turn.arrow)), 1))
            for colour in COLOURS:
                ends = colour in turn.after.pawns and (
                    turn.arrow.carries(turn.before.pawns[colour]),
                    turn.after.pawns[colour],
                )
                cells.append(list(map(CELLS.index, ends)) if ends else [ABSENT] * 2)
    return torch.tensor(np.array(cues, np.float32)), torch.tensor(cells)


def _loss(one: torch.Tensor, both: torch.Tensor, cells: torch.Tensor) -> torch.Tensor:
    moved = one[:, 0, :, None] + one[:, 1, None, :] - np.log(2 * COUNT * COUNT)
    table = torch.diagonal_scatter(moved, both.mean(1) - np.log(COUNT), 0, 1, 2).flatten(1)
    lifted = one.flatten(1) - np.log(COUNT) - P.lift_out_of_turn  # which no pawn here ever is
    scores = torch.cat([table, torch.zeros(len(table), 1), lifted], 1)
    return nn.functional.cross_entropy(
        scores, torch.where(cells[:, 0] < 0, COUNT**2, cells @ torch.tensor([COUNT, 1]))
    )


def fitted(pairs: Iterable[tuple[StagedTurn, Still, Still]]) -> dict[str, Model]:
    torch.manual_seed(0)
    cues, cells = _cases(pairs)
    middle, spread = cues.flatten(0, 2).mean(0), cues.flatten(0, 2).std(0).clip(0.05)
    sizes = [len(middle), *HIDDEN, 1]
    layers = {name: [nn.Linear(*pair) for pair in pairwise(sizes)] for name in ("in one", "in both")}
    networks = nn.ModuleList(
        nn.Sequential(*(part for layer in own for part in (layer, nn.ReLU())))[:-1] for own in layers.values()
    )
    optimiser = torch.optim.AdamW(networks.parameters(), weight_decay=0.3)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(cues), (BATCH,))
        inputs = (cues[batch] - middle) / spread
        odds = (network(inputs)[..., 0] for network in networks)
        # As the models' answers are cut off, but with a slope beyond the cut.
        one, both = (each + 0.9 * (each.clip(-P.strongest, P.strongest) - each) for each in odds)
        optimiser.zero_grad()
        _loss(one, both, cells[batch]).backward()
        optimiser.step()
        pace.step()
    return {name: as_model(own, middle.numpy(), spread.numpy()) for name, own in layers.items()}


parser = argparse.ArgumentParser(prog="python -m training.pairs", description=__doc__)
parser.add_argument("folder", type=Path)

if __name__ == "__main__":
    torch.set_num_threads(1)
    paths = sorted(parser.parse_args().folder.glob("*.pickle"))
    MODELS.update(fitted(pickle.loads(path.read_bytes()) for path in paths))
    save_models()
