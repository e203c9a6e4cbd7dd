"""Extra walks and turns, and what the wizard and the witch get up to."""

from dataclasses import replace

from engine.electronic.scene import Scene
from engine.electronic.tale import DUNGEON, Visit
from engine.maze import Cell
from engine.moves import position

GEM_BAGS = 3
MOST_GEMS_LYING = 9  # so that the pile can always fill every key


def overtaken(scene: Scene, player: str) -> None:
    """An extra walk or turn that the next player overtakes becomes one gem."""
    scene.reward(player, 1, "overtaken")


def _bonus(scene: Scene, at: Visit, kind: str) -> None:
    board = scene.board
    if board and at.player and at.shift != board.shifts:
        overtaken(scene, at.player)
        return
    scene.tell("bonus", player=at.player, dweller=at.dweller, bonus=kind)
    if board and at.player and kind == "walk":
        scene.board = replace(board, extra_walk=(at.player, board.maze.pawns[at.player]))
    elif board and at.player:
        scene.board = replace(board, next=at.player, extra_turn=True)
        if not board.open_turn:
            scene.events.append(position(scene.board, "extra-turn"))


def after_delivery(scene: Scene, at: Visit, draw: str) -> None:
    luck, rules = scene.chance.fraction(draw, "bonus"), scene.rules
    bonus = luck < rules.extra_walk + rules.extra_turn
    if bonus:
        _bonus(scene, at, "walk" if luck < rules.extra_walk else "turn")
    if scene.chance.happens(rules.surprise, draw, "surprise"):
        board = scene.board
        # Pawns are only ordered about while none of them is free to walk.
        still = not at.player or (board is not None and not board.open_turn)
        surprise(scene, seeing=at.player is not None, pawns=still and not bonus)


def after_quiet_turn(scene: Scene, seeing: bool) -> None:
    scene.note(quiet=scene.tale.quiet + 1)
    players = len(scene.board.players) if scene.board else 2
    if scene.rules.surprise and scene.tale.quiet >= scene.rules.lull * players:
        surprise(scene, seeing, pawns=False)


def _pawn_orders(scene: Scene, leader: str, last: str) -> dict[str, dict[str, Cell | None]]:
    assert scene.board
    maze, orders = scene.board.maze, {}
    dungeon = scene.tale.lairs.get(DUNGEON)
    cell = None if dungeon is None else maze.find(dungeon)
    if dungeon is None or cell not in (None, maze.pawns[leader]):
        orders["banish"] = {leader: cell}
    if maze.pawns[leader] != maze.pawns[last]:
        orders["swap"] = {leader: maze.pawns[last], last: maze.pawns[leader]}
    return orders


def surprise(scene: Scene, seeing: bool, pawns: bool) -> None:
    """The wizard helps whoever trails and the witch hinders whoever leads."""
    draw, tale = scene.draw("surprise"), scene.tale
    leader = last = None
    orders: dict[str, dict[str, Cell | None]] = {"banish": {}, "swap": {}} if pawns else {}
    if seeing and scene.board:
        standings = sorted(
            scene.chance.shuffled(scene.board.players, draw), key=lambda c: tale.gems.get(c, 0)
        )
        leader, last = standings[-1], standings[0]
        orders = _pawn_orders(scene, leader, last) if pawns else {}
    kinds = ["help", *orders]
    if not leader or tale.bag_gems + tale.dungeon_gems + GEM_BAGS <= min(MOST_GEMS_LYING, tale.pile):
        kinds += ["bags", "dungeon"]
    if not leader or tale.gems.get(leader, 0):
        kinds.append("steal")
    kind, gems = scene.chance.pick(kinds, draw), scene.chance.pick((1, 2), draw, "gems")
    scene.note(quiet=0)
    match kind:
        case "help":
            scene.tell("order", by="wizard", order=kind, player=last, gems=gems)
            scene.pay(last, gems)
        case "bags":
            scene.tell("order", by="wizard", order=kind, gems=GEM_BAGS)
            scene.note(bag_gems=tale.bag_gems + (GEM_BAGS if leader else 0))
        case "dungeon":
            scene.tell("order", by="wizard", order=kind, gems=gems + 1)
            scene.note(dungeon_gems=tale.dungeon_gems + (gems + 1 if leader else 0))
        case "steal":
            gems = min(gems, tale.gems[leader]) if leader else gems
            scene.tell("order", by="witch", order=kind, player=leader, gems=gems)
            scene.pay(leader, -gems)
        case _:
            scene.tell("order", by="witch", order=kind, player=leader, other=last if kind == "swap" else None)
            if scene.board and leader:
                scene.board = replace(scene.board, order=orders[kind])
