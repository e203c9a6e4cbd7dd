"""A small photo of each toy that stands in for a pawn, for the page. None is stored."""

import zlib
from typing import Any

from calibration.sources.pictures import jpeg
from engine.core.actions import Sight
from mazekeeper.session.inputs import Input
from mazekeeper.session.loop import Loop
from vision.eye import Eye
from vision.observation import Observation


class Portraits:
    def __init__(self, loop: Loop) -> None:
        self.jpegs: dict[str, bytes] = {}
        self._loop, self._looks = loop, dict[str, object]()
        self._view: Observation[Any] | None = None
        loop.watchers.append(self._see)

    def _see(self, happening: Input) -> None:
        if isinstance(happening, Observation):
            self._view = happening

    def marks(self, eye: Eye[Any]) -> dict[str, int]:
        """A number for each, which changes with it. Those that are lacking are taken from the latest view.

        That must be a view of the game as it stands, or another toy may be where this one belongs.
        """
        looks, view, self._view = self._loop.referee.notes.learnt.looks, self._view, None
        jpegs = {c: data for c, data in self.jpegs.items() if self._looks[c] == looks.get(c)}
        if view and not self._loop.paused and self._loop.referee.sight is Sight.CLEAR:
            pawns = self._loop.view.pawns
            for colour in (looks.keys() & pawns.keys()) - jpegs.keys():
                if (photo := eye.portrait(view, pawns[colour])) is not None:
                    jpegs[colour], self._looks[colour] = jpeg(photo), looks[colour]
        self.jpegs = jpegs
        return {colour: zlib.crc32(data) for colour, data in jpegs.items()}
