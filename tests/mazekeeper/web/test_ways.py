"""Adventures, ways to play, the chronicle and secret cards, on the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from book.ways import Ways
from mazekeeper.store.boxes import picture_names
from mazekeeper.store.chronicle import chronicle_file
from mazekeeper.store.settings import load_settings, remember
from mazekeeper.web.token_file import keep_token, new_token
from tests.mazekeeper.web.test_whole_evenings import OVERFLOWING, SHOWN
from tests.support.devices import DrawnStream, happens
from tests.support.helpers import eventually
from tests.support.pages import PHONE, act, ask, chromium, click, hosting, inspect, playing, state_of

ENGLISH = re.compile(
    r"\b(the|and|is|of|for|with|you|your|not|red|blue|game|tile|gems?|undefined|null)\b", re.I
)


def test_a_blind_evening_goes_into_the_chronicle_and_the_next_adventure_follows():
    with hosting(seed=4, names="red=Mia, blue=Tom") as (_, url), chromium() as browser:
        page = browser.open(url)
        page.get_by_text("Ways to play").click()
        page.get_by_role("button", name="A short game").click()
        eventually(lambda: state_of(url)["view"]["slots"] == 7, "a short game")
        assert load_settings().ways == Ways(short=True)
        expect(page.get_by_role("button", name="All together")).to_be_disabled()
        inspect(page, "ways")

        page.get_by_role("link", name="Book", exact=True).click()
        for button in ("castle", "giant"):
            act(url, "press", button=button)
        click(page, "Who wants what?")
        happens("overview")
        inspect(page, "who-wants")
        for button in ("castle", "castle", "scroll"):
            act(url, "press", button=button)
        expect(page.locator("#book-extras")).to_contain_text("Who has won?")
        inspect(page, "who-won")
        click(page, "Mia")
        expect(page.locator("#book-whose")).to_contain_text("Mia")
        click(page, "Play again")
        eventually(lambda: state_of(url)["view"]["winner"] is None, "a new game")

        page.get_by_role("link", name="Set up").click()
        expect(page.locator("#tale")).to_have_value("winter")
        page.get_by_text("What the book remembers").click()
        expect(page.locator("#chronicle")).to_contain_text("Mia has won 1 game.")
        click(page, "Forget it all")
        inspect(page, "chronicle")
        click(page, "Yes, forget")
        expect(page.locator("#chronicle")).to_contain_text("No game has been finished yet.")
        expect(page.locator("#tale")).to_have_value("wizard")
        assert not chronicle_file().exists()


def test_after_a_restart_set_up_still_shows_the_adventure_that_is_being_played():
    with hosting(adventure="parcels") as (_, url):
        for button in ("castle", "giant"):
            act(url, "press", button=button)
        happens("visit")
    with hosting() as (_, url):
        assert eventually(lambda: state_of(url)["adventure"], "the plan") == "parcels"


def test_every_screen_in_french():
    with DrawnStream().served() as camera, hosting(seed=4, language="fr") as (_, url), chromium() as browser:
        page = browser.open(url)
        act(url, "camera", source=camera.url)
        act(url, "vary", adventure="parcels", ways={"together": True, "handicaps": {"red": 1}})
        eventually(lambda: state_of(url)["view"].get("rounds_left"), "the game")
        camera.push("red", "W5", "EW")
        camera.walk("red", (0, 3))
        happens("walk")
        act(url, "press", button="dragon")
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        page.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true })")
        for link in page.locator("nav a:visible").all():
            link.click()
            expect(link).to_have_attribute("aria-current", "page")
            inspect(page, f"french-{link.get_attribute('href')[1:]}")
            assert ENGLISH.findall(page.evaluate(SHOWN)) == [] == page.evaluate(OVERFLOWING)


def test_a_picture_takes_any_name_as_text():
    with hosting(box="classic") as (_, url):
        assert act(url, "name-picture", picture="dragon", name="<b>Norbert {0}")[0] == 200
        eventually(lambda: state_of(url)["names"]["dragon"] == "<b>Norbert {0}", "the name")
        assert picture_names("classic") == {"dragon": "<b>Norbert {0}"}
        assert act(url, "name-picture", picture="../x", name="Tom")[0] == 400


@pytest.fixture
def dealt(tmp_path):
    """The computer's address, and the phones'."""
    keep_token(new_token())
    remember(ways={"book_deals": True})
    with (
        DrawnStream().served() as camera,
        playing(tmp_path, "--game", "classic", "--seed", 4, "--camera", camera.url) as url,
    ):
        eventually(lambda: state_of(url)["view"]["board"], "the deal")
        yield url, eventually(lambda: state_of(url)["phones"], "the phones")["book"]["url"]


def test_a_card_shows_on_its_owners_phone_or_under_a_finger_and_nowhere_else(dealt):
    url, phones = dealt
    query = phones.partition("#")[0].partition("?")[2]

    def peek(address, colour, phone):
        return ask(address, "POST", f"/card?{query}", json.dumps({"colour": colour, "phone": phone * 16}))

    cards = {colour: json.loads(peek(url, colour, "c")[1])["card"] for colour in ("red", "blue")}
    assert len(set(cards.values()) - {None}) == 2
    with chromium() as browser:
        browser.expects("status of 409")
        page, reds, blues = (
            browser.open(url + "#play"),
            browser.open(phones, PHONE),
            browser.open(phones, PHONE),
        )
        inspect(reds, "whose-phone")
        click(reds, "Red")
        expect(reds.locator("#book-extras .card")).to_contain_text(cards["red"], ignore_case=True)
        inspect(reds, "own-card")
        click(blues, "Red")
        expect(blues.locator("#toast")).to_contain_text("Each phone keeps one colour")
        expect(blues.locator(".card")).to_have_count(0)

        page.locator("#extras-blue").hover()
        page.mouse.down()
        expect(page.locator("#extras .card")).to_contain_text(cards["blue"], ignore_case=True)
        inspect(page, "held-card")
        page.mouse.up()
        expect(page.locator("#extras .card")).to_have_count(0)

    assert [peek(phones, colour, "b")[0] for colour in ("red", "blue", "red")] == [409, 200, 409]
    assert [ask(device, "GET", f"/report.zip?{query}")[0] for device in (url, phones)] == [200, 403]
    told = state_of(url)
    for everybodys in ("names", "keys"):
        told.pop(everybodys, None)
    del told["view"]["all_pictures"]
    assert not [card for card in cards.values() if f'"{card}"' in json.dumps(told)]
