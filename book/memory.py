"""What the book knows of the family: their earlier games, and what they have heard."""

import zlib
from collections import Counter
from collections.abc import Sequence

from book.lines import Line
from book.script.wordings import sentences
from engine.core.value import Value

MOST_HEARD = 2000  # sentences, which is a dozen games or more; an older one is as good as new


class Evening(Value):
    """A game that was played to its end."""

    id: str
    game: str
    players: Sequence[str]  # by name, where they gave one
    winner: str  # as the game has it
    name: str = ""  # the winner's
    adventure: str | None = None
    dweller: str | None = None  # to whom the last object was brought
    object: str | None = None


class Chronicle(Value):
    evenings: Sequence[Evening] = ()  # the oldest first
    heard: Sequence[int] = ()  # a checksum of each sentence, likewise

    @property
    def wins(self) -> Counter[str]:
        return Counter(evening.name for evening in self.evenings if evening.name)


def _checksum(sentence: str) -> int:
    return zlib.crc32(sentence.casefold().encode(errors="replace"))


class Memory:
    """It outlasts a change of language or manner."""

    def __init__(self, chronicle: Chronicle | None = None, game: str = "") -> None:
        self._tellings: Counter[str] = Counter()
        self.recall(chronicle or Chronicle(), game)

    def recall(self, chronicle: Chronicle, game: str) -> None:
        self.chronicle = chronicle
        self.played_before = any(evening.game == game for evening in chronicle.evenings)
        self._heard = {checksum: when for when, checksum in enumerate(chronicle.heard)}
        self._count = len(chronicle.heard)

    @property
    def heard(self) -> list[int]:
        return sorted(self._heard, key=self._heard.__getitem__)[-MOST_HEARD:]

    def hear(self, line: Line) -> None:
        """Called when a line begins, and again if it is heard to its end."""
        self._tellings[line.aside] += 1
        for sentence in sentences(line.text):
            self._heard[_checksum(sentence)] = self._count = self._count + 1

    def staleness(self, text: str) -> float:
        """The share of it that has been heard, and a trifle more the later that was."""
        times = ((len(sentence), self._heard.get(_checksum(sentence))) for sentence in sentences(text))
        return sum(length * (1 + when / 1e7) for length, when in times if when is not None) / max(
            len(text), 1
        )

    def settle(self, aside: str) -> None:
        """Its moment has passed."""
        self._tellings[aside] += 2

    def has_told(self, aside: str) -> bool:
        """An aside that is cut off gets one more try."""
        return self._tellings[aside] >= 2
