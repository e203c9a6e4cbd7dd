"""Which taught picture each tile shows. A tile is compared again only when its thumbnail has changed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from common.arrays import Array, Picture
from engine.maze import CORNERS, Cell, Maze
from vision.maze import gallery
from vision.maze.evidence import Evidence
from vision.maze.gallery import Lesson
from vision.maze.thumbnails import changed_pixels

CHANGED = 2  # pixels of a thumbnail
TRIES = 4  # readings in which a near miss is compared again
NEAR_MISS = 0.7

Changes = Mapping[str, Picture | None]  # by name; None forgets a picture


@dataclass(frozen=True)
class _Seen:
    thumbnail: Array
    name: str | None
    tries_left: int


class PictureMatcher:
    def __init__(self, box: Mapping[str, Picture] | None = None) -> None:
        self.lessons = {name: Lesson(name, patch) for name, patch in (box or {}).items()}
        self.clear: dict[int, Cell] = {}  # the tiles that the latest view shows with no pawn on them
        self.plain: set[int] = set()  # those with none in front of them either, which can teach
        self.last: dict[int, str] = {}  # the latest picture that each tile surely had
        self.unsaved: dict[str, Picture | None] = {}  # changes to the box, until somebody takes them
        self._seen: dict[int, _Seen] = {}

    @property
    def showing(self) -> dict[int, str]:
        """The pictures that the latest view surely shows, by tile."""
        return {tile: name for tile in self.clear if (seen := self._seen.get(tile)) and (name := seen.name)}

    def forget_tiles(self) -> None:
        self.last, self._seen = {}, {}

    def look(self, maze: Maze, evidence: Evidence) -> None:
        self.clear, self.plain = {}, set()
        if not (view := evidence.close_up):
            return
        pawns = set(maze.pawns.values())
        screened = view.screened(
            pawns | {at for colour, at in evidence.pawns.items() if colour not in maze.pawns}
        )
        self.clear = {
            t.id: cell
            for cell, t in maze.tiles.items()
            if not evidence.unreadable[cell] and cell not in (*pawns, *CORNERS)
        }
        self.plain = {tile for tile, cell in self.clear.items() if not screened[cell]}
        if not self.lessons:
            return
        tries = self._tries_left(evidence)
        due = [tile for tile in self.clear if tries[tile]]
        found = gallery.compare(list(self.lessons.values()), view, [self.clear[tile] for tile in due])
        for tile, likeness in zip(due, found, strict=True):
            name = gallery.named(likeness)
            again = not name and max(likeness.values()) > NEAR_MISS
            self._seen[tile] = _Seen(
                evidence.tile_thumbnails[self.clear[tile]], name, (tries[tile] - 1) * again
            )
            if name:
                self.last[tile] = name

    def _tries_left(self, evidence: Evidence) -> dict[int, int]:
        tries = dict.fromkeys(self.clear, TRIES)
        if known := [tile for tile in self.clear if tile in self._seen]:
            before = np.array([self._seen[tile].thumbnail for tile in known])
            changed = changed_pixels(
                before, np.array([evidence.tile_thumbnails[self.clear[tile]] for tile in known])
            )
            tries |= {
                t: self._seen[t].tries_left for t, n in zip(known, changed, strict=True) if n <= CHANGED
            }
        return tries

    def teach(self, name: str, tile: int, evidence: Evidence) -> bool:
        """Learn the picture on a plain tile, in place of whatever it was taken for. False if it is bare."""
        assert evidence.close_up
        lesson = Lesson(name, evidence.close_up.patch(self.clear[tile]))
        if lesson.blank:
            return False
        mistaken = self.showing.get(tile)
        self.change({**({mistaken: None} if mistaken else {}), name: lesson.patch})
        return True

    def change(self, changes: Changes) -> None:
        for name, patch in changes.items():
            self.lessons.pop(name, None)
            if patch is not None:
                self.lessons[name] = Lesson(name, patch)
        self._seen.clear()
        self.last = {tile: name for tile, name in self.last.items() if name not in changes}
        self.unsaved |= changes

    def go_back_to(self, lessons: Mapping[str, Lesson]) -> None:
        differing = [
            name for name in {*lessons, *self.lessons} if lessons.get(name) is not self.lessons.get(name)
        ]
        if differing:
            self.change({name: lessons[name].patch if name in lessons else None for name in differing})
