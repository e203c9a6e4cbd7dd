"""The page says what is true now, and offers only what applies."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.devices import DrawnStream, happens
from tests.support.helpers import ROOT, eventually
from tests.support.pages import DESKTOP, PHONE, act, ask, chromium, click, hosting, inspect, state_of


@contextmanager
def opened(screen="", **options):
    with hosting(**options) as (_, url), chromium() as browser:
        yield browser.open(url + screen), url, browser


@pytest.fixture
def camera():
    with DrawnStream().served() as stream:
        yield stream


@pytest.mark.parametrize("language", ["de", "fr"])
def test_every_part_of_a_message_that_is_translated_is_still_in_the_program(language):
    known = (ROOT / f"mazekeeper/web/static/words/{language}-told.js").read_text("utf-8")
    packages = "book", "calibration", "common", "mazekeeper"
    source = "".join(path.read_text("utf-8") for name in packages for path in (ROOT / name).rglob("*.py"))
    parts = re.findall(r'^  "(.+?)":', known, re.M)
    assert len(parts) > 50 and [part for part in parts if part not in source] == []


def test_with_no_camera_only_what_works_is_offered():
    with opened() as (page, url, browser):
        expect(page.get_by_role("button", name="Classic treasure hunt")).to_be_disabled()
        page.get_by_text("Names, and playing against the book").click()
        expect(page.locator("#company input")).to_have_count(4)
        expect(page.locator("#company select")).to_have_count(0)

        browser.expects("status of 4")
        act(url, "choose", language="de")
        page.get_by_text("Meine Kamera hat eine Adresse").click()
        page.locator("#address").fill("no such camera")
        page.locator("#address").press("Enter")
        expect(page.locator("#toast")).to_contain_text("Keine Webcam heißt so.")
        page.get_by_role("link", name="Spielen").click()
        expect(page.locator("#toast")).to_be_hidden()
        expect(page.locator("#ask-hint, #mending, #reach")).to_have_count(0)

        act(url, "new-game", game="runes")
        click(page, "Rot")
        expect(page.locator("#whose")).not_to_contain_text("Figuren")
        page.get_by_role("link", name="Aufbau").click()
        expect(page.locator("#start")).to_contain_text("Los geht")
        page.get_by_role("link", name="Rückblick").click()
        expect(page.locator("#photos")).to_be_hidden()
        expect(page.locator("#reporting")).to_be_hidden()


def test_a_rivals_turn_ends_with_its_walk_and_its_question_can_be_waved_away(camera):
    with opened("#play", players="red,blue", rivals="blue=hard") as (page, url, _):
        act(url, "camera", source=camera.url)
        act(url, "new-game", game="classic")
        expect(page.locator("#small-book button")).to_have_text(
            [re.compile(n) for n in ("Hand", "Castle", "Repeat")]
        )
        happens("start", game="classic")
        camera.push("red", "W5", "EW")
        camera.walk("red", (0, 3))
        click(page, "Never mind")
        expect(page.locator("#seeking")).not_to_contain_text("Tap the tile")
        click(page, "Hint")
        call = happens("rival-shift")
        camera.push("red", call["arrow"], call["tile"])
        camera.walk("blue", tuple(happens("rival-walk")["to"]))
        expect(page.locator("#whose")).to_contain_text("Red, push the spare tile in")
        click(page, "Where can I walk?")
        expect(page.locator("#belief .reach")).to_have_count(len(state_of(url)["view"]["next_reach"]))
        expect(page.locator("#log li")).to_have_count(2)

        click(page, "Put something right")
        act(url, "new-game", game="electronic")
        expect(page.locator("#small-book button")).to_have_count(10)
        expect(page.locator("#mending")).to_have_attribute("aria-pressed", "false")
        act(url, "camera", source="")
        eventually(lambda: state_of(url)["faults"].get("camera"), "the camera to be missed")
        expect(page.locator("#doing")).to_contain_text("No camera")
        expect(page.locator("#notice")).to_be_empty()


def test_who_starts_holds_when_another_box_is_chosen_and_the_pictures_follow_the_box(camera):
    with opened() as (page, url, _):
        act(url, "camera", source=camera.url)
        click(page, "Blue")
        expect(page.locator("#starter-blue")).to_have_attribute("aria-pressed", "true")
        page.get_by_role("button", name="on the classic box").click()
        eventually(
            lambda: (now := state_of(url))["box"] == "classic" and now["view"].get("next") == "blue", "blue"
        )
        page.get_by_role("link", name="Book", exact=True).click()
        expect(page.get_by_role("button", name="Ghost").locator("use")).to_have_attribute(
            "href", re.compile("#ghost")
        )


def test_each_answer_explains_itself_on_a_phone_and_the_white_die_shows_the_phantom():
    with hosting(game="runes", players="red,yellow,blue") as (_, url), chromium() as browser:
        page = browser.open(url + "#book", PHONE)
        click(page, "We roll our own dice")
        click(page, "Begin")
        expect(page.get_by_role("button", name="Warrior")).to_contain_text("+1 against monsters")
        for name in "Scout", "Mage", "Warrior", "Die shows 6", "Die shows 1", "Die shows 1", "Junction A":
            click(page, name)
        expect(page.get_by_text("Two dice +1 must beat 6")).to_be_visible()
        for name in "Passage A-B", "Die shows 2", "Die shows 3":
            click(page, name)
        expect(page.locator("#book-log")).to_contain_text("2 + 3 + 1 = 6: Red took the other path.")
        inspect(page, "runes-book")

        act(url, "new-game", game="phantom")
        expect(page.locator("#book-whose")).to_contain_text("Who is playing?")
        while (state := state_of(url))["view"]["prompt"]["step"] != "white-roll":
            prompt = state["view"]["prompt"]
            gathering = ("9" if state["view"]["own_dice"] else "7") if prompt["step"] == "gather" else None
            act(url, "answer", keys=gathering or prompt["options"][0]["keys"], version=state["version"])
            eventually(lambda state=state: state_of(url)["version"] != state["version"], "the answer")
        expect(page.locator("#book-answers-6")).to_contain_text("Die shows the Phantom")


@pytest.mark.parametrize("game", ["electronic", "runes", "phantom"])
def test_the_rules_and_the_kit_are_served(game):
    with hosting(game=game, language="de") as (_, url):
        rules = json.loads(ask(url, "GET", "/rules")[1])
        assert len(rules) >= 4 and not any("{" in text for _, text in rules)
        assert ask(url, "GET", "/kit-letter.pdf")[1].startswith("%PDF")


def test_the_dots_stay_on_the_picture_and_leave_with_the_board(camera):
    with opened() as (page, url, _):
        act(url, "camera", source=camera.url)
        expect(page.get_by_text("I can see the board.")).to_be_visible()
        expect(page.locator("#corner-0")).not_to_have_attribute("style", "left: 25%; top: 20%;")
        camera.do.table.camera = replace(camera.do.table.camera, aim=(40, 40))
        expect(page.locator("#doing")).to_contain_text("Cannot see the board")
        expect(page.get_by_text("I can see the board.")).to_have_count(0)
        expect(page.locator("#corner-0")).to_have_attribute("style", "left: 25%; top: 20%;")
        expect(page.locator("#viewfinder")).to_have_css("overflow", "hidden")


def test_on_a_phone_a_fouls_button_comes_into_view_and_no_caption_outlives_a_move(camera):
    with hosting(players="red,blue") as (_, url), chromium() as browser:
        page = browser.open(url + "#play", PHONE | {"height": 500})
        act(url, "camera", source=camera.url)
        expect(page.locator("#caption")).to_contain_text("are playing")
        expect(page.locator("#belief .way").first).to_be_hidden()
        camera.push("red", "W5", "EW")
        expect(page.locator("#caption")).not_to_contain_text("are playing")
        camera.walk("red", (3, 3))
        expect(page.get_by_role("button", name="The board is right")).to_be_in_viewport()


def test_the_board_stays_put_and_whole_while_the_page_beside_it_grows(camera):
    with hosting(players="red,blue") as (_, url), chromium() as browser:
        page = browser.open(url + "#play", DESKTOP | {"height": 640})
        act(url, "camera", source=camera.url)
        expect(page.locator("#belief .way").first).to_be_attached()
        board, spread = page.locator("#board"), page.locator("#play-screen")
        place, height = board.bounding_box(), spread.bounding_box()["height"]
        camera.push("red", "W5", "EW")
        camera.walk("red", (3, 3))
        expect(page.get_by_role("button", name="The board is right")).to_be_in_viewport()
        assert spread.bounding_box()["height"] > height
        assert board.bounding_box() == place
        expect(board).to_be_in_viewport(ratio=1)


def test_a_slow_address_shows_that_it_is_being_tried_and_a_phone_finds_its_camera_screen_again():
    with opened() as (page, _, browser):
        held = []
        page.route("**/act*", lambda route: held.append(route), times=1)
        page.get_by_text("My camera has an address").click()
        page.locator("#address").fill("no such camera")
        click(page, "Use it")
        expect(page.locator("#trying")).to_have_text("Trying that address…")
        eventually(lambda: page.wait_for_timeout(10) or held, "the request")[0].fulfill(json={})
        expect(page.locator("#trying")).to_be_empty()

        click(page, "Use a phone as the camera")
        expect(page.locator("#camera-code img")).to_be_in_viewport()
        expect(page.locator("#aim")).to_contain_text("tap the green button again")
        phones = page.evaluate("import('/static/link.js').then((link) => link.now().phones)")
        phone = browser.open(phones["book"]["url"], PHONE)
        phone.get_by_role("link", name="Camera").click()
        expect(phone.locator("#lend")).to_be_visible()
