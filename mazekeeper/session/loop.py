"""The one loop. `play`, `replay` and `demo` differ only in what feeds it and who listens."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from book.lines import UNDOING
from book.magic_book import Command, MagicBook
from book.memory import Memory
from book.speech import Mouth
from engine.core import events
from engine.core.actions import Press, Restate, Sight, Stop, TimeUp
from engine.core.errors import GameOver, IllegalMove, MendFirst, Refusal, TooHasty
from engine.core.views import View
from mazekeeper.games import spec_for
from mazekeeper.referee.match import Checkpoint, Match
from mazekeeper.referee.referee import Referee, Strictness
from mazekeeper.referee.trace import explained
from mazekeeper.session.adviser import Adviser
from mazekeeper.session.bouts import Bouts
from mazekeeper.session.inputs import (
    Chosen,
    Commanded,
    Corrected,
    Device,
    DeviceChanged,
    Input,
    Pressed,
    Tried,
)
from mazekeeper.session.publisher import Publisher
from mazekeeper.session.waiting import WaitingPresses
from mazekeeper.sim.seat import Seat
from mazekeeper.store.boxes import keep_lessons
from mazekeeper.store.forms import SavedForm
from mazekeeper.store.journal import Journal, SavedGame
from mazekeeper.store.saving import Saver, owed, restore
from mazekeeper.store.setup import Choices, Setup
from vision.eye import Eye
from vision.observation import Observation

LONGEST_FAREWELL = 90.0

SIGHT = (Device.CAMERA, Device.VISION)
CHANGING = (Command.OVERRULE, Command.UNDO, Command.HINT)  # not obeyed in a pause


class Loop:
    def __init__(
        self,
        setup: Setup,
        mouth: Mouth,
        journal: Journal | None = None,
        saved: SavedGame | None = None,
        offer: bool = False,
        memory: Memory | None = None,
    ) -> None:
        """A `saved` game goes on; with `offer`, the book says how to start a new one instead."""
        spec = self.spec = spec_for(setup, saved.path if saved else "house rules")
        self.setup, self.form = setup, SavedForm[Any](spec.saved_form)
        self.match = Match(spec.game)
        self.referee = Referee(
            self.match, spec.tracker, {c: Strictness(s) for c, s in setup.strictness.items()}
        )
        self.book = MagicBook(spec.narrator(setup), mouth, memory)
        self.adviser = Adviser(self.match, spec.rival)
        self.watchers: list[Callable[[Input], None]] = []  # see each input before it takes effect
        self.faults: dict[Device, str] = {}
        self.journal = journal
        self._paused_at: float | None = None
        self._unseen: Observation[Any] | None = None  # the latest view in a pause
        self.leaving: Command | None = None  # QUIT, NEW_GAME or RESTART
        self.replanned = False  # the book's plan was chosen at the pad, and waits to be taken over
        self.t = 0.0
        self._waiting = WaitingPresses()
        self._bouts = Bouts[tuple[Checkpoint[Any], ...]]()
        self.pressed_at: float | None = None
        self.refused: Press | None = None  # the press that an overruling would count
        self._answering = False
        self._answered_at = self._stirred_at = 0.0
        if saved:
            self.referee.recall(restore(self.match, self.form, saved))
        self._saver = Saver(self.match, self.form, journal, saved)
        self._publisher = Publisher(self.match, self.referee, self.book, self._saver)
        self.listeners, self.logbook = self._publisher.listeners, self._saver.logbook
        if saved:
            self.match.do(Restate("resume"))
            self.book.tell([events.Resumed(), *owed(saved)], self.view, answering=False)
            if offer:
                self.book.mention("offer-new-game", "opening")
        else:
            self.book.welcome(self.view)

    @property
    def view(self) -> View:
        return self._publisher.view

    @property
    def over(self) -> bool:
        """The game is won or left, and the book has had its say."""
        return (self.view.winner is not None or self.leaving is not None) and not self.book.speech.busy

    @property
    def version(self) -> str:
        """Changes with the state, so that a correction meant for an older one can be refused."""
        return self._publisher.version

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def begun(self) -> bool:
        return self._saver.begun

    @property
    def can_rewind(self) -> bool:
        return self._bouts.before is not None and self._bouts.before[-1].state != self.match.state

    @property
    def presses_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def keen(self) -> bool:
        """Whether a foul or a press waits for the next view."""
        return self.referee.keen or self.presses_waiting

    def explained(self, news: events.Stamped) -> list[events.Stamped]:
        """An event as a listener hears it and, if it is a foul or a question, the reasons for it."""
        if isinstance(news.event, events.Foul | events.Question):
            return [news, events.Stamped(news.t, explained(self.referee.ranking))]
        return [news]

    def new_eye(self) -> Eye[Any]:
        return self.spec.eye(self.match.state)

    def seat(self, press: Callable[[float, str], None]) -> Seat:
        """For simulated players, whose presses go to `press`."""
        return Seat(
            self.setup,
            self.match,
            self.listeners,
            press,
            lambda: self.book.speech.busy or self.paused,
            lambda: self.presses_waiting,
        )

    def handle(self, happening: Input) -> None:
        self.t = t = max(self.t, happening.t)
        self.book.speech.at(t)
        for watcher in self.watchers:
            watcher(happening)
        steps = len(self.match.checkpoints)
        match happening:
            case Observation():
                self._unseen = happening
            case Pressed(_, button):
                self._bouts.press(t, self.match.mark())
                self.pressed_at, hasty = t, self._bouts.hasty
                self._obey(
                    Command.PAUSE if self.paused else self.book.press(button, t, self.view, hasty), happening
                )
            case Tried():
                self.book.say("pad-works")
            case Commanded(version=str(version)) | Corrected(version=str(version)) if version != self.version:
                self.match.note(events.NotCorrected("stale"))
            case Corrected() | Commanded() if self.paused and _changes_the_game(happening):
                self.match.note(events.NotCorrected("paused"))
            case Commanded(_, command):
                self._obey(command)
            case Corrected(_, action):
                try:
                    self.referee.correct(action)
                except IllegalMove as error:
                    self.match.note(events.NotCorrected(error.rule))
            case DeviceChanged(_, device, fault):
                self._device(device, fault)
            case Chosen(_, choices):
                self._choose(choices)
        self._watch(happening)
        if isinstance(happening, Observation | Corrected) and len(self.match.checkpoints) > steps:
            self._bouts.played_on()
        self._publish(happening)
        while self._waiting and not self.paused and (due := self._waiting.due(t, self._in_view)):
            pressed, _, hasty = due
            self._press(Press(pressed.button, self.referee.sight, hasty=hasty))
            self._publish(pressed)
        if self._waiting.ends_with(happening):
            self.book.speech.mouth.rustle()
        self._fill_silence(t)

    def _choose(self, choices: Choices) -> None:
        """A family that picks its language first is welcomed in it. Later, no order may be lost."""
        language, self.setup = self.setup.language, self.setup.having(choices)
        self.book.narrator = self.spec.narrator(self.setup)
        self._saver.set_up_anew(self.setup)
        self.match.note(events.ChoicesChanged())
        if language != self.setup.language and not self.begun:
            self.book.speech.silence()
            self.book.welcome(self.view)

    def _watch(self, happening: Input) -> None:
        """A view that came in a pause is judged once play goes on."""
        if self.paused:
            return
        if view := self._unseen:
            self._unseen, putting_back = None, self.referee.putting_back
            self.referee.see(view if view is happening else replace(view, t=self.t))
            for step in self.referee.reminders():
                self.book.tell([step], self.view, answering=False)
            if putting_back and not self.referee.putting_back:
                self.book.outdate("put-back")
        if self.match.state.winner is None:
            self.referee.tick(self.t)

    def _fill_silence(self, t: float) -> None:
        """What is due because nobody has done anything: the end of a wait, or a rival's move."""
        patience, speech = self.match.game.patience(self.match.state), self.book.speech
        silent = not (speech.busy or self._waiting or self.paused)
        if patience is not None and silent and t - max(speech.quiet_since, self._answered_at) > patience:
            self.match.do(TimeUp())
            self._publish(None)
        if not silent or self.book.menu_open or self.leaving or self.referee.sight is not Sight.CLEAR:
            self._stirred_at = t
        if not self.paused and (step := self.adviser.due(self.setup.rivals, t, t - self._stirred_at)):
            self.match.note(*filter(None, [step.call]))
            for action in step.actions:
                self._press(action) if isinstance(action, Press) else self.match.do(action)
            self._publish(None)

    @property
    def _in_view(self) -> bool:
        """Whether waiting longer would not help to judge a press."""
        return self.referee.sight is not Sight.UNCLEAR or bool(self.referee.holds_up_play())

    def finish(self, speak_on: bool = False) -> None:
        """The input has ended. With `speak_on`, the recording's clock runs until the book is silent."""
        left = self.match.state, self.match.turns
        self.match.do(Stop())
        if self.journal:  # the open turn goes on record, and is still open at the next sitting
            self.match.state, self.match.turns = left
        self._publish(None)
        ended = self.t
        while speak_on and self.book.speech.busy and self.t < ended + LONGEST_FAREWELL:
            self.t += 0.1
            self._publish(None)
        view = self.view
        end = events.End(view.tiles, view.pawns)
        if view.winner is not None:
            end = events.EndWithWinner(view.tiles, view.pawns, view.winner or None)
        self._publisher.emit(self.t, [end], None)

    def _obey(self, command: Command, pressed: Pressed | None = None) -> None:
        book, match = self.book, self.match
        match command:
            case Command.PLAY if pressed:
                self._waiting.add(pressed, self._bouts.hasty)
            case Command.OVERRULE:
                self._overrule()
            case Command.UNDO if self._waiting:
                self._waiting.drop_last()
                book.say("undone")
            case Command.UNDO:
                self.refused, self._answering = None, self.referee.undo()
                if not self._answering:
                    book.say("nothing-to-undo")
            case Command.REWIND:
                self._rewind()
            case Command.HINT:
                self._bouts.stray()
                self._answering = True
                match.note(self.adviser.hint(self.setup.rivals))
            case Command.OVERVIEW:
                self._answering = True
                match.note(events.Overview())
            case Command.REPLAN:
                self.replanned = True
                book.say("ways-next-game" if self.begun else "menu-closed")
            case Command.PAUSE:
                self._pause()
            case Command.SOUND_CHECK:
                book.say("sound-check")
            case Command.RESTART:
                self.leaving = command
                book.speech.silence()
            case Command.QUIT | Command.NEW_GAME:
                self.leaving = command
                book.say("goodbye" if command is Command.QUIT else "new-game")
        if pressed and command is not Command.PLAY:
            match.note(events.Accepted(pressed.button))

    def _pause(self) -> None:
        if self._paused_at is None:
            self._paused_at = self.t
        else:
            paused_for, self._paused_at = self.t - self._paused_at, None
            self.referee.wake(self.t, paused_for)
            self._waiting.put_off(paused_for)
        self.book.say("paused" if self.paused else "unpaused")

    def _rewind(self) -> None:
        """The bout may have paused the game or opened the menu, too."""
        self._waiting.clear()
        if self.can_rewind and self._bouts.before:
            if self.paused:
                self._pause()
            self.refused, self._answering, self.book.menu_open = None, True, False
            self.book.outdate(*UNDOING)
            self.referee.rewind(self._bouts.before)
        else:
            self.book.say("nothing-to-rewind")

    def _overrule(self) -> None:
        """One thing at a time: the board, if it is objected to, or else the press that was refused."""
        refused, self.refused = self.refused, None
        if refused and not self.referee.objection:
            self._press(replace(refused, sight=self.referee.sight, overruling=True, hasty=False))
        else:
            self.book.say("accepted-board" if self.referee.overrule() else "nothing-to-overrule")

    def _press(self, press: Press) -> None:
        self._answering, self._answered_at, self.refused = True, self.t, None
        try:
            if foul := self.referee.holds_up_play():
                raise MendFirst(player=foul.player)
            self.match.do(press)
        except Refusal as refusal:
            self._bouts.stray()
            self.refused = None if isinstance(refusal, MendFirst | GameOver | TooHasty) else press
            self.match.note(refusal.of(press.button))

    def _device(self, device: Device, fault: str | None) -> None:
        if fault == self.faults.get(device):
            return
        was_blind = bool(self.faults.keys() & SIGHT)
        self.faults = {name: text for name, text in (self.faults | {device: fault}).items() if text}
        self.match.note(events.DeviceReported(device, fault))
        if device in SIGHT:
            self.referee.lose_sight()
            if was_blind != bool(self.faults.keys() & SIGHT):
                self.match.note(events.CameraBack() if was_blind else events.CameraLost())
        elif device is Device.DISK and fault:
            self.match.note(events.NotSaved())

    def _publish(self, cause: Input | None) -> None:
        news = self.match.news()
        if lessons := self.spec.tracker.lessons():
            keep_lessons(self.setup.taught, self.spec.box or self.setup.box, lessons)
        if any(event.moves_on for event in news):
            self.refused = None
        self._publisher.publish(self.t, news, cause, self._answering)
        self._answering = False


def _changes_the_game(happening: Corrected | Commanded) -> bool:
    return isinstance(happening, Corrected) or happening.command in CHANGING
