"""Which line is being said, and which come next. It keeps no clock of its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from book.lines import Line, Weight

SAID_AGAIN_AFTER = 3.0  # seconds of quiet after `repeat` has stopped an order or a reward


class Mouth(Protocol):
    """Where lines go. It must never block."""

    volume: float

    def say(self, line: Line, t: float) -> None: ...

    def hush(self, t: float) -> None: ...

    def rustle(self) -> None:
        """Let a press be heard that cannot be answered yet."""

    def finished(self, t: float) -> bool: ...


class Captions:
    """A mouth with no sound. A line lasts as long as its text takes to say."""

    volume = 1.0

    def __init__(self) -> None:
        self._until = 0.0

    def say(self, line: Line, t: float) -> None:
        self._until = t + line.seconds

    def hush(self, t: float) -> None:
        self._until = t

    def rustle(self) -> None:
        pass

    def finished(self, t: float) -> bool:
        return t >= self._until


class Speech:
    def __init__(self, mouth: Mouth, heard: Callable[[Line], None] = lambda _: None) -> None:
        """`heard` is told of each line that is said to its end."""
        self.mouth, self._heard = mouth, heard
        self.current: Line | None = None
        self.quiet_since = 0.0
        self._queue: list[Line] = []
        self._not_before = 0.0
        self._now = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.current or self._queue)

    @property
    def newest(self) -> Line | None:
        """The last of the lines that wait for their turn."""
        return self._queue[-1] if self._queue else None

    @property
    def unsaid(self) -> list[Line]:
        """The lines that have yet to be said to their end."""
        return [self.current, *self._queue] if self.current else self._queue

    def add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.weight is not Weight.CHATTER:
                self._drop(lambda other: other.weight is Weight.CHATTER)
                self._queue.insert(0 if line.weight is Weight.URGENT else len(self._queue), line)
            elif not self.busy:
                self._queue.append(line)

    def answer(self, lines: Iterable[Line]) -> None:
        """Say these at once. Of all that was being said, only orders and rewards come back."""
        lines = list(lines)
        again = {line.text for line in lines}
        kept = [
            line.put_off(begun=line is self.current)
            for line in self.unsaid
            if line.weight is Weight.BINDING or (line.weight is Weight.URGENT and line.text not in again)
        ]
        self.silence()
        self._queue, self._not_before = lines + kept, 0.0

    def repeat(self, lines: Sequence[Line]) -> None:
        """In silence. An order or a reward that was due again anyway comes now, and as it would have."""
        due = {line.bare: line for line in self._queue if line.bare in {other.bare for other in lines}}
        self._queue = [line for line in self._queue if line is not due.get(line.bare)]
        self.answer(due.get(line.bare, line.asked_again()) for line in lines)

    def stop(self) -> None:
        """Jump from an introduction to what follows it, or else fall silent."""
        if self.current and self.current.topic == "introduction":
            self.drop("introduction")
        else:
            self.answer([])
            self._queue = [line for line in self._queue if line.weight is Weight.BINDING]
            self._not_before = self._now + SAID_AGAIN_AFTER

    def silence(self) -> None:
        self._drop(lambda _: True)

    def drop_orders(self) -> None:
        self._drop(lambda line: line.weight is Weight.BINDING)

    def drop(self, *topics: str) -> None:
        self._drop(lambda line: line.topic in topics)

    def _drop(self, stale: Callable[[Line], bool]) -> None:
        self._queue = [line for line in self._queue if not stale(line)]
        if self.current and stale(self.current):
            self.mouth.hush(self._now)
            self.current, self.quiet_since = None, self._now

    def at(self, t: float) -> None:
        self._now = t
        if self.current and self.mouth.finished(t):
            self._heard(self.current)
            self.current, self.quiet_since = None, t

    def begin_next(self) -> Line | None:
        """The line that starts now, if one does."""
        if self.current or not self._queue or self._now < self._not_before:
            return None
        self.current = self._queue.pop(0)
        self.mouth.say(self.current, self._now)
        return self.current
