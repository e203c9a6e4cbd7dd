"""The kit for the classic treasure hunt, page by page."""

from book.script import Script
from engine.maze import FIXED
from engine.maze.classic.state import ClassicRules
from engine.maze.electronic.state import PICTURES
from engine.maze.pictures import PARTS, TREASURES
from mazekeeper.kit.electronic import board_pages, tile_pages, words_in
from mazekeeper.kit.sheets import INK, WIDTH, Sheets
from mazekeeper.kit.tiles import HOMES, Design
from mazekeeper.kit.tokens import PAPER

CARD, ACROSS = (36.0, 44.0), 5
_ON_FIXED = dict(zip((cell for cell in FIXED if cell not in HOMES), PICTURES, strict=True)) | HOMES
DESIGNS = (
    *(Design("ESW", name) for name in PARTS),
    *(Design("ES", name) for name in TREASURES if name not in (*PARTS, *PICTURES)),
    *(Design(sides) for sides in ["ES"] * 10 + ["NS"] * 12),
    *(Design(sides, _ON_FIXED[cell], cell) for cell, sides in FIXED.items()),
)


def classic_rules(rules: ClassicRules, language: str) -> list[tuple[str, str]]:
    words = words_in(language)["classic"]
    facts = {
        "treasures": rules.treasures,
        "closed": words["both-ends" if rules.close_both_ends else "one-end"],
        "winning": words["home" if rules.return_home else "anywhere"],
    }
    return [(heading, text.format(**facts)) for heading, text in words["rules"]]


def puzzle_rules(puzzles: int, close_both_ends: bool, language: str) -> list[tuple[str, str]]:
    words = words_in(language)["classic"]
    facts = {"puzzles": puzzles, "closed": words["both-ends" if close_both_ends else "one-end"]}
    return [(heading, text.format(**facts)) for heading, text in words["puzzles"]]


def _cards(sheets: Sheets, script: Script) -> None:
    for number, name in enumerate(TREASURES):
        row, column = divmod(number, ACROSS)
        with sheets.piece(f"{name} card", column * (CARD[0] + 2), row * (CARD[1] + 2), *CARD):
            sheets.box(0, 0, *CARD, PAPER, INK, 3)
            sheets.symbol(name, CARD[0] / 2, 18, 27)
            sheets.text(CARD[0] / 2, 39, script.names[name], 2.7, align=0.5)


def classic_kit(rules: ClassicRules, paper: str, language: str) -> Sheets:
    words = words_in(language)
    own = words["classic"]
    sheets = Sheets(paper, own["title"], language)
    sheets.page(own["title"], own["cover"])
    for i, name in enumerate(TREASURES[::3]):
        sheets.symbol(name, WIDTH / 16 * (2 * i + 1), 8, 19)
    sheets.sections(22, [*classic_rules(rules, language), *own["making"]], 3.7)
    sheets.page(*own["cards"])
    _cards(sheets, Script(language, "classic"))
    tile_pages(sheets, words, DESIGNS)
    board_pages(sheets, words, DESIGNS)
    return sheets
