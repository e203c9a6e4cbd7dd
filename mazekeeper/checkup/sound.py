"""Checks of the speaker, the voices and the pads."""

import sys
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from book import children
from book.sound.best_voice import BestVoice, VoiceState
from book.sound.speakers import named
from book.sound.voices import Progress
from common.streams import is_terminal
from mazekeeper.checkup.finding import Finding
from mazekeeper.store.own_words import own_language
from mazekeeper.store.settings import Settings

if TYPE_CHECKING:
    from mazekeeper.session.devices import Devices

ON_THE_PAGE = "The table page has the book's buttons too, and takes a keyboard's number keys."
SPEAKER = (
    "Choose an output in the sound settings. If PortAudio is missing: sudo apt install libportaudio2",
    "Connect a speaker, and choose it in System Settings, Sound.",
    "Connect a speaker, and choose it in Settings, System, Sound.",
)
ABSENT = "Switch it on or plug it in, or choose another speaker on the Set up screen."
SYSTEM_VOICE = (
    "For a voice meanwhile: sudo apt install espeak-ng",
    "For a voice meanwhile, add one of this language in System Settings, Accessibility, Spoken Content.",
    "For a voice meanwhile, add this language with its speech in Settings, Time & language.",
)
PAD = (
    f"Plug a gamepad in. If it is not found: sudo usermod -aG input $USER. {ON_THE_PAGE}",
    f"Allow a gamepad in System Settings, Privacy & Security, Input Monitoring. {ON_THE_PAGE}",
    f"Plug a gamepad in. It should show under Set up USB game controllers, in the Start menu. {ON_THE_PAGE}",
)


def _speaker(opened: str | None, wanted: str | None, fault: str | None) -> Finding:
    if not opened:
        return Finding("speaker", False, fault or "it does not answer", SPEAKER)
    if wanted and not named(wanted, [opened]):
        return Finding("speaker", False, f'"{wanted}" is not there, so "{opened}" plays', ABSENT)
    return Finding("speaker", True, f'"{opened}" plays', SPEAKER)


def _voice(state: VoiceState) -> Finding:
    if state.speaking == "own":
        return Finding("voice", True, "the book's own", SYSTEM_VOICE)
    meanwhile = "the system's voice speaks" if state.speaking == "system" else "there are captions only"
    if state.fault:
        mends = [state.fault + (f" {mend}" if state.speaking == "none" else "") for mend in SYSTEM_VOICE]
        return Finding("voice", False, meanwhile, mends)
    if state.download:
        done, total = state.download
        coming = f"the book's own are being fetched ({100 * done // total}%), and {meanwhile}"
        return Finding("voice", True, coming, SYSTEM_VOICE)
    return Finding(
        "voice", state.loading, "the book's own are loading" if state.loading else meanwhile, SYSTEM_VOICE
    )


def speaker_and_voice(settings: Settings, progress: Progress) -> Iterator[Finding]:
    from book.script import Script
    from book.sound.output import Output
    from book.sound.waves import RATE
    from mazekeeper.store import places

    script = Script(settings.language, own=own_language(settings.language))
    voice = BestVoice(script.voices, places.voices())
    voice.load(progress)
    sound = voice.speak("wizard", script.line("sound-check"))
    speaker, stop = Output(settings.speaker.strip() or None), threading.Event()
    for job in (speaker.keep, speaker.send):  # with no Supervisor, which would need OpenCV
        threading.Thread(target=job, args=[stop], daemon=True).start()
    speaker.settled.wait(10)
    if speaker.working:
        speaker.play(sound)
        time.sleep(len(sound) / RATE + 0.3)
    finding = _speaker(speaker.name, speaker.wanted, speaker.fault)
    stop.set()
    yield finding
    yield _voice(voice.state)


def pad() -> Finding:
    from book.pads.gamepad import WATCHER

    with children.start(WATCHER) as watcher:
        time.sleep(1.5)
        lines = watcher.communicate()[0].decode(errors="replace").splitlines()
    pads = [line.removeprefix("attached ") for line in lines if line.startswith("attached")]
    pads += ["any keyboard or number pad, in this terminal"] if is_terminal(sys.stdin) else []
    return Finding("pad", bool(pads), "; ".join(pads) or "no gamepad, and no terminal to read keys from", PAD)


def in_use(devices: "Devices") -> Iterator[Finding]:
    """Of a session that is running. No device is opened."""
    from mazekeeper.session.inputs import Device

    faults = devices.faults
    yield _speaker(devices.speaker_open, devices.speaker_name, faults.get(Device.SPEAKER))
    yield _voice(devices.voice_state)
    found = devices.pad or "no gamepad; a keyboard or number pad works while the page is in front"
    yield Finding("pad", Device.PAD not in faults, faults.get(Device.PAD, found), PAD)
