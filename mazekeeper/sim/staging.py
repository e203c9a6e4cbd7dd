"""Classic games with staged slips and fouls, filmed together with their truth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from engine.core.chance import Chance
from engine.maze import CELLS, COLOURS, CORNERS, FIXED, LOOSE, USUAL_HOMES, Arrow, Cell, Maze, rotations
from mazekeeper.art import doodles
from mazekeeper.art.toys import toys
from mazekeeper.sim.gestures import Film, Gestures
from mazekeeper.sim.habits import roughened
from mazekeeper.sim.light import FILTERS
from mazekeeper.sim.tabletop import Room, Tabletop, centre

FOULS = ("reversal", "no-path", "out-of-turn", "tile-turned")
SLIPS = (
    *("half-push", "second-thoughts", "hover", "blocked", "bump", "quarter-turn"),
    *("lamp", "refocus", "lifted", "fallen", "takeback", "hurry", "hurry", "hurry"),
)
FOUL_STANDS = 3.5


@dataclass(frozen=True)
class Plan:
    seed: int
    turns: int = 20
    fouls: int = 2
    slips: int = 7
    size: tuple[int, int] = (1280, 720)
    plain: bool = False  # a homely box, square on, in good light
    habits: frozenset[str] = frozenset()  # some of habits.HABITS


class Layout(TypedDict):
    corners: list[list[float]]
    tiles: list[list[str]]
    pawns: dict[str, list[int]]
    spare: str


class Truth(TypedDict, total=False):
    """What really happened, as it is saved beside a film."""

    players: list[str]
    start: Layout
    turns: list[dict[str, object]]
    fouls: list[dict[str, object]]
    slips: list[dict[str, object]]
    presses: list[dict[str, object]]
    end: Layout
    seconds: float


class StagedGame:
    """`truth` is whole once `film` has run to its end."""

    def __init__(self, plan: Plan) -> None:
        rng = self._rng = np.random.default_rng([1, plan.seed])
        self.players = [str(colour) for colour in rng.permutation(COLOURS)[: rng.integers(2, 5)]]
        places = CORNERS if rng.random() < 0.75 else CELLS
        pawns = {c: places[i] for c, i in zip(self.players, rng.permutation(len(places)), strict=False)}
        self._habits, dots = plan.habits, None
        if "toys" in plan.habits:  # a toy has no colour but its corner's
            dots = dict(zip(CORNERS, np.roll(USUAL_HOMES, rng.integers(4)).tolist(), strict=True))
            pawns = {colour: corner for corner, colour in dots.items() if colour in self.players}
        odd = not plan.plain and rng.random() < 0.4
        maze = Maze.shuffled(Chance(plan.seed), pawns, (*LOOSE[1:-1], "N", "NESW") if odd else LOOSE)
        room = Room.plain(*plan.size) if plan.plain else Room.random(rng, plan.size)
        table = Tabletop(rng, roughened(rng, room, plan.habits), maze, dots=dots)
        if odd:
            for tile in rng.choice(
                [t.id for c, t in maze.tiles.items() if c not in CORNERS], 20, replace=False
            ):
                table.lay_card(tile, doodles.doodle(rng)) if rng.random() < 0.8 else table.lay_gems(tile, 2)
        self.do = Gestures(table, maze)
        self._leant_on = self._settle_in()
        numbers = rng.permutation(np.arange(1, plan.turns)).tolist()
        self._staged = {
            n: FOULS[(plan.seed * plan.fouls + i) % 4] for i, n in enumerate(numbers[: plan.fouls])
        }
        self._staged |= {n: str(rng.choice(SLIPS)) for n in numbers[plan.fouls :][: plan.slips]}
        self._turns = plan.turns
        self.truth = Truth(players=self.players, start=self._position(), turns=[], fouls=[], slips=[])

    def _settle_in(self) -> set[Cell]:
        """Take up the habits that last all game. Returns the cells on which a hand leaves no room."""
        do, rng, pawns = self.do, self._rng, self.do.table.pawns
        do.filters = [made(rng.spawn(1)[0]) for name, made in FILTERS.items() if name in self._habits]
        if "toys" in self._habits:
            for pawn, toy in zip(pawns.values(), toys(rng, int(rng.integers(1, 8))), strict=False):
                pawn.figure = toy
        if "leaning" in self._habits:
            for place in *CORNERS, *(cell for cell in FIXED if {0, 6} & set(cell)):
                near = {cell for cell in CELLS if abs(np.subtract(cell, place)).max() < 2}
                if near.isdisjoint(do.maze.pawns.values()):
                    do.lean_on(place)
                    return near
        return set()

    @property
    def lying(self) -> Maze | None:
        """The tiles as they are now, and the pawns that stand on them. None while any slide."""
        maze, table = self.do.maze, self.do.table
        cells = {id(table.pieces[tile.id]): cell for cell, tile in maze.tiles.items()}
        pawns = {colour: cells[id(pawn.on)] for colour, pawn in table.pawns.items() if id(pawn.on) in cells}
        return None if self.do.sliding else replace(maze, pawns=pawns)

    def _one_of(self, cells: Iterable[Cell]) -> Cell:
        cells = list(cells)
        free = [cell for cell in cells if cell not in self._leant_on] or cells
        return free[self._rng.integers(len(free))]

    def _position(self) -> Layout:
        corners, maze = self.do.table.camera.grid.corners.round(1).tolist(), self.do.maze
        pawns = {colour: list(cell) for colour, cell in maze.pawns.items()}
        return {"corners": corners, "tiles": maze.rows, "pawns": pawns, "spare": maze.spare.sides}

    def film(self) -> Film:
        do = self.do
        yield from do.wait(1.5)
        for number in range(self._turns):
            staged = self._staged.get(number)
            if staged in SLIPS:
                self.truth["slips"].append({"t": do.t, "slip": staged})
            player = self.players[number % len(self.players)]
            if "pointing" in self._habits:
                do.trace(self.players[(number + 1) % len(self.players)])
            yield from self._before_turn(player, staged)
            yield from self._turn(player, staged, hurried=self._staged.get(number + 1) == "hurry")
        if "pointing" in self._habits:
            yield from do.withdraw(self.players[self._turns % len(self.players)])
        yield from do.wait(1.5)
        self.truth |= {"presses": [], "end": self._position(), "seconds": do.t}

    def _pause(self, who: str, seconds: float = 0) -> Film:
        yield from self.do.withdraw(who)
        yield from self.do.wait(seconds or self._rng.uniform(0.6, 2.2))

    def _foul_stands(self, who: str, rule: str) -> Film:
        yield from self.do.withdraw(who)
        self.truth["fouls"].append({"rule": rule, "from": self.do.t, "until": self.do.t + FOUL_STANDS})
        yield from self.do.wait(FOUL_STANDS)

    def _there_and_back(self, who: str, arrow: Arrow, sides: str, rule: str | None) -> Film:
        do, before = self.do, self.do.maze
        yield from do.push(who, arrow, sides)
        yield from do.carry_round(who)
        yield from self._foul_stands(who, rule) if rule else self._pause(who, 1.5)
        yield from do.push(who, arrow.opposite, before.tiles[arrow.cells[-1]].sides)
        yield from do.carry_round(who)
        do.maze = before
        yield from self._pause(who)

    def _before_turn(self, player: str, staged: str | None) -> Film:
        do, rng, maze = self.do, self._rng, self.do.maze
        # With the tile lying as it did and no walk in between, a reversal would be a take-back.
        walked = staged == "reversal" and self.truth["turns"][-1]["walked"]
        ways = [s for s in rotations(maze.spare.sides) if walked or s != maze.spare.sides]
        if staged == "reversal" and maze.closed_arrow and ways:
            yield from self._there_and_back(player, maze.closed_arrow, str(rng.choice(ways)), "reversal")
        elif staged == "takeback":
            yield from self._there_and_back(player, *self._any_shift(), None)
        elif staged in ("out-of-turn", "reversal"):
            last = self.truth["turns"][-1]["player"]
            colour = str(rng.choice([other for other in self.players if other != last]))
            elsewhere = [cell for cell in CELLS if cell != maze.pawns[colour]]
            yield from do.walk(colour, colour, self._one_of(elsewhere))
            yield from self._foul_stands(colour, "out-of-turn")
            yield from do.walk(colour, colour, maze.pawns[colour])
            yield from self._pause(colour)
        elif staged == "tile-turned":
            free = [
                c
                for c in CELLS
                if c not in FIXED and c not in maze.pawns.values() and maze.tiles[c].sides != "NESW"
            ]
            cell = self._one_of(free)
            sides = maze.tiles[cell].sides
            yield from do.turn_tile(
                player, cell, str(rng.choice([s for s in rotations(sides) if s != sides]))
            )
            yield from self._foul_stands(player, "tile-turned")
            yield from do.turn_tile(player, cell, sides)
            yield from self._pause(player)
        elif staged in ("hover", "lifted", "fallen"):
            if staged == "hover":
                yield from do.reach(player, centre(CELLS[rng.integers(49)]))
                yield from do.wait(rng.uniform(2, 4))
            else:
                yield from (do.lift if staged == "lifted" else do.knock_over)(player, player)
                yield from self._pause(player, 3)
                yield from do.walk(player, player, maze.pawns[player])
            yield from self._pause(player)
        elif staged in ("bump", "quarter-turn", "lamp", "refocus"):
            if staged == "lamp":
                do.switch_lamp()
            elif staged == "refocus":
                yield from do.refocus()
            else:
                do.bump(quarters=int(rng.integers(1, 4)) if staged == "quarter-turn" else 0)
            yield from do.wait(1.5)

    def _any_shift(self) -> tuple[Arrow, str]:
        shifts = [shift for shift in self.do.maze.shifts() if shift[0].cells[0] not in self._leant_on]
        return shifts[self._rng.integers(len(shifts))]

    def _hop(self, player: str, origin: Cell, to: Cell) -> Film:
        """Touch every tile on the way, and now and then let go."""
        maze, at = self.do.maze, origin
        steps = maze.reach(to)
        while steps[at] > 1:
            at = min(maze.neighbours(at), key=steps.__getitem__)
            yield from self.do.walk(player, player, at)
            if self._rng.random() < 0.25:
                yield from self._pause(player)

    def _turn(self, player: str, staged: str | None, hurried: bool) -> Film:
        do, rng = self.do, self._rng
        if "trying" in self._habits and not staged and rng.random() < 0.4:
            yield from self._there_and_back(player, *self._any_shift(), None)
        do.table.blocked = staged == "blocked"
        arrow, sides = self._any_shift()
        yield from do.push(player, arrow, sides, by_halves=staged == "half-push")
        if do.pushed_off() and rng.random() < 0.5:
            self.truth["slips"].append({"t": do.t, "slip": "late-wrap"})
            yield from self._pause(player)
        yield from do.carry_round(player)
        if rng.random() < 0.5:
            yield from do.set_spare_aside(player)
        origin = do.maze.pawns[player]
        reach = list(do.maze.reach(origin))
        to = self._one_of(reach)
        clear = None
        if staged != "hurry" and rng.random() < 0.75:
            yield from do.withdraw(player)
            clear = None if staged == "blocked" else round(do.t - 0.2, 1)
            yield from do.wait(rng.uniform(0.6, 2.2))
        if staged == "no-path" and len(reach) < len(CELLS):
            walled = [cell for cell in CELLS if cell not in reach]
            yield from do.walk(player, player, self._one_of(walled))
            yield from self._foul_stands(player, "no-path")
        elif staged == "second-thoughts":
            yield from do.walk(player, player, self._one_of(reach))
            yield from self._pause(player)
        if "trying" in self._habits:
            yield from self._hop(player, origin, to)
        if to != do.maze.pawns[player]:
            yield from do.walk(player, player, to)
            if "clumsy" in self._habits and rng.random() < 0.15:
                yield from do.knock_over(player, str(rng.choice(self.players)))
        turn = {"player": player, "arrow": arrow.value, "tile": sides, "shift_clear": clear}
        self.truth["turns"].append(turn | {"to": list(to), "walked": to != origin})
        yield from do.withdraw(player, hurried)
        do.table.blocked = False
        yield from do.wait(0 if hurried else rng.uniform(0.6, 2.2))
