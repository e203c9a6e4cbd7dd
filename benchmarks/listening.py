"""Can Whisper follow the book? `python -m benchmarks.listening` needs the `listen` extra."""

import argparse
import json
import math
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jiwer
import numpy as np
from transformers import pipeline

from benchmarks.measure import MAZEKEEPER, cost, table
from book.narrators.story import HERS
from book.script import SCARY, Script, ours
from book.script.wordings import spelt_out
from book.sound.voices import Voice
from book.sound.waves import RATE, Sound, from_wav, resampled
from engine.core.actions import DWELLERS
from engine.core.events import Won
from engine.maps.state import SIX_COLOURS
from engine.maze.electronic.events import PayGems
from engine.maze.electronic.state import OBJECTS, PICTURES
from engine.maze.events import MovePawns
from mazekeeper.games import new_setup, spec_named
from mazekeeper.session.voice import voice_for
from tests.support.maps import map_spec
from tests.support.occasions import MidGame, occasions
from tests.support.unfilmed import play_through

NUMBERS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
# The same words, as Whisper may spell them.
SPELLINGS = {
    "i'm": "i am", "i'll": "i will", "i've": "i have", "don't": "do not", "can't": "cannot", "it's": "it is",
    "that's": "that is", "you're": "you are", "let's": "let us", "traveler": "traveller",
    "alright": "all right",
}  # fmt: skip
CLIP = 22  # seconds. Whisper takes 30 at a time however little it is given, so lines go in together.
MAPS = "games on a map"

Clip = tuple[str, str, Sound]  # a speaker, the text, and its sound


def plain(text: str) -> str:
    spellings = SPELLINGS | {str(number): word for number, word in enumerate(NUMBERS)}
    return " ".join(spellings.get(word, word) for word in re.findall(r"[a-z0-9']+", text.lower()))


class Ear:
    def __init__(self, model: str) -> None:
        self._whisper = pipeline("automatic-speech-recognition", model)

    def heard(self, clips: Iterable[Clip]) -> Iterator[tuple[str, str, str]]:
        """The speaker, what was said, and what was heard."""
        batches: dict[str, list[list[Clip]]] = defaultdict(lambda: [[]])
        for clip in clips:
            own = batches[clip[0]]
            if own[-1] and sum(len(sound) for *_, sound in (*own[-1], clip)) > CLIP * RATE:
                own.append([])
            own[-1].append(clip)
        for speaker, own in batches.items():
            for batch in own:
                sound = np.concatenate([np.pad(sound, (0, RATE // 3)) for *_, sound in batch])[: 30 * RATE]
                result: Any = self._whisper(
                    resampled(sound, RATE, 16000)[:480_000],
                    generate_kwargs={"language": "en", "num_beams": 1},
                )
                yield speaker, plain(" ".join(text for _, text, _ in batch)), plain(result["text"])


def errors(heard: Iterable[tuple[str, str, str]], verbose: bool) -> list[dict[str, object]]:
    pairs = defaultdict(list)
    for speaker, said, understood in heard:
        pairs[speaker].append((said, understood))
        if verbose and said != understood:
            print(f"{speaker}: {said}\n   heard: {understood}", flush=True)
    return [
        {
            "speaker": speaker,
            "words": sum(len(said.split()) for said, _ in own),
            "wrong, %": 100 * jiwer.wer([said for said, _ in own], [understood for _, understood in own]),
        }
        for speaker, own in sorted(pairs.items())
    ]


def _lines() -> Iterator[tuple[str, str, str]]:
    """Who it counts for, the speaker and the text: what events bring, and each wording that needs no fact."""
    for scary in SCARY:
        games = {game: MidGame(game, scary=scary) for game in ("electronic", "classic")}
        for game, event in occasions():
            if not (isinstance(event, Won | PayGems | MovePawns) and event.player is None):
                for _ in range(4):
                    yield from ((line.speaker, line.speaker, line.text) for line in games[game].lines(event))
    english: Any = ours("en")
    rng = random.Random(0)
    tables = [(who, who, english[who]) for who in ("witch", *DWELLERS)]
    tables += [("wizard", "wizard", english["lines"]), (MAPS, "wizard", english["chapters"]["maps"]["lines"])]
    for adventure in spec_named("electronic").adventures():
        for part, told in adventure.told_in("en").items():
            who = "witch" if part in HERS else "wizard"
            tables.append((who, who, {part: told}))
    for group, speaker, lines in tables:
        for written in lines.values():
            wordings = [written] if isinstance(written, str) else written if isinstance(written, list) else []
            yield from ((group, speaker, rng.choice(spelt_out(each))) for each in wordings if "{" not in each)
    for game in ("runes", "phantom"):
        spec = map_spec(game, 0, SIX_COLOURS[:3])
        narrator = spec.narrator(new_setup(game, 0))
        for state, events in play_through(spec.game):
            said = (line for event in events for line in narrator.lines(event, spec.game.view(state)))
            yield from ((MAPS, line.speaker, line.text) for line in said)


def some_lines(voice: Voice, most: float) -> Iterator[Clip]:
    """In a shuffled order, until each speaker has said `most` words."""
    lines, words = list(dict.fromkeys(_lines())), Counter[str]()
    random.Random(0).shuffle(lines)
    for group, speaker, text in lines:
        if words[group] < most:
            words[group] += len(text.split())
            for part in [text] if len(text) < 250 else re.split(r"(?<=\.) ", text):
                yield group, part, voice.speak(speaker, part)


def objects(voice: Voice, ear: Ear) -> dict[str, object]:
    """Each dweller wishes for each object."""
    script = Script()
    names = [format(script.word(name)) for name in dict.fromkeys((*OBJECTS, *PICTURES))]
    texts = [
        (dweller, script.line("wish", dweller, object=name, player="Mia"))
        for dweller in DWELLERS
        for name in names
    ]
    missed = [
        f"{name} ({speaker})"
        for speaker, said, heard in ear.heard((who, text, voice.speak(who, text)) for who, text in texts)
        for name in (plain(name).partition(" ")[2] for name in names)
        if f" {name} " in f" {said} " and name.replace(" ", "") not in heard.replace(" ", "")
    ]
    return {"names spoken": len(texts), "misheard": ", ".join(missed) or "none"}


def demo(folder: Path) -> tuple[float, list[Clip]]:
    made = cost(*MAZEKEEPER, "demo", "--headless", "--json", "--audio", folder / "demo.wav")
    sound, _ = from_wav((folder / "demo.wav").read_bytes())
    lines = [event for event in map(json.loads, made.output.splitlines()) if event["event"] == "say"]
    starts = [round(line["t"] * RATE) for line in lines]
    parts = (np.trim_zeros(part) for part in np.split(sound, starts)[1:])
    # The opening is longer than Whisper takes at once; it is among the script's lines.
    return made.seconds, [
        ("all", e["text"], part) for e, part in zip(lines, parts, strict=True) if len(part) < 28 * RATE
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--verbose", action="store_true", help="print what was misheard")
    parser.add_argument("--words", type=float, default=math.inf, help="for each speaker; all, unless given")
    parser.add_argument("parts", nargs="*", default=["objects", "lines", "demo"])
    options = parser.parse_args()
    ear, voice = Ear(options.model), voice_for(Script(), None)
    assert voice
    if "objects" in options.parts:
        table(f"Objects' names, by {options.model}", [objects(voice, ear)])
    if "lines" in options.parts:
        table("The script's lines", errors(ear.heard(some_lines(voice, options.words)), options.verbose))
    if "demo" in options.parts:
        with tempfile.TemporaryDirectory() as name:
            seconds, clips = demo(Path(name))
        table(f"The demo's audio file, made in {seconds:.0f} s", errors(ear.heard(clips), options.verbose))
