"""A camera referee and a talking magic book for the Labyrinth board game.

What `__all__` lists keeps working in every release. Everything else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each is loaded on first use, so that a command starts with only what it needs.
_NAMES = {
    "common.errors": ("Unusable",),
    "engine.core.errors": ("IllegalMove", "NoPath", "OutOfTurn", "Reversal", "WrongTile"),
    "engine.maze": ("Arrow",),
    "engine.maze.solver": ("Move",),
    "mazekeeper.api.bots": ("Bot", "Duel", "duel", "load_bot"),
    "mazekeeper.api.checking": ("Verdict", "check"),
    "mazekeeper.api.comparing": ("TurnVerdict", "check_turn"),
    "mazekeeper.api.exporting": ("export",),
    "mazekeeper.api.position": ("Position",),
    "mazekeeper.api.reading": ("Reading", "read"),
    "mazekeeper.api.replaying": ("replay",),
    "mazekeeper.api.solving": ("Solution", "solve"),
}

if TYPE_CHECKING:
    from common.errors import Unusable
    from engine.core.errors import IllegalMove, NoPath, OutOfTurn, Reversal, WrongTile
    from engine.maze import Arrow
    from engine.maze.solver import Move
    from mazekeeper.api.bots import Bot, Duel, duel, load_bot
    from mazekeeper.api.checking import Verdict, check
    from mazekeeper.api.comparing import TurnVerdict, check_turn
    from mazekeeper.api.exporting import export
    from mazekeeper.api.position import Position
    from mazekeeper.api.reading import Reading, read
    from mazekeeper.api.replaying import replay
    from mazekeeper.api.solving import Solution, solve
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'mazekeeper' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Arrow",
    "Bot",
    "Duel",
    "IllegalMove",
    "Move",
    "NoPath",
    "OutOfTurn",
    "Position",
    "Reading",
    "Reversal",
    "Solution",
    "TurnVerdict",
    "Unusable",
    "Verdict",
    "WrongTile",
    "check",
    "check_turn",
    "duel",
    "export",
    "load_bot",
    "read",
    "replay",
    "solve",
]
