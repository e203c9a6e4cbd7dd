"""Somebody who hears a direction, looks at the table, and points at every place that it could mean."""

import math
import re
from dataclasses import dataclass, field

from book.script import Script
from engine.maze import CELLS, CORNERS, Arrow, Maze

GAP = re.compile(r"\\\{(\w+)(?::(\w+))?\\\}")
MIDDLE = 3, 3


def pattern(wording):
    """Each gap becomes a group of its name."""
    return re.compile(GAP.sub(r"(?P<\1>.+?)", re.escape(wording)), re.IGNORECASE)


def nearest(places, distance):
    least = min(map(distance, places))
    return {place for place in places if math.isclose(distance(place), least)}


def around(cells, distance):
    return {cell for cell in CELLS for other in cells if math.isclose(math.dist(cell, other), distance)}


def towards(cells, aims):
    return nearest(cells, lambda cell: min(math.dist(cell, aim) for aim in aims)) if cells and aims else set()


def between(ones, others):
    return {
        cell
        for cell in set(CELLS) - ones - others
        for one in ones
        for other in others
        if math.isclose(math.dist(one, cell) + math.dist(cell, other), math.dist(one, other))
    }


def arrows_at(cells):
    return {arrow for arrow in Arrow if arrow.cells[0] in cells}


def along(ones, others, share):
    return {
        tuple(round(a + share * (b - a)) for a, b in zip(*ends, strict=True))
        for ends in zip(ones, others, strict=False)
    }


MEANINGS = {
    "corner": lambda corner: corner,
    "edge": lambda one, other: between(one, other) | one | other,
    "tile-with": lambda thing: thing,
    "tile-between": lambda one, other: between(one, other),
    "tile-next": lambda thing, other: towards(around(thing, 1), other),
    "tile-slanting": lambda thing: around(thing, 2**0.5),
    "tile-slanting-to": lambda thing, other: towards(around(thing, 2**0.5), other),
    "halfway": lambda one, other: along(one, other, 1 / 2),
    "before-halfway": lambda one, other: along(one, other, 1 / 3),
    "tile-behind": lambda place: {cell for cell in around(place, 1) if not {0, 6} & set(cell)},
    "helped": lambda place, thing: place & around(thing, 1),
    "arrow-by": lambda thing: arrows_at(thing),
    "arrow-between": lambda one, other: arrows_at(between(one, other)),
    "end-arrow": lambda corner, other: arrows_at(towards(around(corner, 1), other)),
    "middle-arrow": lambda one, other: arrows_at(along(one, other, 1 / 2)),
}


@dataclass
class Listener:
    """It knows no way of counting tiles, so a place that is given that way means nothing to it."""

    script: Script
    maze: Maze  # as it lies on the table
    corners: dict  # by colour
    pictures: dict = field(default_factory=dict)  # by tile id
    remembered: dict = field(default_factory=dict)  # what has just happened: a place for each phrase

    def _forms(self, word):
        return {format(word, form).lower() for form in ("", "acc", "dat", "a", "de")}

    def _in_sight(self):
        script, maze = self.script, self.maze
        yield from ((script.word(key), MIDDLE) for key in ("centre", "middle-tile"))
        yield from ((script.plain(colour), corner) for colour, corner in self.corners.items())
        yield from ((script.plain(f"corner-{i}"), corner) for i, corner in enumerate(CORNERS))
        yield from ((script.phrase("piece", player=script.word(c)), at) for c, at in maze.pawns.items())
        yield from ((script.word(name), maze.find(tile)) for tile, name in self.pictures.items())
        yield from ((script.word(key), place) for key, place in self.remembered.items())

    def places(self, words):
        found = {place for word, place in self._in_sight() if place and words.lower() in self._forms(word)}
        for key, meaning in () if found else MEANINGS.items():
            for form in self._forms(self.script.word(key)):
                if parts := pattern(form).fullmatch(words):
                    found |= meaning(**{gap: self.places(part) for gap, part in parts.groupdict().items()})
        return found

    def direction(self, text, key, gap):
        """The words that fill this gap, in a line of this key."""
        heard = (pattern(wording).fullmatch(text) for wording in self.script.wordings(key))
        return next(filter(None, heard))[gap]
