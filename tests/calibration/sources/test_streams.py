"""Camera apps, stood in for on this machine, and their addresses as people type them."""

import socketserver
import threading
import time
from base64 import b64encode
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import md5
from itertools import accumulate, cycle, takewhile
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import parse_http_list, parse_keqv_list

import pytest

from calibration.sources import streams
from calibration.sources.addresses import address_in, shown
from calibration.sources.cameras import Camera
from calibration.sources.pictures import jpeg
from common.errors import Unusable
from mazekeeper.session.choosing import first_feed
from mazekeeper.store.settings import load_settings, remember
from tests.calibration.sources.test_webcams import is_board, sees_board, start
from tests.support.devices import QuietHandler, filling, serving
from tests.support.helpers import SAMPLES, eventually
from tests.support.webcams import board

PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %(size)d\r\n\r\n%(jpeg)s\r\n"
PASSWORD = "s@s/m#:é"


def digest(*parts):
    return md5(":".join(parts).encode()).hexdigest()


@dataclass
class App:
    """It has a front page, and a stream or a snapshot of a still board."""

    stream: str | None = "/video"
    snapshot: str | None = None
    part: bytes = PART
    login: str | None = None  # "Basic" or "Digest"
    running: bool = True
    one_viewer: bool = False  # as DroidCam, which gives a second one a page
    moved: dict = field(default_factory=dict)
    viewers: int = 0
    asked: list = field(default_factory=list)

    def admits(self, given):
        if self.login == "Digest" and given.startswith("Digest "):
            said = parse_keqv_list(parse_http_list(given[7:]))
            secret, wish = digest("me", "app", PASSWORD), digest("GET", said["uri"])
            return said["response"] == digest(secret, "once", said["nc"], said["cnonce"], "auth", wish)
        return not self.login or given == f"{self.login} {b64encode(f'me:{PASSWORD}'.encode()).decode()}"

    @contextmanager
    def served(self):
        app, still = self, jpeg(board())

        class Handler(QuietHandler):
            def answer(self, status, body=b"", **headers):
                self.send_response(status)
                for name, value in ({"Content_Type": "text/html"} | headers).items():
                    self.send_header(name.replace("_", "-"), value)
                self.end_headers()
                self.wfile.write(body)

            def do_GET(self):
                app.asked.append(self.path)
                if not app.running:
                    return
                if not app.admits(self.headers.get("Authorization", "")):
                    self.answer(401, WWW_Authenticate=f'{app.login} realm="app", nonce="once", qop="auth"')
                elif self.path in app.moved:
                    self.answer(302, Location=app.moved[self.path])
                elif self.path == app.snapshot:
                    self.answer(200, still, Content_Type="image/jpeg")
                elif self.path == "/film":
                    film = (SAMPLES / "games" / "short.mp4").read_bytes()
                    self.answer(200, Content_Type="video/mp4", Content_Length=len(film))
                    with suppress(OSError):
                        self.wfile.write(film)
                elif self.path != app.stream:
                    self.answer(200 if self.path == "/" else 404, b"<html>A camera</html>")
                elif app.one_viewer and app.viewers:
                    self.answer(200, b"<html><h5>DroidCam is Busy</h5></html>")
                else:
                    app.viewers += 1
                    with suppress(OSError):
                        self.answer(200, Content_Type="multipart/x-mixed-replace; boundary=frame")
                        while app.running:
                            self.wfile.write(app.part % {b"size": len(still), b"jpeg": still})
                            time.sleep(0.02)
                    app.viewers -= 1

        with serving(Handler) as self.url:
            self.host = urlsplit(self.url).netloc
            yield self
            self.running = False


def goes_on(address, frames=3):
    with filling(Camera(address)) as camera:
        return all(is_board(camera.newest(10)) for _ in range(frames))


@pytest.mark.parametrize(
    ("typed", "url", "login"),
    [
        (" 192.168.1.23:8080 ", "http://192.168.1.23:8080", None),
        ("192.168.1.23/shot.jpg", "http://192.168.1.23/shot.jpg", None),
        ("HTTP://phone.local/my video#top", "http://phone.local/my%20video", None),
        ("me:se%40me@cam:554/live", "rtsp://cam:554/live", ("me", "se@me")),
        ("rtsp://me:a@b/c#d@[fd00::1]/live", "rtsp://[fd00::1]/live", ("me", "a@b/c#d")),
        (f"http://me:{PASSWORD}@127.0.0.1:80", "http://127.0.0.1:80", ("me", PASSWORD)),
        ("http://me:a/b@cam", "http://cam", ("me", "a/b")),
        ("http://cam/video?size=640@30", "http://cam/video?size=640@30", None),
    ],
)
def test_addresses_as_they_are_typed(typed, url, login):
    address = address_in(typed)
    assert (address.url, address.login, shown(typed)) == (url, login, url)


@pytest.mark.parametrize("typed", ["game.mp4", "films/a.mp4", r"C:\a.mp4", "USB2.0 Camera", "file:///a@b:1"])
def test_what_is_no_address(typed):
    assert address_in(typed) is None


@pytest.mark.parametrize("typed", ["http://me:sesame@", "htp://me:sesame@cam", "http://me:sesame@cam:99999"])
def test_a_malformed_address_is_refused_without_its_password(typed):
    with pytest.raises(Unusable, match="starts with http://") as refusal:
        first_feed(typed, None)
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize("stream", ["/video", "/mjpegfeed", "/?action=stream"])
@pytest.mark.parametrize("typed", ["http://{}", "{}/", "{}/vidoe"])
def test_a_front_page_leads_to_the_stream(stream, typed):
    with App(stream, one_viewer=True).served() as app:
        assert goes_on(typed.format(app.host)) and app.asked.count(stream) == 1


def test_the_ports_of_camera_apps_are_tried_when_none_is_typed(monkeypatch):
    with App(None).served() as router, App().served() as app:
        ports = (urlsplit(each.url).port for each in (router, app))
        monkeypatch.setattr(streams, "PORTS", {"http": tuple(ports)})
        assert goes_on("127.0.0.1")


@pytest.mark.parametrize(("snapshot", "typed"), [("/shot.jpg", "/"), ("/now?size=2", "/now?size=2")])
def test_a_snapshot_is_polled(snapshot, typed):
    with App(None, snapshot).served() as app:
        assert goes_on(app.url + typed) and app.asked.count("/") <= 1


@pytest.mark.parametrize(
    "part",
    [
        PART,
        b"--other\r\nContent-type: image/jpeg\r\n\r\n%(jpeg)s\r\n",
        b"--frame\n\n%(jpeg)s",
        b"--frame\r\nContent-Length: 4\r\n\r\nnone\r\n" + PART,
    ],
    ids=["usual", "no length", "no line end", "damaged frames"],
)
def test_a_stream_of_identical_frames_goes_on_being_watched(part):
    with App(part=part).served() as app:
        assert goes_on(f"{app.url}/video", frames=12) and app.asked == ["/video"]


@pytest.mark.parametrize(
    ("gaps", "decoded"),
    [([1 / 30], range(30, 36)), ([1 / 60], range(30, 36)), ([0.07, 0.13], [30]), ([0.2], [15])],
    ids=["30 a second", "60 a second", "10 a second, unevenly", "5 a second"],
)
def test_a_fast_stream_is_thinned_and_a_slow_one_loses_nothing(monkeypatch, gaps, decoded):
    arrivals = list(takewhile(lambda t: t < 2.99, accumulate(cycle(gaps), initial=0)))
    clock = iter(arrivals)
    monkeypatch.setattr(streams, "time", SimpleNamespace(monotonic=lambda: 100 + next(clock)))
    assert sum(1 for _ in streams._decoded([jpeg(board())] * len(arrivals))) in decoded


def test_any_other_video_is_left_to_ffmpeg():
    with App().served() as app:
        assert Camera(f"{app.url}/film").try_out().shape == (480, 640, 3)


@pytest.mark.parametrize("login", ["Basic", "Digest"])
def test_a_password_is_used_or_asked_for(evening, login):
    with App(login=login).served() as app:
        for typed, cause in (("", "wants a user name"), ("me:sesame@", "does not accept")):
            with pytest.raises(Unusable, match=cause) as refusal:
                evening.page.use(typed + app.host)
            assert "sesame" not in str(refusal.value)
        assert len(app.asked) == 3 and load_settings().camera is None
        evening.page.use(f"http://me:{PASSWORD}@{app.host}")
        sees_board(evening)
        assert evening.watch.feed.name == evening.page.aim().remembered == app.url


def test_an_rtsp_camera_that_refuses_the_password():
    class Refusing(socketserver.StreamRequestHandler):
        def handle(self):
            for line in self.rfile:
                if line.lower().startswith(b"cseq"):
                    self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\n" + line + b"\r\n")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        with pytest.raises(Unusable, match="does not accept"):
            Camera(f"rtsp://me:sesame@127.0.0.1:{server.server_address[1]}/live").try_out()
        server.shutdown()


def test_a_busy_app_is_named():
    with App(one_viewer=True, viewers=1).served() as app, pytest.raises(Unusable, match="one viewer"):
        Camera(app.host).try_out()


def test_no_other_host_is_asked():
    with App().served() as other, App("/live").served() as app:
        app.moved = {"/video": f"{other.url}/video".replace("127.0.0.1", "localhost")}
        with pytest.raises(Unusable, match="no pictures"):
            Camera(app.host).try_out()
        app.moved = {"/video": "/live"}
        assert goes_on(app.host) and not other.asked


@pytest.mark.parametrize("how", ["remembered", "named", "chosen again"])
def test_an_app_that_is_not_running_yet_is_named_and_taken_when_it_is(computer, evening, how):
    computer.plug("Laptop Camera")
    with App(login="Basic", running=False).served() as app:
        address = f"http://me:{PASSWORD}@{app.host}/video"
        if how == "chosen again":
            remember(camera=address)
            evening.page.use(evening.page.aim().remembered)
        else:
            start(evening, *((address, None) if how == "remembered" else (None, address)))
        fault = eventually(lambda: evening.watch.fault, "its name")
        assert f"{app.url}/video" in fault and "app is running" in fault and PASSWORD not in fault
        assert load_settings().camera == (None if how == "named" else address)
        app.running = True
        sees_board(evening)
        assert load_settings().camera == address


def test_a_webcam_that_stands_in_for_a_stream_leaves_its_address_saved(computer, evening):
    computer.plug("Table Cam", board())
    with App(running=False).served() as app:
        start(evening, app.url)
        sees_board(evening)
        assert evening.page.aim().remembered == app.url
