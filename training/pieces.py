"""Training the network that finds any piece. It starts from the committed reader, which knows boards."""

from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator
from torch import Tensor

from common.arrays import Array
from training.exported import convolutions_of
from training.train import Lesson, Reader, cut_out, export, repeatable, surprise, train
from vision.maze import layers, reader


def _lesson(rng: Generator, shards: list[dict[str, Array]], size: int = 16) -> Lesson:
    picture, lean, answer = cut_out(rng, shards[rng.integers(len(shards))], "pieces", size)
    for _ in range(rng.integers(4)):
        if rng.random() < 0.5:
            picture, lean, answer = picture[..., ::-1], lean[..., ::-1] * [[[-1]], [[1]]], answer[..., ::-1]
        else:
            picture, lean, answer = (a.transpose(0, 2, 1) for a in (picture, lean[::-1], answer))
    return [picture, lean], answer


def _loss(guess: Tensor, answer: Tensor) -> Tensor:
    each, look = surprise(guess, answer), answer[:, layers.LOOK]
    off = (abs(guess[:, layers.LOOK] - look.nan_to_num()) * ~look.isnan()).mean()
    return torch.stack(
        [30 * each[layers.PIECE], 8 * each[layers.PLAIN], 8 * each[layers.DOTS].sum(), 80 * off]
    )


def _from_the_reader() -> list[list[Tensor]]:
    """All its convolutions but the last, in which any pawn's foot becomes a piece."""
    *body, (feet, biases) = convolutions_of(reader.WEIGHTS)
    weight, bias = 0.01 * torch.randn(layers.PIECE_COUNT, *feet.shape[1:]), torch.zeros(layers.PIECE_COUNT)
    weight[layers.PIECE], bias[layers.PIECE] = feet[layers.FEET].mean(0), biases[layers.FEET].mean()
    return [*body, [weight, bias]]


def make_pieces(
    shards: list[dict[str, Array]], steps: int, checkpoint: Path, weights: Path, further: Path | None
) -> None:
    rng = repeatable(steps)
    network, lesson = Reader(layers.PIECE_COUNT), partial(_lesson, rng, shards)
    learnt = convolutions_of(further) if further else _from_the_reader()
    train(network, lesson, _loss, steps, checkpoint, rng, learnt)
    export(network, lesson()[0], weights)
