"""The `mazekeeper` command."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from common.errors import Unusable
from mazekeeper.cli import (
    asking,
    doctor,
    duel,
    files,
    kit,
    launching,
    library,
    logs,
    output,
    playing,
    reporting,
    simulating,
    teach,
)
from mazekeeper.store.log import log_file

app = typer.Typer(
    help="A camera referee and a talking magic book for the Labyrinth board game. "
    "With no command, it opens the table page.",
    invoke_without_command=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS = (
    playing.play,
    library.games,
    library.export,
    playing.demo,
    playing.record,
    playing.pad,
    kit.kit,
    teach.teach,
    doctor.doctor,
    files.read,
    files.replay,
    asking.check,
    asking.solve,
    duel.duel,
    reporting.report,
    simulating.simulate,
)


def _version(asked: bool) -> None:
    if asked:
        from importlib import metadata  # slow to load

        print(f"mazekeeper {metadata.version('mazekeeper')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show the log here too, with every event.")
    ] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
    add_to_menu: Annotated[
        bool, typer.Option("--add-to-menu", help="Put Mazekeeper in the desktop's menu.")
    ] = False,
) -> None:
    if verbose:
        logs.be_verbose()
    if add_to_menu:
        launching.add_to_menu()
    elif not context.invoked_subcommand:
        launching.double_click()


for command in COMMANDS:
    app.command()(command)
app.command(hidden=True)(launching.launch)

NO_OPENCV = (
    "OpenCV cannot be loaded ({error}). On Linux: sudo apt install libgl1 libglib2.0-0. If both "
    "opencv-python and opencv-python-headless are installed, remove both and install the first again."
)


def _run() -> None:
    if not sys.stdout and sys.__stderr__:  # with neither, there is no console
        raise Unusable("standard output: cannot be written (it is closed).")
    sys.stdout = output.Outlet(sys.stdout, "standard output", vital=True).text
    try:
        words = sorted(sys.argv[1:], key=lambda word: word != "--verbose")  # it may follow the command too
        app(words, prog_name="mazekeeper")
    finally:
        sys.stdout.flush()


def _explained(error: Exception) -> str:
    if isinstance(error, Unusable):
        return str(error)
    if isinstance(error, ImportError) and error.name == "cv2":
        return NO_OPENCV.format(error=error)
    logs.log.error("the command has crashed", exc_info=error)
    return f"something went wrong ({type(error).__name__}). The details are in {log_file()}."


def main() -> None:
    # The arrays are small, so more threads would only spin. This is read when numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    gc.set_threshold(10_000)  # at Python's own, collecting takes a fifteenth of the start
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the terminal is put back
    output.fill_descriptors()
    logs.start_logging()
    messages = output.Outlet(sys.stderr, "standard error", vital=False)  # no game stops for a lost message
    sys.stderr = messages.text
    try:
        _run()
    except SystemExit as ended:
        sys.exit(2 if messages.fault else ended.code)
    except Exception as error:
        output.complain(message := _explained(error))
        if sys.argv[1:] in ([], ["launch"]) and not sys.stderr.isatty():
            from mazekeeper.desktop.browser import show_message

            with suppress(OSError):
                show_message(message)
        sys.exit(2)
