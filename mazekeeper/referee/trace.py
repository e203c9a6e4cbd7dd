"""A verdict's reasons, in words: the histories that were weighed, and their scores."""

from collections.abc import Sequence

from engine.core.events import Explained, Foul, WeighedHistory
from mazekeeper.referee.tracker import Explanation, Ranked

SHOWN = 6


def _verdict(explanation: Explanation) -> str:
    if not (objection := explanation.objection):
        return "lawful"
    rule = objection.rule if isinstance(objection, Foul) else objection.kind
    return " ".join(map(str, [rule, *filter(None, [objection.pawn]), *sorted(explanation.disputed)]))


def explained(ranking: Sequence[Ranked]) -> Explained:
    def weighed(score: float, explanation: Explanation) -> WeighedHistory:
        moves = [
            " ".join(map(str, [type(move).__name__, *vars(move).values()])) for move in explanation.moves
        ]
        return WeighedHistory(round(float(score - ranking[0].score), 1), moves, _verdict(explanation))

    return Explained([weighed(*ranked) for ranked in ranking[:SHOWN]])
