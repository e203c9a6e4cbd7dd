"""The games on a map in Chromium, against the real server."""

import numpy as np
from playwright.sync_api import expect

from mazekeeper.art.boards import PrintedBoard
from mazekeeper.sim.map_table import MapGestures, MapTabletop, room_for
from tests.support.devices import DrawnStream
from tests.support.maps import map_spec
from tests.support.pages import PHONE, chromium, inspect, playing, state_of


class MapStream(DrawnStream):
    def __init__(self, game, places):
        super().__init__()
        spec = map_spec(game)
        chart, kit = spec.game.chart, spec.kit("a4", "en")
        table = MapTabletop(np.random.default_rng(0), room_for(PrintedBoard(chart), (960, 720)), chart, kit)
        table.set_out(places)
        self.do = MapGestures(table, list(places))

    def walk(self, who, to):
        self._act(self.do.carry(who, who, to), self.do.withdraw(who))


def click(page, name, then=None):
    page.get_by_role("button", name=name, exact=True).click()
    if then:
        expect(page.locator("#whose")).to_contain_text(then)


def roll(page, *faces, then):
    for number, face in enumerate(faces, 1):
        click(
            page,
            f"Die shows {face}",
            then if number == len(faces) else "So far: " + ", ".join(map(str, faces[:number])),
        )


def stands(page, pawn, space):
    expect(page.locator(f'#belief [data-pawn="{pawn}"]')).to_have_attribute("data-on", space)


def test_the_rune_labyrinth_is_played_undone_corrected_and_resumed(tmp_path):
    with chromium() as browser:
        with playing(tmp_path, "--no-camera", "--seed", 1, "--names", "pink=<b>Mia") as url:
            page = browser.open(url)
            page.get_by_role("button", name="The rune labyrinth").click()
            for name in ("Red", "<b>Mia", "Turquoise", "We roll our own dice"):
                click(page, name)
                expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute(
                    "aria-pressed", "true"
                )
            inspect(page, "runes-set-up")
            page.get_by_role("link", name="Start playing").click()
            expect(page.locator("#whose")).to_contain_text("Red, choose a class")
            click(page, "Warrior", "<b>Mia, choose a class")
            click(page, "Mage", "Turquoise, choose a class")
            click(page, "Scout", "Red, roll one die")
            for face, then in ((6, "Mia, roll"), (1, "Turquoise, roll"), (2, "Red, walk to a junction")):
                roll(page, face, then=then)
            page.locator('#belief [data-space="A"]').click()
            click(page, "Passage A-B", "roll 2 dice")
            roll(page, 6, 6, then="Mia, walk to a junction")
            stands(page, "red", "A-B")
            expect(page.locator("#party .cards li")).to_have_count(1)
            inspect(page, "runes")

            click(page, "Undo", "So far: 6")
            stands(page, "red", "A")
            expect(page.locator("#party .cards li")).to_have_count(0)
            roll(page, 5, then="Mia, walk to a junction")

            click(page, "Put something right")
            page.get_by_label("Turquoise stands on").select_option("room 7")
            stands(page, "turquoise", "room 7")
            click(page, "More runes in hand for turquoise")
            expect(page.locator("#party")).to_contain_text("Runes in hand: 1")
            click(page, "Turquoise is next", "Turquoise, walk to a junction")
            inspect(page, "runes-mending")
            before = state_of(url)["view"]
            page.close()

        with playing(tmp_path, "--no-camera") as url:
            page = browser.open(url)
            expect(page.locator("#whose")).to_contain_text("Turquoise, walk to a junction")
            assert state_of(url)["view"] == before and before["heroes"]["turquoise"]["carried"] == [7]
            click(page, "Undo", "Mia, walk to a junction")
            page.keyboard.press("Numpad2")
            stands(page, "pink", "E")
            page.close()


def test_das_phantom_under_a_camera_is_refereed_undone_corrected_and_resumed(tmp_path):
    camera = MapStream("phantom", {"red": "61", "blue": "61", "phantom": "45"})
    with camera.served(), chromium() as browser:
        with playing(tmp_path, "--game", "phantom", "--camera", camera.url, "--seed", 1) as url:
            page = browser.open(url)
            expect(page.get_by_text("I can see the board.")).to_be_visible()
            expect(page.locator('#starters [aria-pressed="true"]')).to_have_count(2)
            click(page, "We roll our own dice")
            expect(page.locator("#seat-7")).to_have_attribute("aria-pressed", "true")
            page.get_by_role("link", name="Start playing").click()
            expect(page.locator("#whose")).to_contain_text("Who is the oldest?")
            click(page, "Red", "Red, roll 2 dice")
            roll(page, 1, 4, then="Red, take a die")
            click(page, "Take the 1", "Red, walk 1 step")

            camera.walk("red", "84")
            expect(page.locator("#belief .tag")).to_have_text(["Oops", "Go back"])
            inspect(page, "phantom-foul")
            camera.walk("red", "62")
            expect(page.locator("#whose")).to_contain_text("Blue, walk 4 steps")
            assert "62" not in state_of(url)["view"]["tokens"]
            inspect(page, "phantom")

            click(page, "Undo", "Red, walk 1 step")
            stands(page, "red", "61")
            assert "62" in state_of(url)["view"]["tokens"]
            camera.walk("red", "81")
            stands(page, "red", "81")

            click(page, "Put something right")
            page.get_by_label("Phantom stands on").select_option("36")
            stands(page, "phantom", "36")
            click(page, "More violins for blue")
            expect(page.locator("#party")).to_contain_text("Violins: 1")
            before = state_of(url)["view"]
            page.close()

        with playing(tmp_path, "--camera", camera.url) as url:
            page = browser.open(url)
            expect(page.locator("#doing")).to_contain_text("Watching the board")
            assert state_of(url)["view"] == before
            phone = browser.open(f"{url}#book", PHONE)
            inspect(phone, "phantom-book")
            phone.locator("#book-answers-53").click()
            stands(page, "blue", "53")
            stands(page, "phantom", "36")  # the correction holds, and is not disputed after the restart
            expect(page.locator("#notice p")).to_have_text("Please put blue on space 53.")
            page.get_by_role("link", name="Look back").click()
            expect(page.locator("#past-words")).to_contain_text("Turn 2 of 2")
            inspect(page, "phantom-look-back")
            page.close()
            phone.close()
