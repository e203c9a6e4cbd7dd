"""The best shift and walk towards some tiles.

Looking ahead, it always begins a shortest way. The others will push too, so of the ways that take two
turns it prefers the one that most pushes could finish.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.maze import Arrow, Cell, Maze
from engine.maze.bitboards import LINES, SPARE, Ways, bit, bits, cells_in
from engine.maze.solver import solve_from

Push = tuple[Arrow, str]
NO_GOAL = -1
FORESIGHT = 4  # turns
WORTH_OF_A_TILE = 2  # ending one tile nearer counts as much as so many more ways to arrive next turn


@dataclass(frozen=True)
class Walking:
    to: Cell
    goal: int  # the tile that it makes for
    turns: int | None  # 1 if it arrives now, or more, were nobody else to shift
    merit: tuple[int, ...]  # the greater, the better

    @property
    def arrives(self) -> bool:
        return self.turns == 1


@dataclass(frozen=True)
class Advice:
    arrow: Arrow
    sides: str  # empty if the spare has not been seen: then it may lie any way round
    walk: Walking

    @property
    def to(self) -> Cell:
        return self.walk.to

    @property
    def arrives(self) -> bool:
        return self.walk.arrives


def _chances(ways: Ways, arrows: Sequence[Arrow], reach: int, goals: int) -> Counter[Cell]:
    """For each cell within reach, how many shifts of the next turn would open a path to a goal."""
    starts: Counter[int] = Counter()
    for arrow, _, after in ways.shifts(arrows):
        joined = after.reach(LINES[arrow].carry_tiles(goals) & ~SPARE)
        starts[LINES[arrow.opposite].carry_pawns(joined) & reach] += 1
    chances: Counter[Cell] = Counter()
    for mask, count in starts.items():
        chances.update(dict.fromkeys(cells_in(mask), count))
    return chances


def _walks(ways: Ways, pawn: Cell, goals: dict[int, int], ahead: Sequence[Arrow]) -> Iterator[Walking]:
    """`goals` has each tile's bit, the most wanted first. It looks `ahead` to pushes at these arrows."""
    reach = ways.reach(bit(pawn))
    room = reach.bit_count()
    for rank, (goal, place) in enumerate(goals.items()):
        if place & reach:
            yield Walking(next(cells_in(place)), goal, 1, (1, -rank, room))
            return
    chances = _chances(ways, ahead, reach, sum(goals.values())) if ahead and goals else Counter()
    places = [(goal, cell) for goal, place in goals.items() for cell in cells_in(place)]
    for to in cells_in(reach):
        away = abs(to[0] - pawn[0]) + abs(to[1] - pawn[1])
        gaps = ((abs(to[0] - r) + abs(to[1] - c), rank, goal) for rank, (goal, (r, c)) in enumerate(places))
        gap, rank, goal = min(gaps, default=(12, 0, next(iter(goals), NO_GOAL)))
        worth = chances[to] - WORTH_OF_A_TILE * gap
        yield Walking(to, goal, 2 if chances[to] else None, (0, bool(chances[to]), worth, -rank, room, away))


def _opening(maze: Maze, goals: Sequence[int], walk: Walking) -> Walking:
    """A walk that could arrive next turn names a goal to which a path would then open."""
    nearest_first = (walk.goal, *goals) if walk.turns == 2 else ()
    opens = (goal for goal in nearest_first if solve_from(maze, [walk.to], [goal], 1))
    return replace(walk, goal=next(opens, walk.goal))


def best_walk(maze: Maze, origin: Cell, goals: Iterable[int], ahead: bool = False) -> Walking:
    """Where to walk, now that the shift is made."""
    places = {goal: bit(maze.find(goal)) for goal in goals}
    walks = _walks(Ways.of(maze), origin, places, maze.open_arrows() if ahead else ())
    best = max(walks, key=lambda walk: walk.merit)
    if ahead and not best.turns and (plan := solve_from(maze, maze.reach(origin), [*places], FORESIGHT - 1)):
        return Walking(plan.start, plan.goal, 1 + len(plan.moves), best.merit)
    return _opening(maze, [*places], best)


def moves(
    maze: Maze, colour: str, goals: Iterable[int], ahead: bool = False, among: Sequence[Push] = ()
) -> list[Advice]:
    """Every legal shift, or those `among` these, with its best walk, the best first."""
    places = {goal: bit(maze.find(goal)) for goal in goals}
    options = []
    arrows = dict(among) or maze.open_arrows()
    for arrow, sides, ways in Ways.of(maze).shifts(arrows):
        if among and (arrow, sides) not in among:
            continue
        carried = {goal: LINES[arrow].carry_tiles(place) for goal, place in places.items()}
        following = maze.pushed(arrow, sides).open_arrows() if ahead else ()
        walks = _walks(ways, arrow.carries(maze.pawns[colour]), carried, following)
        options.append(Advice(arrow, sides, max(walks, key=lambda walk: walk.merit)))
    return sorted(options, key=lambda advice: advice.walk.merit, reverse=True)


def advise(maze: Maze, colour: str, goals: Sequence[int], ahead: bool = False) -> Advice:
    """A move that reaches a goal if any does, earlier goals first; else the one that ends nearest.

    Looking `ahead`, it begins a shortest way. With no goals, it is the one that opens most of the maze.
    """
    best = moves(maze, colour, goals, ahead)[0]
    if ahead and not best.walk.turns and (plan := solve_from(maze, [maze.pawns[colour]], goals, FORESIGHT)):
        arrow, sides, to = plan.moves[0]
        return Advice(arrow, sides, Walking(to, plan.goal, len(plan.moves), best.walk.merit))
    return replace(best, walk=_opening(maze.pushed(best.arrow, best.sides), goals, best.walk))


def elbow_room(maze: Maze, colour: str) -> int:
    """How many tiles a player could get to in their next turn."""
    ways, pawn, tiles = Ways.of(maze), bits([maze.pawns[colour]]), 0
    for arrow, _, after in ways.shifts(maze.open_arrows()):
        tiles |= LINES[arrow.opposite].carry_tiles(after.reach(LINES[arrow].carry_pawns(pawn)))
    return tiles.bit_count()
