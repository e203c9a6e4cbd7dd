"""A real `mazekeeper play`, and real Chromium on its page."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import threading
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from mazekeeper.session.devices import Devices
from mazekeeper.session.inputs import Device
from mazekeeper.session.session import Session
from mazekeeper.session.setups import Setups
from mazekeeper.store.setup import Options
from mazekeeper.web.server import PageServer
from tests.support.devices import journalled, mute
from tests.support.helpers import COMMAND, eventually

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 780}
TELEVISION = {"width": 1920, "height": 1080}
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"  # the lightest first
QUIET = "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"
FAKE_CAMERA = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
# What Chromium says of a request that a restart cuts off.
CUT_OFF = (
    "ERR_CONNECTION_",
    "ERR_INCOMPLETE_CHUNKED_ENCODING",
    "ERR_EMPTY_RESPONSE",
    "ERR_SOCKET_NOT_CONNECTED",
)
# Sifted in the browser, as axe-core's whole result is slow to hand over.
SERIOUS_FINDINGS = """axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => [id, nodes[0].html]))"""
expect.set_options(timeout=40_000)


@contextmanager
def playing(tmp_path, *words, command="play", port=0):
    """Yields the page's address. Phones are let in on loopback only."""
    log = tmp_path / "play.log"
    options = "--no-browser", "--port", str(port), "--address", "127.0.0.1"
    with log.open("w") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": file}
        process = subprocess.Popen(
            [*COMMAND, command, *map(str, words), *options], env=os.environ | mute(tmp_path), **streams
        )

    def announced():
        assert process.poll() is None, log.read_text()
        return re.search(r"page is at (\S+)", log.read_text())

    try:
        url = eventually(announced, "the page")[1]
        eventually(lambda: state_of(url), "the first state")
        yield url
        assert process.poll() is None and "Traceback" not in log.read_text(), log.read_text()
    finally:
        process.kill()
        process.wait()


class Unplugged(Devices):
    """An eye, but no pad and no sound, so no process is started."""

    interrupted = False

    def next_input(self):
        if self.interrupted:
            raise KeyboardInterrupt
        return super().next_input()

    def __enter__(self):
        self._workers.callback(self.watch.use, None)
        self._workers.enter_context(self.supervisor.running(Device.VISION, self.watch.look))
        return self


@contextmanager
def hosting(voices=None, blind=True, port=0, address="127.0.0.1", **options):
    """As `playing`, but in this process: quick, and with stand-ins. Yields the session and the address."""
    setups, announced = Setups(Options(**options)), []
    server = PageServer(announced.append, port, browser=False, phones=False, address=address)
    session = Session(setups, [server], Unplugged(setups.settings, voices))
    thread = threading.Thread(target=session.play, args=(None, blind, None), daemon=True)
    thread.start()
    try:
        [url] = eventually(lambda: announced, "the page")
        eventually(lambda: state_of(url), "the first state")
        yield session, url
        assert not session.devices.supervisor.crashed
    finally:
        session.devices.interrupted = True  # which does not wait for the book's goodbye
        thread.join(60)


def free_port():
    """For a game that is started twice. The phones' port, which is the next, is free too."""
    while True:
        with suppress(OSError, OverflowError), socket.socket() as page, socket.socket() as phones:
            page.bind(("127.0.0.1", 0))
            port = page.getsockname()[1]
            phones.bind(("127.0.0.1", port + 1))
            return port


def state_of(url):
    base, _, query = url.partition("?")
    with urllib.request.urlopen(f"{base}state?{query}") as response:
        return json.load(response)


def ask(url, method, path, body=None, **headers):
    place = urlsplit(url)
    if place.scheme == "https":
        connection = http.client.HTTPSConnection(
            place.netloc, context=ssl._create_unverified_context(), timeout=30
        )
    else:
        connection = http.client.HTTPConnection(place.netloc, timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    text = (
        ""
        if path.startswith("/news") and response.status == 200
        else response.read().decode(errors="replace")
    )
    connection.close()
    return response.status, text


def act(url, do, **details):
    return ask(url, "POST", "/act", json.dumps({"do": do, **details}))


def put_right(url, leads_to, do, **details):
    """The page is told after the journal, so a correction may come stale. It is then made again."""
    before = journalled(leads_to)

    def taken():
        stale = journalled("not-corrected", rule="stale")

        def done():
            return journalled(leads_to) != before

        if act(url, do, version=state_of(url)["version"], **details)[0] == 200:
            eventually(lambda: done() or journalled("not-corrected", rule="stale") != stale, do)
        return done()

    eventually(taken, "the page to catch up")


class Browser:
    """Every page's console errors, and requests to anywhere else, are kept in `complaints`."""

    def __init__(self, browser):
        self._browser, self.complaints, self._expected = browser, [], []

    def expects(self, *failures):
        """From now on, requests may fail in these ways, as in "status of 403"."""
        self._expected += failures

    def _logged(self, message):
        expected = any(failure in message.text for failure in self._expected)
        if message.type == "error" and not (expected and message.text.startswith("Failed to load resource")):
            self.complaints.append(f"{message.text} ({message.location['url']})")

    def open(self, url, size=DESKTOP, beside=None, before=None):
        """On a device of its own, or in a tab `beside` another page. The script `before` runs first."""
        context = (
            beside.context
            if beside
            else self._browser.new_context(viewport=size, ignore_https_errors=True, has_touch=size is PHONE)
        )
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on(
            "request",
            lambda r: (
                re.match(r"(blob:)?https?://127\.0\.0\.1:|data:", r.url) or self.complaints.append(r.url)
            ),
        )
        page.goto(url)
        expect(page.locator("#doing")).not_to_be_empty()
        return page


@contextmanager
def chromium(*flags):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = Browser(playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags]))
        yield browser
        assert browser.complaints == [], browser.complaints


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_hidden(page, hidden):
    """Playwright keeps every page visible, so this only tells the page what a browser would."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def tap(page, selector, times, apart=0):
    """Taps on one spot, as a finger does: whatever is there by then, and `apart` milliseconds apart."""
    page.locator(selector).hover()
    for _ in range(times):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(apart)


def inspect(page, name):
    """At desktop and phone size: no serious axe-core finding, and nothing wider than the screen.

    With MAZEKEEPER_SCREENSHOTS naming a folder, the screenshots are kept there.
    """
    own = page.viewport_size
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    for label, size in (("desktop", DESKTOP), ("phone", PHONE)):
        page.set_viewport_size(size)
        assert page.evaluate(SERIOUS_FINDINGS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        if folder := os.environ.get("MAZEKEEPER_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{label}.png"), full_page=True)
    page.set_viewport_size(own)
