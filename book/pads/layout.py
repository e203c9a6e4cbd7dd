"""Which key is which button, and telling presses from bounces and auto-repeat."""

import time
from collections.abc import Callable, Mapping

from engine.core.actions import BUTTONS

DIGITS = dict(zip("1234567890+-", BUTTONS, strict=True))
# What a number pad sends with Num Lock off.
NUM_LOCK_OFF = dict(
    zip(
        ("end", "down", "page-down", "left", "middle", "right", "home", "up", "page-up", "insert"),
        BUTTONS,
        strict=False,
    )
)
GAMEPAD = {f"button {number}": button for number, button in enumerate(BUTTONS)}
STANDARD: Mapping[str, str] = DIGITS | NUM_LOCK_OFF | GAMEPAD | {"h": "hint", "?": "hint", "w": "wishes"}

BOUNCE = 0.13  # seconds; no finger presses one key twice as fast as this
REPEAT_DELAY = 1.0  # a held key starts to repeat within this


Pressed = Callable[[str], None]  # is told a key's name
Plugged = Callable[[str | None], None]  # is told a pad's name when it comes, and None when one goes


def steadied(pressed: Pressed) -> Pressed:
    """For a pad that tells each press once: only its bounces are left out."""
    last, last_at = "", 0.0

    def press(key: str) -> None:
        nonlocal last, last_at
        bounce = key == last and time.monotonic() - last_at < BOUNCE
        last, last_at = key, time.monotonic()
        if not bounce:
            pressed(key)

    return press


class Debouncer:
    """One press is one press, however long the key is held.

    A terminal shows no key going up. A held key comes once, and after a delay again and again,
    fast. So the same key soon after is held back for a moment, to see whether more follow.
    """

    def __init__(self) -> None:
        self._key: str | None = None
        self._at = 0.0
        self._held_back = False

    def feed(self, key: str | None, t: float) -> list[str]:
        """The presses that are now certain. Call it with None while no key comes."""
        gap = t - self._at
        if key == self._key and key and gap < BOUNCE:
            self._at, self._held_back = t, False
            return []
        presses = []
        if self._held_back and self._key and (key or gap >= BOUNCE):
            presses.append(self._key)
            self._held_back = False
        if key:
            self._held_back = key == self._key and gap < REPEAT_DELAY
            self._key, self._at = key, t
            presses += [] if self._held_back else [key]
        return presses
