"""Photos on the page: the two questions, a game with one photo a turn, puzzles, and games to keep."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from calibration.sources.pictures import jpeg
from engine.core.chance import Chance
from engine.maze import CELLS, Maze
from engine.maze.solver import solve
from mazekeeper import check
from mazekeeper.sim.photos import Photographer
from tests.mazekeeper.web.test_map_page import MapStream
from tests.mazekeeper.web.test_whole_evenings import Family, set_out
from tests.support.helpers import SAMPLES, eventually
from tests.support.pages import DESKTOP, PHONE, act, ask, chromium, hosting, state_of


class Snapper(Family):
    """A family with no stand."""

    def lay_out(self, maze):
        self.maze, self.photographer = maze, Photographer(np.random.default_rng(1), maze, plain=True)

    def snap(self, part, picture=None):
        data = jpeg(self.photographer.photo(self.maze) if picture is None else picture, 90)
        expect(self.page.locator(part)).to_be_enabled()
        self.page.locator(part).set_input_files(
            {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": data}
        )

    def begins(self, title):
        first = self.state["id"]
        self.tap("No stand? Take one photo a turn", "Kein Stativ? Ein Foto pro Zug")
        expect(self.page.locator("#photos-code img")).to_be_visible()
        self.url = self.page.evaluate(
            "import('/static/link.js').then((link) => location.origin + link.address('/'))"
        )
        self.tap(*title, exact=False)
        eventually(lambda: self.state["id"] != first, "the game")
        self.follows()
        self.snap("#first-photo-input")
        eventually(lambda: self.state["view"]["tiles"], "the board")
        self.start()

    def plays(self, colour, arrow, tile, to):
        shifts, self.maze = self.state["view"]["shifts"], self.maze.shift(arrow, tile).placed({colour: to})
        self.snap("#turn-photo-input")
        eventually(lambda: self.state["view"]["shifts"] > shifts, "the push")


def snapper(browser, url, name, german):
    page = browser.open(url, PHONE if german else DESKTOP)
    page.emulate_media(reduced_motion="reduce")
    family = Snapper(page, url, f"{name}-{'de' if german else 'en'}")
    if german:
        family.speak_german()
    return family


@pytest.mark.parametrize("german", [False, True])
def test_the_way_is_shown_and_a_turn_is_judged(german):
    with hosting() as (_, url), chromium() as browser:
        browser.expects("status of 422")
        family = snapper(browser, url, "ask", german)
        page, answer, version = family.page, family.page.locator("#answer"), state_of(url)["version"]
        family.turns_to("Ask", "Fragen")
        assert page.locator("#ask-photo").get_attribute("capture") == "environment"
        family.looks("empty", rehearse=False)
        family.snap("#ask-photo", np.full((600, 800, 3), 128, np.uint8))
        expect(page.get_by_role("alert")).to_contain_text(("No board", "keinen Spielplan")[german])

        page.locator("#ask-photo").set_input_files(SAMPLES / "frames" / "set_out.jpg")
        for name in (
            ("Row 7, column 1: red", "Reihe 7, Spalte 1: Rot"),
            ("Row 1, column 7", "Reihe 1, Spalte 7"),
        ):
            family.tap(*name)
        expect(answer.locator("h3")).to_contain_text(("It takes 3 pushes", "in 3 Zügen")[german])
        expect(answer.locator("li img")).to_have_count(3)
        family.looks("way", rehearse=False)

        family.tap("Was that allowed?", "War das erlaubt?")
        page.locator("#ask-photo").set_input_files(SAMPLES / "turn" / "before.jpg")
        expect(page.locator("#ask-photo")).to_be_enabled()
        page.locator("#ask-after").set_input_files(SAMPLES / "turn" / "after.jpg")
        expect(answer.locator("h3")).to_contain_text(("That was allowed", "Das war erlaubt")[german])
        family.looks("legal", rehearse=False)
        page.locator("#ask-N5").click()
        expect(answer).to_contain_text(("just come out", "gerade herauskam")[german])
        family.looks("reversal", rehearse=False)
        assert state_of(url)["version"] == version, "no game is touched"


def test_a_whole_game_with_one_photo_a_turn_a_restart_and_files_to_keep(own_home, tmp_path):
    own_home.mkdir()
    (own_home / "classic.toml").write_text("treasures = 4\nreturn_home = false\ndoubts_bare_tiles = false")

    def turn(family, colour, lawful=True):
        arrow, tile = next(iter(family.maze.shifts()))
        reach = (pushed := family.maze.pushed(arrow, tile)).reach(pushed.pawns[colour])
        family.plays(
            colour, arrow, tile, [*reach][-1] if lawful else next(c for c in CELLS[24:] if c not in reach)
        )
        return reach

    with chromium() as browser:
        browser.expects("status of 422", "ERR_")
        with hosting(blind=False) as (_, url):
            family = snapper(browser, url, "photos", german=False)
            family.lay_out(Maze.shuffled(Chance(2), {"red": (0, 0), "blue": (6, 6)}))
            family.begins(["Classic treasure hunt"])
            page = family.page
            family.snap("#turn-photo-input", family.photographer.photo(family.maze)[:, :500])
            expect(page.locator("#turn-photo [role=alert]")).to_be_visible()
            turn(family, "red")
            family.move(page.locator("#small-book-hand"))
            reach = turn(family, "blue", lawful=False)
            eventually(lambda: family.state["objection"], "the foul")
            family.looks("foul")
            family.maze = family.maze.placed({"blue": [*reach][-1]})
            family.snap("#turn-photo-input")
            eventually(lambda: not family.state["objection"], "the mend")
            page.close()
        with hosting(blind=False) as (_, url):
            family.page, family.url = (page := browser.open(url)), url
            turn(family, "red")
            family.move(page.locator("#small-book-hand"))
            expect(page.locator("#whose")).to_contain_text("Red has won")
            family.turns_to("Look back")
            expect(page.locator("#keeping a")).to_have_count(3)
            family.looks("keeping")
            for form in ("jsonl", "gif", "html"):
                with page.expect_download() as download:
                    page.locator(f"#export-{form}").click()
                download.value.save_as(tmp_path / f"game.{form}")
            assert (
                check(tmp_path / "game.jsonl").legal
                and (tmp_path / "game.jsonl").read_text().count('"turn"') == 3
            )
            assert Image.open(io.BytesIO((tmp_path / "game.gif").read_bytes())).is_animated
            assert "Red has won!" in (tmp_path / "game.html").read_text("utf-8")

            family.turns_to("Play")
            family.tap("Play again")
            expect(page.locator("#turn-photo")).to_contain_text("Take a photo of the whole board")
            assert family.state["view"]["tiles"] is None, "the last photo was of the old game"
            family.lay_out(Maze.shuffled(Chance(3), {"red": (0, 0), "blue": (6, 6)}))
            family.snap("#turn-photo-input")
            eventually(lambda: family.state["view"]["tiles"] == family.maze.rows, "the second game")


@pytest.mark.parametrize("german", [False, True])
def test_an_evening_of_puzzles(german, own_home):
    own_home.mkdir()
    (own_home / "puzzles.toml").write_text("pushes = [1, 2]")
    with hosting(blind=False, seed=2) as (_, url), chromium() as browser:
        family = snapper(browser, url, "puzzles", german)
        family.lay_out(Maze.shuffled(Chance(2), {"red": (0, 0)}))
        family.begins(("Maze puzzles", "Labyrinth-Rätsel"))
        for pushes in (1, 2):
            eventually(lambda pushes=pushes: family.state["view"]["pushes"] == pushes, "the puzzle")
            expect(family.page.locator("#whose")).to_contain_text(
                ("Red, reach the marked", "Rot, erreiche")[german]
            )
            expect(family.page.locator("#belief .goal")).to_have_count(1)
            family.looks(f"puzzle-{pushes}")
            for move in solve(
                family.maze, "red", [family.maze.tiles[tuple(family.state["view"]["goal"])].id]
            ):
                family.plays("red", *move)
        eventually(lambda: family.state["view"]["winner"] == "red", "the win")
        expect(family.page.locator("#keys")).to_contain_text(("2 stars", "2 Sterne")[german])
        family.looks("won")
        family.turns_to("Rules", "Regeln")
        expect(family.page.locator("#rule-book h3")).to_have_count(4)
        family.looks("rules")


def test_a_game_on_a_map_can_be_watched_through_photos_too():
    places = set_out("runes")
    table = MapStream("runes", places).do.table
    with hosting(game="runes") as (_, url):
        assert ask(url, "POST", "/turn-photo", jpeg(table.photograph()))[0] == 422, "another camera"
        act(url, "camera", source="photo-a-turn")
        for colours in (["red"], list(places)):
            table.standing, table.camera = {}, replace(table.camera, bearing=table.camera.bearing + 180)
            table.set_out({colour: places[colour] for colour in colours})
            assert ask(url, "POST", "/turn-photo", jpeg(table.photograph(), 95))[0] == 200
            eventually(lambda colours=colours: {*state_of(url)["view"]["players"]} == {*colours}, "the pawns")
