"""The book as the dungeon master of a game on a map: it tells each throw, and asks each question."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from book.lines import Line, Weight
from book.narrators.narrator import Cue, Narrator, silent
from book.script import Script, Word
from engine.core import events
from engine.core.events import Event
from engine.maps.events import Answered, MapFoul, MapHint, MapUndone, Prompted
from engine.maps.state import Name, Option
from engine.maps.views import MapView

Seen = TypeVar("Seen", bound=MapView)
ASKS_AGAIN = Prompted | events.Mended | events.FoundAgain | events.CameraLost | events.NoHint | events.Undone


def in_language(name: Name, language: str) -> str:
    return name.get(language) or next(iter(name.values()))


class MapNarrator(Narrator[Seen]):
    prompts = True
    simple: ClassVar = Narrator.simple | silent(Prompted, Answered, events.Differs)
    outdates: ClassVar = Narrator.outdates | {
        Answered.kind: ("opening", "prompt", "tale", "hint", "undone", "foul", "refusal"),
        Prompted.kind: ("prompt",),
    }

    def __init__(self, script: Script) -> None:
        super().__init__(script.with_chapter("maps"))
        self._menu_mentioned = False

    def lines(self, event: Event, view: Seen) -> list[Line]:
        cues, rule = list(self._cues(event, view)), event.rule if isinstance(event, events.Refused) else None
        if rule == "mend-first" and not self._menu_mentioned:
            self._menu_mentioned = True
            cues.append(Cue("menu-mention", topic="refusal"))
        if (isinstance(event, ASKS_AGAIN) or rule == "no-such-key") and view.winner is None:
            cues += self._asking(view)
        return self._spoken(cues, event, view)

    def _cues(self, event: Event, view: Seen) -> Iterator[Cue]:
        match event:
            case events.Start():
                yield Cue(f"start-{view.game}", topic="opening", sound="magic", facts={"count": view.needed})
            case MapHint(_, keys, verb, subject, card):
                yield Cue("hint", topic="hint", facts={"options": [Option(keys, verb, subject, card)]})
            case MapUndone():
                yield Cue("undone", topic="undone")
                cues = [
                    Cue("undone-pawn", facts={"pawn": pawn, "to": to}) for pawn, to in event.pawns.items()
                ]
                for cue in (*cues, *self._put_back(event, view)):
                    yield replace(cue, weight=Weight.BINDING, topic="undone")
            case MapFoul() if event.pawn != event.player:
                yield Cue(f"foul-{event.rule}-phantom", Weight.URGENT, "foul", sound="oops")
            case _:
                yield from super()._cues(event, view)

    def _put_back(self, undone: MapUndone, view: Seen) -> Iterator[Cue]:
        """The tokens and the counts that an undo has changed."""
        yield from ()

    def _asking(self, view: Seen, **facts: object) -> Iterator[Cue]:
        prompt, key = view.prompt, f"ask-{view.prompt.step}"
        facts |= {"player": prompt.player, "options": [] if prompt.dice else prompt.options}
        if prompt.faces:
            key = "ask-next-die"
        elif prompt.step == "gather":
            key = "ask-gather-ready" if len(view.players) >= view.fewest else "ask-gather-more"
            options = [option for option in prompt.options if not option.subject]
            facts |= {"players": view.players, "count": view.fewest, "options": options}
        yield Cue(key, topic="prompt", facts=facts)

    def _space(self, name: str, view: Seen) -> Word:
        space = view.chart.spaces[name]
        one, _, other = space.label.partition("-")
        kind = space.kind if self.script.knows(f"at-{space.kind}") else "floor"
        return self.script.phrase(f"at-{kind}", label=one, other=other)

    def _number(self, number: int | str) -> Word:
        return self.script.counted(int(number), "number")

    def _option(self, option: Option, view: Seen) -> Word:
        script = self.script
        what: object = option.subject
        if option.card:
            what = in_language(option.card, script.language)
        elif option.verb == "go":
            what = self._space(option.subject, view)
        elif script.knows(option.subject):
            what = script.word(option.subject)
        return script.phrase(f"to-{option.verb}", keys=self._number(option.keys), what=what)

    def _words(self, facts: Mapping[str, Any], view: Seen) -> dict[str, object]:
        script = self.script
        words: dict[str, object] = {
            name: script.word(facts[name]) for name in ("player", "rival", "calling") if name in facts
        }
        words["pawn"] = script.word(facts.get("pawn", "you"))
        words |= {name: self._space(facts[name], view) for name in ("to", "back") if name in facts}
        words |= {name: self._number(facts[name]) for name in ("level", "bonus", "count") if name in facts}
        if "count" in facts:
            words |= {f"{noun}s": script.counted(facts["count"], noun) for noun in ("step", "rose", "rune")}
        if "card" in facts:
            words["card"] = in_language(facts["card"], script.language)
        if dice := facts.get("dice"):
            bonus = facts.get("bonus", 0)
            words["dice"] = faces = script.listed([self._number(face) for face in dice])
            key = "throw-plus" if bonus > 0 else "throw-minus" if bonus else "throw"
            total = self._number(sum(dice) + bonus)
            words["throw"] = script.phrase(key, dice=faces, bonus=self._number(abs(bonus)), total=total)
        if runes := facts.get("runes"):
            numbers = script.listed([self._number(rune) for rune in runes])
            words["which"] = script.phrase("these-runes" if runes[1:] else "this-rune", numbers=numbers)
        if facts.get("players"):
            words["players"] = script.listed([script.word(colour) for colour in facts["players"]])
        if facts.get("options"):
            *most, last = (format(self._option(option, view)) for option in facts["options"])
            words["options"] = script.phrase("or", most=", ".join(most), last=last) if most else last
        return words
