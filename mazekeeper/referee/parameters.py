"""Every number of the referee that is set by hand. Those that can be fitted are in `maze/fitted.json`.

Costs and margins are natural log-odds: a cost of 3 makes a history 20 times less likely.
"""

from typing import Any

from pydantic import BaseModel, Field


def _between(least: float, usual: float, most: float, description: str) -> Any:
    return Field(usual, ge=least, le=most, description=description)


class Parameters(BaseModel, frozen=True, validate_default=True):
    # The policy: seconds for which a thing must last, and margins by which a history must lead.
    before_foul: float = _between(0.5, 0.9, 2, "Seconds for which a foul is seen: one, less a frame.")
    before_question: float = _between(1, 3, 10, "Seconds of a board that is not understood, before asking.")
    before_advice: float = _between(3, 8, 30, "Seconds for which what matters is hidden, before saying so.")
    before_first_advice: float = _between(1, 2, 8, "The same, until the board has been seen.")
    before_going_on: float = _between(5, 15, 60, "Seconds with no answer, before making do with what shows.")
    to_accuse: float = _between(0, 5, 10, "A foul must lead every lawful history by this.")
    to_revise: float = _between(0, 2, 6, "A history must lead by this to change what is on record.")
    tie: float = _between(0.01, 0.3, 1, "What staying put, and agreeing with the record, each count for.")

    # The model: what each thing that can happen costs a history.
    push: float = _between(2, 5, 10, "A push. A second between two views costs twice that, and so on.")
    walk: float = _between(0, 2.5, 6, "A pawn's walk or its beginning off a corner, or obeying an order.")
    lift_out_of_turn: float = _between(0, 4, 8, "Lifting a pawn that has no walk to make.")
    out_of_sight: float = _between(0, 2.5, 6, "A pawn's being nowhere to be seen.")
    foul: float = _between(2, 5, 10, "Any foul.")
    lost: float = _between(10, 26, 60, "Tiles that have been laid afresh.")

    # The likelihood and the running estimates.
    strongest: float = _between(4, 11, 15, "The most that one cell of one view can say.")
    firm: float = _between(2, 4, 8, "How sure a tile is that is known only from the record.")
    learning: float = _between(0.05, 0.2, 0.5, "The share of a habit that each view replaces.")

    # The reader's log-odds of a card or gems.
    thing_there: float = _between(0, 1.5, 5, "Above this it lies on the tile.")
    thing_gone: float = _between(-6, -3.5, 0, "Below this it does not.")
    card_under_pawn: float = _between(-9, -5.5, -3, "The same, for a card on which a pawn may be standing.")
    card_plainly_gone: float = _between(-9, -7, -5, "Below this it needs no second reading.")

    # How far the decoders look.
    most_pushes: int = _between(1, 3, 3, "Between two views.")
    most_runs: int = _between(1, 6, 20, "Runs of pushes for which the pawns are followed, in one view.")
    most_moves: int = _between(1, 8, 20, "On a map, between two views.")
    most_undos: int = _between(1, 12, 50, "In a row, before any of which the board may still lie.")


PARAMETERS = Parameters()
