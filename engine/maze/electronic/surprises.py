"""Extra walks and turns, and what the wizard and the witch get up to."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.actions import DWELLERS
from engine.maze import tricks
from engine.maze.board import ExtraWalk
from engine.maze.electronic.events import Bonus, Favour, LayGems, Muddle, PassGems, PayGems, Reward
from engine.maze.electronic.state import Visit
from engine.maze.electronic.transition import Outcome, lacks
from engine.maze.events import MovePawns, Order
from engine.maze.moves import position

GEM_BAGS = 3
MOST_GEMS_LYING = 9  # so that the pile can always fill every key


def overtaken(outcome: Outcome, player: str) -> None:
    """An extra walk or turn that the next player has overtaken becomes one gem."""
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
    if rules.always_a_favourite and (favour := _favour(outcome, draw)):
        _give(outcome, favour)
    if outcome.chance.happens(rules.surprise, draw, "surprise"):
        board = outcome.board
        still = not at.player or (board is not None and not board.open_turn)
        surprise(outcome, seeing=at.player is not None, still=still and not bonus)


def after_quiet_turn(outcome: Outcome, seeing: bool) -> None:
    outcome.write(quiet=outcome.progress.quiet + 1)
    players = len(outcome.board.players) if outcome.board else 2
    if outcome.rules.surprise and outcome.progress.quiet >= outcome.rules.lull * players:
        surprise(outcome, seeing, still=False)


def _favour(outcome: Outcome, draw: str) -> Order | None:
    if outcome.progress.favourite or not outcome.rules.favour_gems:
        return None
    dweller = outcome.chance.pick(sorted(outcome.progress.wishes) or DWELLERS, draw, "favourite")
    return Favour("wizard", "favour", dweller, outcome.rules.favour_gems)


def _scene(outcome: Outcome, draw: str) -> tricks.Scene | None:
    """A head start does not make a child the leader."""
    if not (board := outcome.board):
        return None
    progress, rules = outcome.progress, outcome.rules
    won = {c: progress.gems.get(c, 0) - rules.start_of(c, len(board.players)) for c in board.players}
    ranks = sorted(outcome.chance.shuffled(board.players, draw), key=won.__getitem__)
    homeward = not lacks(rules, outcome.state, ranks[-1])
    return tricks.Scene(board, ranks, progress.lairs, homeward, outcome.chance, draw)


def _with_gems(outcome: Outcome, scene: tricks.Scene | None, draw: str) -> Iterator[Order]:
    """A blind book has no `scene`, and leaves it to the table to say who leads."""
    progress, gems = outcome.progress, outcome.chance.pick((1, 2), draw, "gems")
    leader, last, mover = (scene.leader, scene.ranks[0], scene.mover) if scene else (None, None, None)
    yield PayGems("wizard", "help", gems, last)
    if not scene or progress.bag_gems + progress.dungeon_gems + GEM_BAGS <= min(
        MOST_GEMS_LYING, progress.pile
    ):
        yield LayGems("wizard", "bags", GEM_BAGS, mover)
        yield LayGems("wizard", "dungeon", gems + 1, mover)
    if held := progress.gems.get(leader, 0) if leader else gems:
        yield PayGems("witch", "steal", min(gems, held), leader)
        yield PayGems("witch", "toll", 1, None)
        if not leader or held > progress.gems.get(last or "", 0) + 1:
            yield PassGems("wizard", "share", 1, last, other=leader)
    yield PayGems("wizard", "shower", 1, None)
    if len(wishes := outcome.chance.shuffled(sorted(progress.wishes.items()), draw)) > 1:
        (one, first), (other, second), *_ = wishes
        if first != second:
            yield Muddle("witch", "muddle", one, second, other, first)
    yield from filter(None, [_favour(outcome, draw)])


def surprise(outcome: Outcome, seeing: bool, still: bool) -> None:
    draw, allowed = outcome.draw("surprise"), outcome.rules.surprises
    scene = _scene(outcome, draw) if seeing else None
    on_the_table: list[Order] = (
        tricks.tricks(scene, allowed, still)
        if scene
        else [MovePawns("witch", trick, None, None) for trick in tricks.WITHOUT_A_CAMERA if still]
    )
    helping, *others = _with_gems(outcome, scene, draw)
    outcome.write(quiet=0)
    if orders := [order for order in (helping, *on_the_table, *others) if order.order in allowed]:
        _give(outcome, outcome.chance.pick(orders, draw), seeing=scene is not None)


def _give(outcome: Outcome, order: Order, seeing: bool = True) -> None:
    outcome.tell(order)
    progress, board = outcome.progress, outcome.board if seeing else None
    match order:
        case PassGems(gems=gems):
            if board:
                outcome.pay(order.other, -gems)
            outcome.pay(order.player, gems)
        case PayGems(by, name, gems, player):
            for colour in board.players if board and name in ("toll", "shower") else [player]:
                outcome.pay(colour, gems if by == "wizard" else -gems)
        case LayGems(gems=gems) if not board:
            outcome.pay(None, gems)
        case LayGems(_, "bags", gems):
            outcome.write(bag_gems=progress.bag_gems + gems)
        case LayGems(gems=gems):
            outcome.write(dungeon_gems=progress.dungeon_gems + gems)
        case Favour(dweller=dweller):
            outcome.write(favourite=dweller)
        case Muddle():
            outcome.write(wishes={**progress.wishes, order.dweller: order.object, order.other: order.carried})
        case _ if board:
            outcome.set(board=tricks.ordered(board, order))
