"""Keeping the player's process running, and handing it sound."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from book.sound.player import HEADER, NO_SPEAKER
from book.sound.waves import Sound

PLAYER = (sys.executable, "-P", "-m", "book.sound.player")
RETRY = (1.0, 2.0, 4.0, 8.0)  # seconds between tries to open a speaker that has gone


class Output:
    """Keeps a player running. `changed` is told what is wrong, and None when all is well again."""

    def __init__(self, changed: Callable[[str | None], None]) -> None:
        self.settled = threading.Event()  # the first try to open the speaker is over
        self._changed = changed
        self._child: subprocess.Popen[bytes] | None = None
        self._sent = self._finished = 0
        self._closing = threading.Event()
        self._outbox: SimpleQueue[Sound | None] = SimpleQueue()
        self._threads = [
            threading.Thread(target=job, name="speaker", daemon=True) for job in (self._keep, self._send)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def working(self) -> bool:
        return self._child is not None

    @property
    def silent(self) -> bool:
        return self._outbox.empty() and self._finished >= self._sent

    def play(self, sound: Sound) -> None:
        """An empty sound hushes."""
        self._outbox.put(sound)

    def close(self) -> None:
        self._closing.set()
        self._outbox.put(None)
        if child := self._child:
            child.kill()
        for thread in self._threads:
            thread.join(2)

    def _send(self) -> None:
        while (sound := self._outbox.get()) is not None:
            if (child := self._child) and child.stdin:
                self._sent += 1
                with suppress(OSError, ValueError):
                    child.stdin.write(HEADER.pack(len(sound)) + sound.astype("<f4").tobytes())
                    child.stdin.flush()

    def _keep(self) -> None:
        fault, failures, pipe = None, 0, subprocess.PIPE
        while not self._closing.is_set():
            with (
                suppress(OSError),
                subprocess.Popen(PLAYER, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
            ):
                assert child.stdout
                news = child.stdout.readline().decode(errors="replace").strip() or NO_SPEAKER
                if news == "ready" and not self._closing.is_set():
                    self._sent = self._finished = failures = 0
                    self._child, news = child, "the speaker has gone"
                    self.settled.set()
                    if fault:
                        self._changed(fault := None)
                    for line in child.stdout:
                        self._finished = int(line) if line.strip().isdigit() else self._finished
                    self._child = None
                self.settled.set()
                if not fault and not self._closing.is_set():
                    self._changed(fault := news)
            self._closing.wait(RETRY[min(failures, len(RETRY) - 1)])
            failures += 1
