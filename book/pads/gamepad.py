"""Gamepads and arcade encoders, by way of a child process."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from book.pads.layout import BOUNCE

WATCHER = (sys.executable, "-P", "-m", "book.pads.joysticks")


@contextmanager
def gamepad_keys(
    pressed: Callable[[str], None], changed: Callable[[str | None], None], command: Sequence[str] = WATCHER
) -> Iterator[None]:
    """`pressed` gets names like "button 3"; `changed` gets a pad's name, or None when one goes."""

    def listen() -> None:
        assert child.stdout
        last, last_at = "", 0.0
        for line in map(str.strip, child.stdout):
            kind, _, name = line.partition(" ")
            if kind in ("attached", "detached"):
                changed(name or None)
                continue
            if line != last or time.monotonic() - last_at >= BOUNCE:
                pressed(line)
            last, last_at = line, time.monotonic()

    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, errors="replace"
    ) as child:
        thread = threading.Thread(target=listen, name="gamepad", daemon=True)
        thread.start()
        try:
            yield
        finally:
            child.kill()
            thread.join(1)
