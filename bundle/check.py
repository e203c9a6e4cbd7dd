"""Starts a built folder as a family would, with no Python on the PATH and an empty home, and plays.

    python -m bundle.check dist/Mazekeeper

It needs the internet, for the voices, and on Linux PulseAudio, as the speaker.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import metadata
from pathlib import Path
from threading import Event
from typing import Any
from urllib.request import Request, urlopen

import cv2
import numpy as np
import pillow_heif
import psutil
import pypdfium2
from PIL import Image

from tests.support.devices import QuietHandler, serving, sound_sink
from tests.support.helpers import ROOT, SAMPLES, eventually, json_lines

FILM, PHOTO = SAMPLES / "games" / "short.mp4", SAMPLES / "frames" / "set_out.jpg"
WINDOWS = sys.platform == "win32"
PATIENCE = 300  # seconds; it only stops a check that has hung
# What says how this computer reaches the internet, and what Windows cannot run without.
INHERITED = (
    *("HF_ENDPOINT", "HF_HUB_DOWNLOAD_TIMEOUT", "HF_HUB_ETAG_TIMEOUT", "HTTP_PROXY", "HTTPS_PROXY"),
    *("SSL_CERT_", "SYSTEMROOT", "COMSPEC", "WINE"),
)


class Computer:
    """A new home, an empty PATH, and a browser that only notes what it is asked."""

    def __init__(self, folder: Path, home: Path) -> None:
        self.folder, self.home = folder, home
        self.program = folder / ("Mazekeeper.exe" if WINDOWS else "mazekeeper")
        self._cli = folder / ("mazekeeper-cli.exe" if WINDOWS else "mazekeeper")
        browser = home / "browser.bat"
        unix = '#!/bin/sh\necho "$1 :$LD_LIBRARY_PATH:" >> "${0%/*}/asked"\n'
        browser.write_text('@echo %1 >> "%~dp0asked"\n' if WINDOWS else unix)
        browser.chmod(0o755)
        (home / "asked").touch()
        places = ("HOME", "USERPROFILE", "APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "TEMP", "PATH")
        self.env = {name: value for name, value in os.environ.items() if name.upper().startswith(INHERITED)}
        self.env |= dict.fromkeys(places, str(home)) | {"BROWSER": str(browser), "DISPLAY": ":none"}

    def double_click(self) -> Any:
        nowhere = None if WINDOWS else subprocess.DEVNULL
        streams = {"stdin": nowhere, "stdout": nowhere, "stderr": nowhere}
        return psutil.Popen([self.program], cwd=self.home, env=self.env, **streams)

    def command(self, *words: object) -> str:
        command = [str(word) for word in (self._cli, *words)]
        return subprocess.check_output(command, cwd=self.home, env=self.env, input="", encoding="utf-8")

    def asked(self) -> list[str]:
        """The pages that the browser has been asked for."""
        notes = os.fsdecode((self.home / "asked").read_bytes())
        assert f":{self.folder / '_internal'}:" not in notes, "the browser would load our libraries"
        return [line.split()[0] for line in notes.splitlines()]

    def events(self, kind: str) -> list[Any]:
        texts = [path.read_text("utf-8").rpartition("\n")[0] for path in self.home.rglob("games/*.jsonl")]
        entries = [entry for text in texts for entry in json_lines(text)]
        return [event for entry in entries for event in entry.get("events", []) if event["event"] == kind]

    def log(self) -> str:
        return "".join(path.read_text("utf-8") for path in self.home.rglob("*.log"))


class Page:
    def __init__(self, url: str) -> None:
        self.url = url

    def get(self, route: str, data: bytes | None = None) -> bytes:
        request = Request(self.url + route, data, {"Content-Type": "application/json"})
        with urlopen(request, timeout=PATIENCE) as response:
            return bytes(response.read())

    def act(self, do: str, **facts: object) -> None:
        self.get("act", json.dumps({"do": do, **facts}).encode())

    def once(self, what: str, holds: Any) -> Any:
        """The first state of which this holds."""

        def found() -> Any:
            time.sleep(0.2)
            return holds(state := json.loads(self.get("state"))) and state

        return eventually(found, what, PATIENCE)


@contextmanager
def streamed(film: Path, go: Event) -> Iterator[str]:
    """A film as an MJPEG stream, which shows its first frame until `go`, and then stays at its last."""
    video, frames = cv2.VideoCapture(), []
    video.open(str(film))
    while (frame := video.read()[1]) is not None:
        frames.append(cv2.imencode(".jpg", frame)[1].tobytes())
    pause = 1 / video.get(cv2.CAP_PROP_FPS)

    class Handler(QuietHandler):  # type: ignore[misc]
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while True:
                    jpeg = frames.pop(0) if go.is_set() and len(frames) > 1 else frames[0]
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    self.wfile.write(head + jpeg + b"\r\n")
                    time.sleep(pause)

    with serving(Handler) as address:
        yield f"{address}/video"


def opens(computer: Computer) -> Page:
    page = Page(eventually(computer.asked, "the browser", PATIENCE)[0])
    assert page.get("") == (ROOT / "mazekeeper/web/static/index.html").read_bytes()
    assert computer.double_click().wait(PATIENCE) == 0
    eventually(lambda: len(computer.asked()) > 1, "the second start's page")
    assert computer.asked() == [page.url, page.url]
    print("The page opens, and a second start opens the same one.")
    return page


def speaks(page: Page) -> None:
    voice = page.once("the voices", lambda now: now["voice"]["speaking"] == "own" or now["voice"]["fault"])
    assert voice["voice"]["speaking"] == "own", voice["voice"]
    page.act("sound-check")
    line = page.once("a line", lambda now: now["captions"])["captions"][-1]
    with wave.open(io.BytesIO(page.get(f"voice/{line['number']}.wav"))) as sound:
        samples, rate = np.frombuffer(sound.readframes(sound.getnframes()), np.int16), sound.getframerate()
    assert len(samples) > 0.03 * len(line["text"]) * rate and samples[-rate:].max() > 3000, line
    print(f"The voices are downloaded, and the book says {line['text']!r} in {len(samples) / rate:.1f} s.")


def referees(computer: Computer, page: Page) -> None:
    truth, go = json.loads(FILM.with_suffix(".json").read_text()), Event()
    with streamed(FILM, go) as url:
        page.act("new-game", game="classic")
        page.act("camera", source=url)
        page.once("the board", lambda now: now["view"]["tiles"] == truth["start"]["tiles"])
        go.set()
        page.once("the last shift", lambda now: now["view"]["tiles"] == truth["end"]["tiles"])
        page.once("the last walk", lambda now: now["view"]["pawns"] == truth["end"]["pawns"])
    fouls = [foul["rule"] for foul in computer.events("foul")]
    assert fouls == [foul["rule"] for foul in truth["fouls"]], fouls
    print(f"A stream is refereed to its last shift, with its foul: {fouls}.")


def watches_for_gamepads(game: Any, page: Page) -> None:
    (watcher,) = (child for child in game.children() if "book.pads.joysticks" in child.cmdline())
    loaded = " ".join(part.path for part in watcher.memory_maps())
    assert "SDL2" in loaded and "cv2" not in loaded, loaded
    assert page.once("the state", bool)["crashed"] == []
    print("The gamepads' process runs, with SDL and without OpenCV.")


def quits(game: Any, page: Page) -> None:
    children = game.children(recursive=True)
    page.act("quit")
    assert game.wait(PATIENCE) == 0
    assert not psutil.wait_procs(children, 20)[1], "a child process is left"
    print(f"Quit ends it, and its {len(children)} child processes.")


def takes_commands(computer: Computer) -> None:
    assert computer.command("--version").split() == ["mazekeeper", metadata.version("mazekeeper")]
    computer.command("kit", kit := computer.home / "kit.pdf")
    pages = len(pypdfium2.PdfDocument(kit.read_bytes()))
    assert pages > 1
    pillow_heif.from_pillow(Image.open(PHOTO)).save(photo := computer.home / "iphone.heic")
    tiles = json.loads(computer.command("read", "--json", photo))["tiles"]
    assert tiles == json.loads(PHOTO.with_suffix(".json").read_text())["tiles"]
    assert json.loads(computer.command("solve", "--json", photo, "--player", "red", "--to", "0,6"))["turns"]
    played = json.loads(computer.command("games", "--json").splitlines()[0])["id"]
    for name in ("game.html", "game.gif"):
        computer.command("export", played, computer.home / name)
    with Image.open(computer.home / "game.gif") as animation:
        animation.seek(1)
    print(f"The kit prints {pages} pages, an iPhone's photo is read and solved, and the game is exported.")


def has_licences(folder: Path) -> None:
    for part in ("mazekeeper", "piper-tts"):
        texts = (path.read_text("utf-8") for path in (folder / "Licences" / part).iterdir())
        assert any("GNU GENERAL PUBLIC LICENSE" in text for text in texts), part
    assert all(any(part.iterdir()) for part in (folder / "Licences").iterdir() if part.is_dir())


def check(folder: Path) -> None:
    has_licences(folder)
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(" Jürgen", ignore_cleanup_errors=True))
        computer = Computer(folder, Path(home))
        speaker = None if WINDOWS else stack.enter_context(sound_sink())
        computer.env |= speaker.env if speaker else {}
        game = computer.double_click()
        try:
            page = opens(computer)
            speaks(page)
            if speaker:
                eventually(lambda: speaker.seconds_of_sound() > 1, "sound from the speaker")
                print("It comes out of the speaker.")
            referees(computer, page)
            watches_for_gamepads(game, page)
            quits(game, page)
            takes_commands(computer)
            assert "Traceback" not in computer.log()
        except BaseException:
            print(computer.log(), file=sys.stderr)
            with suppress(psutil.NoSuchProcess):
                game.kill()
            raise


if __name__ == "__main__":
    check(Path(sys.argv[1]).resolve())
