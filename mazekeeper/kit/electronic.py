"""The kit for the Electronic game, page by page."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from book.pads.layout import DIGITS
from book.script import Script
from engine.core.actions import DWELLERS
from engine.maze.electronic.state import DUNGEON, GEMS, OBJECTS, ElectronicRules
from engine.maze.pictures import BAGS
from mazekeeper.kit import pawns, tiles, tokens
from mazekeeper.kit.sheets import INK, WIDTH, Sheets

Words = Mapping[str, Any]
STANDING = (*DWELLERS, DUNGEON, BAGS, BAGS, BAGS)  # the tokens that stay on their tiles
NUMBER_PAD = "789-", "456+", "123", "0"
TILES_ACROSS, TILES_ON_A_PAGE = 4, 20
# From straight above, a pawn that is smaller or brighter, or has no white tip, can pass for its own dot.
PAWN = 1.15
DEEP = {"red": "#b81c1c", "yellow": "#f5c400", "green": "#12602a", "blue": "#14307c"}


def words_in(language: str) -> Words:
    known = tomllib.loads((files("mazekeeper.kit") / "words.toml").read_text("utf-8"))
    return dict(known.get(language, known["en"]))


def _cover(sheets: Sheets, words: Words) -> None:
    sheets.page(words["title"], words["cover"])
    for i, name in enumerate(("wizard", *DWELLERS, "witch")):
        sheets.symbol(name, 14 + 27 * i, 16, 24)
    y = sheets.sections(36, words["making"], 3.7)
    sheets.box(45, y, 100, 11, tokens.PAPER, INK, 2)
    sheets.text(WIDTH / 2, y + 7, "mazekeeper play --box kit", 4.5, bold=True, align=0.5)
    sheets.symbol("prop", WIDTH / 2, y + 42, 100)


def _numbers(rules: ElectronicRules) -> dict[str, int]:
    _, three, four = rules.starting_gems
    return {"slots": rules.slots, "three": three, "four": four, "mission": rules.mission_gems}


def electronic_rules(rules: ElectronicRules, language: str, script: Script) -> list[tuple[str, str]]:
    """With the setting up of the script's own box."""
    words, numbers = words_in(language), _numbers(rules)
    gems = {name: script.counted(number, "gem") for name, number in numbers.items()}
    aim, (setting_up, _), *rest = words["rules"]
    buttons = words["buttons-heading"], " ".join(text for _, text in words["buttons"][:-2])
    sections = [(heading, text.format(**numbers)) for heading, text in (aim, *rest, buttons)]
    return [sections[0], (setting_up, " ".join(script.set_up(**gems))), *sections[1:]]


def _rules(sheets: Sheets, words: Words, rules: ElectronicRules) -> None:
    numbers = _numbers(rules)
    sheets.page(*words["pages"]["rules"])
    y = sheets.sections(-3, words["rules"], 3.55, **numbers)
    for button, text in words["buttons"]:
        pictures = DWELLERS if button == "dwellers" else (button,)
        for i, picture in enumerate(pictures):
            sheets.symbol(picture, 5.5 + 11.5 * i, y + 5.5, 10.5)
        left = 11.5 * len(pictures) + 3
        y = max(y + 12, sheets.paragraph(left, y + 1, WIDTH - left, text.format(**numbers), 3.55) + 1.5)


def tokens_page(sheets: Sheets, words: Words) -> None:
    sheets.page(*words["pages"]["tokens"])
    for top, names in ((0, STANDING), (68, OBJECTS)):
        for i, name in enumerate(names):
            tokens.token(sheets, name, 1 + i % 6 * 32, top + i // 6 * 32)
    for i, dweller in enumerate(DWELLERS):
        tokens.chest(sheets, dweller, 1 + 38 * i, 170)
    for i, colour in enumerate(pawns.PAINT):
        tokens.scroll(sheets, colour, 1 + 38 * i, 201)


def _keys(sheets: Sheets, words: Words, rules: ElectronicRules | None) -> None:
    sheets.page(*words["pages"]["keys"])
    if rules:
        for i, colour in enumerate(pawns.PAINT):
            tokens.key(sheets, colour, rules.slots, i % 2 * 98, i // 2 * 55)
    for i in range(GEMS):
        tokens.gem(sheets, i // 15, 12.5 + i % 15 * tokens.GEM, 112 + i // 15 * tokens.GEM)
    sheets.text(0, 166, words["pad"], bold=True)
    for row, keys in enumerate(NUMBER_PAD):
        for column, digit in enumerate(keys):
            tokens.sticker(sheets, DIGITS[digit], digit, 14.5 * column, 170 + 14.5 * row, 12)
    sheets.text(66, 166, words["large"], bold=True)
    for i, (digit, button) in enumerate(DIGITS.items()):
        tokens.sticker(sheets, button, digit, 66 + i % 6 * 21, 170 + i // 6 * 21, 19)


def tile_pages(sheets: Sheets, words: Words, designs: Sequence[tiles.Design]) -> None:
    for kind in "loose", "fixed":
        numbers = [number for number, design in enumerate(designs) if bool(design.cell) == (kind == "fixed")]
        for i, number in enumerate(numbers):
            row, column = divmod(i % TILES_ON_A_PAGE, TILES_ACROSS)
            if not i % TILES_ON_A_PAGE:
                sheets.page(*words["pages"][kind])
            tiles.tile(sheets, number, designs[number], 4 + 46 * column, 46 * row)


def board_pages(sheets: Sheets, words: Words, designs: Sequence[tiles.Design]) -> None:
    title, note = words["pages"]["board"]
    for i, (part, colour) in enumerate(zip(words["pages"]["parts"], pawns.PAINT, strict=True)):
        sheets.page(title.format(part=part), note)
        tiles.quarter(sheets, designs, *divmod(i, 2), words["glue-here"], (WIDTH - tiles.BOARD / 2) / 2, 0)
        pawns.pawn(sheets, colour, (WIDTH - PAWN * pawns.WIDTH) / 2, 169.8, DEEP[colour], PAWN, tipped=True)


def electronic_kit(rules: ElectronicRules | None, paper: str, language: str = "en") -> Sheets:
    """The keys and the page of rules follow the house `rules`, and with none are left out."""
    words = words_in(language)
    sheets = Sheets(paper, words["title"], language)
    _cover(sheets, words)
    if rules:
        _rules(sheets, words, rules)
    tokens_page(sheets, words)
    _keys(sheets, words, rules)
    tile_pages(sheets, words, tiles.DESIGNS)
    board_pages(sheets, words, tiles.DESIGNS)
    return sheets
