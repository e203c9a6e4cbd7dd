"""What frontends read, on any thread, in place of the game itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from book.memory import Chronicle
from book.ways import Plan, Ways
from common.arrays import Picture
from engine.core.events import (
    CannotSee,
    ChoicesChanged,
    Event,
    Mended,
    Objection,
    Position,
    Refused,
    Said,
    Stamped,
    Undone,
)
from engine.core.value import Value
from engine.core.views import View
from mazekeeper.games.spec import Standing
from mazekeeper.referee.referee import Status
from mazekeeper.session import notices
from mazekeeper.session.devices import Devices
from mazekeeper.session.inputs import Device, Input, Pressed, Tried
from mazekeeper.session.loop import Loop
from mazekeeper.session.portraits import Portraits
from mazekeeper.session.report_buffer import ReportBuffer
from mazekeeper.session.sittings import History
from mazekeeper.session.voice import VoiceState
from mazekeeper.store.boxes import load_box
from mazekeeper.store.logbook import Logbook
from mazekeeper.store.setup import Choices

CAPTIONS = 4


class Caption(Value):
    number: int  # counted through the session
    speaker: str
    text: str
    sound: str


class Saying(Value):
    speaker: str
    text: str


class LastPress(Value):
    number: int
    button: str | None


class Tale(Value):
    """An adventure, as Set up offers it."""

    name: str
    title: str
    about: str


class Remembered(Value):
    games: int
    wins: Mapping[str, int]  # by name


class Snapshot(Value):
    id: str | None  # in the library; a demo has none
    begun: bool
    version: str
    view: View
    box: str
    choices: Choices
    ways: Ways | None  # for the next game, or for this one until it is begun; None in a game that has none
    adventure: str | None  # likewise
    adventures: Sequence[Tale]
    remembered: Remembered
    renamed: Mapping[str, str]  # the pictures to which the family has given names of its own
    rivals_can_play: bool
    calling: str | None  # the rival who has a move to call
    suggestion: Event | None  # a hint, or a rival's call
    names: Mapping[str, str]  # of the characters and objects, in the book's language
    forms: Mapping[str, Mapping[str, str]]  # of those names, where the language has others
    portraits: Mapping[str, int]  # of the pawns that are toys: a number that changes with the photo
    status: Status
    objection: Objection | None
    advice: CannotSee | None
    refusal: Refused | None  # while it can be overruled
    can_undo: bool
    can_rewind: bool  # to before a bout of presses
    menu: bool
    planning: bool  # the menu is that of the ways to play
    confirming: Literal["new-game", "quit"] | None  # the castle confirms it, and any other button goes back
    captions: Sequence[Caption]
    saying: Sequence[Saying]  # the line that is said or still holds, and the newest that waits
    speaking: int | None  # the caption's number
    press: LastPress
    keys: Mapping[str, str]
    camera: str | None
    live: bool  # pictures are coming
    voice: VoiceState
    speaker: str | None  # the chosen loudspeaker, if it is not the system's default
    faults: Mapping[Device, str]
    crashed: Sequence[Device]
    notices: Sequence[str]


@dataclass(frozen=True)
class Details:
    """What is only worked out when asked for. It is as of the snapshot that it came with."""

    history: Callable[[], History]
    report: Callable[[], bytes | None]
    standings: Callable[[], Sequence[Standing]]
    all_keys_answer: bool
    portraits: Mapping[str, bytes]
    logbook: Logbook
    secret: Callable[[str], str | None]  # the card of the player of a colour
    lessons: Callable[[], Mapping[str, Picture]]  # the pictures of the taught box
    rules: Callable[[], Sequence[tuple[str, str]]]  # headings and paragraphs
    kit: Callable[[str], bytes]  # a PDF, given the paper


class Snapshots:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._captions: tuple[Caption, ...] = ()
        self._press = LastPress(0, None)
        self._refusal: Refused | None = None
        self._still_true: Saying | None = None
        self._told_of: tuple[Plan | None, str] | None = None
        self._tales: Sequence[Tale] = ()

    def follow(self, loop: Loop) -> None:
        self._loop, self._reports, self._portraits = loop, ReportBuffer(loop), Portraits(loop)
        self._still_true = None
        loop.listeners.append(self._hear)
        loop.watchers.append(self._see)

    def _see(self, happening: Input) -> None:
        if isinstance(happening, Pressed | Tried):
            self._press = LastPress(self._press.number + 1, happening.button)

    def _hear(self, news: Stamped) -> None:
        match news.event:
            case Said(speaker, text, sound):
                number = self._captions[-1].number + 1 if self._captions else 1
                self._captions = (*self._captions, Caption(number, speaker, text, sound))[-CAPTIONS:]
                self._still_true = Saying(speaker, text)
            case event if event.moves_on or isinstance(event, Position | Undone | Mended | ChoicesChanged):
                self._still_true = None
            case Refused():
                self._refusal = news.event

    def snapshot(self, chronicle: Chronicle) -> Snapshot:
        loop, watch = self._loop, self._devices.watch
        book, objection, advice = loop.book, loop.referee.objection, loop.referee.advice
        lines = [book.speech.current or self._still_true, book.speech.newest]
        plan, language = book.plan, loop.setup.language
        if (plan, language) != self._told_of:
            self._told_of = plan, language
            adventures = plan.adventures if plan else ()
            self._tales = [
                Tale(a.name, a.heading("title", language), a.heading("about", language)) for a in adventures
            ]
        return Snapshot(
            id=loop.journal.path.stem if loop.journal else None,
            begun=loop.begun,
            version=loop.version,
            view=loop.view,
            box=loop.setup.box,
            choices=Choices.model_construct(**vars(loop.setup)),
            ways=plan.ways if plan else None,
            adventure=plan.adventure if plan else None,
            adventures=self._tales,
            remembered=Remembered(len(chronicle.evenings), chronicle.wins),
            renamed=book.script.manner.pictures,
            planning=book.planning,
            rivals_can_play=loop.spec.rival is not None,
            suggestion=loop.adviser.shown,
            calling=loop.adviser.calling,
            names=book.script.names,
            forms=book.script.forms,
            portraits=self._portraits.marks(watch.eye),
            status=Status.PAUSED if loop.paused else loop.referee.status if watch.feed else Status.NO_CAMERA,
            objection=book.worded(objection, loop.view) if objection else None,
            advice=book.worded(advice, loop.view) if advice else None,
            refusal=self._refusal if loop.refused else None,
            can_undo=bool(loop.match.checkpoints),
            can_rewind=loop.can_rewind,
            menu=book.menu_open,
            confirming=book.confirming,
            captions=self._captions,
            saying=[Saying(line.speaker, line.text) for line in lines if line],
            speaking=self._captions[-1].number if book.speech.current else None,
            press=self._press,
            keys=self._devices.keys,
            camera=watch.feed.name if watch.feed else None,
            live=watch.picture is not None,
            voice=self._devices.voice_state,
            speaker=self._devices.speaker_name,
            faults=loop.faults,
            crashed=self._devices.supervisor.crashed,
            notices=notices.latest(),
        )

    def details(self) -> Details:
        loop, reports = self._loop, self._reports
        spec, setup, view = loop.spec, loop.setup, loop.view
        states = [checkpoint.state for checkpoint in loop.match.mark()]
        return Details(
            lambda: History(spec.game.history(states), loop.logbook, loop.book.script),
            lambda: reports.report(setup, view),
            lambda: list(spec.standings(states[-1])),
            loop.book.narrator.prompts,
            self._portraits.jpegs,
            loop.logbook,
            lambda colour: spec.secret(states[-1], colour),
            lambda: load_box(setup.taught, spec.box or setup.box),
            lambda: spec.rules(setup.language),
            lambda paper: spec.kit(paper, setup.language).pdf(),
        )
