"""The saved game: append-only JSON Lines. It stores results, so opening it runs no rules."""

import json
import os
import re
import secrets
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from calibration.sources.files import existing_file
from common.errors import Unusable
from mazekeeper.store import places
from mazekeeper.store.logbook import Logbook
from mazekeeper.store.setup import Options, Setup
from mazekeeper.store.text import refuse_newer, sync_folder
from mazekeeper.store.typed import Json, checked

FORMAT = 1
MOST_BYTES = 200_000_000
MOST_CHECKPOINTS = 1_000_000
SUMMED = re.compile(rb',"crc":(\d+)}\s*')


class Header(BaseModel):
    """What the first line holds beside the set-up."""

    began: str | None = None
    sitting: int = 0  # counts each time that any game is taken up, so the highest was played last
    asked: Options | None = None  # what of the set-up was chosen, and did not come from the settings


class SavedCheckpoint(BaseModel):
    state: Json
    turns: int
    walk_follows: bool = True


Looks = Mapping[str, Annotated[tuple[FiniteFloat, ...], Field(min_length=6, max_length=6)]]


class RefereesNotes(BaseModel):
    misread: dict[str, list[str]] = {}
    looks: Looks = {}  # of toys
    dots: tuple[FiniteFloat, ...] = ()  # by which they are named
    undone: list[Json] = []


class Entry(BaseModel):
    """An input, its events and, if anything changed, all that there is to know after it."""

    t: float = 0
    input: str = ""
    events: list[Json]
    setup: Setup | None = None  # once it differs from the header's
    state: Json | None = None
    turns: int = 0
    checkpoints_kept: int = Field(default=0, ge=0, le=MOST_CHECKPOINTS)  # the new ones follow these
    checkpoints: list[SavedCheckpoint] = []
    referee: RefereesNotes = RefereesNotes()
    begun: bool = False  # a move has been made, even if it was undone
    sitting: int = 0

    @classmethod
    def read(cls, line: bytes) -> Self | None:
        """None if it is damaged."""
        at = line.rfind(b',"crc":')
        if (summed := SUMMED.fullmatch(line, max(at, 0))) and summed[1] != b"%d" % zlib.crc32(line[:at]):
            return None
        with suppress(ValidationError):
            return cls.model_validate_json(line)
        return None

    @property
    def has_state(self) -> bool:
        return self.state is not None and "winner" in self.state

    @property
    def is_begun(self) -> bool:
        return self.begun or bool(self.checkpoints_kept or self.checkpoints)


@dataclass
class SavedGame:
    path: Path
    setup: Setup
    state: Json | None = None
    turns: int = 0
    checkpoints: list[SavedCheckpoint | None] = field(default_factory=list)  # None where one is lost
    referee: RefereesNotes = field(default_factory=RefereesNotes)
    begun: bool = False
    binding: list[Json] = field(default_factory=list)  # the latest order or reward, and what came with it
    logbook: Logbook = field(default_factory=Logbook, compare=False)
    length: int = 0  # of the whole lines, in bytes


def read_header(path: Path, line: bytes) -> tuple[Setup, Header]:
    try:
        header = json.loads(line)
        version = header["journal"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unusable(f"{path}: this is not a saved game.") from None
    refuse_newer(path, version, FORMAT)
    return checked(path, Setup, header), checked(path, Header, header)


def open_game(
    path: Path, logbook: Logbook | None = None, on_entry: Callable[[Entry | None], None] = lambda _: None
) -> SavedGame:
    """The last whole state. A line that a crash cut short is passed over, and so is a damaged one: None."""
    with existing_file(path, MOST_BYTES).open("rb") as file:
        first = file.readline()
        saved = SavedGame(path, read_header(path, first)[0], logbook=logbook or Logbook(), length=len(first))
        for line in file:
            if not line.endswith(b"\n"):
                break
            saved.length += len(line)
            on_entry(entry := Entry.read(line))
            if entry:
                _take_in(saved, entry)
    return saved


def _take_in(saved: SavedGame, entry: Entry) -> None:
    kinds = {event.get("event") for event in entry.events if isinstance(event.get("event"), str)}
    if kinds & {"reward", "order", "chest"}:
        saved.binding = entry.events
    elif kinds & {"shift", "undone", "order-done", "won"}:
        saved.binding = []
    saved.setup = entry.setup or saved.setup
    if entry.has_state:
        saved.checkpoints += [None] * (entry.checkpoints_kept - len(saved.checkpoints))
        saved.checkpoints[entry.checkpoints_kept :] = entry.checkpoints
        saved.state, saved.turns, saved.referee = entry.state, entry.turns, entry.referee
        saved.begun |= entry.is_begun
    steps = len(saved.checkpoints)
    saved.logbook.add(entry.events, saved.turns, entry.checkpoints_kept if entry.has_state else steps, steps)


def lock_of(path: Path) -> FileLock:
    return FileLock(places.home() / "locks" / path.stem, blocking=False, thread_local=False)


class Journal:
    """While the disk is full or read-only, `fault` says so and the game goes on."""

    def __init__(self, path: Path, sitting: int) -> None:
        self.path, self.sitting = path, sitting
        self.saved: SavedGame | None = None  # what it held when it was taken up
        self.fault: str | None = None
        self._length, self._unwritten = 0, b""
        self._file: IO[bytes] | None = None
        self._lock = lock_of(path)

    @classmethod
    def begin(cls, folder: Path, setup: Setup, sitting: int = 1, asked: Options | None = None) -> Self:
        now = datetime.now().astimezone()
        journal = cls(folder / f"{now:%Y-%m-%d_%H-%M-%S}_{secrets.token_hex(2)}.jsonl", sitting)
        header = Header(began=now.isoformat(timespec="seconds"), sitting=sitting, asked=asked or Options())
        first = {"journal": FORMAT, **setup.model_dump(), **header.model_dump(exclude_none=True)}
        journal._unwritten = _compact(first) + b"\n"
        return journal

    @classmethod
    def resume(cls, path: Path, sitting: int = 1) -> Self:
        """It is locked before it is read, so that no move of another copy can come between."""
        journal = cls(path, sitting)
        with suppress(OSError):
            journal._take_lock()
        try:
            journal.saved = open_game(path)
        except Unusable:
            journal.close()
            raise
        journal._length = journal.saved.length
        return journal

    def _take_lock(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise Unusable(f"{self.path}: this game is open in another Mazekeeper.") from None

    def _open(self) -> IO[bytes]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._take_lock()
        file = self.path.open("ab", buffering=0)
        sync_folder(self.path.parent)
        return file

    def write(self, entry: Entry | None = None) -> None:
        """Returns once the entry is on the disk. What cannot be written is tried again next time."""
        if entry:
            body = _compact(entry.model_dump(include=entry.model_fields_set))[:-1]
            self._unwritten += body + b',"crc":%d}\n' % zlib.crc32(body)
        try:
            file = self._file = self._file or self._open()
            file.truncate(self._length)
            if file.write(self._unwritten) != len(self._unwritten):
                raise OSError(0, "the disk is full")
            os.fsync(file.fileno())
            self._length += len(self._unwritten)
            self._unwritten, self.fault = b"", None
        except OSError as error:
            where = f"{self.path.parent} ({error.strerror})"
            self.fault = self.fault or f"The game cannot be saved in {where}. Play goes on."

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._lock.release(force=True)


def _compact(entry: Json) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode()
