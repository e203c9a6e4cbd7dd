"""Families and rooms as they are: what makes a simulated game rough."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from common.arrays import Points
from mazekeeper.sim.light import FILTERS
from mazekeeper.sim.tabletop import Room

HABITS = ("pointing", "leaning", "trying", "clumsy", "toys", "propped", "laptop", *FILTERS)
TILTS = {"propped": (40, 52), "laptop": (55, 65)}  # degrees


def some_habits(seed: int) -> frozenset[str]:
    """From one to four of them."""
    rng = np.random.default_rng([2, seed])
    return frozenset(map(str, rng.choice(HABITS, rng.choice([1, 1, 2, 2, 3, 4]), replace=False)))


def roughened(rng: Generator, room: Room, habits: frozenset[str]) -> Room:
    for habit, tilts in TILTS.items():
        if habit in habits:
            camera = replace(room.camera, tilt=rng.uniform(*tilts), distance=rng.uniform(10, 15))
            camera = replace(camera, pitch=camera.lens.height / 6, roll=rng.normal(0, 2))
            room = replace(room, camera=camera.fitted(rng.uniform(0.6, 1)))
    return replace(room, untidy=rng.uniform(0.04, 0.07), careless=0.25) if "clumsy" in habits else room


def tracing(rng: Generator, start: Points) -> Iterator[Points]:
    """Where a fingertip is in each frame, as it follows one path after another and stops to think."""
    at, goal = start, rng.integers(7, size=2) + 0.5
    while True:
        yield from np.linspace(at, goal, max(round(float(np.linalg.norm(goal - at)) * 1.2), 4))[1:]
        yield from [goal] * int(rng.choice([0, 0, 0, 3, 8]))
        at, goal = goal, (goal + rng.permutation([rng.choice([-1, 1]), 0])).clip(0.5, 6.5)


def resting(rng: Generator, at: Points) -> Iterator[Points]:
    """The same, for a hand that lies still and shifts a little now and then."""
    while True:
        yield from [at + rng.normal(0, 0.04, 2)] * int(rng.integers(3, 40))
