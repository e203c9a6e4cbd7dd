"""The book as the table meets it: it tells the story, and has a set-up guide and a menu."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, Literal, TypeVar

from book.lines import UNDOING, Line, Weight
from book.memory import Memory
from book.narrators.narrator import Narrator
from book.script import Script
from book.speech import Mouth, Speech
from book.ways import Plan
from engine.core.events import Event, Hint, Objection, Recalled, Said, Undone, Won, Worded
from engine.core.views import View

Standing = TypeVar("Standing", bound=Worded)
TRIPLE_PRESS = 1.2  # the most seconds between the presses of `repeat` that open the menu
MENU_PATIENCE = 15.0
VOLUMES = (1.0, 0.6, 0.35, 0.2)
REPEATABLE = ("wish", "reward", "order", "foul", "hint", *UNDOING, "set-up", "prompt")


class Command(Enum):
    """What a press asks of the game."""

    PLAY = auto()
    NOTHING = auto()  # the book has dealt with it
    OVERRULE = auto()
    UNDO = auto()
    REWIND = auto()  # to before a bout of presses
    HINT = auto()
    PAUSE = auto()
    VOLUME = auto()
    NEW_GAME = auto()
    RESTART = auto()  # a new game, without a word
    SOUND_CHECK = auto()
    OVERVIEW = auto()
    WAYS = auto()  # to choose the ways to play
    REPLAN = auto()  # they have been chosen
    QUIT = auto()


MENU = {
    "giant": Command.OVERRULE,
    "dragon": Command.UNDO,
    "fairy": Command.HINT,
    "unicorn": Command.PAUSE,
    "gnome": Command.VOLUME,
    "hand": Command.NEW_GAME,
    "chest": Command.QUIT,
    "scroll": Command.REWIND,
    "castle": Command.WAYS,
}
ASKING = {"hint": Command.HINT, "wishes": Command.OVERVIEW}
Leaving = Literal["new-game", "quit"]
LEAVING: dict[Command, Leaving] = {Command.NEW_GAME: "new-game", Command.QUIT: "quit"}
CONFIRM = "castle"  # the second button that leaving a game takes


class MagicBook:
    def __init__(self, narrator: Narrator[Any], mouth: Mouth, memory: Memory | None = None) -> None:
        self.memory = memory or Memory()
        self.narrator = narrator
        self.speech = Speech(mouth, self.memory.hear)
        self.menu_open = False
        self.plan: Plan | None = None  # for the next game, in one that has ways to play
        self._planning = False
        self._step: int | None = None  # of the set-up, while it lasts
        self._texts: dict[str, tuple[Event, str]] = {}
        self._last: list[Line] = []
        self._repeats: list[float] = []
        self._unsure_of: Command | None = None

    @property
    def narrator(self) -> Narrator[Any]:
        """It may be replaced, to go on in another language or manner."""
        return self._narrator

    @narrator.setter
    def narrator(self, narrator: Narrator[Any]) -> None:
        self._narrator, narrator.memory = narrator, self.memory

    @property
    def script(self) -> Script:
        return self.narrator.script

    @property
    def confirming(self) -> Leaving | None:
        """The way of leaving that waits for its second button."""
        return LEAVING[self._unsure_of] if self.menu_open and self._unsure_of else None

    @property
    def planning(self) -> bool:
        """Whether the menu that is open is that of the ways to play."""
        return self.menu_open and self._planning

    def welcome(self, view: View) -> None:
        self._step = 0 if self.narrator.set_up else None
        self._last = self.narrator.welcome(view)
        self.speech.add(self._last)

    def mention(self, key: str, topic: str) -> None:
        self.speech.add([Line("wizard", self.script.line(key), topic=topic)])

    def say(self, key: str, topic: str = "") -> None:
        self.speech.answer([Line("wizard", self.script.line(key), topic=topic, sound="page")])

    def tell(self, events: Sequence[Event], view: View, answering: bool) -> list[Event]:
        """Speak of these events, at once if `answering` a press. They come back with their texts."""
        lines: list[Line] = []
        worded, recalled = [], False
        for event in events:
            outdated = self.narrator.outdates.get(event.kind, ())
            steps_back = self._steps_back() if isinstance(event, Undone) else []
            self.outdate(*outdated)
            lines = [line for line in lines if line.topic not in outdated]
            if isinstance(event, Won):
                self.speech.drop_orders()
                self._last = []
            if self.narrator.begins_play(event):
                self._step = None
                self.speech.drop("set-up")
            new = self.narrator.lines(event, view)
            if recalled := recalled or isinstance(event, Recalled):
                new = [line.put_off(begun=False) for line in new]
            if not (isinstance(event, Objection) and event.silent):
                lines += [*new[:1], *steps_back, *new[1:]]
            if isinstance(event, Worded):
                text = " ".join(line.text for line in (new if isinstance(event, Hint) else new[:1]))
                self._texts[event.kind] = event, text
                event = replace(event, text=text)
            worded.append(event)
        self._last = [line for line in lines if line.topic in REPEATABLE and not line.aside] or self._last
        lines += self.narrator.asides(events, view)
        if answering:  # its first sound needs no voice, so it comes at once
            self.speech.answer(
                [*(replace(line, sound=line.sound or line.speaker) for line in lines[:1]), *lines[1:]]
            )
        else:
            self.speech.add(lines)
        return worded

    def outdate(self, *topics: str) -> None:
        """What was said of these is true no longer."""
        self.speech.drop(*topics)
        self._last = [line for line in self._last if line.topic not in topics]

    def _steps_back(self) -> list[Line]:
        """What is left to say of earlier undos: pieces go back in the order in which they were undone."""
        speech = self.speech
        steps = (line for line in speech.unsaid if line.topic in UNDOING and line.weight is Weight.BINDING)
        return [line.put_off(begun=True) if line is speech.current else line for line in steps]

    def worded(self, event: Standing, view: View) -> Standing:
        """A foul, question or piece of advice that stands, with its text: as it was said, if it was."""
        said, text = self._texts.get(event.kind, (None, ""))
        if said not in (event, replace(event, silent=True) if isinstance(event, Objection) else event):
            text = self.narrator.lines(event, view)[0].text
            self._texts[event.kind] = event, text
        return replace(event, text=text)

    def press(self, button: str, t: float, view: View, hasty: bool = False) -> Command:
        """A `hasty` press confirms nothing."""
        if self.confirming:
            return self._confirm(button, hasty)
        if self.planning:
            return self._plan(button)
        if self.menu_open:
            return self._choose(button)
        recent = self._repeats and t - self._repeats[-1] <= TRIPLE_PRESS
        self._repeats = [*(self._repeats if recent else []), t] if button == "repeat" else []
        if len(self._repeats) == 3:
            self._repeats, self._unsure_of, self._planning, self.menu_open = [], None, False, True
            self.say("menu", "menu")
        elif button == "repeat":
            self._repeat()
        elif self._step is not None and button in ("hand", "castle"):
            self._set_up(view, skip=button == "castle")
        else:
            return ASKING.get(button, Command.PLAY)
        return Command.NOTHING

    def tick(self, t: float) -> Said | None:
        """The `say` event of a line that starts now."""
        speech = self.speech
        speech.at(t)
        if self.menu_open and not speech.busy and t - speech.quiet_since > MENU_PATIENCE:
            self._choose("repeat")
        if not (line := speech.begin_next()):
            return None
        self.memory.hear(line)
        return Said(line.speaker, line.text, line.sound)

    def _repeat(self) -> None:
        if self.speech.current:
            self.speech.stop()
        elif self._last:
            self.speech.repeat(self._last)
        else:
            self.say("nothing-to-repeat")

    def _set_up(self, view: View, skip: bool) -> None:
        if not skip and self._step is not None and self._step < len(self.narrator.set_up):
            text = f"{self.narrator.set_up[self._step]} {self.script.line('set-up-more')}"
            self._last = [Line("wizard", text, topic="set-up", sound="page")]
            self._step += 1
        else:
            self._step, self._last = None, self.narrator.opening(view)
        self.speech.answer(self._last)

    def _confirm(self, button: str, hasty: bool) -> Command:
        if button != CONFIRM or not self._unsure_of:
            return self._choose("repeat")
        if hasty:
            self.say("refused-too-hasty", "menu")
            return Command.NOTHING
        self.menu_open = False
        return self._unsure_of

    def _choose(self, button: str) -> Command:
        command = MENU.get(button)
        if command is Command.VOLUME:
            mouth = self.speech.mouth
            mouth.volume = next((volume for volume in VOLUMES if volume < mouth.volume), VOLUMES[0])
            self.say("volume", "menu")
            return Command.NOTHING
        if command in LEAVING:
            self._unsure_of = command
            self.say(f"confirm-{self.confirming}", "menu")
            return Command.NOTHING
        if command is Command.WAYS and self.plan:
            self._planning = True
            self.say(self.plan.menu, "menu")
            return Command.NOTHING
        self.menu_open = False
        if command in (None, Command.WAYS):
            self.say("menu-closed")
        return command or Command.NOTHING

    def _plan(self, button: str) -> Command:
        if not (answer := self.plan and self.plan.pressed(button, self.script)):
            self.menu_open = False
            return Command.REPLAN
        self.plan, text = answer
        self.speech.answer([Line("wizard", text, topic="menu", sound="page")])
        return Command.NOTHING
