"""One of each event that the book speaks of at the sliding maze, for trying a script and its voices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from book.lines import Line
from book.narrators.narrator import Narrator
from engine.core import errors, events
from engine.core.actions import DWELLERS
from engine.core.events import Event
from engine.maze import Arrow, Maze
from engine.maze import events as maze
from engine.maze.board import Board
from engine.maze.classic.game import Seeking, TreasureFound
from engine.maze.electronic import events as story
from engine.maze.rules import EVERYONE, WITCH
from mazekeeper.games import new_setup, spec_for
from tests.support.helpers import ROWS
from vision.observation import Trouble

HOMES = {"red": (0, 0), "yellow": (0, 6), "blue": (6, 6)}
REASONS = (*Trouble, "no-pawns", "pawn-missing")


def _refereeing() -> Iterator[Event]:
    yield maze.MazeStart("electronic", list(HOMES), ROWS, HOMES, None)
    yield from (events.Mended(), events.FoundAgain(), events.Question(), events.NoHint(), events.NotSaved())
    yield from (events.CameraLost(), events.CameraBack(), events.Resumed(), events.Recalled())
    yield from (maze.TakenBack("blue"), maze.WhoseTurn("blue"), maze.RivalJoins("blue"))
    yield maze.CountPutRight("blue", gems=2)
    yield maze.MazeFoul("reversal", player="red", arrow=Arrow.N1, back=Arrow.S1)
    yield maze.MazeFoul("tile-turned", (2, 5), player="yellow")
    for rule in ("no-path", "out-of-turn"):
        yield maze.MazeFoul(rule, (2, 5), (0, 3), player="yellow", pawn="yellow")
    for refusal in errors.Refusal.__subclasses__():
        if refusal.__module__ == errors.__name__:
            yield events.Refused("hand", refusal.rule, "red", "giant", "fairy", "harp", "rope", 2)
    yield from (events.CannotSee(str(reason), 3, player="red") for reason in REASONS)
    yield events.CannotSee("mid-shift", line="row 3")
    yield events.Position("accepted", ROWS, HOMES, "red")
    yield from (maze.MazeDiffers(cell, "NE") for cell in ((1, 1), (3, 3)))
    yield maze.MazeDiffers((6, 6), player="blue", pawn="blue")
    yield maze.MazeUndone(None, None, {}, cell=(1, 2))
    yield maze.MazeUndone(Arrow.W3, "NS", {"red": (1, 0)}, gems={"red": 1})


def _story() -> Iterator[Event]:
    things = "harp", "tent", "ring", "hat", "rope"
    for dweller, owner, thing in zip(DWELLERS, DWELLERS[::-1], things, strict=True):
        yield from (story.Introduced(dweller), story.ChestAwaited(dweller))
        yield from (story.Wished(dweller, thing, new) for new in (True, False))
        yield story.ChestGiven(dweller, owner, "red", choose=True)
        yield story.Payment("red", 3, "object", dweller, thing)
        yield story.Payment("red", 3, "chest", dweller, None)
        yield story.Gift("red", 3, "first-visit", dweller)
        yield from (story.Bonus("red", dweller, kind) for kind in ("walk", "turn"))
    yield from (story.Reward("blue", 1, why) for why in ("mission", "overtaken"))
    yield from (
        story.ObjectsReturn(["harp", "rope", "tent"], "red"),
        story.KeyFull("blue"),
        maze.OrderDone(),
    )
    yield from (story.LayGems("wizard", where, 2, "red") for where in ("bags", "dungeon"))
    for player, other in (("red", "blue"), (None, None)):
        yield from (story.PayGems("wizard", "help", 2, player), story.PayGems("witch", "steal", 2, player))
        yield from (
            maze.MovePawns("witch", order, player, other) for order in ("banish", "swap", "home", "middle")
        )
        yield from (story.PassGems("wizard", order, 1, player, other=other) for order in ("share", "pass-on"))
    yield from (story.PayGems("wizard", "shower", 1, None), story.PayGems("witch", "toll", 1, None))
    yield from (story.Favour("wizard", "favour", "fairy", 2), maze.MovePawns("witch", "carousel", None, None))
    yield story.Muddle("witch", "muddle", "giant", "harp", "gnome", "rope")
    yield maze.MovePawns("wizard", "carpet", "blue", None, (1, 1), "giant")
    yield from (
        maze.MoveTiles("witch", "push", "red", Arrow.N1),
        maze.MoveTiles("witch", "bar", None, Arrow.N1),
    )
    yield maze.MoveTiles("witch", "turn", "red", cell=(1, 2))
    yield maze.MoveTiles("witch", "carry-off", "red", None, (1, 1), "giant")
    yield from (maze.ClockTicked(1), maze.ClockTicked(9), maze.Crowned("red"), events.Overview())
    yield from (story.Knocked("red", short) for short in (None, 0, 2))
    yield from (story.RivalTakes("blue", "boot", left) for left in (None, "hat"))
    yield from (events.Won(player) for player in ("red", None, EVERYONE, WITCH))


def _advice() -> Iterator[Event]:
    for exact in (False, True):
        yield maze.MazeHint("red", "dragon", Arrow.E3, "NS", (3, 3), 1, exact=exact)
        yield maze.MazeHint("red", "home", Arrow.N1, "", (3, 3), 2, exact=exact)
        yield maze.MazeHint("red", "harp", None, None, (3, 3), None, exact=exact)
        yield maze.MazeHint("red", None, Arrow.S5, "ESW", (3, 3), None, exact=exact)
    yield maze.MazeHint("red", "harp", None, None, (0, 0), 2, exact=True)
    yield from (
        maze.MazeHint("red", "treasure", Arrow.E3, "NS", None, turns, exact=True) for turns in (1, None)
    )
    yield maze.RivalShift("blue", Arrow.W5, "NE")
    yield from (maze.RivalWalk("blue", (2, 1), goal) for goal in (None, "mission"))
    yield from (maze.RivalAsks("blue", goal) for goal in ("treasure", "lantern"))


def occasions() -> Iterator[tuple[str, Event]]:
    """Each with a game in which it could happen."""
    yield from (("electronic", event) for event in (*_refereeing(), *_story(), *_advice()))
    classic = Seeking("blue"), *(TreasureFound("red", left) for left in (None, 0, 3)), events.Won("red")
    yield from (("classic", event) for event in (*classic, TreasureFound("red", 2, "owl"), events.Overview()))


class MidGame:
    """A game's narrator, three shifts in, with the giant on the tile at (1, 1)."""

    def __init__(self, game: str = "electronic", **choices: Any) -> None:
        setup = new_setup(game, 0, **choices)
        spec = spec_for(setup)
        state = replace(spec.game.start(), board=replace(Board.set_out(Maze.of(ROWS, HOMES), {}), shifts=3))
        if game == "electronic":
            state = replace(state, progress=state.progress.named("giant", 8))
        self.narrator: Narrator[Any] = spec.narrator(setup)
        self._view = spec.game.view(state)

    def lines(self, event: Event) -> list[Line]:
        return self.narrator.lines(event, self._view)

    def opening(self) -> list[Line]:
        return self.narrator.opening(self._view)
