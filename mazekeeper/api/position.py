"""The sliding maze for other programs: a position, its moves and the way to a tile."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from common.errors import Unusable
from engine.core.chance import Chance
from engine.core.errors import OutOfTurn, Reversal
from engine.maze import CELLS, CORNERS, SHAPES, UNSEEN, USUAL_HOMES, Arrow, Bar, Cell, Maze, solver
from engine.maze.solver import Move
from mazekeeper.api.words import as_arrow, as_cell, as_colour, as_tile

if TYPE_CHECKING:
    from calibration.sources.pictures import Pillow

DIGITS = dict(zip("?123456789abcdef", (UNSEEN, *SHAPES), strict=True))
TEXT = re.compile(
    r"(?P<tiles>(?:[1-9a-f]{7}/){6}[1-9a-f]{7}) (?P<spare>[1-9a-f?]) (?P<closed>[nesw][135]|-)"
    r"(?P<pawns>(?: [a-z]+@[0-6]{2}(?:>(?:[0-6]{2}|spare))*){1,4})"
    r"(?P<both_ends> both-ends)?(?: barred:(?P<barred>[nesw][135]):(?P<pushes>[1-9]))?"
)


def _cell(digits: str) -> Cell:
    return int(digits[0]), int(digits[1])


def _maze_in(text: object) -> tuple[Maze, dict[str, list[int]]]:
    if not (isinstance(text, str) and (parts := TEXT.fullmatch(" ".join(text[:2000].lower().split())))):
        raise Unusable(f"{repr(text)[:60]} is not a position, such as `str(Position.start())` gives.")
    rows = [[DIGITS[digit] for digit in row] for row in parts["tiles"].split("/")]
    pawns, goals = {}, {}
    for word in parts["pawns"].split():
        name, at, *sought = re.split("[@>]", word)
        if (colour := as_colour(name)) in pawns:
            raise Unusable(f"the position has two {colour} pawns.")
        pawns[colour] = _cell(at)
        goals[colour] = [len(CELLS) if goal == "spare" else CELLS.index(_cell(goal)) for goal in sought]
    closed = None if parts["closed"] == "-" else as_arrow(parts["closed"])
    maze = Maze.of(rows, pawns, DIGITS[parts["spare"]], closed, bool(parts["both_ends"]))
    bar = Bar(as_arrow(parts["barred"]), int(parts["pushes"])) if parts["barred"] else None
    return replace(maze, bar=bar), goals


class Position:
    """A maze, whose turn it is, and what each player is after. It never changes: `play` gives the next.

    It is made from its line of text, by `start`, by `of`, or by `Reading.position`.
    """

    def __init__(self, text: str) -> None:
        self._maze, self._goals = _maze_in(text)  # the pawns are in the order of play, from the mover on

    @classmethod
    def _at(cls, maze: Maze, players: Sequence[str], goals: Mapping[str, Sequence[int]]) -> Position:
        position = cls.__new__(cls)
        position._maze = replace(maze, pawns={colour: maze.pawns[colour] for colour in players})
        position._goals = {colour: list(goals.get(colour, ())) for colour in players}
        return position

    @classmethod
    def of(
        cls,
        tiles: Sequence[Sequence[str]],
        pawns: Mapping[str, Sequence[int]],
        spare: str | None = None,
        closed: str | None = None,
    ) -> Position:
        """`pawns` are in the order of play, and the first is to move. An unknown `spare` may be any tile."""
        try:
            rows = [[as_tile(sides) for sides in row] for row in tiles]
            cells = {as_colour(colour): as_cell(cell) for colour, cell in pawns.items()}
        except (TypeError, AttributeError):
            rows, cells = [], {}
        if list(map(len, rows)) != [7] * 7 or not cells:
            raise Unusable("a position needs 7 rows of 7 tiles, and a cell for each of 1 to 4 colours.")
        maze = Maze.of(rows, cells, as_tile(spare) if spare else UNSEEN, as_arrow(closed) if closed else None)
        return cls._at(maze, list(cells), {})

    @classmethod
    def start(cls, players: Iterable[str] = ("red", "blue"), seed: int = 0) -> Position:
        """The classic box, shuffled, with each pawn on its own corner."""
        names = players.replace(",", " ").split() if isinstance(players, str) else players
        colours = [as_colour(name) for name in names] if isinstance(names, Iterable) else []
        if not colours or len(set(colours)) < len(colours):
            raise Unusable("the players must be 1 to 4 different colours.")
        homes = {colour: CORNERS[USUAL_HOMES.index(colour)] for colour in colours}
        return cls._at(Maze.shuffled(Chance(seed), homes), colours, {})

    @property
    def tiles(self) -> list[list[str]]:
        return self._maze.rows

    @property
    def spare(self) -> str | None:
        return self._maze.spare.sides or None

    @property
    def closed(self) -> Arrow | None:
        """The arrow that would take the last push back."""
        return self._maze.closed_arrow

    @property
    def pawns(self) -> dict[str, Cell]:
        return dict(self._maze.pawns)

    @property
    def players(self) -> list[str]:
        """In the order of play, from the one who is to move."""
        return list(self._maze.pawns)

    @property
    def player(self) -> str:
        return self.players[0]

    @property
    def goals(self) -> list[Cell | None]:
        """Where the tiles lie that the player to move is after. None is the spare."""
        return list(map(self._maze.find, self._goals[self.player]))

    def seeking(self, *cells: Sequence[int] | None) -> Position:
        """With the player to move after the tiles now at these cells, wherever they are pushed."""
        maze = self._maze
        tiles = [(maze.spare if cell is None else maze.tiles[as_cell(cell)]).id for cell in cells]
        return self._at(maze, self.players, {**self._goals, self.player: tiles})

    def reach(self, player: str | None = None) -> set[Cell]:
        """The cells to which a path leads, as the maze lies, for the player to move or for another."""
        if (colour := as_colour(player or self.player)) not in self.players:
            raise Unusable(f"there is no {colour} pawn in this position.")
        return set(self._maze.reach(self._maze.pawns[colour]))

    @property
    def legal_moves(self) -> list[Move]:
        pushes = ((push, self._maze.pushed(*push)) for push in self._maze.shifts())
        return [Move(*push, to) for push, maze in pushes for to in maze.reach(maze.pawns[self.player])]

    def play(self, move: tuple[str, str, Sequence[int]], player: str | None = None) -> Position:
        """The position after a move.

        Raises Reversal, WrongTile, NoPath or, for another `player`, OutOfTurn.
        """
        if not (isinstance(move, Sequence) and len(move) == len(Move._fields)):
            raise Unusable(f"{repr(move)[:60]} is not a move; expected an arrow, a tile and a cell.")
        arrow, tile, to = as_arrow(move[0]), as_tile(move[1]), as_cell(move[2])
        if player is not None and as_colour(player) != self.player:
            raise OutOfTurn(player)
        if self._maze.is_closed(arrow):
            raise Reversal(arrow)
        maze = self._maze.shift(arrow, tile).walk(self.player, to)
        return self._at(maze, [*self.players[1:], self.player], self._goals)

    def solve(self, to: Sequence[int] | None = None) -> list[Move] | None:
        """The fewest moves to the tile now at a cell, or else to any of the `goals`, if nobody else moves.

        None if it takes more than five. While the spare is unknown, a `tile` of "" may lie any way round.
        """
        goals = (self if to is None else self.seeking(to))._goals[self.player]
        return solver.solve(self._maze, self.player, goals)

    def picture(self) -> Pillow:
        from mazekeeper.art.diagram import diagram  # Pillow is slow to load

        return diagram(self._maze, self._goals[self.player])

    def _repr_png_(self) -> bytes:
        """For notebooks."""
        self.picture().save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def __str__(self) -> str:
        maze, digit = self._maze, {sides: digit for digit, sides in DIGITS.items()}

        def written(cell: Cell | None) -> str:
            return f"{cell[0]}{cell[1]}" if cell else "spare"

        words = ["/".join("".join(map(digit.__getitem__, row)) for row in maze.rows), digit[maze.spare.sides]]
        words.append(maze.closed_arrow or "-")
        for colour, cell in maze.pawns.items():
            words.append(f"{colour}@" + ">".join(map(written, [cell, *map(maze.find, self._goals[colour])])))
        words += ["both-ends"] * maze.close_both_ends
        return " ".join([*words, f"barred:{maze.bar.arrow}:{maze.bar.pushes}"] if maze.bar else words)

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))
