"""Naming tiles by sight, and learning from the names that the players give. Their word outranks sight."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.actions import Action
from engine.maze.game import MazeState
from engine.maze.moves import SeeBare
from engine.maze.pictures import TREASURES, Recognise
from mazekeeper.referee.maze.tracker import MazeTracker
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence
from vision.maze.gallery import Lesson
from vision.maze.picture_matcher import Changes, PictureMatcher


class PictureTracker(MazeTracker, ABC):
    def __init__(
        self,
        players: Sequence[str],
        matcher: PictureMatcher | None,
        cast: Sequence[str],
        parts: Mapping[str, str],
    ) -> None:
        """`cast` has each name in the game as often as it is in the box. `parts` renames some pictures."""
        super().__init__(players)
        self.matcher = matcher or PictureMatcher()
        self._copies, self._parts = Counter(cast), parts
        self._by_sight: dict[int, str] = {}  # names that sight gave or bore out, and so may change
        self._to_learn: dict[int, str] = {}  # the players' names, until their tiles are in plain view
        self._corrections: list[tuple[object, dict[str, Lesson]]] = []  # the progress and the box before each

    @abstractmethod
    def names(self, progress: Any) -> dict[int, str]:
        """The name that each tile has in the game."""

    def is_a_card(self, name: str) -> bool:
        """Whether it can be picked up, and so be gone by the time that its tile is seen."""
        return False

    def forget_tiles(self) -> None:
        super().forget_tiles()
        self.matcher.forget_tiles()

    def learn(self, state: MazeState[Any], evidence: Evidence) -> list[Action]:
        assert state.board
        lessons, matcher, names = super().learn(state, evidence), self.matcher, self.names(state.progress)
        if self._corrections and self._corrections[-1][0] is state.progress:  # undone, and its lesson with it
            matcher.go_back_to(self._corrections.pop()[1])
        before = dict(matcher.last)
        matcher.look(state.board.maze, evidence)
        replaced = {tile for tile, name in matcher.showing.items() if before.get(tile, name) != name}
        self._by_sight |= {tile: names[tile] for tile in replaced & names.keys() - self._to_learn.keys()}
        if any(taught := self._teach(names, evidence)):
            matcher.look(state.board.maze, evidence)
        lessons += [] if all(taught) else [SeeBare()]
        return [*lessons, *self.watch(state, evidence, before), *self._recognised(names)]

    def lessons(self) -> Changes:
        unsaved, self.matcher.unsaved = self.matcher.unsaved, {}
        return unsaved

    def watch(self, state: MazeState[Any], evidence: Evidence, before: Mapping[int, str]) -> list[Action]:
        """What follows from the pictures as they are now and were `before`, ahead of any renaming."""
        return []

    def _teach(self, names: Mapping[int, str], evidence: Evidence) -> list[bool]:
        """For each name whose tile is now in plain view, whether it has a picture."""
        waiting = {tile: name for tile, name in self._to_learn.items() if names.get(tile) == name}
        self._to_learn = {tile: name for tile, name in waiting.items() if tile not in self.matcher.plain}
        return [
            self.matcher.teach(self._picture(name), tile, evidence)
            for tile, name in waiting.items()
            if tile in self.matcher.plain
            and (not self.is_a_card(name) or evidence.things[self.matcher.clear[tile]][0] > P.card_under_pawn)
        ]

    def _recognised(self, names: dict[int, str]) -> list[Action]:
        showing = {tile: self._parts.get(picture, picture) for tile, picture in self.matcher.showing.items()}
        shown, actions = Counter(showing.values()), list[Action]()
        self._by_sight |= {tile: name for tile, name in showing.items() if names.get(tile) == name}

        def ours(tile: int) -> bool:
            return tile not in names or self._by_sight.get(tile) == names[tile]

        for tile, name in showing.items():
            if names.get(tile) == name or not ours(tile) or shown[name] > self._copies[name]:
                continue
            others = [other for other, called in names.items() if called == name]
            if len(others) >= self._copies[name]:
                left = [other for other in others if ours(other) and showing.get(other) != name]
                if not left:
                    continue
                moved_from = max(left, key=self.matcher.clear.__contains__)
                actions.append(Recognise(moved_from, None))
                del names[moved_from]
            actions.append(Recognise(tile, name))
            names[tile] = self._by_sight[tile] = name
        return actions

    def corrected(self, before: MazeState[Any], after: MazeState[Any], evidence: Evidence) -> None:
        super().corrected(before, after, evidence)
        was, now = self.names(before.progress), self.names(after.progress)
        if was == now or before.board != after.board:
            return
        self._corrections.append((before.progress, dict(self.matcher.lessons)))
        self._by_sight = {tile: name for tile, name in self._by_sight.items() if now.get(tile) == name}
        self._to_learn |= now.items() - was.items()
        if mistaken := [self._picture(was[t]) for t in was.keys() - now.keys() if self._is_seen(t, was[t])]:
            self.matcher.change(dict.fromkeys(mistaken))

    def _picture(self, name: str) -> str:
        return next((picture for picture, part in self._parts.items() if part == name), name)

    def _is_seen(self, tile: int, name: str) -> bool:
        """Whether sight has this name for the tile. A card that is out of sight may simply have gone."""
        remembered = tile not in self.matcher.clear and not self.is_a_card(name)
        return (self.matcher.last if remembered else self.matcher.showing).get(tile) == self._picture(name)


class ClassicTracker(PictureTracker):
    def __init__(self, players: Sequence[str] = (), matcher: PictureMatcher | None = None) -> None:
        super().__init__(players, matcher, TREASURES, {})

    def names(self, progress: Any) -> dict[int, str]:
        return dict(progress.pictures)
