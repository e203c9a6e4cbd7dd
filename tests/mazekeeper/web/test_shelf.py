"""No evening is lost: the shelf, and the ways of leaving a game, in Chromium."""

from playwright.sync_api import expect

from mazekeeper.session.attendance import IN_USE
from tests.support.devices import DrawnStream, happens
from tests.support.helpers import eventually
from tests.support.pages import CUT_OFF, act, chromium, free_port, inspect, playing, state_of


def click(page, name):
    page.get_by_role("button", name=name).click()


def go(page, screen):
    """Screens have buttons of the same name, so this waits for the page to turn."""
    link = page.locator("nav").get_by_role("link", name=screen)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def test_a_win_outlasts_a_reload_and_a_restart_and_is_undone_the_next_day(tmp_path):
    port = free_port()
    with chromium() as browser:
        with playing(tmp_path, "--no-camera", port=port) as url:
            page = browser.open(url + "#play")
            for name in ("Giant", "Castle", "Castle", "Scroll"):
                click(page, name)
            expect(page.locator("#whose")).to_contain_text("The wizard is free!")
            page.goto("about:blank")
            act(url, "press", button="repeat")  # which cuts the book short
            page.wait_for_timeout(1000 * (IN_USE + 0.5))
            assert state_of(url)["speaking"] is None, "so nothing but the page that has gone keeps the game"
            page.goto(url)
            expect(page.locator("#whose")).to_contain_text("The wizard is free!")
            go(page, "Look back")
            expect(page.locator("#past")).to_contain_text("did not see the board")
            go(page, "Shelf")
            expect(page.locator("#shelved li")).to_contain_text(["Won."])
            won = state_of(url)["id"]
            browser.expects(*CUT_OFF)

        with playing(tmp_path, "--no-camera", port=port) as url:
            assert state_of(url)["id"] != won
            expect(page.locator("#offline")).to_be_hidden()
            page.locator('#shelved li[aria-current="false"]').get_by_role("button", name="Open").click()
            expect(page.locator("#whose")).to_contain_text("The wizard is free!")
            click(page, "Undo")
            expect(page.locator("#whose")).to_contain_text("The book is listening")
            assert (state_of(url)["id"], state_of(url)["view"]["winner"]) == (won, None)


def test_a_game_at_the_board_is_won_looked_back_on_reopened_and_played_on(tmp_path):
    port, rules = free_port(), tmp_path / "short.toml"
    rules.write_text("treasures = 4\ndoubts_bare_tiles = false")
    with DrawnStream().served() as camera, chromium() as browser:
        words = "--camera", camera.url, "--game", "classic", "--players", "red,blue", "--rules", rules
        with playing(tmp_path, *words, port=port) as url:
            page = browser.open(url + "#play")
            happens("start")
            for turn, (who, arrow) in enumerate([("red", "W5"), ("blue", "W3"), ("red", "W5")], 1):
                camera.push(who, arrow, camera.do.maze.spare.sides)
                happens("shift", count=turn)
                if who == "red":
                    act(url, "press", button="hand")
                    happens("treasure", left=1 - turn // 2)
            act(url, "press", button="castle")
            happens("won", player="red")
            page.reload()
            go(page, "Look back")
            expect(page.locator("#past svg").first).to_be_visible()
            inspect(page, "won-look-back")
            browser.expects(*CUT_OFF)

        with playing(tmp_path, *words, port=port) as url:
            expect(page.locator("#offline")).to_be_hidden()
            go(page, "Shelf")
            expect(page.locator("#shelved li").last).to_contain_text("Red")
            inspect(page, "won-shelf")
            page.locator('#shelved li[aria-current="false"]').get_by_role("button", name="Open").click()
            eventually(lambda: state_of(url)["view"]["winner"] == "red", "yesterday's game")
            click(page, "Undo")
            happens("undone")
            camera.push("blue", "W3", camera.do.maze.spare.sides)
            happens("shift", count=4)
            assert (state_of(url)["view"]["winner"], state_of(url)["view"]["treasures"]) == (None, {"red": 2})
            inspect(page, "played-on")


def test_runes_das_phantom_and_runes_again(tmp_path):
    words = "--no-camera", "--game", "runes", "--players", "red,pink,blue", "--names", "red=<b>Mia"
    with playing(tmp_path, *words) as url, chromium() as browser:
        page = browser.open(url + "#play")
        click(page, "Begin")
        click(page, "Warrior")
        expect(page.locator("#whose")).to_contain_text("Pink, choose a class")
        runes = state_of(url)

        go(page, "Set up")
        click(page, "Das Phantom")
        eventually(lambda: state_of(url)["view"]["game"] == "phantom", "Das Phantom")
        act(url, "choose", names={"red": "Tom"})
        go(page, "Shelf")
        shelved = page.locator("#shelved li").filter(has_text="The rune labyrinth")
        expect(shelved).to_contain_text("<b>Mia, Pink, Blue")
        shelved.get_by_role("link", name="Look back").click()
        page.reload()
        expect(page.locator("#past-game")).to_contain_text("The rune labyrinth")
        expect(page.locator("#past-words")).to_contain_text("<b>Mia")
        inspect(page, "past-game")
        assert state_of(url)["view"]["game"] == "phantom"

        go(page, "Set up")
        click(page, "The rune labyrinth")
        go(page, "Play")
        expect(page.locator("#whose")).to_contain_text("Pink, choose a class")
        assert (state_of(url)["id"], state_of(url)["view"]) == (runes["id"], runes["view"])

        page.locator("#new-game").dblclick()
        expect(page.locator("#leaving")).to_contain_text("stays on the shelf")
        inspect(page, "leaving")
        click(page, "Keep playing")
        expect(page.locator("#leaving")).to_be_empty()
        assert state_of(url)["id"] == runes["id"]
        click(page, "New game")
        click(page, "Shelve it and start afresh")
        expect(page.locator("#whose")).to_contain_text("Who is playing?")
        go(page, "Shelf")
        page.locator('#shelved li[aria-current="false"]').filter(has_text="The rune labyrinth").get_by_role(
            "button", name="Continue"
        ).click()
        expect(page.locator("#whose")).to_contain_text("Pink, choose a class")
        go(page, "Shelf")
        click(page, "New game")
        inspect(page, "shelf")
        click(page, "Shelve it and start afresh")
        expect(page.locator("#set-up-screen")).to_be_visible()
        eventually(lambda: state_of(url)["id"] != runes["id"], "a new game")


def test_a_thousand_games_and_some_that_cannot_be_opened(tmp_path, own_home):
    with playing(tmp_path, "--no-camera", "--players", "red,blue", "--names", "red=Mia") as url:
        act(url, "press", button="giant")
        happens("visit")
        [journal] = (own_home / "games").glob("*.jsonl")
        text, playing_now = journal.read_text(), state_of(url)["id"]
        for number in range(1000):
            journal.with_stem(f"copy-{number}").write_text(text)
        journal.with_stem("zoe").write_text(text.replace("Mia", "Zoe"))
        journal.with_stem("chess").write_text(text.replace('"electronic"', '"chess"', 1))
        with chromium() as browser:
            page = browser.open(url + "#shelf")
            games = page.locator("#shelved li")
            expect(games).to_have_count(20)
            click(page, "Show older games")
            expect(games).to_have_count(120)
            page.get_by_label("Find").fill("chess")
            expect(games).to_contain_text(["does not know this game"])
            expect(games.get_by_role("button")).to_have_count(0)
            page.get_by_label("Find").fill("magic zoe")
            expect(games).to_have_count(1)

            journal.with_stem("zoe").write_text("spoilt")
            browser.expects("status of 422")
            click(page, "Continue")
            expect(page.locator("#toast")).to_contain_text("zoe")
            games.get_by_role("link", name="Look back").click()
            expect(page.locator("#past")).to_contain_text("zoe")
            assert state_of(url)["id"] == playing_now
            go(page, "Play")
            click(page, "Dragon")
            eventually(lambda: '"dragon"' in journal.read_text()[len(text) :], "the game to go on")


def test_choosing_a_game_whose_house_rules_are_broken_leaves_the_game_at_hand(tmp_path, own_home):
    own_home.mkdir()
    (own_home / "runes.toml").write_text("runes_to_win = ")
    with playing(tmp_path, "--no-camera") as url:
        act(url, "press", button="giant")
        happens("visit")
        game = state_of(url)["id"]
        act(url, "new-game", game="runes")
        happens("say", text="Welcome back. Let us go on where we left off.")
        assert state_of(url)["id"] == game and "runes.toml" in (tmp_path / "play.log").read_text()
