"""The maze's tiles, and the board that they slide on."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze import CORNERS, FIXED, SIDES, Cell
from engine.maze.electronic.state import DUNGEON
from engine.maze.pictures import BAGS
from mazekeeper.kit.pawns import PAINT
from mazekeeper.kit.sheets import INK, WHITE, Sheets
from mazekeeper.kit.tokens import GOLD, medal

TILE, PITCH = 44.0, 45.0  # a millimetre of play lets a line slide
ROUNDING, PATH, RIM = 5.0, 18.0, 12.0
BOARD = 7 * PITCH + 2 * RIM
FOOTPRINTS, WHITE_SLAB, GOLDEN_SLAB = "footprints", "white slab", "golden slab"
HOMES = dict(zip(CORNERS, ("red", "yellow", "blue", "green"), strict=True))
SAND, MORTAR, NIGHT, DUSK = "#f6ecd2", "#5a3a20", "#2c3c86", "#dfe3f5"
STONES = "#b9783a", "#a5662f", "#c98c4a", "#96704c", "#ad7c50", "#8c5a2e"


@dataclass(frozen=True)
class Design:
    sides: str
    mark: str | None = None  # a dweller, the dungeon, gem bags, footprints, a slab, or a home's colour
    cell: Cell | None = None  # where a fixed tile is glued


_TRODDEN = {(0, 2), (2, 6), (6, 4), (4, 0), (2, 2), (2, 4), (4, 2), (4, 4)}
GLUED = tuple(
    Design(sides, HOMES.get(cell, FOOTPRINTS if cell in _TRODDEN else None), cell)
    for cell, sides in FIXED.items()
)
LOOSE = (
    *(Design("ESW", dweller) for dweller in DWELLERS),
    Design("S", DUNGEON),
    *[Design("ES", BAGS)] * 3,
    *(Design(sides, FOOTPRINTS) for sides in ["ES"] * 6 + ["NS"] * 3),
    *(Design(sides) for sides in ["ES"] * 6 + ["NS"] * 7),
    *(Design(sides, WHITE_SLAB) for sides in ("ESW", "ESW", "NESW")),
    *(Design(sides, GOLDEN_SLAB) for sides in ("NS", "ES", "S")),
)
DESIGNS = (*LOOSE, *GLUED)


def _walls(sheets: Sheets, number: int) -> None:
    chance, course = Chance(number), TILE / 10
    sheets.box(0, 0, TILE, TILE, MORTAR)
    for row in range(10):
        x = -float(chance.pick(range(1, 6), "start", row))
        while x < TILE:
            length, colour = chance.pick(range(5, 9), "length", row, x), chance.pick(STONES, "colour", row, x)
            sheets.box(x + 0.25, row * course + 0.25, length - 0.5, course - 0.5, colour, rounding=1.1)
            x += length


def _paths(sheets: Sheets, sides: str) -> None:
    """About the origin."""
    for colour, half in ((INK, PATH / 2 + 0.5), (SAND, PATH / 2)):
        for side in sides:
            with sheets.at(0, 0, 90 * SIDES.index(side)):
                sheets.box(-half, -TILE, 2 * half, TILE + half, colour, rounding=2)


def _mark(sheets: Sheets, mark: str) -> None:
    if mark in PAINT:
        sheets.disc(0, 0, 6.5, PAINT[mark], INK)
        sheets.text(0, 1.5, mark[0].upper(), 4, INK if mark == "yellow" else WHITE, bold=True, align=0.5)
    elif mark == FOOTPRINTS:
        for x, y, degrees in ((-2.6, 1.6, -10), (2.6, -1.6, 10)):
            with sheets.at(x, y, degrees):
                sheets.box(-1.6, -4.4, 3.2, 5.6, "#bfa880", rounding=1.6)
                sheets.box(-1.3, 1.8, 2.6, 2.6, "#bfa880", rounding=1.1)
    elif mark in (WHITE_SLAB, GOLDEN_SLAB):
        sheets.box(-19, -18.5, 7, 5.5, WHITE if mark == WHITE_SLAB else GOLD, INK, 1.5)
    else:
        medal(sheets, mark, 0, 0)


def face(sheets: Sheets, number: int, design: Design) -> None:
    """With its top left on the origin. Its `number` lays the stones."""
    with sheets.at(0, 0):
        sheets.clip(0, 0, TILE, TILE, ROUNDING)
        _walls(sheets, number)
        with sheets.at(TILE / 2, TILE / 2):
            _paths(sheets, design.sides)
            if design.mark:
                _mark(sheets, design.mark)
    sheets.box(0, 0, TILE, TILE, line=INK, rounding=ROUNDING, pen=0.15)


def tile(sheets: Sheets, number: int, design: Design, x: float, y: float) -> None:
    with sheets.piece(f"tile {number}", x, y, TILE, TILE, ROUNDING):
        face(sheets, number, design)


def _board(sheets: Sheets, designs: Sequence[Design], glue_here: str) -> None:
    """Dark only where it shows in play: round the grid, and between the tiles."""
    sheets.box(0, 0, BOARD, BOARD, NIGHT)
    for row in range(7):
        for column in range(7):
            x, y = RIM + column * PITCH, RIM + row * PITCH
            if (row, column) not in FIXED:
                sheets.box(x + 5, y + 5, PITCH - 10, PITCH - 10, DUSK, rounding=ROUNDING)
    for number, design in enumerate(designs):
        if design.cell:
            row, column = design.cell
            with sheets.at(RIM + (column + 0.5) * PITCH, RIM + (row + 0.5) * PITCH):
                sheets.box(-TILE / 2, -TILE / 2, TILE, TILE, NIGHT, WHITE, ROUNDING)
                sheets.box(2 - TILE / 2, 2 - TILE / 2, TILE - 4, TILE - 4, WHITE, rounding=ROUNDING - 2)
                sheets.text(0, 17.5, glue_here, 3, align=0.5)
                with sheets.at(-TILE * 0.3, -TILE * 0.3 - 3, scale=0.6):
                    face(sheets, number, design)
    for quarters in range(4):
        with sheets.at(BOARD / 2, BOARD / 2, 90 * quarters):
            for x in (-2 * PITCH, 0, 2 * PITCH):
                sheets.polygon(
                    [(x - 7, 1.5 - BOARD / 2), (x + 7, 1.5 - BOARD / 2), (x, RIM - 1.5 - BOARD / 2)], GOLD
                )


def quarter(
    sheets: Sheets, designs: Sequence[Design], row: int, column: int, glue_here: str, x: float, y: float
) -> None:
    with sheets.piece(f"board {row} {column}", x, y, BOARD / 2, BOARD / 2):
        sheets.clip(0, 0, BOARD / 2, BOARD / 2)
        with sheets.at(-column * BOARD / 2, -row * BOARD / 2):
            _board(sheets, designs, glue_here)
