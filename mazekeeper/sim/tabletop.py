"""A drawn board with its pieces, as they lie at this moment, and its picture."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.grid import Lens
from common.arrays import Picture, Points
from engine.maze import COLOURS, CORNERS, Cell, Maze, turned
from mazekeeper.art import doodles
from mazekeeper.art.edition import Edition
from mazekeeper.art.figures import OUTLINES, Figure, figure
from mazekeeper.art.paint import Sprite, blur
from mazekeeper.sim import studio
from mazekeeper.sim.camera import Camera
from mazekeeper.sim.hands import Hand
from mazekeeper.sim.studio import Lamp, Lying


def centre(cell: Cell) -> Points:
    return np.array([cell[1] + 0.5, cell[0] + 0.5])


@dataclass(frozen=True)
class Room:
    """Everything about a table but the game on it."""

    camera: Camera
    homely: bool = True  # pale paths between warm stones; else any art at all
    harsh: float = 0.2  # the light, from 0 to 1
    untidy: float = 0.015  # how far tiles lie off their cells, in tiles
    careless: float = 0.09  # how far pawns stand from the middles of tiles
    clutter: int = 0
    noise: float = 2.0
    flicker: float = 0.0
    wobble: float = 0.0  # of the camera's stand, in pixels

    @classmethod
    def plain(cls, width: int = 800, height: int = 600) -> Room:
        return cls(Camera(Lens(width, height), height / 10, tilt=16, bearing=5).fitted(1.1))

    @classmethod
    def random(cls, rng: Generator, size: tuple[int, int]) -> Room:
        lens = Lens(*size, bend=rng.choice([0, 0, rng.uniform(-0.18, 0.04)]))
        tilt, spin = rng.choice([rng.uniform(0, 20), rng.uniform(0, 45)]), rng.uniform(-32, 32)
        x, y = rng.normal(3.5, 0.2, 2)
        camera = Camera(lens, size[1] / 8, rng.uniform(11, 24), tilt, spin * 0.6, spin * 0.4, (x, y))
        return cls(
            camera.fitted(rng.uniform(0.6, 1.1)),
            homely=rng.random() < 0.3,
            harsh=rng.uniform(0, 0.9),
            untidy=rng.uniform(0.005, 0.035),
            clutter=int(rng.integers(0, 4)),
            noise=rng.uniform(1, 5),
            flicker=rng.choice([0, 0, 0.04]),
            wobble=rng.choice([0, 0, 0, 0.8]),
        )


@dataclass
class Piece:
    """A tile, with whatever lies on it."""

    picture: Sprite
    drawn_as: str
    at: Points
    degrees: float = 0
    card: Lying | None = None  # `at` is from the tile's centre, for these
    gems: list[Lying] = field(default_factory=list)

    def lying(self) -> list[Lying]:
        things = [*([self.card] if self.card else []), *self.gems]
        return [Lying(self.picture, self.at, self.degrees), *(replace(t, at=self.at + t.at) for t in things)]

    def degrees_for(self, sides: str) -> float:
        return 90.0 * next(q for q in range(4) if turned(self.drawn_as, q) == sides)


@dataclass
class Pawn:
    figure: Figure
    on: Piece | None  # None while it is lifted
    offset: Points
    fallen: Figure | None = None


class Scene(ABC):
    """A table in its room, with hands over it, and its picture. What lies on it is the game's affair."""

    def __init__(self, rng: Generator, room: Room, lamp: Lamp) -> None:
        self.rng, self.room, self.camera, self.lamp = rng, room, room.camera, lamp
        self.hands: list[tuple[Hand, Points, Points]] = []  # with their fingertips and seats
        self.moving: list[Piece] = []
        self.out_of_focus = 0.0
        self.blocked = False
        self._top = studio.table_top(rng, room.camera.lens, room.clutter, wooden=room.homely)
        grain = rng.normal(0, room.noise, (self._top.shape[0] + 32, *self._top.shape[1:]))
        self._grain = grain.clip(0).round().astype(np.uint8), (-grain).clip(0).round().astype(np.uint8)
        self._shutter = rng.spawn(1)[0]  # its own, so that the game is the same however often it is filmed
        self._resting: tuple[object, Picture] | None = None
        self._set_out: tuple[object, Picture] | None = None
        self._still: tuple[object, Picture] | None = None

    @abstractmethod
    def _at_rest(self) -> tuple[object, Picture]:
        """All that lies flat and still, after something that changes whenever that does."""

    @abstractmethod
    def _pawns(self) -> list[tuple[Figure, Points]]: ...

    def _untouched(self) -> tuple[object, Picture]:
        """The same, with the tiles that move and the pawns."""
        resting, picture = self._at_rest()
        pawns = self._pawns()
        moving = [(*piece.at, piece.degrees, piece.card, len(piece.gems)) for piece in self.moving]
        key = resting, [(f, *foot) for f, foot in pawns], moving, self.lamp
        if not self._set_out or self._set_out[0] != key:
            self._set_out = key, (picture := picture.copy())
            for piece in self.moving:
                for thing in piece.lying():
                    studio.put(picture, thing, self.camera)
            studio.stand(picture, pawns, self.camera, self.lamp)
        return self._set_out

    def _lit(self) -> Picture:
        untouched, picture = self._untouched()
        key = untouched, [(hand, *tips) for hand, tips, _ in self.hands], self.out_of_focus, self.blocked
        if self._still and self._still[0] == key:
            return self._still[1]
        picture, lens, to_picture = picture.copy(), self.camera.lens, self.camera.grid.to_picture
        for hand, tips, seat in self.hands:
            along = (seat - tips) / (np.linalg.norm(seat - tips) + 1e-9)
            drawn = hand.drawn(
                (lens.width, lens.height), to_picture(tips), to_picture(tips + along), self.camera.pitch
            )
            studio.reach_over(picture, drawn, self.camera, self.lamp)
        if self.blocked:  # somebody's head
            x, y = to_picture(np.array([3.5, 3.5])).astype(int).tolist()
            cv2.circle(picture, (x, y), int(4.8 * self.camera.pitch), (25, 35, 55), -1)
        self._still = key, blur(self.lamp.shine(picture), self.out_of_focus)
        return self._still[1]

    def photograph(self) -> Picture:
        picture, rng, room = self._lit(), self._shutter, self.room
        if room.wobble:
            move = np.c_[np.eye(2), rng.normal(0, room.wobble, 2)]
            picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        if room.flicker:
            picture = cv2.convertScaleAbs(picture, alpha=1 + rng.normal(0, room.flicker))
        row = int(rng.integers(32))
        up, down = (grain[row : row + len(picture)] for grain in self._grain)
        return cv2.subtract(cv2.add(picture, up), down)


class Tabletop(Scene):
    def __init__(
        self,
        rng: Generator,
        room: Room,
        maze: Maze,
        pictured: set[int] | None = None,
        dots: Mapping[Cell, str] | None = None,
    ) -> None:
        """`pictured` names the tiles with a picture; unless given, about half have one."""
        self.edition = Edition(rng, room.homely)
        while not self.edition.legible:
            self.edition = Edition(rng, room.homely)
        lamp = Lamp.random(rng, room.camera.lens, room.harsh)
        self._board = Lying(self.edition.board(), np.array([3.5, 3.5]))
        super().__init__(rng, room, lamp)

        homes = dict(dots or {cell: colour for colour, cell in maze.pawns.items() if cell in CORNERS})
        spare_colours = (str(colour) for colour in rng.permutation(COLOURS) if colour not in homes.values())
        homes |= {corner: next(spare_colours) for corner in CORNERS if corner not in homes}
        self.pieces: dict[int, Piece] = {}
        for cell, tile in [*maze.tiles.items(), ((3, 8), maze.spare)]:
            decorated = cell not in homes and (
                rng.random() < 0.5 if pictured is None else tile.id in pictured
            )
            picture = self.edition.tile(
                tile.sides, doodles.doodle(rng) if decorated else None, homes.get(cell)
            )
            self.pieces[tile.id] = Piece(
                picture, tile.sides, self.roughly(cell), rng.normal(0, 30 * room.untidy)
            )
        kind = rng.choice(list(OUTLINES))
        self.pawns: dict[str, Pawn] = {}
        for colour, cell in maze.pawns.items():
            piece = self.pieces[maze.tiles[cell].id]
            self.pawns[colour] = Pawn(figure(rng, colour, kind), None, np.zeros(2))
            self.put_down(colour, piece)

    def roughly(self, cell: Cell) -> Points:
        return np.asarray(centre(cell) + self.rng.normal(0, self.room.untidy, 2).clip(-0.09, 0.09))

    def put_down(self, colour: str, piece: Piece) -> None:
        """Near the middle of a tile, or in the roomiest corner of it if others are there."""
        others = [pawn.offset for name, pawn in self.pawns.items() if pawn.on is piece and name != colour]
        careless = self.room.careless
        spots = (
            self.rng.uniform(-0.3, 0.3, (30, 2))
            if others
            else self.rng.normal(0, careless, (1, 2)).clip(-0.16 - careless, 0.16 + careless)
        )
        pawn = self.pawns[colour]
        pawn.on, pawn.fallen = piece, None
        pawn.offset = max(spots, key=lambda spot: min((np.linalg.norm(spot - o) for o in others), default=0))

    def lay_card(self, tile: int, picture: Sprite) -> None:
        self.pieces[tile].card = Lying(
            self.edition.card(picture), self.rng.normal(0, 0.04, 2), self.rng.uniform(0, 360)
        )

    def lay_gems(self, tile: int, count: int) -> None:
        self.pieces[tile].gems += [
            Lying(doodles.gem(self.rng), self.rng.uniform(-0.25, 0.25, 2)) for _ in range(count)
        ]

    def _at_rest(self) -> tuple[object, Picture]:
        moving = set(map(id, self.moving))
        pieces = [piece for piece in self.pieces.values() if id(piece) not in moving]
        key = self.camera, [(p.at.tobytes(), p.degrees, p.card, len(p.gems)) for p in pieces]
        if not self._resting or self._resting[0] != key:
            flat = studio.laid_out([self._board, *(thing for piece in pieces for thing in piece.lying())])
            self._resting = key, studio.on_table(flat, self._top, self.camera)
        return self._resting

    def _pawns(self) -> list[tuple[Figure, Points]]:
        return [(p.fallen or p.figure, p.on.at + p.offset) for p in self.pawns.values() if p.on]
