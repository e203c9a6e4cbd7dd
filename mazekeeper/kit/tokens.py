"""The small pieces: round tokens, chests, scrolls, keys, gems and stickers."""

import math

from engine.maze.electronic.state import OBJECTS, PICTURES
from mazekeeper.kit.pawns import PAINT
from mazekeeper.kit.sheets import INK, WHITE, Sheets

TOKEN, PICTURE = 25.0, 18.5  # across; a token leaves the doorways of a tile in the camera's sight
CARD = 34.0, 26.0  # a chest or a scroll
KEY = 92.0, 52.0
GEM = 11.0
PAPER, GOLD, PURPLE, BROWN = "#fffaf0", "#f6c744", "#7f57c2", "#a9783c"
LILAC = "#ddd0f2"  # on white, glare would wipe out the unicorn
JEWELS = "#d94f9b", "#8a4fd0", "#f08a24", "#20b0b8"  # no pawn has these colours


def medal(sheets: Sheets, name: str, x: float, y: float) -> None:
    """A picture in a ring, the same on a token and on a tile, so that the camera needs one lesson."""
    ground, ring = (PAPER, BROWN) if name in (*OBJECTS, *PICTURES) else (LILAC, PURPLE)
    sheets.disc(x, y, TOKEN / 2 - 0.4, ground, ring, 0.8)
    sheets.symbol(name, x, y, PICTURE)


def token(sheets: Sheets, name: str, x: float, y: float) -> None:
    with sheets.piece(f"{name} token", x, y, TOKEN, TOKEN, rounding=TOKEN / 2):
        medal(sheets, name, TOKEN / 2, TOKEN / 2)


def chest(sheets: Sheets, dweller: str, x: float, y: float) -> None:
    with sheets.piece(f"{dweller} chest", x, y, *CARD):
        sheets.box(0, 0, *CARD, PAPER, INK, 2)
        sheets.symbol("chest", 11, 15, 18)
        sheets.symbol(dweller, 26, 8.5, 12.5)


def scroll(sheets: Sheets, corner: str, x: float, y: float) -> None:
    """The mission to the corner of this colour."""
    with sheets.piece(f"{corner} scroll", x, y, *CARD):
        sheets.box(0, 0, *CARD, PAPER, INK, 2)
        sheets.symbol("scroll", 11, 13, 19)
        sheets.disc(26.5, 13, 6, PAINT[corner], INK)
        sheets.symbol(corner, 26.5, 13.5 if corner == "yellow" else 13, 7.5)


def key(sheets: Sheets, colour: str, slots: int, x: float, y: float) -> None:
    """Its bow holds the object that is carried, and its blade the gems."""
    columns, step = math.ceil(slots / 3), GEM + 0.4
    rows = math.ceil(slots / columns)
    middle, half = 22.0, rows * step / 2 + 1.5
    with sheets.piece(f"{colour} key", x, y, *KEY):
        sheets.box(0, 0, *KEY, WHITE, INK, 3)
        for tooth, length in ((62, 9), (71, 5.5), (80, 9)):
            sheets.box(tooth, middle, 6.5, half + length, GOLD, INK, 1)
        sheets.box(26, middle - half, 64.5, 2 * half, GOLD, INK, 2)
        sheets.disc(17, middle, 15.5, PAINT[colour], INK)
        sheets.disc(17, middle, 12, PAPER, INK)
        sheets.symbol(colour, 17, middle, 11)
        left = 61.3 - columns * step / 2
        for slot in range(slots):
            row, column = divmod(slot, columns)
            at = left + column * step + 0.4, middle + (row - rows / 2) * step + 0.4
            sheets.box(*at, step - 0.8, step - 0.8, PAPER, BROWN, 1.5)


def gem(sheets: Sheets, number: int, x: float, y: float) -> None:
    """Square, so that a whole sheet of them is cut in strips."""
    table = [(2.8, 2.8), (GEM - 2.8, 2.8), (GEM - 2.8, GEM - 2.8), (2.8, GEM - 2.8)]
    with sheets.piece("gem", x, y, GEM, GEM):
        sheets.box(0, 0, GEM, GEM, JEWELS[number % len(JEWELS)], INK)
        for corner, inner in zip([(0, 0), (GEM, 0), (GEM, GEM), (0, GEM)], table, strict=True):
            sheets.line([corner, inner], WHITE, 0.2)
        sheets.polygon(table, line=WHITE)
        sheets.polygon([table[0], (6.2, 2.8), (2.8, 6.2)], WHITE)


def sticker(sheets: Sheets, button: str, label: str, x: float, y: float, size: float) -> None:
    with sheets.piece(f"{button} sticker", x, y, size, size):
        sheets.box(0, 0, size, size, WHITE, INK, size / 8, 0.15)
        sheets.symbol(button, size * 0.55, size * 0.55, size * 0.74)
        sheets.text(size * 0.05, size * 0.22, label, size * 0.2, bold=True)
