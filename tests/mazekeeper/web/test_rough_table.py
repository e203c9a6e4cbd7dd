"""Toys on the page, and the page's corrections in a recording."""

from playwright.sync_api import expect

from mazekeeper import replay
from tests.mazekeeper.referee.maze.test_pieces import with_toys
from tests.support.devices import DrawnStream, happens, journalled
from tests.support.helpers import eventually
from tests.support.pages import ask, chromium, inspect, playing, put_right, state_of


def test_the_page_shows_each_toy(tmp_path):
    with (
        DrawnStream(with_toys(red=("turquoise", "carved"), blue=("purple", "standee"))).served() as camera,
        playing(tmp_path, "--camera", camera.url, "--game", "classic") as url,
        chromium() as browser,
    ):
        page = browser.open(url + "#set-up")
        expect(page.locator("#starters img.toy")).to_have_count(2)
        inspect(page, "toys-set-up")
        camera.push("red", "W3", "EW")
        camera.walk("red", (0, 3))
        page.goto(url + "#play")
        photo = page.locator("#whose img.toy.red")
        expect(photo).to_be_visible()
        eventually(lambda: photo.evaluate("image => image.naturalWidth"), "the photo")
        inspect(page, "toys")
        assert ask(url, "GET", "/piece/green.jpg")[0] != 200


def test_toys_are_still_known_after_an_undo_and_a_restart(tmp_path):
    toys = with_toys(red=("turquoise", "carved"), blue=("purple", "standee"))
    with DrawnStream(toys).served() as camera, chromium() as browser:
        with playing(tmp_path, "--camera", camera.url, "--game", "classic") as url:
            page = browser.open(url + "#play")
            happens("start")
            camera.push("red", "W3", "EW")
            camera.walk("red", (0, 3))
            happens("walk", player="red")
            put_right(url, "position", "tile", cell=[1, 1], sides="NES")
            happens("position", cause="correction")
            expect(page.locator("#undo")).to_be_enabled()
            page.reload()
            page.locator("#undo").click()
            happens("undone")
            page.close()
        with playing(tmp_path, "--camera", camera.url) as url:
            page = browser.open(url + "#play")
            expect(page.locator("#keys img.toy")).to_have_count(2)
            camera.push("blue", "N1", camera.do.maze.spare.sides)
            camera.walk("blue", (5, 6))
            happens("walk", player="blue", to=[5, 6])
            expect(page.locator("#whose img.toy.blue")).to_be_visible()
            assert not journalled("foul") and state_of(url)["view"]["pawns"]["red"] == [0, 3]


def test_corrections_on_the_page_are_recorded_and_replayed(tmp_path):
    folder = tmp_path / "recording"
    with (
        DrawnStream().served() as camera,
        playing(tmp_path, folder, "--camera", camera.url, "--game", "classic", command="record") as url,
    ):
        happens("start")
        camera.push("red", "W5", "EW")
        camera.walk("red", (3, 3))
        happens("foul")
        eventually(lambda: state_of(url)["objection"], "the foul to show")
        put_right(url, "position", "overrule")
        put_right(url, "position", "tile", cell=[1, 1], sides="NES")
        put_right(url, "position", "turn", colour="red")
        assert len(journalled("position")) == 3
        camera.push("red", "W3", "NSW")
        happens("shift", arrow="W3", player="red")
        played = {kind: journalled(kind) for kind in ("position", "shift")}
    again = list(replay(folder))
    for kind, events in played.items():
        assert [e | {"t": 0} for e in again if e["event"] == kind] == [e | {"t": 0} for e in events]
