"""From events to lines."""

from collections.abc import Iterator, Mapping
from typing import Any

from book.landmarks import Landmarks
from book.lines import Line, Weight
from book.script import Script
from engine.game import Event, Json

# What each kind of event makes untrue.
OUTDATES: Mapping[str, tuple[str, ...]] = {
    "start": ("sight",),
    "shift": ("opening", "turn", "hint", "undone", "foul"),
    "takeback": ("turn", "hint"),
    "mended": ("foul",),
    "found-again": ("foul",),
    "position": ("foul", "hint"),
    "can-see": ("sight",),
    "order-done": ("order",),
    "order-lapsed": ("order",),
    "undone": ("order", "reward", "wish", "introduction", "turn", "undone"),
    "won": ("order", "wish", "turn", "hint"),
}
ONE_LINERS: Mapping[str, tuple[Weight, str]] = {
    "mended": (Weight.PLAIN, "turn"),
    "found-again": (Weight.CHATTER, ""),
    "question": (Weight.URGENT, "foul"),
    "takeback": (Weight.PLAIN, "turn"),
    "key-full": (Weight.BINDING, "reward"),
    "objects-return": (Weight.BINDING, "reward"),
    "corrected": (Weight.CHATTER, ""),
    "camera-lost": (Weight.URGENT, "sight"),
    "camera-back": (Weight.PLAIN, "sight"),
    "resumed": (Weight.PLAIN, ""),
    "no-hint": (Weight.PLAIN, "hint"),
}
NAMES = ("dweller", "owner", "object", "carried", "goal", "button", "other")


class Narrator:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._menu_mentioned = False

    def _words(self, event: Event, view: Json) -> dict[str, Any]:
        """Every fact of an event, as it is spoken."""
        script, facts = self._script, event.facts
        marks = Landmarks(script, view.get("homes", {}))
        words: dict[str, Any] = {"dungeon": script.word("dungeon"), "bags": script.word("bags")}
        words["player"] = script.word(facts.get("player") or "you")
        words |= {
            key: script.word(facts[key]) for key in NAMES if facts.get(key) and script.knows(facts[key])
        }
        for key in ("cell", "back", "arrow"):
            if place := facts.get(key):
                words[key] = marks.arrow(place) if isinstance(place, str) else marks.cell(place)
        if isinstance(gems := facts.get("gems", facts.get("short")), int):
            words["gems"] = script.counted(gems, "gem")
        if (count := facts.get("count")) is not None:
            words |= {"tiles": script.counted(count, "tile"), "treasures": script.counted(count, "treasure")}
        for key in ("objects", "players"):
            if facts.get(key):
                words[key] = script.listed([script.word(name) for name in facts[key]])
        return words

    def lines(self, event: Event, view: Json) -> list[Line]:
        words = self._words(event, view)
        return [
            Line(speaker, self._script.line(key, speaker, **words | more), weight, topic)
            for speaker, key, weight, topic, more in self._cues(event, view)
        ]

    def _cues(self, event: Event, view: Json) -> Iterator[tuple[str, str, Weight, str, Json]]:
        script, facts = self._script, event.facts
        dweller = facts.get("dweller") or "wizard"
        marks = Landmarks(script, view.get("homes", {}))
        match event.kind:
            case kind if kind in ONE_LINERS:
                yield "wizard", kind, *ONE_LINERS[kind], {}
            case "start":
                yield "wizard", "start", Weight.PLAIN, "opening", {}
            case "foul":
                yield "wizard", f"foul-{event['rule']}", Weight.URGENT, "foul", {}
            case "refused":
                yield "wizard", f"refused-{event['rule']}", Weight.PLAIN, "refusal", {}
                if not self._menu_mentioned:
                    self._menu_mentioned = True
                    yield "wizard", "menu-mention", Weight.PLAIN, "refusal", {}
            case "cannot-see":
                kind, _, number = facts.get("line", "").partition(" ")
                more = {"arrow": marks.arrow(f"{'W' if kind == 'row' else 'N'}{number}")} if number else {}
                yield "wizard", f"cannot-see-{event['reason']}", Weight.PLAIN, "sight", more
            case "position" if event["cause"] == "accepted" and view["shifts"]:
                yield "wizard", "accepted-board", Weight.CHATTER, "", {}
            case "introduction":
                yield dweller, "introduction", Weight.PLAIN, "introduction", {}
            case "wish":
                yield dweller, "wish" if event["new"] else "wish-again", Weight.PLAIN, "wish", {}
            case "chest-awaited":
                yield dweller, "chest-awaited", Weight.PLAIN, "wish", {}
            case "chest":
                yield dweller, "chest", Weight.BINDING, "reward", {}
                if event["choose"]:
                    yield dweller, "chest-choose", Weight.BINDING, "reward", {}
            case "reward" if event["reason"] in ("object", "chest"):
                yield (
                    dweller,
                    "thanks" if event["reason"] == "object" else "reward-chest",
                    Weight.PLAIN,
                    "reward",
                    {},
                )
                yield dweller, "reward", Weight.BINDING, "reward", {}
            case "reward":
                yield dweller, f"reward-{event['reason']}", Weight.BINDING, "reward", {}
            case "bonus":
                yield dweller, f"bonus-{event['bonus']}", Weight.BINDING, "reward", {}
            case "order":
                whoever = script.word("last" if event["by"] == "wizard" else "leader")
                more = {} if facts.get("player") else {"player": whoever, "other": script.word("last")}
                topic = "order" if event["order"] in ("banish", "swap") else "reward"
                yield event["by"], f"order-{event['order']}", Weight.BINDING, topic, more
            case "order-done":
                yield "witch", "order-done", Weight.CHATTER, "", {}
            case "knock":
                key = (
                    "knock-blind" if event["short"] is None else "knock-short" if event["short"] else "knock"
                )
                yield "wizard", key, Weight.URGENT, "wish", {}
            case "won":
                if view["game"] == "electronic":
                    yield "witch", "defeat", Weight.BINDING, "ending", {}
                yield "wizard", f"won-{view['game']}", Weight.BINDING, "ending", {}
            case "treasure":
                left = event["left"]
                key = "treasure-blind" if left is None else "treasure" if left else "treasure-last"
                yield "wizard", key, Weight.PLAIN, "wish", {"left": script.counted(left or 0, "treasure")}
            case "hint" if not event["arrow"]:
                yield "wizard", "hint-walk", Weight.PLAIN, "hint", {}
            case "hint":
                more = {"sides": marks.sides(event["tile"]), "cell": marks.cell(event["to"])}
                yield (
                    "wizard",
                    "hint-arrives" if event["arrives"] else "hint-nearer",
                    Weight.PLAIN,
                    "hint",
                    more,
                )
            case "undone":
                yield "wizard", "undone", Weight.PLAIN, "undone", {}
                if event["arrow"]:
                    yield "wizard", "undone-shift", Weight.BINDING, "undone", {}
                for colour, cell in event["pawns"].items():
                    more = {"player": script.word(colour), "cell": marks.cell(cell)}
                    yield "wizard", "undone-pawn", Weight.BINDING, "undone", more
                for colour, gems in facts.get("gems", {}).items():
                    more = {"player": script.word(colour), "gems": script.counted(gems, "gem")}
                    yield "wizard", "undone-gems", Weight.BINDING, "undone", more
