"""A bot is one function from a Position to a Move. Here are ours, loading others, and playing them."""

import runpy
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from queue import Empty, SimpleQueue

from calibration.sources.files import existing_file
from common.errors import Notice, Unusable
from engine.core.chance import Chance
from engine.maze import CORNERS, Maze, rival
from engine.maze.solver import Move
from mazekeeper.api.position import Position
from mazekeeper.api.words import as_arrow, as_cell, as_tile

Bot = Callable[[Position], Move]
USUAL_NAME = "bot"
PATIENCE = 5.0  # seconds for a move
TREASURES, MOST_TURNS = 12, 1000  # in a duel: for each, and for both together


class Forfeit(Exception):
    """A bot has crashed, run out of time or made no legal move."""


def _own(level: str, position: Position) -> Move:
    players, goals = position.players, position._goals[position.player]
    advice = rival.choose(position._maze, players[0], goals, level, players[1 % len(players)])
    return Move(advice.arrow, advice.sides, advice.to)


def load_bot(name: str) -> Bot:
    """`easy`, `hard`, the function `bot` in FILE.py, or FILE.py:FUNCTION. Raises Unusable."""
    if name.lower() in rival.LEVELS:
        return partial(_own, name.lower())
    file, _, function = (name if ".py:" in name.lower() else f"{name}:{USUAL_NAME}").rpartition(":")
    if not file.lower().endswith(".py"):
        raise Unusable(f"{name}: a bot is easy, hard, FILE.py or FILE.py:FUNCTION.")
    path = existing_file(Path(file))
    sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        with redirect_stdout(sys.stderr):
            bot: Bot | None = runpy.run_path(str(path)).get(function)
    except (Exception, SystemExit) as error:
        raise Unusable(f"{path}: it will not load ({type(error).__name__}: {error}).") from None
    if not callable(bot):
        raise Unusable(f"{path}: it has no function named {function}.")
    return bot


def _move_of(bot: Bot, position: Position) -> Move:
    """A legal one. Raises Forfeit."""
    answers: SimpleQueue[Move | BaseException] = SimpleQueue()

    def think() -> None:
        try:
            position.play(move := bot(position))
            answers.put(Move(as_arrow(move[0]), as_tile(move[1]), as_cell(move[2])))
        except BaseException as error:
            answers.put(error)

    with redirect_stdout(sys.stderr):  # what a bot prints must not get into the JSON
        threading.Thread(target=think, daemon=True).start()
        try:
            answer = answers.get(timeout=PATIENCE)
        except Empty:
            raise Forfeit(f"no move in {PATIENCE:g} seconds") from None
    if isinstance(answer, BaseException):
        raise Forfeit(f"{type(answer).__name__}: {answer}")
    return answer


def as_rival(name: str) -> rival.Bot:
    """The bot of that name, for a live game. From its first fault on, the book plays in its place."""
    bot, dismissed = load_bot(name), threading.Event()

    @lru_cache(maxsize=16)  # it is asked again for its walk, and must not change its mind
    def move_in(position: Position) -> Move | None:
        try:
            return None if dismissed.is_set() else _move_of(bot, position)
        except Forfeit as fault:
            dismissed.set()
            warnings.warn(
                f"{name}: the bot has failed, so the book plays on for it ({fault})", Notice, stacklevel=1
            )
            return None

    def move(maze: Maze, players: Sequence[str], goals: Sequence[int]) -> Move | None:
        return move_in(Position._at(maze, players, {players[0]: goals}))

    return move


@dataclass(frozen=True)
class Duel:
    winner: int | None  # 0 for the bot that began and 1 for the other; None if it took too long
    turns: int
    found: tuple[int, int]  # treasures
    forfeit: str | None = None  # what the loser did wrong, if anything


def duel(first: Bot, second: Bot, seed: int = 0) -> Duel:
    """One classic game: twelve treasures each, one at a time, and then home. Each knows only its own."""
    if not (callable(first) and callable(second)):
        raise Unusable("a bot is a function from a position to a move.")
    position = Position.start(("red", "blue"), seed)
    maze, found = position._maze, [0, 0]
    cards = Chance(seed).shuffled(
        [tile.id for cell, tile in maze.tiles.items() if cell not in CORNERS], "cards"
    )
    piles = [[*cards[seat : 2 * TREASURES : 2], maze.under(c).id] for seat, c in enumerate(position.players)]

    def ended(winner: int | None, turns: int, forfeit: str | None = None) -> Duel:
        return Duel(winner, turns, (min(found[0], TREASURES), min(found[1], TREASURES)), forfeit)

    for turn in range(MOST_TURNS):
        seat, colour = turn % 2, position.player
        position = Position._at(
            position._maze, position.players, {colour: [goal := piles[seat][found[seat]]]}
        )
        try:
            position = position.play(_move_of((first, second)[seat], position))
        except Forfeit as fault:
            return ended(1 - seat, turn, str(fault))
        found[seat] += position._maze.under(colour).id == goal
        if found[seat] > TREASURES:
            return ended(seat, turn + 1)
    return ended(None, MOST_TURNS)
