"""The loudspeaker. Speech is made and played on a thread of its own, so the game never waits."""

import re
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from book.lines import Line
from book.sound.voices import Voice
from book.sound.waves import RATE, Sound, resampled
from book.speech import Captions

RETRY = 2.0  # seconds between tries to open a speaker that has gone
STALLED = 2.0  # a stream that asks for no sound for so long has gone
PORTAUDIO = "sudo apt install libportaudio2" if sys.platform == "linux" else "reinstall sounddevice"


class Output:
    """A stream that stays open, so that a Bluetooth speaker never sleeps through a first word."""

    def __init__(self) -> None:
        import sounddevice  # raises OSError without PortAudio

        self.waiting: deque[Sound] = deque()
        self._asked_at = time.monotonic()
        self._lock = threading.Lock()
        self._stream = sounddevice.OutputStream(
            channels=1, dtype="float32", latency=0.06, callback=self._fill
        )
        self._stream.start()

    @property
    def alive(self) -> bool:
        return bool(self._stream.active) and time.monotonic() - self._asked_at < STALLED

    def play(self, sound: Sound) -> None:
        self.waiting.append(resampled(sound, RATE, self._stream.samplerate))

    def hush(self) -> None:
        with self._lock:
            self.waiting.clear()

    def close(self) -> None:
        self._stream.close(ignore_errors=True)

    def _fill(self, out: Any, *_: object) -> None:
        self._asked_at = time.monotonic()
        out.fill(0)
        with self._lock:
            while len(out) and self.waiting:
                sound = self.waiting.popleft()
                out[: len(sound), 0] = sound[: len(out)]
                if len(sound) > len(out):
                    self.waiting.appendleft(sound[len(out) :])
                out = out[len(sound) :]


def open_output(again: bool = False) -> Output | str:
    """The default speaker, or what is wrong with it."""
    try:
        import sounddevice
    except OSError:
        return f"PortAudio is missing ({PORTAUDIO})"
    try:
        if again:  # PortAudio lists the devices only when it starts
            sounddevice._terminate()
            sounddevice._initialize()
        return Output()
    except sounddevice.PortAudioError:
        return "no speaker was found"


class Speaker(Captions):
    """While there is no speaker, or no voice, lines are timed as captions."""

    def __init__(self, voice: Voice | None, changed: Callable[[str | None], None]) -> None:
        """`changed` is told what is wrong with the speaker, and None when it is back."""
        super().__init__()
        self._speak = lru_cache(maxsize=96)(voice.speak) if voice else None
        self._changed = changed
        self._output: Output | None = None
        self._orders: SimpleQueue[tuple[int, Line] | None] = SimpleQueue()
        self._serial = self._voiced = self._mute = 0  # the latest line given, made, and found soundless
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    def say(self, line: Line, t: float) -> None:
        super().say(line, t)
        self._serial += 1
        self._orders.put((self._serial, line))

    def hush(self, t: float) -> None:
        super().hush(t)
        self._serial += 1
        if output := self._output:
            output.hush()

    def finished(self, t: float) -> bool:
        output = self._output
        if not output or self._mute == self._serial:
            return super().finished(t)
        return (self._voiced == self._serial and not output.waiting) or super().finished(t - 20)

    def close(self) -> None:
        self._serial += 1
        self._orders.put(None)
        self._thread.join(5)

    def _work(self) -> None:
        fault, tried_at = None, -RETRY
        while True:
            if self._output and not self._output.alive:
                gone, self._output = self._output, None
                gone.close()
            if not self._output and time.monotonic() - tried_at >= RETRY:
                opened, tried_at = open_output(again=tried_at > 0), time.monotonic()
                self._output, now = (None, opened) if isinstance(opened, str) else (opened, None)
                if now != fault:
                    self._changed(fault := now)
            try:
                order = self._orders.get(timeout=0.5)
            except Empty:
                continue
            if not order:
                break
            self._voice(*order)
        if self._output:
            self._output.close()

    def _voice(self, serial: int, line: Line) -> None:
        """Sentence by sentence, so that the first is heard while the rest are made."""
        heard = False
        for sentence in re.split(r"(?<=[.!?]) ", line.text):
            if self._speak and self._output and serial == self._serial:
                sound = self._speak(line.speaker, sentence)
                if len(sound) and serial == self._serial:
                    heard = True
                    self._output.play(sound * np.float32(self.volume))
        self._voiced, self._mute = serial, self._mute if heard else serial
