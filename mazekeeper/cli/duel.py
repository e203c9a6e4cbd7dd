"""`mazekeeper duel`."""

from typing import Annotated

from typer import Argument, Option

from mazekeeper.cli import options, output

BotName = Annotated[str, Argument(help="easy, hard, FILE.py or FILE.py:FUNCTION.")]


def duel(
    first: BotName,
    second: BotName,
    games: Annotated[
        int, Option(min=1, max=100_000, help="Each board is played twice, once from each seat.")
    ] = 20,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Play two bots against each other at the classic game, and print the score."""
    from mazekeeper.api import bots

    names, wins = (first, second), [0, 0]
    players = [bots.load_bot(name) for name in names]
    for game in range(games):
        begins = game % 2
        result = bots.duel(players[begins], players[1 - begins], (seed or 0) + game // 2)
        if result.winner is not None:
            wins[winner := result.winner ^ begins] += 1
            if result.forfeit:
                output.complain(f"game {game + 1}: {names[1 - winner]} forfeits ({result.forfeit})")
    draws = games - sum(wins)
    if as_json:
        output.print_json({"bots": names, "games": games, "wins": wins, "draws": draws})
    else:
        print(
            output.printable(f"{first} {wins[0]}, {second} {wins[1]}" + (f", drawn {draws}" if draws else ""))
        )
