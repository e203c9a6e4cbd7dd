"""Seeing object cards and gems picked up and put down. Unsure means that the player is believed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.actions import DWELLERS, Action
from engine.maze.board import Board
from engine.maze.electronic.carrying import Carries, TakesGems
from engine.maze.electronic.state import DUNGEON, OBJECTS, PICTURES, ElectronicState, Hands
from engine.maze.game import MazeState
from engine.maze.pictures import BAGS, PARTS, Recognise
from mazekeeper.referee.maze.pictures import PictureTracker
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import NOWHERE, Evidence
from vision.maze.gems import GemDetector
from vision.maze.picture_matcher import PictureMatcher

EMPTY = Hands(full=False)


class _Watch:
    """Whether a thing lies on each tile. A change counts once two readings in a row show it."""

    def __init__(self) -> None:
        self.lies: dict[int, bool] = {}
        self._last: dict[int, bool | None] = {}

    def read(self, tile: int, odds: float, gone: float = P.thing_gone, at_once: bool = False) -> bool | None:
        now = True if odds > P.thing_there else False if odds < gone else None
        agreed, self._last[tile] = now is not None and (at_once or self._last.get(tile, now) == now), now
        if agreed and now is not None:
            self.lies[tile] = now
        return now if agreed else None

    def disturb(self, tile: int) -> None:
        self._last[tile] = None


class ElectronicTracker(PictureTracker):
    def __init__(
        self, players: Sequence[str] = (), matcher: PictureMatcher | None = None, box: str = ""
    ) -> None:
        printed = box == "classic"  # its objects are pictures on the fixed tiles, and no cards
        cast = (*DWELLERS, DUNGEON, *(PICTURES if printed else OBJECTS))
        super().__init__(players, matcher, cast, PARTS if printed else {})
        self._card_names = frozenset(() if printed else OBJECTS)
        self._cards, self._gems, self._gem_detector = _Watch(), _Watch(), GemDetector()
        self._visitors: dict[int, list[str]] = {}  # who has stood on a tile since it was last seen clear
        self._held: dict[str, Hands] = {}  # by those who are unknown only because they stand by a card
        self._proven: set[int] = set()  # tiles whose card has shown with no pawn or hand to pass for one
        self._delivered: tuple[str, ...] = ()
        self._too_late: set[int] = set()  # tiles whose visitors may have delivered the card by now

    def names(self, progress: ElectronicState) -> dict[int, str]:
        return {**progress.things, **{tile: name for name, tile in progress.lairs.items()}}

    def is_a_card(self, name: str) -> bool:
        return name in self._card_names

    def forget_tiles(self) -> None:
        super().forget_tiles()
        self._cards, self._gems, self._gem_detector = _Watch(), _Watch(), GemDetector()
        self._visitors, self._held, self._proven = {}, {}, set()

    def watch(
        self, state: MazeState[ElectronicState], evidence: Evidence, before: Mapping[int, str]
    ) -> list[Action]:
        board, progress = state.board, state.progress
        assert board
        hands: dict[str, Hands | None] = dict(progress.hands)
        if progress.delivered != self._delivered:  # whoever was unknown may have handed theirs over
            self._held = {colour: held for colour, held in self._held.items() if held == EMPTY}
            self._delivered, by = progress.delivered, progress.visit and progress.visit.player
            self._too_late |= {tile for tile, who in self._visitors.items() if by in who or not by}
        self._note_visitors(board)
        lessons, lay, showing = list[Action](), dict(self._cards.lies), self.matcher.showing
        glitter = self._gem_detector.odds(
            board.maze, evidence, expected=bool(progress.bag_gems or progress.dungeon_gems)
        )
        for cell, tile in board.maze.tiles.items():
            if not evidence.unclear[cell]:
                occupied = cell in board.maze.pawns.values()
                card, gems = evidence.things[cell][0], glitter[cell]
                card = self._card_odds(tile.id, card, showing.get(tile.id))
                if tile.id in self.matcher.plain and self.matcher.last.get(tile.id) in (BAGS, DUNGEON):
                    gems = NOWHERE if tile.id in showing else -NOWHERE  # what else would hide that picture?
                if not occupied and card > P.thing_there and lay.get(tile.id):
                    self._compare_cards(tile.id, before.get(tile.id), showing.get(tile.id), hands)
                    if not evidence.shaded[cell]:
                        self._proven.add(tile.id)
                lessons += self._read_tile(tile.id, card, gems, occupied, hands)
        self._too_late &= self._visitors.keys()
        # Hands are known to be empty only when every object is accounted for on the board.
        if not board.shifts and sum(self._cards.lies.values()) >= len(progress.objects) - 1:
            self._held = dict.fromkeys(board.players, EMPTY)
        for colour in board.players:
            if any(
                colour in who and self._cards.lies.get(tile, True) for tile, who in self._visitors.items()
            ):
                if held := hands.get(colour):
                    thing = held.thing or (None if held.tile is None else progress.things.get(held.tile))
                    self._held[colour] = replace(held, tile=None, thing=thing)
                hands[colour] = None
            elif colour in self._held:
                hands[colour] = self._held.pop(colour)
        lessons += [Carries(c, held) for c, held in hands.items() if held != progress.hands.get(c)]
        gone = [tile for tile, lies in self._cards.lies.items() if lay.get(tile) and not lies]
        return lessons + [
            Recognise(tile, None) for tile in gone if progress.things.get(tile) in self._card_names
        ]

    def _card_odds(self, tile: int, odds: float, picture: str | None) -> float:
        """A taught object is surely a card, and the token of a dweller or a gem bag is none."""
        if picture in self._card_names:
            return -NOWHERE
        known = self.matcher.last.get(tile)
        return NOWHERE if known and known not in self._card_names else odds

    def _compare_cards(
        self, tile: int, was: str | None, now: str | None, hands: dict[str, Hands | None]
    ) -> None:
        """A card still lies here. Only its picture can tell whether a visitor has swapped it."""
        visitors = self._visitors.get(tile, [])
        if was and now and was != now:
            for colour in visitors or list(hands):
                swapped = self._held.pop(colour, None) != EMPTY and self._taken_by_one(tile)
                hands[colour] = Hands(True, tile, was) if swapped else None
            self._visitors.pop(tile, None)
        elif not (was and now):
            for colour in visitors:
                if self._held.get(colour, EMPTY) != EMPTY:
                    del self._held[colour]

    def _taken_by_one(self, tile: int) -> bool:
        return len(self._visitors.get(tile, [])) == 1 and tile in self._proven - self._too_late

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
        plain = card_odds < P.card_plainly_gone and tile in self.matcher.plain and tile in self.matcher.last
        card = self._cards.read(tile, card_odds, P.card_under_pawn if occupied else P.thing_gone, plain)
        if card is not None and card != had_card and (had_card is not None or visitors):
            # With no visitor, anybody may have reached over for it.
            for colour in visitors or list(hands):
                if had_card is not None or card is False:
                    hands[colour] = Hands(True, tile) if had_card and self._taken_by_one(tile) else None
                    self._held.pop(colour, None)
        if occupied:
            self._gems.disturb(tile)
            return []
        gems = self._gems.read(tile, gem_odds)
        if card is not None and (gems is not None or not had_gems):
            self._visitors.pop(tile, None)
        return [TakesGems(visitors[0], tile)] if had_gems and gems is False and visitors else []
