"""The eye's own thread: it takes the newest frame, and tells the loop what it sees."""

import threading
from collections.abc import Callable

from calibration.arrays import Picture
from calibration.cameras import PATIENCE, Feed
from mazekeeper.live.inputs import DeviceChanged, Input
from vision.eye import Eye

CLOSEST_FRAMES = 0.07  # seconds; looking more often than this gains nothing


class Watch:
    def __init__(self, feed: Feed, clock: Callable[[], float], tell: Callable[[Input], None]) -> None:
        self.feed, self.eye = feed, Eye()
        self.picture: Picture | None = None
        self.keen = False
        self.on_frame: Callable[[float, Picture], None] = lambda t, picture: None
        self._clock, self._tell = clock, tell
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="eye", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(5)

    def _watch(self) -> None:
        seen_at, lost = self._clock(), False
        while not self._stop.wait(seen_at + CLOSEST_FRAMES - self._clock()):
            picture, t = self.feed.newest(wait=0.2), self._clock()
            if picture is None:
                if not lost and t - seen_at > PATIENCE:
                    lost = True
                    self._tell(DeviceChanged(t, "camera", f"no picture is coming from {self.feed.name}"))
                continue
            if lost:
                self.eye.look_again()
                self._tell(DeviceChanged(t, "camera", None))
            seen_at, lost, self.picture = t, False, picture
            self.on_frame(t, picture)
            if glance := self.eye.look(picture, t, self.keen):
                self._tell(glance)
