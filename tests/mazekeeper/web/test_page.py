"""The table page in Chromium, against the real server."""

import json
import re

import cv2
import pytest
from playwright.sync_api import expect

from calibration.sources.recordings import frames
from mazekeeper.store.settings import load_settings
from tests.support.devices import DrawnStream, happens, journalled
from tests.support.helpers import SAMPLES, eventually
from tests.support.marking import standing_turns
from tests.support.pages import PHONE, act, ask, chromium, inspect, playing, state_of, tap

SHORT = SAMPLES / "games" / "short.mp4"
TRUTH = json.loads(SHORT.with_suffix(".json").read_text())


@pytest.fixture
def camera():
    with DrawnStream().served() as stream:
        yield stream


def click(page, name):
    page.get_by_role("button", name=name).click()


def spelt(turns):
    return [(turn["player"], turn["arrow"], turn["tile"], turn["to"]) for turn in turns]


def test_from_first_set_up_through_a_foul_to_a_delivery_from_a_phone(camera, tmp_path):
    with playing(tmp_path, "--surprises", "off", "--seed", 3) as url, chromium() as browser:
        page = browser.open(url)
        expect(page.get_by_text("No camera yet")).to_be_visible()
        inspect(page, "set-up-empty")
        page.get_by_text("My camera has an address").click()  # the first click
        page.get_by_label("Address").fill(camera.url)
        page.get_by_label("Address").press("Enter")
        expect(page.get_by_text("I can see the board.")).to_be_visible()
        expect(page.locator("#starters .line-up button")).to_have_text(["Red", "Blue"])
        inspect(page, "set-up")
        page.get_by_role("link", name="Start playing").click()  # the second
        expect(page.locator("#whose")).to_contain_text("Red, push the spare tile in")
        assert load_settings().camera == camera.url

        camera.push("red", "W5", "EW")
        expect(page.locator("#whose")).to_contain_text("Red may walk")
        expect(page.locator("#belief .closed")).to_have_count(1)
        click(page, "Where can I walk?")
        expect(page.locator("#belief .reach")).to_have_count(len(state_of(url)["view"]["reach"]))

        camera.walk("red", (3, 3))
        expect(page.locator("#notice")).to_contain_text("back to the red corner")
        expect(page.locator("#belief .tag")).to_have_text(["Oops", "Go back"])
        inspect(page, "foul")
        camera.walk("red", (0, 3))
        expect(page.locator("#notice")).to_be_empty()

        page.get_by_role("link", name="Set up").click()
        click(page, "Use a phone as the book")
        expect(page.locator("#book-code img")).to_be_visible()
        inspect(page, "phone-code")
        page.get_by_role("link", name="Back to the game").click()
        token = page.evaluate("import('/static/link.js').then((link) => link.now().phones)")
        phone = browser.open(token["book"]["url"], PHONE)
        click(phone, "Speak from here")
        with phone.expect_response(re.compile(r"/voice/\d+\.wav")):
            click(phone, "Dragon")
        expect(page.locator("#wishes")).to_contain_text("Dragon wants")
        inspect(phone, "book")
        inspect(page, "play")
        click(phone, "Dragon")
        click(phone, "Hand")
        happens("reward", reason="object", player="red")
        gems = f"{sum(event['gems'] for event in journalled('reward'))} of 12"
        expect(page.locator("#keys")).to_contain_text(gems)

        page.reload()
        expect(page.locator("#keys")).to_contain_text(gems)
        assert browser.complaints == []


def test_a_lost_connection_loses_nothing(camera, tmp_path):
    with playing(tmp_path, "--camera", camera.url) as url, chromium() as browser:
        page = browser.open(url + "#play")
        expect(page.locator("#whose")).to_contain_text("Red, push")
        page.context.set_offline(True)
        page.evaluate("window.stop()")  # Chromium's offline mode spares a stream that is already open
        expect(page.locator("#offline")).to_be_visible()
        camera.push("red", "W5", "EW")
        happens("shift")
        expect(page.locator("#whose")).to_contain_text("Red, push")
        page.context.set_offline(False)
        expect(page.locator("#whose")).to_contain_text("Red may walk")
        expect(page.locator("#offline")).to_be_hidden()
        browser.complaints[:] = [
            text for text in browser.complaints if "ERR_INTERNET_DISCONNECTED" not in text
        ]


def test_every_kind_of_misread_is_corrected_and_holds(camera, tmp_path):
    with playing(tmp_path, "--camera", camera.url) as url, chromium() as browser:
        page = browser.open(url + "#play")
        click(page, "Put something right")
        click(page, "Row 4, column 4: open right, left")
        click(page, "Turn this tile")
        expect(page.locator("#sheet h2")).to_have_text("Row 4, column 4: open up, down")
        tap(page, "#turn-tile", times=4)
        happens("position", count=5, cause="correction")
        expect(page.locator("#sheet h2")).to_have_text("Row 4, column 4: open up, down")
        click(page, re.compile("^Blue$"))
        expect(page.locator("#sheet h2")).to_contain_text("blue")
        page.get_by_label("What lies here?").select_option("rope")
        expect(page.locator("#sheet h2")).to_contain_text("the rope")
        page.locator("#name-fairy").click()  # a tile has one name, so this replaces it
        expect(page.locator("#sheet h2")).to_contain_text("the fairy")
        inspect(page, "mend-tile")
        click(page, "Done")
        click(page, "More gems for red")
        expect(page.locator("#keys")).to_contain_text("1 of 12")
        tap(page, "#more-red", times=4)
        tap(page, "#fewer-red", times=2)
        click(page, "Blue is next")
        expect(page.locator("#whose")).to_contain_text("Blue, push")
        assert state_of(url)["view"]["gems"]["red"] == 3
        inspect(page, "mend")

        camera.push("blue", "W5", "EW")
        expect(page.locator("#whose")).to_contain_text("Blue may walk")
        view = state_of(url)["view"]
        assert (view["tiles"][3][3], view["pawns"]["blue"], view["lairs"]) == ("NS", [3, 3], {"fairy": 24})
        click(page, "Pause")
        expect(page.locator("#doing")).to_contain_text("Paused")
        for control in ("#cell-0", "#more-red", "#undo", "#ask-hint"):
            expect(page.locator(control)).to_be_disabled()
        click(page, "Pause")
        click(page, "Undo")
        expect(page.locator("#whose")).to_contain_text("Blue, push")
        assert not journalled("foul")


def test_the_board_is_accepted_as_it_lies_with_one_tap(camera, tmp_path):
    with playing(tmp_path, "--camera", camera.url, "--players", "red,blue") as url, chromium() as browser:
        page = browser.open(url + "#play")
        happens("start")
        camera.walk("blue", (3, 3))
        click(page, "The board is right")
        expect(page.get_by_role("img", name="blue in row 4, column 4")).to_be_visible()
        expect(page.locator("#notice")).to_be_empty()


def test_a_keypad_works_with_num_lock_on_or_off_and_a_held_key_counts_once(tmp_path):
    with playing(tmp_path, "--no-camera") as url, chromium() as browser:
        page = browser.open(url + "#book")
        for key, code, repeat in (
            ("1", "Numpad1", False),
            ("ArrowDown", "Numpad2", False),
            ("ArrowDown", "Numpad2", True),
            ("ArrowDown", "ArrowDown", False),
            ("3", "Digit3", False),
        ):
            page.locator("body").dispatch_event("keydown", {"key": key, "code": code, "repeat": repeat})
            page.wait_for_timeout(100)
        happens("visit", button="fairy")
        assert [event["button"] for event in journalled("visit")] == ["giant", "dragon", "fairy"]
        for name in ("Castle", "Castle", "Scroll"):
            click(page, name)
        page.get_by_role("link", name="Play").click()
        expect(page.locator("#whose")).to_contain_text("The wizard is free!")
        inspect(page, "won")
        click(page, "Play again")
        expect(page.locator("#whose")).to_contain_text("The book is listening")


def test_the_game_the_starter_and_the_corners_are_chosen_and_remembered(camera, tmp_path):
    with playing(tmp_path, "--camera", camera.url) as url, chromium() as browser:
        page = browser.open(url)
        click(page, "Classic treasure hunt")
        happens("start", game="classic")
        click(page, "Blue")
        eventually(lambda: state_of(url)["view"]["next"] == "blue", "blue to start")
        expect(page.get_by_text("I can see the board.")).to_be_visible()
        page.locator("#corner-0").drag_to(
            page.locator("#preview"), target_position={"x": 40, "y": 40}, force=True
        )
        eventually(lambda: load_settings().corners, "the corners")
        assert load_settings().game == "classic" and load_settings().corners[0][0] < 0.15


def test_a_recorded_game_is_refereed_through_a_phones_browser_and_stepped_through(tmp_path):
    pictures = [cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes() for _, picture in frames(SHORT)]
    with (tmp_path / "game.y4m").open("wb") as film:
        film.write(b"YUV4MPEG2 W640 H480 F10:1 Ip A1:1 C420jpeg\n")
        # Chromium plays the file round and round, so it rests for a good while at both ends.
        for picture in [*pictures[:12] * 4, *pictures, *pictures[-10:] * 30]:
            film.write(b"FRAME\n" + picture)
    fake = (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={tmp_path}/game.y4m",
    )
    with (
        playing(tmp_path, "--game", "classic", "--players", ",".join(TRUTH["players"])) as url,
        chromium(*fake) as browser,
    ):
        page = browser.open(url)
        click(page, "Use a phone as the camera")
        expect(page.locator("#camera-code")).to_contain_text("Show Details")
        phones = page.evaluate("import('/static/link.js').then((link) => link.now().phones)")
        phone = browser.open(phones["camera"]["url"], PHONE)
        inspect(phone, "lens")
        click(phone, "Use this phone as the camera")
        expect(phone.get_by_text("I can see the board.")).to_be_visible()
        expect(
            page.locator("#notice")
        ).not_to_be_empty()  # the first shift has turned the page, and here is the foul
        end = "; ".join(f"{c} in row {r + 1}, column {k + 1}" for c, (r, k) in TRUTH["end"]["pawns"].items())
        expect(page.get_by_role("img", name=end)).to_be_visible(timeout=90_000)
        happens("shift", count=len(TRUTH["turns"]))
        assert spelt(standing_turns(journalled("turn"))) == spelt(TRUTH["turns"][:-1])
        assert [event["rule"] for event in journalled("foul")] == [foul["rule"] for foul in TRUTH["fouls"]]

        page.get_by_role("link", name="Look back").click()
        expect(page.locator("#past-words")).to_contain_text("Turn 5 of 5")
        click(page, "Earlier")
        expect(page.locator("#past-words")).to_contain_text(
            f"Turn 4 of 5. {TRUTH['turns'][3]['player'].title()} pushed"
        )
        photo = {
            "name": "<b>ours.jpg",
            "mimeType": "image/jpeg",
            "buffer": (SAMPLES / "frames" / "set_out.jpg").read_bytes(),
        }
        page.locator("#photo").set_input_files(photo)
        expect(page.locator("#photo-read")).to_contain_text("<b>ours.jpg: I can make out")
        inspect(page, "afterwards")
    assert {path.suffix for path in (tmp_path / "home").rglob("*.*")} == {
        ".jsonl",
        ".toml",
        ".pem",
        ".log",
    }, "no picture is stored"


def test_the_demo_shows_its_game_on_the_page(tmp_path):
    with playing(tmp_path, command="demo") as url, chromium() as browser:
        page = browser.open(url)
        expect(page.locator("#whose")).to_contain_text("Red, push")
        expect(page.locator("#flat")).to_be_visible()
        page.goto(url + "#shelf")
        expect(page.locator("#play-screen")).to_be_visible()
        expect(page.get_by_role("link", name="Shelf")).to_have_count(0)
        expect(page.get_by_role("button", name="New game")).to_have_count(0)
        assert {ask(url, "GET", path)[0] for path in ("/games", "/history?game=1")} == {409}
        assert act(url, "open", id="1")[0] == 409


def test_names_a_hint_and_a_rival_in_the_classic_game(camera, tmp_path):
    with playing(tmp_path, "--camera", camera.url, "--game", "classic") as url, chromium() as browser:
        page = browser.open(url)
        page.get_by_text("Names, and playing against the book").click()
        page.get_by_label("Name of red").fill("<i>Zoë</i>")
        page.get_by_label("Name of red").press("Enter")
        expect(page.locator("#starter-red")).to_have_text("<i>Zoë</i>")
        page.get_by_label("Blue is played by").select_option("hard")
        page.get_by_text("how scary it is").click()
        page.get_by_label("Grimelda is").select_option("kind")
        eventually(lambda: load_settings().scary == "kind", "the setting")
        inspect(page, "company")
        page.get_by_role("link", name=re.compile("Start playing|Back to the game")).click()

        click(page, "Hint")
        expect(page.locator("#seeking")).to_contain_text("next treasure for <i>Zoë</i>")
        inspect(page, "seeking")
        page.locator("#target-21").click()
        expect(page.locator("#belief .mend")).to_have_count(3)
        inspect(page, "nudge")
        click(page, "Hint")
        expect(page.locator("#belief .tag")).to_have_text(["Push here", "Then walk here"])
        hint = happens("hint", exact=True)
        camera.push("red", hint["arrow"], hint["tile"] or "EW")
        camera.walk("red", tuple(hint["to"]))

        expect(page.locator("#seeking")).to_contain_text("next treasure for Blue")
        page.locator("#target-16").click()
        expect(page.locator("#whose")).to_contain_text("Please push for Blue")
        inspect(page, "rival")
        call = journalled("rival-shift")[-1]
        camera.push("red", call["arrow"], call["tile"])
        happens("shift", player="blue")

        page.get_by_role("link", name="Look back").click()
        with page.expect_download() as download:
            click(page, "Save a report")
        assert download.value.suggested_filename == "mazekeeper-report.zip"
        page.get_by_role("link", name="Set up").click()
        click(page, "Deutsch")
        eventually(lambda: state_of(url)["names"]["giant"] == "der Troll", "German")
