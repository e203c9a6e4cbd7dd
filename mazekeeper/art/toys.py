"""What stands in for a pawn: toys in any colours, bricks, and flat cardboard standees."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from common.arrays import Array
from mazekeeper.art.figures import CARVED, OUTLINES, RINGS, SPOKES, Figure, figure
from mazekeeper.art.paint import any_colour, clouds, hsv

# Ranges of hue, saturation and value that nobody would call red, yellow, green or blue.
PAINTS = {
    "orange": ((20, 33), (0.75, 1), (0.75, 1)),
    "brown": ((18, 36), (0.45, 0.85), (0.25, 0.55)),
    "pink": ((305, 340), (0.25, 0.65), (0.8, 1)),
    "purple": ((262, 300), (0.5, 0.95), (0.35, 0.85)),
    "turquoise": ((174, 188), (0.4, 0.9), (0.55, 0.95)),
    "white": ((0, 360), (0, 0.1), (0.85, 1)),
    "grey": ((0, 360), (0, 0.1), (0.3, 0.7)),
    "black": ((0, 360), (0, 0.12), (0.05, 0.16)),
}
KINDS = ("turned", "turned", "carved", "carved", "flattened", "brick", "standee", "standee")


def _painted(rng: Generator, paint: str) -> Array:
    """Rings and spokes of colour: mostly this paint, with bands or patches of others."""
    colours = np.full((RINGS, SPOKES, 3), hsv(*(rng.uniform(*span) for span in PAINTS[paint])))
    for ring in np.sort(rng.integers(int(RINGS * 0.45), int(RINGS * 0.9), rng.choice([0, 0, 1, 2]))):
        colours[ring:] = any_colour(rng)
    for _ in range(rng.choice([0, 0, 0, 2])):
        colours[clouds(rng, (RINGS, SPOKES), rng.uniform(15, 40)) > 0.9] = any_colour(rng)
    return colours


def _standee(rng: Generator, colours: Array) -> tuple[Array, Array, Array]:
    """Points, normals and colours: a round base, and a card with the same picture on both faces."""
    up, across = np.meshgrid(np.linspace(0, 1, RINGS), np.linspace(-1, 1, SPOKES // 2), indexing="ij")
    radius, width, height = rng.uniform(0.16, 0.26), rng.uniform(0.16, 0.3), rng.uniform(0.65, 1.2)
    outline = np.sqrt(1 - up**8 * rng.choice([0, 0.9]))
    card = np.dstack([across * width * outline, 0 * up, 0.05 + up * height]).reshape(-1, 3)
    rim = (abs(across) > 0.85) | (up > 0.95) if rng.random() < 0.5 else up < 0
    picture = np.where(rim[..., None], any_colour(rng), colours[:, ::2]).reshape(-1, 3)
    ground = (radius * np.sqrt(up) * np.exp(1j * np.pi * across)).ravel()
    base = np.c_[ground.real, ground.imag, np.full(len(ground), 0.04)]
    facing = np.array([[0, 1, 0], [0, -1, 0], [0, 0, 1.0]])
    points = np.concatenate([card + 0.018 * facing[0], card + 0.018 * facing[1], base])
    foot = np.broadcast_to(any_colour(rng) if rng.random() < 0.5 else colours[0, 0], picture.shape)
    return points, np.repeat(facing, len(card), 0), np.concatenate([picture, picture, foot])


def toy(rng: Generator, paint: str, kind: str) -> Figure:
    shapes = CARVED if kind in ("carved", "flattened") else ("stump",) if kind == "brick" else list(OUTLINES)
    body, colours = figure(rng, "red", str(rng.choice(shapes))), _painted(rng, paint)
    points, normals = body.points, body.normals
    if kind == "standee":
        points, normals, colours = _standee(rng, colours)
    elif kind == "brick":
        squaring = np.hypot(*points[:, :2].T) / (abs(points[:, :2]).max(1) + 1e-6)
        points = points * np.c_[squaring, squaring, np.full(len(points), rng.uniform(0.5, 0.9))]
    elif kind == "flattened":
        points = points * (rng.uniform(1.1, 1.5), rng.uniform(0.5, 0.8), rng.uniform(0.6, 1))
    facing = rng.uniform(0, 7)
    c, s = np.cos(facing), np.sin(facing)
    turn = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
    flat = [part.reshape(-1, 3).astype(np.float32) for part in (points @ turn, normals @ turn, colours)]
    return replace(body, points=flat[0], normals=flat[1], colours=flat[2])


def toys(rng: Generator, count: int) -> list[Figure]:
    """No two are mostly of one paint."""
    return [toy(rng, str(paint), str(rng.choice(KINDS))) for paint in rng.permutation(list(PAINTS))[:count]]
