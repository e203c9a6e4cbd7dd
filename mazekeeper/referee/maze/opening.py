"""The first whole view of a game, pieced together from what hands leave in sight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from engine.maze import CELLS, COLOURS, CORNERS, FIXED, Cell, Maze
from engine.maze.board import Board
from mazekeeper.referee.maze.pawn_likelihood import PawnMemory
from mazekeeper.referee.maze.pieces import Pieces, as_set_out, toys_at_home
from mazekeeper.referee.maze.tiles import TileMemory, ids
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import A_PAWN, NOWHERE, Evidence
from vision.maze.pieces import at_corners


@dataclass(frozen=True)
class Opening:
    evidence: Evidence
    pieces: Pieces
    pawns: dict[str, Cell]
    missing: list[str]  # players whose pawns do not show; they are taken to be at home

    @classmethod
    def of(
        cls, evidence: Evidence, told: Sequence[str], earlier: "Opening | None", under_way: bool
    ) -> "Opening":
        """`told` is the order of play, if the table has given one. Play may be `under_way` already."""
        seen = as_set_out(evidence, told)
        known = earlier.pieces.first_looks if earlier and evidence.unclear[::6, ::6].any() else None
        pieces = Pieces(known, seen)
        pieces.meet(evidence, toys_at_home(evidence, told, seen))
        guesses = pieces.guess(evidence, told)
        evidence = pieces.in_view(evidence)
        evidence = evidence.over(earlier.evidence) if earlier else evidence
        pawns, missing = _pawns(evidence, told or list(pieces.first_looks) or _on_show(evidence), under_way)
        return cls(evidence, pieces, pawns | guesses, [c for c in pawns if c in missing or c in guesses])

    @property
    def whole(self) -> bool:
        """The fixed tiles are known without being seen."""
        return not any(self.evidence.unclear[cell] for cell in CELLS if cell not in FIXED)

    @property
    def guessed(self) -> bool:
        """Whether toys hide so much of the dots that their colours are a guess."""
        naming = self.pieces.naming
        return bool(self.pieces.first_looks and naming and naming.lead < P.to_revise)

    def board(self, told: Sequence[str], under_way: bool) -> Board:
        evidence = self.evidence
        maze = Maze.of(evidence.shapes, self.pawns, evidence.spare()).relaid(evidence.hidden_fixed)
        naming = self.pieces.naming if self.pieces.first_looks else None
        homes = {colour: corner for corner, colour in naming.colours.items()} if naming else evidence.homes
        board = Board.set_out(maze, homes, told)
        walked = [colour for colour in told if under_way and maze.pawns[colour] != board.homes[colour]]
        board = replace(board, next=board.after(walked[-1])) if walked else board
        return replace(board, proven=frozenset()) if under_way or self.guessed else board


def _on_show(evidence: Evidence) -> list[str]:
    """Who plays, if nobody has said. With others at home, a faint likeness elsewhere is a printed picture."""
    at_home = [colour for colour in COLOURS if at_corners(evidence.odds_of(colour)).max() > A_PAWN]
    enough = P.firm if len(at_home) > 1 else A_PAWN
    return [colour for colour in COLOURS if colour in at_home or evidence.odds_of(colour).max() > enough]


def _pawns(evidence: Evidence, colours: Sequence[str], under_way: bool) -> tuple[dict[str, Cell], list[str]]:
    """Most games start from the corners, where a pawn on its own dot is hardest to see."""
    maze = Maze.of(evidence.shapes, {})
    standing = PawnMemory().likelihood(maze, TileMemory().fits(maze, evidence)).standing[:, ids(maze)]
    odds = {c: standing[COLOURS.index(c)].reshape(7, 7) * ~evidence.unclear for c in colours}

    def score(places: dict[str, Cell]) -> float:
        return sum(odds[c][cell] + (evidence.homes.get(c) == cell) for c, cell in places.items())

    anywhere = {colour: CELLS[int(odds[colour].argmax())] for colour in colours}
    corners = max((dict(zip(colours, order, strict=False)) for order in permutations(CORNERS)), key=score)
    walks = sum(anywhere[c] != corners[c] for c in colours) if under_way else len(colours)
    pawns = corners if score(corners) > score(anywhere) - P.walk * walks else anywhere
    missing = [
        colour
        for colour, cell in pawns.items()
        if odds[colour][cell] <= 0 or evidence.odds_of(colour)[cell] <= NOWHERE
    ]
    return pawns | {colour: evidence.homes.get(colour, corners[colour]) for colour in missing}, missing
