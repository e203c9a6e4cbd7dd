"""The commands that work on files. Each imports what it needs, so that all start quickly."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mazekeeper.cli import options, output


def read(
    file: Annotated[Path, Argument(metavar="PICTURE", help="A photo of a board.")],
    picture: options.Picture = None,
    as_json: options.AsJson = False,
) -> None:
    """Read the tiles and pawns in one picture."""
    from mazekeeper.api import reading

    seen = reading.read(file, sketch_to=picture)
    if as_json:
        output.print_json(seen.as_json())
    elif seen.status == "no-board":
        print(seen.reason)
    else:
        print(output.maze_text(seen.tiles, seen.pawns))
        remarks = (
            seen.line and f"In mid-shift: {seen.line}.",
            seen.unsure and "Guessed: " + " ".join(map(str, seen.unsure)),
            seen.mirrored and "The picture is mirrored.",
            seen.note,
        )
        print(*(f"{remark}\n" for remark in remarks if remark), sep="", end="")
    raise Exit(int(seen.status == "no-board"))


def replay(
    source: Annotated[Path, Argument(help="A video, a folder of frames, or a report.")],
    game: options.Game = None,
    players: options.Players = None,
    presses: Annotated[
        Path | None, Option(metavar="FILE.jsonl", help="Presses of the book's buttons.")
    ] = None,
    seed: options.Seed = None,
    surprises: options.Surprises = options.Switch.ON,
    box: options.Box = None,
    taught: options.Taught = None,
    language: options.Language = None,
    rules: options.Rules = None,
    audio: options.Audio = None,
    picture: options.Picture = None,
    explain: Annotated[
        bool, Option("--explain", help="Give the histories that were weighed at each foul and question.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Referee a recorded game."""
    from mazekeeper.api import replaying

    events = replaying.replay(
        source,
        game=game,
        players=players,
        presses=presses,
        seed=seed,
        surprises=surprises is options.Switch.ON,
        box=box,
        taught=taught,
        language=language,
        rules=rules,
        audio=audio,
        sketch_to=picture,
        progress=output.DownloadBar(),
        explain=explain,
    )
    if not output.print_events(events, as_json):
        output.complain(f"{source}: a whole board with its pawns was never in view.")
        raise Exit(1)
