"""The kit for the Electronic game."""

from mazekeeper.kit import pawns
from mazekeeper.kit.sheets import Sheets


def electronic_kit(paper: str, language: str = "en") -> Sheets:
    sheets = Sheets(paper, "Mazekeeper: the printed kit", language)
    sheets.page(
        "Pawns", "Cut along the solid lines, fold along the dashed ones, and glue the white tabs inside."
    )
    for i, colour in enumerate(pawns.PAINT):
        pawns.pawn(sheets, colour, i % 2 * pawns.WIDTH, i // 2 * pawns.HEIGHT)
    return sheets
