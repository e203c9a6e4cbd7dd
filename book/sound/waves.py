"""Mono sound as floating-point samples, all at one rate."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float32]
RATE = 22050


def resampled(sound: Sound, rate: float, wanted: float) -> Sound:
    """Band-limited, by way of the spectrum, so that no pitch or device rate adds a hiss."""
    if rate == wanted or not len(sound):
        return sound
    size = 1 << len(sound).bit_length()
    new_size = round(size * wanted / rate / 256) * 256 or 256
    stretched = np.fft.irfft(np.fft.rfft(sound, size), new_size) * (new_size / size)
    return stretched[: len(sound) * new_size // size].astype(np.float32)


def pcm(sound: Sound) -> bytes:
    return np.asarray(sound.clip(-1, 1) * 32767, "<i2").tobytes()


def as_wav(sound: Sound) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(sound))
    return data.getvalue()


def from_wav(data: bytes) -> tuple[Sound, int]:
    with wave.open(io.BytesIO(data)) as file:
        samples = np.frombuffer(file.readframes(len(data)), "<i2")[:: file.getnchannels()]
        return samples.astype(np.float32) / np.float32(32768), file.getframerate()
