"""Extra walks and turns, and what the wizard and the witch get up to."""

from dataclasses import replace

from engine.maze import Cell
from engine.maze.board import ExtraWalk
from engine.maze.electronic.events import (
    Bonus,
    LayGems,
    MovePawns,
    PayGems,
    Reward,
)
from engine.maze.electronic.state import DUNGEON, Visit
from engine.maze.electronic.transition import Outcome
from engine.maze.moves import position

GEM_BAGS = 3
MOST_GEMS_LYING = 9  # so that the pile can always fill every key


def overtaken(outcome: Outcome, player: str) -> None:
    """An extra walk or turn that the next player overtakes becomes one gem."""
    outcome.reward(Reward(player, 1, "overtaken"))


def _bonus(outcome: Outcome, at: Visit, kind: str) -> None:
    board = outcome.board
    if board and at.player and at.shift != board.shifts:
        overtaken(outcome, at.player)
        return
    outcome.tell(Bonus(at.player, at.dweller, kind))
    if board and at.player and kind == "walk":
        outcome.set(board=replace(board, extra_walk=ExtraWalk(at.player, board.maze.pawns[at.player])))
    elif board and at.player:
        outcome.set(board=(board := replace(board, next=at.player, extra_turn=True)))
        if not board.open_turn:
            outcome.tell(position(board, "extra-turn"))


def after_delivery(outcome: Outcome, at: Visit, draw: str) -> None:
    luck, rules = outcome.chance.fraction(draw, "bonus"), outcome.rules
    bonus = luck < rules.extra_walk + rules.extra_turn
    if bonus:
        _bonus(outcome, at, "walk" if luck < rules.extra_walk else "turn")
    if outcome.chance.happens(rules.surprise, draw, "surprise"):
        board = outcome.board
        # Pawns are only ordered about while none of them is free to walk.
        still = not at.player or (board is not None and not board.open_turn)
        surprise(outcome, seeing=at.player is not None, pawns=still and not bonus)


def after_quiet_turn(outcome: Outcome, seeing: bool) -> None:
    outcome.write(quiet=outcome.progress.quiet + 1)
    players = len(outcome.board.players) if outcome.board else 2
    if outcome.rules.surprise and outcome.progress.quiet >= outcome.rules.lull * players:
        surprise(outcome, seeing, pawns=False)


def _pawn_orders(outcome: Outcome, leader: str, last: str) -> dict[str, dict[str, Cell | None]]:
    assert outcome.board
    maze, orders = outcome.board.maze, {}
    dungeon = outcome.progress.lairs.get(DUNGEON)
    cell = None if dungeon is None else maze.find(dungeon)
    if dungeon is None or cell not in (None, maze.pawns[leader]):
        orders["banish"] = {leader: cell}
    if maze.pawns[leader] != maze.pawns[last]:
        orders["swap"] = {leader: maze.pawns[last], last: maze.pawns[leader]}
    return orders


def surprise(outcome: Outcome, seeing: bool, pawns: bool) -> None:
    """The wizard helps whoever trails and the witch hinders whoever leads."""
    draw, progress = outcome.draw("surprise"), outcome.progress
    leader = last = mover = None
    orders: dict[str, dict[str, Cell | None]] = {"banish": {}, "swap": {}} if pawns else {}
    if seeing and outcome.board:
        standings = sorted(
            outcome.chance.shuffled(outcome.board.players, draw), key=lambda c: progress.gems.get(c, 0)
        )
        leader, last, mover = standings[-1], standings[0], outcome.board.turn and outcome.board.turn.player
        orders = _pawn_orders(outcome, leader, last) if pawns else {}
    kinds = ["help", *orders]
    if not leader or progress.bag_gems + progress.dungeon_gems + GEM_BAGS <= min(
        MOST_GEMS_LYING, progress.pile
    ):
        kinds += ["bags", "dungeon"]
    if not leader or progress.gems.get(leader, 0):
        kinds.append("steal")
    kind, gems = outcome.chance.pick(kinds, draw), outcome.chance.pick((1, 2), draw, "gems")
    outcome.write(quiet=0)
    match kind:
        case "help":
            outcome.tell(PayGems("wizard", kind, gems, last))
            outcome.pay(last, gems)
        case "bags":
            outcome.tell(LayGems("wizard", kind, GEM_BAGS, mover))
            if leader:
                outcome.write(bag_gems=progress.bag_gems + GEM_BAGS)
            else:
                outcome.pay(None, GEM_BAGS)
        case "dungeon":
            outcome.tell(LayGems("wizard", kind, gems + 1, mover))
            if leader:
                outcome.write(dungeon_gems=progress.dungeon_gems + gems + 1)
            else:
                outcome.pay(None, gems + 1)
        case "steal":
            gems = min(gems, progress.gems[leader]) if leader else gems
            outcome.tell(PayGems("witch", kind, gems, leader))
            outcome.pay(leader, -gems)
        case _:
            outcome.tell(MovePawns("witch", kind, leader, last if kind == "swap" else None))
            if outcome.board and leader:
                outcome.set(board=replace(outcome.board, order=orders[kind]))
