"""Reading a record of a game, and a list of presses."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, WrapValidator

from calibration.sources.files import LONGEST
from common.errors import Unusable
from engine.core.events import RECORD_FORMAT
from engine.maze import SIDES, UNSEEN, Arrow, Cell, Maze
from engine.maze.record import Entry, Played, Position, Undo
from mazekeeper.store.settings import Button, MazeColour
from mazekeeper.store.setup import order_of_play
from mazekeeper.store.text import json_lines, refuse_newer
from mazekeeper.store.typed import Json, among, blaming, checked

MOST_PRESSES = 50  # in a second


def sides_from(typed: Any) -> str:
    letters = typed.strip().upper() if isinstance(typed, str) else ""
    sides = "".join(side for side in SIDES if side in letters)
    if not sides or len(sides) != len(letters):
        raise ValueError(f'{str(typed)[:40]!r} is not a tile; expected its open sides, like "NE".')
    return sides


def cell_from(typed: Any) -> Cell:
    if not (
        isinstance(typed, list | tuple)
        and len(typed) == 2
        and all(type(n) in (int, float) and n in range(7) for n in typed)
    ):
        raise ValueError(f"{str(typed)[:40]} is not a cell; expected [row, column], each from 0 to 6.")
    return int(typed[0]), int(typed[1])


def _seven_by_seven(rows: list[list[str]]) -> list[list[str]]:
    if list(map(len, rows)) != [7] * 7:
        raise ValueError("expected 7 rows of 7 tiles.")
    return rows


def _second(typed: object, as_float: Callable[[object], float]) -> float:
    with suppress(ValueError):
        if 0 <= (t := as_float(typed)) <= LONGEST:
            return t
    raise ValueError(f"expected a number of seconds, from 0 to {LONGEST}.")


TypedSides = Annotated[str, BeforeValidator(sides_from)]
TypedCell = Annotated[Cell, BeforeValidator(cell_from)]
TypedArrow = Annotated[Arrow, among(Arrow, "arrow")]
Second = Annotated[float, WrapValidator(_second)]


class _Line(BaseModel):
    event: Annotated[str, BeforeValidator(lambda kind: str(kind).strip().lower())]


class _Turn(BaseModel):
    player: MazeColour
    arrow: TypedArrow
    tile: TypedSides
    to: TypedCell


class _Position(BaseModel):
    tiles: Annotated[list[list[TypedSides]], AfterValidator(_seven_by_seven)]
    pawns: dict[MazeColour, TypedCell]
    spare: TypedSides | None = None
    closed: TypedArrow | None = None
    players: Annotated[tuple[str, ...], BeforeValidator(lambda typed: order_of_play(typed))] = ()
    next: MazeColour

    def built(self, both_ends: bool) -> Position:
        if absent := [colour for colour in (*self.players, self.next) if colour not in self.pawns]:
            raise ValueError(f"{absent[0]} plays, but has no pawn.")
        maze = Maze.of(self.tiles, self.pawns, self.spare or UNSEEN, self.closed, both_ends)
        return Position(maze, self.next, self.players)


class _Press(BaseModel):
    t: Second
    button: Button


def record_in(source: object, lines: Iterable[tuple[str, Json]]) -> tuple[Position, list[Entry]]:
    """Each of the `lines` comes with its place, for messages about it."""
    start: Position | None = None
    entries: list[Entry] = []
    for place, line in lines:
        with blaming(place):
            kind = _Line.model_validate(line).event
            if kind == "start":
                if start:
                    raise ValueError('a second "start"; a record holds one game.')
                if line.get("tiles", True) is None:
                    raise ValueError("only records of the sliding maze can be checked.")
                refuse_newer(place, line.get("format") or RECORD_FORMAT, RECORD_FORMAT)
                if not (players := order_of_play(line.get("players", []))):
                    raise ValueError('"players" is missing or empty.')
                first = _Position.model_validate(line | {"next": players[0]})
                start = first.built(line.get("close_both_ends") is True)
            elif kind in ("turn", "undo", "position") and not start:
                raise ValueError(f'a "{kind}" before the "start".')
            elif kind == "turn":
                turn = _Turn.model_validate(line)
                entries.append(Played(turn.player, turn.arrow, turn.tile, turn.to))
            elif kind == "undo":
                entries.append(Undo())
            elif kind == "position" and start:
                entries.append(_Position.model_validate(line).built(start.maze.close_both_ends))
    if not start:
        raise Unusable(f'{source}: there is no "start" event, so this is not the record of a game.')
    return start, entries


def read_presses(path: Path) -> list[tuple[float, str]]:
    presses = [
        (press.t, press.button)
        for place, line in json_lines(path)
        for press in [checked(place, _Press, line)]
    ]
    presses.sort(key=lambda press: press[0])
    for (t, _), (later, _) in zip(presses, presses[MOST_PRESSES:], strict=False):
        if later - t < 1:
            raise Unusable(
                f"{path}: more than the limit of {MOST_PRESSES} presses in the second after {t:g}."
            )
    return presses
