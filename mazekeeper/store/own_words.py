"""A family's own languages and adventures. What is wrong in one is told, and left out."""

import math
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from book import adventures, script
from book.adventures import PARTS, Adventure
from book.script import Table
from book.script.wordings import CHOICE, holes
from common.errors import Notice, Unusable
from mazekeeper.store import places
from mazekeeper.store.text import one_of, refuse_newer
from mazekeeper.store.typed import Json, read_toml

FORMAT = 1
NAME = re.compile(r"\w[\w -]{0,39}")
LONGEST, MOST_WAYS = 1000, 1000  # the letters of a wording, and the ways of making its choices
MODEL = r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)"
VOICES = {"low": MODEL, "high": MODEL, "system": "[a-z]{2,3}"}  # these end up in paths and commands


def _files(folder: str) -> dict[str, Path]:
    found = sorted(path for path in (places.home() / folder).glob("*") if path.suffix.lower() == ".toml")
    return {path.stem.lower(): path for path in found if NAME.fullmatch(path.stem)}


def _tell(fault: object) -> None:
    warnings.warn(str(fault), Notice, stacklevel=1)


def _typed(path: Path) -> Json:
    """Nothing, if the file as a whole will not do."""
    try:
        typed = {key.strip().lower(): value for key, value in read_toml(path).items()}
        refuse_newer(path, typed.pop("format", FORMAT), FORMAT)
    except Unusable as error:
        _tell(error)
        return {}
    return typed


def _texts(line: object) -> list[object]:
    return list(line.values()) if isinstance(line, dict) else line if isinstance(line, list) else [line]


def _check(line: object, allowed: set[str]) -> None:
    """Raises a ValueError that says what is wrong with this wording, list of them, or word with forms."""
    if not _texts(line) or (isinstance(line, dict) and "plain" not in line):
        raise ValueError('a list must have a wording, and a word with forms needs the form "plain".')
    for text in _texts(line):
        if not isinstance(text, str) or not 0 < len(text.strip()) <= LONGEST:
            raise ValueError(f"expected text in quotes, of at most {LONGEST} letters.")
        if set("[|]") & set(CHOICE.sub("", text)):
            raise ValueError("a choice is written [one way|another], and cannot hold a choice.")
        if math.prod(choice.count("|") + 1 for choice in CHOICE.findall(text)) > MOST_WAYS:
            raise ValueError(f"its choices can be made in more than the limit of {MOST_WAYS} ways.")
        if set("{}") & set(re.sub(r"\{\w+(:\w+)?\}", "", text)):
            raise ValueError("a hole is written {name} or {name:form}.")
        if unknown := holes(text) - allowed:
            known = " ".join(f"{{{hole}}}" for hole in sorted(allowed)) or "none"
            raise ValueError(f"{{{min(unknown)}}} cannot be filled in here. The holes of this line: {known}.")


def _same_kind(line: object, english: object, table: str) -> None:
    """Numbers and a set-up's steps are lists. Any other word may have forms, and any line wordings."""
    if isinstance(english, list) and table in ("words", "set-up"):
        if not isinstance(line, list):
            raise ValueError("expected a list.")
    elif isinstance(line, list if table == "words" else dict):
        raise ValueError("a word has one wording, and only a word has forms.")


def _sound(
    typed: Mapping[str, object], english: Table, path: Path, within: str = ""
) -> Iterator[tuple[str, object]]:
    """The parts of a language's table that are as they should be."""
    table = within.rstrip(".").rpartition(".")[2]
    for typed_key, line in typed.items():
        try:
            model = english[key := one_of(typed_key.replace("_", "-"), english, "key")]
            if isinstance(model, dict):
                if not isinstance(line, dict):
                    raise ValueError("expected a table.")
                yield key, dict(_sound(line, model, path, f"{within}{key}."))
                continue
            if table == "voices" and not (isinstance(line, str) and re.fullmatch(VOICES[key], line)):
                raise ValueError(f'expected a name like "{model}".')
            _same_kind(line, model, key if key == "set-up" else table)
            _check(line, {hole for text in _texts(model) for hole in holes(str(text))})
            yield key, line
        except ValueError as error:
            _tell(f"{path}: {within}{typed_key[:40]} is left out: {error}")


@lru_cache(maxsize=20)
def _language(path: Path, _changed: int) -> Table:
    return dict(_sound(_typed(path), script.ours("en"), path))


def own_language(language: str) -> Table:
    path = _files("languages").get(language)
    return _language(path, path.stat().st_mtime_ns) if path and path.is_file() else {}


def languages() -> list[str]:
    return sorted({*script.languages(), *_files("languages")})


def language_names() -> dict[str, str]:
    """Each in its own words, or else by its file's name."""
    names = {
        code: format(script.Script(code, own=own_language(code)).word("language")) for code in languages()
    }
    return {code: name if code == "en" or name != names["en"] else code for code, name in names.items()}


@lru_cache(maxsize=100)
def _adventure(path: Path, _changed: int) -> Adventure | None:
    if not (typed := _typed(path)):
        return None
    rules, parts = typed.pop("rules", {}), dict.fromkeys(PARTS, "")
    if not all(isinstance(table, dict) for table in (rules, *typed.values())):
        _tell(f"{path}: all but `format` belongs under [rules], or under a language like [en].")
        return None
    texts: Json = {
        language: dict(_sound(told, parts, path, f"{language}.")) for language, told in typed.items()
    }
    return Adventure(path.stem.lower(), rules, texts)


def own_adventures() -> Iterator[tuple[Path, Adventure]]:
    for name, path in _files("adventures").items():
        if name in adventures.OURS:
            _tell(f'{path}: the book has an adventure named "{name}". Please rename the file.')
        elif path.is_file() and (adventure := _adventure(path, path.stat().st_mtime_ns)):
            yield path, adventure
