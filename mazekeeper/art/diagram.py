"""The sliding maze as a plain drawing, for a notebook, an animation or a page."""

import io
from collections.abc import Collection, Iterable, Sequence

from PIL import Image, ImageDraw

from engine.maze import STEPS, Arrow, Cell, Maze

TILE, FINE = 52, 2  # pixels; it is drawn so many times as large, and then smoothed
RIM = 1.2  # tiles round the grid, with room for the spare
TABLE, WALL, FIXED_WALL, WAY = "#24365e", "#b9773c", "#94592b", "#f6ecd2"
GOLD, DARK, CLOSED = "#f7c843", "#2b1a0c", "#e2544a"
INKS = {"red": "#d6322b", "yellow": "#f2c200", "green": "#2c9a45", "blue": "#2468d8"}
SPARE_AT = (-1.1, -1.1)  # row and column

Spot = tuple[float, float]
Frame = tuple[Image.Image, int]  # and its milliseconds


class _Pen:
    """It measures in tiles, from the middle of a cell."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (round((7 + 2 * RIM) * TILE) * FINE,) * 2, TABLE)
        self.draw = ImageDraw.Draw(self.image)

    def at(self, spot: Spot, down: float = 0, across: float = 0) -> Spot:
        x, y = (round((middle + 0.5 + RIM) * TILE) * FINE for middle in spot[::-1])
        return x + round(across * TILE * FINE), y + round(down * TILE * FINE)

    def line(self, points: Sequence[Spot], ink: str, width: float) -> None:
        self.draw.line(list(points), ink, round(width * TILE * FINE), "curve")

    def disc(
        self, middle: Spot, radius: float, ink: str | None, edge: str | None = None, width: float = 0.04
    ) -> None:
        self.draw.circle(middle, radius * TILE * FINE, ink, edge, round(width * TILE * FINE))

    def tile(self, spot: Spot, sides: str, wall: str) -> None:
        self.draw.rounded_rectangle((self.at(spot, -0.48, -0.48), self.at(spot, 0.48, 0.48)), 6 * FINE, wall)
        self.disc(self.at(spot), 0.19 * bool(sides), WAY)
        for down, across in map(STEPS.__getitem__, sides):
            self.line([self.at(spot), self.at(spot, 0.48 * down, 0.48 * across)], WAY, 0.38)

    def arrow(self, arrow: Arrow, ink: str, size: float) -> None:
        (down, across), entry = STEPS[arrow.side], arrow.cells[0]
        corners = (0.6, 0), (0.6 + size, -0.7 * size), (0.6 + size, 0.7 * size)
        points = [self.at(entry, out * down + by * across, out * across + by * down) for out, by in corners]
        self.draw.polygon(points, ink)


def diagram(
    maze: Maze,
    goals: Collection[int] = (),
    pushed: Arrow | None = None,
    walk: Sequence[Cell] = (),
    walker: str = "red",
    number: int | None = None,
) -> Image.Image:
    """The `goals`, by id, are ringed. The closed arrows are red, and the one just `pushed` is large."""
    pen = _Pen()
    spots: dict[int, Spot] = {tile.id: cell for cell, tile in maze.tiles.items()}
    spots[maze.spare.id] = SPARE_AT
    for cell, tile in maze.tiles.items():
        pen.tile(cell, tile.sides, WALL if cell[0] % 2 or cell[1] % 2 else FIXED_WALL)
    pen.tile(SPARE_AT, maze.spare.sides, WALL)
    for arrow in Arrow:
        pen.arrow(arrow, CLOSED if maze.is_closed(arrow) else GOLD, 0.6 if arrow == pushed else 0.25)
    if len(walk) > 1:
        pen.line([pen.at(cell) for cell in walk], INKS[walker], 0.12)
        pen.disc(pen.at(walk[0]), 0.12, INKS[walker])
    for goal in goals:
        pen.disc(pen.at(spots[goal]), 0.44, None, DARK, 0.13)
        pen.disc(pen.at(spots[goal]), 0.415, None, GOLD, 0.08)
    for colour, cell in maze.pawns.items():
        company = [other for other, there in maze.pawns.items() if there == cell]
        aside, row, column = 0.19 * (len(company) > 1), *divmod((0, 3, 1, 2)[company.index(colour)], 2)
        middle = pen.at(cell, aside * (2 * row - 1), aside * (2 * column - 1))
        pen.disc(middle, 0.21 if aside else 0.27, INKS[colour], DARK)
        pen.draw.text(
            middle, colour[0].upper(), DARK if colour == "yellow" else WAY, anchor="mm", font_size=15 * FINE
        )
    if number:
        pen.draw.text(pen.at((-1.1, 7.1)), str(number), WAY, anchor="mm", font_size=26 * FINE)
    return pen.image.reduce(FINE)


def _few_colours(picture: Image.Image) -> Image.Image:
    return picture.quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def small_png(picture: Image.Image) -> bytes:
    _few_colours(picture).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def animation(frames: Iterable[Frame], last: int) -> bytes:
    """A GIF that repeats, and rests for the `last` milliseconds on its last frame."""
    pictures, times = zip(*((_few_colours(picture), time) for picture, time in frames), strict=True)
    options = {"append_images": pictures[1:], "duration": [*times[:-1], last], "loop": 0, "optimize": False}
    pictures[0].save(gif := io.BytesIO(), "GIF", save_all=True, **options)
    return gif.getvalue()
