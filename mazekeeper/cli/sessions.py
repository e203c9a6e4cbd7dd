"""Putting a session together from the options: its frontends, and the demo without any."""

import sys
from dataclasses import dataclass
from pathlib import Path

from calibration.sources.pictures import check_picture_name
from common.errors import Unusable
from engine.core.events import Stamped
from engine.maze.rival import Bot
from mazekeeper.api.bots import as_rival
from mazekeeper.api.replaying import recorded_loop
from mazekeeper.api.words import as_colour
from mazekeeper.cli import output
from mazekeeper.games import new_setup, spec_named
from mazekeeper.session.devices import Devices
from mazekeeper.session.rerun import Rerun
from mazekeeper.session.session import Frontend, Session
from mazekeeper.session.setups import Setups
from mazekeeper.session.voice import Voices
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.setup import Options, Setup, pairs_in
from mazekeeper.store.text import refuse_overwriting
from mazekeeper.store.typed import checked
from mazekeeper.web.running import Running


@dataclass(frozen=True)
class Printer(Frontend):
    as_json: bool

    def hear(self, news: Stamped) -> None:
        output.print_events([stamped_json(news)], self.as_json)


def _rivals(typed: str) -> tuple[dict[str, str], dict[str, Bot]]:
    """Each colour's level and, from "blue=mine.py", its bot. To the saved game, a bot is the hard rival."""
    levels = pairs_in(typed, "easy")
    files = {colour: name.strip() for colour, name in levels.items() if ".py" in name.lower()}
    bots = {as_colour(colour): as_rival(name) for colour, name in files.items()}
    return levels | dict.fromkeys(files, "hard"), bots


@dataclass(frozen=True)
class Frontends:
    """Where a session is shown."""

    as_json: bool
    port: int | None
    browser: bool
    phones: bool
    address: str | None
    headless: bool = False
    copy: Running | None = None

    def session(
        self, rules: Path | None = None, surprises: bool = True, rivals: str | None = None, **options: object
    ) -> Session:
        from mazekeeper.web.server import PageServer

        levels, bots = _rivals(rivals) if rivals is not None else (None, {})
        setups = Setups(checked("options", Options, {**options, "rivals": levels}), rules, surprises)
        page = PageServer(
            output.announce_page,
            self.port,
            self.browser and not self.headless,
            self.phones,
            self.address,
            self.copy,
        )
        terminal: Frontend = Printer(self.as_json)
        voices = Voices(output.DownloadBar() if sys.stderr.isatty() else None)
        if sys.stdout.isatty() and not self.as_json:
            from mazekeeper.cli.screen import Screen

            terminal, voices = Screen(lambda: page.url), Voices()  # a bar would tear the screen
        devices = Devices(setups.settings, voices, self.headless)
        session = Session(setups, [page, terminal], devices)
        session.bots = bots
        return session


def demo_setup(
    game: str, seed: int, language: str | None, box: str | None, adventure: str | None = None
) -> Setup:
    spec = spec_named(game)
    setup = new_setup(game, seed, language=language, box=box, adventure=adventure, players=spec.demo_players)
    if box and setup.box not in spec.demo_boxes:
        raise Unusable("--box: the demo has its own drawn box, or else the kit for the Electronic game.")
    return setup


def headless_demo(setup: Setup, audio: Path | None, picture: Path | None, as_json: bool) -> None:
    refuse_overwriting([audio, picture])
    if picture:
        check_picture_name(picture)
    with recorded_loop(setup, audio, output.DownloadBar()) as loop:
        rerun = Rerun(loop)
        film = loop.spec.demo(loop.seat(lambda t, button: rerun.presses.append((t, button))))
        output.print_events(map(stamped_json, rerun.events(film)), as_json)
    if picture:
        rerun.annotate(picture)
