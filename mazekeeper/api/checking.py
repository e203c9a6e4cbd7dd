"""Whether a record is a legal game."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import Any

from common.errors import Unusable
from engine.maze.record import Entry, Position, first_fault
from mazekeeper.api.words import as_path
from mazekeeper.store.library import path_of
from mazekeeper.store.records import record_in
from mazekeeper.store.text import json_lines
from mazekeeper.store.typed import Json


@dataclass(frozen=True)
class Verdict:
    legal: bool
    turn: int | None = None  # the first illegal one, counted from 1
    rule: str | None = None


def _in_file(path: Path) -> tuple[Position, list[Entry]]:
    if not lexists(path):
        with suppress(Unusable):
            path = path_of(str(path))
    _, first = next(json_lines(path), ("", {}))
    if "journal" in first and "event" not in first:
        from mazekeeper.api.recap import Recap  # it loads the games, which a plain record does not need

        return Recap(path).record()
    return record_in(path, json_lines(path))


def _numbered(events: Iterable[object]) -> Iterator[tuple[str, Json]]:
    for number, event in enumerate(events, 1):
        if not isinstance(event, Mapping):
            raise Unusable(f"event {number}: expected a dictionary, not {type(event).__name__}.")
        yield f"event {number}", dict(event)


def check(record: str | PathLike[str] | Iterable[Mapping[str, Any]]) -> Verdict:
    """Judge the events that `replay` gives, a file of them, or a saved game by its file or its id.

    Raises Unusable if it is none of those.
    """
    if isinstance(record, Iterable) and not isinstance(record, str | bytes | Mapping):
        fault = first_fault(*record_in("the events", _numbered(record)))
    else:
        fault = first_fault(
            *_in_file(as_path(record, "a file's name, a saved game's id or a list of events"))
        )
    return Verdict(False, *fault) if fault else Verdict(True)
