"""The camera's worker and the eye's: the newest frame in, observations out."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from calibration.sources.cameras import LENT, LONGEST_OPENING, PATIENCE, Feed, Photos
from calibration.sources.sharing import CLOSEST_FRAMES
from calibration.sources.webcams import Attendant
from common.arrays import Picture
from common.runtime import runtime_fault
from mazekeeper.session.inputs import Device, Input
from mazekeeper.session.supervisor import Supervisor
from vision.eye import Eye


class Watch:
    """`look` needs a thread, and `attend` is to be called often on the main one."""

    def __init__(
        self, supervisor: Supervisor, clock: Callable[[], float], tell: Callable[[Input], None]
    ) -> None:
        self.eye: Eye[Any] = Eye()
        self.picture: Picture | None = None
        self.fault: str | None = None
        self.keen = False
        self.attend = Attendant()
        self._feed: Feed | None = None
        self._awaited: str | None = None
        self._awaited_since, self._blamed = 0.0, False
        self.on_frame: Callable[[float, Picture], None] = lambda t, picture: None
        self._supervisor, self._clock, self._tell = supervisor, clock, tell
        self._new_eye: Callable[[], Eye[Any]] = Eye
        self._filling, self._changing = ExitStack(), threading.Lock()

    @property
    def feed(self) -> Feed | None:
        """None too while any camera at all is looked for, which is no fault."""
        feed = self._feed
        return feed if feed and feed.name else None

    def use(self, feed: Feed | None) -> None:
        """Look through this camera from now on, and close the one before."""
        with self._changing:
            self._feed, self._awaited = feed, None
            self._filling.close()
            if feed:
                self._filling.enter_context(self._supervisor.running(Device.CAMERA, feed.fill))

    def afresh(self, new_eye: Callable[[], Eye[Any]]) -> None:
        """For another game. `new_eye` is called again if that eye crashes."""
        eye = new_eye()
        eye.outline = self.eye.outline
        self.eye, self._new_eye = eye, new_eye

    def forget_photo(self) -> None:
        """It is of a game that has been left."""
        if isinstance(feed := self._feed, Photos):
            feed.latest = None
            feed.newest(wait=0)

    def look(self, stop: threading.Event) -> None:
        seen_at = self._clock()
        while not stop.wait(max(seen_at + CLOSEST_FRAMES - self._clock(), 0 if self.feed else 0.1)):
            feed = self.feed
            picture = feed.newest(wait=0.1) if feed else None
            eye, t = self.eye, self._clock()  # in this order, so that no game's eye looks before that game
            if picture is not None:
                if isinstance(feed, Photos) and (picture is not self.picture or not eye.hand_held):
                    eye.move()
                seen_at, self.picture, self.fault = t, picture, runtime_fault()
                if not self.fault:
                    self._look_at(eye, picture, t)
            elif t - seen_at > PATIENCE:
                self._miss(feed, t)

    def _miss(self, feed: Feed | None, t: float) -> None:
        """A fault is worded once for each camera, as every change of it is announced."""
        if isinstance(feed, Photos):
            self.picture = self.fault = None
            return
        name, cause = (feed.name, feed.fault) if feed else (None, None)
        if name != self._awaited:
            self._awaited, self._awaited_since, self._blamed = name, t, False
        opens = name is not None and name not in LENT  # a phone may take its time
        overdue = cause or t - self._awaited_since > LONGEST_OPENING if opens else self.fault
        if self.picture is not None or (overdue and not (self.fault and self._blamed)):
            fault = f"no picture is coming from {name or 'any camera'}. {cause or ''}".rstrip(". ")
            self.picture, self.fault, self._blamed = None, fault, True

    def _look_at(self, eye: Eye[Any], picture: Picture, t: float) -> None:
        self.on_frame(t, picture)
        try:
            observation = eye.look(picture, t, self.keen)
        except Exception:
            self.afresh(self._new_eye)  # what it remembers may be the cause
            raise
        if observation and eye is self.eye:
            self._tell(observation)
