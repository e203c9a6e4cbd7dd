"""Naming tiles by sight, and learning from the names that the players give. Their word outranks sight."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from engine.game import Action
from engine.pictures import TREASURES, Recognise
from engine.sliding import Play
from mazekeeper.referee.sliding import SlidingTable
from mazekeeper.referee.spotter import Spotter
from vision.evidence import Evidence
from vision.gallery import Lesson


class PicturedTable(SlidingTable, ABC):
    def __init__(
        self, players: Sequence[str], spotter: Spotter | None, cast: Sequence[str], parts: Mapping[str, str]
    ) -> None:
        """`cast` has each name in the game as often as it is in the box. `parts` renames some pictures."""
        super().__init__(players)
        self.spotter = spotter or Spotter()
        self._copies, self._parts = Counter(cast), parts
        self._pictures = {part: picture for picture, part in parts.items()}
        self._by_sight: dict[int, str] = {}  # names that sight gave or bore out, and so may change
        self._to_learn: dict[int, str] = {}  # the players' names, until their tiles are in plain view
        self._corrections: list[tuple[object, dict[str, Lesson]]] = []  # the tale and the box before each

    @abstractmethod
    def names(self, tale: Any) -> dict[int, str]:
        """The name that each tile has in the game."""

    def can_teach(self, name: str, card_odds: float) -> bool:
        return True

    def learn(self, state: Play[Any], evidence: Evidence) -> list[Action]:
        assert state.board
        lessons, spotter, names = super().learn(state, evidence), self.spotter, self.names(state.tale)
        if self._corrections and self._corrections[-1][0] is state.tale:  # undone, and its lesson with it
            spotter.go_back_to(self._corrections.pop()[1])
        before = dict(spotter.last)
        spotter.look(state.board.maze, evidence)
        replaced = {tile for tile, name in spotter.showing.items() if before.get(tile, name) != name}
        self._by_sight |= {tile: names[tile] for tile in replaced & names.keys() - self._to_learn.keys()}
        if self._teach(names, evidence):
            spotter.look(state.board.maze, evidence)
        return [*lessons, *self.watch(state, evidence, before), *self._recognised(names)]

    def watch(self, state: Play[Any], evidence: Evidence, before: Mapping[int, str]) -> list[Action]:
        """What follows from the pictures as they are now and were `before`, ahead of any renaming."""
        return []

    def _teach(self, names: Mapping[int, str], evidence: Evidence) -> bool:
        waiting = {tile: name for tile, name in self._to_learn.items() if names.get(tile) == name}
        self._to_learn = {tile: name for tile, name in waiting.items() if tile not in self.spotter.plain}
        taught = [
            self.spotter.teach(self._pictures.get(name, name), tile, evidence)
            for tile, name in waiting.items()
            if tile in self.spotter.plain
            and self.can_teach(name, evidence.things[self.spotter.clear[tile]][0])
        ]
        return any(taught)

    def _recognised(self, names: dict[int, str]) -> list[Action]:
        showing = {tile: self._parts.get(picture, picture) for tile, picture in self.spotter.showing.items()}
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
                moved_from = max(left, key=self.spotter.clear.__contains__)
                actions.append(Recognise(moved_from, None))
                del names[moved_from]
            actions.append(Recognise(tile, name))
            names[tile] = self._by_sight[tile] = name
        return actions

    def corrected(self, before: Play[Any], after: Play[Any], evidence: Evidence) -> None:
        super().corrected(before, after, evidence)
        was, now = self.names(before.tale), self.names(after.tale)
        if was == now or before.board != after.board:
            return
        self._corrections.append((before.tale, dict(self.spotter.lessons)))
        for tile in {*was, *now}:
            if was.get(tile) != now.get(tile):
                self._by_sight.pop(tile, None)
                mistaken = self.spotter.showing.get(tile) or self._pictures.get(
                    was.get(tile, ""), was.get(tile)
                )
                if mistaken and mistaken == self.spotter.last.get(tile) and tile not in now:
                    self.spotter.change({mistaken: None})
                if tile in now:
                    self._to_learn[tile] = now[tile]


class ClassicTable(PicturedTable):
    def __init__(self, players: Sequence[str] = (), spotter: Spotter | None = None) -> None:
        super().__init__(players, spotter, TREASURES, {})

    def names(self, tale: Any) -> dict[int, str]:
        return dict(tale.pictures)
