"""A music box's tune, which goes round under the book's voice."""

from functools import cache

import numpy as np

from book.sound.waves import RATE, Sound

BEAT, RINGING = 0.62, 2.4  # seconds
LOUDNESS = 0.03
# Three beats to a bar. Each note is in semitones from the A above middle C, and a dot is a rest.
TUNE = """
    0 . 3   7 . 5   3 2 0   -2 . .   0 . 3   7 . 10   8 7 5   7 . .
    8 . 12  10 . 7  5 3 5   7 . 3    2 . 5   3 . 0    -1 2 -1  0 . .
    . . .   12 . .  . . .   10 . .   . . .   8 . 7    . . .   7 . .
    3 5 7   8 . 5   2 3 5   7 . 3    0 2 3   5 . 2    -1 . 2  0 . ."""
ROOTS = (-12, -9, -16, -14, -12, -9, -19, -17, -16, -9, -14, -9, -19, -12, -17, -12)  # one to a bar


@cache
def _note(semitones: int) -> Sound:
    t = np.arange(round(RINGING * RATE), dtype=np.float32) / RATE
    phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * t
    tone = np.sin(phase) + 0.25 * np.sin(2 * phase) * np.exp(-4 * t)
    return np.asarray(tone * np.exp(-2.2 * t) * (t * 150).clip(0, 1) * (1 - t / RINGING), np.float32)


def tune() -> Sound:
    """Its end rings on into its beginning."""
    notes, beat = TUNE.split(), round(BEAT * RATE)
    sound = np.zeros(len(notes) * beat + len(_note(0)), np.float32)
    for i, note in enumerate(notes):
        bass = ROOTS[i // 3 % len(ROOTS)] + 7 * bool(i % 3)
        ringing = sound[i * beat :][: len(_note(0))]
        ringing += (0.2 if i % 3 else 0.55) * _note(bass) + (0 if note == "." else _note(int(note)))
    sound, over = np.split(sound, [len(notes) * beat])
    sound[: len(over)] += over
    return np.asarray(sound * LOUDNESS / abs(sound).max(), np.float32)
