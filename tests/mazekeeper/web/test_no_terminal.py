"""All for which a terminal was needed is on the page."""

import json
import re
import socket
from collections import deque
from importlib.resources import files
from unittest.mock import Mock

from playwright.sync_api import expect

from mazekeeper.desktop import menu
from mazekeeper.session import notices
from mazekeeper.session.voice import Voices, VoiceState
from mazekeeper.store.settings import load_settings
from tests.support.devices import happens
from tests.support.helpers import eventually
from tests.support.pages import (
    CUT_OFF,
    PHONE,
    act,
    ask,
    chromium,
    click,
    free_port,
    hosting,
    inspect,
    state_of,
    tap,
)


def test_quit_asks_first_is_not_for_phones_and_every_page_comes_back():
    port = free_port()
    with chromium() as browser:
        with hosting(port=port) as (_, url):
            page = browser.open(url + "#book")
            click(page, "Dragon")
            happens("visit")
            phones = json.loads(act(url, "invite-phones")[1])
            phone = browser.open(phones["book"]["url"], PHONE)
            expect(phone.locator("#quit")).to_be_hidden()
            assert (
                ask(phones["book"]["url"], "POST", f"/act?token={phones['token']}", '{"do": "quit"}')[0]
                == 409
            )
            before = state_of(f"{url}?token={phones['token']}")

            tap(page, "#quit", times=2, apart=100)
            expect(page.locator("#quitting")).to_be_visible()
            inspect(page, "quitting")
            click(page, "Keep playing")
            expect(page.locator("#quitting")).to_be_hidden()
            browser.expects(*CUT_OFF)
            page.locator("#quit").hover()
            expect(page.locator("body")).not_to_have_attribute("data-settling", "")
            click(page, "Quit")
            click(page, "Yes, quit")
            for each in (page, phone):
                expect(each.locator("#ended")).to_contain_text("Your game is kept")
                expect(each.locator("#big-book")).to_be_hidden()
            eventually(lambda: not listening(port), "the end")
        inspect(page, "ended")

        with hosting(port=port) as (_, url):
            for each in (page, phone):
                expect(each.locator("#big-book")).to_be_visible()
                expect(each.locator("#ended")).to_be_hidden()
            assert state_of(url)["view"] == before["view"]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_voices_the_loudspeaker_the_check_up_notices_and_the_menu(monkeypatch):
    added = []
    monkeypatch.setattr(menu, "has_entry", lambda: bool(added))
    monkeypatch.setattr(menu, "add_entry", lambda: added.append(True))
    monkeypatch.setattr(notices, "_latest", deque())
    voices = Mock(Voices, state=VoiceState("system", (31_000_000, 124_000_000)))
    voices.voice.return_value = None
    with hosting(voices) as (session, url), chromium() as browser:
        page = browser.open(url + "#play")
        page.get_by_role("link", name="Fetching the voices: 25%").click()
        expect(page.locator("#voices")).to_contain_text("31 of 124 MB")
        expect(page.locator("#voices")).to_contain_text("the computer's own voice")
        inspect(page, "fetching")
        voices.state = VoiceState("none", fault="There is <b>no</b> network.")
        expect(page.locator("#voices")).to_contain_text("There is <b>no</b> network.")

        notices.post("the <i>last</i> move is damaged")
        expect(page.locator("#notices")).to_contain_text("The <i>last</i> move is damaged.")
        monkeypatch.setattr(session.devices, "speakers", lambda: ["Monitor (HDMI)", "Küche"])
        page.get_by_text("Which loudspeaker").click()
        page.get_by_label("The book plays on").select_option("Küche")
        eventually(lambda: load_settings().speaker == session.devices.speaker_name == "Küche", "the speaker")
        inspect(page, "no-voices")
        page.get_by_label("The book plays on").select_option("")
        eventually(lambda: not load_settings().speaker and not session.devices.speaker_name, "the default")
        click(page, "OK")
        expect(page.locator("#notices")).to_be_empty()

        voices.try_again.side_effect = lambda: setattr(voices, "state", VoiceState("own"))
        click(page, "Try again")
        expect(page.locator("#voices")).to_be_empty()
        expect(page.locator("#voice-news")).to_be_hidden()
        click(page, "Add to the desktop's menu")
        expect(page.locator("#add-to-menu")).to_be_hidden()
        assert added == [True]

        voices.voice.side_effect = lambda _: setattr(voices, "state", VoiceState("none", (0, 90_000_000)))
        click(page, "Deutsch")
        expect(page.locator("#voices")).to_contain_text("0 von 90 MB")
        voices.voice.side_effect = lambda _: setattr(voices, "state", VoiceState("own"))
        click(page, "English")

        page.get_by_role("link", name="Check that everything works").click()
        findings = page.locator("#findings li")
        expect(findings.filter(has_text="✗ The camera")).to_contain_text("What to do: ")
        expect(findings.filter(has_text="✓ The book's voice")).not_to_contain_text("What to do")
        expect(findings.first).to_contain_text("✗")
        inspect(page, "check-up")
        voices.state = VoiceState("none", fault="It is gone.")
        click(page, "Check again")
        expect(findings.filter(has_text="✗ The book's voice")).to_contain_text("It is gone.")


def test_none_of_the_pages_words_sends_anybody_to_a_terminal():
    words = (files("mazekeeper.web") / "static" / "words" / "en.js").read_text("utf-8")
    assert not re.findall(r"terminal|console|\s--\w|\bpip\b|\bsudo\b", words, re.IGNORECASE)
