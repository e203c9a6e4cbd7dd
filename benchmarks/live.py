"""`replay`'s command line, but the video is served as an MJPEG stream at its own pace, to a real `play`.

../shared/score rough real_hands --command "python -m benchmarks.live"
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, takewhile
from pathlib import Path

from benchmarks.measure import MAZEKEEPER
from calibration.sources.pictures import jpeg
from calibration.sources.recordings import frames

STILL = 5  # frames at each end of a film, which go round while the game opens and closes


class Broadcast:
    def __init__(self, video: Path, repeats: int = 1) -> None:
        """Each frame is sent so many times, as by a faster camera."""
        film = [(t, jpeg(picture, 90)) for t, picture in frames(video)]
        self._jpegs = [data for _, data in film for _ in range(repeats)]
        self._step = (film[1][0] - film[0][0]) / repeats
        self.ready, self.over = threading.Event(), threading.Event()
        self.began = 0.0

    def _in_order(self) -> Iterator[bytes]:
        yield from takewhile(lambda _: not self.ready.is_set(), cycle(self._jpegs[:STILL]))
        self.began = time.monotonic()
        yield from self._jpegs
        self.over.set()
        yield from cycle(self._jpegs[-STILL:])

    def parts(self) -> Iterator[bytes]:
        first = time.monotonic()
        for number, data in enumerate(self._in_order()):
            time.sleep(max(first + number * self._step - time.monotonic(), 0))
            yield b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (
                len(data),
                data,
            )


@contextmanager
def served(broadcast: Broadcast) -> Iterator[str]:
    """Yields the stream's address."""

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.writelines(broadcast.parts())

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/video"


def main(video: Path, options: list[str]) -> None:
    broadcast = Broadcast(video)
    with served(broadcast) as camera, tempfile.TemporaryDirectory() as home:
        command = [*MAZEKEEPER, "play", "--camera", camera, "--no-browser", "--port", "0", *options]
        env = os.environ | {"MAZEKEEPER_HOME": home}
        with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as game:

            def stop() -> None:
                broadcast.over.wait()
                game.send_signal(signal.SIGTERM)

            threading.Thread(target=stop, daemon=True).start()
            for event in map(json.loads, game.stdout or ()):
                broadcast.ready.set()
                t = time.monotonic() - broadcast.began if broadcast.began else 0
                print(json.dumps(event | {"t": round(t, 2)}))


if __name__ == "__main__":
    main(Path(sys.argv[2]), sys.argv[3:])
