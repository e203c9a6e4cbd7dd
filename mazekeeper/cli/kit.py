"""`mazekeeper kit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from calibration.sources.files import writing
from common.errors import Unusable
from mazekeeper.cli import options


def kit(
    file: Annotated[Path, Argument(metavar="FILE.pdf", help="The PDF to write.")],
    game: options.Game = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    language: options.Language = None,
    rules: options.Rules = None,
) -> None:
    """Write the printed kit: tokens for a classic box, a whole board, stickers and the rules.

    With --game classic, runes or phantom, it is the board, the pieces and the rules of that game.
    """
    from mazekeeper.games import new_setup, spec_for, spec_named
    from mazekeeper.kit.sheets import PAPERS
    from mazekeeper.store.house_rules import kept_rules
    from mazekeeper.store.own_words import languages
    from mazekeeper.store.settings import load_settings
    from mazekeeper.store.text import one_of, refuse_overwriting, write_atomically
    from mazekeeper.store.typed import blaming

    if file.suffix.lower() != ".pdf":
        raise Unusable(f"{file}: the kit is a PDF, so its name must end in .pdf.")
    game = (game or "electronic").strip().lower()
    with blaming("options"):
        paper = one_of(paper, PAPERS, "paper")
        language = one_of(language or load_settings().language, languages(), "language")
    rules = rules or kept_rules(game)
    refuse_overwriting([file], spec_named(game).house_rules.files_read(rules))
    pdf = spec_for(new_setup(game, 0, rules)).kit(paper, language).pdf()
    with writing(file):
        write_atomically(file, pdf)
    print(f"Wrote {file}. Print it at 100%, and check the ruler at the foot of a page.")
