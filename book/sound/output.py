"""Keeping the player's process running on the right speaker, and handing it sound."""

import json
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event

from book import children
from book.sound.player import HEADER, MUSIC, NO_SPEAKER, VOLUME
from book.sound.speakers import chosen, named
from book.sound.waves import Sound

PLAYER = children.python("book.sound.player")
LISTER = children.python("book.sound.speakers")
RETRY = (1.0, 2.0, 5.0)  # seconds between tries to open a speaker that has gone
OPENING = 4.0  # seconds for which a sound waits for a speaker that is being opened
LOOK_EVERY = 5.0  # seconds, for a better speaker
SERVER_FOLLOWS = sys.platform == "linux"  # PulseAudio and PipeWire move a stream to a new default


class Output:
    """`keep`, `send` and `roam` each need a thread."""

    def __init__(self, wanted: str | None = None) -> None:
        self.wanted = wanted  # a speaker's name
        self.name: str | None = None  # of the one that is open
        self.settled = Event()  # the try to open the first speaker, or a better one, is over
        self._moving = Event()
        self.fault: str | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._sent = self._finished = 0
        self.music = self._humming = 0.0  # its volume: as it is wanted, and as the player has it
        self._outbox: SimpleQueue[Sound] = SimpleQueue()

    @property
    def working(self) -> bool:
        return self._child is not None

    @property
    def silent(self) -> bool:
        return self._outbox.empty() and self._finished >= self._sent

    def play(self, sound: Sound) -> None:
        """An empty sound hushes."""
        self._outbox.put(sound)

    def send(self, stop: Event) -> None:
        """Hand each sound to the player. The player ends with this, as it may have had half a sound."""
        try:
            while not stop.is_set():
                with suppress(Empty, OSError, ValueError):
                    if self.music != self._humming and (child := self._child) and child.stdin:
                        self._humming = self.music
                        child.stdin.write(HEADER.pack(MUSIC) + VOLUME.pack(self._humming))
                        child.stdin.flush()
                    sound = self._outbox.get(timeout=0.1)
                    self.settled.wait(OPENING)
                    if (child := self._child) and child.stdin:
                        self._sent += 1
                        child.stdin.write(HEADER.pack(len(sound)) + sound.astype("<f4").tobytes())
                        child.stdin.flush()
        finally:
            if child := self._child:
                child.kill()

    def keep(self, stop: Event) -> None:
        """Start the player, and start it again whenever it ends."""
        failures = 0
        while not stop.is_set():
            self._moving.clear()
            with suppress(OSError), children.start([*PLAYER, json.dumps(self.wanted)]) as child:
                assert child.stdout
                # A driver may print lines of its own.
                news = json.loads(next((line for line in child.stdout if line.startswith(b'{"')), "{}"))
                if "speaker" in news and not stop.is_set():
                    failures, self.name = 0, news["speaker"]
                    self._follow(child)
                if self._moving.is_set():
                    continue
                self.fault = news.get("fault", "the speaker has gone" if news else NO_SPEAKER)
            self.settled.set()
            stop.wait(RETRY[min(failures, len(RETRY) - 1)])
            failures += 1

    def _follow(self, child: subprocess.Popen[bytes]) -> None:
        self._sent = self._finished = 0
        self._humming = 0
        self._child, self.fault = child, None
        self.settled.set()
        try:
            if self._moving.is_set():  # another was chosen while this one opened
                self._move()
            for line in child.stdout or ():
                self._finished = int(line) if line.strip().isdigit() else self._finished
        finally:
            self._child = self.name = None

    def use(self, wanted: str | None) -> None:
        """From any thread. None follows the system's default."""
        if wanted != self.wanted:
            self.wanted = wanted
            self._move()

    def _move(self) -> None:
        self._moving.set()
        if child := self._child:
            self.settled.clear()
            child.kill()

    def speakers(self) -> list[str]:
        """The names of the outputs, the default first. It blocks."""
        names: list[str] = []
        with suppress(OSError, ValueError, IndexError, subprocess.SubprocessError):
            listing = subprocess.run(LISTER, input=b"", capture_output=True, timeout=15, **children.apart())
            names = json.loads(listing.stdout.splitlines()[-1])
        name = self.name
        return names if not name or name in names else [*names, name]  # ALSA hides a card that is in use

    def roam(self, stop: Event) -> None:
        """In a silence, move to the wanted speaker once it has come, or else to a new default."""
        while not stop.wait(LOOK_EVERY):
            name, wanted = self.name, self.wanted
            if not name or (named(wanted, [name]) if wanted else SERVER_FOLLOWS):
                continue
            names = self.speakers()
            better = named(wanted, names) if SERVER_FOLLOWS else chosen(wanted, names)
            if better and better != name:
                while not (self.silent or self.name != name or stop.wait(0.05)):
                    pass
                if self.name == name:
                    self._move()
