"""One thing to be said."""

from dataclasses import dataclass
from enum import IntEnum


class Weight(IntEnum):
    CHATTER = 0  # only said into silence, and gives way to anything
    PLAIN = 1
    URGENT = 2  # goes to the front of the queue
    BINDING = 3  # an order or a reward: never dropped, and said again if cut off


@dataclass(frozen=True)
class Line:
    speaker: str
    text: str
    weight: Weight = Weight.PLAIN
    topic: str = ""  # lines are dropped by topic once what they describe is no longer true

    @property
    def seconds(self) -> float:
        """About how long it takes to say, or to read as a caption."""
        return 0.5 + 0.068 * len(self.text)
