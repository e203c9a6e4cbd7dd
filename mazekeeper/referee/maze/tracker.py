"""Explaining views of the sliding maze: the best history, and whether enough shows to act on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from common.arrays import Array
from engine.core.actions import Action
from engine.core.events import CannotSee, Foul
from engine.maze import CELLS, COLOURS, CORNERS, UNSEEN, Arrow, Tile
from engine.maze.board import Board
from engine.maze.game import MazeState
from engine.maze.moves import (
    Begin,
    CorrectTiles,
    MovePawn,
    Rearrange,
    Rehome,
    Reseat,
    SeeSpare,
    Shift,
    Walk,
    make,
)
from mazekeeper.referee.maze.doubts import beside
from mazekeeper.referee.maze.histories import History, histories
from mazekeeper.referee.maze.objections import QUESTION, objected
from mazekeeper.referee.maze.opening import Opening
from mazekeeper.referee.maze.pawns import Pawns
from mazekeeper.referee.maze.pieces import Pieces, toys_at_home
from mazekeeper.referee.maze.resuming import difference, laid_afresh
from mazekeeper.referee.maze.tiles import TILES, TileMemory, shows
from mazekeeper.referee.parameters import PARAMETERS as P
from mazekeeper.referee.tracker import Explanation, Learnt, Ranked, Tracker
from vision.maze.evidence import Evidence, cells_where, with_neighbours
from vision.maze.locate import MOST_UNSURE
from vision.maze.pieces import Naming

WAITING = Explanation(whole=False, mover_seen=False, objection=QUESTION)


@dataclass(frozen=True)
class _Glimpse:
    """A view of a push that a hand kept off this board's record."""

    board: Board
    history: History
    evidence: Evidence


def _gap(evidence: Evidence) -> CannotSee:
    """Why some cells cannot be read."""
    if evidence.slid:
        return CannotSee("mid-shift", line=str(evidence.slid))
    return CannotSee("not-laid-out", count=len(evidence.bare)) if evidence.bare else CannotSee("covered")


def _in_doubt(found: Sequence[History], evidence: Evidence, resting: Array, earlier: _Glimpse | None) -> bool:
    """Whether a line may still be sliding, or what is hidden could tell of other pushes or of the new tile.

    A hand that is `resting` is not waited for, nor any once the mover has walked. Under a camera that
    wobbles everything seems to move, but a line that lies as it did `earlier` has stopped.
    """
    best = found[0]
    if not evidence.unclear.any():
        return False
    arrows = [arrow for arrow, _ in best.run.pushes]
    stopped = earlier and earlier.evidence is not evidence and earlier.history.run.pushes == best.run.pushes
    sliding = not stopped and any(
        2 * sum(evidence.moving[cell] for cell in arrow.cells) > len(arrow.cells) for arrow in arrows
    )
    new_tile_hidden = len(arrows) == 1 and (evidence.unclear & ~resting)[arrows[0].cells[0]]
    walked = any(isinstance(move, Walk) for move in best.sequence.moves[-1:])
    surmised = arrows and not shows(evidence, arrows)
    return bool(sliding or surmised or _rivalled(found) or (new_tile_hidden and not walked))


def _rivalled(found: Sequence[History]) -> bool:
    best = found[0]
    return any(other.merit > best.merit - P.firm and other.run.pushes != best.run.pushes for other in found)


def _lead(found: Sequence[History]) -> float:
    """Of the best over the lawful. None is claimed for a pawn on the next tile: a hand may stand it up."""
    best, recorded = found[0], found[0].sequence.board.maze.pawns
    if any(beside(recorded[colour])[best.seen[colour]] for colour in best.astray):
        return 0
    return next((best.score - other.score for other in found if other.lawful), 0)


def _blames(explanation: Explanation) -> bool:
    """Whether it is sure of a foul, or that the order of play is not as on record."""
    reseats = any(isinstance(move, Reseat) for move in explanation.moves)
    return explanation.whole and (reseats or explanation.objection is not None)


def _reverses(explanation: Explanation) -> bool:
    foul = explanation.objection
    return isinstance(foul, Foul) and foul.rule == "reversal" and explanation.slides == 1


def _line_up(board: Board) -> list[str]:
    return board.players_from(board.next) if board.told else []


class MazeTracker(Tracker[MazeState[Any], Evidence]):
    fewest = 2  # pawns to wait for, unless the players are told

    def __init__(self, players: Sequence[str] = ()) -> None:
        """`players` is the order of play, if the table has given one."""
        self._told = tuple(players)
        self._tiles, self._pawns, self._pieces = TileMemory(), Pawns(), Pieces()
        self._lately_shown = np.ones((7, 7))  # 1, and less with each view in a row that hides the cell
        self._opening: Opening | None = None  # as it lay while something was waited for
        self._glimpse: _Glimpse | None = None
        self._shifts_seen = 0  # at the last view that was taken in
        self._under_way = False  # play may have begun unseen, so whose turn it is is not known

    def begun(self, state: MazeState[Any]) -> bool:
        return state.board is not None

    def unwatched(self, state: MazeState[Any]) -> None:
        if state.board:
            self._pawns.order.unwatched(state.board)
        else:
            self._under_way = True

    def explain(self, state: MazeState[Any], evidence: Evidence, patient: bool = True) -> Explanation:
        if not (board := state.board):
            return self._open(evidence, patient)
        explanation, seen = self._renamed(board, evidence, patient), self._pieces.in_view(evidence)
        # At a glimpse, a reversal whose new tile is hidden passes for a take-back.
        if _blames(explanation) and not _reverses(explanation):
            explanation = self._after_glimpse(board, seen, patient) or explanation
        played_on = explanation.moves and not any(isinstance(m, CorrectTiles) for m in explanation.moves)
        if not self._pawns.ever_seen and (explanation.objection or not played_on):  # a saved game
            pushing = explanation.slides > 0 and not explanation.whole
            explanation = difference(board, seen, self._tiles, self._pawns, pushing) or explanation
        # More turns may have been undone than a history can hold, and wait to be put back.
        in_play = board.shifts or explanation.plays_on or self._shifts_seen > P.most_pushes
        if not in_play and self._setting_up(board, explanation, evidence):
            return self._open(evidence, patient, _line_up(board))
        return explanation

    def supposing(self, before: MazeState[Any], accepted: MazeState[Any], evidence: Evidence) -> Explanation:
        pawns = self._pawns
        if before.board and accepted.board:
            self._pawns = pawns.supposing(before.board, accepted.board)
        explanation, self._pawns = self.explain(accepted, evidence), pawns
        return explanation

    def _setting_up(self, board: Board, explanation: Explanation, evidence: Evidence) -> bool:
        """Before the first shift, the only foul is to leave the corners, once all the players are at home."""
        objection = explanation.objection if explanation.whole else None
        at_home = all(cell == board.homes[colour] for colour, cell in board.maze.pawns.items())
        if self._told and at_home and not self._under_way:
            return bool(objection and (not objection.pawn or explanation.rests_on(CORNERS)))
        return bool(objection or toys_at_home(evidence, self._told).keys() - self._pieces.first_looks.keys())

    def _renamed(self, board: Board, evidence: Evidence, patient: bool) -> Explanation:
        """The view explained, once its pieces go by the right names."""
        self._pieces.unmask(evidence, board)
        if not (homes := self._pieces.misnamed(evidence, board)):
            return self._explained(board, self._pieces.in_view(evidence), patient)
        board = make(board, Rehome(homes)).state
        self._pawns.place(board, homes)
        rest = self._explained(board, self._pieces.in_view(evidence), patient)
        return replace(rest, moves=(Rehome(homes), *rest.moves))

    def _glimpsed(self, board: Board) -> _Glimpse | None:
        return self._glimpse if self._glimpse and self._glimpse.board == board else None

    def _after_glimpse(self, board: Board, evidence: Evidence, patient: bool) -> Explanation | None:
        """The view as what followed a push that was only glimpsed, if that blames nobody."""
        if not (glimpse := self._glimpsed(board)):
            return None
        sequence = glimpse.history.sequence
        rest, self._glimpse = self._explained(sequence.board, evidence, patient), glimpse
        if not rest.whole:
            return replace(WAITING, slides=1, advice=rest.advice)
        both = replace(rest, moves=(*sequence.moves, *rest.moves), slides=rest.slides + 1)
        return None if _blames(both) else both

    def _weigher(self, board: Board, evidence: Evidence) -> Callable[..., list[History]]:
        glimpse = self._glimpsed(board)
        glimpsed = glimpse.history.run.pushes if glimpse else ()
        return partial(histories, board, self._tiles.fits(board.maze, evidence), self._pawns, glimpsed)

    def _obeyed(self, board: Board, evidence: Evidence, otherwise: History) -> Rearrange | None:
        """The way in which the order about tiles has been carried out, if that is likelier than not."""
        assert board.tile_order
        ways = map(Rearrange, board.tile_order.ways(board.maze))
        merits = {way: self._weigher(make(board, way).state, evidence)()[0].merit - P.walk for way in ways}
        best = max(merits, key=merits.__getitem__, default=None)
        return best if best and merits[best] > otherwise.merit else None

    def _explained(self, board: Board, evidence: Evidence, patient: bool) -> Explanation:
        weighed, resting = self._weigher(board, evidence), self._lately_shown < P.learning
        found = weighed()
        if order := board.tile_order:
            obeyed = self._obeyed(board, evidence, found[0])
            hidden = any((evidence.unclear & ~resting)[cell] for cell in order.cells)
            if patient and hidden and (obeyed or found[0].run.pushes):
                return replace(WAITING, slides=1, advice=_gap(evidence))
            if obeyed:
                rest = self._explained(make(board, obeyed).state, evidence, patient)
                return replace(rest, moves=(obeyed, *rest.moves), slides=rest.slides + 1)
        best, explanation = found[0], objected(found[0], evidence)
        if patient and _in_doubt(found, evidence, resting, self._glimpsed(board)):
            plain = shows(evidence, (arrow for arrow, _ in best.run.pushes))
            if plain and not (_rivalled(found) or _blames(explanation)):
                self._glimpse = _Glimpse(board, best, evidence)
            return replace(WAITING, slides=len(best.run.pushes), advice=_gap(evidence))
        turn, places = best.sequence.board.turn, best.sequence.board.maze.pawns
        unseen, entry = places.keys() - best.seen.keys(), turn and turn.arrow.cells[0]
        return replace(
            explanation,
            whole=explanation.whole and not (evidence.slid or (evidence.bare and patient)),
            at_hand=frozenset(cells_where(with_neighbours(evidence.hidden))),
            advice=_gap(evidence) if evidence.slid or evidence.bare or evidence.mostly_hidden else None,
            slides=len(best.run.pushes),
            plays_on=any(isinstance(move, Shift) for move in explanation.moves),
            unseen=frozenset(unseen),
            missing=frozenset(c for c in unseen if not (evidence.unclear[places[c]] or places[c] == entry)),
            hidden=frozenset(cells_where(evidence.unclear)),
            mover_seen=not turn or turn.player in best.seen,
            lead=_lead(found),
            ranking=lambda: [Ranked(other.score, objected(other, evidence)) for other in weighed(every=True)],
        )

    def _open(self, evidence: Evidence, patient: bool, line_up: Sequence[str] = ()) -> Explanation:
        """A `line_up` that the table has given outlasts laying the board out again."""
        earlier, told = self._opening, self._told
        self._under_way |= bool(evidence.slid and not evidence.bare and not earlier)
        if evidence.slid or evidence.bare:
            self._opening = None if evidence.bare else earlier
            return replace(WAITING, advice=_gap(evidence))
        if earlier:  # they may have begun without waiting for what was missing
            board = self._set_out(earlier, line_up)
            explanation = self._renamed(board, evidence, patient)
            set_up = explanation.whole and not earlier.missing  # so that a foul would count
            if explanation.plays_on and (set_up or not explanation.objection):
                self._opening = None
                return replace(explanation, moves=(Begin(board, earlier.pieces.alike()), *explanation.moves))
            if explanation.slides and not explanation.whole:
                return explanation
        # Half of a line as it lay before a push, and half as it lies after, would be no board at all.
        unwatched = earlier and patient and not all(shows(evidence, [arrow]) for arrow in Arrow)
        if unwatched or evidence.hidden.sum() > MOST_UNSURE:
            return replace(WAITING, advice=CannotSee("covered"))
        opening = Opening.of(evidence, told, earlier, self._under_way)
        enough = told or len(opening.pawns) >= self.fewest
        self._opening = opening if enough else None
        if patient and not opening.whole:
            return replace(WAITING, advice=CannotSee("covered"))
        if not enough:
            return replace(WAITING, advice=CannotSee("no-pawns"))
        if patient and told and opening.missing:
            return replace(WAITING, advice=CannotSee("pawn-missing", player=opening.missing[0]))
        if patient and opening.guessed:
            return replace(WAITING, advice=CannotSee("dots-hidden"))
        self._opening = None
        return Explanation((Begin(self._set_out(opening, line_up), opening.pieces.alike()),))

    def _set_out(self, opening: Opening, line_up: Sequence[str]) -> Board:
        board = opening.board(self._told, self._under_way)
        board = board.lined_up(line_up) if line_up and (*line_up,) != self._told else board
        self.forget_tiles()
        self._pawns, self._pieces = Pawns(), opening.pieces
        self._remember(board, opening.evidence)
        self._lately_shown = 1.0 - opening.evidence.hidden
        return board

    def forget_tiles(self) -> None:
        """They have been laid afresh, so each id stands for another tile now."""
        self._tiles = TileMemory()

    def _remember(self, board: Board, evidence: Evidence) -> list[Action]:
        self._pawns.learn(board, self._tiles.fits(board.maze, evidence))
        self._lately_shown = np.where(evidence.hidden, self._lately_shown * (1 - P.learning), 1)
        return [CorrectTiles(misread)] if (misread := self._tiles.learn(board.maze, evidence)) else []

    def learn(self, state: MazeState[Any], evidence: Evidence) -> list[Action]:
        board, seen = state.board, self._pieces.in_view(evidence)
        assert board
        self._opening, self._shifts_seen = None, board.shifts
        pushes = self._glimpse.history.run.pushes if self._glimpse else ()
        if not any(evidence.unclear[cell] for arrow, _ in pushes for cell in arrow.cells):
            self._glimpse = None
        latecomers = self._latecomers(board, seen)
        lessons = self._remember(board, seen) + latecomers
        if not (self._told or latecomers) and (newcomers := self._pieces.newcomers(evidence, board.maze)):
            more = Board.set_out(board.maze.placed(newcomers), evidence.homes)
            joined = Begin(more.lined_up(_line_up(board)) if board.told else more)
            lessons += [MovePawn(*pawn) for pawn in newcomers.items()] if board.shifts else [joined]
        self._pieces.learn(evidence, board.maze)
        if not (board.maze.spare.sides or board.shifts) and (spare := evidence.spare()):
            lessons.append(SeeSpare(spare))
        return lessons

    def _latecomers(self, board: Board, evidence: Evidence) -> list[Action]:
        """Seat a plain pawn that was not seen on its corner, now that it walks, perhaps in its own turn."""
        if self._told or self._pieces.first_looks or not board.shifts:
            return []
        for colour, to in self._pawns.strangers(board.maze, self._tiles.fits(board.maze, evidence)).items():
            if to not in CORNERS:
                seated = make(board, MovePawn(colour, to)).state
                if seated.could_have_shifted(colour, home := seated.homes[colour]):
                    return [MovePawn(colour, home), Reseat(colour), Walk(colour, to)]
                return [MovePawn(colour, to)]
        return []

    def corrected(self, before: MazeState[Any], after: MazeState[Any], evidence: Evidence) -> None:
        if not (before.board and after.board):
            return
        was, now, seen = before.board.maze, after.board.maze, self._pieces.in_view(evidence)
        not_understood = now.spare.sides == UNSEEN and was.tiles != now.tiles
        if not_understood and laid_afresh([c for c in CELLS if was.tiles[c] != now.tiles[c]]):
            self.forget_tiles()
            self._pawns = Pawns(saved=False)
            self._remember(after.board, seen)
        else:
            self._tiles.hold_to(was, now, evidence)
            self._pawns.hold_to(before.board, after.board, seen)
            self._pieces.guess(evidence, now.pawns.keys() - was.pawns.keys())
        movers = {turn.player for turn in (before.board.open_turn, after.board.open_turn) if turn}
        if not_understood or len(movers) > 1:
            self._pawns.order.guess(after.board)

    def perhaps_unmended(self, accepted: MazeState[Any]) -> None:
        if accepted.board:
            self._pawns.rivals.admit(accepted.board.maze)

    def gone_back(self, state: MazeState[Any]) -> None:
        if state.board:
            self._pawns.gone_back(state.board)

    def learnt(self) -> Learnt:
        """Tiles as `8:NS`, with the shape that shows; pawns, with the tile on which they seem to be."""
        tiles = {f"{tile.id}:{tile.sides}": [shown] for tile, shown in self._tiles.misread_as.items()}
        pawns = {colour: [str(tile)] for colour, tile in self._pawns.misread_on.items()}
        looks, naming = dict(self._pieces.first_looks), self._pieces.naming
        return Learnt(tiles | pawns, looks, tuple(naming.dots.ravel().tolist()) if looks and naming else ())

    def recall(self, learnt: Learnt) -> None:
        self._pieces = Pieces(learnt.looks)
        for piece, (seen, *_) in learnt.misread.items():
            number, _colon, sides = piece.partition(":")
            if sides:
                self._tiles.misread_as[Tile(int(number), sides)] = seen
            elif piece in COLOURS and int(seen) in range(TILES):
                self._pawns.misread_on[piece] = int(seen)
        if learnt.dots:
            self._pieces.naming = Naming(np.reshape(learnt.dots, (len(CORNERS), len(COLOURS))))
