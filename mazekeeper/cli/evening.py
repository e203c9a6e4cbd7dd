"""An evening at the table: one set of devices, and as many games as the family wants."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from book.magic_book import Command
from book.script import Script
from calibration.cameras import Feed, open_feed
from calibration.errors import Unusable
from mazekeeper.cli import output
from mazekeeper.cli.screen import screen
from mazekeeper.games import new_setup
from mazekeeper.live.choosing import choose_camera
from mazekeeper.live.loop import Loop
from mazekeeper.live.table import LiveTable
from mazekeeper.live.voice import voice_for
from mazekeeper.store import places
from mazekeeper.store.journal import Journal, SavedGame, latest_game
from mazekeeper.store.recording import Recorder, check_free
from mazekeeper.store.settings import Settings, load_settings, remember
from mazekeeper.store.setup import Setup


@contextmanager
def live_table(settings: Settings, language: str) -> Iterator[LiveTable]:
    with LiveTable(voice_for(Script(language), output.DownloadBar()), settings.keys) as table:
        table.speaker.volume = settings.volume
        yield table


def run_game(
    table: LiveTable, loop: Loop, feed: Feed | None, as_json: bool, recorder: Recorder | None = None
) -> None:
    """Show a game on the terminal, or print it where there is none. Ctrl-C is the menu's quit."""
    with ExitStack() as stack:
        if sys.stdout.isatty() and not as_json:
            display = stack.enter_context(screen())
            loop.listeners.append(display.hear)
            show = display.show
        else:
            loop.listeners.append(output.print_json if as_json else output.print_event)
            show = _nothing
        try:
            table.play(loop, feed, show, recorder)
        except KeyboardInterrupt:
            loop.leaving = Command.QUIT
        loop.finish()


def _nothing(loop: Loop) -> None:
    pass


class Evening:
    def __init__(self, choices: dict[str, Any], rules: Path | None, surprises: bool, as_json: bool) -> None:
        self._settings = load_settings()
        self._given = {name: value for name, value in choices.items() if value is not None}
        self._rules, self._surprises, self._as_json = rules, surprises, as_json
        self._first = self._setup()  # so that a mistyped option is refused before any device opens

    def _setup(self) -> Setup:
        settings = self._settings
        choices: dict[str, Any] = {"game": settings.game, "box": settings.box, "language": settings.language}
        choices |= {"seed": secrets.randbelow(10**9), "strictness": settings.strictness, **self._given}
        own_rules = places.home() / f"{choices['game'].strip().lower()}.toml"
        rules = self._rules or (own_rules if own_rules.is_file() else None)
        return new_setup(rules=rules, surprises=self._surprises, **choices)

    def _camera(self, named: str | None) -> Feed:
        name, feed = (named, open_feed(named)) if named else choose_camera(self._settings.camera)
        if name != self._settings.camera and not Path(name).exists():
            with suppress(OSError):
                remember(camera=name)
        return feed

    def play(self, camera: str | None, blind: bool, resume: bool | None) -> None:
        if blind and self._first.game != "electronic":
            raise Unusable("--no-camera is for the Electronic game; in the others, the camera is the game.")
        saved = None if resume is False else latest_game(places.saved_games())
        if resume and not saved:
            raise Unusable(f"there is no unfinished game in {places.saved_games()}.")
        with ExitStack() as stack:
            feed = None if blind else stack.enter_context(closing(self._camera(camera)))
            table = stack.enter_context(live_table(self._settings, self._first.language))
            setup, offer = self._first, resume is None
            while self._game(table, feed, saved.setup if saved else setup, saved, offer) is Command.NEW_GAME:
                setup, saved = self._setup() if not saved else setup, None

    def record(self, camera: str | None, folder: Path) -> None:
        check_free(folder)
        with closing(self._camera(camera)) as feed, live_table(self._settings, self._first.language) as table:
            self._game(table, feed, self._first, recorder=Recorder(folder, self._first, output.complain))
        output.complain(f"recorded. To see it refereed again: mazekeeper replay {folder}")

    def _game(
        self,
        table: LiveTable,
        feed: Feed | None,
        setup: Setup,
        saved: SavedGame | None = None,
        offer: bool = False,
        recorder: Recorder | None = None,
    ) -> Command | None:
        warn = output.complain
        with closing(
            Journal.resume(saved, warn) if saved else Journal.begin(places.saved_games(), setup, warn)
        ) as journal:
            loop = Loop(setup, table.speaker, journal, saved, offer)
            run_game(table, loop, feed, self._as_json, recorder)
        if table.speaker.volume != self._settings.volume:
            with suppress(OSError):
                remember(volume=table.speaker.volume)
        return loop.leaving
