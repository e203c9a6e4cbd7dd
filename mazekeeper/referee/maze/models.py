"""The likelihood's small models, which `python -m training.likelihood` fits to simulated games."""

import json
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from common.arrays import Array
from mazekeeper.referee.parameters import PARAMETERS as P

FITTED = files(__package__) / "fitted.json"


def cues(*arrays: Array | float) -> Array:
    """A model's input: these arrays, broadcast together and stacked along a last axis."""
    stacked = np.empty((len(arrays), *np.broadcast_shapes(*map(np.shape, arrays))), np.float32)
    for layer, array in zip(stacked, arrays, strict=True):
        layer[...] = array
    return np.moveaxis(stacked, 0, -1)


@dataclass
class Model:
    """A perceptron that turns cues into the logarithm of a likelihood ratio."""

    layers: list[list[Array]]  # the weights and biases of each

    def __call__(self, cues: Array) -> Array:
        signal = cues.reshape(-1, cues.shape[-1])
        for weights, biases in self.layers[:-1]:
            signal = np.maximum(signal @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.reshape(signal @ weights + biases, cues.shape[:-1]).clip(-P.strongest, P.strongest)


MODELS = {
    name: Model([[np.array(part, np.float32) for part in layer] for layer in layers])
    for name, layers in json.loads(FITTED.read_text()).items()
}
