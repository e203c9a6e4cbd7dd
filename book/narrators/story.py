"""An adventure as it unfolds: Grimelda has a plan, and grows desperate as the keys fill."""

from collections.abc import Iterator

from book.adventures import Adventure
from book.lines import Weight
from book.narrators.narrator import Cue, aside
from book.script import Script, Word

HERS = "plan", "smug", "worried", "desperate", "farewell"
STAGES = {"smug": 0.15, "middle": 0.4, "worried": 0.55, "desperate": 0.75}  # the headway at which each is due


class Story:
    def __init__(self, script: Script, adventure: Adventure, following: Adventure, witchs_sound: str) -> None:
        told = adventure.told_in(script.language)
        self._script = script.with_lines({f"story-{part}": text for part, text in told.items()})
        self._witchs_sound = witchs_sound
        self._titles = [Word(each.heading("title", script.language)) for each in (adventure, following)]

    def part(self, name: str) -> Cue:
        return aside(f"story-{name}", *(("witch", self._witchs_sound) if name in HERS else ()))

    def named(self) -> Cue:
        return Cue("tonight", facts={"title": self._titles[0]})

    def prologue(self, with_her: bool) -> Iterator[Cue]:
        parts = "opening", *["plan"] * with_her, *["twist"] * self._script.has("story-twist")
        return map(self.part, parts)

    def middle(self, headway: float) -> Iterator[Cue]:
        return (self.part(name) for name, due in STAGES.items() if headway >= due)

    def ending(self) -> Iterator[Cue]:
        yield Cue("defeat", Weight.PLAIN, "ending", "witch", self._witchs_sound)
        yield Cue("story-freed", topic="ending", sound="magic")
        yield Cue("story-farewell", topic="ending", speaker="witch")

    def next_time(self) -> Cue:
        return Cue("next-time", topic="ending", facts={"title": self._titles[1]})
