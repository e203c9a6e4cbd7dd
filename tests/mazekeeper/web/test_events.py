"""`GET /events`, and the examples that hang on the page's routes."""

import http.client
import json
import random
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice
from urllib.parse import urlsplit

from mazekeeper.web import event_log
from tests.support.devices import DrawnStream, happens, journalled
from tests.support.helpers import ROOT, eventually
from tests.support.pages import act, ask, free_port, hosting, playing, state_of


def events(url, path="/events", **headers):
    """Each id with its event. Closing it drops the connection."""
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        connection.request(
            "GET", path, headers={name.replace("_", "-"): str(it) for name, it in headers.items()}
        )
        with connection.getresponse() as response:
            assert (response.status, response.getheader("Content-Type")) == (200, "text/event-stream")
            for line in response:
                field, _, value = line.decode().partition(": ")
                if field == "id":
                    number = int(value)
                elif field == "data":
                    yield number, json.loads(value)


def first(count, url, *path, **headers):
    with closing(events(url, *path, **headers)) as stream:
        return list(islice(stream, count))


def saved(home):
    (journal,) = home.glob("games/*.jsonl")
    return [event for line in journal.read_text().splitlines()[1:] for event in json.loads(line)["events"]]


def test_a_reader_that_drops_its_connection_100_times_misses_and_doubles_nothing(own_home):
    rng, heard, done = random.Random(0), [], threading.Event()
    with hosting(seed=1) as (session, url):

        def play():
            while not done.wait(0.01):
                session.devices.press(rng.choice(["giant", "dragon", "hand", "chest"]))

        threading.Thread(target=play, daemon=True).start()
        for drop in range(100):
            heard += first(1 + drop % 7, url, Last_Event_ID=heard[-1][0] if heard else 0)
            time.sleep(0.01)  # the limit on requests is a hundred a second
        done.set()
        rest = events(url, f"/events?after={heard[-1][0]}")
        heard.append(next(rest))
        closing_down = threading.Thread(target=lambda: heard.extend(rest))
        closing_down.start()
    closing_down.join(60)
    numbers, told = zip(*heard, strict=True)
    assert list(told) == saved(own_home) and told[-1]["event"] == "end"
    assert list(numbers) == list(range(numbers[0], numbers[0] + len(told)))


def test_a_reader_goes_on_through_a_new_game_and_a_restart():
    with hosting(seed=1) as (_, url):
        ((last, _),) = first(1, url)
        act(url, "new-game")
        with closing(events(url, Last_Event_ID=last)) as stream:
            next(event for _, event in stream if event["event"] == "end")
            last, _ = next(stream)
    with hosting(seed=1) as (_, url):
        assert first(1, url, Last_Event_ID=last) == first(1, url) and first(1, url)[0][0] > last


def test_from_now_on_a_bad_id_and_one_that_is_too_old(monkeypatch):
    monkeypatch.setattr(event_log, "KEPT", 4)
    with hosting(seed=1) as (session, url):
        ((oldest, _),) = first(1, url)
        for _ in range(20):
            session.devices.press("giant")
        eventually(lambda: state_of(url)["press"]["number"] == 20, "the presses")
        assert ask(url, "GET", f"/events?after={oldest}")[0] == 410
        assert ask(url, "GET", "/events?after=yesterday")[0] == 400
        pressing = threading.Timer(1, session.devices.press, ["chest"])
        pressing.start()
        with closing(events(url, "/events?after=now")) as stream:
            assert next(event["button"] for _, event in stream if "button" in event) == "chest"


def test_it_is_behind_the_same_token(tmp_path):
    with playing(tmp_path, "--no-camera", "--phones", port=free_port()) as url:
        assert ask(url, "GET", "/events")[0] == 403
        assert first(1, url, f"/events?{urlsplit(url).query}")


@contextmanager
def lamp():
    """A stand-in on loopback. Yields its address, and the colours that it has been sent."""
    colours = []

    class Lamp(BaseHTTPRequestHandler):
        def do_POST(self):
            colours.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["colour"])
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Lamp) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", colours
        finally:
            server.shutdown()


def test_the_examples_lights_pad_and_bot(tmp_path):
    examples = ROOT / "examples"
    words = "--game", "classic", "--phones", "--rival", f"blue={examples / 'bot.py'}", "--players", "red,blue"
    with (
        DrawnStream().served() as camera,
        playing(tmp_path, "--camera", camera.url, *words, port=free_port()) as url,
        lamp() as (address, colours),
    ):
        lights = subprocess.Popen([sys.executable, examples / "lights.py", url, address])
        try:
            happens("start")
            camera.push("red", "W5", "EW")
            camera.walk("red", (3, 3))
            happens("foul")
            camera.walk("red", (0, 3))
            eventually(lambda: colours == ["red", "orange", "white"], "the lamp")
        finally:
            lights.kill()
            lights.wait()
        subprocess.run([sys.executable, examples / "pad.py", url], input=b"noise\r\n1\r\n", check=True)
        happens("refused", button="giant")
        assert len(journalled("refused")) == 1
        shown = {"do": "seek", "colour": "blue", "tile": 24}
        path = f"/act?{urlsplit(url).query}"
        eventually(
            lambda: (
                ask(url, "POST", path, json.dumps(shown | {"version": state_of(url)["version"]}))[0] == 200
            ),
            "the treasure",
        )
        happens("rival-shift", player="blue")
        assert not any("bot" in notice for notice in state_of(url)["notices"])
