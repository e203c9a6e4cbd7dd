"""What the players may know of a game: never the seed or a deck."""

from collections.abc import Mapping

from engine.core.value import Place, Rows, Value


class View(Value):
    """Each game's view adds to these fields, which are released."""

    game: str
    winner: str | None  # "" when a blind book cannot tell who won
    tiles: Rows | None  # of a sliding maze, once it has been seen
    pawns: Mapping[str, Place]

    def lies_as(self, other: "View") -> bool:
        return (self.tiles, self.pawns) == (other.tiles, other.pawns)
