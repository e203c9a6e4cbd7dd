"""A bot that takes the shortest way. Try it: mazekeeper duel examples/bot.py easy"""

from mazekeeper import Move, Position


def bot(position: Position) -> Move:
    way = position.solve()
    return way[0] if way else position.legal_moves[0]
