"""`mazekeeper games` and `export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from mazekeeper.cli import options, output


def games(as_json: options.AsJson = False) -> None:
    """List the saved games, newest first. `play --open ID` opens one."""
    from mazekeeper.store.library import shelf

    listed = shelf()
    if not listed and not as_json:
        print("No game has been played yet.")
    for game in listed:
        if as_json:
            output.print_json(vars(game))
        else:
            players = ", ".join(game.names.get(colour) or colour for colour in game.players)
            winner = game.names.get(game.winner or "") or game.winner
            result = "unfinished" if winner is None else f"won by {winner}" if winner else "won"
            print(
                output.printable(
                    f"{game.id}  {game.game:10}  {result}" + (f"  ({players})" if players else "")
                )
            )


def export(
    game: Annotated[str, Argument(metavar="ID", help="`mazekeeper games` lists them.")],
    file: Annotated[
        Path, Argument(help="FILE.jsonl for the moves, FILE.gif to watch them, FILE.html for the story.")
    ],
) -> None:
    """Write a saved game as a move list, an animated picture or a page."""
    from mazekeeper.api import exporting

    exporting.export(game, file)
