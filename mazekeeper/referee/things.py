"""Seeing object cards and gems picked up and put down. Unsure means that the player is believed."""

from collections.abc import Sequence

from engine.board import Board
from engine.electronic.game import Carries, TakesGems
from engine.electronic.tale import Hands, Tale
from engine.game import Action
from engine.sliding import Play
from mazekeeper.referee.sliding import SlidingTable
from vision.evidence import Evidence

THERE, GONE = 1.5, -3.5  # log-odds
EMPTY = Hands(full=False)


class _Watch:
    """Whether a thing lies on each tile. A change counts once two readings in a row show it."""

    def __init__(self) -> None:
        self.lies: dict[int, bool] = {}
        self._last: dict[int, bool | None] = {}

    def read(self, tile: int, odds: float) -> bool | None:
        now = True if odds > THERE else False if odds < GONE else None
        agreed, self._last[tile] = now is not None and self._last.get(tile, now) == now, now
        if agreed and now is not None:
            self.lies[tile] = now
        return now if agreed else None

    def disturb(self, tile: int) -> None:
        self._last[tile] = None


class ElectronicTable(SlidingTable):
    def __init__(self, players: Sequence[str] = ()) -> None:
        super().__init__(players)
        self._cards, self._gems = _Watch(), _Watch()
        self._visitors: dict[int, list[str]] = {}  # who has stood on a tile since it was last seen clear
        self._were_empty: set[str] = set()  # unknown only because they stand by a card

    def learn(self, state: Play[Tale], evidence: Evidence) -> list[Action]:
        lessons = super().learn(state, evidence)
        board, tale = state.board, state.tale
        assert board
        hands: dict[str, Hands | None] = dict(tale.hands)
        self._note_visitors(board)
        for cell, tile in board.maze.tiles.items():
            if not evidence.unreadable[cell]:
                occupied = cell in board.maze.pawns.values()
                card, gems = evidence.things[cell]
                lessons += self._read_tile(tile.id, card, gems, occupied, hands)
        # Hands are known to be empty only when every object is accounted for on the board.
        if not board.shifts and sum(self._cards.lies.values()) >= len(tale.objects) - 1:
            self._were_empty = set(board.players)
        for colour in board.players:
            if any(
                colour in who and self._cards.lies.get(tile, True) for tile, who in self._visitors.items()
            ):
                if hands.get(colour) == EMPTY:
                    self._were_empty.add(colour)
                hands[colour] = None
            elif colour in self._were_empty:
                self._were_empty.remove(colour)
                hands[colour] = EMPTY
        return lessons + [Carries(c, held) for c, held in hands.items() if held != tale.hands.get(c)]

    def _note_visitors(self, board: Board) -> None:
        places = list(board.maze.pawns.items())
        if board.open_turn:
            places.append((board.open_turn.player, board.open_turn.origin))
        for colour, cell in places:
            visitors = self._visitors.setdefault(board.maze.tiles[cell].id, [])
            if colour not in visitors:
                visitors.append(colour)

    def _read_tile(
        self, tile: int, card_odds: float, gem_odds: float, occupied: bool, hands: dict[str, Hands | None]
    ) -> list[Action]:
        visitors = self._visitors.get(tile, [])
        had_card, had_gems = self._cards.lies.get(tile), self._gems.lies.get(tile)
        card = self._cards.read(tile, card_odds + (2 if occupied and card_odds < 0 else 0))
        if card is not None and card != had_card and (had_card is not None or visitors):
            # With no visitor, anybody may have reached over for it.
            for colour in visitors or list(hands):
                if had_card is not None or card is False:
                    hands[colour] = Hands(True, tile) if had_card and len(visitors) == 1 else None
                    self._were_empty.discard(colour)
        if occupied:
            self._gems.disturb(tile)
            return []
        gems = self._gems.read(tile, gem_odds)
        if card is not None and (gems is not None or not had_gems):
            self._visitors.pop(tile, None)
        return [TakesGems(visitors[0], tile)] if had_gems and gems is False and visitors else []
