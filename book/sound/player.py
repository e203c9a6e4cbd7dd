"""Plays the sound that arrives on standard input, until that closes or the speaker goes.

It runs as a process of its own, because PortAudio aborts on some broken set-ups and sees new
devices only when it starts. Each message is a length in samples and that many floats; a length of
0 hushes, and MUSIC is followed by one float, the music's volume. Its argument is the name of the
speaker that is wanted, or null. It prints the speaker that it has opened or what is wrong, and then
how many messages it has finished with. All that is JSON.
"""

import json
import os
import struct
import sys
import threading
import time
from collections import deque
from typing import Any

import numpy as np

from book.sound.music import tune
from book.sound.speakers import chosen, outputs
from book.sound.waves import RATE, Sound, resampled

HEADER, VOLUME = struct.Struct("<I"), struct.Struct("<f")
MUSIC = 2**32 - 1
UNDER_SPEECH = 0.4  # the share of its volume that the music keeps
BLOCK = 1024  # samples; left to itself, PortAudio may wake twice as often for the same latency
FADING = 0.2  # the share of the way to a new volume that it goes in one block
STALLED = 2.0  # a stream that asks for no sound for so many seconds has gone
PORTAUDIO = "sudo apt install libportaudio2" if sys.platform == "linux" else "install Mazekeeper again"
NO_SPEAKER = "no speaker was found"


class Player:
    def __init__(self) -> None:
        self.waiting: deque[Sound] = deque()
        self.received = 0
        self.asked_at = time.monotonic()
        self.lock = threading.Lock()
        self.music: Sound | None = None
        self.volume = self._fading = 0.0  # the music's: as it is wanted, and as it is now
        self._played = 0  # samples of it

    def listen(self, rate: float) -> None:
        while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
            if (length := HEADER.unpack(header)[0]) == MUSIC:
                (self.volume,) = VOLUME.unpack(sys.stdin.buffer.read(VOLUME.size))
                self.music = resampled(tune(), RATE, rate) if self.music is None else self.music
                continue
            samples = np.frombuffer(sys.stdin.buffer.read(4 * length), "<f4")
            sound = resampled(samples, RATE, rate)
            with self.lock:
                self.waiting.append(sound) if len(sound) else self.waiting.clear()
                self.received += 1
        os._exit(0)

    def _hum(self, count: int) -> Sound | float:
        was, wanted = self._fading, self.volume * (UNDER_SPEECH if self.waiting else 1)
        if self.music is None or max(was, wanted) < 1e-3:
            return 0
        self._fading += FADING * (wanted - was)
        self._played = (self._played + count) % len(self.music)
        notes = self.music[np.arange(self._played - count, self._played)]
        return notes * np.linspace(was, self._fading, count, dtype=np.float32)

    def fill(self, out: Any, *_: object) -> None:
        self.asked_at = time.monotonic()
        out[:, 0] = self._hum(len(out))
        with self.lock:
            while len(out) and self.waiting:
                sound = self.waiting.popleft()
                out[: len(sound), 0] += sound[: len(out)]
                if len(sound) > len(out):
                    self.waiting.appendleft(sound[len(out) :])
                out = out[len(sound) :]


def tell(news: object) -> None:
    print(json.dumps(news), flush=True)


def play(wanted: str | None) -> None:
    try:
        import sounddevice
    except OSError:
        tell({"fault": f"PortAudio is missing ({PORTAUDIO})"})
        return
    numbers = outputs()
    if not (name := chosen(wanted, numbers)):
        return
    player, finished = Player(), 0
    # The stream stays open, so that a Bluetooth speaker never sleeps through a first word.
    try:
        stream = sounddevice.OutputStream(
            device=numbers[name],
            channels=1,
            dtype="float32",
            latency=0.05,
            blocksize=BLOCK,
            callback=player.fill,
        )
        stream.start()
    except sounddevice.PortAudioError as error:
        tell({"fault": f'the speaker "{name}" cannot be opened ({error})'})
        return
    threading.Thread(target=player.listen, args=[stream.samplerate], daemon=True).start()
    tell({"speaker": name})
    while stream.active and time.monotonic() - player.asked_at < STALLED:
        time.sleep(0.04)
        with player.lock:
            now = player.received - len(player.waiting)
        if now != finished:
            tell(finished := now)


if __name__ == "__main__":
    try:
        play(json.loads(sys.argv[1]))
    except Exception as error:
        print(f"The player has stopped: {error!r}", file=sys.stderr, flush=True)
    finally:
        os._exit(0)  # closing a stream whose device has gone can hang
