"""A computer player's errands in the Electronic game. The book keeps track of what it carries."""

from engine.core.actions import DWELLERS, Action, Press
from engine.maze import opposite_corner
from engine.maze.electronic.carrying import Fetch
from engine.maze.electronic.game import Electronic
from engine.maze.electronic.state import ElectronicState
from engine.maze.electronic.transition import State, lacks
from engine.maze.errands import Errands


class Fetching(Errands[ElectronicState]):
    def __init__(self, game: Electronic) -> None:
        super().__init__(game)
        self._rules = game.rules

    def goals(self, state: State, colour: str) -> dict[int, str]:
        assert state.board
        progress, tiles, home = state.progress, state.board.maze.tiles, state.board.homes[colour]
        if not lacks(self._rules, state, colour):
            return self.game.finish(state.board, colour)
        goals = {progress.lairs[d]: d for d in DWELLERS if d in progress.lairs and _due(progress, colour, d)}
        if progress.fetched.get(colour) not in progress.wishes.values():
            goals |= {t: thing for t, thing in progress.things.items() if thing in progress.wishes.values()}
        if colour not in progress.missions:
            goals.setdefault(tiles[opposite_corner(home)].id, "mission")
        known = {progress.lairs[d]: d for d in DWELLERS if d in progress.lairs}
        # A visit brings a new wish and, now and then, a chest.
        unasked = {tile: d for tile, d in known.items() if d not in progress.wishes and tile not in goals}
        return goals | unasked or known

    def missing(self, state: State, colour: str) -> str | None:
        progress = state.progress
        strangers = [dweller for dweller in DWELLERS if dweller not in progress.lairs]
        if owed := [dweller for dweller in strangers if _due(progress, colour, dweller)]:
            return owed[0]
        if (
            set(self.goals(state, colour).values()) - {*DWELLERS}
            or progress.fetched.get(colour) in progress.wishes.values()
        ):
            return None
        return next(iter([*progress.wishes.values(), *strangers]), None)

    def arrival(self, state: State, colour: str, goal: str) -> Action:
        button = goal if goal in DWELLERS else {"home": "castle", "mission": "scroll"}.get(goal)
        return Press(button) if button else Fetch(colour)

    def follow_up(self, state: State, colour: str) -> Action | None:
        progress, visit = state.progress, state.progress.visit
        if progress.knocking and not lacks(self._rules, state, colour):
            return Press("castle")
        if visit and visit.listening and visit.player == colour and visit.shift != progress.delivery_shift:
            button = _due(progress, colour, visit.dweller)
            return Press(button, overruling=True) if button else None
        return None

    def has_had_turn(self, state: State, colour: str) -> bool:
        """After an extra walk it only picks things up, as there is one visit in a turn."""
        assert state.board
        goal = self.goals(state, colour).get(state.board.maze.under(colour).id)
        return not state.board.open_turn and goal in DWELLERS


def _due(progress: ElectronicState, colour: str, dweller: str) -> str | None:
    """The button for what this player has for that dweller."""
    if colour in progress.fetched and progress.fetched[colour] == progress.wishes.get(dweller):
        return "hand"
    return "chest" if progress.chests.get(dweller) == colour else None
