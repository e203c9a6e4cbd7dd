"""What the commands print: JSON for programs, and plain words for people."""

import io
import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

from common.errors import Unusable
from common.streams import is_terminal
from engine.maze import SHAPES

PIPES = dict(zip(SHAPES, "╵╶└╷│┌├╴┘─┴┐┤┬┼", strict=True))
SENTENCES = {
    "shift": "{player} pushes {tile} in at {arrow}",
    "walk": "{player} walks to {to}",
    "takeback": "{player} takes the shift back",
    "foul": "FOUL: {rule}",
    "question": "the board is not understood",
    "mended": "mended",
    "undo": "a turn is withdrawn",
    "position": "the position is set ({cause}); {next} is next",
    "visit": "{button} is visited",
    "refused": "{button} is refused: {rule}",
    "say": '{speaker}: "{text}"',
}


def fill_descriptors() -> None:
    """With no console, the first files to be opened would be taken for the standard streams."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


class Outlet(io.RawIOBase):
    """What lies under a standard stream. Once that has failed, or if there is none, all is dropped."""

    def __init__(self, stream: TextIO | None, name: str, vital: bool) -> None:
        """If it is `vital`, the write that fails raises Unusable, which no library takes for its own."""
        self.fault: Unusable | None = None
        self._stream, self._name, self._vital = stream, name, vital
        place = stream.fileno() if stream else os.devnull
        self._file = open(place, "wb", buffering=0, closefd=not stream)  # noqa: SIM115
        # Windows gives a pipe or a file its old code page, in which the maze is all question marks.
        known = self.isatty() or "PYTHONIOENCODING" in os.environ
        encoding = stream.encoding if stream and known else "utf-8"
        self.text = io.TextIOWrapper(io.BufferedWriter(self), encoding, "replace", line_buffering=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return is_terminal(self._stream)

    def write(self, data: Any) -> int:
        try:
            if not self.fault:
                return self._file.write(data)
        except OSError as error:
            self.fault = Unusable(f"{self._name}: cannot be written ({error.strerror}).")
            if self._vital:
                raise self.fault from None
        return len(data)


def printable(text: str) -> str:
    """A file's name cannot move the cursor or ring the bell."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def complain(message: object) -> None:
    print(f"mazekeeper: {printable(str(message))}", file=sys.stderr)


def announce_page(url: str) -> None:
    complain(f"the table page is at {url}")


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def maze_text(tiles: Sequence[Sequence[str]], pawns: Mapping[str, Sequence[int]]) -> str:
    def drawn(sides: str) -> str:
        return ("─" if "W" in sides else " ") + PIPES[sides] + ("─" if "E" in sides else " ")

    rows = [f"{number} " + "".join(map(drawn, row)) for number, row in enumerate(tiles)]
    places = [f"{colour} at row {row}, column {column}" for colour, (row, column) in pawns.items()]
    return "\n".join(["   " + "  ".join("0123456"), *rows, *places])


def print_event(event: Mapping[str, Any]) -> None:
    kind, t = event["event"], event["t"]
    if kind in SENTENCES:
        print(f"{t // 60:3.0f}:{t % 60:04.1f}  {printable(SENTENCES[kind].format(**event))}", flush=True)
    elif kind == "explained":
        for history in event["histories"]:
            print(
                f"{history['score']:16.1f}  {', '.join(history['moves']) or 'no move'}: {history['verdict']}"
            )
    elif kind == "device":
        complain(f"{event['device']}: {event['fault'] or 'working again'}")
    elif kind == "end" and not event["tiles"] and event.get("winner"):
        print(f"The winner is {event['winner']}.", flush=True)
    elif kind in ("start", "end") and event["tiles"]:
        winner = f" The winner is {event['winner']}." if event.get("winner") else ""
        print(f"The board at the {kind}:{winner}\n{maze_text(event['tiles'], event['pawns'])}", flush=True)


def print_events(events: Iterable[Mapping[str, Any]], as_json: bool) -> bool:
    """Whether a game was seen to start."""
    started = False
    for event in events:
        started |= event["event"] in ("start", "position")
        (print_json if as_json else print_event)(event)
    return started


class DownloadBar:
    """A progress bar on standard error, there only while a file comes in."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, name: str, done: int, total: int) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn, Progress

        if not self._bar and done < total:
            self._bar = Progress(
                "Fetching a voice, once: {task.description}",
                BarColumn(),
                DownloadColumn(),
                console=Console(stderr=True),
            )
            self._bar.add_task(name, total=total)
            self._bar.start()
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
            if done >= total:
                self._bar.stop()
                self._bar = None
