"""The ways in which a family can play at the sliding maze, and choosing them from the pad."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from book.adventures import Adventure, after
from book.script import Script
from engine.core.actions import BUTTONS
from engine.maze import COLOURS
from engine.maze.rules import MOST_HELP

SWITCHES = dict(zip(BUTTONS, ("short", "children", "together", "guests"), strict=False))
HANDICAPS = dict(zip(BUTTONS[4:], COLOURS, strict=False))


@dataclass(frozen=True)
class Ways:
    short: bool = False
    children: bool = False  # nobody has to walk home to win
    together: bool = False
    handicaps: Mapping[str, int] = field(default_factory=dict)
    book_deals: bool = False  # this and the next are for the classic game
    guests: bool = False  # the dwellers and Grimelda join in


@dataclass(frozen=True)
class Plan:
    """What the next game is to be. In one that has adventures, key 4 turns to the next of them."""

    ways: Ways
    adventure: str | None = None
    adventures: Sequence[Adventure] = ()

    @property
    def menu(self) -> str:
        return "ways-electronic" if self.adventure else "ways-classic"

    def pressed(self, button: str, script: Script) -> "tuple[Plan, str] | None":
        """The plan after this key, and the book's answer. None for a key that ends the choosing."""
        ways, switch = self.ways, SWITCHES.get(button)
        if switch == "guests" and self.adventure:
            known = {adventure.name: adventure for adventure in self.adventures}
            name = after(self.adventure, list(known))
            told = (known[name].heading(part, script.language).rstrip(".") for part in ("title", "about"))
            return replace(self, adventure=name), " ".join(f"{text}." for text in told if text)
        if switch:
            on = not getattr(ways, switch)
            ways = replace(ways, **{switch: on})  # type: ignore[arg-type]
            return replace(self, ways=ways), script.line(f"way-{switch}-{'on' if on else 'off'}")
        if colour := HANDICAPS.get(button):
            level = (ways.handicaps.get(colour, 0) + 1) % (MOST_HELP + 1)
            ways = replace(ways, handicaps={**ways.handicaps, colour: level})
            return replace(self, ways=ways), script.line(f"way-handicap-{level}", player=script.word(colour))
        return None
