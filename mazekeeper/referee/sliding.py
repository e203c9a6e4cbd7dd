"""The stories that can follow a position of the sliding maze.

They are tried in the order of electronic chessboards: nothing changed; a move is under way; legal
turns, orders and take-backs; a known foul. If none fits, the table is asked.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.board import Board
from engine.game import Action, Event
from engine.maze import COLOURS, CORNERS, Cell, Maze
from engine.moves import Begin, MovePawn, Relay, Shift
from engine.sliding import Play
from mazekeeper.referee.memory import SEEN, Memory
from mazekeeper.referee.objections import MOST_MISFITS, QUESTION, objected
from mazekeeper.referee.pushes import Slide, slides
from mazekeeper.referee.resuming import difference
from mazekeeper.referee.sightings import STAYS, TRACE, Sightings
from mazekeeper.referee.story import Story
from vision.evidence import NOWHERE, Evidence

FAINT = -1.5  # log-odds at which a pawn that has been seen before is taken to be in its place
USUAL_START = 4.5  # log-odds for all pawns being on corners of their own, before anything is seen
NEWCOMER = 4.0  # log-odds, for a pawn that nobody expected
WAITING = Story(whole=False, mover_seen=False, objection=QUESTION)


def _advice(reason: str, **facts: Any) -> Event:
    return Event("cannot-see", reason=reason, **facts)


def _gap(evidence: Evidence) -> Event:
    """Why some cells cannot be read."""
    if evidence.slid:
        return _advice("mid-shift", line=str(evidence.slid))
    return _advice("not-laid-out", count=len(evidence.bare)) if evidence.bare else _advice("covered")


def _on_corners(evidence: Evidence, pawns: dict[str, Cell]) -> dict[str, Cell] | None:
    """Most games start from the corners, where a pawn on its own dot is hardest to see."""
    corners = {colour: max(CORNERS, key=evidence.pawn_odds(colour).__getitem__) for colour in pawns}
    odds = [(evidence.pawn_odds(c)[corners[c]], evidence.pawn_odds(c)[pawns[c]]) for c in pawns]
    likely = (
        all(there > FAINT for there, _ in odds) and sum(best - there for there, best in odds) < USUAL_START
    )
    return corners if likely and len(set(corners.values())) == len(corners) else None


class SlidingTable:
    def __init__(self, players: Sequence[str] = ()) -> None:
        """`players` is the order of play, if the table has given one."""
        self._told = tuple(players)
        self._memory = Memory()
        self._shifts = 0  # this and the tile under each pawn are as of the last view learnt from
        self._under: dict[str, int] = {}
        self._unready: Board | None = None  # as it lay while a pawn was waited for

    def begun(self, state: Play[Any]) -> bool:
        return state.board is not None

    def explain(self, state: Play[Any], evidence: Evidence, patient: bool = True) -> Story:
        if not (board := state.board):
            return self._opening(evidence, patient)
        options = slides(board.maze, evidence, self._memory)
        story = min(
            (self._story(board, slide, evidence) for slide in options), key=lambda s: bool(s.objection)
        )
        if not self._under and (story.objection or options[0].misfits) and not evidence.unreadable.any():
            story = difference(board, evidence, self._memory) or story  # a saved game, at first sight
        if story.objection and not (board.shifts or self._told or story.plays_on):
            return self._opening(evidence, patient)  # they are still setting up
        if not evidence.unreadable.any():
            return story
        # Nobody is accused on a view with gaps in it, and a push counts once its new tile shows.
        if patient and any(
            isinstance(m, Shift) and evidence.unreadable[m.arrow.cells[0]] for m in story.moves
        ):
            story = replace(WAITING, slides=True)
        matters = evidence.slid or evidence.bare or story.objection or story.unseen
        making_do = not patient and not evidence.slid and evidence.unreadable.sum() <= MOST_MISFITS
        objection = QUESTION if story.objection else None
        return replace(
            story, whole=making_do, objection=objection, advice=_gap(evidence) if matters else None
        )

    def _opening(self, evidence: Evidence, patient: bool) -> Story:
        if evidence.slid or evidence.bare or (evidence.hidden.any() and patient):
            return replace(WAITING, advice=_gap(evidence))
        pawns = evidence.pawns
        if self._told:
            pawns = {c: evidence.likeliest(c) for c in self._told if evidence.pawn_odds(c).max() > TRACE}
        if len(pawns) < 2 and not self._told:
            return replace(WAITING, advice=_advice("no-pawns"))
        missing = [colour for colour in self._told if colour not in pawns]
        pawns = _on_corners(evidence, pawns) or pawns
        pawns |= {colour: evidence.homes.get(colour, CORNERS[0]) for colour in missing}
        self._memory, self._under = Memory(), {}
        board = Board.set_out(Maze.of(evidence.shapes, pawns), evidence.homes, self._told)
        unready, self._unready = self._unready, board if missing and patient else None
        if (
            unready
            and (slide := slides(unready.maze, evidence, self._memory)[0]).pushes
            and not slide.misfits
        ):
            # They have begun without waiting: the pawn that was missed is on its dot after all.
            story = self._story(unready, slide, evidence)
            if not story.objection:
                self._unready = None
                return replace(story, moves=(Begin(unready), *story.moves))
        return (
            replace(WAITING, advice=_advice("pawn-missing", player=missing[0]))
            if self._unready
            else Story((Begin(board),))
        )

    def _story(self, board: Board, slide: Slide, evidence: Evidence) -> Story:
        pawns = Sightings(board, slide, evidence, self._memory)
        moves, turn = pawns.telling.moves, pawns.telling.board.turn
        story = Story(
            moves=moves,
            slides=bool(slide.pushes),
            plays_on=any(isinstance(move, Shift) for move in moves),
            unseen=frozenset(board.maze.pawns.keys() - pawns.seen.keys()),
            mover_seen=not turn or turn.player in pawns.seen,
        )
        return objected(story, slide, pawns, evidence, self._memory)

    def learn(self, state: Play[Any], evidence: Evidence) -> list[Action]:
        board, memory = state.board, self._memory
        assert board
        maze = board.maze
        everywhere = {colour: memory.pawn_odds(maze, evidence, colour) for colour in maze.pawns}
        # A pawn that looks likelier somewhere else is not where it is thought to be.
        odds = {
            c: o[maze.pawns[c]] if o[maze.pawns[c]] >= o.max() - STAYS else NOWHERE
            for c, o in everywhere.items()
        }
        if first := not self._under:  # what the start took for a pawn is one, and its rivals are pictures
            odds = {colour: everywhere[colour][cell] for colour, cell in maze.pawns.items()}
            memory.found = {colour for colour in odds if odds[colour] >= FAINT}
        plain = {colour for colour in odds if odds[colour] >= (FAINT if colour in memory.found else SEEN)}
        plain -= {colour for colour in plain if memory.has_faded(maze, evidence, colour)}
        memory.found |= plain
        memory.walkers |= {c for c in plain if self._under.get(c, maze.under(c).id) != maze.under(c).id}
        memory.came_from |= {
            c: tile for c, tile in self._under.items() if c in memory.unplaced and tile != maze.under(c).id
        }
        self._under = {colour: maze.under(colour).id for colour in maze.pawns}
        free = {colour for colour in odds if board.may_walk_from(colour) or colour not in memory.found}
        if board.earlier and board.shifts != self._shifts:
            free |= {board.earlier.player} if board.shifts == self._shifts + 1 else set(odds)
        memory.came_from = {c: tile for c, tile in memory.came_from.items() if c not in free}
        unplaced = dict.fromkeys(free, board.shifts) | memory.unplaced
        memory.unplaced = {colour: since for colour, since in unplaced.items() if colour not in plain}
        self._shifts = board.shifts
        memory.learn_pawns(maze, evidence, on_trust=frozenset(plain if first else ()))
        misread = memory.learn_tiles(maze, evidence)
        memory.learn_looks(maze, evidence, unseen=frozenset(odds.keys() - plain))
        return [*([Relay(misread)] if misread else []), *self._newcomers(board, evidence)]

    def _newcomers(self, board: Board, evidence: Evidence) -> list[Action]:
        for colour in [] if self._told or evidence.unreadable.any() else COLOURS:
            cell = evidence.likeliest(colour)
            if (
                colour not in board.maze.pawns
                and cell in CORNERS
                and evidence.pawn_odds(colour)[cell] > NEWCOMER
            ):
                joined = Board.set_out(board.maze.placed({colour: cell}), evidence.homes)
                return [MovePawn(colour, cell) if board.shifts else Begin(joined)]
        return []

    def corrected(self, before: Play[Any], after: Play[Any], evidence: Evidence) -> None:
        if before.board and after.board:
            self._memory.hold_to(before.board.maze, after.board.maze, evidence)
