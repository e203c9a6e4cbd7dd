"""One thing to be said."""

from dataclasses import dataclass, replace
from enum import IntEnum

# The short sounds that may come before a line.
EFFECT_SECONDS = {
    **dict.fromkeys(("wizard", "giant", "dragon", "fairy", "unicorn", "gnome", "oops"), 0.35),
    **dict.fromkeys(("witch", "gems", "knock", "boing"), 0.5),
    "": 0.0,
    "page": 0.12,
    "magic": 0.8,
    "thunder": 1.4,
    "fanfare": 1.8,
}
UNDOING = "undone", "put-back"  # topics: what an undo changes, and how the tiles go back


class Weight(IntEnum):
    CHATTER = 0  # only said into silence, and gives way to anything
    PLAIN = 1
    URGENT = 2  # goes to the front of the queue
    BINDING = 3  # an order or a reward: never dropped, and recalled if cut off


@dataclass(frozen=True)
class Line:
    speaker: str
    text: str
    weight: Weight = Weight.PLAIN
    topic: str = ""  # lines are dropped by topic once what they describe is no longer true
    sound: str = ""
    aside: str = ""  # the name of a lesson or a part of the story, which is told once in a game
    counted: str = ""  # the text with its places given by counting tiles, for whoever asks again
    # What comes before an order or a reward, so that it is heard as given once and to one player...
    if_late: str = ""  # ...when something else was said first
    if_cut: str = ""  # ...when it had begun already
    lead_in: str = ""  # the one of these that the text now starts with

    def put_off(self, begun: bool) -> "Line":
        lead_in = self.if_cut if begun or self.lead_in == self.if_cut else self.if_late
        return replace(self, text=f"{lead_in} {self.bare}".lstrip(), lead_in=lead_in)

    def asked_again(self) -> "Line":
        return replace(self, text=f"{self.lead_in} {self.counted}".lstrip()) if self.counted else self

    @property
    def bare(self) -> str:
        return self.text.removeprefix(self.lead_in).lstrip()

    @property
    def seconds(self) -> float:
        """About how long it takes to say, or to read as a caption."""
        return EFFECT_SECONDS[self.sound] + 0.5 + 0.068 * len(self.text)
