"""Tapping the pawns in the order of play."""

from playwright.sync_api import expect

from tests.support.devices import DrawnStream
from tests.support.helpers import eventually
from tests.support.pages import chromium, click, inspect, playing, state_of


def test_the_pawns_are_tapped_in_order_on_set_up_or_before_the_first_shift(tmp_path):
    with (
        DrawnStream().served() as camera,
        playing(tmp_path, "--camera", camera.url, "--game", "classic") as url,
        chromium() as browser,
    ):

        def order():
            players, following = (state_of(url)["view"][key] for key in ("players", "next"))
            return players[players.index(following) :] + players[: players.index(following)]

        page = browser.open(url + "#set-up")
        expect(page.locator("#starters .line-up button")).to_have_text(["Red", "Blue"])
        click(page, "Add the yellow pawn")
        page.locator("#starter-blue").click()
        expect(page.locator("#starters .line-up button")).to_have_text(["Red sits out", "1Yellow", "2Blue"])
        inspect(page, "line-up-set-up")
        page.locator("#starter-red").click()
        eventually(lambda: order() == ["yellow", "blue", "red"], "all three")

        page.get_by_role("link", name="Start playing").click()
        expect(page.locator("#whose")).to_be_in_viewport(ratio=1)
        page.locator("#seat-blue").click()
        page.locator("#seat-red").click()
        expect(page.locator("#line-up .line-up button")).to_have_text(["2Red", "Yellow sits out", "1Blue"])
        inspect(page, "line-up-play")
        expect(page.locator("#belief [data-pawn]")).to_have_count(2)

        page.locator("#seat-yellow").click()
        expect(page.locator("#line-up .line-up button")).to_have_text(["2Red", "3Yellow", "1Blue"])
        page.locator("#undo").click()
        expect(page.locator("#seat-yellow")).to_have_text("Yellow sits out")
        page.locator("#seat-yellow").click()
        expect(page.locator("#line-up .line-up button")).to_have_text(["2Red", "3Yellow", "1Blue"])
        page.locator("#undo").click()
        expect(page.locator("#seat-yellow")).to_have_text("Yellow sits out")

        page.goto(url + "#set-up")
        page.get_by_role("button", name="on the classic box").click()
        eventually(
            lambda: (now := state_of(url))["box"] == "classic" and now["view"].get("told"), "the order"
        )
        assert order() == ["blue", "red"]
        page.goto(url + "#play")
        camera.push("blue", "W3", "EW")
        expect(page.locator("#whose")).to_contain_text("Blue may walk")
        expect(page.locator("#line-up")).to_be_hidden()
