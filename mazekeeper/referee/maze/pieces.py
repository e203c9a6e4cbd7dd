"""Any piece is a pawn. With a toy among them, each is known by its look and goes by its corner's colour."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from engine.maze import COLOURS, CORNERS, Cell, Maze
from engine.maze.board import Board
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.maze.evidence import Evidence, with_neighbours
from vision.maze.pieces import Figures, Look, Naming, at_corners, by_look, figures, look_alike


def as_set_out(evidence: Evidence, told: Collection[str]) -> Figures | None:
    """If it is known who plays, a corner with a piece on it is likely to have one of their colours."""
    if not (seen := figures(evidence, 4)) or not told:
        return seen
    unplayed = (seen.odds > P.to_revise)[..., None] & ~np.isin(COLOURS, [*told])
    return replace(seen, dots=seen.dots - 3 * seen.odds.clip(0, P.firm)[..., None] * unplayed)


def _out(evidence: Evidence) -> set[str]:
    """The plain pawns that show away from the corners."""
    return {c for c in COLOURS if evidence.odds_of(c).max() > P.firm and evidence.likeliest(c) not in CORNERS}


def toys_at_home(evidence: Evidence, told: Collection[str], seen: Figures | None = None) -> dict[str, Cell]:
    """The pieces on the players' corners. Empty if they are plain pawns, and no two of one colour."""
    if not (seen := seen or as_set_out(evidence, told)):
        return {}
    homes, sureness, colours = seen.naming.colours, seen.naming.lead, told or COLOURS
    # If a corner's pawn is plainly out on the board, what shows there is a finger or, if faint, the dot.
    out, doubtful = _out(evidence), (evidence.hand_nearby > 1 / 3) | (seen.odds < P.firm)
    empty = [at for at in CORNERS if doubtful[at] and (homes[at] in out or out >= {*colours})]
    clear = [at for at in CORNERS if not (evidence.unclear[at] or at in empty)]
    taken = [corner for corner in clear if seen.odds[corner] > P.to_revise]
    odds = {corner: evidence.pawn_odds[corner].clip(0) for corner in taken}
    paints = {at: COLOURS[odds[at].argmax()] for at in taken if odds[at].max() > P.to_revise}
    strays = {at for at, paint in paints.items() if paint != homes[at] and sureness > P.to_revise}
    at_home = {homes[corner]: corner for corner in taken if homes[corner] in colours}
    enough = len({*paints.values()} & {*colours}) >= len(paints.keys() & at_home.values())
    plain = all(seen.plain[at] + odds[at].max() * (at not in strays) > P.tie for at in taken)
    # Among toys, a fainter one will do where a player is known to begin.
    expected = [at for at in clear if homes[at] in told and seen.odds[at] > 0]
    return {} if enough and plain else at_home | {homes[corner]: corner for corner in expected}


def _has_left(evidence: Evidence, colour: str, home: Cell) -> bool:
    odds = evidence.odds_of(colour) * ~evidence.unclear
    return bool(odds[home] < 0 and odds.max() > at_corners(odds).max(initial=0) + P.to_revise)


class Pieces:
    def __init__(
        self, looks: Mapping[str, tuple[float, ...]] | None = None, set_out: Figures | None = None
    ) -> None:
        """Plain pawns have no `looks`. `set_out` is the first view."""
        self._set_out = set_out
        self.naming = set_out.naming if set_out else None  # by which the looks go
        self._dots_shown: Naming | None = None  # the same, with what has shown since
        self.first_looks = {colour: look for colour, look in (looks or {}).items() if colour in COLOURS}
        self._looks: dict[str, Look] = {colour: np.array(look) for colour, look in self.first_looks.items()}
        self._latest: tuple[Evidence, Evidence] | None = None

    def meet(self, evidence: Evidence, pawns: Mapping[str, Cell]) -> None:
        """Learn the looks of the pieces that stand here."""
        if pawns and (seen := figures(evidence, 4)):
            self._take({colour: seen.looks[cell] for colour, cell in pawns.items()})

    def guess(self, evidence: Evidence, told: Collection[str]) -> dict[str, Cell]:
        """The corners of players whose toys do not show. Until they do, they look like whatever is there."""
        if not (self._looks and self.naming and (seen := figures(evidence, 4))):
            return {}
        unseen = {*told} - self._looks.keys() - _out(evidence)
        homes = {colour: at for at, colour in self.naming.colours.items() if colour in unseen}
        self._looks |= {colour: seen.looks[at] for colour, at in homes.items()}
        return homes

    def _take(self, looks: Mapping[str, Look]) -> None:
        self._looks |= looks
        self.first_looks |= {colour: tuple(look.round(2).tolist()) for colour, look in looks.items()}
        self._latest = None

    def misnamed(self, evidence: Evidence, board: Board) -> dict[str, Cell]:
        """The true homes of toys that the board has on one another's. A dot shows once its toy has left."""
        if not (self._looks and self.naming and (now := figures(evidence))):
            return {}
        at_home = {c for c in self._looks.keys() & board.maze.pawns if board.maze.pawns[c] == board.homes[c]}
        vacated = {board.homes[c] for c in at_home if _has_left(self.in_view(evidence), c, board.homes[c])}
        left = np.array([corner in vacated for corner in CORNERS])
        bare = left | at_corners(~evidence.unclear & (now.odds < 0) & (now.dots.max(-1) > P.firm))
        dots = np.where(bare[:, None], now.naming.dots, (self._dots_shown or self.naming).dots)
        shown = self._dots_shown = Naming(dots)
        if (turn := board.open_turn) and turn.player in at_home:  # a toy that sets out is likely the mover's
            shown = Naming(dots + 2 * P.firm * np.outer(left, np.equal(COLOURS, turn.player)))
        old, new = self.naming.colours, shown.colours
        renamed = {new[at]: old[at] for at in CORNERS if new[at] != old[at]}
        if shown.odds_of(new) - shown.odds_of(old) > P.to_revise and renamed.keys() <= at_home:
            self.naming = shown
            self._take({colour: self._looks[was] for colour, was in renamed.items()})
        # An undo takes the board's homes back, but not the names.
        homes = {c: at for at, c in self.naming.colours.items() if c in at_home and board.homes[c] != at}
        return homes if {*homes.values()} == {board.homes[colour] for colour in homes} else {}

    def unmask(self, evidence: Evidence, board: Board) -> None:
        """A toy may pass for a plain pawn while it stands on its dot. It is found out when it walks."""
        seen, homes = self._set_out, {colour: board.homes[colour] for colour in board.maze.pawns}
        if self._looks or not seen or not all(seen.odds[corner] > 0 for corner in homes.values()):
            return
        gone = (c for c, at in board.maze.pawns.items() if not (c in evidence.pawns or evidence.unclear[at]))
        lost = [colour for colour in gone if seen.plain[homes[colour]] < 0]
        looks = {colour: seen.looks[corner] for colour, corner in homes.items()}
        if any((by_look(evidence, looks).odds_of(c) * ~evidence.shaded).max() > P.to_revise for c in lost):
            self.naming = None  # they keep the names that they have
            self._take(looks)

    def newcomers(self, evidence: Evidence, maze: Maze) -> dict[str, Cell]:
        """The pieces that plainly stand on corners, and are nobody's yet."""
        clear = [corner for corner in CORNERS if not with_neighbours(evidence.unreadable)[corner]]
        found = {c: evidence.likeliest(c) for c in COLOURS if evidence.odds_of(c).max() > P.firm}
        if self._looks and (seen := figures(evidence)):
            all_seen = all(self.in_view(evidence).odds_of(c)[at] > 0 for c, at in maze.pawns.items())
            taken = [at for at in clear if seen.odds[at] > P.firm and at not in maze.pawns.values()]
            found = {seen.naming.colours[at]: at for at in taken if all_seen}
        return {colour: at for colour, at in found.items() if at in clear and colour not in maze.pawns}

    def alike(self) -> list[tuple[str, str]]:
        pairs = combinations(self.first_looks, 2)
        return [(a, b) for a, b in pairs if look_alike(self._looks[a], self._looks[b])]

    def in_view(self, evidence: Evidence) -> Evidence:
        if self._looks and not (self._latest and self._latest[0] is evidence):
            self._latest = evidence, by_look(evidence, self._looks)
        return self._latest[1] if self._latest else evidence

    def learn(self, evidence: Evidence, maze: Maze) -> None:
        """A piece shows other sides of itself, in other light, as it moves."""
        if self._looks and (seen := figures(evidence)):
            cells = list(maze.pawns.values())
            for colour, cell in maze.pawns.items():
                if cells.count(cell) > 1 or evidence.shaded[cell] or seen.odds[cell] <= 0:
                    continue
                if colour in self.first_looks:
                    look = self._looks[colour]
                    self._looks[colour] = look + P.learning * (seen.looks[cell] - look)
                else:
                    self.meet(evidence, {colour: cell})
