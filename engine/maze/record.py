"""Judging a record of a sliding-maze game: its start, turns, undos and positions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.core.errors import IllegalMove, OutOfTurn
from engine.maze import Arrow, Cell, Maze


@dataclass(frozen=True)
class Position:
    maze: Maze
    next: str
    players: Sequence[str] = ()  # none: as before


@dataclass(frozen=True)
class Played:
    player: str
    arrow: Arrow
    sides: str
    to: Cell


@dataclass(frozen=True)
class Undo:
    pass


Entry = Position | Played | Undo


def _judge(position: Position, turn: Played) -> None:
    if turn.player != position.next:
        raise OutOfTurn(turn.player)
    position.maze.shift(turn.arrow, turn.sides).walk(turn.player, turn.to)


def _standing(entries: Iterable[Entry]) -> list[Position | Played]:
    """What is left once each undo has withdrawn the latest turn, and whatever followed that turn."""
    standing: list[Position | Played] = []
    for entry in entries:
        if not isinstance(entry, Undo):
            standing.append(entry)
        elif turns := [i for i, earlier in enumerate(standing) if isinstance(earlier, Played)]:
            del standing[turns[-1] :]
    return standing


def turns(start: Position, entries: Iterable[Entry]) -> Iterator[tuple[Position, Played]]:
    """Each turn that stands, legal or not, with the position before it."""
    position = start
    for entry in _standing(entries):
        if isinstance(entry, Position):
            known = [*position.players, *(c for c in entry.maze.pawns if c not in position.maze.pawns)]
            players = entry.players or [colour for colour in known if colour in entry.maze.pawns]
            position = Position(entry.maze, entry.next, [*dict.fromkeys([*players, entry.next])])
            continue
        yield position, entry
        maze, players = position.maze.pushed(entry.arrow, entry.sides), position.players
        following = players[(players.index(position.next) + 1) % len(players)]
        position = Position(maze.placed({entry.player: entry.to}), following, players)


def first_fault(start: Position, entries: Iterable[Entry]) -> tuple[int, str] | None:
    """The number of the first illegal turn that stands, counted from 1, and the rule it breaks."""
    for number, (position, turn) in enumerate(turns(start, entries), 1):
        try:
            _judge(position, turn)
        except IllegalMove as fault:
            return number, fault.rule
    return None
