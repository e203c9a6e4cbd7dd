"""What a live game costs, with the voice and a page open: `python -m benchmarks.live_cost VIDEO [OPTIONS]`.

The video, of 10 frames a second, is served at 30. The options go to `play`. It needs Linux,
and the `test` and `bundle` extras.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.live import Broadcast, served
from benchmarks.measure import MAZEKEEPER, table
from tests.support.devices import piper_voices, sound_sink
from tests.support.pages import chromium, free_port

# The floor takes in and decodes the same frames as the game does, and does nothing with them.
DECODE = """import sys, threading
from calibration.sources.cameras import Camera
Camera(sys.argv[1]).fill(threading.Event())"""
WARMING_UP = 8  # seconds
MADE_AHEAD = 40  # seconds in which the voice makes its usual answers, once


def _cost(process: int, broadcast: Broadcast) -> tuple[float, dict[str, int]]:
    """The share of a core that it and its children take while the film runs, and their peak memory."""
    family = [psutil.Process(process), *psutil.Process(process).children(recursive=True)]

    def seconds() -> float:
        return float(sum(sum(member.cpu_times()[:2]) for member in family))

    before, own, everything = seconds(), 0, 0
    broadcast.ready.set()
    while not broadcast.over.wait(0.02):  # the voice's peaks are short
        sizes = [member.memory_info().rss >> 20 for member in family]
        own, everything = max(own, sizes[0]), max(everything, sum(sizes))
    share = (seconds() - before) / (time.monotonic() - broadcast.began)
    return share, {"MB": own, "with its children": everything}


def main(video: Path, options: list[str]) -> None:
    piper_voices()
    with served(broadcast := Broadcast(video, 3)) as camera:
        with subprocess.Popen([sys.executable, "-c", DECODE, camera]) as decoding:
            time.sleep(WARMING_UP)
            floor, _ = _cost(decoding.pid, broadcast)
            decoding.kill()
        broadcast.ready.clear()
        broadcast.over.clear()
        with sound_sink() as sink, chromium() as browser, tempfile.TemporaryDirectory() as home:
            port, env = free_port(), os.environ | sink.env | {"MAZEKEEPER_HOME": home}
            command = [*MAZEKEEPER, "play", "--camera", camera, "--no-browser", "--port", str(port), *options]
            quiet = subprocess.DEVNULL
            with subprocess.Popen(command, env=env, stdin=quiet, stdout=quiet) as game:
                time.sleep(WARMING_UP)
                page = browser.open(f"http://127.0.0.1:{port}/#play")
                time.sleep(MADE_AHEAD)
                share, megabytes = _cost(game.pid, broadcast)
                page.close()
                game.terminate()
            spoken = sink.seconds_of_sound()
    row = {"decoding, % of a core": 100 * floor, "beyond that": 100 * (share - floor), **megabytes}
    table("A live game", [{**row, "seconds of sound": spoken}])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
