"""The loudspeaker. Speech is made on a thread and played by a process, so the game never waits."""

import threading
from collections.abc import Iterable
from functools import lru_cache
from queue import Empty, SimpleQueue

import numpy as np

from book.lines import Line
from book.script.wordings import sentences
from book.sound.effects import effect
from book.sound.output import OPENING, Output
from book.sound.voices import Voice
from book.sound.waves import Sound
from book.speech import Captions

LONGEST_DELAY = 20.0  # a line that runs so far over its time is given up
BREATHER = 0.15  # seconds between sentences that are made ahead, so that the eye is not starved


class Speaker(Captions):
    """`work` needs a thread. While there is no speaker, or no voice, lines are timed as captions."""

    def __init__(self, voice: Voice | None, output: Output) -> None:
        super().__init__()
        self.muted = False  # while a page speaks instead; the silence keeps the time
        self._output = output
        self._orders: SimpleQueue[tuple[int, Line]] = SimpleQueue()
        self._turn = threading.Lock()  # so that no sentence slips in after a hush
        self._serial = self._voiced = self._mute = 0  # the latest line given, made, and found soundless
        self._ahead: dict[tuple[str, str], Sound | None] = {}
        self.use(voice)

    def use(self, voice: Voice | None) -> None:
        self._voice_in_use = voice
        self.afresh()

    def afresh(self) -> None:
        """Forget all that has been made, as the voice has changed."""
        with self._turn:
            voice = self._voice_in_use
            self._speak = lru_cache(maxsize=64)(voice.speak) if voice else None
            self._ahead = dict.fromkeys(self._ahead)

    def prepare(self, wanted: Iterable[tuple[str, str]]) -> None:
        """Make these speakers' sentences whenever there is nothing else to do, and keep them."""
        with self._turn:
            self._ahead = {sentence: self._ahead.get(sentence) for sentence in wanted}

    @property
    def prepared(self) -> bool:
        return all(sound is not None for sound in self._ahead.values())

    def say(self, line: Line, t: float) -> None:
        super().say(line, t)
        self._serial += 1
        self._play(effect(line.sound))
        self._orders.put((self._serial, line))

    def hum(self, on: bool) -> None:
        """Play the music, or let it fade."""
        self._output.music = self.volume * (on and not self.muted)

    def rustle(self) -> None:
        if self._output.silent:
            self._play(effect("page"))

    def hush(self, t: float) -> None:
        super().hush(t)
        with self._turn:
            self._serial += 1
            self._output.play(np.zeros(0, np.float32))

    def finished(self, t: float) -> bool:
        if not self._output.working or self._mute == self._serial:
            return super().finished(t)
        return (self._voiced == self._serial and self._output.silent) or super().finished(t - LONGEST_DELAY)

    def whole_line(self, line: Line) -> Sound:
        """For another loudspeaker. It blocks."""
        return np.concatenate(
            [effect(line.sound), *(self._made(line.speaker, s) for s in sentences(line.text))]
        )

    def _play(self, sound: Sound) -> None:
        if len(sound):
            self._output.play(sound * np.float32(0 if self.muted else self.volume))

    def _made(self, speaker: str, sentence: str) -> Sound:
        ready, speak = self._ahead.get((speaker, sentence)), self._speak
        return ready if ready is not None else speak(speaker, sentence) if speak else effect("")

    def work(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                order = self._orders.get(timeout=BREATHER)
            except Empty:
                self._make_ahead()
            else:
                self._voice(*order, stop)

    def _make_ahead(self) -> None:
        ahead = self._ahead
        sentence = next((sentence for sentence, sound in ahead.items() if sound is None), None)
        if sentence and self._output.working:
            sound = effect("")  # so that one which crashes the voice is not tried for ever
            try:
                sound = self._made(*sentence)
            finally:
                ahead[sentence] = sound

    def _voice(self, serial: int, line: Line, stop: threading.Event) -> None:
        """Sentence by sentence, so that the first is heard while the rest are made."""
        heard = False
        try:
            for sentence in sentences(line.text):
                self._output.settled.wait(OPENING)
                if self._output.working and serial == self._serial and not stop.is_set():
                    sound = self._made(line.speaker, sentence)
                    with self._turn:
                        if len(sound) and serial == self._serial:
                            heard = True
                            self._play(sound)
        finally:
            self._voiced, self._mute = serial, self._mute if heard else serial
