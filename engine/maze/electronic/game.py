"""The Electronic game: one rule set for play with a camera, without one, and with one just lost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.actions import DWELLERS, Action, Press, Restate, Sight, TimeUp
from engine.core.chance import Chance
from engine.core.errors import MissionDone, NotHome, NotInThisGame, NotOppositeCorner, ShiftFirst, TooHasty
from engine.core.events import Accepted
from engine.maze import COLOURS, FIXED, Cell, opposite_corner
from engine.maze.board import Board
from engine.maze.electronic import carrying, surprises, visits
from engine.maze.electronic.events import Knocked, Reward, Visited
from engine.maze.electronic.state import (
    DUNGEON,
    OBJECTS,
    ElectronicRules,
    ElectronicState,
    Hands,
)
from engine.maze.electronic.transition import Outcome, State, lacks
from engine.maze.events import CountPutRight, MazeUndone, TileNamed
from engine.maze.game import MazeGame, MazeState, recounted
from engine.maze.moves import Accept, Begin, Obey, Reseat, Shift
from engine.maze.pictures import NameTile, Recognise, laid_anew
from engine.maze.views import MazeView


class SetGems(Action):
    colour: str
    count: int


class ElectronicView(MazeView):
    slots: int
    objects: Sequence[str]
    lairs: Mapping[str, int]
    things: Mapping[int, str]
    wishes: Mapping[str, str]
    chests: Mapping[str, str | None]
    hands: Mapping[str, Hands]
    gems: Mapping[str, int]
    missions: Sequence[str | None]
    delivered: Sequence[str]  # the objects on the pile
    favourite: str | None

    def pictured(self) -> Mapping[int, str]:
        """A card under a pawn may have been picked up."""
        trodden = {self.board.ids[row][column] for row, column in self.pawns.values()} if self.board else ()
        things = {at: it for at, it in self.things.items() if at not in trodden and OBJECTS.count(it) < 2}
        return things | {tile: name for name, tile in self.lairs.items()}

    def dweller_at(self, cell: Cell) -> str | None:
        tile = self.board and self.board.ids[cell[0]][cell[1]]
        return next((name for name, lair in self.lairs.items() if lair == tile), None)


class Electronic(MazeGame[ElectronicState]):
    name = "electronic"
    rules: ElectronicRules

    def __init__(self, rules: ElectronicRules, seed: int, objects: tuple[str, ...] = OBJECTS) -> None:
        self.rules = rules
        self.objects = objects
        self._chance = Chance(seed)

    def start(self) -> State:
        return MazeState(None, ElectronicState(self.objects))

    def tasks(self, state: State) -> dict[str, tuple[int, int]]:
        """A blind book takes the gems that it has given to have gone to two players alike."""
        if not (board := state.board):
            return {"": (state.progress.given // 2, self.rules.slots)}
        starts = {colour: self.rules.start_of(colour, len(board.players)) for colour in board.players}
        return {c: (state.progress.gems.get(c, 0) - had, self.rules.slots - had) for c, had in starts.items()}

    def told(self, state: State, action: Action) -> Outcome | None:
        outcome, progress = Outcome(state, self.rules, self._chance), state.progress
        match action:
            case Press():
                _press(outcome, action)
            case TimeUp():
                _stop_knocking(outcome)
                outcome.write(visit=progress.visit and replace(progress.visit, listening=False))
            case Restate() if progress.knocking:
                _stop_knocking(outcome)
                restated = self.apply(outcome.state, action)
                outcome.state, outcome.events = restated.state, restated.events
            case carrying.Carries(colour, hands):
                carrying.carry(outcome, colour, hands)
            case carrying.TakesGems(colour, tile):
                carrying.take_gems(outcome, colour, tile)
            case carrying.Fetch(colour):
                carrying.fetch(outcome, colour)
            case SetGems(colour, count):
                outcome.set(
                    progress=progress.paid(colour, count - progress.gems.get(colour, 0), self.rules.slots)
                )
                outcome.tell(CountPutRight(colour, gems=outcome.progress.gems[colour]))
            case NameTile(tile, name):
                self._name(outcome, tile, name)
                outcome.tell(TileNamed(tile, name))
            case Recognise(tile, name):
                self._name(outcome, tile, name)
            case _:
                return None
        return outcome

    def _name(self, outcome: Outcome, tile: int, name: str | None) -> None:
        """A tile has one name, and a name is on no more tiles than the box has of it."""
        if name not in (*DWELLERS, DUNGEON, *self.objects, None):
            raise NotInThisGame
        lairs = {who: at for who, at in outcome.progress.lairs.items() if at != tile}
        things = {at: thing for at, thing in outcome.progress.things.items() if at != tile}
        if name in self.objects:
            alike = [at for at, thing in things.items() if thing == name]
            if len(alike) >= self.objects.count(name):
                del things[alike[0]]
            things[tile] = name
        elif name:
            lairs[name] = tile
        outcome.write(lairs=lairs, things=things)

    def moved(self, state: State, move: Action, before: Board | None) -> Outcome:
        outcome, board = Outcome(state, self.rules, self._chance), state.board
        assert board
        if isinstance(move, Begin) or (before and not board.shifts and {*before.players} != {*board.players}):
            outcome.write(gems={})
            for colour in board.players:
                outcome.pay(colour, self.rules.start_of(colour, len(board.players)))
        match move:
            case Begin() if laid_anew(move, before, board):
                outcome.write(lairs={}, things={})
            case Shift() if before:
                _stop_knocking(outcome)
                walk = before.extra_walk if self.rules.pay_for_lapsed else None
                if walk and before.maze.pawns[walk.player] == walk.origin:
                    surprises.overtaken(outcome, walk.player)
                surprises.after_quiet_turn(outcome, seeing=True)
            case Reseat() if before and before.turn and before.turn.extra and self.rules.pay_for_lapsed:
                surprises.overtaken(outcome, before.turn.player)
            case Obey(pawns) if before:
                for colour in pawns:
                    tile = board.maze.under(colour).id
                    if before.order[colour] is None and tile not in outcome.progress.lairs.values():
                        outcome.set(progress=outcome.progress.named(DUNGEON, tile))
            case Accept(lost=True):
                fixed = {board.maze.tiles[cell].id for cell in FIXED}
                lairs = {name: tile for name, tile in state.progress.lairs.items() if tile in fixed}
                outcome.write(lairs=lairs, things={}, hands={})
        return outcome

    def patience(self, state: State) -> float | None:
        progress = state.progress
        waiting = progress.knocking or (progress.visit is not None and progress.visit.listening)
        return self.rules.second_press_seconds if waiting and state.winner is None else None

    def goals(self, state: State, colour: str) -> dict[int, str]:
        assert state.board
        progress, tiles, home = state.progress, state.board.maze.tiles, state.board.homes[colour]
        if not lacks(self.rules, state, colour):
            return self.finish(state.board, colour)
        hands = progress.hands.get(colour)
        owed = [d for d, holder in progress.chests.items() if holder == colour]
        owed += [d for d, wish in progress.wishes.items() if hands and hands.thing == wish]
        goals = {progress.lairs[dweller]: dweller for dweller in owed if dweller in progress.lairs}
        goals |= {tile: thing for tile, thing in progress.things.items() if thing in progress.wishes.values()}
        if colour not in progress.missions:
            goals[tiles[opposite_corner(home)].id] = "mission"
        return goals or {tile: name for name, tile in progress.lairs.items() if name in DWELLERS}

    def view(self, state: State) -> ElectronicView:
        progress = state.progress
        return ElectronicView(
            **vars(super().view(state)),
            slots=self.rules.slots,
            objects=sorted(set(self.objects)),
            lairs=progress.lairs,
            things=progress.things,
            wishes=progress.wishes,
            chests=progress.chests,
            hands=progress.hands,
            gems=progress.gems,
            missions=progress.missions,
            delivered=progress.delivered,
            favourite=progress.favourite,
        )

    def undone(self, later: State, earlier: State) -> MazeUndone:
        gems = recounted(later.progress.gems, earlier.progress.gems)
        return replace(super().undone(later, earlier), gems=gems)


def _stop_knocking(outcome: Outcome) -> None:
    outcome.write(knocking=False, insisting=False)


def _press(outcome: Outcome, press: Press) -> None:
    board, knocked, insisting = outcome.board, outcome.progress.knocking, outcome.progress.insisting
    _stop_knocking(outcome)
    seeing = board is not None and press.sight is not Sight.BLIND
    player = board.turn.player if seeing and board and board.turn else None
    if seeing and board and not player and not press.overruling:
        if press.button in DWELLERS and not board.shifts:
            outcome.tell(Visited(None, press.button))
            visits.introduce(outcome, press.button)
            return
        if press.button not in ("hand", "chest"):
            raise ShiftFirst
    if press.button in DWELLERS:
        visits.visit(outcome, press, player)
        if not seeing:
            surprises.after_quiet_turn(outcome, seeing=False)
    elif press.button in ("hand", "chest"):
        visits.deliver(outcome, press)
    elif press.button == "scroll" and insisting:
        if press.hasty:
            raise TooHasty
        outcome.tell(Accepted("scroll"))
        outcome.win(outcome.rules.winner(player))
    elif press.button == "scroll":
        _mission(outcome, press, player)
    elif press.button == "castle":
        _knock(outcome, press, player, knocked)
    else:
        raise NotInThisGame


def _is_elsewhere(outcome: Outcome, press: Press, player: str | None, opposite: bool) -> bool:
    """Whether the pawn is known not to be at home, or on the corner `opposite` home."""
    if not (outcome.board and player and press.sight is Sight.CLEAR) or press.overruling:
        return False
    home = outcome.board.homes[player]
    return outcome.board.maze.pawns[player] != (opposite_corner(home) if opposite else home)


def _mission(outcome: Outcome, press: Press, player: str | None) -> None:
    missions = outcome.progress.missions
    if (player in missions if player else len(missions) >= len(COLOURS)) and not press.overruling:
        raise MissionDone
    if player and _is_elsewhere(outcome, press, player, opposite=True):
        raise NotOppositeCorner(player=player)
    outcome.tell(Accepted("scroll"))
    outcome.write(missions=(*missions, player))
    outcome.reward(Reward(player, outcome.rules.mission_gems, "mission"))
    if press.sight is Sight.CLEAR:
        outcome.end_turn()


def _knock(outcome: Outcome, press: Press, player: str | None, knocked: bool) -> None:
    away = outcome.rules.must_go_home(player) and _is_elsewhere(outcome, press, player, opposite=False)
    if away and not knocked:
        raise NotHome(player=player)
    outcome.tell(Accepted("castle"))
    short = _short(outcome, player)
    if knocked and not short:
        if press.hasty and not player:
            raise TooHasty
        outcome.win(outcome.rules.winner(player))
    else:
        outcome.tell(Knocked(player, short if player else short or None, knocked or None))
        outcome.write(knocking=True, insisting=knocked)


def _short(outcome: Outcome, player: str | None) -> int:
    """How many gems this key lacks or, if nobody can tell whose it is, the fullest that there could be."""
    progress, rules = outcome.progress, outcome.rules
    if player:
        return lacks(rules, outcome.state, player)
    fullest = max(progress.gems.values() or [rules.start_of(c, len(COLOURS)) for c in COLOURS])
    return max(rules.slots - fullest - progress.given - progress.bag_gems - progress.dungeon_gems, 0)
