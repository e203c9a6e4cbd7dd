"""The book's words. A language is one TOML file in this folder."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze.electronic.state import DUNGEON, OBJECTS
from engine.maze.pictures import TREASURES


def languages() -> list[str]:
    names = (entry.name for entry in files(__name__).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


TALKATIVE = ("quiet", "normal", "chatty")
SCARY = ("kind", "normal", "spooky")
DWELLERS_ANSWERS = ("introduction", "thanks", "wish", "wish-again", "reward-chest")
WIZARDS_ANSWERS = (
    "menu",
    "reward-mission",
    "knock",
    "treasure",
    "refused-shift-first",
    "refused-dweller-first",
)


@dataclass(frozen=True)
class Manner:
    talkative: str = "normal"
    scary: str = "normal"
    names: Mapping[str, str] = field(default_factory=dict)  # the players', by colour


class Word:
    """A word and its forms. In a line, `{dweller}` is the plain form and `{dweller:to}` another."""

    def __init__(self, forms: str | Mapping[str, str]) -> None:
        self._forms = {"plain": forms} if isinstance(forms, str) else forms

    def __format__(self, form: str) -> str:
        return self._forms.get(form) or self._forms["plain"]


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


def filled(wording: str, facts: Mapping[str, object]) -> str:
    return re.sub(r"(^|[.!?] )(\w)", lambda found: found[1] + found[2].upper(), wording.format(**facts))


@cache
def _read(language: str) -> Mapping[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))


class Script:
    def __init__(
        self, language: str = "en", box: str = "electronic", seed: int = 0, manner: Manner | None = None
    ) -> None:
        self.language, self.box, self.manner = language, box, manner or Manner()
        self._data = _read(language)
        self._words = self._data["words"] | self._data["boxes"].get(box, {}).get("words", {})
        self._lines = self._data["lines"] | self._data["boxes"].get(box, {}).get("lines", {})
        self._chance = Chance(seed)
        self._uses: Counter[str] = Counter()

    def with_chapter(self, name: str) -> Self:
        """Some games have a chapter of words and lines, which stand in for the common ones."""
        chapter = self._data["chapters"][name]
        self._words |= chapter["words"]
        return self.with_lines(chapter["lines"])

    def with_lines(self, lines: Mapping[str, str | list[str]]) -> Self:
        self._lines |= lines
        return self

    @property
    def voices(self) -> Mapping[str, str]:
        """The Piper voices for low and for high characters, and the system voice's language."""
        return dict(self._data["voices"])

    @property
    def set_up(self) -> list[str]:
        return list(self._data["boxes"][self.box]["set-up"])

    @cached_property
    def names(self) -> dict[str, str]:
        """What the characters and objects are called, in this language and on this box."""
        return {
            name: format(self.word(name))
            for name in (*DWELLERS, DUNGEON, "wizard", "witch", *OBJECTS, *TREASURES)
        }

    @cached_property
    def forms(self) -> dict[str, Mapping[str, str]]:
        """Those of the `names` that have other forms, such as "acc"."""
        return {name: forms for name in self.names if not isinstance(forms := self._words[name], str)}

    def knows(self, name: str) -> bool:
        return name in self._words

    def word(self, name: str) -> Word:
        """A colour stands for its player, who may have given a name."""
        return Word(self.manner.names.get(name) or self._words[name])

    def plain(self, name: str) -> Word:
        return Word(self._words[name])

    def wordings(self, key: str, speaker: str = "wizard") -> list[str]:
        """A character's own wordings of a line or, failing those, the common ones."""
        own = self._data.get(speaker, {})
        found = own.get(self.manner.scary, {}).get(key) or own.get(key) or self._lines[key]
        return [found] if isinstance(found, str) else list(found)

    def wording(self, key: str, speaker: str = "wizard") -> str:
        """The wordings come round in a shuffled order, so none is heard twice running."""
        name = f"{speaker} {key}"
        wordings = self._chance.shuffled(self.wordings(key, speaker), name)
        self._uses[name] += 1
        return wordings[self._uses[name] % len(wordings)]

    def line(self, key: str, speaker: str = "wizard", **facts: object) -> str:
        return filled(self.wording(key, speaker), facts)

    def unprompted(self) -> Iterator[str]:
        """The wizard's wordings that need no facts."""
        texts = (text for key in self._data["lines"] for text in self.wordings(key))
        return (text for text in (*texts, *self.set_up) if "{" not in text)

    def first_words(self) -> Iterator[tuple[str, str]]:
        """The speakers and first sentences of the usual answers to a press, to be made ahead."""
        answers = [(dweller, key) for key in DWELLERS_ANSWERS for dweller in DWELLERS]
        for speaker, key in [*answers, *(("wizard", key) for key in WIZARDS_ANSWERS)]:
            for wording in self.wordings(key, speaker):
                if "{" not in (first := sentences(wording)[0]):
                    yield speaker, first

    def phrase(self, key: str, **facts: object) -> Word:
        """A part of a line."""
        forms = self._words[key]
        forms = {"plain": forms} if isinstance(forms, str) else forms
        return Word({form: text.format(**facts) for form, text in forms.items()})

    def counted(self, count: int, noun: str) -> Word:
        numbers = self._words["numbers"]
        number = numbers[count] if 0 <= count < len(numbers) else count
        return self.phrase(f"one-{noun}" if count == 1 else f"many-{noun}", count=number)

    def listed(self, words: list[Word]) -> Word:
        *most, last = map(format, words)
        return self.phrase("and", most=", ".join(most), last=last) if most else words[0]
