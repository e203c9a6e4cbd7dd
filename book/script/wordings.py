"""A wording has holes like {player}, and choices like [one way|another]."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from string import Formatter

CHOICE = re.compile(r"\[([^][]*)\]")


class Word:
    """A word and its forms. In a line, `{dweller}` is the plain form and `{dweller:to}` another."""

    def __init__(self, forms: str | Mapping[str, str]) -> None:
        self._forms = {"plain": forms} if isinstance(forms, str) else forms

    def __format__(self, form: str) -> str:
        return self._forms.get(form) or self._forms["plain"]


@lru_cache(maxsize=2000)
def spelt_out(wording: str) -> list[str]:
    """With its choices made in every way.

    >>> spelt_out("[Take|Have] it[, {player}|]!")
    ['Take it, {player}!', 'Take it!', 'Have it, {player}!', 'Have it!']
    """
    parts = (part.split("|") if i % 2 else [part] for i, part in enumerate(CHOICE.split(wording)))
    return list(map("".join, product(*parts)))


def holes(wording: str) -> set[str]:
    """Raises a ValueError for a brace with no partner."""
    return {name for _, name, _, _ in Formatter().parse(wording) if name is not None}


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


def inserted(wording: str, facts: Mapping[str, object]) -> str:
    return wording.format(
        **{name: it if isinstance(it, Word) else Word(str(it)) for name, it in facts.items()}
    )


def filled(wording: str, facts: Mapping[str, object]) -> str:
    return re.sub(r"(^|[.!?] )(\w)", lambda found: found[1] + found[2].upper(), inserted(wording, facts))
