"""A pawn to fold: a four-sided spire, the same colour from every side and from above."""

import math

from mazekeeper.kit.sheets import INK, WHITE, Point, Sheets

PAINT = {"red": "#d22820", "yellow": "#fbd21c", "green": "#1c8c3a", "blue": "#1850c0"}
FOOT, EDGE, TAB = 15.0, 36.0, 5.0  # a side of its square foot, a sloping edge, the glue tab
TIP = 0.2  # the share of its height that is white, if it is tipped
WIDTH, HEIGHT = 62.0, 54.0  # of the paper that one takes
_FACE = 2 * math.asin(FOOT / 2 / EDGE)


def pawn(
    sheets: Sheets,
    colour: str,
    x: float,
    y: float,
    paint: str | None = None,
    scale: float = 1,
    tipped: bool = False,
) -> None:
    """Its net, with the top left here. Any name will do for `colour` if `paint` is given."""
    paint, tip = paint or PAINT[colour], (WIDTH / 2 - 2, 1.0)

    def spoke(faces: float, length: float = EDGE) -> Point:
        angle = (faces - 2) * _FACE
        return tip[0] + length * math.sin(angle), tip[1] + length * math.cos(angle)

    def flap(one: Point, other: Point, depth: float, taper: float) -> list[Point]:
        length = math.dist(one, other)
        dx, dy = (other[0] - one[0]) / length, (other[1] - one[1]) / length
        ends = (other, -taper), (one, taper)
        return [
            one,
            other,
            *((px + dx * by - dy * depth, py + dy * by + dx * depth) for (px, py), by in ends),
        ]

    rim = [spoke(faces) for faces in range(5)]
    with sheets.piece(f"{colour} pawn", x, y, WIDTH * scale, HEIGHT * scale), sheets.at(0, 0, scale=scale):
        sheets.polygon(flap(rim[4], spoke(4, 7), TAB, 4), line=INK)
        sheets.polygon(flap(rim[1], rim[2], FOOT, 0), paint, INK)  # the sole, and the tab that holds it
        sheets.polygon(flap(rim[3], rim[4], TAB, 3), line=INK)
        sheets.polygon([tip, *rim], paint, INK)
        if tipped:
            sheets.polygon([tip, *(spoke(faces, TIP * EDGE) for faces in range(5))], WHITE, INK)
        for fold in [*((tip, corner) for corner in rim[1:]), rim[1:3], rim[3:5]]:
            sheets.line(fold, paint, 0.4)
            sheets.line(fold, WHITE if tipped and colour != "yellow" else INK, 0.15, dashed=True)
        for face in (0.5, 2.5):  # its shape and letter, for those who cannot tell the colours apart
            sheets.symbol(colour, *spoke(face, EDGE - 6), 6, -math.degrees((face - 2) * _FACE))
