"""`mazekeeper report`."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from typer import Argument, Option

from calibration.sources.files import writing
from common.errors import Unusable
from mazekeeper.cli import options, output

PHOTO_SECONDS = 3
NO_BOARD = "no board has been seen, so there is nothing to report."


def _from_game(page: str) -> bytes:
    import urllib.request

    try:
        address = urlsplit(page)
        if address.scheme != "http" or address.hostname not in ("127.0.0.1", "localhost"):
            raise ValueError
    except ValueError:
        raise Unusable(
            f"--page {page}: expected the address that `play` shows, like http://127.0.0.1:8765/."
        ) from None
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(address._replace(path="/report.zip", fragment="").geturl(), timeout=30) as answer:
            data: bytes = answer.read()
    except (OSError, ValueError):
        raise Unusable(
            f"no game answers at {address.netloc}. Report while it is still running, with --page and the "
            "address that it shows; or name a recording or a photo with --from."
        ) from None
    if not data:
        raise Unusable(NO_BOARD)
    return data


def _from_file(source: Path, game: str | None, players: str | None) -> bytes:
    from book.speech import Captions
    from calibration.sources.files import PICTURE_SUFFIXES
    from calibration.sources.pictures import read_picture
    from calibration.sources.recordings import frames
    from mazekeeper.games import new_setup
    from mazekeeper.session.corrections import corrections_of
    from mazekeeper.session.loop import Loop
    from mazekeeper.session.report_buffer import ReportBuffer
    from mazekeeper.session.rerun import Rerun
    from mazekeeper.store.recording import recorded_presses, recorded_setup

    loop = Loop(recorded_setup(source) or new_setup(game or "classic", 0, players=players), Captions())
    report_buffer = ReportBuffer(loop)
    if source.suffix.lower() in PICTURE_SUFFIXES:
        photo = read_picture(source)
        film = iter([(tenths / 10, photo) for tenths in range(10 * PHOTO_SECONDS)])
    else:
        film = frames(source)
    for _ in Rerun(loop, recorded_presses(source), corrections_of(source, loop.setup.game)).events(film):
        pass
    if not (data := report_buffer.report(loop.setup, loop.view)):
        raise Unusable(f"{source}: {NO_BOARD}")
    return data


def report(
    file: Annotated[Path, Argument(metavar="FILE.zip", help="The report to write.")],
    source: Annotated[
        Path | None, Option("--from", help="A recording, a video or a photo, instead of the running game.")
    ] = None,
    page: Annotated[str, Option(help="The address of the running game's page.")] = "http://127.0.0.1:8765/",
    game: options.Game = None,
    players: options.Players = None,
) -> None:
    """Pack a misread for the maintainers: the flattened board, the events and the versions."""
    from mazekeeper.store.text import refuse_overwriting, write_atomically

    if file.suffix.lower() != ".zip":
        raise Unusable(f"{file}: a report's name must end in .zip.")
    refuse_overwriting([file], [source])
    data = _from_file(source, game, players) if source else _from_game(page)
    with writing(file):
        write_atomically(file, data)
    output.complain(
        f"wrote {file}. It holds pictures of the board and its rim, and no names. Have a look inside."
    )
