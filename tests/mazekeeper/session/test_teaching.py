"""Teaching a box, and what the book does with the pictures that it knows. Real vision, on a drawn table."""

import json
import shutil
from contextlib import closing
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect

import mazekeeper as api
from book.magic_book import Command
from book.script import Script
from book.speech import Captions
from calibration.sources.recordings import write_video
from common.errors import Unusable
from engine.core.chance import Chance
from engine.maze import CELLS, CORNERS, FIXED, Arrow, Maze
from engine.maze.moves import MovePawn
from engine.maze.pictures import TREASURES, NameTile
from mazekeeper.art import doodles
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Commanded, Corrected, Pressed
from mazekeeper.session.loop import Loop
from mazekeeper.session.teaching import Teaching
from mazekeeper.sim.gestures import RATE, Gestures
from mazekeeper.sim.printed import KitFamily, PrintedTabletop
from mazekeeper.sim.tabletop import Room, Tabletop
from mazekeeper.store import boxes
from mazekeeper.store.forms import view_json
from mazekeeper.store.journal import Journal
from tests.support.devices import mute
from tests.support.helpers import FORMAT_1, mazekeeper
from tests.support.pages import chromium, inspect, playing
from tests.support.table import latest_game, recorded
from vision.maze.eye import MazeEye
from vision.maze.reader import read_view
from vision.observation import Observation

PAWNS = {"red": (0, 0), "blue": (6, 6)}
SAVED_BOX = FORMAT_1 / "boxes" / "sample.json"


@cache
def the_box():
    """One drawn classic box: each of its 50 tiles, and the 24 that have a picture."""
    maze = Maze.shuffled(Chance(1), PAWNS)
    fixed = [maze.tiles[cell].id for cell in FIXED if cell not in CORNERS]
    loose = [tile.id for cell, tile in maze.tiles.items() if cell not in FIXED][::2][:12]
    return maze, dict(zip([*loose, *fixed], TREASURES, strict=True))


class Evening:
    """A game in front of a camera. `maze` is the cardboard, with the box's own ids."""

    def __init__(self, table, maze, **choices):
        self.table, self.maze = table, maze
        journal, saved = choices.pop("journal", None), choices.pop("saved", None)
        setup = new_setup(choices.pop("game", "classic"), 1, players=list(PAWNS), surprises=False, **choices)
        self.loop = Loop(setup, Captions(), journal and journal(setup), saved)
        self.events = recorded(self.loop)
        self.look()

    @property
    def shown(self):
        return view_json(self.loop.view)

    def look(self):
        evidence = read_view(self.table.photograph(), self.table.camera.grid)
        for _ in range(2):
            self.loop.handle(Observation(self.loop.t + 1.2, evidence))
        return self

    def id_at(self, cell):
        return self.shown["ids"][cell[0]][cell[1]]

    def name(self, cell, name):
        self.loop.handle(Corrected(self.loop.t, NameTile(self.id_at(cell), name)))

    def press(self, *buttons):
        for button in buttons:
            self.loop.handle(Pressed(self.loop.t + 0.5, button))

    def known(self):
        """The names in the game, by the box's ids."""
        view = self.shown
        names = view.get("pictures") or view.get("things", {}) | {
            str(t): n for n, t in view.get("lairs", {}).items()
        }
        return {
            self.maze.tiles[c].id: names[str(self.id_at(c))] for c in CELLS if str(self.id_at(c)) in names
        }


def laid_out(shuffle=0):
    """The box on a table. A `shuffle` moves and turns its loose tiles, and changes the lamp."""
    maze, pictures = the_box()
    table = Tabletop(np.random.default_rng(3), Room.plain(1280, 720), maze, set(pictures))
    if shuffle:
        chance, loose = Chance(shuffle), [cell for cell in CELLS if cell not in FIXED]
        moved = dict(zip(loose, chance.shuffled([maze.tiles[cell] for cell in loose], "tiles"), strict=True))
        for cell, tile in moved.items():
            table.pieces[tile.id].at = table.roughly(cell)
            table.pieces[tile.id].degrees = 90 * chance.pick(range(4), "turn", cell)
        maze = Maze({**maze.tiles, **moved}, maze.spare, maze.pawns)
        Gestures(table, maze).switch_lamp()
    return table, maze


def cell_of(maze, name):
    return maze.find(next(tile for tile, picture in the_box()[1].items() if picture == name))


def bare_cell(maze):
    return next(c for c in CELLS if c not in FIXED and maze.tiles[c].id not in the_box()[1])


def taught(*names):
    evening = Evening(*laid_out(), taught="ours")
    for name in names:
        evening.name(cell_of(evening.maze, name), name)
    return evening.look()


def only(*names):
    return {tile: name for tile, name in the_box()[1].items() if name in names}


def test_a_box_tapped_once_is_known_in_later_games_however_it_lies():
    taught(*TREASURES)
    assert Evening(*laid_out(shuffle=5), taught="ours").known() == only(*TREASURES)
    parts = Evening(*laid_out(shuffle=6), game="electronic", box="classic", taught="ours").known()
    assert parts.items() >= {*only("crown").items(), (*only("troll"), "giant"), (*only("bat"), "dungeon")}
    assert len(parts) == 18


def test_pictures_that_were_not_taught_get_no_name():
    taught("owl", "crown")
    assert Evening(*laid_out(shuffle=5), taught="ours").known() == only("owl", "crown")
    assert Evening(*laid_out(shuffle=5), taught="theirs").known() == {}


def test_a_wrong_lesson_is_put_right_forgotten_or_undone():
    evening = taught("rat", "map")
    owl, moth, rat, bat = (cell_of(evening.maze, name) for name in ("owl", "moth", "rat", "bat"))
    evening.name(owl, "moth")
    evening.name(bat, "lizard")
    evening.look()
    evening.name(moth, "moth")
    evening.name(bat, "bat")
    evening.name(rat, None)
    evening.look().name(owl, "map")
    evening.look().loop.handle(Commanded(evening.loop.t, Command.UNDO))
    assert evening.look().known() == only("moth", "bat", "map")
    assert Evening(*laid_out(shuffle=5), taught="ours").known() == only("moth", "bat", "map")


def test_a_bare_tile_teaches_nothing_but_the_players_word_stands():
    evening = taught("troll")
    events = recorded(evening.loop)
    evening.name(bare := bare_cell(evening.maze), "owl")
    assert evening.look().known() == only("troll") | {evening.maze.tiles[bare].id: "owl"}
    assert list(boxes.load_box("ours", "classic")) == ["troll"]
    assert [event["event"] for event in events].count("looks-bare") == 1


def test_a_picture_under_a_pawn_is_learnt_when_the_pawn_has_gone():
    table, maze = laid_out()
    table.put_down("red", table.pieces[maze.tiles[cell_of(maze, "crown")].id])
    evening = Evening(table, maze, taught="ours")
    evening.name(cell_of(maze, "crown"), "crown")
    evening.look()
    assert boxes.load_box("ours", "classic") == {}
    table.put_down("red", table.pieces[0])
    evening.look().loop.handle(Corrected(evening.loop.t, MovePawn("red", (0, 0))))
    assert Evening(*laid_out(shuffle=5), taught="ours").known() == only("crown")


def test_object_cards_are_taught_where_they_lie_and_known_at_any_turn():
    rng, (table, maze) = np.random.default_rng(8), laid_out()
    cards = {name: doodles.doodle(rng) for name in ("rope", "harp", "tent")}
    for cell, picture in zip([(1, 1), (3, 3), (5, 3)], cards.values(), strict=True):
        table.lay_card(maze.tiles[cell].id, picture)
    evening = Evening(table, maze, game="electronic", taught="ours")
    for cell, name in zip([(1, 1), (3, 3), (5, 3)], cards, strict=True):
        evening.name(cell, name)
    evening.look()
    table, maze = laid_out(shuffle=5)
    lying = dict(zip((maze.tiles[cell].id for cell in [(2, 3), (4, 1), (1, 4)]), cards, strict=True))
    for tile, name in lying.items():
        table.lay_card(tile, cards[name])
    assert Evening(table, maze, game="electronic", taught="ours").known() == lying


class KitEvening(Evening):
    """Red is free to walk, wherever the paths lead: each walk is a correction."""

    def __init__(self):
        family = self.family = KitFamily(2, list(PAWNS), 12)
        table = PrintedTabletop(np.random.default_rng(2), Room.plain(1280, 720), family)
        for tile, thing in family.things.items():
            table.lay_card(tile, table.token(thing))
        super().__init__(table, family.maze, game="electronic", box="kit")
        self.press("castle")
        do = Gestures(table, self.maze)
        list(do.push("red", Arrow.N3, self.maze.spare.sides))
        table.hands, self.maze = [], do.maze
        self.look().stand(family.lairs["giant"]).press("giant")
        self.wish = self.shown["wishes"]["giant"]

    def stand(self, tile):
        self.table.put_down("red", self.table.pieces[tile])
        self.loop.handle(Observation(self.loop.t))
        self.loop.handle(Corrected(self.loop.t, MovePawn("red", self.maze.find(tile))))
        return self.look()

    def tile_with(self, thing):
        return next(t for t, name in self.family.things.items() if name == thing and self.maze.find(t))

    def take(self, thing, leaving=None):
        self.stand(tile := self.tile_with(thing))
        self.table.pieces[tile].card, self.table.moving = None, []
        if leaving:
            self.table.lay_card(tile, self.table.token(leaving))
        return self.look().stand(self.family.lairs["giant"])

    def deliver(self):
        self.press("giant", "hand")
        return next(e for e in reversed(self.events) if e.get("button") == "hand")


def test_the_book_names_the_wrong_object_and_follows_a_swap_for_the_right_one():
    evening = KitEvening()
    wrong, passed = [thing for thing in ("rope", "harp", "tent") if thing != evening.wish][:2]
    evening.take(wrong).stand(evening.tile_with(passed)).stand(evening.family.lairs["giant"])
    refusal = evening.deliver()
    assert (refusal["rule"], refusal["carried"], refusal["object"]) == ("wrong-object", wrong, evening.wish)
    assert wrong in refusal["text"] and "giant" in refusal["text"]
    evening.take(evening.wish, leaving=wrong)
    assert evening.known()[evening.tile_with(evening.wish)] == wrong
    assert evening.shown["hands"]["red"]["thing"] == evening.wish
    assert evening.deliver()["event"] == "accepted"


def test_saying_that_a_card_has_been_taken_does_not_forget_its_picture():
    evening = KitEvening()
    evening.stand(tile := evening.tile_with("rope")).name(evening.maze.find(tile), None)
    assert tile not in evening.look().known()
    assert evening.stand(evening.family.lairs["giant"]).known()[tile] == "rope"


def test_an_overruled_dweller_stays_where_the_players_say():
    evening = KitEvening()
    evening.stand(elsewhere := evening.tile_with("rope")).press("dragon")
    assert any(event.get("rule") == "dweller-elsewhere" for event in evening.events)
    evening.loop.handle(Commanded(evening.loop.t, Command.OVERRULE))
    assert evening.stand(evening.family.lairs["giant"]).known()[elsewhere] == "dragon"
    assert evening.family.lairs["dragon"] not in evening.known()


def pointing_at(*cells):
    table, maze = laid_out()
    do = Gestures(table, maze)
    yield from do.wait(1.5)
    for cell in cells:
        yield from do.walk("red", "red", cell)
        yield from do.withdraw("red")
        yield from do.wait(1)


def test_a_pawn_shows_the_pictures_and_a_corner_skips_one():
    maze, said, box, eye = the_box()[0], [], {}, MazeEye()
    teaching = Teaching(["troll", "owl", "ghost", "crown"], Script(), said.append, box.update)
    cells = cell_of(maze, "troll"), (0, 6), bare_cell(maze), cell_of(maze, "ghost"), cell_of(maze, "crown")
    for t, picture in pointing_at(*cells):
        if observation := eye.look(picture, t):
            teaching.see(observation)
    assert teaching.learnt == ["troll", "ghost", "crown"] and not teaching.wanted
    assert said[3] == f"{Script().line('teach-bare')} Where is the ghost?"
    boxes.amend_box("ours", "classic", box)
    assert Evening(*laid_out(shuffle=5), taught="ours").known() == only("troll", "ghost", "crown")


def test_the_teach_command_learns_lists_and_forgets(tmp_path, monkeypatch):
    for name, value in mute(tmp_path).items():
        monkeypatch.setenv(name, value)
    film = list(pointing_at(cell_of(the_box()[0], "owl")))
    write_video(tmp_path / "owl.mp4", [film[0]] * 40 + film + [film[-1]] * 60, RATE)
    done = mazekeeper("teach", "Owl", "--box", "classic", "--camera", tmp_path / "owl.mp4")
    assert done.returncode == 0 and "Where is the owl?" in done.stdout, done.stderr
    assert Evening(*laid_out(shuffle=5), taught="classic").known() == only("owl")
    assert "classic: owl\n" in mazekeeper("teach", "--list").stdout
    assert mazekeeper("teach", "owl", "--box", "classic", "--forget").returncode == 0
    assert boxes.load_box("classic", "classic") == {}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["trol", "--box", "classic"], 'Did you mean "troll"?'),
        (["--taught", "../settings"], "letters, digits"),
        (["--taught", "nobody", "--forget"], 'no box has been taught as "nobody"'),
    ],
)
def test_bad_lessons_get_one_message(words, cause):
    done = mazekeeper("teach", *words)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) == 1


def test_a_replay_uses_no_taught_box_unless_one_is_named(tmp_path, own_home):
    taught("troll")
    shutil.move(boxes.box_file("ours"), boxes.box_file("classic"))
    before, (table, maze) = boxes.box_file("classic").read_bytes(), laid_out(shuffle=5)
    do = Gestures(table, maze)
    write_video(
        tmp_path / "game.mp4",
        [*do.wait(1), *do.push("red", Arrow.N3, maze.spare.sides), *do.withdraw("red"), *do.wait(3)],
        RATE,
    )
    (tmp_path / "presses.jsonl").write_text('{"t": 0.5, "button": "castle"}\n{"t": 4.5, "button": "giant"}\n')

    def refusal(**choices):
        events = api.replay(
            tmp_path / "game.mp4",
            players="red,blue",
            box="classic",
            presses=tmp_path / "presses.jsonl",
            **choices,
        )
        return [event["rule"] for event in events if event["event"] == "refused"]

    assert refusal() == ["nobody-lives-here"] and refusal(taught="Classic") == ["dweller-elsewhere"]
    with pytest.raises(Unusable, match=r'"clasic"\. Choose from classic, kit'):
        refusal(taught="clasic")
    assert [path.read_bytes() for path in own_home.rglob("*.*")] == [before]


def test_a_saved_game_opens_with_its_names_when_its_box_has_gone(own_home):
    taught("owl")
    journals = []

    def journal(setup):
        journals.append(Journal.begin(own_home / "games", setup))
        return journals[0]

    evening = Evening(*laid_out(), taught="ours", journal=journal)
    with closing(journals[0]):
        evening.name(cell_of(evening.maze, "rat"), "rat")
    shutil.rmtree(own_home / "boxes")
    saved = latest_game(own_home / "games")
    assert saved.setup.taught == "ours"
    assert Evening(*laid_out(), taught="ours", saved=saved).known() == only("owl", "rat")


def test_a_box_of_format_1_still_names_its_pictures(own_home):
    shutil.copytree(SAVED_BOX.parent, own_home / "boxes")
    family = KitFamily(2, list(PAWNS), 12)
    table = PrintedTabletop(np.random.default_rng(2), Room.plain(1280, 720), family)
    known = Evening(table, family.maze, game="electronic", taught="sample").known()
    assert known == {family.lairs[name]: name for name in ("giant", "unicorn")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"format": 2, "lessons": []}), "saved by a newer Mazekeeper"),
        ('{"format": 1, "pictures": {"owl": "AAAA"}}', "damaged"),
        ('{"format": 1, "pictures": {"owl": 7}}', "damaged"),
        ('{"format": 1, "pict', "damaged"),
        ("[" * 5000, "damaged"),
        ("[]", "damaged"),
    ],
    ids=range(6),
)
def test_a_box_that_cannot_be_used_is_refused_by_name_and_left_alone(text, cause):
    evening, path = taught("owl"), boxes.box_file("ours")
    path.write_text(text)
    with pytest.raises(Unusable, match=f"ours.json.*{cause}"):
        new_setup("classic", 1, taught="ours")
    with pytest.warns(UserWarning, match=cause):
        evening.name(cell_of(evening.maze, "rat"), "rat")
    assert evening.look().known() == only("owl", "rat")
    assert path.read_text() == text


def test_a_lesson_that_cannot_be_saved_leaves_the_old_box_whole(monkeypatch):
    evening = taught("owl")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.warns(UserWarning, match="lessons are not being saved"):
        evening.name(cell_of(evening.maze, "rat"), "rat")
    assert evening.look().known() == only("owl", "rat")
    assert list(boxes.load_box("ours", "classic")) == ["owl"]
    assert [path.name for path in boxes.box_file("ours").parent.iterdir()] == ["ours.json"]


def test_the_page_asks_for_each_picture_and_one_tap_teaches_it(tmp_path):
    table, maze = laid_out()
    write_video(tmp_path / "table.mp4", ((n, table.photograph()) for n in range(120)), 2)
    words = "--game", "classic", "--camera", tmp_path / "table.mp4"
    with playing(tmp_path, *words) as url, chromium() as browser:
        page = browser.open(f"{url}#play")
        page.get_by_role("button", name="Put something right").click()
        page.get_by_role("button", name="Teach me the pictures (24 not seen)").click()
        for name in ("troll", None, "princess"):
            expect(page.locator("#teaching")).to_contain_text(f"Tap the tile with the {name or 'dragon'}.")
            cell = f"#cell-{CELLS.index(cell_of(maze, name))}" if name else "#teach-skip"
            page.locator(cell).click()
        expect(page.locator("#cells span")).to_have_text(["Troll", "Princess"])
        inspect(page, "teaching")
        page.get_by_role("button", name="Enough for now").click()
        page.locator(f"#cell-{CELLS.index(cell_of(maze, 'troll'))}").click()
        page.get_by_label("Which picture is this?").select_option("")
        expect(page.locator("#cells span")).to_have_text(["Princess"])
    assert Evening(*laid_out(shuffle=5), taught="classic").known() == only("princess")
