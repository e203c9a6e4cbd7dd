"""What a tap or a key may do, and what it may not, in Chromium."""

from itertools import takewhile

from playwright.sync_api import expect

from engine.core.actions import BUTTONS
from mazekeeper.sim.travellers import decision
from mazekeeper.store.settings import remember
from tests.support.devices import happens, journalled
from tests.support.helpers import eventually
from tests.support.maps import map_game
from tests.support.pages import act, chromium, click, hosting, inspect, playing, state_of, tap
from tests.support.unfilmed import play_through


def test_a_double_tap_answers_once_quick_taps_all_count_and_a_pause_stops_both(tmp_path):
    words = "--no-camera", "--game", "runes", "--players", "red,pink,blue", "--seed", 1
    with playing(tmp_path, *words) as url, chromium() as browser:
        page = browser.open(url + "#play")
        whose = page.locator("#whose")
        click(page, "Begin")
        expect(whose).to_contain_text("Red, choose a class")
        tap(page, "#answers-1", times=2, apart=150)
        expect(whose).to_contain_text("Pink, choose a class")

        page.locator("#answers-1").hover()
        assert state_of(url)["view"]["prompt"]["player"] == "pink"
        page.mouse.down()
        act(url, "press", button="dragon")  # somebody else answers for Pink, while the finger is down
        eventually(lambda: state_of(url)["view"]["prompt"]["player"] == "blue", "Blue's question")
        browser.expects("status of 409")
        page.mouse.up()
        expect(whose).to_contain_text("Blue, choose a class")
        page.locator("#answers-1").hover()
        assert state_of(url)["view"]["prompt"]["player"] == "blue"
        click(page, "Scout")

        click(page, "Put something right")
        tap(page, "#more-carried-red", times=4)
        expect(page.locator("#party")).to_contain_text("Runes in hand: 4")
        tap(page, "#fewer-carried-red", times=3, apart=30)
        expect(page.locator("#party")).to_contain_text("Runes in hand: 1")

        click(page, "Pause")
        expect(page.locator("#notice")).to_contain_text("The game is paused.")
        expect(page.locator("#play-screen :is(button, select):enabled")).to_have_text(
            ["Go on", "Pause", "New game"]
        )
        expect(page.locator("#belief .target:visible")).to_have_count(0)
        inspect(page, "paused")
        page.get_by_role("link", name="Book", exact=True).click()
        expect(page.locator("#book-screen button:enabled")).to_have_text(["Go on", "Speak from here"])
        click(page, "Go on")
        expect(page.locator("#book-answers button").first).to_be_enabled()


def answered(url, keys):
    """The next question."""
    version = state_of(url)["version"]
    eventually(lambda: act(url, "answer", version=version, keys=keys)[0] == 200, "the rate limit to lift")
    eventually(lambda: state_of(url)["version"] != version, "the answer")
    return state_of(url)["view"]["prompt"]


def keys_of(url, verb):
    return next(each["keys"] for each in state_of(url)["view"]["prompt"]["options"] if each["verb"] == verb)


def answers_once(page, selector):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    tap(page, selector, times=2, apart=150)
    expect(page.locator("body")).not_to_have_attribute("data-settling", "")
    assert len(sent) == 1


def test_a_double_tap_on_a_die_does_not_roll_for_the_next_player():
    with hosting(game="runes", players=("red", "pink", "blue"), seed=1) as (_, url), chromium() as browser:
        page = browser.open(url + "#play")
        for verb in ("own-dice", "begin", "calling", "calling", "calling"):
            answered(url, keys_of(url, verb))
        expect(page.locator("#whose")).to_contain_text("Red, roll one die")
        answers_once(page, "#answers-4")
        expect(page.locator("#whose")).to_contain_text("Pink, roll one die")


def test_a_double_tap_on_fight_does_not_play_for_the_next_player():
    game = map_game("runes", 1, players := ("red", "pink", "blue"))
    states = takewhile(
        lambda state: state.step != "fight", [game.start(), *(s for s, _ in play_through(game))]
    )
    with hosting(game="runes", players=players, seed=1) as (_, url), chromium() as browser:
        for count, state in enumerate(states):
            prompt = answered(url, decision(game, state, count).keys)
        page = browser.open(url + "#play")
        expect(page.locator("#answers-1")).to_contain_text("Fight")
        answers_once(page, "#answers-1")
        happens("fight-roll", player=prompt["player"])


def test_the_keys_work_on_every_screen_with_num_lock_off_and_on_azerty():
    def strike(code, key, on="body"):
        """Whether the browser is left to do what it would with that key."""
        script = """(on, init) => on.dispatchEvent(
            new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }))"""
        return page.locator(on).evaluate(script, {"code": code, "key": key})

    def pressed(button):
        count.append(button)
        eventually(lambda: state_of(url)["press"] == {"number": len(count), "button": button}, button)

    remember(keys={"delete": "hint"})
    with hosting(seed=1) as (_, url), chromium() as browser:
        page, count = browser.open(url + "#set-up"), []
        for code, key, button in zip(
            (f"Digit{digit}" for digit in "1234567890"), "&é\"'(-è_çà", BUTTONS, strict=False
        ):
            strike(code, key)
            pressed(button)
        assert strike("Numpad1", "1", on="#address") and strike("Digit1", "1", on="#scary")
        assert not strike("Numpad2", "ArrowDown", on="#scary")
        pressed("dragon")
        assert not strike("NumpadEnter", "Enter", on="#sound-check") and strike("Enter", "Enter")
        strike("NumpadDecimal", "Delete")
        pressed("hint")
        page.evaluate("""() => [0, 1].map(() => document.body.dispatchEvent(
            new KeyboardEvent("keydown", { code: "Numpad5", key: "Clear", bubbles: true })))""")
        pressed("gnome")  # once, though it has bounced
        assert not state_of(url)["begun"]

        screens = "play", "book", "afterwards", "shelf", "camera"
        num_lock_off = "End", "ArrowDown", "PageDown", "ArrowLeft", "Clear"
        for i, (screen, key) in enumerate(zip(screens, num_lock_off, strict=True)):
            page.goto(f"{url}#{screen}")
            expect(page.locator(f"#{screen}-screen")).to_be_visible()
            strike(f"Numpad{i + 1}", key)
            pressed(BUTTONS[i])
        happens("visit", button="giant")


def test_the_pad_is_tried_on_set_up_and_wild_pressing_is_taken_back(tmp_path):
    with playing(tmp_path, "--no-camera", "--seed", 1) as url, chromium() as browser:
        page = browser.open(url)
        page.keyboard.press("Numpad1")
        expect(page.locator("#pad-check")).to_contain_text("That was Giant. The pad works.")
        expect(page.locator("#pad-check")).to_contain_text("Choose “Start playing” to play")
        assert not state_of(url)["begun"] and not journalled("visit")
        page.get_by_role("link", name="Start playing").click()
        expect(page.locator("#whose")).to_be_visible()
        expect(page.locator("#rewinding")).to_be_empty()

        before = state_of(url)["view"]
        for digit in "1526374815263748" * 2:
            page.keyboard.press(f"Numpad{digit}", delay=30)
        happens("visit", count=2)
        expect(page.locator("#rewinding button")).to_be_visible()
        inspect(page, "rewind")
        assert state_of(url)["view"] != before
        page.get_by_role("link", name="Book", exact=True).click()
        expect(page.locator("#play-screen")).to_be_hidden()  # which has such a button too
        click(page, "Take back all the wild pressing")
        expect(page.locator("#book-rewinding")).to_be_empty()
        assert state_of(url)["view"] == before

        tap(page, '#big-book [data-button="repeat"]', times=3, apart=30)
        expect(page.locator("#big-book-scroll")).to_contain_text("Undo a muddle")
        tap(page, "#big-book-chest", times=2, apart=150)
        expect(page.locator("#big-book-castle")).to_contain_text("Yes, quit")
        expect(page.locator("#big-book").get_by_role("button", name="Back")).to_have_count(9)
        inspect(page, "confirming")
        page.locator("#big-book-giant").click()
        eventually(lambda: state_of(url)["confirming"] is None, "the question to go")
