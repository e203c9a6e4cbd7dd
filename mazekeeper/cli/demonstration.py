"""`mazekeeper demo`."""

from pathlib import Path

from calibration.cameras import Playback
from calibration.errors import Unusable
from calibration.pictures import check_picture_name
from mazekeeper.api.replaying import recorded_loop
from mazekeeper.cli import output
from mazekeeper.cli.evening import Showing, stage
from mazekeeper.games import new_setup
from mazekeeper.live.loop import Loop
from mazekeeper.live.rerun import Rerun
from mazekeeper.sim.demo import PLAYERS, Demo
from mazekeeper.store.settings import load_settings
from mazekeeper.store.setup import Setup


def demo_setup(game: str | None, seed: int, language: str | None, box: str | None = None) -> Setup:
    setup = new_setup(game or "electronic", seed, players=PLAYERS, language=language, box=box)
    if box and (setup.game, setup.box) != ("electronic", "kit"):
        raise Unusable("--box: the demo has its own drawn box, or else the kit for the Electronic game.")
    return setup


def headless(setup: Setup, audio: Path | None, picture: Path | None, as_json: bool) -> None:
    if picture:
        check_picture_name(picture)
    with recorded_loop(setup, audio, output.DownloadBar()) as loop:
        rerun = Rerun(loop)
        demo = Demo(setup, lambda t, button: rerun.presses.append((t, button)), lambda: loop.book.speech.busy)
        loop.listeners.append(demo.hear)
        output.print_events(rerun.events(demo.film()), as_json)
    if picture:
        rerun.sketch_to(picture)


def watched(setup: Setup, showing: Showing) -> None:
    with stage(load_settings(), setup.language, showing, feed=None, fixed=True) as made:
        loop = Loop(setup, made.table.speaker)
        demo = Demo(
            setup, lambda _, button: made.table.press(button), lambda: loop.book.speech.busy or loop.paused
        )
        loop.listeners.append(demo.hear)
        made.table.watch.use(Playback("a drawn table", demo.film()))
        made.run(loop)
