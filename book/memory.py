"""What the book knows of the family. It outlasts a change of language or manner."""

from collections import Counter

from book.lines import Line


class Memory:
    def __init__(self, played_before: bool = False) -> None:
        self.played_before = played_before  # this game, to its end
        self._tellings: Counter[str] = Counter()

    def hear(self, line: Line) -> None:
        """Called when a line begins, and again if it is heard to its end."""
        self._tellings[line.aside] += 1

    def settle(self, aside: str) -> None:
        """Its moment has passed."""
        self._tellings[aside] += 2

    def has_told(self, aside: str) -> bool:
        """An aside that is cut off gets one more try."""
        return self._tellings[aside] >= 2
