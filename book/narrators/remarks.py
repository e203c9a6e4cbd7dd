"""What the book notices, and how seldom it says so."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from book.lines import Weight
from book.narrators.narrator import Cue
from engine.core.events import Event, Walked
from engine.maze import Maze
from engine.maze.events import Shifted
from engine.maze.views import MazeView

# For each setting, the fewest shifts between two remarks, and between two of one kind.
SPACING = {"normal": (4, 12), "chatty": (1, 4)}
LONG_WALK = 8  # steps
ROOMY = 4  # tiles: a player who had so many, and now has only one, has been walled in
NEAR_THE_END = 2 / 3


class Race(NamedTuple):
    scores: Mapping[str, int]
    aim: int


def _remark(kind: str, **facts: object) -> Cue:
    weight = Weight.PLAIN if kind == "close-race" else Weight.CHATTER
    return Cue(f"remark-{kind}", weight, "turn", facts=facts, optional=True)


def _noticed(event: Event, before: MazeView, view: MazeView, race: Race | None) -> Iterator[Cue]:
    if not (before.tiles and view.tiles and view.board):
        return
    match event:
        case Shifted(player, arrow) if before.shifts + 1 == view.shifts:
            was, now = Maze.of(before.tiles, before.pawns_in_play), Maze.of(view.tiles, view.pawns)
            for colour, cell in was.pawns.items():
                shut_in = colour != player and len(now.reach(now.pawns[colour])) == 1
                if cell == arrow.cells[-1]:
                    yield _remark("pushed-off", player=colour)
                elif shut_in and len(was.reach(cell)) >= ROOMY:
                    yield _remark("walled-in", player=colour)
        case Walked(to=tuple(to)) if view.board.origin:
            if (steps := Maze.of(view.tiles, {}).reach(view.board.origin).get(to, 0)) >= LONG_WALK:
                yield _remark("long-walk", count=steps)
        case _ if race and len(view.board.players) > 1:
            first, second = sorted(view.board.players, key=lambda colour: -race.scores.get(colour, 0))[:2]
            behind = race.scores.get(second, 0)
            if behind >= NEAR_THE_END * race.aim and race.scores[first] - behind <= 1:
                yield _remark("close-race", player=first, other=second)


class Remarks:
    def __init__(self, talkative: str) -> None:
        self._spacing = SPACING.get(talkative)
        self._view: MazeView | None = None
        self._before: MazeView | None = None
        self._made: dict[str, int] = {}  # the shift at which each kind was last made

    def on(self, event: Event, view: MazeView, race: Race | None) -> Iterator[Cue]:
        if view is not self._view:
            self._before, self._view = self._view, view
        if not (self._spacing and self._before):
            return
        now, (apart, alike) = view.shifts, self._spacing
        for cue in _noticed(event, self._before, view, race):
            if all(abs(now - at) >= (alike if key == cue.key else apart) for key, at in self._made.items()):
                self._made[cue.key] = now
                yield cue
