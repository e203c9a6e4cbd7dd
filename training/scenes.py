"""Labelled pictures of drawn boards, far more varied and crowded than any real table."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.grid import Lens
from common.arrays import Array, Picture, Points
from engine.maze import CELLS, COLOURS, CORNERS, FIXED, LOOSE, SHAPES, Arrow, turned
from mazekeeper.art import doodles, textures
from mazekeeper.art.edition import Edition
from mazekeeper.art.figures import CARVED, OUTLINES, Figure, figure
from mazekeeper.art.paint import TILE, Sprite, any_colour, as_bytes, blur, ink, paste, rounded_square, sprite
from mazekeeper.sim import studio
from mazekeeper.sim.camera import Camera
from mazekeeper.sim.hands import COARSE, Hand
from mazekeeper.sim.light import FILTERS
from mazekeeper.sim.studio import Lamp, Lying
from training.editions import hard_edition

IGNORED = np.nan


def discs(places: Points, centres: list[Points], inner: float, outer: float) -> Array:
    """1 near any centre, 0 far from all, and ignored in between."""
    away = np.full(places.shape[:2], np.inf)
    for centre in centres:
        away = np.minimum(away, np.hypot(places[..., 0] - centre[0], places[..., 1] - centre[1]))
    return np.where(away < inner, 1, np.where(away < outer, IGNORED, 0))


@dataclass
class Scene:
    """A picture and its truth. Places are in board coordinates."""

    camera: Camera
    picture: Picture = field(init=False)
    covered: Array = field(init=False)  # for each pixel, from 0 to 255
    tiles: list[tuple[Points, float, str]] = field(default_factory=list)  # centre, degrees, sides
    marks: list[tuple[str, Points]] = field(default_factory=list)  # "red", "red home", "card"...


class Props:
    """Pictures and pawns are slow to draw, so a stock of them is kept and slowly renewed."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._doodles = [doodles.doodle(rng) for _ in range(200)]
        self._figures = {c: [self._new_figure(c) for _ in range(20)] for c in COLOURS}

    def _new_figure(self, colour: str) -> Figure:
        return figure(self._rng, colour, self._rng.choice([*OUTLINES, *CARVED]))

    def doodle(self) -> Sprite:
        i = self._rng.integers(200)
        if self._rng.random() < 0.2:
            self._doodles[i] = doodles.doodle(self._rng)
        return self._doodles[i]

    def figure(self, colour: str) -> Figure:
        i = self._rng.integers(20)
        if self._rng.random() < 0.25:
            self._figures[colour][i] = self._new_figure(colour)
        return self._figures[colour][i]


def any_camera(rng: Generator) -> Camera:
    pitch = rng.choice([rng.uniform(30, 50), rng.uniform(45, 75)])
    side = int(pitch * rng.uniform(9, 12))
    tilt = rng.uniform(*rng.choice([(0, 8), (0, 20), (5, 35), (25, 50), (45, 66)]))
    x, y = rng.normal(3.5, 0.4, 2)
    bearing, roll = rng.uniform(0, 360), rng.normal(0, 10)
    camera = Camera(Lens(side, side), pitch, rng.uniform(10, 28), tilt, bearing, roll, (x, y))
    return camera.fitted(rng.uniform(-0.6, 0.3))


def _tiles(rng: Generator, scene: Scene, edition: Edition, props: Props, dots: int) -> list[Lying]:
    untidy = rng.choice([0.005, 0.015, 0.03, 0.055])
    places = {cell: np.array(cell[::-1]) + 0.5 + rng.normal(0, untidy, 2) for cell in CELLS}
    for arrow in rng.choice(np.array(list(Arrow), object), rng.choice([0, 1, 1, 2])):
        step = np.subtract(arrow.cells[1], arrow.cells[0])[::-1]
        push = rng.choice([rng.uniform(0, 0.2), rng.uniform(0, 1)])
        if all(abs(places[c] - c[::-1] - 0.5).max() < 0.2 for c in arrow.cells):
            for cell in arrow.cells:
                places[cell] += step * push
            places[-1, len(places)] = places[arrow.cells[0]] - step
    missing = rng.choice([0, 0.1, 0.5, 1], p=[0.88, 0.06, 0.03, 0.03])
    homes = dict(zip(CORNERS, rng.permutation(COLOURS), strict=True))
    homes |= {CELLS[rng.integers(len(CELLS))]: rng.choice(COLOURS) for _ in range(dots - len(CORNERS))}
    pictured, lying = rng.uniform(0.3, 0.8), []
    for cell, at in places.items():
        if cell not in FIXED and rng.random() < missing:
            continue
        sides = turned(
            rng.choice((*SHAPES, "NESW", "NESW") if rng.random() < 0.25 else LOOSE), rng.integers(4)
        )
        sides = FIXED.get(cell, sides) if rng.random() < 0.5 else sides
        home = homes.get(cell)
        picture = props.doodle() if not home and rng.random() < pictured else None
        degrees = rng.normal(0, untidy * 40)
        lying.append(Lying(edition.tile(sides, picture, home), at, degrees))
        scene.tiles.append((at, degrees, sides))
        if home:
            scene.marks.append((f"{home} home", at))
    return lying


def _things(rng: Generator, scene: Scene, edition: Edition, props: Props) -> list[Lying]:
    lying = []
    cards, gems = rng.choice([0, 0, 0.35]), rng.choice([0, 0, 0.2])
    for centre, _, _ in scene.tiles:
        if rng.random() < cards:
            at = centre + rng.normal(0, 0.06, 2)
            lying.append(Lying(edition.card(props.doodle()), at, rng.uniform(0, 360)))
            scene.marks.append(("card", at))
        if rng.random() < gems:
            for at in centre + rng.normal(0, 0.14, (rng.integers(1, 4), 2)).clip(-0.33, 0.33):
                lying.append(Lying(doodles.gem(rng), at, rng.uniform(0, 360)))
                scene.marks.append(("gem", at))
    return lying


def off_centre(rng: Generator) -> Points:
    """Where on its tile a piece is put, by a careful hand or a clumsy one."""
    return rng.normal(0, rng.choice([0.09, 0.11, 0.22]), 2).clip(-0.41, 0.41)


def perhaps_fallen(rng: Generator, piece: Figure) -> Figure:
    return piece.fallen(rng.uniform(0, 7)) if rng.random() < 0.15 else piece


def _pawns(rng: Generator, scene: Scene, props: Props) -> list[tuple[Figure, Points]]:
    homes = [at for name, at in scene.marks if name.endswith("home")]
    pawns: list[tuple[Figure, Points]] = []
    for _ in range(rng.integers(6, 20)):
        luck, colour = rng.random(), rng.choice(COLOURS)
        centre = scene.tiles[rng.integers(len(scene.tiles))][0]
        foot = centre + off_centre(rng)
        if luck < 0.2 and homes:
            foot = homes[rng.integers(len(homes))] + rng.normal(0, 0.08, 2)
            if rng.random() < 0.7:
                colour = min(scene.marks, key=lambda m: (" " not in m[0], np.linalg.norm(m[1] - foot)))[
                    0
                ].split()[0]
        elif luck < 0.38 and pawns:
            foot = np.floor(pawns[-1][1]) + 0.5 + rng.choice([-1, 1], 2) * rng.uniform(0.1, 0.27, 2)
        if all(np.linalg.norm(foot - other) > 0.3 for _, other in pawns):
            pawns.append((perhaps_fallen(rng, props.figure(colour)), foot))
            scene.marks.append((colour, foot))
    return pawns


def _obstacle(rng: Generator, camera: Camera) -> Sprite:
    """A hand or, now and then, a head or a lid."""
    size = camera.lens.width, camera.lens.height
    at = camera.grid.to_picture(rng.uniform(-0.5, 7.5, 2))
    if rng.random() < 0.8:
        hand = replace(Hand.random(rng), points=rng.random() < 0.5)
        return hand.drawn(size, at, at + rng.normal(0, 1, 2), camera.pitch)
    canvas = np.zeros((size[1] // COARSE + 1, size[0] // COARSE + 1, 4), np.uint8)
    face = rng.choice(np.array(textures.TABLES))(rng, TILE, any_colour(rng) * rng.uniform(0.2, 1))
    thing = sprite(face, rounded_square(TILE, 30, rng.choice([3, 30])))
    paste(canvas, thing, at / COARSE, rng.uniform(0, 360), rng.uniform(1.5, 7) * camera.pitch / TILE / COARSE)
    return canvas


def _develop(rng: Generator, picture: Picture) -> Picture:
    """What a cheap camera does to a picture."""
    picture = blur(picture, rng.choice([0, 0.5, 0.8, rng.uniform(0.5, 1.6)]))
    if rng.random() < 0.3:
        sharpen = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + sharpen, blur(picture, 1.5), -sharpen, 0)
    noise = np.zeros(picture.shape, np.int16)
    cv2.randn(noise, np.zeros(3), np.full(3, rng.uniform(0.5, 7)))
    haze = rng.choice([0, 0, rng.uniform(0, 35)])
    curve = as_bytes(haze + (255 - haze) * (np.arange(256) / 255) ** np.exp(rng.normal(0.05, 0.2)))
    picture = cv2.LUT(cv2.add(picture, noise, dtype=cv2.CV_8U), curve)
    _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(35, 96))])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _spoil(rng: Generator, picture: Picture, pitch: float) -> Picture:
    """Out of focus and in the dark. A network that has never seen this is sure of what it guesses."""
    dim = blur(picture, rng.uniform(0.01, 0.12) * pitch) * np.float32(rng.uniform(0.1, 0.9))
    return as_bytes(dim + rng.standard_normal(picture.shape, np.float32) * rng.uniform(1, 10))


def draw_scene(rng: Generator, props: Props) -> Scene:
    scene, luck = Scene(any_camera(rng)), rng.random()
    edition = hard_edition(rng) if luck > 0.55 else Edition(rng, homely=luck < 0.22)
    return photographed(rng, scene, edition, props, lambda: _pawns(rng, scene, props))


def photographed(
    rng: Generator,
    scene: Scene,
    edition: Edition,
    props: Props,
    pawns: Callable[[], list[tuple[Figure, Points]]],
    dots: int = len(CORNERS),
) -> Scene:
    """The `pawns` are asked for once the tiles are laid."""
    camera = scene.camera
    lamp = Lamp.random(rng, camera.lens, harsh=rng.random())
    flat = [Lying(edition.board(), np.array([3.5, 3.5])), *_tiles(rng, scene, edition, props, dots)]
    flat += _things(rng, scene, edition, props)
    top = studio.table_top(rng, camera.lens, clutter=int(rng.integers(0, 5)))
    picture = studio.on_table(studio.laid_out(flat), top, camera)
    for _ in range(rng.choice([0, 0, 0, 3])):  # a hair band, a thread, a printed ring
        x, y, width, height = (
            rng.integers(0, camera.lens.width, 2).tolist()
            + (rng.uniform(0.3, 0.8, 2) * camera.pitch).astype(int).tolist()
        )
        pen = max(1, int(rng.uniform(0.03, 0.11) * camera.pitch))
        cv2.ellipse(
            picture,
            (x, y),
            (width, height),
            0,
            0,
            rng.uniform(150, 500),
            ink(any_colour(rng)),
            pen,
            cv2.LINE_AA,
        )
    studio.stand(picture, pawns(), camera, lamp)
    scene.covered = np.zeros(picture.shape[:2], np.uint8)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 1, 2])):
        obstacle = _obstacle(rng, camera)
        studio.reach_over(picture, obstacle, camera, lamp)
        opacity = cv2.resize(obstacle[..., 3], None, fx=COARSE, fy=COARSE)
        scene.covered = np.maximum(scene.covered, opacity[: picture.shape[0], : picture.shape[1]])
    picture = lamp.shine(picture)
    if rng.random() < 0.3:
        picture = FILTERS[rng.choice(list(FILTERS))](rng)(picture, rng.uniform(0, 100))
    scene.picture = _spoil(rng, picture, camera.pitch) if rng.random() < 0.13 else _develop(rng, picture)
    return scene
