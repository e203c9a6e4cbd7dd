"""The classic game. The treasure cards are secret: the book only counts them, unless it has dealt them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from engine.core.actions import Action, Press, Sight
from engine.core.chance import Chance
from engine.core.errors import (
    AllFound,
    NotHome,
    NotInThisGame,
    NoTreasureHere,
    NotYourTreasure,
    OneTreasure,
    ShiftFirst,
    TreasuresLeft,
)
from engine.core.events import Accepted, Event, NoHint
from engine.maze import CORNERS, tricks
from engine.maze.board import Board
from engine.maze.classic.state import ClassicRules, ClassicState, Outcome, State
from engine.maze.events import CountPutRight, MazeHint, MazeUndone, TileNamed
from engine.maze.game import MazeGame, MazeState, MazeTransition, recounted
from engine.maze.moves import Reseat, Walk
from engine.maze.pictures import PARTS, TREASURES, NameTile, Recognise, laid_anew, renamed
from engine.maze.views import MazeView

STRAIGHTS = "NS", "EW"


class SetTreasures(Action):
    colour: str
    count: int


class Seek(Action):
    """This player's next treasure is on that tile."""

    colour: str
    tile: int


class TreasureFound(Event, kind="treasure"):
    player: str | None
    left: int | None
    object: str | None = None


class Seeking(Event, kind="seeking"):
    player: str


class ClassicView(MazeView):
    treasures: Mapping[str, int]  # found so far
    dealt: int | None  # to each player who has no handicap
    needed: Mapping[str, int]
    book_deals: bool
    seeking: Sequence[str]  # whose treasure the book could find, or who has none left
    pictures: Mapping[int, str]
    all_pictures: Sequence[str]

    def pictured(self) -> Mapping[int, str]:
        return self.pictures


def _who_left(before: Board, board: Board, move: Action, progress: ClassicState) -> frozenset[str]:
    """A pawn that sits out has had no player, unless it has played or stayed for a whole round."""
    lifted = move.absent if isinstance(move, Reseat) and board.shifts > len(board.seats) else ()
    return (board.resting - before.resting) & {*before.proven, *progress.found, *lifted}


def _at_the_deal(state: State) -> int:
    """How many players there were."""
    return len({*state.board.players, *state.board.proven, *state.progress.gone}) if state.board else 0


class Classic(MazeGame[ClassicState]):
    name = "classic"
    rules: ClassicRules

    def __init__(self, rules: ClassicRules, seed: int = 0, deck: Sequence[str] = TREASURES) -> None:
        """The book deals from the `deck`."""
        self.rules, self._chance = rules, Chance(seed)
        self._deck = self._chance.shuffled(deck, "deck")

    def start(self) -> State:
        return MazeState(None, ClassicState())

    def tasks(self, state: State) -> dict[str, tuple[int, int]]:
        players, count = state.board.players if state.board else (), _at_the_deal(state)
        return {c: (state.progress.found.get(c, 0), self.rules.cards_for(c, count)) for c in players}

    def _left(self, state: State, colour: str) -> int:
        return max(self.rules.cards_for(colour, _at_the_deal(state)) - state.progress.found.get(colour, 0), 0)

    def _lacks(self, state: State, colour: str) -> int:
        """The treasures that this player, or the whole team, has yet to find."""
        team = state.board.players if self.rules.together and state.board else [colour]
        return sum(self._left(state, player) for player in team)

    def told(self, state: State, action: Action) -> Outcome | None:
        outcome, progress = MazeTransition(state), state.progress
        match action:
            case Press("hand" | "castle"):
                if not state.board or not state.board.turn:
                    raise ShiftFirst
                outcome.tell(Accepted(action.button))
                answer = self._hand if action.button == "hand" else self._castle
                answer(outcome, state.board, state.board.turn.player, action)
            case Press():
                raise NotInThisGame
            case Seek(colour, tile):
                outcome.write(sought={**progress.sought, colour: tile})
                outcome.tell(Seeking(colour))
            case NameTile(tile, name) | Recognise(tile, name):
                outcome.write(pictures=renamed(progress.pictures, tile, name))
                if isinstance(action, NameTile):
                    outcome.tell(TileNamed(tile, name))
            case SetTreasures(colour, count):
                outcome.write(found={**progress.found, colour: max(count, 0)})
                outcome.tell(CountPutRight(colour, treasures=max(count, 0)))
                self._deal(outcome)
            case _:
                return None
        return outcome

    def _deal(self, outcome: Outcome) -> None:
        """A card for everyone who is due one. Once the deck is used up, it is gone through again."""
        if not (self.rules.book_deals and outcome.board):
            return
        seekers = [colour for colour in outcome.board.seats if self._left(outcome.state, colour)]
        cards = {colour: card for colour, card in outcome.progress.cards.items() if colour in seekers}
        drawn = outcome.progress.drawn
        for colour in seekers:
            if colour not in cards:
                cards[colour] = min((c for c in self._deck if c not in cards.values()), key=drawn.count)
                drawn += (cards[colour],)
        outcome.write(cards=cards, drawn=drawn)

    def _hand(self, outcome: Outcome, board: Board, player: str, press: Press) -> None:
        if press.sight is Sight.BLIND and not self.rules.book_deals:
            outcome.tell(TreasureFound(None, None))
            return
        if not self._left(outcome.state, player):
            raise AllFound
        if press.sight is Sight.CLEAR and not press.overruling:
            self._doubt(outcome.progress, board, player)
        if (card := outcome.progress.cards.get(player)) and press.sight is Sight.CLEAR:
            outcome.write(pictures=renamed(outcome.progress.pictures, board.maze.under(player).id, card))
        self._find(outcome, board, player, seen=press.sight is Sight.CLEAR)

    def _doubt(self, progress: ClassicState, board: Board, player: str) -> None:
        """Raises a refusal if this player plainly stands on no treasure of their own."""
        tile, card, known = board.maze.under(player), progress.cards.get(player), progress.pictures
        if progress.latest == board.shifts:
            raise OneTreasure
        bare = board.maze.pawns[player] in CORNERS or tile.sides in STRAIGHTS or len(known) == len(TREASURES)
        shown = tile.id in known or tile.id == progress.sought.get(player)
        if bare and not shown and self.rules.doubts_bare_tiles:
            raise NoTreasureHere(player=player)
        if card and known.get(tile.id) != card and (tile.id in known or card in known.values()):
            raise NotYourTreasure(player=player)

    def _find(self, outcome: Outcome, board: Board, player: str, seen: bool) -> None:
        progress = outcome.progress
        here = progress.pictures.get(board.maze.under(player).id) if seen else None
        outcome.write(
            found={**progress.found, player: progress.found.get(player, 0) + 1},
            latest=board.shifts,
            sought={colour: tile for colour, tile in progress.sought.items() if colour != player},
            cards={colour: card for colour, card in progress.cards.items() if colour != player},
        )
        outcome.tell(
            TreasureFound(player, self._left(outcome.state, player), progress.cards.get(player, here))
        )
        self._deal(outcome)
        if not self._lacks(outcome.state, player) and not self.rules.must_go_home(player):
            outcome.win(self.rules.winner(player))
        elif seen:
            self._surprise(outcome, board, f"surprise {player} {outcome.progress.found[player]}")

    def _surprise(self, outcome: Outcome, board: Board, draw: str) -> None:
        """It ends the turn."""
        if not self._chance.happens(self.rules.surprise, draw):
            return
        shares = {colour: won / task for colour, (won, task) in self.tasks(outcome.state).items()}
        ranks = sorted(self._chance.shuffled(board.players, draw), key=shares.__getitem__)
        lairs = {PARTS[name]: tile for tile, name in outcome.progress.pictures.items() if name in PARTS}
        scene = tricks.Scene(board, ranks, lairs, shares[ranks[-1]] >= 1, self._chance, draw)
        if orders := tricks.tricks(scene, self.rules.surprises, still=True):
            outcome.end_turn()
            outcome.tell(order := self._chance.pick(orders, draw, "trick"))
            outcome.set(board=tricks.ordered(outcome.board or board, order))

    def _castle(self, outcome: Outcome, board: Board, player: str, press: Press) -> None:
        if not press.overruling:
            if left := self._lacks(outcome.state, player):
                raise TreasuresLeft(count=left)
            away = press.sight is Sight.CLEAR and board.maze.pawns[player] != board.homes[player]
            if away and self.rules.must_go_home(player):
                raise NotHome(player=player)
        outcome.win(self.rules.winner(player))

    def moved(self, state: State, move: Action, before: Board | None) -> Outcome:
        outcome, board, progress = MazeTransition(state), state.board, state.progress
        assert board
        if before and board.shifts and (gone := _who_left(before, board, move, progress)):
            outcome.write(gone=tuple(sorted({*progress.gone, *gone})))
        if laid_anew(move, before, board):
            outcome.write(pictures={})
        elif isinstance(move, Walk):
            here, card = (
                progress.pictures.get(board.maze.under(move.colour).id),
                progress.cards.get(move.colour),
            )
            back = move.to == board.may_walk_from(move.colour)  # which may be half of a take-back
            if move.to == board.homes[move.colour] and not self._lacks(state, move.colour):
                outcome.win(self.rules.winner(move.colour))
            elif card and card == here and progress.latest != board.shifts and not back:
                self._find(outcome, board, move.colour, seen=True)
        self._deal(outcome)
        return outcome

    def goals(self, state: State, colour: str) -> dict[int, str]:
        progress = state.progress
        if state.board and not self._left(state, colour):
            return self.finish(state.board, colour)
        card = progress.cards.get(colour)
        tiles = [tile for tile, picture in progress.pictures.items() if picture == card]
        return dict.fromkeys([progress.sought[colour]] if colour in progress.sought else tiles, "treasure")

    def hint(self, state: State, rivals: Collection[str] = ()) -> MazeHint | NoHint:
        """Everybody hears a hint, so it does not say where a dealt card's treasure lies."""
        hint = super().hint(state, rivals)
        if isinstance(hint, MazeHint) and hint.player in state.progress.cards:
            return replace(hint, to=None)
        return hint

    def view(self, state: State) -> ClassicView:
        players = state.board.seats if state.board else ()
        return ClassicView(
            **vars(super().view(state)),
            treasures=state.progress.found,
            dealt=self.rules.cards_for(None, _at_the_deal(state)) if state.board else None,
            needed={colour: task for colour, (_, task) in self.tasks(state).items()},
            book_deals=self.rules.book_deals,
            seeking=sorted(colour for colour in players if self.goals(state, colour)),
            pictures=state.progress.pictures,
            all_pictures=TREASURES,
        )

    def undone(self, later: State, earlier: State) -> MazeUndone:
        treasures = recounted(later.progress.found, earlier.progress.found)
        return replace(super().undone(later, earlier), treasures=treasures)
