"""Training a network on drawn lessons. Needs torch and onnx."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from common.arrays import Array
from common.network import exposed
from training.exported import convolutions_of, restore
from vision.maze import layers

BATCH = 16
SAVE_EVERY = 500  # steps
Lesson = tuple[list[Array], Array]


def block(before: int, after: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    # An even kernel for a stride of two keeps the answer centred on its pixels.
    size = 4 if stride == 2 else 3
    convolution = nn.Conv2d(before, after, size, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU())


class Hourglass(nn.Module):
    """Detail at the answer's scale, plus context from half that scale."""

    def __init__(self, width: int, deep: int, answers: int) -> None:
        super().__init__()
        self.detail = block(width, width)
        self.down = block(width, deep, stride=2)
        self.context = nn.ModuleList([block(deep, deep), block(deep, deep, dilation=2), block(deep, deep)])
        self.up = nn.Sequential(nn.Conv2d(deep, width, 1), nn.Upsample(scale_factor=2))
        self.merge = block(width, width)
        self.answer = nn.Conv2d(width, answers, 1)
        nn.init.normal_(self.answer.weight, std=0.01)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.detail(x)
        wide = self.down(x)
        for layer in self.context:
            wide = wide + layer(wide)
        answer: Tensor = self.answer(self.merge(x + self.up(wide)))
        return answer


def finder() -> nn.Module:
    return nn.Sequential(block(3, 16, 2), block(16, 32, 2), Hourglass(32, 48, 1))


class Reader(nn.Module):
    def __init__(self, answers: int = layers.COUNT) -> None:
        super().__init__()
        self.stem = nn.Sequential(block(3, 16, 2), block(16, 32, 2), block(32, 32), block(32, 48, 2))
        self.lean = nn.Conv2d(2, 48, 1)
        self.rest = Hourglass(48, 80, answers)
        nn.init.constant_(self.rest.answer.bias[layers.COVERED :], -5)  # type: ignore[index]

    def forward(self, flat: Tensor, lean: Tensor) -> Tensor:
        answer: Tensor = self.rest(self.stem(flat) + self.lean(lean))
        return answer


def recoloured(rng: Generator, picture: Array) -> Array:
    light = (exposed(np.ascontiguousarray(picture)) + 1) * np.exp(
        rng.normal(0, 0.12) + rng.normal(0, 0.05, (3, 1, 1))
    ).astype("f4")
    grey = light.mean(0)
    return np.asarray(grey + (light - grey) * np.float32(rng.uniform(0.7, 1.2)) - 1)


def finding_lesson(rng: Generator, shard: dict[str, Array]) -> Lesson:
    i, (x, y) = rng.integers(len(shard["small"])), rng.integers(0, 29, 2)
    picture = recoloured(rng, shard["small"][i, 4 * y : 4 * y + 144, 4 * x : 4 * x + 144])
    answer = shard["finding"][i, :, y : y + 36, x : x + 36]
    picture, turns = picture[rng.permutation(3)] if rng.random() < 0.3 else picture, int(rng.integers(4))
    return [np.rot90(picture, turns, (1, 2))], np.rot90(answer, turns, (1, 2))


def cut_out(rng: Generator, shard: dict[str, Array], answers: str, size: int) -> tuple[Array, Array, Array]:
    """So many spots square of one flat view, of its lean and of its answer."""
    i = rng.integers(len(shard["flat"]))
    x, y = rng.integers(-4, layers.SPOTS - size + 5, 2).clip(0, layers.SPOTS - size)
    picture = recoloured(rng, shard["flat"][i, 8 * y : 8 * (y + size), 8 * x : 8 * (x + size)])
    lean, answer = (shard[name][i, :, y : y + size, x : x + size].astype("f4") for name in ("lean", answers))
    # A cropped photo or an odd lens gives a wrong lean, so it must only ever be a hint.
    lean = lean * rng.uniform(0.5, 1.5) * (rng.random() > 0.15) + rng.normal(
        0, rng.choice([0.05, 0.25]), (2, 1, 1)
    )
    return picture, lean, answer


def reading_lesson(rng: Generator, shard: dict[str, Array]) -> Lesson:
    picture, lean, answer = cut_out(rng, shard, "reading", 24)
    for _ in range(rng.integers(4)):
        if rng.random() < 0.5:
            picture, lean, answer = picture[..., ::-1], lean[..., ::-1] * [[[-1]], [[1]]], answer[..., ::-1]
            answer[[1, 3]], answer[5] = answer[[3, 1]], -answer[5]
        else:
            picture, lean, answer = (a.transpose(0, 2, 1) for a in (picture, lean[::-1], answer))
            answer[:8] = answer[[3, 2, 1, 0, 6, 7, 4, 5]]
    return [picture, lean], answer


def surprise(guess: Tensor, answer: Tensor) -> Tensor:
    """Cross-entropy for each layer, summed over the spots that are not ignored."""
    each = functional.binary_cross_entropy_with_logits(guess, answer.nan_to_num(), reduction="none")
    return (each * ~answer.isnan()).mean((0, 2, 3))


def reading_loss(guess: Tensor, answer: Tensor) -> Tensor:
    each, phase = surprise(guess, answer), answer[:, layers.PHASE]
    off = ((guess[:, layers.PHASE] - phase.nan_to_num()) ** 2 * ~phase.isnan()).mean()
    sides, feet = each[layers.OPEN].sum(), each[layers.FEET].sum()
    homes, things = each[layers.HOMES].sum(), each[layers.THINGS].sum()
    return torch.stack(
        [3 * sides, 1.5 * off, each[layers.TILE], each[layers.COVERED], 30 * feet, 6 * homes, 6 * things]
    )


def train(
    network: nn.Module,
    lesson: Callable[[], Lesson],
    loss: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    checkpoint: Path,
    rng: Generator,
    learnt: list[list[Tensor]] | None,
) -> None:
    """A checkpoint holds all that later steps depend on, with the `rng` by which lessons are cut.

    A network that starts from `learnt` convolutions learns more gently.
    """
    if learnt:
        restore(network, learnt, [lesson()[0] for _ in range(128)])
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    warm_up = 0.05 if steps > 20 else 0.0  # the schedule divides by zero if this comes to one step
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3 if learnt else 5e-3, steps, pct_start=warm_up)
    parts = {"network": network, "optimiser": optimiser, "pace": pace}
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        done, rng.bit_generator.state = saved["step"], saved["rng"]
    recent = []
    for step in range(done + 1, steps + 1):
        questions, answers = zip(*(lesson() for _ in range(BATCH)), strict=True)
        inputs = [torch.from_numpy(np.stack(q, dtype="f4")) for q in zip(*questions, strict=True)]
        with torch.autocast("cpu", torch.bfloat16):
            guess = network(*(x.contiguous(memory_format=torch.channels_last) for x in inputs))
        losses = loss(guess.float(), torch.from_numpy(np.stack(answers, dtype="f4")))
        optimiser.zero_grad()
        losses.sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        pace.step()
        recent.append(losses.detach().numpy())
        if step % SAVE_EVERY == 0 or step == steps:
            print(step, np.mean(recent, 0).round(4), flush=True)
            recent.clear()
            states = {name: part.state_dict() for name, part in parts.items()}
            partial = checkpoint.with_suffix(".partial")
            torch.save(states | {"step": step, "rng": rng.bit_generator.state}, partial)
            partial.replace(checkpoint)


def export(network: nn.Module, example: list[Array], weights: Path) -> None:
    names = ["picture", "lean"][: len(example)]
    inputs = tuple(torch.from_numpy(np.array(x[None], "f4")) for x in example)
    free = {name: {2: f"{name} height", 3: f"{name} width"} for name in names}
    torch.onnx.export(
        network.eval(), inputs, weights, input_names=names, dynamic_axes=free, opset_version=13, dynamo=False
    )


def repeatable(seed: int) -> Generator:
    torch.set_num_threads(1)  # sums are rounded differently when threads share them
    torch.use_deterministic_algorithms(True)
    torch.manual_seed(0)
    return np.random.default_rng(seed)


def make(
    kind: str,
    shards: list[dict[str, Array]],
    steps: int,
    checkpoint: Path,
    weights: Path,
    further: Path | None,
) -> None:
    """`further` names a network to go on from."""
    rng = repeatable(steps)
    network, cut, loss = {
        "finder": (finder(), finding_lesson, surprise),
        "reader": (Reader(), reading_lesson, reading_loss),
    }[kind]

    def lesson() -> Lesson:
        return cut(rng, shards[rng.integers(len(shards))])

    train(network, lesson, loss, steps, checkpoint, rng, convolutions_of(further) if further else None)
    export(network, lesson()[0], weights)
