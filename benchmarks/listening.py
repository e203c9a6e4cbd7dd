"""Can Whisper follow the book? `python -m benchmarks.listening` needs the `listen` extra."""

import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import jiwer
from transformers import pipeline

from benchmarks.measure import MAZEKEEPER, cost, table
from book.sound.waves import Sound, from_wav, resampled

MODEL = "openai/whisper-base"
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def plain(text: str) -> str:
    words = re.findall(r"[a-z0-9']+", text.lower())
    return " ".join(
        NUMBERS[int(word)] if word.isdigit() and int(word) < len(NUMBERS) else word for word in words
    )


def main() -> None:
    whisper = pipeline("automatic-speech-recognition", MODEL)

    def heard(sound: Sound, rate: int) -> str:
        result: Any = whisper(resampled(sound, rate, 16000), generate_kwargs={"language": "en"})
        return plain(result["text"])

    with tempfile.TemporaryDirectory() as folder:
        demo = cost(*MAZEKEEPER, "demo", "--headless", "--json", "--audio", Path(folder, "demo.wav"))
        sound, rate = from_wav(Path(folder, "demo.wav").read_bytes())
    lines = [event for event in map(json.loads, demo.output.splitlines()) if event["event"] == "say"]
    pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for line, end in zip(lines, [*(line["t"] for line in lines[1:]), len(sound) / rate], strict=True):
        clip = sound[int(line["t"] * rate) : int(min(end, line["t"] + 29) * rate)]
        pair = plain(line["text"]), heard(clip, rate)
        pairs[line["speaker"]].append(pair)
        pairs["all"].append(pair)
    rows: list[dict[str, object]] = [
        {
            "speaker": name,
            "lines": len(said),
            "words wrong, %": 100 * jiwer.wer([a for a, _ in said], [b for _, b in said]),
        }
        for name, said in sorted(pairs.items())
    ]
    table(
        f"The demo's audio file ({demo.seconds:.0f} s to make, {len(sound) / rate:.0f} s long), by {MODEL}",
        rows,
    )


if __name__ == "__main__":
    main()
