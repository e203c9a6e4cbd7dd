"""The page as a picture book: what moves, what can be read from afar, and what is never covered."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.devices import DrawnStream, happens
from tests.support.helpers import eventually
from tests.support.pages import TELEVISION, act, chromium, click, hosting, state_of

MOVING = "document.getAnimations().map((animation) => animation.animationName)"
# Every ring on every cell, among pawns that crowd it. Gives the labels that cover one, or are left out.
COVERING = """async () => {
    const { tags } = await import("/static/tags.js");
    const [bad, r] = [[], 0.52];
    for (let cell = 0; cell < 49; cell++) {
        const [x, y] = [(cell % 7) + 0.5, Math.floor(cell / 7) + 0.5];
        const pawns = [[0, 0], [0, 1], [0, -1], [1, 0]].map(([dx, dy]) => ({ x: x + dx, y: y + dy, r }));
        const [tag] = tags([{ x, y, r, text: "dann hierher" }], pawns, [-2 / 3, -2 / 3, 25 / 3, 25 / 3]);
        const [across, down, width] = ["x", "y", "textLength"].map((name) => +tag?.getAttribute(name));
        const covers = (pawn) => Math.abs(pawn.x - across) < width / 2 + 0.4 && Math.abs(pawn.y - down) < 0.6;
        if (!tag || pawns.some(covers)) bad.push(cell);
    }
    return bad;
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_gems_fly_and_a_win_is_showered_unless_less_motion_is_wanted(motion):
    with DrawnStream().served() as camera, hosting(players="red,blue") as (_, url), chromium() as browser:
        page = browser.open(url + "#play", TELEVISION, before="window.seen = new Set()")
        page.emulate_media(reduced_motion=motion)
        page.evaluate("addEventListener('animationstart', (event) => seen.add(event.animationName))")
        act(url, "camera", source=camera.url)
        happens("start")
        camera.push("red", "W5", "EW")
        expect(page.locator("#whose")).to_contain_text("Red may walk")
        act(url, "gems", colour="red", count=12, version=state_of(url)["version"])
        expect(page.locator("#keys .flying")).to_have_count(12)
        assert page.evaluate("document.documentElement.scrollHeight") <= TELEVISION["height"]
        expect(page.locator("#whose p")).to_have_css("font-size", re.compile(r"^4\d"))
        expect(page.locator("#whose p")).to_have_css("font-family", re.compile("^Alegreya"))
        assert page.evaluate("document.fonts.check('700 1em Alegreya')")
        for _ in range(2):
            click(page, "Castle")
        expect(page.locator("#whose")).to_contain_text("Red has won")
        if motion == "reduce":
            expect(page.locator("#stage i").first).to_be_hidden()
            assert page.evaluate(MOVING) == page.evaluate("[...seen]") == []
        else:
            eventually(
                lambda: {"to-the-key", "falling"} <= {*page.evaluate("[...seen]")}, "gems and a shower"
            )
            assert page.evaluate(COVERING) == []


def test_a_hand_over_the_board_brings_no_warning_before_the_game():
    with DrawnStream().served() as camera, hosting(players="red,blue") as (_, url), chromium() as browser:
        page = browser.open(url)
        act(url, "camera", source=camera.url)
        expect(page.get_by_text("I can see the board.")).to_be_visible()
        page.evaluate(
            """new MutationObserver(() => window.warned ||= Boolean(document.querySelector(".notice")))
                .observe(document.body, { childList: true, subtree: true })"""
        )
        camera.hover("red", (3, 3), seconds=2)
        expect(page.get_by_text("I can see the board.")).to_be_visible()
        assert not page.evaluate("window.warned")
