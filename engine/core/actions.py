"""What can be done in any game."""

from enum import StrEnum

from engine.core.value import Value

DWELLERS = ("giant", "dragon", "fairy", "unicorn", "gnome")
BUTTONS = (*DWELLERS, "hand", "chest", "scroll", "castle", "repeat", "hint", "wishes")


class Action(Value):
    """Anything that can change a game: a move, a press, a correction."""

    @property
    def buttons(self) -> tuple[str, ...]:
        """The presses that would do the same, for a recording to keep."""
        return ()


class Sight(StrEnum):
    """How well the table is known at the moment of a press. Whatever is unknown is believed."""

    CLEAR = "clear"
    UNCLEAR = "unclear"  # whose turn it is, but not where the pawn stands
    BLIND = "blind"


class Press(Action):
    button: str
    sight: Sight = Sight.CLEAR
    overruling: bool = False
    hasty: bool = False  # one of a bout of presses, so it confirms nothing


class GiveTurn(Action):
    colour: str


class TimeUp(Action):
    """The second press of a pair did not come."""


class Restate(Action):
    """Put the position on record again, as after an undo or on resuming."""

    cause: str


class Stop(Action):
    """The input has ended."""
