"""From an empty home to a win and a second game, by what the page shows, in either language."""

import os
import re
from collections import Counter
from contextlib import ExitStack
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.mazekeeper.web.test_map_page import MapStream
from tests.support.devices import DrawnStream
from tests.support.helpers import eventually
from tests.support.maps import map_spec
from tests.support.pages import DESKTOP, PHONE, chromium, hosting, inspect, state_of
from tests.support.rehearsal import idle_controls

IN_FULL = bool(os.environ.get("MAZEKEEPER_EVERY_EVENING"))
SHORT_RULES = {
    "runes": "runes_to_win = 1",
    "phantom": "roses_needed = [0, 0, 0, 0, 0]",
    "classic": "treasures = 4\nreturn_home = false\ndoubts_bare_tiles = false",
}
TITLES = {
    "electronic": ("The magic book, on the classic box", "mit dem klassischen Spiel Seine"),
    "classic": ("Classic treasure hunt", "Klassische Schatzsuche"),
    "runes": ("The rune labyrinth", "Das Runenlabyrinth"),
    "phantom": ("Das Phantom", "Das Phantom"),
}
COLOURS = {"red": ("Red", "Rot"), "yellow": ("Yellow", "Gelb"), "blue": ("Blue", "Blau")}
ENGLISH = re.compile(
    r"\b(the|and|is|are|to|of|for|with|you|your|it|not|no|on|has|this|that|from|can|cannot|one|by|at|red"
    r"|yellow|green|blue|castle|chest|scroll|repeat|hint|game|board|tile|camera|gems?|roses|runes"
    r"|undefined|null(?! Rosen))\b",
    re.I,
)
SHOWN = """() => document.body.innerText + [...document.querySelectorAll("body *")]
    .filter((part) => part.checkVisibility())
    .flatMap((part) => ["aria-label", "alt", "placeholder"].map((name) => part.getAttribute(name) ?? ""))
    .reduce((all, text) => `${all} ${text}`, "")"""
OVERFLOWING = """() => [...document.querySelectorAll("button:not(.handle), .button, .pill, li")]
    .filter((part) => part.checkVisibility() && part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""


def set_out(game):
    chart = map_spec(game).game.chart
    if game == "runes":
        return dict.fromkeys(COLOURS, chart.start)
    return {"yellow": chart.start, "blue": chart.start, "phantom": chart.named("lair")[0]}


class Family:
    def __init__(self, page, url, name):
        self.page, self.url, self.name, self.german = page, url, name, False

    @property
    def state(self):
        return state_of(self.url)

    def tap(self, *names, role="button", exact=True):
        """By its English name, or its German one."""
        self.page.get_by_role(role, name=names[-self.german], exact=exact).first.click()

    def move(self, control):
        """The tap must change the game, and the page must follow."""
        before = self.state["version"]
        control.click()
        eventually(lambda: self.state["version"] != before, "the tap to count")
        self.follows()

    def follows(self):
        shown = "import('/static/link.js').then((link) => link.now().version)"
        eventually(lambda: self.page.evaluate(shown) == self.state["version"], "the page to follow")

    def reads(self, rehearse=True):
        self.follows()
        if self.german:
            assert ENGLISH.findall(self.page.evaluate(SHOWN)) == [], self.page.evaluate(SHOWN)
        assert self.page.evaluate(OVERFLOWING) == []
        assert not rehearse or idle_controls(self.page, self.state) == []

    def looks(self, screen, rehearse=True):
        self.reads(rehearse)
        inspect(self.page, f"{self.name}-{screen}")

    def is_told(self, rehearse=True):
        """The headline names whoever the engine has asked, or lets walk, or has next."""
        view = self.state["view"]
        if (
            colour := view["prompt"]["player"]
            if "prompt" in view
            else view["board"]["walking"] or view["next"]
        ):
            expect(self.page.locator("#whose p")).to_have_text(re.compile(f"^{COLOURS[colour][self.german]}"))
        if rehearse:
            self.reads()

    def turns_to(self, *names):
        link = self.page.locator("nav").get_by_role("link", name=names[-self.german], exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def looks_round(self):
        """In mid-game: the book, and the controls that put something right."""
        if IN_FULL:
            self.turns_to("Book", "Buch")
            self.looks("book-in-play")
            self.turns_to("Play", "Spielen")
            if self.page.locator("#mending").count():
                self.tap("Put something right", "Etwas berichtigen")
                inspect(self.page, f"{self.name}-mending")
                assert not self.german or ENGLISH.findall(self.page.evaluate(SHOWN)) == []
                self.tap("Put something right", "Etwas berichtigen")

    def speak_german(self):
        self.tap("Deutsch")
        expect(self.page.locator("html")).to_have_attribute("lang", "de")
        self.german = True

    def start(self):
        self.looks("set-up")
        self.tap("Start playing", "Los geht", role="link", exact=False)
        expect(self.page.locator("#play-screen")).to_be_visible()

    def on_a_map(self, game, camera):
        lying = set_out(game)
        for colour in () if camera else (colour for colour in COLOURS if colour in lying):
            self.move(self.page.get_by_role("button", name=COLOURS[colour][self.german], exact=True))
        expect(self.page.locator('#starters [aria-pressed="true"]')).to_have_count(
            len(lying.keys() & COLOURS)
        )
        self.start()
        eventually(lambda: self.state["view"]["prompt"]["step"] != "gather", "the game to begin")
        seen = Counter()
        while (view := self.state["view"])["winner"] is None:
            for pawn, space in view["pawns"].items() if camera else ():
                if lying[pawn] != space:
                    camera.walk(pawn, space)
                    lying[pawn] = space
            seen[step := view["prompt"]["step"]] += 1
            self.is_told(rehearse=IN_FULL or seen[step] < 3)
            if not camera:
                expect(self.page.locator("#whose")).not_to_contain_text(re.compile("your pawn|deine Figur"))
            if step in ("calling", "fight", "walk") and seen[step] == 1:
                self.looks(step)
                if view["round"]:
                    self.looks_round()
            if view["round"]:
                self.tap("Hint", "Tipp")
            self.move(self.page.locator("#answers .advised" if view["round"] else "#answers button").first)

    def at_the_maze(self, game, camera):
        expect(self.page.locator("#starters .line-up button")).to_have_count(2)
        self.start()
        for colour in ("red", "blue", "red")[: 3 if game == "classic" else 2]:
            self.is_told()
            assert self.state["view"]["next"] == colour
            camera.push(colour, "W3", camera.do.maze.spare.sides)
            may_walk = f"{COLOURS[colour][self.german]} {('may walk', 'darf laufen')[self.german]}"
            expect(self.page.locator("#whose")).to_contain_text(may_walk)
            self.is_told()
            if game == "classic":
                if colour == "blue":
                    self.looks("play")
                    self.looks_round()
                self.move(self.page.locator("#small-book-hand"))
            elif colour == "red":
                camera.walk("red", (0, 3))
                eventually(lambda: self.state["view"]["pawns"]["red"] == [0, 3], "the walk")
                self.runs_an_errand()
        if game == "electronic":
            self.knock()

    def presses(self, *buttons):
        for names in buttons:
            self.move(self.page.get_by_role("button", name=names[self.german], exact=True))
            self.reads()

    def runs_an_errand(self):
        self.presses(("Dragon", "Drache"))
        expect(self.page.locator("#wishes")).to_contain_text(
            ("Dragon wants", "Drache wünscht sich")[self.german]
        )
        self.looks("play")
        self.looks_round()

    def knock(self):
        self.presses(("Castle", "Burg"), ("Castle", "Burg"), ("Scroll", "Schriftrolle"))

    def afterwards(self):
        expect(self.page.locator("#again")).to_be_in_viewport()
        self.looks("won")
        for names, ready in (
            (("Look back", "Rückblick"), "#past-words .log, #past-words .key"),
            (("Rules", "Regeln"), "#rule-book h3"),
            (("Shelf", "Regal"), "#shelved li"),
            (("Book", "Buch"), "#book-again"),
        ):
            self.turns_to(*names)
            expect(self.page.locator(ready).first).to_be_visible()
            self.looks(names[0].lower().replace(" ", "-"))
        expect(self.page.locator("#book-whose")).not_to_contain_text(re.compile("menu|Menü"))
        before = self.state
        self.tap("Play again", "Noch ein Spiel")
        eventually(lambda: self.state["id"] != before["id"], "a second game")
        eventually(
            lambda: self.state["view"].get("players") == before["view"].get("players"), "the same players"
        )
        assert self.state["view"]["winner"] is None and self.state["log"] != before["log"]
        expect(self.page.locator("#book-again")).to_have_count(0)
        self.reads()


EVERY = [each for each in product(TITLES, (False, True), (False, True)) if each[:2] != ("classic", False)]
SOME = [
    ("electronic", False, True),
    ("electronic", True, False),
    ("classic", True, True),
    ("runes", False, True),
    ("phantom", False, False),
]


@pytest.mark.parametrize(("game", "watched", "german"), EVERY if IN_FULL else SOME)
def test_an_evening(game, watched, german, own_home):
    """The English families sit at the computer, and the German ones hold a phone."""
    own_home.mkdir()
    if game in SHORT_RULES:
        (own_home / f"{game}.toml").write_text(SHORT_RULES[game])
    with ExitStack() as stack:
        _, url = stack.enter_context(hosting(seed=4))
        page = stack.enter_context(chromium()).open(url, PHONE if german else DESKTOP)
        page.emulate_media(reduced_motion="reduce")  # a shower is slow to draw, and has a test of its own
        family = Family(page, url, f"{game}-{'watched' if watched else 'blind'}-{'de' if german else 'en'}")
        if german:
            family.speak_german()
        camera, on_a_map = None, game in ("runes", "phantom")
        if watched:
            camera = stack.enter_context(
                (MapStream(game, set_out(game)) if on_a_map else DrawnStream()).served()
            )
            page.get_by_text(("My camera has an address", "Meine Kamera hat eine Adresse")[german]).click()
            page.locator("#address").fill(camera.url)
            page.locator("#address").press("Enter")
        first = family.state["id"]
        family.tap(*TITLES[game], exact=False)
        eventually(lambda: family.state["id"] != first, "the game")
        expect(page.locator('#games [aria-pressed="true"]')).to_contain_text(TITLES[game][german][:14])
        if on_a_map:
            family.on_a_map(game, camera)
        elif watched:
            family.at_the_maze(game, camera)
        else:
            family.start()
            family.tap("Castle", "Burg")  # which skips the spoken set-up
            family.runs_an_errand()
            family.knock()
        family.afterwards()
