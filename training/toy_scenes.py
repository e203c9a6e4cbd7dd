"""Lessons for the network that finds any piece: boards crowded with toys, and with dots under them."""

import numpy as np
from numpy.random import Generator

from calibration.grid import OUTLINE, Grid
from common.arrays import Array, Points
from engine.maze import COLOURS
from mazekeeper.art.edition import Edition
from mazekeeper.art.figures import Figure
from mazekeeper.art.toys import toys
from training.scenes import IGNORED, Props, Scene, any_camera, discs, off_centre, perhaps_fallen, photographed
from vision.maze import layers

DOTS = 12
TOP = 0.6  # of a piece's height: above this is its top


def _look(piece: Figure) -> Array:
    top = piece.points[:, 2] > TOP * piece.points[:, 2].max()
    shades = np.sqrt(piece.colours.clip(0, 255) / 255) * 2 - 1
    return np.concatenate([shades[~top & (piece.normals[:, 2] > -0.5)].mean(0), shades[top].mean(0)])


def piece_lesson(rng: Generator, props: Props) -> dict[str, Array]:
    """A flat view through a grid that is a little off, its lean, and the right answer."""
    scene, stock = Scene(any_camera(rng)), toys(rng, 6)
    pieces: list[tuple[Figure, Points]] = []

    def set_out() -> list[tuple[Figure, Points]]:
        dots = [at for name, at in scene.marks if name.endswith("home") and rng.random() < 0.7]
        others = [scene.tiles[i][0] for i in rng.integers(len(scene.tiles), size=rng.integers(6, 16))]
        for middle in [*dots, *others]:
            foot = middle + off_centre(rng)
            if all(np.linalg.norm(foot - other) > 0.36 for _, other in pieces):
                plain = rng.random() < 0.35
                pieces.append((props.figure(rng.choice(COLOURS)) if plain else stock[rng.integers(6)], foot))
        return [(perhaps_fallen(rng, piece), foot) for piece, foot in pieces]

    photographed(rng, scene, Edition(rng, homely=rng.random() < 0.45), props, set_out, DOTS)
    true = scene.camera.grid
    grid = Grid.from_corners(true.to_picture(OUTLINE + rng.normal(0, 0.06, (4, 2))), true.lens)
    places = true.to_board(grid.to_picture(layers.PLACES))
    answer = np.full((layers.PIECE_COUNT, layers.SPOTS, layers.SPOTS), IGNORED, np.float32)
    answer[layers.PIECE] = discs(places, [foot for _, foot in pieces], 0.16, 0.32)
    for piece, foot in pieces:
        near = np.linalg.norm(places - foot, axis=-1) < 0.22
        answer[layers.PLAIN, near] = piece not in stock
        answer[layers.LOOK, near] = _look(piece)[:, None]
    for name, at in scene.marks:
        if name.endswith("home"):
            near = np.linalg.norm(places - at, axis=-1) < 0.22
            answer[layers.DOTS, near] = [[name.startswith(colour)] for colour in COLOURS]
    covered = grid.flatten(scene.covered, layers.PER_TILE * 2)[::2, ::2] > 128
    answer[:, covered] = IGNORED
    answer[layers.PIECE, covered] = 0
    answer[:, (abs(grid.to_picture(layers.PLACES) - true.lens.middle) > true.lens.middle).any(-1)] = IGNORED
    return {
        "flat": grid.flatten(scene.picture, layers.PIXELS),
        "lean": layers.leaning(grid).astype(np.float16),
        "pieces": answer.astype(np.float16),
    }
