"""Text files as people save them, and writing that loses nothing."""

import difflib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import accumulate
from math import inf
from pathlib import Path
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

from calibration.sources.files import existing_file, filled_lines
from common.errors import Unusable
from mazekeeper.store import places

MOST_BYTES = 50_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
SAMPLE = 100_000  # bytes, from which a long file's encoding is told
WHOLE_LETTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}|", re.DOTALL)  # in any of those encodings
DEEPEST = 20  # brackets within brackets
# The comments and the four kinds of string in TOML, one of which is JSON's.
QUOTED = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#.*"
)
KEPT_AT_HOME = (
    "*.toml",
    "mazekeeper.log*",
    "games/*.jsonl",
    "boxes/*.json",
    "chronicle.json",
    "languages/*.toml",
    "adventures/*.toml",
    "certificates/*",
    "locks/*",
    "phone-token",
)
LOCK_PATIENCE = 30  # seconds


def _decoded(path: Path, data: bytes) -> CharsetMatch:
    """UTF-8, UTF-16 or Windows' Western code page."""
    # The library takes JSON's punctuation for noise, and may rank a garbled "Jürgen" above sound UTF-8.
    found = from_bytes(data, threshold=inf, cp_isolation=ENCODINGS)
    # UTF-16 with its bytes the wrong way round has no line ends.
    for match in sorted(found, key=lambda m: (m.encoding != "utf_8", not re.search("[\r\n]", str(m)))):
        if "\0" not in str(match):
            return match
    raise Unusable(f"{path}: this is not a text file.")


def read_text(path: Path, most_bytes: int) -> str:
    """A small file, with any line ending."""
    text = str(_decoded(path, existing_file(path, most_bytes).read_bytes()))
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def unquoted(text: str) -> str:
    """Without its strings and comments, but with every line in its place."""
    return QUOTED.sub(lambda quoted: "\n" * quoted[0].count("\n"), text)


def refuse_deep(place: object, bare: str) -> None:
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if max(accumulate(steps), default=0) > DEEPEST:
        raise Unusable(f"{place}: brackets are nested deeper than the limit of {DEEPEST}.")


def json_lines(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object, its keys in lower case, with "file, line n" for messages about it."""
    with existing_file(path, MOST_BYTES).open("rb") as file:
        sample = next(WHOLE_LETTERS.finditer(file.read(SAMPLE)))[0]
    lines = filled_lines(path, _decoded(path, sample).encoding)
    for number, line in lines:
        place = f"{path}, line {number}"
        if line := line.strip("\ufeff\x1a").strip():
            refuse_deep(place, unquoted(line))
            try:
                entry = json.loads(line)
            except ValueError:
                entry = None
            if not isinstance(entry, dict):
                cut_off = line.startswith("{") and "}" not in line[-2:] and not next(lines, None)
                cause = "the file may be cut off" if cut_off else "each line must be one, and nothing more"
                raise Unusable(f"{place}: this is not one whole JSON object; {cause}.")
            yield place, {key.strip().lower(): value for key, value in entry.items()}


def one_of(word: object, known: Iterable[str], what: str) -> str:
    """The known word that was meant, in any letter case. Raises a ValueError that names the nearest."""
    by_case = {name.lower(): name for name in known}
    typed = str(word).strip().lower()
    if typed in by_case:
        return by_case[typed]
    near = difflib.get_close_matches(typed[:40], by_case, 1)
    advice = f'Did you mean "{by_case[near[0]]}"?' if near else f"Choose from {', '.join(by_case.values())}."
    raise ValueError(f"unknown {what} {json.dumps(str(word)[:40], ensure_ascii=False)}. {advice}")


def refuse_newer(place: object, version: object, newest: int) -> None:
    if not (number := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(version)[:20].strip())):
        raise Unusable(f"{place}: its format must be a whole number, like {newest}.")
    if int(number[1]) > newest:
        raise Unusable(
            f"{place}: saved by a newer Mazekeeper (format {number[1]}, not {newest}). "
            "Please upgrade. The file is untouched."
        )


def _identity(path: Path) -> object:
    """The same for every name of one file, whether or not it is there yet."""
    real = Path(os.path.realpath(path))
    with suppress(OSError):
        facts = real.stat()
        if facts.st_ino:  # some network drives number no files
            return facts.st_dev, facts.st_ino
    return str(real).casefold()


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """No output may be an input, a file in an input folder, one of the family's files, or another output."""
    if not (wanted := [path for path in outputs if path]):
        return
    home, own = Path(os.path.realpath(places.home())), "one of Mazekeeper's own files"
    kept = [*(path for pattern in KEPT_AT_HOME for path in home.glob(pattern)), *places.voices().rglob("*")]
    taken = dict.fromkeys(map(_identity, kept), own)
    for source in filter(None, inputs):
        taken |= {_identity(path): f"the input {path}" for path in (source, *source.glob("*"))}
    for path in wanted:
        real = Path(os.path.realpath(path))
        if real.is_relative_to(home) and any(
            len(real.relative_to(home).parts) == len(Path(pattern).parts) and real.match(pattern)
            for pattern in KEPT_AT_HOME
        ):
            taken.setdefault(_identity(path), own)
        if victim := taken.get(_identity(path)):
            raise Unusable(f"{path}: this would overwrite {victim}. Choose another name.")
        taken[_identity(path)] = f"the other output, {path}"


def locked(name: str) -> AbstractContextManager[object]:
    """To hold from reading a file until it is written, against other threads and programs. Raises OSError."""
    from filelock import FileLock  # slow to load, and most commands only read

    return FileLock(places.home() / "locks" / name, timeout=LOCK_PATIENCE)


def sync_folder(folder: Path) -> None:
    """So that a new file's name outlives a power cut too. Windows cannot, and some disks will not."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
        path.write_bytes(data)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)
