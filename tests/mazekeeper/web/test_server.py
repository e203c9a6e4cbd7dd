"""The page's guards, and its routes as other programs meet them."""

import json
import socket
from urllib.parse import quote, urlsplit

import cv2
import numpy as np
import pytest

from tests.support.devices import DrawnStream, happens, journalled
from tests.support.helpers import SAMPLES, eventually, mazekeeper
from tests.support.pages import act, ask, playing, state_of

GETS = (
    "/",
    "/static/page.js",
    "/state",
    "/news",
    "/history",
    "/games",
    "/aim",
    "/speakers",
    "/flat.jpg",
    "/camera.jpg",
    "/voice/1.wav",
)
ROUTES = [("GET", path) for path in GETS] + [
    ("POST", path) for path in ("/act", "/frame", "/photo", "/checkup", "/card")
]


@pytest.fixture
def url(tmp_path):
    with playing(tmp_path, "--no-camera") as url:
        yield url


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "maze.example"},
        {"Origin": "https://maze.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_on_every_route(url, headers):
    assert {ask(url, method, path, **headers)[0] for method, path in ROUTES} == {403}


def test_another_site_may_link_to_the_page_but_not_embed_its_pictures(url):
    assert ask(url, "GET", "/", Sec_Fetch_Site="cross-site")[0] == 200
    assert ask(url, "GET", "/camera.jpg", Sec_Fetch_Site="cross-site")[0] == 403


def test_once_phones_are_invited_every_route_needs_the_token(url):
    assert state_of(url)["phones"] is None
    phones = json.loads(act(url, "invite-phones")[1])
    for address in (url, phones["book"]["url"]):
        for query in ("", "?token=wrong", "?token=%C3%A9"):
            assert {ask(address, method, path + query)[0] for method, path in ROUTES} == {403}
        assert {ask(address, "GET", f"{path}?token={phones['token']}")[0] for path in GETS} == {200, 204}
        assert ask(address, "GET", f"/?token={phones['token']}", Host="maze.example")[0] == 403


def test_sizes_and_rates_are_limited(url):
    assert ask(url, "POST", "/act", b" " * 5000)[0] == 413
    assert ask(url, "POST", "/photo", Content_Length="50000000")[0] == 413
    assert ask(url, "POST", "/act", iter([b"{}"]))[0] == 411
    assert 429 in {ask(url, "POST", "/act", b"{}")[0] for _ in range(300)}
    assert ask(url, "GET", "/state")[0] == 200


def test_nonsense_gets_its_reason_and_changes_nothing(url):
    version = state_of(url)["version"]
    assert ask(url, "POST", "/act", b"[" * 3000)[0] == 400
    assert 'Did you mean "dragon"' in act(url, "press", button="dragoon")[1]
    assert "not a cell" in act(url, "pawn", version=version, colour="red", cell=[9, 9])[1]
    assert ask(url, "POST", "/photo", b"hello")[0] == 422
    assert ask(url, "GET", "/static/..%2Fserver.py")[0] == 404
    assert act(url, "camera", source=str(SAMPLES / "games" / "short.mp4"))[0] == 422, (
        "a page may not name a file"
    )
    act(url, "camera", source="phone")
    huge = cv2.imencode(".png", np.zeros((4000, 4000), np.uint8))[1].tobytes()
    assert "limit of 8 megapixels" in ask(url, "POST", "/frame", huge)[1]
    assert state_of(url)["version"] == version


def test_a_stale_correction_is_refused(url):
    old = state_of(url)["version"]
    act(url, "press", button="giant")
    happens("say", speaker="giant")
    eventually(lambda: state_of(url)["version"] != old, "the visit")
    assert act(url, "gems", version=old, colour="red", count=5)[0] == 409
    assert act(url, "undo", version=old)[0] == 409
    assert not journalled("corrected") and not journalled("undone")


def test_a_paused_game_refuses_all_but_going_on(url):
    act(url, "press", button="giant")
    happens("visit")
    act(url, "pause")
    eventually(lambda: state_of(url)["status"] == "paused", "the pause")
    version = state_of(url)["version"]
    requests = {do: {} for do in ("undo", "overrule", "rewind", "hint")}
    requests |= {"answer": {"keys": "1"}, "gems": {"colour": "red", "count": 5}}
    for do, details in requests.items():
        status, reason = act(url, do, version=version, **details)
        assert status == 409 and "paused" in reason, do
    assert act(url, "press", button="giant")[0] == 200
    eventually(lambda: state_of(url)["status"] != "paused", "the game to go on")
    assert act(url, "undo", version=state_of(url)["version"])[0] == 200
    happens("undone")


def test_the_id_of_a_game_is_no_path(url, own_home):
    act(url, "press", button="giant")
    happens("visit")
    [game] = json.loads(ask(url, "GET", "/games")[1])
    assert ask(url, "GET", f"/history?game={game['id']}")[0] == 200
    [journal] = (own_home / "games").glob("*.jsonl")
    (own_home / "outside.jsonl").write_bytes(journal.read_bytes())
    for name in ("../outside", "../outside.jsonl", str(own_home / "outside.jsonl"), "", "\0", "*"):
        assert ask(url, "GET", f"/history?game={quote(name)}")[0] == 422, name
        assert act(url, "open", id=name)[0] == 422, name
    assert state_of(url)["id"] == game["id"]


def test_pages_that_never_read_do_not_hold_up_the_referee(tmp_path):
    with DrawnStream().served() as camera, playing(tmp_path, "--camera", camera.url) as url:
        place = urlsplit(url)
        dead = [socket.socket() for _ in range(10)]
        for page in dead:
            page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            page.connect((place.hostname, place.port))
            page.sendall(f"GET /news HTTP/1.1\r\nHost: {place.netloc}\r\n\r\n".encode())
        happens("start")
        for _ in range(30):
            act(url, "press", button="giant")
        camera.push("red", "W5", "EW")
        happens("shift")
        eventually(lambda: state_of(url)["view"]["shifts"] == 1, "the push to show")


def test_a_port_in_use_is_named(url):
    result = mazekeeper("play", "--no-camera", "--no-browser", "--port", urlsplit(url).port)
    assert result.returncode == 2 and f"port {urlsplit(url).port}: it is in use" in result.stderr
