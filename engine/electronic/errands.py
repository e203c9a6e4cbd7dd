"""A computer player's errands in the Electronic game. The book keeps track of what it carries."""

from dataclasses import dataclass, replace

from engine.electronic.game import Electronic
from engine.electronic.tale import PICTURES, Tale
from engine.errands import Errands
from engine.game import DWELLERS, Action, Event, Press
from engine.maze import opposite_corner
from engine.moves import end_turn
from engine.sliding import Errand, Play


@dataclass(frozen=True)
class Fetch(Errand[Tale]):
    """Pick up the object under the pawn, leaving any other there. That ends the turn."""

    colour: str

    def done(self, play: Play[Tale]) -> tuple[Play[Tale], list[Event]]:
        assert play.board
        tale, tile = play.tale, play.board.maze.under(self.colour).id
        thing, left = tale.things[tile], tale.fetched.get(self.colour)
        if not set(tale.objects) <= set(PICTURES):  # a printed picture stays on its tile
            others = {at: there for at, there in tale.things.items() if at != tile}
            tale = replace(tale, things=others | ({tile: left} if left else {}))
        tale = replace(tale, fetched={**tale.fetched, self.colour: thing})
        board, events = end_turn(replace(play.board, extra_walk=None))
        return Play(board, tale), [
            *events,
            Event("rival-takes", player=self.colour, object=thing, carried=left),
        ]


class Fetching(Errands[Tale]):
    def __init__(self, game: Electronic) -> None:
        super().__init__(game)
        self._slots = game.rules.slots

    def goals(self, play: Play[Tale], colour: str) -> dict[int, str]:
        assert play.board
        tale, tiles, home = play.tale, play.board.maze.tiles, play.board.homes[colour]
        if tale.gems.get(colour, 0) >= self._slots:
            return {tiles[home].id: "home"}
        goals = {tale.lairs[d]: d for d in DWELLERS if d in tale.lairs and _due(tale, colour, d)}
        if tale.fetched.get(colour) not in tale.wishes.values():
            goals |= {t: thing for t, thing in tale.things.items() if thing in tale.wishes.values()}
        if colour not in tale.missions:
            goals.setdefault(tiles[opposite_corner(home)].id, "mission")
        known = {tale.lairs[d]: d for d in DWELLERS if d in tale.lairs}
        # A visit brings a new wish and, now and then, a chest.
        unasked = {tile: d for tile, d in known.items() if d not in tale.wishes and tile not in goals}
        return goals | unasked or known

    def missing(self, play: Play[Tale], colour: str) -> str | None:
        tale = play.tale
        strangers = [dweller for dweller in DWELLERS if dweller not in tale.lairs]
        if owed := [dweller for dweller in strangers if _due(tale, colour, dweller)]:
            return owed[0]
        if (
            set(self.goals(play, colour).values()) - {*DWELLERS}
            or tale.fetched.get(colour) in tale.wishes.values()
        ):
            return None
        return next(iter([*tale.wishes.values(), *strangers]), None)

    def arrival(self, play: Play[Tale], colour: str, goal: str) -> Action:
        button = goal if goal in DWELLERS else {"home": "castle", "mission": "scroll"}.get(goal)
        return Press(button) if button else Fetch(colour)

    def follow_up(self, play: Play[Tale], colour: str) -> Action | None:
        tale, visit = play.tale, play.tale.visit
        if tale.knocking and tale.gems.get(colour, 0) >= self._slots:
            return Press("castle")
        if visit and visit.listening and visit.player == colour and visit.shift != tale.delivery_shift:
            button = _due(tale, colour, visit.dweller)
            return Press(button, overruling=True) if button else None
        return None

    def has_had_turn(self, play: Play[Tale], colour: str) -> bool:
        """After an extra walk it only picks things up, as there is one visit in a turn."""
        assert play.board
        goal = self.goals(play, colour).get(play.board.maze.under(colour).id)
        return not play.board.open_turn and goal in DWELLERS


def _due(tale: Tale, colour: str, dweller: str) -> str | None:
    """The button for what this player has for that dweller."""
    if colour in tale.fetched and tale.fetched[colour] == tale.wishes.get(dweller):
        return "hand"
    return "chest" if tale.chests.get(dweller) == colour else None
