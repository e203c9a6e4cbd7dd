"""Finding a taught picture in a photo, by its name."""

from common.errors import Unusable
from engine.maze import Cell, Maze
from mazekeeper.api.photos import Photo
from mazekeeper.store.boxes import (
    EVERY_PICTURE,
    KIT,
    box_name,
    load_box,
    must_be_taught,
    picture_names,
    taught_boxes,
)
from mazekeeper.store.text import one_of
from mazekeeper.store.typed import blaming
from vision.maze.picture_matcher import PictureMatcher


def _bare(name: str) -> str:
    return " ".join(name.casefold().split()).removeprefix("the ")


class Treasure:
    def __init__(self, name: str, taught: str | None) -> None:
        """Ours for it, or the family's. Unless one is named, every taught box counts. Raises Unusable."""
        with blaming("--taught"):
            boxes = [box_name(taught)] if taught else [*dict.fromkeys([*taught_boxes(), KIT])]
        must_be_taught(boxes[0])
        self._boxes = {box: load_box(box, box) for box in boxes}
        names = [
            (_bare(called), box, picture)
            for box, pictures in self._boxes.items()
            for picture, called in (*zip(pictures, pictures, strict=True), *picture_names(box).items())
        ]
        if _bare(name) in set(EVERY_PICTURE) - {called for called, _, _ in names}:
            raise Unusable(f"--to: {name} has not been taught. `mazekeeper teach` does that, or give a cell.")
        try:
            meant = one_of(_bare(name), (called for called, _, _ in names), "picture")
        except ValueError as error:
            raise Unusable(f"--to: {error} Or give a cell, like 4,2.") from None
        self._pictures = [(box, picture) for called, box, picture in names if called == meant]

    def cell_in(self, photo: Photo) -> Cell | None:
        assert photo.view
        maze = Maze.of(photo.reading.tiles, photo.reading.pawns)
        for box, picture in self._pictures:
            (matcher := PictureMatcher(self._boxes[box])).look(maze, photo.view.evidence)
            if tiles := [tile for tile, shown in matcher.showing.items() if shown == picture]:
                return maze.find(tiles[0])
        return None
