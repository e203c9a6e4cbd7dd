"""Real stand-ins for devices, all on this machine: a stream, a sound server, a terminal, a joystick."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2
import numpy as np
import pytest

from book.script import Script
from book.sound.best_voice import BestVoice
from book.sound.voices import files_of
from engine.maze import Arrow
from mazekeeper.session.inputs import Device
from mazekeeper.session.supervisor import Supervisor
from mazekeeper.sim.gestures import Gestures
from mazekeeper.sim.tabletop import Room, Tabletop, centre
from mazekeeper.store import places
from tests.support.helpers import COMMAND, eventually, json_lines, open_maze


@contextmanager
def serving(handler, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def filling(feed):
    with Supervisor().running(Device.CAMERA, feed.fill):
        yield feed


def working(*jobs):
    return Supervisor().running(Device.PAD, *jobs)


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass


class DrawnStream:
    """A drawn table as an MJPEG stream. `fault` may be "stall", "repeat" or "close"."""

    def __init__(self, do=None):
        maze = open_maze()
        self.do = do or Gestures(Tabletop(np.random.default_rng(3), Room.plain(), maze), maze)
        self.fault = None
        self._lock = threading.Lock()
        self._jpeg = b""

    def jpeg(self):
        with self._lock:
            if self.fault != "repeat":
                self._jpeg = cv2.imencode(".jpg", self.do.table.photograph())[1].tobytes()
            return self._jpeg

    def _act(self, *films):
        for film in films:
            while True:
                with self._lock:
                    if next(film, None) is None:
                        break
                time.sleep(0.08)

    def push(self, who, arrow, sides):
        self._act(self.do.push(who, Arrow(arrow), sides), self.do.carry_round(who), self.do.withdraw(who))

    def walk(self, who, to):
        self._act(self.do.walk(who, who, to), self.do.withdraw(who))

    def hover(self, who, over, seconds):
        self._act(self.do.reach(who, centre(over)), self.do.wait(seconds), self.do.withdraw(who))

    @contextmanager
    def served(self):
        stream = self

        class Handler(QuietHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                while stream.fault != "close":
                    time.sleep(0.1)
                    if stream.fault != "stall":
                        data = stream.jpeg()
                        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(
                            data
                        )
                        try:
                            self.wfile.write(head + data + b"\r\n")
                        except OSError:
                            return

        with serving(Handler) as address:
            self.url = f"{address}/video"
            try:
                yield self
            finally:
                self.fault = "close"


def piper_voices():
    """The English voices' models, by kind."""
    names = Script().voices
    models = {kind: places.voices() / f"{names[kind]}.onnx" for kind in ("low", "high")}
    if not all(path.exists() for model in models.values() for path in files_of(model)):
        voice = BestVoice(names, places.voices())
        voice.load()
        if voice.state.fault:
            pytest.skip(voice.state.fault)
    return models


class Sink:
    """A PulseAudio server of our own with a null sink, reached through PortAudio and ALSA."""

    def __init__(self, folder):
        self._folder, self._running = folder, []
        (folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env = {"PULSE_SERVER": f"unix:{folder}/socket", "ALSA_CONFIG_PATH": str(folder / "alsa.conf")}

    def start(self):
        env = os.environ | self.env | {"HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder)}
        modules = (
            f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1",
            "module-null-sink norewinds=1",
        )
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        quiet = {"stderr": subprocess.DEVNULL, "env": env}
        self._running = [subprocess.Popen(server + [f"--load={module}" for module in modules], **quiet)]
        listing = ["pactl", "list", "short", "sinks"]
        eventually(
            lambda: subprocess.run(listing, stdout=subprocess.PIPE, **quiet).stdout, "the sound server"
        )
        recorder = [
            "parec",
            "-d",
            "null.monitor",
            "--channels=1",
            "--rate=16000",
            "--format=s16le",
            "--latency-msec=10",
        ]
        with (self._folder / "heard.raw").open("ab") as heard:
            self._running.append(subprocess.Popen(recorder, stdout=heard, **quiet))

    def stop(self):
        for process in self._running[::-1]:
            process.terminate()
            process.wait()

    def streams(self):
        listing = ["pactl", "list", "short", "sink-inputs"]
        return subprocess.run(
            listing, env=os.environ | self.env, capture_output=True, text=True
        ).stdout.splitlines()

    def size(self):
        return (self._folder / "heard.raw").stat().st_size // 2

    def heard(self, start=0):
        return np.fromfile(self._folder / "heard.raw", np.int16, offset=2 * start)

    def seconds_of_sound(self):
        samples = self.heard()
        tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
        return (tenths.max(1, initial=0) > 500).sum() / 10


@contextmanager
def sound_sink():
    try:
        import sounddevice  # noqa: F401
    except OSError:
        pytest.skip("PortAudio is not installed")
    plugin = list(Path("/usr/lib").glob("*/alsa-lib/*pcm_pulse.so")) or list(
        Path("/usr").glob("lib*/alsa-lib/*pcm_pulse.so")
    )
    if not (shutil.which("pulseaudio") and shutil.which("parec") and plugin):
        pytest.skip("PulseAudio and its ALSA plugin are not installed")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        sink = Sink(Path(folder))
        sink.start()
        try:
            yield sink
        finally:
            sink.stop()


def mute(tmp_path):
    """An environment with no voice to download, and no speaker."""
    (tmp_path / "silent.conf").write_text("")
    return {
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": "1",
        "ALSA_CONFIG_PATH": str(tmp_path / "silent.conf"),
    }


def first_on_path(folder):
    """An environment in which this folder's modules stand in for the real ones."""
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


class Terminal:
    """`mazekeeper` in a pseudo-terminal."""

    def __init__(self, words, env, command=COMMAND):
        pty = pytest.importorskip("pty", reason="there are no pseudo-terminals here")
        self._master, self.slave = pty.openpty()
        env = os.environ | {"TERM": "xterm-256color", "COLUMNS": "200", "LINES": "40"} | env
        self.process = subprocess.Popen(
            [*command, *map(str, words)], stdin=self.slave, stdout=self.slave, stderr=self.slave, env=env
        )
        self._shown = bytearray()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        try:
            while data := os.read(self._master, 65536):
                self._shown += data
        except OSError:
            pass

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self._shown.decode(errors="ignore"))

    def shows(self, words):
        eventually(
            lambda: words in self.text or self.process.poll() is not None, f"{words!r} on the terminal"
        )
        eventually(lambda: words in self.text, f"{words!r} in {self.text[-1500:]!r}", seconds=2)

    def type(self, keys):
        os.write(self._master, keys)

    def press(self, *keys):
        for key in keys:
            self.type(key.encode())
            time.sleep(0.3)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        os.close(self._master)


def journalled(kind, **facts):
    """The events of one kind in all saved games, oldest first."""
    texts = [path.read_text().rpartition("\n")[0] for path in sorted(places.saved_games().glob("*.jsonl"))]
    events = [event for text in texts for entry in json_lines(text) for event in entry.get("events", [])]
    return [event for event in events if event["event"] == kind and facts.items() <= event.items()]


def happens(kind, count=1, **facts):
    eventually(lambda: len(journalled(kind, **facts)) >= count, f"{kind} {facts}")
    return journalled(kind, **facts)[count - 1]


def virtual_joystick(*steps):
    """The command of a joystick watcher whose SDL has a virtual pad going through these steps."""
    return [sys.executable, "-P", str(Path(__file__).with_name("virtual_joystick.py")), *steps]
