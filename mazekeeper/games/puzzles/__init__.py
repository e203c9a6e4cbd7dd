"""Puzzles for one child."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from book.narrators.puzzles import PuzzleNarrator
from engine.maze.puzzles.game import PuzzleRules, Puzzles, PuzzleState, State
from mazekeeper.games import new_setup, spec_for
from mazekeeper.games.maze import MazeSpec
from mazekeeper.games.spec import Standing
from mazekeeper.referee.maze.pictures import ClassicTracker
from mazekeeper.store.forms import SavedMazeState
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.setup import Setup

if TYPE_CHECKING:
    from mazekeeper.kit.sheets import Sheets


class PuzzleSpec(MazeSpec):
    house_rules = HouseRules(PuzzleRules, __name__)
    saved_form = SavedMazeState[PuzzleState]
    needs_camera, has_ways, box = True, False, "classic"
    game: Puzzles

    def __init__(self, setup: Setup) -> None:
        self.game = Puzzles(self.house_rules.of(setup), setup.seed)
        self.tracker = tracker = ClassicTracker(setup.players, self._matcher(setup))
        tracker.fewest = 1

    def narrator(self, setup: Setup) -> PuzzleNarrator:
        return PuzzleNarrator(setup.model_copy(update={"box": self.box}).script(), self.game.rules)

    def varied(self, ways: object) -> Mapping[str, object]:
        return {}

    def scores(self, state: State) -> Mapping[str, Mapping[str, int]]:
        player, progress = state.board.next if state.board else "", state.progress
        return {"puzzles": {player: progress.solved}, "stars": {player: progress.stars}}

    def standings(self, state: State) -> Iterator[Standing]:
        view = self.game.view(state)
        if view.board and view.pushes:
            goal = view.picture or (
                f"row {view.goal[0]}, column {view.goal[1]}" if view.goal else "the spare"
            )
            yield Standing(f"To {goal}: {view.used} of {view.pushes} pushes made")
        if view.board:
            yield Standing(f"{view.solved} of {view.needed} solved, stars: {view.stars}", view.board.next)

    def rules(self, language: str) -> list[tuple[str, str]]:
        from mazekeeper.kit.classic import puzzle_rules

        return puzzle_rules(len(self.game.ladder), self.game.rules.close_both_ends, language)

    def kit(self, paper: str, language: str) -> "Sheets":
        return spec_for(new_setup("classic", 0)).kit(paper, language)


SPEC = PuzzleSpec
