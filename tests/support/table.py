"""The real loop, referee and book, fed with perfect evidence instead of pictures."""

from functools import lru_cache

import numpy as np

from book.speech import Captions
from engine.maze import CELLS, COLOURS, CORNERS, SIDES, Arrow, rotations, turned
from mazekeeper.games import new_setup
from mazekeeper.session.inputs import Commanded, Corrected, Device, Pressed, Tick
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.store.forms import stamped_json, view_json
from mazekeeper.store.journal import open_game
from mazekeeper.store.library import Library
from tests.support.helpers import open_maze
from vision.maze.evidence import Evidence
from vision.maze.thumbnails import SIZE
from vision.observation import Observation, Trouble

YES, NO = 9.0, -9.0
PLAIN = dict.fromkeys(("first_visit_gem", "chest_given", "extra_walk", "extra_turn"), 0)
INKS = {"red": (40, 40, 190), "yellow": (40, 200, 220), "green": (60, 150, 40), "blue": (170, 70, 30)}
DOORS = {"N": np.s_[:11, 5:11], "E": np.s_[5:11, 5:], "S": np.s_[5:, 5:11], "W": np.s_[5:11, :11]}


@lru_cache(maxsize=1000)
def _look_of(tile, pawns, card, gems):
    """Pale paths between speckled walls, and a picture of the tile's own that turns with it."""
    rng, upright = np.random.default_rng(tile.id), min(rotations(tile.sides))
    look = (np.array([70, 120, 160]) + rng.normal(0, 12, (SIZE, SIZE, 1))).astype(np.uint8)
    for side in upright:
        look[DOORS[side]] = 215
    look[5:11, 5:11] = rng.integers(30, 220, (2, 2, 3)).repeat(3, 0).repeat(3, 1)
    look = np.rot90(look, -next(q for q in range(4) if turned(upright, q) == tile.sides)).copy()
    if card:
        look[3:13, 3:13] = 240
    if gems:
        look[10:13, 10:13] = 200, 40, 200
    for colour in pawns:
        row, column = divmod(COLOURS.index(colour), 2)
        look[2 + 5 * row :, 2 + 5 * column :][:7, :7] = INKS[colour]
    return look


def evidence_of(maze, hidden=(), lifted=(), cards=(), gems=(), half_pushed=None, decoys=(), faint=(), dim=()):
    """`decoys` fool the reader, and change no tile's look. A `dim` pawn is there, with these odds."""
    feet, dots, things = np.full((7, 7, 4), NO), np.full((7, 7, 4), NO), np.full((7, 7, 2), NO)
    covered, drift, looks = (
        np.full((7, 7), NO),
        np.zeros((7, 7, 2)),
        np.zeros((7, 7, SIZE, SIZE, 3), np.uint8),
    )
    pawns = {
        colour: cell for colour, cell in maze.pawns.items() if colour not in lifted and cell not in hidden
    }
    for colour, cell in pawns.items():
        feet[cell][COLOURS.index(colour)] = dict(dim).get(colour, 6)
    for colour, cell, odds in decoys:
        feet[cell][COLOURS.index(colour)] = max(odds, feet[cell][COLOURS.index(colour)])
    for colour, corner in zip(("red", "yellow", "blue", "green"), CORNERS, strict=True):
        dots[corner][COLOURS.index(colour)] = YES
    for cell in CELLS:
        tile = maze.tiles[cell]
        things[cell] = YES if tile.id in cards else NO, YES if tile.id in gems else NO
        covered[cell] = YES if cell in hidden else NO
        on_it = tuple(colour for colour in pawns if pawns[colour] == cell)
        looks[cell] = _look_of(tile, on_it, tile.id in cards, tile.id in gems)
    for cell in Arrow(half_pushed).cells if half_pushed else ():
        drift[cell][int(half_pushed[0] in "NS")] = 0.45
    sides = np.array(
        [[[YES if side in sides else NO for side in SIDES] for sides in row] for row in maze.rows]
    )
    for cell in faint:
        sides[cell] /= 9
    return Evidence(sides, np.full((7, 7), YES), covered, drift, feet, feet, dots, things, looks)


def recorded(loop):
    """A list that fills with the loop's events, as JSON."""
    record = []
    loop.listeners.append(lambda news: record.append(stamped_json(news)))
    return record


def refereed(film, game="classic", **choices):
    """The events of a film, as JSON."""
    return [
        stamped_json(news) for news in Rerun(Loop(new_setup(game, 0, **choices), Captions())).events(film)
    ]


class Table:
    """`maze` is the cardboard. Each action is followed by two looks, as the eye would take."""

    def __init__(
        self, game="classic", maze=None, players=None, seed=1, camera=True, rules=None, view=None, **choices
    ):
        self.maze = maze or open_maze()
        self.view, self.gloomy = view or {}, False
        players = list(self.maze.pawns) if players is None else players
        surprises = choices.pop("surprises", False)
        journal, saved = choices.pop("journal", None), choices.pop("saved", None)
        memory = choices.pop("memory", None)
        setup = new_setup(game, seed, players=players, surprises=surprises, **choices)
        self.setup = setup.model_copy(update={"rules": setup.rules | (rules or {})})
        self.loop = Loop(
            self.setup, Captions(), journal(self.setup) if journal else None, saved, memory=memory
        )
        self.record, self._read = recorded(self.loop), 0
        if camera:
            self.look()

    @property
    def shown(self):
        return view_json(self.loop.view)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.loop.handle(Tick(self.loop.t + 0.1))
        return self

    def look(self, **view):
        for _ in range(2):
            if Device.CAMERA not in self.loop.faults:
                evidence = evidence_of(self.maze, **{"faint": CELLS * self.gloomy} | self.view | view)
                trouble = Trouble.UNREADABLE if self.gloomy else None
                self.loop.handle(Observation(self.loop.t + 0.1, evidence, trouble))
            self.wait(1.1)
        return self

    def push(self, arrow, sides=None, look=True, **view):
        self.maze = self.maze.pushed(Arrow(arrow), sides or self.maze.spare.sides)
        return self.look(**view) if look else self

    def put(self, look=True, **pawns):
        self.maze = self.maze.placed(pawns)
        return self.look() if look else self

    def hands_in(self):
        self.loop.handle(Observation(self.loop.t))
        return self

    def press(self, *buttons):
        for button in buttons:
            self.loop.handle(Pressed(self.loop.t, button))
            self.wait(0.3)
        return self

    def menu(self, button):
        return self.press("repeat", "repeat", "repeat", button)

    def command(self, command):
        self.loop.handle(Commanded(self.loop.t, command))
        return self

    def correct(self, action):
        self.loop.handle(Corrected(self.loop.t, action))
        return self

    def listen(self):
        while self.loop.book.speech.busy:
            self.wait(0.5)
        return self

    def news(self):
        """The events since this was last asked."""
        news, self._read = self.record[self._read :], len(self.record)
        return news

    def kinds(self):
        return [event["event"] for event in self.news() if event["event"] != "say"]

    def last(self, kind):
        return next(event for event in reversed(self.record) if event["event"] == kind)

    def said(self):
        return [event["text"] for event in self.news() if event["event"] == "say"]

    def skip(self):
        self.news()
        return self


def ordered(trick, **options):
    """Red has made a delivery on (0, 3), and Grimelda has spoken."""
    table = Table("electronic", rules=PLAIN | {"surprise": 1, "surprises": [trick]}, **options)
    return table.push("W5").put(red=(0, 3)).press("giant", "hand").listen().skip()


def latest_game(folder):
    """The game that was played last, as it is saved."""
    return next((open_game(game.path) for game in Library(folder).games if game.begun), None)
