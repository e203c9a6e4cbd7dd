import time
import wave

import numpy as np
import pytest

from book.lines import Line
from book.script import Script
from book.sound.output import Output
from book.sound.own_voice import OwnVoice
from book.sound.player import PORTAUDIO
from book.sound.speaker import Speaker
from book.sound.track import Track
from book.sound.voices import CAST
from book.sound.waves import RATE, from_wav, resampled
from tests.support.devices import (
    Terminal,
    first_on_path,
    happens,
    mute,
    piper_voices,
    sound_sink,
    working,
)
from tests.support.helpers import eventually


def tone(hertz, seconds=1.0):
    return np.sin(np.arange(int(RATE * seconds)) * 2 * np.pi * hertz / RATE).astype(np.float32) / 2


def pitch(sound):
    """The median fundamental of the loud stretches, by autocorrelation."""
    frames = sound[: len(sound) // 1024 * 1024].reshape(-1, 1024)
    loud = frames[frames.std(1) > sound.std()]
    echoes = np.fft.irfft(abs(np.fft.rfft(loud, 2048)) ** 2)[:, 50:400]
    return RATE / np.median(echoes.argmax(1) + 50)


@pytest.mark.parametrize("rate", [16000, 44100, 48000])
def test_sound_is_resampled_to_any_speakers_rate(rate):
    sound = resampled(tone(440), RATE, rate)
    assert len(sound) == pytest.approx(rate, rel=0.01)
    assert abs(np.fft.rfft(sound)).argmax() == pytest.approx(440, abs=1)


def test_the_seven_characters_sound_different():
    voices = OwnVoice(piper_voices())
    assert not list(voices.loading())
    text = "Please bring me the lantern and the rope. I am waiting in the middle of the maze."
    # No two readings are alike, and one alone can be as high as the next character's.
    pitches = {name: np.mean([pitch(voices.speak(name, text)) for _ in range(4)]) for name in CAST}
    for kind in ("low", "high"):
        rising = [
            pitches[name]
            for name in sorted(CAST, key=lambda name: CAST[name].pitch)
            if CAST[name].voice == kind
        ]
        assert rising == sorted(rising) and rising[-1] > 1.4 * rising[0]


def test_the_audio_file_has_each_line_at_its_time_and_cuts_it_when_hushed(tmp_path):
    class Hum:
        def speak(self, speaker, text):
            return tone(200, 2)

    with (tmp_path / "book.wav").open("wb") as file:
        track = Track(file, Hum())
        track.say(Line("wizard", "Hello"), 1)
        track.hush(2)
        track.say(Line("wizard", "Again"), 4)
        track.close(5)
    sound, _ = from_wav((tmp_path / "book.wav").read_bytes())
    assert [bool(second.max() > 0.1) for second in sound.reshape(-1, RATE)] == [
        False,
        True,
        False,
        False,
        True,
        True,
    ]
    with wave.open(str(tmp_path / "book.wav")) as file:
        assert file.getsampwidth() == 2


def test_the_stream_stays_open_in_silence_and_plays_at_the_speakers_own_rate(monkeypatch):
    with sound_sink() as sink:
        for name, value in sink.env.items():
            monkeypatch.setenv(name, value)
        output = Output()
        with working(output.keep, output.send):
            eventually(lambda: output.working, "the speaker")
            time.sleep(3)
            (stream,) = sink.streams()
            assert f"{RATE}Hz" not in stream
            output.play(tone(440, 2))
            eventually(lambda: sink.seconds_of_sound() > 1.5, "the tone")
            assert sink.streams() == [stream] and output.fault is None
            assert output.speakers() == [output.name] == ["default"]
        heard = sink.heard()
    assert abs(np.fft.rfft(heard)).argmax() * 16000 / len(heard) == pytest.approx(440, abs=5)


def test_without_portaudio_the_package_is_named_and_the_captions_go_on(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    with Terminal(["play", "--no-camera"], mute(tmp_path) | first_on_path(tmp_path)) as terminal:
        assert PORTAUDIO in happens("device", device="speaker")["fault"]
        terminal.press("1")
        terminal.shows("I am the giant")


def test_the_usual_answers_are_made_ahead(monkeypatch):
    made = []

    class Counting:
        def speak(self, speaker, text):
            made.append((speaker, text))
            return tone(200, 0.2)

    wanted = list(Script().first_words())[:3]
    with sound_sink() as sink:
        for name, value in sink.env.items():
            monkeypatch.setenv(name, value)
        speaker = Speaker(Counting(), output := Output())
        with working(output.keep, output.send, speaker.work):
            speaker.prepare(wanted)
            eventually(lambda: speaker.prepared, "the lines")
            assert made == wanted and not sink.seconds_of_sound()
            speaker.say(Line(*wanted[0]), 0)
            eventually(sink.seconds_of_sound, "the line")
    assert made == wanted


def test_the_music_is_heard_until_it_is_switched_off(monkeypatch):
    with sound_sink() as sink:
        for name, value in sink.env.items():
            monkeypatch.setenv(name, value)
        output = Output()
        with working(output.keep, output.send):
            eventually(lambda: output.working, "the speaker")
            output.music = 1
            eventually(lambda: abs(sink.heard()).max(initial=0) > 150, "the music")
            output.music = 0
            eventually(lambda: abs(sink.heard()[-16000:]).max() < 15, "silence")
        assert abs(sink.heard()).max() < 1500
