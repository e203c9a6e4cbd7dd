"""Files that users name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common.errors import Unusable

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff")
LONGEST = 7 * 24 * 3600  # seconds, of anything recorded
LONGEST_LINE = 100_000
BLOCK = 8192  # characters


def existing_file(path: Path, most_bytes: int | None = None) -> Path:
    """The path, if it is a file that can be read and has something in it."""
    try:
        if path.is_dir():
            raise Unusable(f"{path}: this is a folder, not a file.")
        size = path.stat().st_size
        if size:
            path.open("rb").close()
    except FileNotFoundError:
        raise Unusable(f"{path}: there is no such file.") from None
    except OSError as error:
        raise Unusable(f"{path}: cannot be read ({error.strerror}).") from None
    if not size:
        raise Unusable(f"{path}: the file is empty.")
    if most_bytes and size > most_bytes:
        raise Unusable(f"{path}: the file is larger than the limit of {most_bytes // 10**6} MB.")
    return path


def filled_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number and its end. Blank ones are passed a block at a time."""
    number = 1
    with path.open(encoding=encoding, errors="replace") as file:
        while rest := file.read(BLOCK) + file.readline(LONGEST_LINE + 1):
            while text := rest.lstrip():
                start = rest.rfind("\n", 0, len(rest) - len(text)) + 1
                number += rest.count("\n", 0, start)
                line, end, rest = rest[start:].partition("\n")
                if len(line) > LONGEST_LINE:
                    raise Unusable(
                        f"{path}, line {number}: longer than the limit of {LONGEST_LINE} characters."
                    )
                yield number, line + end
                number += 1
            number += rest.count("\n")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"{path}: cannot be written ({error.strerror or error}).") from None
