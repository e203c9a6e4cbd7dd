"""A family that does anything, in any order, with the real library, loop, referee and book.

Each deed checks the laws in docs/playing.md as it goes. For a long run:
`python -m tests.support.evenings STEPS [FIRST_SEED]`.
"""

import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager

from book.lines import Weight
from book.magic_book import Command
from book.speech import Captions
from engine.core.actions import BUTTONS, DWELLERS, GiveTurn
from engine.core.chance import Chance
from engine.core.events import Foul
from engine.maps.state import Choose, PutPawn, SetCount
from engine.maze import CELLS, Maze, rotations, turned
from engine.maze.classic.game import Seek, SetTreasures
from engine.maze.electronic.game import SetGems
from engine.maze.moves import CorrectTiles, LineUp, MovePawn
from engine.maze.pictures import NameTile
from mazekeeper.games import GAMES, spec_named
from mazekeeper.session.inputs import Commanded, Corrected, Pressed, Tick
from mazekeeper.session.loop import Loop
from mazekeeper.session.setups import Setups
from mazekeeper.session.sittings import Sittings, history_of
from mazekeeper.sim.travellers import decision
from mazekeeper.store import places
from mazekeeper.store.forms import view_json
from mazekeeper.store.library import shelf
from mazekeeper.store.setup import Options
from tests.support.helpers import LOOSE_CELLS
from tests.support.table import evidence_of, recorded
from vision.maps.spaces import MapEvidence
from vision.observation import Observation

STEPS = 100  # to an evening
HOMES = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6)}
SHORT_GAMES = {"runes": "runes_to_win = 1", "phantom": "roses_needed = [1, 1, 1, 1, 1]"}
THINGS = {
    "shift",
    "answered",
    "visit",
    "corrected",
    "seeking",
    "knock",
    "reward",
    "treasure",
    "position",
    "puzzle",
    "won",
}
SCORES = ("gems", "treasures", "wishes", "chests", "missions", "dealt")


class Ear(Captions):
    """Counts the orders and rewards that are begun as if they were new."""

    def __init__(self):
        super().__init__()
        self.as_new = Counter()

    def say(self, line, t):
        super().say(line, t)
        if line.weight is Weight.BINDING and line.lead_in != line.if_cut:
            self.as_new[line.bare] += 1


class Evening:
    def __init__(self, seed, game, camera):
        self.rng, self.camera, self.t = random.Random(f"{seed} {game} {camera}"), camera, 0.0
        self.games = [name for name in GAMES if camera or not spec_named(name).needs_camera]
        self.left = {}  # each game that was begun, as it was left
        self.cardboard = {}  # a maze, or the pawns on a map, for each game
        self.done = Counter()
        self.options = Options(players=tuple(HOMES), seed=seed)
        places.home().mkdir(exist_ok=True)
        for name, rules in SHORT_GAMES.items():
            (places.home() / f"{name}.toml").write_text(rules)
        self.start_program(game).take_up(self.sittings.first())

    # The program and the table.

    def start_program(self, game=None):
        self.sittings = Sittings(Setups(self.options.under(Options(game=game))))
        return self

    def take_up(self, sitting):
        journal, self.ear, self.given = sitting.journal, Ear(), Counter()
        self.loop = loop = Loop(sitting.setup, self.ear, journal, journal.saved, sitting.offer)
        self.id, self.record, self.steps = journal.path.stem, recorded(loop), []
        self.on_map = loop.setup.game in ("runes", "phantom")
        self.given.update(line.bare for line in loop.book.speech._queue)
        lines = loop.book.narrator.lines

        def counted(event, view):
            told = lines(event, view)
            self.given.update(line.bare for line in told)
            return told

        loop.book.narrator.lines = counted
        if self.id in self.left:
            assert self.seen == self.left[self.id], "a game opens as it was left"
        if self.id not in self.cardboard:
            self.pieces = {} if self.on_map else Maze.shuffled(Chance(self.rng.randrange(999)), HOMES)
        self.wait(0.1)
        if not journal.saved:
            self.look()

    def put_away(self):
        self.loop.finish()
        self.loop.journal.close()
        assert not self.loop.journal.fault
        if self.loop.begun:
            self.left[self.id] = self.seen

    @property
    def pieces(self):
        return self.cardboard[self.id]

    @pieces.setter
    def pieces(self, pieces):
        self.cardboard[self.id] = pieces

    @property
    def state(self):
        return self.loop.match.state

    @property
    def seen(self):
        """All that the page shows of the game, but for the first of two keys."""
        view = view_json(self.loop.view)
        return view | ({"prompt": view["prompt"] | {"typed": ""}} if self.on_map else {})

    @property
    def calm(self):
        """Nothing is objected to, awaited or about to be."""
        referee = self.loop.referee
        return self.state.winner is None and not referee._objection and not referee.notes.undone

    def tell(self, kind, *facts):
        self.t += 0.05
        self.loop.handle(kind(self.t, *facts))

    def wait(self, seconds):
        for _ in range(int(seconds) + 1):
            self.t += min(seconds, 1.0)
            self.tell(Tick)

    def look(self):
        for _ in range(2 * self.camera):
            shown = self.pieces
            self.tell(
                Observation,
                MapEvidence({p: (at,) for p, at in shown.items()}, False)
                if self.on_map
                else evidence_of(shown),
            )
            self.wait(0.99)

    def press(self, *buttons):
        for button in buttons:
            self.tell(Pressed, button)
            while self.loop.presses_waiting:
                self.wait(0.5)

    def menu(self, *buttons):
        self.wait(3)
        self.given.update(
            line.asked_again().bare for line in 2 * self.loop.book._last
        )  # `repeat` was asked for
        self.press("repeat", "repeat", "repeat", *buttons)

    def lay_out(self):
        """Put the pieces as the book has them."""
        if self.on_map:
            self.pieces = dict(self.state.places)
        elif board := self.state.board:
            spare = board.maze.spare if board.maze.spare.sides else self.pieces.spare
            self.pieces = Maze(board.maze.tiles, spare, board.maze.pawns, board.maze.closed_arrow)
        self.look()

    @contextmanager
    def one_thing(self):
        """What is done here is what the next undo takes back."""
        before, calm, heard = self.seen, self.calm, len(self.record)
        yield
        kinds = {event["event"] for event in self.record[heard:]}
        won_by_a_press = "won" in kinds and "shift" not in kinds
        if not calm or not (self.calm or won_by_a_press):
            self.steps = []
        elif kinds & THINGS:
            self.steps.append(before)

    # What the family does.

    def move(self):
        if self.on_map:
            self.answer()
            return
        if not (board := self.state.board):
            self.press_one()
            return
        arrow, sides = self.rng.choice(list(board.maze.shifts()))
        if sides not in rotations(self.pieces.spare.sides):
            sides = self.pieces.spare.sides
        turn = self.one_thing() if self.pieces.rows == board.maze.rows else self.anything()
        misplaced, heard = self.pieces.pawns != board.maze.pawns, len(self.record)
        with turn:
            self.pieces = self.pieces.pushed(arrow, sides)
            self.look()
            self.walk(board.next)
        kinds = [event["event"] for event in self.record[heard:]]
        if misplaced and ("position" in kinds or kinds[:1] == ["walk"]):
            self.steps = []  # the push showed where a pawn really stands, and an undo does not unlearn that

    def walk(self, colour):
        to = self.rng.choice(list(self.pieces.reach(self.pieces.pawns[colour])))
        self.pieces = self.pieces.placed({colour: to})
        self.look()

    def answer(self):
        if self.state.winner is None:
            keys = decision(self.loop.match.game, self.state, self.rng.random()).keys
            with self.one_thing():
                self.press(*Choose(keys).buttons)
                self.lay_out()

    @contextmanager
    def anything(self):
        yield
        self.steps = []

    def press_one(self):
        buttons = (*DWELLERS, "hand", "hand", "hand", *BUTTONS[6:9], "hint")
        winner = self.state.winner
        knocked = getattr(self.state.progress, "knocking", False)
        with self.one_thing():
            self.press(self.rng.choice(buttons))
        if self.on_map and self.state.typed:
            self.wait(30)
        if self.loop.setup.game == "electronic" and not knocked and winner is None:
            assert self.state.winner is None, "nothing is final in one press"

    def win(self):
        """By any means."""
        with self.anything():
            self.lay_out()
            for count in range(400 * self.on_map):
                if self.state.winner is None:
                    self.tell(Corrected, Choose(decision(self.loop.match.game, self.state, count).keys))
            if not self.on_map and self.state.winner is None:
                self.wait(3)
                self.press("castle")
                self.tell(Commanded, Command.OVERRULE)
                for button in ("castle", "scroll") * (self.state.winner is None):
                    self.wait(3)
                    self.press(button)
            self.lay_out()
        if self.state.winner is not None and self.rng.random() < 0.7:
            self.done["wins undone"] += 1
            self.rng.choice([self.restart, self.listen, self.pause])()
            self.tell(Commanded, Command.UNDO)
            self.look()
            assert self.state.winner is None, "a win can be undone"
            self.lay_out()

    def foul(self):
        with self.anything():
            if not self.on_map:
                self.foul_in_the_maze()
                return
            if self.pieces:
                spaces = list(self.loop.match.game.chart.spaces)
                self.pieces = self.pieces | {self.rng.choice(list(self.pieces)): self.rng.choice(spaces)}
            self.look()

    def foul_in_the_maze(self):
        cell, pieces = self.rng.choice(CELLS), self.pieces
        walked = pieces.placed({self.rng.choice(list(HOMES)): cell})
        cell = self.rng.choice(LOOSE_CELLS)
        twisted = pieces.relaid({cell: self.rng.choice(rotations(pieces.tiles[cell].sides))})
        back = pieces.pushed(pieces.closed_arrow, pieces.spare.sides) if pieces.closed_arrow else pieces
        self.pieces = self.rng.choice([walked, twisted, back])
        self.look()
        # A tile under a pawn takes some views to be sure of. Until then nobody is accused of turning it.
        hidden = self.pieces is twisted and cell in pieces.pawns.values()
        if hidden and self.calm and twisted.rows != pieces.rows == self.seen["tiles"]:
            self.done["tiles turned under a pawn, and missed"] += 1
            self.pieces = pieces
            self.look()

    def mend(self):
        with self.anything():
            self.lay_out()

    def correct(self):
        rng, colour, game = self.rng, self.rng.choice(list(HOMES)), self.loop.match.game
        if self.on_map:
            space = rng.choice(list(game.chart.spaces))
            actions = [PutPawn(colour, space), SetCount(colour, rng.choice(game.counts), rng.randrange(3))]
        else:
            cell, tile = rng.choice(CELLS), rng.randrange(49)
            shape = rng.choice(rotations(self.pieces.tiles[cell].sides))
            actions = [
                CorrectTiles({cell: shape}),
                MovePawn(colour, cell),
                NameTile(tile, rng.choice(DWELLERS)),
            ]
            actions += [SetGems(colour, rng.randrange(13)), SetTreasures(colour, rng.randrange(9))]
            actions += [Seek(colour, tile), LineUp(tuple(rng.sample(list(HOMES), len(HOMES))))]
        version, state = self.loop.version, self.state
        with self.one_thing():
            self.tell(Corrected, action := rng.choice([*actions, GiveTurn(colour)]), version)
        if self.state is not state:
            state = self.state
            self.tell(Corrected, action, version)
            assert self.state is state, "a tap meant for one state never changes the next"

    def bump_and_accept(self):
        """A tile is knocked round between a push and its walk."""
        if self.on_map or not self.state.board or not self.calm:
            return
        with self.anything():
            self.lay_out()
            arrow, _ = self.rng.choice(list(self.state.board.maze.shifts()))
            self.pieces = self.pieces.pushed(arrow, self.pieces.spare.sides)
            self.look()
            cell = self.rng.choice([cell for cell in LOOSE_CELLS if cell not in self.pieces.pawns.values()])
            self.pieces = self.pieces.relaid({cell: turned(self.pieces.tiles[cell].sides, 1)})
            self.look()
            turn = self.state.board.open_turn  # there is none if the push has solved a puzzle
            if turn and getattr(self.loop.referee.objection, "rule", None) == "tile-turned":
                self.overrule()
                heard, mover = len(self.record), turn.player
                if (
                    self.pieces.rows == self.seen["tiles"]
                    and self.pieces.pawns == self.state.board.maze.pawns
                ):
                    self.walk(mover)
                    self.done["walks after accepting"] += 1
                    assert not any(e["event"] == "foul" for e in self.record[heard:]), "the turn goes on"

    def overrule(self):
        before, objection, steps = self.seen, self.loop.referee.objection, len(self.loop.match.checkpoints)
        with self.anything():
            self.tell(Commanded, Command.OVERRULE)
        if isinstance(objection, Foul) and objection.rule in ("tile-turned", "no-path") and not self.on_map:
            self.done["boards accepted"] += 1
            assert all(self.seen.get(name) == before.get(name) for name in SCORES), "only the board changes"
            assert len(self.loop.match.checkpoints) > steps, "it can be undone"

    def undo(self):
        expected = self.steps.pop() if self.steps else None
        self.menu("dragon") if self.rng.random() < 0.3 else self.tell(Commanded, Command.UNDO)
        if expected:
            self.done["undos foretold"] += 1
            assert self.seen == expected, "an undo takes back exactly one thing"
        self.lay_out()
        if expected and self.seen != expected:
            self.steps = []

    def pause(self):
        """All that happens in it is put back before it ends."""
        self.tell(Commanded, Command.PAUSE)
        before, objection, pieces = self.seen, self.loop.referee.objection, self.pieces
        self.pieces = {} if self.on_map else Maze.shuffled(Chance(self.rng.randrange(999)), HOMES)
        self.look()
        self.tell(Commanded, self.rng.choice([Command.UNDO, Command.OVERRULE]))
        self.tell(Corrected, Choose("1") if self.on_map else GiveTurn("blue"), self.loop.version)
        self.pieces = pieces
        self.look()
        self.t += 60
        self.press("castle")
        assert self.seen == before and not self.loop.paused, "a pause changes nothing"
        assert self.loop.referee.objection == objection or not objection, "it stops every clock"

    def restart(self):
        self.look()
        calm, begun, game, steps = self.calm, self.loop.begun, self.id, self.steps
        before, undos = self.seen, len(self.loop.match.checkpoints)
        if self.rng.random() < 0.5:
            self.left[game] = before  # killed
            self.loop.journal.close()
            self.left = self.left if begun else {key: view for key, view in self.left.items() if key != game}
        else:
            self.put_away()
        won = self.state.winner is not None
        self.options = Options()
        self.start_program()
        self.take_up(self.sittings.opened(game) if won else self.sittings.first())
        self.options = Options(players=tuple(HOMES), seed=self.rng.randrange(999))
        self.start_program()
        assert (self.id == game) == begun, "the game that was left goes on"
        if begun:
            self.look()
            assert len(self.loop.match.checkpoints) == undos or not calm
            if calm:
                self.done["calm restarts"] += 1
                assert self.seen == before and not self.loop.referee.objection, "a restart changes nothing"
                self.steps = steps

    def new_game(self):
        self.menu("hand")
        assert not self.loop.leaving
        self.wait(3)
        self.press("castle")
        assert self.loop.leaving is Command.NEW_GAME
        self.put_away()
        self.take_up(self.sittings.chosen(Options(), self.loop.setup))
        assert not self.loop.begun

    def change_game(self):
        self.put_away()
        kind = self.rng.choice(self.games)
        unfinished = [game.id for game in shelf() if game.game == kind and game.winner is None]
        self.take_up(self.sittings.chosen(Options(game=kind), self.loop.setup))
        assert self.loop.setup.game == kind and (self.id in unfinished or not unfinished)
        self.look()

    def open_another(self):
        self.put_away()
        self.take_up(
            self.sittings.opened(self.rng.choice(list(self.left))) if self.left else self.sittings.new()
        )
        self.look()

    def listen(self):
        self.steps = self.steps if self.calm else []
        self.wait(self.rng.choice([2, 10, 25]))

    def step(self):
        deeds = {
            self.move: 28,
            self.press_one: 20,
            self.correct: 10,
            self.undo: 12,
            self.foul: 4 * self.camera,
            self.mend: 4 * self.camera,
            self.bump_and_accept: 2 * self.camera,
            self.overrule: 4,
            self.pause: 3,
            self.listen: 5,
            self.win: 0.7,
            self.restart: 4,
            self.new_game: 0.5,
            self.change_game: 1,
            self.open_another: 0.5,
        }
        (deed,) = self.rng.choices(list(deeds), list(deeds.values()))
        loop, dealt = self.loop, self.seen.get("dealt")
        self.done[deed.__name__] += 1
        deed()
        assert not self.ear.as_new - self.given, "an order or a reward is heard as given once"
        if self.loop is loop and dealt:
            assert self.seen["dealt"] == dealt, "nobody's goal changes"
        if self.state.winner is not None:
            self.done["steps after a win"] += 1
            speech = self.loop.book.speech
            assert not any(line.topic == "order" for line in speech._queue), "no order outlives the game"

    def play(self, steps=STEPS):
        try:
            for _ in range(steps):
                self.step()
        finally:
            self.put_away()
        assert {game.id for game in shelf()} == self.left.keys(), "every game that was begun is listed"
        for game in list(self.left):
            self.take_up(self.sittings.opened(game))
            self.put_away()
            assert history_of(game) is not None
        return self.done


TABLES = [
    (game, camera)
    for game in GAMES
    for camera in (True, False)
    if camera or not spec_named(game).needs_camera
]

if __name__ == "__main__":
    total, first = Counter(), int((sys.argv[2:] or [0])[0])
    for seed in range(first, first + int(sys.argv[1]) // STEPS):
        with tempfile.TemporaryDirectory() as os.environ["MAZEKEEPER_HOME"]:
            try:
                total += Evening(seed, *TABLES[seed % len(TABLES)]).play()
            except Exception as error:
                total["failed evenings"] += 1
                where = traceback.extract_tb(error.__traceback__)[-1]
                print(
                    seed, TABLES[seed % len(TABLES)], where.name, where.lineno, repr(error)[:200], flush=True
                )
    print(dict(total))
