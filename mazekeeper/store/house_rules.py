"""The numbers of a game, and its map and deck if it has them: ours, overlaid with the family's."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from mazekeeper.store import places
from mazekeeper.store.parts import FORMAT, Part
from mazekeeper.store.setup import Setup
from mazekeeper.store.text import refuse_newer
from mazekeeper.store.typed import Json, Model, blaming, read_toml, with_known_keys

Rules = TypeVar("Rules")
OURS = "ours"


def kept_rules(game: str) -> Path | None:
    """The family's file of house rules beside the settings, if there is one."""
    path = places.home() / f"{game}.toml"
    return path if path.is_file() else None


def _file_named(name: object, folder: Path) -> Path | None:
    if not isinstance(name, str) or name.strip().lower() == OURS:
        return None
    return folder / name.strip().replace("\\", "/")


@dataclass(frozen=True)
class HouseRules(Generic[Rules]):
    schema: type[Rules]  # a dataclass
    package: str | None = None  # has our rules.toml and parts; with none, the schema's defaults are ours
    parts: Mapping[str, type[Part]] = field(default_factory=dict)  # the keys that name a file
    no_surprises: Mapping[str, float] = field(default_factory=dict)
    earlier: Mapping[str, object] = field(default_factory=dict)  # for games saved before these keys were

    def _ours(self, name: str = "rules") -> Json:
        if not self.package:
            defaults: Any = self.schema()
            return asdict(defaults)
        return tomllib.loads((files(self.package) / f"{name}.toml").read_text("utf-8"))

    def _part(self, part: str, name: object, folder: Path) -> object:
        if not (path := _file_named(name, folder)):
            return self._ours(part) if isinstance(name, str) else name
        typed = json.loads(json.dumps(read_toml(path), default=str))
        refuse_newer(path, typed.get("format", FORMAT), FORMAT)
        with blaming(path):
            self.parts[part].model_validate(typed).built()
        return typed

    def _typed(self, file: Path | None, known: Json) -> Json:
        with blaming(file):
            return with_known_keys(read_toml(file), known) if file else {}

    def files_read(self, file: Path | None) -> list[Path]:
        """The family's file, and the map and the deck that it names. Raises Unusable."""
        if not file:
            return []
        typed = self._typed(file, self._ours())
        return [file, *filter(None, (_file_named(typed.get(part), file.parent) for part in self.parts))]

    def written(self, setup: Setup) -> Json:
        """Every rule that a game goes by. One that has none yet is new."""
        return self._ours() | ({**self.earlier, **setup.rules} if setup.rules else {})

    def chosen(self, setup: Setup, file: Path | None, twist: Mapping[str, object]) -> Setup:
        """With all its rules written out, as a saved game keeps them. Raises Unusable.

        The family's file outranks an adventure's `twist`.
        """
        rules = self.written(setup)
        rules |= {**twist, **self._typed(file, rules)}
        rules |= {part: self._part(part, rules[part], file.parent if file else Path()) for part in self.parts}
        return setup.model_copy(update={"rules": rules})

    def twisted(self, twist: Mapping[str, object]) -> Mapping[str, object]:
        """An adventure's rules under their right keys. Raises a ValueError if they make no game."""
        rules = with_known_keys(twist, self._ours())
        TypeAdapter(self.schema).validate_python(self._ours() | rules)
        return rules

    def of(self, setup: Setup) -> Rules:
        """Raises a ValueError."""
        return TypeAdapter(self.schema).validate_python(self.written(setup))

    def part_of(self, setup: Setup, model: type[Model]) -> Model:
        """The map or the deck. Raises a ValueError."""
        (name,) = (name for name, part in self.parts.items() if part is model)
        typed = self._part(name, setup.rules.get(name, OURS), Path())
        return TypeAdapter(dict[str, model]).validate_python({name: typed})[name]  # type: ignore[valid-type]
