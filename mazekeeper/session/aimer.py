"""Advice on aiming the camera, spoken, for a table with no screen to show it."""

from mazekeeper.session.loop import Loop
from mazekeeper.session.watch import Watch

EVERY = 3.0  # seconds
SPOKEN = ("closer", "low", "steep", "focus", "glare")  # the referee itself says when it cannot see at all


class Aimer:
    """Until the first move, each fault is named once, when two looks in a row have shown it."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._looked_at = 0.0
        self._seen: list[str] = []
        self._told: set[str] = set()

    def __call__(self, loop: Loop) -> None:
        picture, eye = self._watch.picture, self._watch.eye
        if loop.match.checkpoints or loop.t - self._looked_at < EVERY or picture is None or not eye.on_board:
            return
        before, self._seen, self._looked_at = self._seen, eye.advice(picture), loop.t
        for fault in SPOKEN:
            if fault in before and fault in self._seen and fault not in self._told:
                self._told.add(fault)
                loop.book.mention(f"aim-{fault}", "opening")
