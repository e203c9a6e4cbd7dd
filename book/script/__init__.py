"""The book's words. A language is one TOML file in this folder."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

from book.script.wordings import Word as Word
from book.script.wordings import filled, inserted, sentences, spelt_out
from engine.core.actions import DWELLERS
from engine.core.chance import Chance
from engine.maze.electronic.state import DUNGEON, OBJECTS
from engine.maze.pictures import GEM_BAGS, PARTS, TREASURES


def languages() -> list[str]:
    names = (entry.name for entry in files(__name__).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


Table = Mapping[str, object]  # a part of a language's file
TRIES = 30  # wordings that are looked at, for one that has not been heard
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
    pictures: Mapping[str, str] = field(default_factory=dict)  # the box's own names for them


@cache
def ours(language: str) -> Table:
    """English stands in for a language that is not among the `languages`."""
    language = language if language in languages() else "en"
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))


def _overlaid(under: Any, over: Any) -> Any:
    if not (isinstance(under, Mapping) and isinstance(over, Mapping)) or "plain" in over:
        return over
    return {**under, **{key: _overlaid(under.get(key), part) for key, part in over.items()}}


class Script:
    def __init__(
        self,
        language: str = "en",
        box: str = "electronic",
        seed: int = 0,
        manner: Manner | None = None,
        own: Table | None = None,
    ) -> None:
        """A family's `own` file of this language stands in for ours, line by line."""
        self.language, self.box, self.manner = language, box, manner or Manner()
        self._data = _overlaid(ours(language), own or {})
        self._words = self._data["words"] | self._data["boxes"].get(box, {}).get("words", {})
        self._lines = self._data["lines"] | self._data["boxes"].get(box, {}).get("lines", {})
        self._chance = Chance(seed)
        self._uses: Counter[str] = Counter()
        self._rename(self.manner.pictures)

    def _rename(self, pictures: Mapping[str, str]) -> None:
        self._words |= pictures
        if self.box == "classic":
            self._words |= {PARTS[picture]: name for picture, name in pictures.items() if picture in PARTS}
            if pictures.keys() & GEM_BAGS:
                self._words["bags"] = format(self.listed([self.word(picture) for picture in GEM_BAGS]))

    def is_renamed(self, picture: str) -> bool:
        return picture in self.manner.pictures

    def with_chapter(self, name: str) -> Self:
        """Some games have a chapter of words and lines, which stand in for the common ones."""
        chapter = self._data["chapters"][name]
        self._words |= chapter["words"]
        return self.with_lines(chapter["lines"])

    def with_lines(self, lines: Mapping[str, str | Sequence[str]]) -> Self:
        self._lines |= lines
        return self

    @property
    def voices(self) -> Mapping[str, str]:
        """The Piper voices for low and for high characters, and the system voice's language."""
        return dict(self._data["voices"])

    def set_up(self, **facts: object) -> list[str]:
        """The steps for the Electronic game on this box."""
        cast = {name: self.word(name) for name in self.names}
        return [filled(step, cast | facts) for step in self._data["boxes"][self.box]["set-up"]]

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

    def colour(self, name: str) -> Word:
        """Of any game's pawn."""
        return Word((self._data["chapters"]["maps"]["words"] | self._words).get(name, name))

    def plain(self, name: str) -> Word:
        return Word(self._words[name])

    def has(self, key: str) -> bool:
        return key in self._lines

    def written(self, key: str, speaker: str = "wizard") -> list[str]:
        """A character's own wordings of a line or, failing those, the common ones."""
        own = self._data.get(speaker, {})
        found = own.get(self.manner.scary, {}).get(key) or own.get(key) or self._lines[key]
        return [found] if isinstance(found, str) else list(found)

    def wordings(self, key: str, speaker: str = "wizard") -> list[str]:
        return [wording for each in self.written(key, speaker) for wording in spelt_out(each)]

    def wording(
        self, key: str, speaker: str = "wizard", staleness: Callable[[str], float] = lambda _: 0
    ) -> str:
        """The wordings come round in a shuffled order, but one that is stale gives way to a fresher one."""
        name = f"{speaker} {key}"
        written = self._chance.shuffled(self.written(key, speaker), name)
        self._uses[name] += 1
        tried: dict[str, float] = {}
        for turn in range(self._uses[name], self._uses[name] + TRIES):
            wording = self._chance.pick(spelt_out(written[turn % len(written)]), name, turn)
            if wording not in tried and not tried.setdefault(wording, staleness(wording)):
                break
        return min(tried, key=tried.__getitem__)

    def any_of(self, names: Sequence[str], count: int) -> list[str]:
        return self._chance.shuffled(names, "any of")[:count]

    def line(self, key: str, speaker: str = "wizard", **facts: object) -> str:
        return filled(self.wording(key, speaker), facts)

    def first_words(self) -> Iterator[tuple[str, str]]:
        """The speakers and first sentences of the usual answers to a press, to be made ahead."""
        answers = [(dweller, key) for key in DWELLERS_ANSWERS for dweller in DWELLERS]
        for speaker, key in [*answers, *(("wizard", key) for key in WIZARDS_ANSWERS)]:
            for wording in self.written(key, speaker):
                if set("{[").isdisjoint(first := sentences(wording)[0]):
                    yield speaker, first

    def phrase(self, key: str, **facts: object) -> Word:
        """A part of a line."""
        forms = self._words[key]
        forms = {"plain": forms} if isinstance(forms, str) else forms
        return Word({form: inserted(text, facts) for form, text in forms.items()})

    def counted(self, count: int, noun: str) -> Word:
        numbers = self._words["numbers"]
        number = numbers[count] if 0 <= count < len(numbers) else count
        return self.phrase(f"one-{noun}" if count == 1 else f"many-{noun}", count=number)

    def listed(self, words: list[Word]) -> Word:
        *most, last = map(format, words)
        return self.phrase("and", most=", ".join(most), last=last) if most else words[0]
