"""The pictures on the tiles, and the two ways in which a tile gets a name."""

from collections.abc import Mapping

from engine.core.actions import DWELLERS, Action
from engine.core.errors import NotInThisGame
from engine.maze.board import Board
from engine.maze.electronic.state import DUNGEON, OBJECTS, PICTURES
from engine.maze.moves import Accept, Begin

BAGS = "bags"
# On a classic box, these pictures play the dwellers and the dungeon.
PARTS = dict(zip(("troll", "dragon", "princess", "ghost", "genie", "bat"), (*DWELLERS, DUNGEON), strict=True))
GEM_BAGS = "spider", "rat", "beetle"
TREASURES = (*PARTS, *GEM_BAGS, "owl", "moth", "lizard", *PICTURES)


def pictures_of(box: str) -> tuple[str, ...]:
    """What a box of this kind can be taught.

    >>> len(pictures_of("classic")), len(pictures_of("electronic"))
    (24, 22)
    """
    return TREASURES if box == "classic" else (*DWELLERS, DUNGEON, *dict.fromkeys(OBJECTS))


class NameTile(Action):
    """The players say which dweller, object or treasure, or the dungeon, is on a tile. None for nothing."""

    tile: int
    name: str | None


class Recognise(Action):
    """The camera says so. That is no correction, and nothing to undo."""

    tile: int
    name: str | None


def renamed(pictures: Mapping[int, str], tile: int, name: str | None) -> dict[int, str]:
    """The classic box's pictures by tile, with this one on that tile and no other."""
    if name not in (*TREASURES, None):
        raise NotInThisGame
    others = {at: picture for at, picture in pictures.items() if at != tile and picture != name}
    return others | ({tile: name} if name else {})


def laid_anew(move: Action, before: Board | None, board: Board) -> bool:
    """Whether the tiles have been given new ids, so that their names no longer hold."""
    if isinstance(move, Begin):
        return before is not None and before.maze.tiles != board.maze.tiles
    return isinstance(move, Accept) and move.lost
