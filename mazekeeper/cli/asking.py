"""`mazekeeper check` and `solve`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from calibration.sources.files import PICTURE_SUFFIXES
from common.errors import Unusable
from mazekeeper.cli import options, output

Closed = Annotated[str | None, Option(metavar="W1", help="The arrow that is closed before the turn.")]
Drawn = Annotated[
    Path | None, Option("--picture", metavar="FILE.png", help="Draw the push and the walk on the photo.")
]


def _check_records(names: list[str], as_json: bool) -> int:
    from mazekeeper.api import checking

    status = 0
    for name in names:
        try:
            verdict = checking.check(name)
        except Unusable as error:
            output.complain(error)
            status = 2
            continue
        status = max(status, int(not verdict.legal))
        if as_json:
            output.print_json({"file": name, **asdict(verdict)})
        else:
            words = "legal" if verdict.legal else f"turn {verdict.turn} breaks the rule {verdict.rule}"
            print(output.printable(f"{name}: {words}"))
    return status


def check(
    files: Annotated[
        list[str],
        Argument(
            metavar="BEFORE.jpg AFTER.jpg | RECORD...",
            help="Two photos; or saved games, their ids, and what `replay --json` or `export` wrote.",
        ),
    ],
    player: Annotated[
        str | None, Option(metavar="red", help="Whose turn it was; else whoever walked.")
    ] = None,
    closed: Closed = None,
    picture: Drawn = None,
    as_json: options.AsJson = False,
) -> None:
    """Say whether a turn between two photos was legal, or whether records are legal games."""
    photos = [name for name in files if Path(name).suffix.lower() in PICTURE_SUFFIXES]
    for_photos = {"--player": player, "--closed": closed, "--picture": picture}
    given = [option for option, value in for_photos.items() if value is not None]
    if not (photos or given):
        raise Exit(_check_records(files, as_json))
    if len(files) != 2 or not photos:
        fault = f"{photos[0]}: a turn takes" if photos else f"{given[0]} is for a turn, which takes"
        raise Unusable(f"{fault} two photos, one before it and one after: check BEFORE.jpg AFTER.jpg.")
    from mazekeeper.api import comparing

    verdict = comparing.check_turn(files[0], files[1], player=player, closed=closed, sketch_to=picture)
    output.print_json(asdict(verdict)) if as_json else print(output.printable(str(verdict)))
    raise Exit(int(not verdict.legal))


def solve(
    file: Annotated[Path, Argument(metavar="PICTURE", help="A photo of a board.")],
    to: Annotated[str, Option(metavar="4,2|owl", help="The row and column from 0, or a taught picture.")],
    player: Annotated[str | None, Option(metavar="red", help="Whose pawn is to get there.")] = None,
    start: Annotated[
        str | None, Option("--from", metavar="0,0", help="Where the piece stands, if it is no plain pawn.")
    ] = None,
    spare: Annotated[str | None, Option(metavar="NS", help="Its open sides, if it is not in view.")] = None,
    closed: Closed = None,
    taught: options.Taught = None,
    picture: Drawn = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the fewest turns that bring a pawn to a tile."""
    from mazekeeper.api import solving

    way = solving.solve(
        file, to=to, player=player, start=start, spare=spare, closed=closed, taught=taught, sketch_to=picture
    )
    if as_json:
        turns = None if way.turns is None else [move._asdict() for move in way.turns]
        output.print_json(asdict(way) | {"turns": turns})
    else:
        print(output.printable(str(way)))
    raise Exit(int(way.turns is None))
