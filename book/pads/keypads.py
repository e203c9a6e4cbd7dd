"""Keypads and keyboards read through Linux's evdev, for a machine with no terminal.

The records are read directly: the evdev package needs a compiler, and this needs three numbers.
"""

import os
import select
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from book.pads.layout import BOUNCE

RECORD = struct.Struct("llHHi")  # struct input_event: seconds, microseconds, type, code, value
EV_KEY, DOWN = 1, 1  # a key that is held repeats with the value 2
LOOK_EVERY = 0.25  # seconds, for a pad that is plugged in
ROWS = {2: "1234567890-=", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm", 71: "789-456+1230."}
# By place, as linux/input-event-codes.h numbers them, so Num Lock makes no difference.
KEYS = {first + i: key for first, row in ROWS.items() for i, key in enumerate(row)}
KEYS |= {28: "\n", 55: "*", 57: " ", 96: "\n", 98: "/"}


def folder() -> Path:
    return Path(os.environ.get("MAZEKEEPER_INPUT") or "/dev/input")


class _Keypads:
    def __init__(self, pressed: Callable[[str], None], changed: Callable[[str | None], None]) -> None:
        self._pressed, self._changed = pressed, changed
        self.open: dict[int, Path] = {}
        self._last: tuple[str, float] = "", 0.0

    def find(self) -> None:
        if sys.platform == "linux":
            for path in set(folder().glob("event*")) - set(self.open.values()):
                with suppress(OSError):
                    self.open[os.open(path, os.O_RDONLY | os.O_NONBLOCK)] = path
                    self._changed(path.name)

    def read(self, device: int) -> None:
        try:
            data = os.read(device, 64 * RECORD.size)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            os.close(device)
            del self.open[device]
            self._changed(None)
        for *_, kind, code, value in RECORD.iter_unpack(data[: len(data) - len(data) % RECORD.size]):
            if (kind, value) == (EV_KEY, DOWN) and code in KEYS:
                (last, at), self._last = self._last, (KEYS[code], time.monotonic())
                if last != KEYS[code] or self._last[1] - at >= BOUNCE:
                    self._pressed(KEYS[code])


@contextmanager
def keypad_keys(pressed: Callable[[str], None], changed: Callable[[str | None], None]) -> Iterator[None]:
    """`changed` gets a device's name when it comes, and None when one goes."""
    pads, stop = _Keypads(pressed, changed), threading.Event()

    def listen() -> None:
        while not stop.is_set():
            pads.find()
            if not pads.open:
                stop.wait(LOOK_EVERY)
                continue
            for device in select.select(list(pads.open), [], [], LOOK_EVERY)[0]:
                pads.read(device)
        for device in pads.open:
            os.close(device)

    thread = threading.Thread(target=listen, name="keypads", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(1)
