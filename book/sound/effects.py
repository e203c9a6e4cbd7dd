"""The book's short sounds, made from sines and noise."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from book.lines import EFFECT_SECONDS
from book.sound.waves import RATE, Sound

BELL = {1: 1.0, 2.76: 0.35, 5.4: 0.12}  # overtones and their strengths
HORN: Mapping[float, float] = {1: 1.0, 2: 0.6, 3: 0.45, 4: 0.25, 5: 0.12}
WOOD = {1: 1.0, 3.9: 0.3}
LOUDNESS = 0.45


def _times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def _tune(timbre: Mapping[float, float], fading: float, *notes: float) -> Callable[[float], np.ndarray]:
    """`notes` are in semitones from the A above middle C, and come evenly."""

    def played(seconds: float) -> np.ndarray:
        t, sound = _times(seconds), np.zeros(round(seconds * RATE))
        for i, note in enumerate(notes):
            since = (t - 0.6 * seconds * i / len(notes)).clip(0)
            phase = 2 * np.pi * 440 * 2 ** (note / 12) * since
            tone = sum(strength * np.sin(phase * overtone) for overtone, strength in timbre.items())
            sound += tone * np.exp(-since * fading) * (since * 300).clip(0, 1)
        return sound

    return played


def _hiss(cut_off: float, fading: float) -> Callable[[float], np.ndarray]:
    def played(seconds: float) -> np.ndarray:
        t = _times(seconds)
        spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=len(t)))
        spectrum /= 1 + (np.fft.rfftfreq(len(t), 1 / RATE) / cut_off) ** 2
        return np.asarray(np.fft.irfft(spectrum, len(t)) * np.exp(-t * fading) * (t * 100).clip(0, 1))

    return played


def _glide(start: float, end: float, wobble: float) -> Callable[[float], np.ndarray]:
    def played(seconds: float) -> np.ndarray:
        t = _times(seconds)
        hertz = np.geomspace(start, end, len(t)) * (1 + wobble * np.sin(2 * np.pi * 11 * t))
        return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * (t * 100).clip(0, 1))

    return played


EFFECTS = {
    "wizard": _tune(BELL, 14, 3, 10),
    "giant": _tune(WOOD, 16, -26, -29),
    "dragon": _hiss(700, 5),
    "fairy": _tune(BELL, 12, 19, 22, 27, 31),
    "unicorn": _tune(BELL, 7, 3, 7, 10),
    "gnome": _tune(WOOD, 45, 5, 5, 10),
    "witch": _glide(620, 260, 0.08),
    "page": _hiss(2500, 25),
    "oops": _tune(WOOD, 10, 0, -4),
    "gems": _tune(BELL, 9, 15, 19, 22, 27),
    "magic": _tune(BELL, 8, 3, 5, 8, 10, 15, 17, 20, 22),
    "knock": _tune(WOOD, 35, -19, -19, -19),
    "thunder": _hiss(160, 2.2),
    "boing": _glide(180, 520, 0.12),
    "fanfare": _tune(HORN, 3.5, -9, -5, -2, 3, -2, 3, 7),
}


@cache
def effect(name: str) -> Sound:
    """Empty for the name ""."""
    if not name:
        return np.zeros(0, np.float32)
    sound = EFFECTS[name](EFFECT_SECONDS[name])
    ending = np.linspace(len(sound) / (0.05 * RATE), 0, len(sound)).clip(0, 1)
    return np.asarray(sound * ending * LOUDNESS / abs(sound).max(), np.float32)
