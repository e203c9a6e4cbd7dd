"""The numbers of each game: ours, overlaid with the family's."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from mazekeeper.store.typed import read_toml, with_known_keys


def house_rules(game: str, changes: Path | None = None) -> dict[str, Any]:
    ours = tomllib.loads((files("mazekeeper.rules") / f"{game}.toml").read_text("utf-8"))
    return ours | (with_known_keys(changes, read_toml(changes), ours) if changes else {})
