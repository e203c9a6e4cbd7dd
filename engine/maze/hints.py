"""The best shift and walk towards some tiles: exact for this turn, and looking on to the next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.maze import Arrow, Cell, Maze
from engine.maze.bitboards import LINES, SPARE, Ways, bit, bits, cells_in

Push = tuple[Arrow, str]
NO_GOAL = -1
WORTH_OF_A_TILE = 2  # ending one tile nearer counts as much as so many more ways to arrive next turn


@dataclass(frozen=True)
class Walking:
    to: Cell
    goal: int  # the tile that it makes for
    turns: int | None  # 1 if it arrives now, 2 if it could next turn were nobody else to shift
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


def _chances(ways: Ways, reach: int, goals: int) -> Counter[Cell]:
    """For each cell within reach, how many shifts of the next turn would open a path to a goal."""
    starts: Counter[int] = Counter()
    for arrow, _, after in ways.shifts():
        joined = after.reach(LINES[arrow].carry_tiles(goals) & ~SPARE)
        starts[LINES[arrow.opposite].carry_pawns(joined) & reach] += 1
    chances: Counter[Cell] = Counter()
    for mask, count in starts.items():
        chances.update(dict.fromkeys(cells_in(mask), count))
    return chances


def _walks(ways: Ways, pawn: Cell, goals: dict[int, int], ahead: bool) -> Iterator[Walking]:
    """`goals` has each tile's bit, the most wanted first."""
    reach = ways.reach(bit(pawn))
    room = reach.bit_count()
    for rank, (goal, place) in enumerate(goals.items()):
        if place & reach:
            yield Walking(next(cells_in(place)), goal, 1, (1, -rank, room))
            return
    chances = _chances(ways, reach, sum(goals.values())) if ahead and goals else Counter()
    places = [(goal, cell) for goal, place in goals.items() for cell in cells_in(place)]
    for to in cells_in(reach):
        away = abs(to[0] - pawn[0]) + abs(to[1] - pawn[1])
        gaps = ((abs(to[0] - r) + abs(to[1] - c), rank, goal) for rank, (goal, (r, c)) in enumerate(places))
        gap, rank, goal = min(gaps, default=(12, 0, next(iter(goals), NO_GOAL)))
        worth = chances[to] - WORTH_OF_A_TILE * gap
        yield Walking(to, goal, 2 if chances[to] else None, (0, bool(chances[to]), worth, -rank, room, away))


def _opening(ways: Ways, goals: Mapping[int, int], walk: Walking) -> Walking:
    """A walk that could arrive next turn names a goal to which a path would then open."""
    nearest_first = (walk.goal, *goals) if walk.turns == 2 else ()
    opens = (goal for goal in nearest_first if _chances(ways, bit(walk.to), goals[goal]))
    return replace(walk, goal=next(opens, walk.goal))


def best_walk(maze: Maze, origin: Cell, goals: Iterable[int], ahead: bool = False) -> Walking:
    """Where to walk, now that the shift is made."""
    places = {goal: bit(maze.find(goal)) for goal in goals}
    ways = Ways.of(maze)
    return _opening(ways, places, max(_walks(ways, origin, places, ahead), key=lambda walk: walk.merit))


def moves(
    maze: Maze, colour: str, goals: Iterable[int], ahead: bool = False, among: Sequence[Push] = ()
) -> list[Advice]:
    """Every legal shift, or those `among` these, with its best walk, the best first."""
    places = {goal: bit(maze.find(goal)) for goal in goals}
    options = []
    arrows = dict(among) or [arrow for arrow in Arrow if not maze.is_closed(arrow)]
    for arrow, sides, ways in Ways.of(maze).shifts(arrows):
        if among and (arrow, sides) not in among:
            continue
        carried = {goal: LINES[arrow].carry_tiles(place) for goal, place in places.items()}
        walks = _walks(ways, arrow.carries(maze.pawns[colour]), carried, ahead)
        options.append(Advice(arrow, sides, max(walks, key=lambda walk: walk.merit)))
    return sorted(options, key=lambda advice: advice.walk.merit, reverse=True)


def advise(maze: Maze, colour: str, goals: Sequence[int], ahead: bool = False) -> Advice:
    """A move that reaches a goal if any does, earlier goals first; else the one that ends nearest.

    Looking `ahead`, it is the one that leaves most ways to arrive next turn. With no goals, it is
    the one that opens most of the maze.
    """
    best = moves(maze, colour, goals, ahead)[0]
    if best.walk.turns != 2:
        return best
    ways = next(ways for _, sides, ways in Ways.of(maze).shifts([best.arrow]) if sides == best.sides)
    carried = {goal: LINES[best.arrow].carry_tiles(bit(maze.find(goal))) for goal in goals}
    return replace(best, walk=_opening(ways, carried, best.walk))


def elbow_room(maze: Maze, colour: str) -> int:
    """How many tiles a player could get to in their next turn."""
    ways, pawn, tiles = Ways.of(maze), bits([maze.pawns[colour]]), 0
    for arrow, _, after in ways.shifts(a for a in Arrow if not maze.is_closed(a)):
        tiles |= LINES[arrow.opposite].carry_tiles(after.reach(LINES[arrow].carry_pawns(pawn)))
    return tiles.bit_count()
