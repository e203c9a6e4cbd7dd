"""Training the network that finds any piece. It starts from the committed reader, which knows boards."""

from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn

from common.arrays import Array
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


def _unfold(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Exporting folded each normalisation into its convolution. This one is made to add just the bias."""
    mean, variance = inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
    state = {"running_mean": mean, "running_var": variance, "weight": (variance + norm.eps).sqrt()}
    norm.load_state_dict(state | {"bias": bias + mean}, strict=False)


@torch.no_grad()
def _from_the_reader(examples: list[Lesson]) -> nn.Module:
    network, graph = Reader(layers.PIECE_COUNT).eval(), onnx.load(reader.WEIGHTS).graph
    arrays = {part.name: torch.tensor(onnx.numpy_helper.to_array(part)) for part in graph.initializer}
    learnt = [[arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    norms = (module for module in network.modules() if isinstance(module, nn.BatchNorm2d))
    convolutions = [module for module in network.modules() if isinstance(module, nn.Conv2d)]
    hooks = []
    for convolution, (weight, bias) in zip(convolutions[:-1], learnt, strict=False):
        convolution.weight.copy_(weight)
        if convolution.bias is None:
            hooks.append(next(norms).register_forward_pre_hook(partial(_unfold, bias)))
        else:
            convolution.bias.copy_(bias)
    answer, (weight, bias) = network.rest.answer, learnt[-1]
    assert answer.bias is not None
    answer.bias.zero_()
    answer.weight[layers.PIECE], answer.bias[layers.PIECE] = (
        weight[layers.FEET].mean(0),
        bias[layers.FEET].mean(),
    )
    questions = zip(*(question for question, _ in examples), strict=True)
    network(*(torch.from_numpy(np.stack(part, dtype="f4")) for part in questions))
    for hook in hooks:
        hook.remove()
    return network.train()


def make_pieces(shards: list[dict[str, Array]], steps: int, checkpoint: Path, weights: Path) -> None:
    rng = repeatable(steps)
    lesson = partial(_lesson, rng, shards)
    network = _from_the_reader([lesson() for _ in range(128)])
    train(network, lesson, _loss, steps, checkpoint, rng, afresh=False)
    export(network, lesson()[0], weights)
