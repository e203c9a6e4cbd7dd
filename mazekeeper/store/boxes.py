"""Taught boxes: for each picture that the players have named, a small photo of it."""

import base64
import json
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import as_file, files
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from common.arrays import Picture
from common.errors import Notice, Unusable
from engine.maze.pictures import pictures_of
from mazekeeper.store import places
from mazekeeper.store.text import locked, read_text, refuse_newer, write_atomically

FORMAT = 1
SHAPE = 32, 32, 3  # rows, columns, and blue, green and red
MOST_BYTES = 1_000_000
KIT = "kit"
EVERY_PICTURE = (*dict.fromkeys((*pictures_of("classic"), *pictures_of(KIT))),)


def box_name(typed: object) -> str:
    """Raises a ValueError unless it will do for a file's name on any system."""
    name = str(typed).strip().lower()
    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        raise ValueError("a taught box's name is up to 40 letters, digits, spaces and hyphens.")
    return name


def box_file(name: str) -> Path:
    return places.home() / "boxes" / f"{name}.json"


def taught_boxes() -> list[str]:
    return sorted(path.stem for path in box_file(KIT).parent.glob("[!.]*.json"))


def must_be_taught(name: str) -> None:
    known = sorted({KIT, *taught_boxes()})
    if name not in known:
        raise Unusable(f'no box has been taught as "{name}". Choose from {", ".join(known)}.')


def _read(path: Path) -> tuple[dict[str, Picture], dict[str, str]]:
    """The pictures, and the family's own names for some of them."""
    damaged = Unusable(
        f"{path}: this is not a taught box, or it is damaged. Delete it, and teach the box again."
    )
    try:
        saved = json.loads(read_text(path, MOST_BYTES))
        refuse_newer(path, saved["format"], FORMAT)
        pictures = {
            name: np.frombuffer(base64.b64decode(text, validate=True), np.uint8).reshape(SHAPE)
            for name, text in saved["pictures"].items()
        }
        return pictures, TypeAdapter(dict[str, str]).validate_python(saved.get("names", {}))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise damaged from None


def read_box(path: Path) -> dict[str, Picture]:
    return _read(path)[0]


def picture_names(name: str | None) -> dict[str, str]:
    """What the family calls this box's pictures, where that is not what we do."""
    with suppress(Unusable):  # whoever needs the pictures themselves is told
        names = _read(box_file(name))[1] if name and box_file(name).is_file() else {}
        return {picture: own for picture, own in names.items() if picture in EVERY_PICTURE and own}
    return {}


def write_box(path: Path, box: Mapping[str, Picture], names: Mapping[str, str] | None = None) -> None:
    pictures = {name: base64.b64encode(box[name].tobytes()).decode() for name in sorted(box)}
    saved = {"format": FORMAT, "pictures": pictures, **({"names": names} if names else {})}
    write_atomically(path, json.dumps(saved, indent=1).encode() + b"\n")


def load_box(name: str | None, kind: str) -> dict[str, Picture]:
    """The box taught under this name. Failing that, a kit knows its own pictures, and others know none."""
    if name and box_file(name).is_file():
        return read_box(box_file(name))
    if KIT not in (name, kind):
        return {}
    with as_file(files("mazekeeper.art") / "kit.json") as path:
        return read_box(path)


def amend_box(
    name: str, kind: str, changes: Mapping[str, Picture | None], names: Mapping[str, str] | None = None
) -> None:
    """A picture that is None is forgotten, and so is an empty name. Raises OSError or Unusable."""
    with locked(f"box-{name}"):
        box = {**load_box(name, kind), **changes}
        own = {picture: own for picture, own in {**picture_names(name), **(names or {})}.items() if own}
        write_box(
            box_file(name), {picture: patch for picture, patch in box.items() if patch is not None}, own
        )


def keep_lessons(name: str | None, kind: str, changes: Mapping[str, Picture | None]) -> None:
    """The same in mid-game, where a box that cannot be saved is only worth a warning."""
    try:
        if name:
            amend_box(name, kind, changes)
    except OSError as error:
        cause = error.strerror or error
        warnings.warn(f"{box_file(str(name))}: lessons are not being saved ({cause}).", Notice, stacklevel=1)
    except Unusable as error:
        warnings.warn(str(error), Notice, stacklevel=1)
