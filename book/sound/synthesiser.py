"""Fetches and tries two Piper voices, and then speaks each sentence that arrives on standard input.

It runs as a process of its own, because espeak-ng may call exit() and loading a voice holds the GIL.
All messages are pickled. First it is sent the models' paths, by kind. It answers with any number of
("fetching",), ("file", name, bytes, size), ("download", bytes, total) and ("loading",), and then
("ready",) or ("fault", text). After that, it answers each (speaker, text) with a Sound.
"""

import errno
import json
import os
import pickle
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from book.sound.download import fetch, sweep
from book.sound.voices import CAST, files_of
from book.sound.waves import RATE, Sound, resampled
from common.errors import Unusable
from common.runtime import REINSTALL, runtime_fault

if TYPE_CHECKING:
    from piper_tts import PiperVoice

Tell = Callable[[object], None]
ONLINE = "Connect this computer to the internet, sign in to the Wi-Fi if it asks, and try again."
CERTIFICATE = "Check this computer's date and time, sign in to the Wi-Fi if it asks, and try again."
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR, errno.EEXIST)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _fetch(models: list[Path], tell: Tell) -> None:
    tell(("fetching",))
    paths = [path for model in models for path in files_of(model)]
    try:
        fetch(paths, lambda *news: tell(("file", *news)), lambda *news: tell(("download", *news)))
    except Exception as error:  # the hub's library and its HTTP client each have errors of their own
        mend = CERTIFICATE if "certificate" in str(error).lower() else ONLINE
        if isinstance(error, OSError) and error.errno in DISK_ERRORS:
            mend = f"Make room on the disk, see that {models[0].parent} can be written, and try again."
        raise Unusable(f"they cannot be fetched ({_first_line(error)}). {mend}") from None
    tell(("loading",))


_held: dict[Path, "PiperVoice"] = {}


def voice_in(model: Path) -> "PiperVoice":
    """Only one is held at a time: each takes 95 MB, and loads in a fifth of a second."""
    import onnxruntime
    from piper_tts import PiperConfig, PiperVoice
    from piper_tts.phonemize_espeak import ESPEAK_DATA_DIR

    if model not in _held:
        _held.clear()
        options = onnxruntime.SessionOptions()
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they keep 190 MB between lines
        # Optimising would double the time to load, and a voice speaks no faster for it.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = PiperConfig.from_dict(json.loads(files_of(model)[0].read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        _held[model] = PiperVoice(session=session, config=config, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))
    return _held[model]


def _fault_in(model: Path) -> str | None:
    try:
        voice_in(model).phonemize("a")  # espeak-ng starts at the first word, or exits
    except Exception as error:  # json and onnxruntime have many errors for a damaged file
        return _first_line(error)
    return None


def prepare(models: Collection[Path], tell: Tell) -> None:
    """A voice that is missing or does not load is fetched. Raises Unusable."""
    if fault := runtime_fault():
        raise Unusable(fault)
    try:
        from piper_tts.phonemize_espeak import ESPEAK_DATA_DIR
    except ImportError as error:
        raise Unusable(f"Piper cannot be loaded ({error}). {REINSTALL}") from None

    # On Windows, espeak-ng takes its folder's UTF-8 path for ANSI. A relative path has no user's name in it.
    os.chdir(ESPEAK_DATA_DIR.parent)
    for model in models:
        sweep(model.parent)
    if wanting := [model for model in models if _fault_in(model)]:
        _fetch(wanting, tell)
        for fault in filter(None, map(_fault_in, wanting)):
            raise Unusable(f"what was fetched is no voice ({fault}). {ONLINE}")


def spoken(voice: "PiperVoice", speaker: str, text: str) -> Sound:
    from piper_tts import SynthesisConfig

    character = CAST[speaker]
    # Spoken slower by the pitch and then played faster by it, the pace is kept.
    manner = SynthesisConfig(
        length_scale=character.slowness * character.pitch, noise_scale=0.5, noise_w_scale=0.6, volume=0.85
    )
    pause = np.zeros(RATE // 6, np.float32)
    # Piper reads what is between double brackets as phonemes.
    parts = [
        part
        for chunk in voice.synthesize(text.replace("[[", ""), manner)
        for part in (chunk.audio_float_array, pause)
    ]
    return resampled(np.concatenate([pause[:0], *parts]), voice.config.sample_rate * character.pitch, RATE)


def serve() -> None:
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what a library prints is no message

    def tell(message: object) -> None:
        try:
            pipe.write(pickle.dumps(message))
            pipe.flush()
        except OSError:
            os._exit(0)  # the game has gone, and a download need not go on

    models: Mapping[str, Path] = pickle.load(sys.stdin.buffer)
    try:
        prepare(dict.fromkeys(models.values()), tell)
    except Unusable as error:
        tell(("fault", str(error)))
        return
    voice_in(models[CAST["wizard"].voice])  # who speaks first
    tell(("ready",))
    while True:
        speaker, text = pickle.load(sys.stdin.buffer)
        tell(spoken(voice_in(models[CAST[speaker].voice]), speaker, text))


if __name__ == "__main__":
    with suppress(EOFError):
        serve()
