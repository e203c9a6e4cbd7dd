"""An evening at the table: one set of devices, one page, and as many games as the family wants."""

import logging
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from queue import SimpleQueue

from book.magic_book import Command
from book.memory import Chronicle
from calibration.sources.cameras import Feed, Playback
from calibration.sources.files import writing
from common.errors import Notice, Unusable
from common.streams import is_terminal
from engine.core.events import Stamped
from engine.maze.rival import Bot
from mazekeeper.desktop import menu
from mazekeeper.games import spec_named
from mazekeeper.session.aimer import Aimer
from mazekeeper.session.attendance import Attendance
from mazekeeper.session.awake import Awake
from mazekeeper.session.choosing import first_feed, working_feed
from mazekeeper.session.chronicler import Chronicler
from mazekeeper.session.corrections import correction_in
from mazekeeper.session.devices import Devices
from mazekeeper.session.inputs import Chosen, Commanded, Device, DeviceChanged, presses_in
from mazekeeper.session.loop import SIGHT, Loop
from mazekeeper.session.planner import Planner
from mazekeeper.session.setups import Setups
from mazekeeper.session.sittings import History, Sitting, Sittings, history_of
from mazekeeper.session.snapshot import Details, Snapshot, Snapshots
from mazekeeper.store.boxes import amend_box, box_file
from mazekeeper.store.library import Shelved, shelf
from mazekeeper.store.recording import Recorder, check_free
from mazekeeper.store.settings import remember
from mazekeeper.store.setup import Choices, Options, Setup

log = logging.getLogger(__name__)
TRY_THE_DISK_EVERY = 2.0  # seconds


def _must_do_without_camera(game: str) -> None:
    if spec_named(game).needs_camera:
        raise Unusable(f"--no-camera is not for the {game} game, in which the camera is the game.")


class Frontend:
    """Where a session is shown. It is called on the loop's thread, and must never block."""

    @property
    def watched(self) -> bool:
        """Whether somebody is looking, so that a game that is won stays."""
        return False

    def opened(self, session: "Session") -> AbstractContextManager[object]:
        return nullcontext()

    def hear(self, news: Stamped) -> None: ...

    def show(self, snapshot: Snapshot, details: Details) -> None:
        """At every change."""


class Session:
    def __init__(self, setups: Setups, frontends: Sequence[Frontend], devices: Devices) -> None:
        """If the devices are headless, the session never ends by itself."""
        self.devices = devices
        self.fixed = False  # the camera and the game cannot be changed, as at a demo
        self.bots: Mapping[str, Bot] = {}  # by colour. They are code, so no saved game or page can name one
        self._setups, self._frontends, self._headless = setups, frontends, devices.headless
        self._snapshots = Snapshots(self.devices)
        self._shown: Snapshot | None = None
        self._company: Sequence[str] = ()
        self._sittings = Sittings(setups)
        self._wanted: SimpleQueue[Sitting | Options] = SimpleQueue()  # in place of the game at hand
        self._id: str | None = None
        self._retry_at = 0.0
        self._at_a_pad = devices.headless or is_terminal(sys.stdin)
        self._awake = Awake()
        self.planner = Planner(setups)
        self._chronicler: Chronicler | None = None
        self._quitting = self._out_of_sight = False

    def choose(self, choices: Choices) -> None:
        """For this game and the next, from any thread."""
        self.devices.speak(self._playing.having(choices).script())
        self._setups.choose(choices)
        self.devices.tell(Chosen(self.devices.clock(), choices))

    def name_picture(self, picture: str, name: str) -> None:
        """From any thread. An empty name gives ours back. Raises Unusable."""
        setup = self._playing
        with writing(box_file(setup.taught or setup.box)):
            amend_box(setup.taught or setup.box, spec_named(setup.game).box or setup.box, {}, {picture: name})
        self.choose(Choices())

    def forget_chronicle(self) -> None:
        """From any thread. Raises Unusable."""
        if self._chronicler:
            self._chronicler.forget()
            self.planner.choose(Options())

    def show_again(self) -> None:
        """From any thread, when something that a frontend shows of its own has changed."""
        self._shown = None

    def shelf(self) -> list[Shelved]:
        return shelf()

    def history_of(self, game_id: str) -> History:
        return history_of(game_id, self._playing.language)

    def open(self, game_id: str) -> None:
        """From any thread. If it raises Unusable, the game at hand goes on."""
        if game_id != self._id:
            self._wanted.put(self._sittings.opened(game_id))

    def new_game(self, options: Options) -> None:
        """From any thread. A kind of game that is named goes on where it was left."""
        self._wanted.put(options)

    @property
    def can_quit(self) -> bool:
        return not self._headless

    def quit(self) -> None:
        """From any thread. The book says goodbye first."""
        self._quitting = self.can_quit

    @property
    def menu_entry(self) -> bool | None:
        """Whether Mazekeeper is in the desktop's menu; None where that is not offered."""
        return None if self._headless or self.fixed else menu.has_entry()

    def add_to_menu(self) -> None:
        menu.add_entry()
        self.show_again()

    def play(self, camera: str | None, blind: bool, resume: bool | None, game_id: str | None = None) -> None:
        """Unless told whether to `resume`, or which game to open, the last one goes on."""
        asked_for = self._setups.next().game  # a mistyped option is refused before any device opens
        if blind and not game_id:
            _must_do_without_camera(asked_for)
        sitting = self._sittings.opened(game_id) if game_id else self._sittings.first(resume)
        with closing(sitting.journal):
            if blind and not sitting.journal.saved:
                _must_do_without_camera(sitting.setup.game)
            remembered = self._setups.settings.camera
            self._evening(sitting, None if blind else first_feed(camera, remembered, self._headless))

    def launch(self) -> None:
        """As by a double-click. No saved game can keep it from starting, and it ends once it is deserted."""
        self._out_of_sight = not self._at_a_pad
        try:
            sitting = self._sittings.first()
        except Unusable as error:
            sitting = self._sittings.new()
            warnings.warn(f"a new game begins, as the last will not open: {error}", Notice, stacklevel=1)
        with closing(sitting.journal):
            self._evening(sitting, first_feed(None, self._setups.settings.camera))

    def _evening(self, first: Sitting, feed: Feed | None) -> None:
        with self._opened(feed, first.setup), suppress(KeyboardInterrupt):
            following: Sitting | None = first
            while following:
                following = self._after(self._one_game(following))

    def _after(self, leaving: Command | None) -> Sitting | None:
        """The next game, if there is to be one."""
        wanted: Sitting | Options | None = Options() if leaving is Command.NEW_GAME else None
        while not self._wanted.empty():
            if isinstance(wanted, Sitting):
                wanted.journal.close()
            wanted = self._wanted.get()
        if self._quitting:
            if isinstance(wanted, Sitting):
                wanted.journal.close()
            return None
        if wanted is None and self._headless:
            self.devices.sleep(self._playing.script().line("play-again"))
            return self._sittings.first() if self._wanted.empty() else self._after(None)
        if not isinstance(wanted, Options):
            return wanted
        try:
            return self._sittings.chosen(wanted, self._playing, self._company)
        except Unusable as error:
            warnings.warn(f"{error} The game at hand goes on.", Notice, stacklevel=1)
            playing = self._playing
            self._setups.choose(Options(game=playing.game, box=playing.box))
            return self._sittings.opened(self._id or "")

    def record(self, camera: str | None, folder: Path) -> None:
        self.fixed, setup = True, self._setups.next()
        check_free(folder)
        if not (feed := working_feed(camera, self._setups.settings.camera)):
            raise Unusable("there is nothing to record without a camera.")
        with self._opened(feed, setup):
            sitting = self._sittings.new()
            self._one_game(sitting, recorder := Recorder(folder, sitting.setup))
        if recorder.fault:
            raise Unusable(f"{folder}: the recording ends before the game does.")

    def demonstrate(self, setup: Setup) -> None:
        """A game by simulated players, which is not saved."""
        self.fixed = True
        with self._opened(None, setup):
            loop = Loop(setup, self.devices.speaker)
            film = loop.spec.demo(loop.seat(lambda _, button: self.devices.press(button)))
            self.devices.watch.use(Playback("a drawn table", film))
            self._run(loop)

    @contextmanager
    def _opened(self, feed: Feed | None, setup: Setup) -> Iterator[None]:
        devices, settings, self._playing = self.devices, self._setups.settings, setup
        with ExitStack() as stack:
            stack.enter_context(devices).watch.use(feed)
            devices.speaker.volume = settings.volume
            devices.watch.eye.outline = None if self.fixed else settings.corners
            for frontend in self._frontends:
                stack.enter_context(frontend.opened(self))
            stack.enter_context(devices.supervisor.running(Device.GAME, self._awake.keep))
            yield
            if devices.speaker.volume != settings.volume:
                with suppress(OSError):
                    remember(volume=devices.speaker.volume)

    def _one_game(self, sitting: Sitting, recorder: Recorder | None = None) -> Command | None:
        """How it was left, if it was."""
        with closing(sitting.journal) as journal:
            saved, self._id, self._playing = journal.saved, journal.path.stem, sitting.setup
            chronicler = self._chronicler = Chronicler(self._id, sitting.setup.game)
            loop = Loop(sitting.setup, self.devices.speaker, journal, saved, sitting.offer, chronicler.memory)
            log.info("%s %s in %s", "resuming" if saved else "beginning", loop.setup.game, journal.path.name)
            if (given := loop.setup.having(self._setups.options)) != loop.setup and saved:
                self.devices.tell(Chosen(self.devices.clock(), Choices(**vars(given))))
            try:
                self._run(loop, recorder)
            finally:
                chronicler.close(loop)
        if loop.begun:
            self.devices.watch.forget_photo()
        self._company = loop.spec.company(loop.match.state)
        return loop.leaving

    def _watched(self) -> bool:
        return any(frontend.watched for frontend in self._frontends)

    def _stays(self, attendance: Attendance) -> bool:
        """Whether a game that is won goes on being shown, so that it can be looked back on or undone."""
        return self._watched() or (not self.fixed and (attendance.lingering or self._at_a_pad))

    def _run(self, loop: Loop, recorder: Recorder | None = None) -> None:
        """Until the game is left, or is won and nobody is there. Ctrl-C is the menu's quit."""
        devices, watch = self.devices, self.devices.watch
        devices.speak(loop.book.script)
        began, aimer = devices.clock(), Aimer(watch) if self._headless else None
        attendance, told_of_win = Attendance(loop, began, self._watched), False
        self._snapshots.follow(loop)
        loop.adviser.bots = self.bots
        loop.listeners += [frontend.hear for frontend in self._frontends]
        if recorder:
            watch.on_frame = lambda t, picture: recorder.frame(t - began, picture)
            loop.watchers += [
                lambda happening: recorder.presses(happening.t - began, presses_in(happening, loop.version)),
                lambda happening: recorder.correction(
                    happening.t - began, correction_in(happening, loop.version)
                ),
            ]
        watch.afresh(loop.new_eye)
        watch.fault = watch.fault if watch.feed else None
        try:
            while not loop.over or (not loop.leaving and self._stays(attendance)):
                happening = devices.next_input()
                with self._guarding(Device.CAMERA):
                    watch.attend()
                with self._guarding(Device.GAME):
                    self._tell_faults(loop)
                    if happening.t >= began or isinstance(happening, Chosen):
                        loop.handle(happening)
                    if self._chronicler:
                        self._chronicler.follow(loop)
                    if not self.fixed and self.planner.follow(loop):
                        self.new_game(Options())
                    if not self._wanted.empty():
                        loop.handle(Commanded(devices.clock(), Command.RESTART))
                    if self._out_of_sight and attendance.deserted():
                        self.quit()
                    if self._quitting and loop.leaving is not Command.QUIT:
                        loop.handle(Commanded(devices.clock(), Command.QUIT))
                    self._awake.wanted = attendance.playing
                    watch.keen, self._playing = loop.keen, loop.setup
                    devices.begun = loop.begun
                    devices.speaker.hum(
                        loop.setup.music and loop.begun and attendance.playing and not loop.paused
                    )
                    if loop.over and not (told_of_win or loop.leaving or self.fixed) and self._at_a_pad:
                        loop.book.mention("after-win", "ending")
                        told_of_win = True
                    if aimer:
                        aimer(loop)
                with self._guarding(Device.PAGE):
                    chronicle = self._chronicler.chronicle if self._chronicler else Chronicle()
                    if (snapshot := self._snapshots.snapshot(chronicle)) != self._shown:
                        for frontend in self._frontends:
                            frontend.show(snapshot, self._snapshots.details())
                        self._shown = snapshot
        except KeyboardInterrupt:
            loop.leaving = Command.QUIT
            if self._headless:
                raise
        finally:
            devices.speaker.hum(False)
            loop.finish()

    def _tell_faults(self, loop: Loop) -> None:
        if (journal := loop.journal) and journal.fault and self.devices.clock() >= self._retry_at:
            self._retry_at = self.devices.clock() + TRY_THE_DISK_EVERY
            journal.write()
        faults = self.devices.faults | {Device.DISK: journal.fault if journal else None}
        for device in Device:
            if (fault := faults.get(device)) != loop.faults.get(device):
                log.info("%s: %s", device, fault or "working again")
                loop.handle(DeviceChanged(self.devices.clock(), device, fault))
                if device in SIGHT:
                    self.devices.watch.eye.look_again()

    @contextmanager
    def _guarding(self, device: Device) -> Iterator[None]:
        """States never change, so a game is whole after a crash on the loop's own thread too."""
        try:
            yield
        except Unusable:
            raise
        except Exception as error:
            self.devices.supervisor.note_crash(device, error)
