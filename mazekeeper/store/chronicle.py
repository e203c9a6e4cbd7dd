"""The book's chronicle of the family's games, in chronicle.json."""

import json
from collections.abc import Callable
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_json

from book.memory import Chronicle
from common.errors import Unusable
from mazekeeper.store import places
from mazekeeper.store.text import locked, read_text, refuse_newer, write_atomically

FORMAT = 1
MOST_BYTES = 10_000_000


def chronicle_file() -> Path:
    return places.home() / "chronicle.json"


def load_chronicle() -> Chronicle:
    """Raises Unusable."""
    if not (path := chronicle_file()).is_file():
        return Chronicle()
    try:
        saved = json.loads(read_text(path, MOST_BYTES))
        refuse_newer(path, saved["format"], FORMAT)
        return TypeAdapter(Chronicle).validate_python(saved)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Unusable(
            f"{path}: the chronicle is damaged. To begin a new one, forget it on Set up."
        ) from None


def amend_chronicle(change: Callable[[Chronicle], Chronicle]) -> Chronicle:
    """One that cannot be read is left untouched. Raises OSError or Unusable."""
    with locked("chronicle"):
        chronicle = change(load_chronicle())
        write_atomically(chronicle_file(), to_json({"format": FORMAT, **vars(chronicle)}) + b"\n")
    return chronicle


def forget_chronicle() -> None:
    """Raises OSError."""
    with locked("chronicle"):
        chronicle_file().unlink(missing_ok=True)
