"""The first whole view of a game, pieced together from what hands leave in sight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from engine.maze import CELLS, COLOURS, CORNERS, FIXED, Cell, Maze
from engine.maze.board import Board
from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.pieces import Pieces, toys_at_home
from mazekeeper.referee.maze.tiles import TileMemory, ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.pieces import Figures, figures


@dataclass(frozen=True)
class Opening:
    view: Evidence  # the latest
    figures: Figures | None  # in that view
    evidence: Evidence
    pieces: Pieces
    pawns: dict[str, Cell]
    missing: list[str]  # players whose pawns do not show; they are taken to be at home

    @classmethod
    def of(cls, evidence: Evidence, told: Sequence[str], earlier: "Opening | None") -> "Opening":
        """`told` is the order of play, if the table has given one."""
        seen = figures(evidence, 4)
        pieces = Pieces(earlier.pieces.first_looks if earlier and evidence.unclear[::6, ::6].any() else None)
        pieces.meet(evidence, toys_at_home(evidence, told, seen))
        view, evidence = evidence, pieces.in_view(evidence)
        evidence = evidence.over(earlier.evidence) if earlier else evidence
        pawns, missing = _pawns(evidence, told or list(pieces.first_looks or evidence.pawns))
        return cls(view, seen, evidence, pieces, pawns, missing)

    def named_by(self, later: Evidence, told: Sequence[str]) -> "Opening":
        """With its toys named afresh, if a later view shows a dot that one of them hid."""
        if not (self.guessed and self.figures and (now := figures(later))):
            return self
        shown = ~later.unclear & (now.odds < 0)
        seen, pieces = replace(self.figures, dots=self.figures.dots + now.dots * shown[..., None]), Pieces()
        pieces.meet(self.view, toys_at_home(self.view, told, seen))
        evidence = pieces.in_view(self.view).over(self.evidence)
        pawns, missing = _pawns(evidence, told or list(pieces.first_looks or evidence.pawns))
        return Opening(self.view, seen, evidence, pieces, pawns, missing)

    @property
    def whole(self) -> bool:
        """The fixed tiles are known without being seen."""
        return not any(self.evidence.unclear[cell] for cell in CELLS if cell not in FIXED)

    @property
    def guessed(self) -> bool:
        """Whether toys hide so much of the dots that their colours are a guess."""
        return bool(self.pieces.first_looks and self.figures and self.figures.homes[1] < P.to_revise)

    def board(self, told: Sequence[str], under_way: bool) -> Board:
        evidence = self.evidence
        maze = Maze.of(evidence.shapes, self.pawns, evidence.spare()).relaid(evidence.hidden_fixed)
        seen = self.figures if self.pieces.first_looks else None
        homes = {colour: corner for corner, colour in seen.homes[0].items()} if seen else evidence.homes
        board = Board.set_out(maze, homes, told)
        return replace(board, proven=frozenset()) if under_way or self.guessed else board


def _pawns(evidence: Evidence, colours: Sequence[str]) -> tuple[dict[str, Cell], list[str]]:
    """Most games start from the corners, where a pawn on its own dot is hardest to see."""
    maze = Maze.of(evidence.shapes, {})
    standing = PawnMemory().likelihood(maze, TileMemory().fits(maze, evidence)).standing[:, ids(maze)]
    odds = {c: standing[COLOURS.index(c)].reshape(7, 7) * ~evidence.unclear for c in colours}

    def score(places: dict[str, Cell]) -> float:
        return sum(odds[c][cell] + (evidence.homes.get(c) == cell) for c, cell in places.items())

    anywhere = {colour: CELLS[int(odds[colour].argmax())] for colour in colours}
    corners = max((dict(zip(colours, order, strict=False)) for order in permutations(CORNERS)), key=score)
    pawns = corners if score(corners) > score(anywhere) - P.walk * len(colours) else anywhere
    missing = [
        colour
        for colour, cell in pawns.items()
        if odds[colour][cell] <= 0 or evidence.odds_of(colour)[cell] <= NOWHERE
    ]
    return pawns | {colour: evidence.homes.get(colour, corners[colour]) for colour in missing}, missing
