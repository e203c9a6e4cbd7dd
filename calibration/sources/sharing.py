"""Each camera is opened once, however many want its pictures.

Under DirectShow, two captures of one webcam are the same stream, and closing either stops both.
Elsewhere the second is refused, as it is by camera apps that serve one viewer.
"""

import atexit
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Protocol

from common.arrays import Picture
from common.errors import Unusable

CLOSEST_FRAMES = 0.09  # seconds; looking more often than this gains nothing
POLL = 0.05  # seconds
LONGEST_CLOSING = 1.5  # seconds for which the last to leave waits for a live camera to close
LONGEST_EXIT = 6.0  # seconds; longer than a stream's time-out
Post = Callable[[Picture], None]


class Absent(Unusable):
    """A camera that does not answer now, and may yet come."""


class Source(Protocol):
    @property
    def claims(self) -> frozenset[object]:
        """What it occupies while it is open. Two sources with a claim in common are never open at once."""

    def pictures(self, stop: threading.Event) -> Generator[Picture, None, None]:
        """Raises Unusable, with the cause and the mend, when no more will come."""


class _Reader(threading.Thread):
    """Opens, reads and closes on one thread, as DirectShow's COM objects expect."""

    def __init__(self, source: Source, post: Post) -> None:
        super().__init__(name="camera", daemon=True)
        self.source, self.posts = source, [post]
        self.closing = threading.Event()
        self.live = False
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with closing(self.source.pictures(self.closing)) as pictures:
                for picture in pictures:
                    if self.closing.is_set():
                        return
                    self.live = True
                    for post in self.posts[:]:
                        post(picture)
        except Exception as error:
            self.error = error


_readers: list[_Reader] = []
_lock = threading.Lock()


@atexit.register
def _close_all() -> None:
    """A thread that comes back from OpenCV while Python is shutting down aborts the process."""
    for reader in _readers[:]:
        reader.closing.set()
        reader.join(LONGEST_EXIT)


def _joined(source: Source, post: Post) -> _Reader | None:
    """None while another has yet to close. One that holds a claim by an outdated number is told to."""
    with _lock:
        _readers[:] = [reader for reader in _readers if reader.is_alive()]
        holders = [reader for reader in _readers if reader.source.claims & source.claims]
        for reader in holders:
            if reader.source == source and not reader.closing.is_set():
                reader.posts.append(post)
                return reader
            reader.closing.set()
        if holders:
            return None
        _readers.append(reader := _Reader(source, post))
        reader.start()
        return reader


def follow(source: Source, post: Post, enough: Callable[[], bool]) -> None:
    """Have each picture posted, until `enough`, or until the source is closed. Raises what it raises."""
    while not (reader := _joined(source, post)):
        if enough():
            return
        time.sleep(POLL)
    try:
        while reader.is_alive() and not enough():
            reader.join(POLL)
        if reader.error:
            raise reader.error
    finally:
        with _lock:
            reader.posts.remove(post)
            if last := not reader.posts:
                reader.closing.set()
        if last and reader.live:
            reader.join(LONGEST_CLOSING)
