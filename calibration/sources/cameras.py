"""Live frames from a webcam or a stream. Only the newest frame counts."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from os.path import exists
from pathlib import Path

import cv2

from calibration.sources.addresses import address_in, is_stream, shown
from calibration.sources.recordings import Frame, frames
from calibration.sources.sharing import Absent, Source, follow
from calibration.sources.streams import MALFORMED, Denied, Stream
from calibration.sources.webcams import (
    LIST_EVERY,
    NUMBER,
    Attendant,
    Webcam,
    pi_module_note,
    webcam_named,
    webcams,
)
from common.arrays import Picture
from common.errors import Unusable

OPENCV = f"OpenCV {cv2.__version__}"
PHONE = "phone"  # the name of the feed that a phone's browser posts to
BROWSER = "browser"  # and of the one from this computer's own browser
PHOTOS = "photo-a-turn"  # and of the one that shows the latest photo
LENT = PHONE, BROWSER, PHOTOS
FILE_NAME = re.compile(r"(.*\.(3gp|[a-z][a-z0-9]{1,4})|[.~]*[/\\].*|[a-z]:[/\\].*)", re.IGNORECASE)
# Seconds:
PATIENCE = 2.5  # without a new picture, before a camera counts as lost
LONGEST_OPENING = 12.0
RETRIES = 0.5, 1.0, 2.0  # between tries, as failures follow each other
RETRY_A_PASSWORD = 60.0
AGAIN = 0.2  # between showings of one photo


class Feed:
    """A letterbox that holds one picture; a newer one pushes the older out."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.source = name  # what opens it again, with any password
        self.fault: str | None = None  # why no picture is coming, and the mend, if that is known
        self.on_next_picture: Callable[[], None] | None = None
        self._picture: Picture | None = None
        self._arrived = threading.Condition()

    def fill(self, stop: threading.Event) -> None:
        """Post pictures until `stop`, on a thread of its own. A browser posts its own."""

    def post(self, picture: Picture) -> None:
        due, self.on_next_picture = self.on_next_picture, None
        if due:
            due()
        with self._arrived:
            self._picture, self.fault = picture, None
            self._arrived.notify()

    def newest(self, wait: float) -> Picture | None:
        """A picture not given before, if one comes within so many seconds."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._picture is not None, wait)
            picture, self._picture = self._picture, None
        return picture


class Photos(Feed):
    """For a table with no stand. Each photo is shown again and again, as by a camera, until the next."""

    def __init__(self) -> None:
        super().__init__(PHOTOS)
        self.latest: Picture | None = None

    def fill(self, stop: threading.Event) -> None:
        while not stop.wait(AGAIN):
            if (photo := self.latest) is not None:
                self.post(photo)


class Camera(Feed):
    """A webcam, by name or number, or a stream. It is looked for until it comes, and whenever it has gone."""

    def __init__(self, source: str) -> None:
        super().__init__(shown(source))
        self.source = source
        self._webcam: Webcam | None = None  # once it is known for certain
        self._others: set[tuple[str, str]] = set()  # the model and path of each that was there beside it
        self._arrivals: deque[float] = deque(maxlen=60)
        self.size = ""  # of its pictures, once one has come
        self._listed_at = 0.0

    @property
    def format(self) -> str:
        """The rate is measured, as DirectShow gives 0, and others give only what they were asked for."""
        times = list(self._arrivals)
        if len(times) < 2 or times[-1] == times[0]:
            return self.size
        return f"{self.size}, {(len(times) - 1) / (times[-1] - times[0]):.0f} frames a second"

    def post(self, picture: Picture) -> None:
        self.size = f"{picture.shape[1]} x {picture.shape[0]}"
        self._arrivals.append(time.monotonic())
        super().post(picture)

    def fill(self, stop: threading.Event) -> None:
        failures = 0
        while not stop.is_set():
            try:
                self._follow(stop.is_set)
            except Unusable as error:
                self.fault, failures = str(error), 1 if self._arrivals else min(failures + 1, len(RETRIES))
                stop.wait(RETRY_A_PASSWORD if isinstance(error, Denied) else RETRIES[failures - 1])

    def try_out(self, settle: float = 0, give_up: Callable[[], bool] = lambda: False) -> Picture:
        """A picture from so many seconds after its first. Raises Unusable, or Absent if it may yet come."""
        began, attend = time.monotonic(), Attendant()
        first: list[float] = []

        def enough() -> bool:
            first.extend([] if first else list(self._arrivals)[:1])
            return give_up() or time.monotonic() >= (first[0] + settle if first else began + LONGEST_OPENING)

        try:
            self._follow(enough)
            if (picture := self.newest(wait=0)) is None:
                raise Absent("No picture is coming from it.")
        except Unusable as error:
            attend()
            raise type(error)(f"camera {self.name}: it will not open. {error}") from None
        return picture

    def prepare(self, give_up: Callable[[], bool]) -> None:
        """Before each try to open it."""

    def _find(self) -> Source:
        """Without opening it. Raises Unusable."""
        if address := address_in(self.source):
            return Stream(address)
        if is_stream(self.source):
            raise Unusable(MALFORMED)
        there = webcams()
        if known := self._webcam:  # never its twin, nor one whose name holds its own
            alike = (each for each in there if each.model == known.model)
            webcam = next((each for each in alike if (each.model, each.path) not in self._others), None)
        else:
            webcam = webcam_named(self.source, there)
        if not webcam:
            names = ", ".join(f'"{each.name}"' for each in there)
            found = f"Plug it in, or choose another: {names}." if there else "No webcam is plugged in."
            raise Absent(found + pi_module_note())
        if self.name != webcam.name:
            self.name, self.fault = webcam.name, None
        if known or NUMBER.fullmatch(self.source) or self._is_named(webcam):
            self._webcam = webcam
            self._others = {(each.model, each.path) for each in there if each != webcam}
        return webcam

    def _follow(self, enough: Callable[[], bool]) -> None:
        self._arrivals.clear()
        self.prepare(enough)
        if enough():
            return
        source = self._find()
        follow(source, self.post, lambda: enough() or self._outdone(source))

    def _outdone(self, source: Source) -> bool:
        """Whether it was taken for a part of its name, and one with just that name has come since."""
        if self._webcam or isinstance(source, Stream) or time.monotonic() - self._listed_at < LIST_EVERY:
            return False
        self._listed_at = time.monotonic()
        return any(map(self._is_named, webcams()))

    def _is_named(self, webcam: Webcam) -> bool:
        return webcam.name.casefold() == self.source.strip().casefold()


class Playback(Feed):
    """A recording shown at its own pace, as if it were happening now."""

    def __init__(self, name: str, recording: Iterator[Frame]) -> None:
        super().__init__(name)
        self._recording = recording

    def fill(self, stop: threading.Event) -> None:
        began = None
        with suppress(Unusable):  # to the game, a recording that breaks off is a camera that is lost
            for t, picture in self._recording:
                began = began or time.monotonic() - t
                if stop.wait(began + t - time.monotonic()):
                    return
                self.post(picture.copy())


def feed_for(source: str) -> Feed:
    """A webcam's name or number, a stream's address, a video or a folder of frames. No camera is opened."""
    if source in LENT:
        return Photos() if source == PHOTOS else Feed(source)
    if NUMBER.fullmatch(source):
        return Camera(source)
    missing_file = (
        FILE_NAME.fullmatch(source) and not is_stream(source) and not webcam_named(source, webcams())
    )
    if exists(source) or missing_file:  # noqa: PTH110, as Path.exists may raise
        return Playback(source, frames(Path(source)))
    return Camera(source)


def open_feed(source: str) -> Feed:
    """The same, but a camera must give a picture now."""
    if isinstance(feed := feed_for(source), Camera):
        feed.try_out()
    return feed
