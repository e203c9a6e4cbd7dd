"""Whether one turn was legal, from a photo before it and a photo after it."""

from dataclasses import dataclass, field
from os import PathLike

from calibration.grid import Grid
from calibration.sources.pictures import is_grey, write_picture
from engine.maze import Arrow, Cell
from mazekeeper.api.photos import Photo, arrow_words, cell_words, name_of
from mazekeeper.api.reading import Given, sketch_file
from mazekeeper.api.words import as_arrow, as_colour
from mazekeeper.referee.maze.pairs import Doubt, Judgement, judge
from mazekeeper.referee.maze.stills import Still
from vision.maze.reader import read_view
from vision.maze.ways import Sketch

REASONS = {
    Doubt.NO_TURN: "No push shows between the two photos, so there is no turn to judge.",
    Doubt.SEVERAL_TURNS: "More has changed than one push would change. Take a photo after every turn.",
    Doubt.WHICH_PUSH: "The photos do not settle which push was made.",
    Doubt.TILE: "The tile in {last} does not look the same in both photos, but that may be misread.",
    Doubt.NO_PAWN: "The {pawn} pawn does not show in both photos. Take them from higher up, in good light.",
    Doubt.PAWN: "The photos do not settle where the {pawn} pawn stands. Take them from higher up.",
    Doubt.PATH: "The photos do not settle whether a path leads to {last}.",
    Doubt.HAND: "A hand is in the way, and may be holding a piece. Take the photos with hands off the board.",
}
FOULS = {
    "reversal": "Not legal: the spare went in at {arrow}, which takes the last push back.",
    "no-path": "Not legal: after the push at {arrow}, no path leads {pawn} from {first} to {last}.",
    "out-of-turn": "Not legal: {pawn} has moved from {first} to {last}, and had no walk to make.",
    "tile-turned": "Not legal: the tile in {first} has been turned, or swapped for another.",
}
GREY = "The picture is grey, so the pawns cannot be told apart."


@dataclass(frozen=True)
class TurnVerdict:
    legal: bool | None  # None if the photos cannot settle it
    rule: str | None = None
    player: str | None = None  # None if it was not given, and nobody has walked
    arrow: Arrow | None = None
    tile: str | None = None
    to: Cell | None = None
    reason: str | None = None  # why they cannot
    pawn: str | None = None  # that a foul or a doubt is about
    cells: list[Cell] = field(default_factory=list)  # where that shows
    walked: bool = False

    @classmethod
    def of(cls, found: Judgement) -> "TurnVerdict":
        last = cell_words(found.cells[-1]) if found.cells else ""
        return cls(
            legal=None if found.doubt else not found.rule,
            rule=found.rule,
            player=found.player,
            arrow=found.arrow,
            tile=found.arrow and found.maze.tiles[found.arrow.cells[0]].sides,
            to=None if found.doubt else found.to,
            reason=found.doubt and REASONS[found.doubt].format(pawn=found.pawn, last=last),
            pawn=found.pawn,
            cells=list(found.cells),
            walked=not found.doubt and found.origin != found.to,
        )

    def __str__(self) -> str:
        if self.legal is None:
            return f"It cannot be told. {self.reason}"
        arrow = arrow_words(self.arrow) if self.arrow else ""
        if self.rule:
            first, last = map(cell_words, (self.cells[0], self.cells[-1]))
            return FOULS[self.rule].format(arrow=arrow, pawn=self.pawn, first=first, last=last)
        walk = (
            f"{self.player} walked to {cell_words(self.to)}" if self.to and self.walked else "nobody walked"
        )
        return f"Legal: the spare went in at {arrow}, open to {self.tile}, and {walk}."


def fault_in(photo: Photo) -> str | None:
    return photo.fault or (GREY if is_grey(photo.picture) else None)


def stills_of(before: Photo, after: Photo) -> tuple[Still, Still, Grid]:
    """With the second photo's grid. If only one is mirrored, as by a phone's front camera, it is flipped."""
    assert before.view and after.view
    grid, evidence = after.view.grid, after.view.evidence
    if evidence.mirrored != before.view.evidence.mirrored:
        evidence = read_view(after.picture, grid := grid.mirrored(), range(4))
    return Still.of(before.view.evidence), Still.of(evidence), grid


def compare(
    before: Photo, after: Photo, player: str | None, closed: Arrow | None
) -> tuple[Judgement, Sketch]:
    """Neither photo has a fault. The sketch is on the second."""
    first, second, grid = stills_of(before, after)
    found = judge(first, second, player, closed)
    sketch = Sketch(after.picture, grid.turned(found.quarters))
    if found.arrow:
        sketch.push(found.arrow, faulty=found.rule == "reversal")
    if found.origin and found.to and not found.doubt and (path := found.maze.path(found.origin, found.to)):
        sketch.walk(path, found.player)
    if found.rule and found.pawn:
        sketch.leap(found.cells[0], found.cells[-1])
    elif found.rule == "tile-turned":
        for cell in found.cells:
            sketch.ring(cell)
    return found, sketch


def check_turn(
    before: Given,
    after: Given,
    *,
    player: str | None = None,
    closed: str | None = None,
    sketch_to: str | PathLike[str] | None = None,
    rgb: bool = False,
) -> TurnVerdict:
    """Judge one turn, photographed from anywhere. Cells and arrows are named as in the first photo.

    `closed` is the arrow that was closed before it. With no `player`, it is whoever walked. Raises Unusable.
    """
    colour, arrow = as_colour(player) if player else None, as_arrow(closed) if closed else None
    file, photos = (
        sketch_file(sketch_to, before, after),
        [Photo.of(p, rgb, spare=False) for p in (before, after)],
    )
    for given, photo, name in zip(
        (before, after), photos, ("The first photo", "The second photo"), strict=True
    ):
        if fault := fault_in(photo):
            return TurnVerdict(None, player=colour, reason=f"{name_of(given, name)}: {fault}")
    found, sketch = compare(photos[0], photos[1], colour, arrow)
    if file:
        write_picture(file, sketch.picture)
    return TurnVerdict.of(found)
