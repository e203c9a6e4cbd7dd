"""The stories of the Electronic game. Each is a TOML file: a twist on the rules, and its lines."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from engine.core.value import Value

OURS = "wizard", "winter", "friends", "parcels", "birthday"  # in the order in which they are offered
FIRST = OURS[0]
# The page shows the first two. Grimelda speaks those that `Story` gives her, and the wizard the rest.
PARTS = (
    "title",
    "about",
    "opening",
    "plan",
    "twist",
    "smug",
    "middle",
    "worried",
    "desperate",
    "freed",
    "farewell",
)


class Adventure(Value):
    name: str
    rules: Mapping[str, object]  # laid over the house rules
    texts: Mapping[str, Mapping[str, str | Sequence[str]]]  # by language, and then by part

    def told_in(self, language: str) -> dict[str, str | Sequence[str]]:
        """A part that it lacks in this language comes from another, or else from the first adventure."""
        first, named = ours(FIRST).texts, {"title": self.name, "about": ""}
        layers = (
            first.get(language, first["en"]),
            named,
            *reversed([*self.texts.values()]),
            self.texts.get(language, {}),
        )
        return {part: text for layer in layers for part, text in layer.items()}

    def heading(self, part: str, language: str) -> str:
        """Its `title`, or what it is `about`."""
        text = self.told_in(language)[part]
        return text if isinstance(text, str) else text[0]


@cache
def ours(name: str) -> Adventure:
    typed = tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
    del typed["format"]
    return Adventure(name, typed.pop("rules", {}), typed)


def after(name: str | None, adventures: Sequence[str]) -> str:
    """The one to offer next."""
    return adventures[(adventures.index(name) + 1) % len(adventures)] if name in adventures else FIRST
