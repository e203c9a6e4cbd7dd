"""A live game: devices on their own threads, one queue, and the loop on this thread."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from queue import Empty, SimpleQueue
from types import TracebackType
from typing import Self

from book.pads.gamepad import gamepad_keys
from book.pads.layout import STANDARD
from book.pads.terminal import terminal_keys
from book.sound.speaker import Speaker
from book.sound.voices import Voice
from calibration.cameras import Feed
from mazekeeper.live.inputs import DeviceChanged, Input, Pressed, Tick
from mazekeeper.live.loop import Loop
from mazekeeper.live.watch import Watch
from mazekeeper.store.recording import Recorder

TICK = 0.05


class LiveTable:
    """The devices outlive a game, so that the next one starts at once."""

    def __init__(self, voice: Voice | None, keys: Mapping[str, str]) -> None:
        self._voice, self._keys = voice, {**STANDARD, **keys}
        self._inbox: SimpleQueue[Input] = SimpleQueue()
        self._began = time.monotonic()
        self._devices = ExitStack()
        self.tell = self._inbox.put
        self.watch: Watch | None = None
        self.speaker_fault: str | None = None

    def __enter__(self) -> Self:
        self.speaker = self._devices.enter_context(closing(Speaker(self._voice, self._speaker_changed)))
        self._devices.enter_context(terminal_keys(self._key))
        self._devices.enter_context(gamepad_keys(self._key, self._pad_changed))
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._devices.close()

    def clock(self) -> float:
        return time.monotonic() - self._began

    def press(self, button: str) -> None:
        self.tell(Pressed(self.clock(), button))

    def _key(self, key: str) -> None:
        if button := self._keys.get(key):
            self.press(button)

    def _speaker_changed(self, fault: str | None) -> None:
        self.speaker_fault = fault
        self.tell(DeviceChanged(self.clock(), "speaker", fault))

    def _pad_changed(self, name: str | None) -> None:
        self.tell(DeviceChanged(self.clock(), "pad", None if name else "a pad was unplugged"))

    def play(
        self, loop: Loop, feed: Feed | None, show: Callable[[Loop], None], recorder: Recorder | None = None
    ) -> None:
        """Until the game is won or left. `show` is called after every input."""
        began = self.clock()
        self.watch = watch = Watch(feed, self.clock, self.tell) if feed else None
        if watch:
            if loop.view["tiles"]:
                watch.eye.expect(loop.view["tiles"])
            if recorder:
                watch.on_frame = lambda t, picture: recorder.frame(t - began, picture)
            watch.start()
        loop.handle(DeviceChanged(began, "speaker", self.speaker_fault))
        try:
            while not loop.over:
                try:
                    happening = self._inbox.get(timeout=TICK)
                except Empty:
                    happening = Tick(self.clock())
                if happening.t >= began:
                    if recorder and isinstance(happening, Pressed):
                        recorder.press(happening.t - began, happening.button)
                    loop.handle(happening)
                if watch:
                    watch.keen = loop.referee.keen
                show(loop)
        finally:
            if watch:
                watch.stop()
