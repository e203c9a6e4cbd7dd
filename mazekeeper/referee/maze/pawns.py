"""Following all the pawns from one accepted view to the next."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from common.arrays import Array
from engine.maze import COLOURS, CORNERS, Cell, Maze
from engine.maze.board import Board
from mazekeeper.referee.maze.order import Order
from mazekeeper.referee.maze.pawn_likelihood import PawnLikelihood, PawnMemory
from mazekeeper.referee.maze.pawn_tracks import EVERY, Leg, PawnTrack, legs
from mazekeeper.referee.maze.rivals import Rivals
from mazekeeper.referee.maze.tiles import TILES, Fits
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence

PLAYERS_WORD = 2 * P.strongest + P.to_revise  # more than any one view can say against it


class Pawns:
    def __init__(self, saved: bool = True) -> None:
        """Unless their places were `saved`, those are known only from the first view."""
        self._saved = saved
        self.memory = PawnMemory()
        self._tracks: dict[str, PawnTrack] = {}
        self.misread_on: dict[str, int] = {}  # the tile on which a corrected pawn still seems to stand
        self.rivals = Rivals()
        self.order = Order()
        self._sent: dict[int, Mapping[str, Cell | None]] = {}  # the latest order, by the shifts before it

    @property
    def ever_seen(self) -> bool:
        return bool(self._tracks)

    def followed(
        self, board: Board, onwards: Sequence[Leg], fits: Fits
    ) -> tuple[dict[str, PawnTrack], PawnLikelihood]:
        """The tracks, if this view is of the board after these further legs."""
        route = [*self._route(board), *onwards]
        maze, mistakes = route[-1].maze, np.zeros((len(COLOURS), TILES), bool)
        for colour, tile in self.misread_on.items():
            mistakes[COLOURS.index(colour), tile] = self.is_misread(colour, maze, fits.evidence)
        likelihood = self.memory.likelihood(maze, fits).overruled(mistakes)

        tracks, rest, walkers = {}, likelihood, {colour for leg in route for colour in leg.walkers}
        for colour in sorted(maze.pawns, key=walkers.__contains__, reverse=True):
            track = self._tracks.get(colour) or _placed(colour, route[0])
            since = min(track.leg.shifts, board.shifts)  # one that the players have placed may be further on
            tracks[colour] = track.followed([leg for leg in route if leg.shifts >= since], rest)
            origin, goal = (
                track.likeliest(self.memory.standing),
                tracks[colour].likeliest(likelihood.standing),
            )
            rest = rest.without(origin, goal) if colour in walkers and origin != goal else rest
        return {colour: tracks[colour] for colour in maze.pawns}, likelihood

    def learn(self, board: Board, fits: Fits) -> None:
        tracks, likelihood = self.followed(board, (), fits)
        maze, evidence = board.maze, fits.evidence
        self.misread_on = {c: t for c, t in self.misread_on.items() if self.is_misread(c, maze, evidence)}
        for colour in tracks.keys() - self._tracks.keys():
            leg = tracks[colour].leg
            told = (leg.shifts and (self._saved or self._tracks)) or colour in self.misread_on
            tracks[colour] = _placed(colour, leg) if told else _first_seen(colour, leg, likelihood)
        past = self._route(board)[:-1]
        self.order.note(board)
        self._tracks = tracks
        seen = {colour: track.likeliest(likelihood.standing) for colour, track in tracks.items()}
        plainly_on = {c: t for c, t in seen.items() if likelihood.standing[COLOURS.index(c), t] > 2 * P.firm}
        self.rivals.note(board, evidence, plainly_on, self.misread_on, self.memory)
        self.memory.learn(maze, fits, likelihood, tracks.keys() - {c for leg in past for c in leg.walkers})

    def strangers(self, maze: Maze, fits: Fits) -> dict[str, Cell]:
        """Pawns that are not on record, and have plainly just been put down. A picture never is."""
        likelihood = self.memory.likelihood(maze, fits)
        odds = np.where(likelihood.reading > 0, np.minimum(likelihood.arrived, likelihood.standing), 0)
        plain = {c: at.argmax() for c, at in zip(COLOURS, odds, strict=True) if at.max() > 2 * P.firm}
        return {c: cell for c, tile in plain.items() if c not in maze.pawns and (cell := maze.find(tile))}

    def _route(self, board: Board) -> list[Leg]:
        """From the last view that was taken in.

        An order that lapsed at a push may have been carried out unseen. One that is done, or undone, allows
        only the place on record.
        """
        settled = {c: cell for c, cell in board.maze.pawns.items() if c in self._sent.get(board.shifts, {})}
        if order := board.order or settled:
            self._sent = {board.shifts: order}
        since = min((track.leg.shifts for track in self._tracks.values()), default=board.shifts)
        route = legs(board, since, self.order.unsure)
        return [replace(leg, order=self._sent.get(leg.shifts, {})) for leg in route]

    def is_misread(self, colour: str, maze: Maze, evidence: Evidence) -> bool:
        """Whether the camera makes the mistake that the players have corrected, or may be making it."""
        tile = self.misread_on.get(colour)
        if tile is None or not (cell := maze.find(tile)) or maze.pawns.get(colour) == cell:
            return False
        return bool(evidence.likeliest(colour) == cell or evidence.unreadable[cell])

    def gone_back(self, board: Board) -> None:
        """A corrected pawn is wherever the record now has it."""
        self.rivals = Rivals()
        self.place(board, self.misread_on.keys() & self._tracks.keys() & board.maze.pawns.keys())

    def place(self, board: Board, colours: Iterable[str]) -> None:
        """Follow these afresh, from where the record has them."""
        for colour in colours:
            self._tracks[colour] = _placed(colour, legs(board, board.shifts)[-1])
            self.memory.seen_on[COLOURS.index(colour), board.maze.under(colour).id] = True

    def supposing(self, before: Board, accepted: Board) -> Self:
        """A copy, in which a pawn that has strayed is no longer followed from where it should be."""
        supposed, was, now = copy(self), before.maze.pawns, accepted.maze.pawns
        strayed = (colour for colour in self._tracks.keys() & now if now[colour] != was.get(colour))
        supposed._tracks = self._tracks | {
            c: _placed(c, legs(accepted, accepted.shifts)[-1]) for c in strayed
        }
        return supposed

    def hold_to(self, before: Board, after: Board, evidence: Evidence) -> None:
        """The players have said where the pawns are. That a newcomer is at home is only a guess."""
        for colour, cell in after.maze.pawns.items():
            if before.maze.pawns.get(colour, after.homes[colour]) != cell:
                self.misread_on[colour] = after.maze.tiles[evidence.likeliest(colour)].id
                self.place(after, [colour])


def _placed(colour: str, leg: Leg, doubt: float | Array = PLAYERS_WORD) -> PawnTrack:
    return PawnTrack.begun(colour, leg, np.where(leg.maze.under(colour).id == EVERY, 0, -doubt))


def _first_seen(colour: str, leg: Leg, likelihood: PawnLikelihood) -> PawnTrack:
    """The first view may have been wrong. A picture that looked more like the pawn must not win at once."""
    maze, looks = leg.maze, likelihood.standing[COLOURS.index(colour)]
    doubt = abs(looks[maze.under(colour).id] - looks).clip(None, P.firm)
    if set(maze.pawns.values()) <= set(CORNERS):
        doubt += P.walk * ~np.isin(EVERY, [maze.tiles[corner].id for corner in CORNERS])
    return _placed(colour, leg, doubt)
