"""The loudspeaker. Speech is made on a thread and played by a process, so the game never waits."""

import re
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue

import numpy as np

from book.lines import Line
from book.sound.player import HEADER, NO_SPEAKER
from book.sound.voices import Voice
from book.sound.waves import Sound
from book.speech import Captions

PLAYER = (sys.executable, "-P", "-m", "book.sound.player")
RETRY = (1.0, 2.0, 4.0, 8.0)  # seconds between tries to open a speaker that has gone
SENTENCE_END = re.compile(r"(?<=[.!?]) ")
LONGEST_DELAY = 20.0  # a line that runs so far over its time is given up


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


class Speaker(Captions):
    """While there is no speaker, or no voice, lines are timed as captions."""

    def __init__(self, voice: Voice | None, changed: Callable[[str | None], None]) -> None:
        super().__init__()
        self._speak = lru_cache(maxsize=96)(voice.speak) if voice else None
        self.muted = False  # while a page speaks instead; the silence keeps the time
        self._output = Output(changed)
        self._orders: SimpleQueue[tuple[int, Line] | None] = SimpleQueue()
        self._turn = threading.Lock()  # so that no sentence slips in after a hush
        self._serial = self._voiced = self._mute = 0  # the latest line given, made, and found soundless
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
        self._thread.start()

    def say(self, line: Line, t: float) -> None:
        super().say(line, t)
        self._serial += 1
        self._orders.put((self._serial, line))

    def hush(self, t: float) -> None:
        super().hush(t)
        with self._turn:
            self._serial += 1
            self._output.play(np.zeros(0, np.float32))

    def finished(self, t: float) -> bool:
        if not self._output.working or self._mute == self._serial:
            return super().finished(t)
        return (self._voiced == self._serial and self._output.silent) or super().finished(t - LONGEST_DELAY)

    def whole_line(self, speaker: str, text: str) -> Sound:
        """For another loudspeaker. It blocks."""
        sentences = (
            [self._speak(speaker, sentence) for sentence in SENTENCE_END.split(text)] if self._speak else []
        )
        return np.concatenate([np.zeros(0, np.float32), *sentences])

    def close(self) -> None:
        self._serial += 1
        self._orders.put(None)
        self._thread.join(5)
        self._output.close()

    def _work(self) -> None:
        self._output.settled.wait(4)
        while order := self._orders.get():
            self._voice(*order)

    def _voice(self, serial: int, line: Line) -> None:
        """Sentence by sentence, so that the first is heard while the rest are made."""
        heard = False
        for sentence in SENTENCE_END.split(line.text):
            if self._speak and self._output.working and serial == self._serial:
                sound = self._speak(line.speaker, sentence)
                with self._turn:
                    if len(sound) and serial == self._serial:
                        heard = True
                        self._output.play(sound * np.float32(0 if self.muted else self.volume))
        self._voiced, self._mute = serial, self._mute if heard else serial
