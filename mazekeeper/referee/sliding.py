"""The stories that can follow a position of the sliding maze.

They are tried in the order of electronic chessboards: nothing changed; a move is under way; legal
turns, orders and take-backs; a known foul. If none fits, the table is asked.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.board import Board
from engine.game import Action, Event
from engine.maze import CELLS, COLOURS, CORNERS, SIDES, Cell, Maze, rotations
from engine.moves import Accept, Begin, MovePawn, Relay, Reseat, Shift, Walk
from engine.sliding import Play
from mazekeeper.referee.memory import FIRM, SEEN, Memory
from mazekeeper.referee.pushes import Slide, slides
from mazekeeper.referee.story import Story
from mazekeeper.referee.walks import Seen, Telling, best_telling
from vision.evidence import SURE, Evidence

# Log-odds, for a pawn.
TRACE = -2.5  # enough where a pawn is expected, or may lawfully have gone
GONE = -2.5
STAYS = 2.5  # how much likelier another cell must look before a pawn is taken to have moved
LEFT_BEHIND = 4.5  # the same, before it is taken to have moved against the rules
NEWCOMER = 4.0
MOST_MISFITS = 3


def _advice(reason: str, **facts: Any) -> Event:
    return Event("cannot-see", reason=reason, **facts)


class SlidingTable:
    def __init__(self, players: Sequence[str] = ()) -> None:
        """`players` is the order of play, if the table has given one."""
        self._told = tuple(players)
        self._memory = Memory()

    def begun(self, state: Play[Any]) -> bool:
        return state.board is not None

    def explain(self, state: Play[Any], evidence: Evidence, patient: bool = True) -> Story:
        board = state.board
        if not board:
            return self._opening(evidence, patient)
        options = [
            self._story(board, slide, evidence)
            for slide in slides(board.maze, evidence, self._memory.misread_as)
        ]
        story = min(options, key=lambda option: option.objection is not None)
        if not (board.shifts or self._told or story.plays_on) and story.objection:
            return self._opening(evidence, patient)  # they are still setting up
        if not evidence.unreadable.any():
            return story
        # Nobody is accused on a view with gaps in it, and a push counts once its new tile shows.
        blurred = any(isinstance(m, Shift) and evidence.unreadable[m.arrow.cells[0]] for m in story.moves)
        if blurred and patient:
            story = Story(mover_seen=False, slides=True, objection=Event("question"))
        advice: Event | None
        if evidence.slid:
            advice = _advice("mid-shift", line=str(evidence.slid))
        elif evidence.bare:
            advice = _advice("not-laid-out", count=len(evidence.bare))
        else:
            advice = (
                _advice("covered") if story.objection or story.unseen or evidence.hidden.sum() > 12 else None
            )
        making_do = not patient and not evidence.slid and evidence.unreadable.sum() <= MOST_MISFITS
        if making_do and story.objection:
            story = replace(story, objection=Event("question"))
        return replace(story, whole=making_do, advice=advice)

    def _opening(self, evidence: Evidence, patient: bool) -> Story:
        waiting = Story(whole=False, mover_seen=False, objection=Event("question"))
        if evidence.slid:
            return replace(waiting, advice=_advice("mid-shift", line=str(evidence.slid)))
        if evidence.bare or (evidence.hidden.any() and patient):
            return replace(waiting, advice=_advice("covered"))
        pawns = evidence.pawns
        if self._told:
            pawns = {c: evidence.likeliest(c) for c in self._told if evidence.pawn_odds(c).max() > TRACE}
        missing = [colour for colour in self._told if colour not in pawns]
        if missing and patient:
            return replace(waiting, advice=_advice("pawn-missing", player=missing[0]))
        if len(pawns) + len(missing) < (1 if self._told else 2):
            return replace(waiting, advice=_advice("no-pawns"))
        pawns |= {colour: evidence.homes.get(colour, CORNERS[0]) for colour in missing}
        self._memory = Memory()
        self._memory.unplaced.update(missing)
        return Story((Begin(Board.set_out(Maze.of(evidence.shapes, pawns), evidence.homes, self._told)),))

    def _story(self, board: Board, slide: Slide, evidence: Evidence) -> Story:
        odds = {colour: self._memory.pawn_odds(slide.maze, evidence, colour) for colour in board.maze.pawns}
        seen = self._sightings(board, slide, odds, evidence)
        telling = self._excused(best_telling(board, slide.pushes, seen), seen, odds, evidence)
        # A pawn is only out of place if it has plainly left one cell and plainly stands on another.
        for colour in telling.astray(seen):
            there, here = (
                odds[colour][seen[colour]],
                odds[colour][slide.maze.pawns[colour] if telling.left else telling.board.maze.pawns[colour]],
            )
            if there < 2 * SEEN or there - here < LEFT_BEHIND:
                del seen[colour]
        story = Story(
            moves=telling.moves,
            slides=bool(slide.pushes),
            plays_on=any(isinstance(move, Shift) for move in telling.moves),
            unseen=frozenset(board.maze.pawns.keys() - seen.keys()),
            mover_seen=not telling.board.turn or telling.board.turn.player in seen,
        )
        shown = {cell: evidence.shapes[cell[0]][cell[1]] for cell in slide.misfits}
        lying = (slide.maze if telling.left else telling.board.maze).placed(seen)
        board = telling.board
        if (
            len(shown) > MOST_MISFITS
            or len(telling.left) > 1
            or (len(slide.pushes) > 1 and (shown or telling.astray(seen)))
        ):
            whole = lying.relaid(
                {cell: evidence.shapes[cell[0]][cell[1]] for cell in evidence_misfits(lying, evidence)}
            )
            lost = len(shown) > MOST_MISFITS
            accept = Accept(
                replace(whole, spare=replace(whole.spare, sides=""), closed_arrow=None), board.next, lost
            )
            return Story(objection=Event("question"), accept=(accept,), slides=story.slides, mover_seen=False)
        if telling.left:
            arrow = telling.left[0][0]
            foul = Event(
                "foul", rule="reversal", player=board.next, arrow=arrow.value, back=arrow.opposite.value
            )
            return replace(story, objection=foul, accept=(Accept(lying, board.after(board.next)),))
        if self._turned(lying, shown, evidence):
            cell, player = slide.misfits[0], board.turn.player if board.turn else board.next
            facts = {"cells": [list(c) for c in shown], "cell": list(cell), "tile": lying.tiles[cell].sides}
            foul = Event("foul", rule="tile-turned", player=player, **facts)
            return replace(story, objection=foul, accept=(Accept(_swapped(lying, shown), board.next),))
        if astray := telling.astray(seen):
            return self._pawn_foul(story, board, lying, astray)
        return story

    def _sightings(
        self, board: Board, slide: Slide, odds: dict[str, Any], evidence: Evidence
    ) -> dict[str, Cell]:
        """Where each pawn stands. One that is lifted, fallen or hidden is left out."""
        seen = {}
        for colour, expected in slide.maze.pawns.items():
            here = odds[colour]
            likeliest = [CELLS[i] for i in np.argsort(-here, axis=None)[:3]]
            best = here[likeliest[0]]
            if here[expected] >= max(best - STAYS, TRACE):
                seen[colour] = expected
                continue
            gone = here[expected] < GONE and not evidence.hidden[expected]
            cells = [cell for cell in likeliest if here[cell] >= max(best - STAYS, TRACE if gone else 0)]
            if slide.pushes and gone and best < 2 * SEEN:
                cells.insert(0, slide.pushes[-1][0].cells[0])  # it was pushed off the edge, and waits there
            lawful = (
                c for c in cells if not best_telling(board, slide.pushes, {colour: c}).astray({colour: c})
            )
            if cell := next(lawful, likeliest[0] if best > 0 else None):
                seen[colour] = cell
        return seen

    def _excused(self, telling: Telling, seen: Seen, odds: dict[str, Any], evidence: Evidence) -> Telling:
        """Add whatever corrections clear a pawn that seems out of place."""
        for colour in [] if telling.left else telling.astray(seen):
            board, to = telling.board, seen[colour]
            turn, origin = board.open_turn, board.may_walk_from(colour)
            if odds[colour][to] < 0:
                continue
            if origin and (door := self._overlooked_door(board.maze, origin, to, evidence)):
                telling = telling.then(Relay(door), Walk(colour, to))
            elif (
                turn and _could_be_their_turn(board, colour, to) and self._mover_in_doubt(board, colour, seen)
            ):
                telling = telling.then(
                    Reseat(colour, frozenset(board.seats) - frozenset(seen)), Walk(colour, to)
                )
            elif colour in self._memory.unplaced and not origin:
                telling = telling.then(MovePawn(colour, to))
        return telling

    def _mover_in_doubt(self, board: Board, walker: str, seen: Seen) -> bool:
        turn = board.open_turn
        assert turn
        has_left = turn.player not in seen and turn.player in self._memory.unplaced
        return (
            turn.player not in board.proven
            or walker in board.resting
            or (walker == board.next and (turn.extra or has_left))
        )

    def _overlooked_door(self, maze: Maze, origin: Cell, to: Cell, evidence: Evidence) -> dict[Cell, str]:
        """A side that was never firmly seen closed, and that would make this walk legal."""
        for cell, tile in maze.tiles.items():
            closed = self._memory.support(tile) - evidence.sides[cell]
            for side, firmness in zip(SIDES, closed, strict=True):
                if side not in tile.sides and firmness < FIRM / 2 and tile not in self._memory.misread_as:
                    door = {cell: "".join(s for s in SIDES if s in tile.sides + side)}
                    if to in maze.relaid(door).reach(origin):
                        return door
        return {}

    def _turned(self, maze: Maze, shown: dict[Cell, str], evidence: Evidence) -> bool:
        """Whether these tiles were turned or swapped, and not just misread now or earlier."""
        flips = 0
        for cell, sides in shown.items():
            tile = maze.tiles[cell]
            differs = np.array([(side in sides) != (side in tile.sides) for side in SIDES])
            if (
                min(self._memory.support(tile)[differs]) < FIRM
                or min(abs(evidence.sides[cell][differs])) < SURE / 2
            ):
                return False
            flips += int(differs.sum())
        had = Counter(min(rotations(t.sides)) for t in (maze.spare, *(maze.tiles[cell] for cell in shown)))
        return flips >= 2 and not Counter(min(rotations(sides)) for sides in shown.values()) - had

    def _pawn_foul(self, story: Story, board: Board, lying: Maze, astray: list[str]) -> Story:
        colour = astray[0]
        to, origin = lying.pawns[colour], board.may_walk_from(colour)
        accept: tuple[Action, ...] = (Accept(lying, board.next),)
        if set(astray) <= board.order.keys() and all(board.order[c] == lying.pawns[c] for c in astray):
            return replace(story, whole=False, objection=Event("question"))  # half way through a swap
        if len(astray) == 1 and _could_be_their_turn(board, colour, to):
            accept = Reseat(colour, cause="accepted"), Walk(colour, to)
        back = board.order.get(colour) or origin or board.maze.pawns[colour]
        facts = {"player": colour, "pawn": colour, "cell": list(to), "back": list(back)}
        return replace(
            story,
            objection=Event("foul", rule="no-path" if origin else "out-of-turn", **facts),
            accept=accept,
        )

    def learn(self, state: Play[Any], evidence: Evidence) -> list[Action]:
        board, memory = state.board, self._memory
        assert board
        maze = board.maze
        for colour, cell in maze.pawns.items():
            if memory.pawn_odds(maze, evidence, colour)[cell] >= TRACE:
                memory.unplaced.discard(colour)
            elif board.may_walk_from(colour) or (colour != board.next and self._just_moved(board, colour)):
                memory.unplaced.add(colour)
        memory.learn_pawns(maze, evidence)
        lessons: list[Action] = [Relay(misread)] if (misread := memory.learn_tiles(maze, evidence)) else []
        if not self._told and not evidence.unreadable.any():
            for colour in sorted(set(COLOURS) - maze.pawns.keys()):
                cell = evidence.likeliest(colour)
                if cell in CORNERS and evidence.pawn_odds(colour)[cell] > NEWCOMER:
                    joined = Board.set_out(maze.placed({colour: cell}), evidence.homes)
                    return [*lessons, MovePawn(colour, cell) if board.shifts else Begin(joined)]
        self._shifts = board.shifts
        return lessons

    def _just_moved(self, board: Board, colour: str) -> bool:
        """Whether this pawn's turn has ended since the last view."""
        return (
            board.shifts != self._shifts
            and board.turn is not None
            and board.after(colour) == board.turn.player
        )

    _shifts = 0

    def corrected(self, before: Play[Any], after: Play[Any], evidence: Evidence) -> None:
        if before.board and after.board:
            self._memory.hold_to(before.board.maze, after.board.maze, evidence)


def evidence_misfits(maze: Maze, evidence: Evidence) -> list[Cell]:
    return [
        c
        for c, tile in maze.tiles.items()
        if not evidence.unreadable[c] and evidence.shapes[c[0]][c[1]] != tile.sides
    ]


def _could_be_their_turn(board: Board, colour: str, to: Cell) -> bool:
    """The camera cannot see whose hand shifts: the mover has not walked, and this pawn could have."""
    turn, maze = board.open_turn, board.maze
    idle = turn is not None and turn.player != colour and maze.pawns[turn.player] == turn.origin
    return idle and to in maze.reach(maze.pawns[colour])


def _swapped(maze: Maze, shown: dict[Cell, str]) -> Maze:
    """The maze as it lies. A tile whose shape has gone elsewhere takes its id with it."""
    loose = [*(maze.tiles[cell] for cell in shown), maze.spare]
    tiles = dict(maze.tiles)
    for cell, sides in shown.items():
        fitting = [tile for tile in loose if sides in rotations(tile.sides)] or loose
        tile = maze.tiles[cell] if maze.tiles[cell] in fitting else fitting[0]
        loose.remove(tile)
        tiles[cell] = replace(tile, sides=sides)
    return replace(maze, tiles=tiles, spare=loose[0])
