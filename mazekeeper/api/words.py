"""Cells, tiles, arrows and colours as a program or a person gives them. Anything else is Unusable."""

import operator
import re
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path

from common.errors import Unusable
from engine.maze import CELLS, COLOURS, SIDES, Arrow, Cell


def _refused(given: object, what: str) -> Unusable:
    return Unusable(f"{repr(given)[:60]} is not {what}.")


def as_cell(given: object) -> Cell:
    """From (4, 2) or from "4,2"."""
    with suppress(TypeError, ValueError):
        if isinstance(given, str):
            given = [int(part) for part in re.split(r"[,; ]+", given.strip("[]() "))]
        if isinstance(given, Iterable):
            row, column = map(operator.index, given)
            if (row, column) in CELLS:
                return row, column
    raise _refused(given, "a cell; expected a row and a column, each from 0 to 6, like 4,2")


def as_tile(given: object) -> str:
    letters = given.strip().upper() if isinstance(given, str) else ""
    sides = "".join(side for side in SIDES if side in letters)
    if not sides or len(sides) != len(letters):
        raise _refused(given, 'a tile; expected its open sides, like "NE"')
    return sides


def as_arrow(given: object) -> Arrow:
    with suppress(ValueError):
        return Arrow(str(given).strip().upper())
    raise _refused(given, f"an arrow; expected one of {', '.join(Arrow)}")


def as_colour(given: object) -> str:
    if (colour := str(given).strip().lower()) not in COLOURS:
        raise _refused(given, f"a colour; expected one of {', '.join(COLOURS)}")
    return colour


def as_path(given: object, what: str = "a file's name") -> Path:
    with suppress(TypeError):
        if isinstance(given, str | PathLike) and "\0" not in str(given):
            return Path(given)
    raise Unusable(f"expected {what}, not {type(given).__name__} {repr(given)[:40]}.")
