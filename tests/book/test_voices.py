"""The real Piper, espeak-ng and hub library in the real child process, with tiny voices from our own hub."""

import datetime
import ipaddress
import shutil
import ssl
import sys
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from book.lines import Line
from book.script import Script, languages
from book.sound import best_voice, own_voice
from book.sound.best_voice import BestVoice, VoiceState
from book.sound.download import sweep
from common.errors import Notice
from mazekeeper.session.devices import Devices
from mazekeeper.session.voice import Voices, voice_for
from mazekeeper.store import places
from mazekeeper.store.settings import Settings
from tests.support.devices import first_on_path, working
from tests.support.helpers import ROOT, eventually
from tests.support.hub import ERROR_PAGE, NETWORK, Hub, cache_voices

ENGLISH, GERMAN = Script("en"), Script("de")
LOW, HIGH = (f"{ENGLISH.voices[kind]}.onnx" for kind in ("low", "high"))
pytestmark = pytest.mark.filterwarnings("ignore::common.errors.Notice")


@pytest.fixture(autouse=True)
def by_system(monkeypatch):
    """What the system's voice has said, and in which language."""
    said = []

    class System:
        works = True

        def __init__(self, language):
            self.speak = lambda speaker, text: said.append((language, text)) or np.ones(9, np.float32)

    monkeypatch.setattr(best_voice, "SystemVoice", System)
    return said


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "Jürgen Müller" / "voices"
    monkeypatch.setattr(places, "voices", lambda: folder)
    return folder


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with Hub().served() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        for name in ("HF_HUB_OFFLINE", "HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
            monkeypatch.delenv(name, raising=False)
        yield hub


@contextmanager
def live():
    voices = Voices()
    with working(partial(voices.keep, lambda: None)):
        try:
            yield voices
        finally:
            voices.close()


def loaded(folder, progress=None):
    voice = BestVoice(ENGLISH.voices, folder)
    voice.load(progress)
    return voice


def kept(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and path.name != "hub.lock")


def stand_in(monkeypatch, folder):
    monkeypatch.setenv(*first_on_path(folder).popitem())


def test_the_system_speaks_each_language_while_its_voices_come(hub, folder, by_system):
    hub.flowing.clear()
    with live() as voices:
        for script in (GERMAN, ENGLISH):
            voice = voices.voice(script)
            voice.speak("wizard", "At once.")
            eventually(lambda: (voices.state.download or [0])[0] > len(NETWORK) / 5, "half of a network")
            done, total = voices.state.download
            assert voices.state.speaking == "system" and done < total / 3 and total > 2 * len(NETWORK)
        hub.flowing.set()
        eventually(lambda: voices.state == VoiceState("own"), "the book's own voices")
        assert len(voice.speak("fairy", "Hello.")) > 9
    assert by_system == [("de", "At once."), ("en", "At once.")]
    assert [name for name in kept(folder) if not name.endswith(".json")] == [LOW, HIGH]


def test_with_the_voices_on_the_disk_the_first_line_waits_for_them_and_a_crash_loses_no_line(
    hub, folder, by_system
):
    cache_voices(folder, ENGLISH.voices)
    with live() as voices:
        voice = voices.voice(ENGLISH)
        assert voices.state.loading
        assert len(voice.speak("wizard", "Welcome.")) and not by_system and not hub.asked
        voice._own._child.kill()
        voice.speak("wizard", "Meanwhile.")
        eventually(lambda: voices.state.speaking == "own", "the process to be back")
        voice.speak("wizard", "Afterwards.")
    assert by_system == [("en", "Meanwhile.")]


def test_a_voice_that_is_deleted_in_mid_game_loses_no_line_and_is_fetched_again(hub, folder, by_system):
    cache_voices(folder, ENGLISH.voices)
    voice = voice_for(ENGLISH, None)
    (folder / HIGH).unlink()
    lines = ("wizard", "One."), ("fairy", "Two."), ("fairy", "Three."), ("wizard", "Four.")
    assert all(len(voice.speak(*line)) for line in lines)
    assert by_system == [("en", "Two.")] and hub.sent[-1] == HIGH


def test_a_failed_download_is_told_and_tried_again_and_the_systems_words_are_forgotten(hub, by_system):
    hub.down, line = True, Line("wizard", "Twice.")
    with Devices(Settings(speaker="Box"), Voices()) as devices:
        devices.speak(ENGLISH)
        assert "internet" in eventually(lambda: devices.voice_state.fault, "the fault")
        assert devices.voice_state.speaking == "system" and len(hub.asked) == 1
        by_the_system = len(devices.speaker.whole_line(line))
        hub.down = False
        devices.fetch_voices()
        eventually(lambda: len(devices.speaker.whole_line(line)) > by_the_system, "the book's own voice")
        assert devices.voice_state == VoiceState("own") and by_system.count(("en", "Twice.")) == 1
        assert devices.speaker_name == "Box"


def test_an_error_page_or_half_a_file_that_was_saved_as_a_voice_is_fetched_again(hub, folder):
    cache_voices(folder, ENGLISH.voices)
    (folder / f"{LOW}.json").write_bytes(ERROR_PAGE)
    (folder / HIGH).write_bytes(NETWORK[:500_000])
    (folder / f"{HIGH}.4711.part").write_bytes(b"left by version 0.1")
    progress = []
    assert loaded(folder, lambda *news: progress.append(news)).state == VoiceState("own")
    assert hub.sent == [f"{LOW}.json", HIGH], "what is whole is not fetched"
    assert progress[-1] == (HIGH, len(NETWORK), len(NETWORK))
    assert kept(folder) == [LOW, f"{LOW}.json", HIGH, f"{HIGH}.json"]


def test_an_error_page_that_comes_as_a_voice_is_not_kept(hub, folder):
    hub.spoil = lambda name, body: ERROR_PAGE if name.endswith(".onnx") else body
    with pytest.warns(Notice, match="sign in to the Wi-Fi.*The system's voice speaks"):
        assert len(voice_for(ENGLISH, None).speak("wizard", "Hello."))
    assert kept(folder) == [f"{LOW}.json"]


def test_what_a_killed_download_leaves_is_swept_but_not_while_it_runs(hub, folder):
    hub.flowing.clear()
    with live() as voices:
        voices.voice(GERMAN)
        eventually(lambda: (voices.state.download or [0])[0] > len(NETWORK) / 5, "half of a network")
        sweep(folder)
        assert list(folder.rglob("*.incomplete"))
    assert list(folder.rglob("*.incomplete"))
    cache_voices(folder, ENGLISH.voices)
    assert loaded(folder).state.speaking == "own" and not (folder / "hub").exists()


def test_a_folder_that_cannot_be_written_is_named(folder):
    folder.parent.mkdir()
    folder.write_text("a file is in the way")
    assert f"{folder} can be written" in loaded(folder).state.fault


def piper_copied(to, *without):
    unused = shutil.ignore_patterns("[!e]*_dict", "hebrew", "train", "*.onnx", *without)
    shutil.copytree(Path(find_spec("piper_tts").origin).parent, to / "piper_tts", ignore=unused)
    return to


# What Windows makes of the path that espeak-ng is given.
NARROW = """
from . import espeakbridge
initialize = espeakbridge.initialize
espeakbridge.initialize = lambda path: initialize(path.encode().decode("latin-1"))
"""


def test_piper_speaks_from_a_folder_with_letters_outside_ascii(tmp_path, folder, monkeypatch, by_system):
    cache_voices(folder, ENGLISH.voices)
    stand_in(monkeypatch, installed := piper_copied(tmp_path / "Jürgen Müller 語"))
    with (installed / "piper_tts" / "__init__.py").open("a") as module:
        module.write(NARROW)
    assert len(loaded(folder).speak("wizard", "Hello.")) and not by_system


def test_an_espeak_that_exits_for_want_of_its_data_takes_nothing_down(
    tmp_path, folder, monkeypatch, by_system
):
    cache_voices(folder, ENGLISH.voices)
    stand_in(monkeypatch, piper_copied(tmp_path / "damaged", "phontab"))
    voice = loaded(folder)
    assert "process ended" in voice.state.fault and "install Mazekeeper again" in voice.state.fault
    assert len(voice.speak("wizard", "Hello.")) and by_system == [("en", "Hello.")]


FRAGILE = """
import os, pickle, sys, time
def tell(message): sys.stdout.buffer.write(pickle.dumps(message)); sys.stdout.flush()
pickle.load(sys.stdin.buffer); tell(("ready",))
while True:
    text = pickle.load(sys.stdin.buffer)[1]
    os._exit(1) if text == "Exit." else time.sleep(60) if text == "Hang." else tell([0.5])
"""


@pytest.mark.parametrize("fatal", ["Exit.", "Hang."])
def test_a_recording_goes_on_in_the_books_voice_after_a_sentence_that_ends_it(monkeypatch, by_system, fatal):
    monkeypatch.setattr(own_voice, "SYNTHESISER", [sys.executable, "-c", FRAGILE])
    monkeypatch.setattr(own_voice, "HUNG", 2)
    voice = voice_for(ENGLISH, None)
    assert all(len(voice.speak("wizard", text)) for text in ("One.", fatal, "Two.", fatal))
    assert by_system == [("en", fatal)] * 2 and not voice._voice.crashed


def certified(folder):
    """A server's context, and the file of its certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=hub"), datetime.timedelta(1)
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    (path := folder / "hub.pem").write_bytes(
        builder.add_extension(here, False).sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context, path


# As in python.org's Python for the Mac, OpenSSL does not know the root, and only the keychain does.
KEYCHAIN = """
import platform, ssl, truststore
def with_keychain(protocol):
    context = ssl.SSLContext(protocol)
    context.load_verify_locations({root!r})
    return context
platform.system, truststore.SSLContext = lambda: "Darwin", with_keychain
"""


def test_root_certificates_come_from_the_system_and_an_unknown_one_is_refused(tmp_path, folder, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    context, root = certified(tmp_path)
    with Hub().served(context) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        assert "date and time" in loaded(folder).state.fault and not hub.asked
        (tmp_path / "sitecustomize.py").write_text(KEYCHAIN.format(root=str(root)), "utf-8")
        stand_in(monkeypatch, tmp_path)
        assert loaded(folder).state == VoiceState("own")


@pytest.mark.parametrize("language", languages())
def test_each_voice_has_its_licence_in_the_docs(language):
    rows = [line for line in (ROOT / "docs" / "sound.md").read_text("utf-8").splitlines() if "| " in line]
    for kind in ("low", "high"):
        assert any(f"`{Script(language).voices[kind]}`" in row for row in rows)
