"""Drawing lessons for the finder and the reader, and keeping any lessons in shards."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from calibration.grid import OUTLINE, Grid
from common.arrays import Array, Picture
from engine.maze import SIDES
from training.scenes import IGNORED, Props, Scene, discs, draw_scene
from vision.maze import layers

SCENES = 200  # to a shard
FINDER_SIDE, FINDER_STRIDE = 256, 4
Drawing = Callable[[Generator, Props], dict[str, Array]]  # one scene's lessons, by name


def reading_lesson(rng: Generator, scene: Scene) -> tuple[Picture, Array, Array]:
    """A flat view through a grid that is a little off, its lean, and the right answer."""
    true = scene.camera.grid
    error = rng.normal(0, rng.choice([0.03, 0.1]), (4, 2)) + rng.normal(0, 0.1, 2)
    grid = Grid.from_corners(true.to_picture(OUTLINE + error), true.lens)
    places = true.to_board(grid.to_picture(layers.PLACES))
    centres = np.array([centre for centre, _, _ in scene.tiles])
    nearest = abs(places[:, :, None] - centres).max(-1).argmin(-1)
    way = places - centres[nearest]
    away = abs(way).max(-1)

    answer = np.zeros((layers.COUNT, layers.SPOTS, layers.SPOTS), np.float32)
    opens = np.array([[side in sides for side in SIDES] for _, _, sides in scene.tiles])
    answer[layers.OPEN] = np.where(away < 0.27, opens[nearest].transpose(2, 0, 1), IGNORED)
    phases = [wave(2 * np.pi * way[..., axis]) for axis in (0, 1) for wave in (np.cos, np.sin)]
    answer[layers.PHASE] = np.where(away < 0.5, phases, 0)
    answer[layers.TILE] = np.where(away < 0.4, 1, np.where(away < 0.62, IGNORED, 0))
    for layer, name in enumerate(layers.MARKS, layers.FEET.start):
        answer[layer] = discs(places, [at for mark, at in scene.marks if mark == name], 0.16, 0.32)
    covered = grid.flatten(scene.covered, layers.PER_TILE * 2)[::2, ::2] > 128
    no_foot = covered & (answer[layers.FEET] == 0)  # or a fingertip may pass for a pawn
    answer[:, covered] = IGNORED
    answer[layers.FEET][no_foot], answer[layers.COVERED] = 0, covered
    answer[:, (abs(grid.to_picture(layers.PLACES) - true.lens.middle) > true.lens.middle).any(-1)] = IGNORED
    flat = grid.flatten(scene.picture, layers.PIXELS)
    return flat, layers.leaning(grid).astype(np.float16), answer.astype(np.float16)


def finding_lesson(rng: Generator, scene: Scene) -> tuple[Picture, Array]:
    """A shrunken part of the picture, and where the tiles' centres are in it."""
    zoom = min(rng.uniform(15, 42) / scene.camera.grid.pitch, 1.1)
    small = cv2.resize(scene.picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    slack = small.shape[0] - FINDER_SIDE
    corner = np.round(rng.random(2) * slack)
    picture = cv2.warpAffine(small, np.c_[np.eye(2), -corner], (FINDER_SIDE, FINDER_SIDE))
    along = (np.arange(FINDER_SIDE // FINDER_STRIDE) + 0.5) * FINDER_STRIDE
    pixels = (np.stack(np.meshgrid(along, along), -1) + corner) / zoom - 0.5
    answer = discs(scene.camera.grid.to_board(pixels), [at for at, _, _ in scene.tiles], 0.18, 0.3)
    x, y = pixels.astype(np.float32).transpose(2, 0, 1)
    answer[cv2.remap(scene.covered, x, y, cv2.INTER_NEAREST, borderValue=0) > 128] = 0
    answer[(abs(pixels - scene.camera.lens.middle) > scene.camera.lens.middle).any(-1)] = 0
    return picture, answer[None].astype(np.float16)


def board_lessons(rng: Generator, props: Props) -> dict[str, Array]:
    scene = draw_scene(rng, props)
    parts = *reading_lesson(rng, scene), *finding_lesson(rng, scene)
    return dict(zip(("flat", "lean", "reading", "small", "finding"), parts, strict=True))


def draw_shard(folder: Path, shard: int, count: int, draw: Drawing) -> None:
    """The folder appears only once it is whole."""
    rng = np.random.default_rng([7, shard])
    cv2.setRNGSeed(shard + 1)  # for the camera's noise
    props = Props(rng)
    lessons = [draw(rng, props) for _ in range(count)]
    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    for name in lessons[0]:
        np.save(partial / f"{name}.npy", np.stack([lesson[name] for lesson in lessons]))
    partial.rename(folder)


def draw_shards(folder: Path, scenes: int, draw: Drawing) -> list[dict[str, Array]]:
    """So many scenes, of which only the shards that the folder lacks are drawn."""
    shards = []
    for number, first in enumerate(range(0, scenes, SCENES)):
        shard, count = folder / f"{number:03}", min(SCENES, scenes - first)
        if not shard.exists():
            draw_shard(shard, number, count, draw)
            print(f"drawn {first + count} of {scenes}", flush=True)
        shards.append({part.stem: np.load(part, mmap_mode="r") for part in shard.glob("*.npy")})
    return shards
