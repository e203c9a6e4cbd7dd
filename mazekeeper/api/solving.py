"""The shortest way to a tile, from one photo."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike

import numpy as np

from calibration.sources.pictures import write_picture
from common.arrays import Picture
from common.errors import Unusable
from engine.maze import UNSEEN, Arrow, Cell, Maze, solver
from engine.maze.solver import Move
from mazekeeper.api.photos import Photo, arrow_words, cell_words, name_of
from mazekeeper.api.reading import Given, sketch_file
from mazekeeper.api.words import as_arrow, as_cell, as_colour, as_tile
from vision.maze.box import left_over
from vision.maze.ways import Sketch

NO_WAY = f"There is no way there in {solver.FURTHEST} turns."


@dataclass(frozen=True)
class Solution:
    turns: list[Move] | None  # empty if the pawn is there already
    reason: str | None = None  # why there are none
    start: Cell | None = None
    goal: Cell | None = None
    spare: str | None = None
    unsure: list[Cell] = field(default_factory=list)  # tiles that are a guess, on which it may rest
    spare_guessed: bool = False  # it was not given or in view, but is what the usual box has left

    def __str__(self) -> str:
        if not self.turns:
            return self.reason or "The pawn is there already."
        lines, at = [], self.start
        for number, (arrow, tile, to) in enumerate(self.turns, 1):
            walk = (
                "Stay where you are." if at and to == arrow.carries(at) else f"Then walk to {cell_words(to)}."
            )
            lines.append(f"{number}. Push the spare in at {arrow_words(arrow)}, open to {tile}. {walk}")
            at = to
        if self.unsure:
            lines.append(f"These tiles are a guess: {'; '.join(map(cell_words, self.unsure))}.")
        if self.spare_guessed:
            lines.append(f"The spare is not in view. It is taken to be {self.spare}, which the box has left.")
        return "\n".join(lines)


def spare_in(photo: Photo) -> str:
    """As it lies in view or, failing that, as the one tile that the box has left. Else UNSEEN."""
    return photo.reading.spare or left_over(photo.reading.tiles)


def way_in(photo: Photo, start: Cell, goal: Cell, spare: str, closed: Arrow | None) -> Solution:
    maze = Maze.of(photo.reading.tiles, {}, spare, closed)
    plan = solver.solve_from(maze, [start], [maze.tiles[goal].id])
    return Solution(plan and plan.moves, None if plan else NO_WAY, start, goal, spare, photo.reading.unsure)


def sketches(photo: Photo, solution: Solution, colour: str | None) -> list[Picture]:
    """One for each turn, with the tiles as they will lie after its push."""
    assert photo.view and solution.start and solution.goal
    maze, at = Maze.of(photo.reading.tiles, {}, solution.spare or UNSEEN), solution.start
    sketch, goal, pictures = Sketch(photo.picture, photo.view.grid), maze.tiles[solution.goal].id, []
    for number, (arrow, tile, to) in enumerate(solution.turns or (), 1):
        maze = maze.pushed(arrow, tile)
        sketch.slide(arrow, tile)
        sketch.push(arrow)
        if there := maze.find(goal):
            sketch.goal(there)
        sketch.walk(maze.path(arrow.carries(at), at := to), colour)
        sketch.number(number)
        pictures.append(sketch.picture)
    if not pictures:
        sketch.goal(solution.goal)
    return pictures or [sketch.picture]


def _is_a_name(to: object) -> bool:
    return isinstance(to, str) and any(letter.isalpha() for letter in to)


def solve(
    picture: Given,
    *,
    to: Sequence[int] | str,
    player: str | None = None,
    start: Sequence[int] | str | None = None,
    spare: str | None = None,
    closed: str | None = None,
    taught: str | None = None,
    sketch_to: str | PathLike[str] | None = None,
    rgb: bool = False,
) -> Solution:
    """The fewest turns, if nobody else moves, to the tile now at a cell or with a taught picture.

    They are for the `player`'s pawn, or for whatever stands on the `start`. Raises Unusable.
    """
    if player is None and start is None:
        raise Unusable("say whose way it is to be: give the player, or the cell to start from.")
    colour, arrow = as_colour(player) if player is not None else None, as_arrow(closed) if closed else None
    origin, sides = as_cell(start) if start is not None else None, as_tile(spare) if spare else UNSEEN
    if _is_a_name(to):
        from mazekeeper.api.treasures import Treasure  # the taught boxes are slow to load

        treasure, goal = Treasure(str(to), taught), None
    else:
        treasure, goal = None, as_cell(to)
    sketch, photo = sketch_file(sketch_to, picture), Photo.of(picture, rgb, spare=not sides)
    if photo.fault:
        return Solution(None, photo.fault)
    if not (origin := origin or photo.reading.pawns.get(colour or "")):
        return Solution(None, f"No {colour} pawn was found. Take the photo from higher up, or give its cell.")
    if not (goal := goal or (treasure.cell_in(photo) if treasure else None)):
        return Solution(None, f"No tile shows {to}. It may be under a pawn, or on the spare.", origin)
    if not (sides := sides or spare_in(photo)):
        name = name_of(picture, "the picture")
        raise Unusable(
            f"{name}: the spare is not in view. Lay it beside the board, or give it, like --spare NS."
        )
    guessed = not (spare or photo.reading.spare)
    solution = replace(way_in(photo, origin, goal, sides, arrow), spare_guessed=guessed)
    if sketch:
        write_picture(sketch, np.hstack(sketches(photo, solution, colour)))
    return solution
