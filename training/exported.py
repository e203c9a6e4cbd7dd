"""Taking an exported network back, so that it can be trained further. Needs torch and onnx."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from common.arrays import Array


def convolutions_of(weights: Path) -> list[list[Tensor]]:
    """The weight and bias of each, in order."""
    graph = onnx.load(weights).graph
    arrays = {part.name: torch.tensor(onnx.numpy_helper.to_array(part)) for part in graph.initializer}
    return [[arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]


def _unfold(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Exporting folded each normalisation into its convolution. This one is made to add just the bias."""
    mean, variance = inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
    state = {"running_mean": mean, "running_var": variance, "weight": (variance + norm.eps).sqrt()}
    norm.load_state_dict(state | {"bias": bias + mean}, strict=False)


@torch.no_grad()
def restore(network: nn.Module, learnt: list[list[Tensor]], questions: Sequence[list[Array]]) -> None:
    """Give a network these convolutions. The `questions` set its normalisations."""
    norms = (module for module in network.modules() if isinstance(module, nn.BatchNorm2d))
    convolutions = (module for module in network.modules() if isinstance(module, nn.Conv2d))
    hooks = []
    for convolution, (weight, bias) in zip(convolutions, learnt, strict=True):
        convolution.weight.copy_(weight)
        if convolution.bias is None:
            hooks.append(next(norms).register_forward_pre_hook(partial(_unfold, bias)))
        else:
            convolution.bias.copy_(bias)
    network.eval()(*(torch.from_numpy(np.stack(part, dtype="f4")) for part in zip(*questions, strict=True)))
    for hook in hooks:
        hook.remove()
    network.train()
