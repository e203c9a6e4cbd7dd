"""The one loop. `play`, `replay` and `demo` differ only in what feeds it and who listens."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from book.magic_book import Command, MagicBook
from book.script import Script
from book.speech import Mouth
from engine.errors import IllegalMove, MendFirst, Refusal
from engine.game import Event, Json, Press, Restate, Sight, Stop, TimeUp
from mazekeeper.games import equipment
from mazekeeper.live.inputs import Commanded, Corrected, DeviceChanged, Input, Pressed
from mazekeeper.referee.match import Checkpoint, Match
from mazekeeper.referee.referee import Referee, Strictness
from mazekeeper.store.journal import Journal, SavedGame
from mazekeeper.store.setup import Setup
from vision.eye import Glance

WAIT_FOR_VIEW = 1.0  # seconds that a press waits for a clear view, before it is believed
MOST_WAITING = 20  # presses; more than this within one wait are a cat on the pad
LONGEST_FAREWELL = 90.0

Listener = Callable[[Json], None]


class Loop:
    def __init__(
        self,
        setup: Setup,
        mouth: Mouth,
        journal: Journal | None = None,
        saved: SavedGame | None = None,
        offer: bool = False,
    ) -> None:
        """A `saved` game goes on; with `offer`, the book says how to start a new one instead."""
        kit = equipment(setup)
        self.setup = setup
        self.match = Match(kit.game)
        self.referee = Referee(self.match, kit.table, {c: Strictness(s) for c, s in setup.strictness.items()})
        self.book = MagicBook(Script(setup.language, setup.box, setup.seed), mouth)
        self.listeners: list[Listener] = []
        self.faults: dict[str, str] = {}  # by device
        self.paused = False
        self.leaving: Command | None = None  # QUIT, NEW_GAME or RESTART
        self.t = 0.0
        self._journal = journal
        self._waiting: deque[Pressed] = deque()
        self._refused: Press | None = None
        self._answering = False
        self._answered_at = 0.0
        self._changes = 0
        if saved:
            self._restore(saved)
            if offer:
                self.book.offer_new_game()
        else:
            self.book.welcome(setup.game, kit.set_up_counts)
        self._written = self.match.state, list(self.match.checkpoints)
        self.view = kit.game.view(self.match.state)

    def _restore(self, saved: SavedGame) -> None:
        match = self.match
        match.state, match.turns = match.game.load(saved.state or {}), saved.turns
        match.checkpoints = [Checkpoint(match.game.load(c["state"]), c["turns"]) for c in saved.checkpoints]
        match.do(Restate("resume"))
        owed = [
            Event(e["event"], **e)
            for e in saved.binding
            if e["event"] in ("reward", "order", "chest", "bonus")
        ]
        self.book.tell([Event("resumed"), *owed], match.game.view(match.state), answering=False)

    @property
    def over(self) -> bool:
        """The game is won or left, and the book has had its say."""
        return (self.view["winner"] is not None or self.leaving is not None) and not self.book.speech.busy

    @property
    def version(self) -> str:
        """Changes with the state, so that a correction meant for an older one can be refused."""
        return f"{id(self):x}-{self._changes}"

    @property
    def can_overrule(self) -> bool:
        return self._refused is not None

    @property
    def presses_waiting(self) -> bool:
        return bool(self._waiting)

    def handle(self, happening: Input) -> None:
        self.t = t = max(self.t, happening.t)
        self.book.speech.at(t)
        playing = self.view["winner"] is None and not self.paused
        match happening:
            case Glance() if playing:
                self.referee.see(happening)
            case Pressed(_, button):
                self._obey(Command.PAUSE if self.paused else self.book.press(button, t), happening)
            case Commanded(version=str(version)) | Corrected(version=str(version)) if version != self.version:
                self.match.note(Event("not-corrected", rule="stale"))
            case Commanded(_, command):
                self._obey(command)
            case Corrected(_, action):
                try:
                    self.referee.correct(action)
                except IllegalMove as error:
                    self.match.note(Event("not-corrected", rule=error.rule))
            case DeviceChanged(_, device, fault):
                self._device(device, fault)
        if playing:
            self.referee.tick(t)
        self._publish(happening)
        while self._waiting and self._can_judge(self._waiting[0]):
            pressed = self._waiting.popleft()
            self._press(Press(pressed.button, self.referee.sight))
            self._publish(pressed)
        patience, speech = self.match.game.patience(self.match.state), self.book.speech
        silent = not (speech.busy or self._waiting or self.paused)
        if patience is not None and silent and t - max(speech.quiet_since, self._answered_at) > patience:
            self.match.do(TimeUp())
            self._publish(None)

    def _can_judge(self, pressed: Pressed) -> bool:
        known = self.referee.sight is not Sight.UNCLEAR or self.referee.holds_up_play()
        return bool(known) or self.t - pressed.t >= WAIT_FOR_VIEW

    def finish(self, speak_on: bool = False) -> None:
        """The input has ended. With `speak_on`, the recording's clock runs until the book is silent."""
        self.match.do(Stop())
        self._publish(None)
        ended = self.t
        while speak_on and self.book.speech.busy and self.t < ended + LONGEST_FAREWELL:
            self.t += 0.1
            self._publish(None)
        winner = {} if self.view["winner"] is None else {"winner": self.view["winner"] or None}
        self._emit([Event("end", tiles=self.view["tiles"], pawns=self.view["pawns"], **winner)], None)

    def _obey(self, command: Command, pressed: Pressed | None = None) -> None:
        book, match = self.book, self.match
        match command:
            case Command.PLAY if pressed and len(self._waiting) < MOST_WAITING:
                self._waiting.append(pressed)
            case Command.OVERRULE:
                self._overrule()
            case Command.UNDO:
                self._refused, self._answering = None, self.referee.undo()
                if not self._answering:
                    book.say("nothing-to-undo")
            case Command.HINT:
                self._answering = True
                match.note(match.game.hint(match.state))
            case Command.PAUSE:
                self.paused = not self.paused
                book.say("paused" if self.paused else "unpaused")
            case Command.SOUND_CHECK:
                book.say("sound-check")
            case Command.RESTART:
                self.leaving = command
                book.speech.silence()
            case Command.QUIT | Command.NEW_GAME:
                self.leaving = command
                book.say("goodbye" if command is Command.QUIT else "new-game")
        if pressed and command is not Command.PLAY:
            match.note(Event("accepted", button=pressed.button))

    def _overrule(self) -> None:
        refused, self._refused = self._refused, None
        accepted = self.referee.overrule()
        if refused:
            self._press(replace(refused, sight=self.referee.sight, overruling=True))
        else:
            self.book.say("accepted-board" if accepted else "nothing-to-overrule")

    def _press(self, press: Press) -> None:
        self._answering, self._answered_at, self._refused = True, self.t, None
        try:
            if foul := self.referee.holds_up_play():
                raise MendFirst(player=foul["player"])
            self.match.do(press)
        except Refusal as refusal:
            self._refused = press
            self.match.note(
                Event("refused", **refusal.facts | {"button": press.button, "rule": refusal.rule})
            )

    def _device(self, device: str, fault: str | None) -> None:
        if fault == self.faults.get(device):
            return
        self.faults = {name: text for name, text in (self.faults | {device: fault}).items() if text}
        self.match.note(Event("device", device=device, fault=fault))
        if device == "camera":
            self.referee.lose_sight()
            self.match.note(Event("camera-lost" if fault else "camera-back"))

    def _publish(self, cause: Input | None) -> None:
        """Into the journal first, then to the listeners, and only then is it spoken."""
        match, events = self.match, self.match.news()
        if events or match.state is not self._written[0]:
            self._changes += match.state is not self._written[0]
            self.view = match.game.view(match.state)
            if any(event.kind in ("shift", "foul") for event in events):
                self._refused = None
            self._emit(self.book.tell(events, self.view, self._answering), cause)
        self._answering = False
        if said := self.book.tick(self.t):
            self._emit([said], None)

    def _emit(self, events: list[Event], cause: Input | None) -> None:
        match = self.match
        lines = [{"event": event.kind, "t": round(self.t, 3), **event.facts} for event in events]
        if self._journal:
            entry: Json = {"t": round(self.t, 3), "input": _described(cause), "events": lines}
            state, written = self._written
            if match.state is not state:
                kept = sum(old is new for old, new in zip(written, match.checkpoints, strict=False))
                added = [
                    {"state": match.game.dump(c.state), "turns": c.turns} for c in match.checkpoints[kept:]
                ]
                entry |= {"state": match.game.dump(match.state), "turns": match.turns}
                entry |= {"checkpoints_kept": kept, "checkpoints": added}
            self._journal.write(entry)
        self._written = match.state, list(match.checkpoints)
        for line in lines:
            for listener in self.listeners:
                listener(line)


def _described(cause: Input | None) -> str:
    match cause:
        case Glance():
            return "view"
        case Pressed(_, button):
            return f"press {button}"
        case Commanded(_, command):
            return command.name.lower()
        case Corrected():
            return "correction"
        case DeviceChanged(_, device):
            return device
    return "time"
