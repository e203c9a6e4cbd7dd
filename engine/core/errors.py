"""One error for each way of breaking the rules."""

from dataclasses import replace
from typing import Any

from engine.core.events import Refused


class IllegalMove(Exception):
    """A move or a press that the rules forbid. `rule` is its name in records and in the script."""

    rule = "illegal"

    def __str__(self) -> str:
        return " ".join(filter(None, [f"{self.rule}: {super().__str__()}.", type(self).__doc__]))


class OutOfTurn(IllegalMove):
    """Another player's move, a walk before the shift, or a second shift in one turn."""

    rule = "out-of-turn"


class Reversal(IllegalMove):
    """The spare was pushed in at the closed arrow."""

    rule = "reversal"


class WrongTile(IllegalMove):
    """What was pushed in is not the spare, however it is turned."""

    rule = "wrong-tile"


class NoPath(IllegalMove):
    """No open path leads to where the pawn was put."""

    rule = "no-path"


class NothingToTakeBack(IllegalMove):
    """There is no open turn, or its pawn has walked."""

    rule = "nothing-to-take-back"


class Refusal(IllegalMove):
    """A press that the board or the rules contradict. `facts` are fields of the Refused event."""

    def __init__(self, **facts: Any) -> None:
        super().__init__(self.rule, facts)
        self._refused = Refused("", self.rule, **facts)

    def of(self, button: str) -> Refused:
        return replace(self._refused, button=button)


class GameOver(Refusal):
    rule = "game-over"


class TooHasty(Refusal):
    rule = "too-hasty"


class NotInThisGame(Refusal):
    rule = "not-in-this-game"


class ShiftFirst(Refusal):
    rule = "shift-first"


class MendFirst(Refusal):
    rule = "mend-first"


class DwellerElsewhere(Refusal):
    rule = "dweller-elsewhere"


class AnotherDweller(Refusal):
    rule = "another-dweller"


class NobodyLivesHere(Refusal):
    rule = "nobody-lives-here"


class DwellerFirst(Refusal):
    rule = "dweller-first"


class OneDelivery(Refusal):
    rule = "one-delivery"


class NoWish(Refusal):
    rule = "no-wish"


class EmptyHands(Refusal):
    rule = "empty-hands"


class WrongObject(Refusal):
    rule = "wrong-object"


class NoChest(Refusal):
    rule = "no-chest"


class NotOppositeCorner(Refusal):
    rule = "not-opposite-corner"


class MissionDone(Refusal):
    rule = "mission-done"


class NotHome(Refusal):
    rule = "not-home"


class OneTreasure(Refusal):
    rule = "one-treasure"


class NoTreasureHere(Refusal):
    rule = "no-treasure-here"


class NotYourTreasure(Refusal):
    rule = "not-your-treasure"


class AllFound(Refusal):
    rule = "all-found"


class TreasuresLeft(Refusal):
    rule = "treasures-left"
