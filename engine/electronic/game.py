"""The Electronic game: one rule set for play with a camera, without one, and with one just lost."""

from dataclasses import dataclass, replace

from engine.board import Board
from engine.chance import Chance
from engine.electronic import surprises, visits
from engine.electronic.scene import Scene
from engine.electronic.tale import DUNGEON, OBJECTS, ElectronicRules, Hands, Tale, dump_tale, load_tale
from engine.errors import MissionDone, NotHome, NotInThisGame, NotOppositeCorner, ShiftFirst
from engine.game import DWELLERS, Action, Event, Json, Press, Sight, TimeUp
from engine.maze import COLOURS, FIXED, opposite_corner
from engine.moves import Accept, Begin, Obey, Reseat, Shift
from engine.pictures import NameTile, Recognise, laid_anew
from engine.sliding import Play, SlidingGame, won


@dataclass(frozen=True)
class Carries(Action):
    """What the camera now knows of a player's hands; None if it cannot tell."""

    colour: str
    hands: Hands | None


@dataclass(frozen=True)
class TakesGems(Action):
    """The gems that lay on a tile were picked up."""

    colour: str
    tile: int


@dataclass(frozen=True)
class SetGems(Action):
    colour: str
    count: int


class Electronic(SlidingGame[Tale]):
    name = "electronic"

    def __init__(self, rules: ElectronicRules, seed: int, objects: tuple[str, ...] = OBJECTS) -> None:
        self.rules = rules
        self.close_both_ends = rules.close_both_ends
        self.objects = objects
        self._chance = Chance(seed)

    def start(self) -> Play[Tale]:
        return Play(None, Tale(self.objects))

    def told(self, play: Play[Tale], action: Action) -> tuple[Play[Tale], list[Event]] | None:
        scene = Scene(self.rules, self._chance, play.board, play.tale)
        tale = play.tale
        match action:
            case Press():
                return self._press(scene, action)
            case TimeUp():
                scene.note(knocking=False, visit=tale.visit and replace(tale.visit, listening=False))
            case Carries(colour, hands):
                _carry(scene, colour, hands)
            case TakesGems(colour, tile):
                _take_gems(scene, colour, tile)
            case SetGems(colour, count):
                scene.tale = tale.paid(colour, count - tale.gems.get(colour, 0), self.rules.slots)
                scene.tell("corrected", player=colour, gems=scene.tale.gems[colour])
            case NameTile(tile, name):
                self._name(scene, tile, name)
                scene.tell("corrected", tile=tile, name=name)
            case Recognise(tile, name):
                self._name(scene, tile, name)
            case _:
                return None
        return Play(scene.board, scene.tale), scene.events

    def _name(self, scene: Scene, tile: int, name: str | None) -> None:
        """A tile has one name, and a name is on no more tiles than the box has of it."""
        if name not in (*DWELLERS, DUNGEON, *self.objects, None):
            raise NotInThisGame
        lairs = {who: at for who, at in scene.tale.lairs.items() if at != tile}
        things = {at: thing for at, thing in scene.tale.things.items() if at != tile}
        if name in self.objects:
            alike = [at for at, thing in things.items() if thing == name]
            if len(alike) >= self.objects.count(name):
                del things[alike[0]]
            things[tile] = name
        elif name:
            lairs[name] = tile
        scene.note(lairs=lairs, things=things)

    def _press(self, scene: Scene, press: Press) -> tuple[Play[Tale], list[Event]]:
        board, knocked = scene.board, scene.tale.knocking
        scene.note(knocking=False)
        seeing = board is not None and press.sight is not Sight.BLIND
        player = board.turn.player if seeing and board and board.turn else None
        if seeing and board and not player and not press.overruling:
            if press.button in DWELLERS and not board.shifts:
                scene.tell("visit", player=None, button=press.button)
                visits.introduce(scene, press.button)
                return Play(board, scene.tale), scene.events
            if press.button not in ("hand", "chest"):
                raise ShiftFirst
        if press.button in DWELLERS:
            visits.visit(scene, press, player)
            if not seeing:
                surprises.after_quiet_turn(scene, seeing=False)
        elif press.button in ("hand", "chest"):
            visits.deliver(scene, press)
        elif press.button == "scroll":
            _mission(scene, press, player)
        elif press.button == "castle":
            _knock(scene, press, player, knocked)
            if knocked:
                play, events = won(Play(scene.board, scene.tale), player)
                return play, scene.events + events
        else:
            raise NotInThisGame
        return Play(scene.board, scene.tale), scene.events

    def moved(self, play: Play[Tale], move: Action, before: Board | None) -> tuple[Play[Tale], list[Event]]:
        board = play.board
        assert board
        scene = Scene(self.rules, self._chance, board, play.tale)
        match move:
            case Begin():
                scene.note(gems={})
                if laid_anew(move, before, board):
                    scene.note(lairs={}, things={})
                for colour in board.players:
                    scene.pay(colour, self.rules.starting_gems[max(len(board.players), 2) - 2])
            case Shift() if before:
                scene.note(knocking=False)
                if before.order:
                    scene.tell("order-lapsed")
                if before.extra_walk and before.maze.pawns[before.extra_walk[0]] == before.extra_walk[1]:
                    surprises.overtaken(scene, before.extra_walk[0])
                surprises.after_quiet_turn(scene, seeing=True)
            case Reseat() if before and before.turn and before.turn.extra:
                surprises.overtaken(scene, before.turn.player)
            case Obey(pawns) if before:
                scene.tell("order-done")
                for colour in pawns:
                    if (
                        before.order[colour] is None
                        and board.maze.under(colour).id not in scene.tale.lairs.values()
                    ):
                        scene.tale = scene.tale.named(DUNGEON, board.maze.under(colour).id)
            case Accept(lost=True):
                fixed = {board.maze.tiles[cell].id for cell in FIXED}
                lairs = {name: tile for name, tile in scene.tale.lairs.items() if tile in fixed}
                scene.note(lairs=lairs, things={}, hands={})
        return Play(scene.board, scene.tale, play.winner), scene.events

    def patience(self, state: Play[Tale]) -> float | None:
        tale = state.tale
        waiting = tale.knocking or (tale.visit is not None and tale.visit.listening)
        return self.rules.second_press_seconds if waiting and state.winner is None else None

    def goals(self, play: Play[Tale], colour: str) -> dict[int, str]:
        assert play.board
        tale, tiles, home = play.tale, play.board.maze.tiles, play.board.homes[colour]
        if tale.gems.get(colour, 0) >= self.rules.slots:
            return {tiles[home].id: "home"}
        hands = tale.hands.get(colour)
        owed = [d for d, holder in tale.chests.items() if holder == colour]
        owed += [d for d, wish in tale.wishes.items() if hands and hands.thing == wish]
        goals = {tale.lairs[dweller]: dweller for dweller in owed if dweller in tale.lairs}
        goals |= {tile: thing for tile, thing in tale.things.items() if thing in tale.wishes.values()}
        if colour not in tale.missions:
            goals[tiles[opposite_corner(home)].id] = "mission"
        return goals or {tile: name for name, tile in tale.lairs.items() if name in DWELLERS}

    def view_tale(self, tale: Tale) -> Json:
        saved = dump_tale(tale)
        shown = "lairs", "things", "wishes", "chests", "hands", "gems", "missions"
        return {"slots": self.rules.slots, "objects": sorted(set(self.objects))} | {
            k: saved[k] for k in shown
        }

    def dump_tale(self, tale: Tale) -> Json:
        return dump_tale(tale)

    def load_tale(self, saved: Json) -> Tale:
        return load_tale(saved)


def _is_elsewhere(scene: Scene, press: Press, player: str | None, opposite: bool) -> bool:
    """Whether the pawn is known not to be at home, or on the corner `opposite` home."""
    if not (scene.board and player and press.sight is Sight.CLEAR) or press.overruling:
        return False
    home = scene.board.homes[player]
    return scene.board.maze.pawns[player] != (opposite_corner(home) if opposite else home)


def _mission(scene: Scene, press: Press, player: str | None) -> None:
    missions = scene.tale.missions
    if (player in missions if player else len(missions) >= len(COLOURS)) and not press.overruling:
        raise MissionDone
    if player and _is_elsewhere(scene, press, player, opposite=True):
        raise NotOppositeCorner(player=player)
    scene.tell("accepted", button="scroll")
    scene.note(missions=(*missions, player))
    scene.reward(player, scene.rules.mission_gems, "mission")
    if press.sight is Sight.CLEAR:
        scene.end_turn()


def _knock(scene: Scene, press: Press, player: str | None, knocked: bool) -> None:
    if player and not knocked and _is_elsewhere(scene, press, player, opposite=False):
        raise NotHome(player=player)
    scene.tell("accepted", button="castle")
    if not knocked:
        short = scene.rules.slots - scene.tale.gems.get(player, 0) if player else None
        scene.tell("knock", player=player, short=short)
        scene.note(knocking=True)


def _carry(scene: Scene, colour: str, hands: Hands | None) -> None:
    others = {c: held for c, held in scene.tale.hands.items() if c != colour}
    if hands and hands.tile is not None:
        things = dict(scene.tale.things)
        lay_there = things.pop(hands.tile, None)
        hands = replace(hands, thing=hands.thing or lay_there)
        scene.note(things=things)
        scene.tell("picked-up", player=colour, tile=hands.tile, object=hands.thing)
    scene.note(hands={**others, colour: hands} if hands else others)


def _take_gems(scene: Scene, colour: str, tile: int) -> None:
    """The book knows how many gems it had laid in the dungeon; a bag is taken to hold one."""
    tale = scene.tale
    if tale.dungeon_gems and (tale.lairs.get(DUNGEON) == tile or not tale.bag_gems):
        gems = tale.dungeon_gems
        scene.note(dungeon_gems=0)
    else:
        gems = min(tale.bag_gems, 1)
        scene.note(bag_gems=tale.bag_gems - gems)
    if gems:
        scene.tell("gems-taken", player=colour, gems=gems, tile=tile)
        scene.pay(colour, gems)
