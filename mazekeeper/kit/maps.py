"""The kits for the rune labyrinth and Das Phantom, page by page."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import count
from typing import Any, TypeVar

from book.narrators import phantom, runes
from book.narrators.maps import in_language
from book.script import Script
from engine.maps.game import DIE
from engine.maps.phantom.game import Phantom
from engine.maps.phantom.state import PHANTOM, PHANTOM_FACE
from engine.maps.runes.cards import CALLINGS
from engine.maps.runes.game import Runes
from engine.maps.runes.labyrinth import RUNES
from engine.maps.state import SIX_COLOURS
from mazekeeper.art.boards import INKS, PrintedBoard
from mazekeeper.kit import pawns
from mazekeeper.kit.map_board import LINE, board_pages, hexagon, rune_sign
from mazekeeper.kit.sheets import HEIGHT, INK, WHITE, WIDTH, Sheets

Words = Mapping[str, Any]
Printed = TypeVar("Printed", Runes, Phantom)
TOKEN, STICKER = 26.0, 13.0
PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # on a grid of three by three


def _words_in(language: str, game: str) -> Words:
    known = tomllib.loads((files("mazekeeper.kit") / "maps.toml").read_text("utf-8"))
    words = known.get(language, known["en"])
    return dict(words | words[game])


def map_rules(game: Runes | Phantom, language: str) -> list[tuple[str, str]]:
    lists = {
        name: ", ".join(map(str, rule))
        for name, rule in vars(game.rules).items()
        if isinstance(rule, tuple | list)
    }
    numbers = vars(game.rules) | lists
    return [(heading, text.format(**numbers)) for heading, text in _words_in(language, game.name)["rules"]]


def _rules(
    sheets: Sheets, words: Words, pictures: Sequence[str], game: Runes | Phantom, language: str
) -> float:
    sheets.page(words["title"], words["cover"])
    for i, name in enumerate(pictures):
        sheets.symbol(name, WIDTH / 2 + 24 * (i - (len(pictures) - 1) / 2), 8, 18)
    return sheets.sections(21, [*map_rules(game, language), *words["common"]], 3.25, game=game.name)


def _list(
    sheets: Sheets, words: Words, sections: Sequence[tuple[str, Sequence[str]]], y: float = HEIGHT
) -> None:
    """The cards stay in the book. This is what they say."""
    for heading, entries in sections:
        for number, entry in enumerate([heading, *dict.fromkeys(entries)]):
            if y > HEIGHT - (10 if number else 20):
                sheets.page(*words["cards"])
                y = 0
            copies = f" ({entries.count(entry)}\N{MULTIPLICATION SIGN})" if entries.count(entry) > 1 else ""
            y = sheets.paragraph(0, y, WIDTH, entry + copies, 3.1 if number else 3.8, bold=not number) + 0.3
        y += 3


def _pawns(sheets: Sheets, words: Words, names: Sequence[str]) -> None:
    sheets.page(*words["pawns"])
    for i, name in enumerate(names):
        pawns.pawn(sheets, name, i % 3 * (pawns.WIDTH + 1), i // 3 * (pawns.HEIGHT + 2), INKS[name])


def _places(sheets: Sheets, words: Words) -> Iterator[tuple[float, float]]:
    """The top left of each token in turn, on as many pages as it takes."""
    across, down = int(WIDTH // (TOKEN + 1)), int(HEIGHT // (TOKEN + 1))
    for number in count():
        row, column = divmod(number % (across * down), across)
        if not row and not column:
            sheets.page(*words["pieces"])
        yield column * (TOKEN + 1), row * (TOKEN + 1)


def _sticker(sheets: Sheets, x: float, y: float, face: int, black: bool) -> None:
    sheets.box(x, y, STICKER, STICKER, "#000000" if black else WHITE, INK, 1.5)
    if not black and face == PHANTOM_FACE:
        sheets.symbol(PHANTOM, x + STICKER / 2, y + STICKER / 2, STICKER - 2)
        return
    for row, column in (divmod(int(pip), 3) for pip in PIPS[face]):
        sheets.disc(x + STICKER * (column + 1) / 4, y + STICKER * (row + 1) / 4, 1.2, WHITE if black else INK)


def _rune_pages(sheets: Sheets, words: Words, game: Runes, script: Script) -> None:
    _rules(sheets, words, (*CALLINGS, "rune", "gnome"), game, script.language)
    monsters = [
        words["monster"].format(name=in_language(m.name, script.language), level=m.level, grade=m.grade)
        for m in game.decks.monsters
    ]
    items = [
        words["item"].format(
            name=in_language(item.name, script.language),
            grade=item.grade,
            slot=words["slots"][item.slot or "once"],
            power=runes.power(item.face, script),
            who=", ".join(words["callings"][c] for c in CALLINGS if item.suits(c)) or "\N{EN DASH}",
        )
        for item in game.decks.items
    ]
    _list(sheets, words, [(words["monsters"], monsters), (words["items"], items)])
    _pawns(sheets, words, SIX_COLOURS)
    for rune in range(1, RUNES + 1):
        row, column = divmod(rune - 1, 6)
        with sheets.piece(f"rune {rune}", column * 31, 125 + row * 31, TOKEN, TOKEN, TOKEN / 2):
            sheets.disc(TOKEN / 2, TOKEN / 2, TOKEN / 2 - 0.2, "#cfcbd6", INK)
            rune_sign(sheets, rune, TOKEN / 2, 10, 12, INK)
            sheets.text(TOKEN / 2, 23, str(rune), 5.5, bold=True, align=0.5)


def _phantom_pages(sheets: Sheets, words: Words, game: Phantom, script: Script) -> None:
    y = _rules(sheets, words, ("rose", PHANTOM, "violin"), game, script.language)
    cards = [
        f"{in_language(card.name, script.language)}: {phantom.power(card.face, script)}"
        for card in game.box.cards
    ]
    _list(sheets, words, [(words["magic"], cards)], y)
    _pawns(sheets, words, (*SIX_COLOURS, PHANTOM))
    sheets.paragraph(0, 170, WIDTH, words["stickers"], 3)
    for number in range(6 * 7):
        (row, column), black = divmod(number, 12), number < 6 * 6
        face = (game.rules.black_die if black else DIE)[number % 6]
        _sticker(sheets, column * 14.5 + column // 6 * 6, 176 + row * 14, face, black)
    places = _places(sheets, words)
    for number in range(len(game.box.tiles)):
        with sheets.piece(f"tile {number}", *next(places), TOKEN, TOKEN):
            sheets.polygon(hexagon(TOKEN / 2, TOKEN / 2, 11), "#cfcbd6", INK)
            sheets.text(TOKEN / 2, TOKEN / 2 + 5, "?", 14, LINE, bold=True, align=0.5)
    for name in ["rose"] * game.box.tiles.count("rose") + ["violin"] * len(SIX_COLOURS):
        with sheets.piece(name, *next(places), TOKEN, TOKEN, TOKEN / 2):
            sheets.disc(TOKEN / 2, TOKEN / 2, TOKEN / 2 - 0.2, WHITE, INK)
            sheets.symbol(name, TOKEN / 2, TOKEN / 2, 19)


def _kit(
    game: Printed, pages: Callable[[Sheets, Words, Printed, Script], None], paper: str, language: str
) -> Sheets:
    words = _words_in(language, game.name)
    sheets = Sheets(paper, words["title"], language)
    pages(sheets, words, game, Script(language).with_chapter("maps"))
    board_pages(sheets, PrintedBoard(game.chart), words["title"], *words["board"])
    return sheets


def rune_kit(game: Runes, paper: str, language: str) -> Sheets:
    return _kit(game, _rune_pages, paper, language)


def phantom_kit(game: Phantom, paper: str, language: str) -> Sheets:
    return _kit(game, _phantom_pages, paper, language)
