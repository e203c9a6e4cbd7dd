"""Files as people really have them give the same result as clean ones; past a limit, one message."""

import json
import shutil
import struct
import subprocess
import zipfile
import zlib
from functools import cache
from itertools import islice

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from calibration.sources.recordings import frames
from common.errors import Unusable
from mazekeeper import check, read, replay
from mazekeeper.games import new_setup
from mazekeeper.session.corrections import corrections_of
from mazekeeper.store.recording import Recorder, recorded_presses
from mazekeeper.store.records import read_presses, record_in
from mazekeeper.store.settings import load_settings, settings_file
from mazekeeper.store.text import json_lines as lines_in
from tests.mazekeeper.api.test_samples import truth_of
from tests.support.helpers import ROWS, SAMPLES

PHOTO, SHORT = SAMPLES / "frames" / "set_out.jpg", SAMPLES / "games" / "short.mp4"
SECONDS = 12
TURN = Image.Transpose
# What each EXIF orientation undoes.
STORED = {
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}


def turned(orientation):
    def save(image, path):
        exif = Image.Exif()
        exif[0x0112] = orientation
        image.transpose(STORED[orientation]).save(path, exif=exif.tobytes(), quality=90)

    return save


def plainly(image, path):
    image.save(path, quality=90)


PICTURES = {
    **dict.fromkeys(("Brett für Émile.JPG", "a.jpeg", "B.PNG", "web.WebP", "PHONE.HEIC"), plainly),
    **{f"exif-{orientation}.jpg": turned(orientation) for orientation in STORED},
    **{f"exif-6.{kind}": turned(6) for kind in ("png", "webp", "heic")},
    "really-a-png.jpg": lambda image, path: image.save(path, "PNG"),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path),
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path, quality=90),
    "progressive.jpg": lambda image, path: image.save(path, progressive=True, quality=90),
    "deep.png": lambda image, path: cv2.imwrite(
        str(path), np.asarray(image)[..., ::-1].astype(np.uint16) * 257
    ),
    "48-megapixels.jpg": lambda image, path: image.resize((8000, 8000 * image.height // image.width)).save(
        path
    ),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures(name, tmp_path):
    pillow_heif.register_heif_opener()
    with Image.open(PHOTO) as image:
        PICTURES[name](image.copy(), tmp_path / name)
    reading = read(tmp_path / name).as_json()
    assert (reading["tiles"], reading["pawns"]) == (truth_of(PHOTO)["tiles"], truth_of(PHOTO)["pawns"])


def game_in(source, until=SECONDS - 1.5):
    """The start, and the moves that were seen, with their times to the nearest few seconds."""
    events = replay(source, players=" , ".join(truth_of(SHORT)["players"]).upper())
    kept = ("start", "shift", "walk", "foul", "question", "position")
    return [event for event in events if event["event"] in kept and event["t"] < until]


@cache
def clean():
    return game_in(SHORT)


def assert_same_game(events):
    assert len(clean()) >= 3
    assert [event | {"t": 0} for event in events] == [event | {"t": 0} for event in clean()]
    assert [event["t"] for event in events] == pytest.approx([event["t"] for event in clean()], abs=0.8)


def ffmpeg(*words):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    subprocess.run(["ffmpeg", "-v", "error", "-nostdin", *map(str, words)], check=True)


H264 = "-c:v libx264 -preset ultrafast -crf 18"
VIDEOS = {
    "Spiel für Émile.MP4": H264,
    "iphone.MOV": "-c:v libx265 -preset ultrafast -crf 18 -tag:v hvc1 -x265-params log-level=none",
    "browser.webm": "-c:v libvpx -deadline realtime -cpu-used 8 -b:v 3M -threads 1",
    "obs.mkv": H264,
    "webcam.avi": "-c:v mjpeg -q:v 3",
    "thirty.mp4": f"-r 30 {H264}",
    "variable.mp4": f"-vf select='lt(mod(t\\,4)\\,2)+mod(n\\,2)' -fps_mode vfr {H264}",
    "variable.mkv": f"-vf select='lt(mod(t\\,4)\\,2)+mod(n\\,2)' -fps_mode vfr {H264}",
}


@pytest.mark.parametrize("name", VIDEOS)
def test_videos(name, tmp_path):
    ffmpeg("-t", SECONDS, "-i", SHORT, *VIDEOS[name].replace("'", "").split(), tmp_path / name)
    assert_same_game(game_in(tmp_path / name))


@pytest.mark.parametrize(
    ("degrees", "stored"), [(90, "transpose=1"), (180, "hflip,vflip"), (270, "transpose=2")]
)
def test_a_phones_rotation_tag(degrees, stored, tmp_path):
    ffmpeg("-t", SECONDS, "-i", SHORT, "-vf", stored, *H264.split(), tmp_path / "tagged.mov")
    data = bytearray((tmp_path / "tagged.mov").read_bytes())
    cos, sin = (round(f(np.radians(-degrees))) << 16 for f in (np.cos, np.sin))
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, cos, sin, 0, -sin, cos)
    (tmp_path / "tagged.mov").write_bytes(data)
    assert_same_game(game_in(tmp_path / "tagged.mov"))


@pytest.mark.filterwarnings("ignore:.*cut off")
@pytest.mark.parametrize("name", ["obs.mkv", "webcam.avi", "browser.webm", "thirty.mp4"])
def test_a_video_with_its_end_cut_off(name, tmp_path):
    ffmpeg("-t", SECONDS + 3, "-i", SHORT, *VIDEOS[name].split(), "-movflags", "faststart", tmp_path / name)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 96 // 100])
    assert_same_game(game_in(tmp_path / name))


def strays(folder):
    (folder / "notes.txt").write_text("a stray file")
    (folder / "._frame1.jpg").write_bytes(b"what macOS leaves behind")
    (folder / "Thumbs.db").write_bytes(b"\0")
    (folder / "older.jpg").mkdir()


def mixed_sizes(folder):
    for i, path in enumerate(sorted(folder.iterdir())[1::3]):
        zoom = (1.5, 0.8)[i % 2]
        cv2.imwrite(
            str(path), cv2.resize(cv2.imread(str(path)), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        )


def one_cut_off(folder):
    (folder / "frame7.JPG").write_bytes((folder / "frame7.JPG").read_bytes()[:3000])


@pytest.mark.filterwarnings("ignore:.*passed over")
@pytest.mark.parametrize("spoil", [strays, mixed_sizes, one_cut_off])
def test_folders_of_frames_with_frame2_before_frame10(spoil, tmp_path):
    for number, (_, picture) in enumerate(islice(frames(SHORT), 10 * SECONDS)):
        cv2.imwrite(str(tmp_path / f"frame{number}.JPG"), picture)
    spoil(tmp_path)
    assert_same_game(game_in(tmp_path))


START = {"event": "start", "players": ["red"], "tiles": ROWS, "pawns": {"red": [0, 0]}, "spare": "NS"}
MOVE = {"event": "turn", "player": "red", "arrow": "W5", "tile": "NS", "to": [0, 3]}
RECORD = f"{json.dumps(START)}\n{json.dumps(MOVE)}\n"


def settings_from(path):
    settings_file().parent.mkdir(exist_ok=True)
    shutil.copy(path, settings_file())
    return load_settings()


def corrections_from(path):
    shutil.copy(path, path.with_name("corrections.jsonl"))
    return corrections_of(path.parent, "classic")


CORRECTIONS = '{"t": 2, "do": "tile", "cell": [1, 1], "sides": "NS"}\n{"t": 3, "do": "undo"}\n'
TEXTS = {
    "corrections": (CORRECTIONS, corrections_from),
    "record": (RECORD, lambda path: (record_in(path, lines_in(path)), check(path))),
    "presses": ('{"t": 1.5, "button": "dragon"}\n{"t": 3, "button": "hand"}\n', read_presses),
    "settings": ('game = "classic"\nscary = "kind"\n[strictness]\nred = "silent"\n', settings_from),
    "rules": ("slots = 6\nobject_gems = [1, 2]\n", lambda path: new_setup("electronic", 0, path)),
}
SAVED = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "sides in another order": lambda text: text.replace('"NS"', '"SN"').replace('"ESW"', '"WSE"').encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", TEXTS)
def test_text_files(kind, saved, tmp_path):
    text, opened = TEXTS[kind]
    (tmp_path / "clean").write_text(text)
    (tmp_path / "variant").write_bytes(SAVED[saved](text))
    assert opened(tmp_path / "variant") == opened(tmp_path / "clean")


def huge_png(path):
    """Only its header claims the size, so refusing it cannot have taken decoding."""
    header = b"IHDR" + struct.pack(">2I5B", 12_000, 11_000, 8, 2, 0, 0, 0)
    chunks = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, b"IDAT"))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def sparse(size):
    def make(path):
        with path.open("wb") as file:
            file.truncate(size)

    return make


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("report.json", bytes(101_000_000))


def typed(text):
    return lambda path: path.write_text(text)


@pytest.mark.parametrize(
    ("name", "make", "opened", "limit"),
    [
        ("a.png", huge_png, read, "120 megapixels"),
        ("a.jpg", sparse(201_000_000), read, "200 MB"),
        ("a.jsonl", sparse(51_000_000), check, "50 MB"),
        ("a.toml", sparse(1_100_000), settings_from, "1 MB"),
        ("a.jsonl", typed("x" * 100_001), check, "100000 characters"),
        ("a.jsonl", typed('{"event": ' + "[" * 40_000), check, "deeper than the limit of 20"),
        ("a.toml", typed("keys = " + "[" * 40_000), settings_from, "deeper than the limit of 20"),
        ("a.jsonl", typed('{"t": 1, "button": "hand"}\n' * 51), read_presses, "50 presses"),
        ("a.zip", zip_bomb, replay, "100 MB"),
    ],
)
def test_limits(name, make, opened, limit, tmp_path):
    make(tmp_path / name)
    with pytest.raises(Unusable, match=limit):
        opened(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Jürgen", "Inès", "ÄÖÜ"])
def test_accents_in_a_short_file_are_never_garbled(name, encoding, tmp_path):
    for camera in ("", 'camera = "Webcam® C920™"\n'):
        (tmp_path / "typed").write_bytes(f'{camera}[names]\nred = "{name}"\n'.encode(encoding))
        assert settings_from(tmp_path / "typed").names == {"red": name}


DOTTED = "a." * 40_000 + "a"
COSTLY = {
    "a dotted key": (f"\n{DOTTED} = 1", "line 2: a dotted key"),
    "a header": (f"[{DOTTED}]", "line 1: a dotted key"),
    "a header of an array": (f"[[{DOTTED}]]", "line 1: a dotted key"),
    "quoted parts": ("\"a\" . '#'.\t'\"'." * 9_000 + "a = 1", "line 1: a dotted key"),
    "after a long string": (f'a = ["""\n#\\""""", {{{DOTTED} = 1}}]', "line 2: a dotted key"),
    "after a long literal": (f"a = ['''\n\"\\''', {{{DOTTED} = 1}}]", "line 2: a dotted key"),
    "keys": ("".join(f"k{n} = 1\n" for n in range(50_000)), "10000 keys"),
    "tables": ("".join(f"[k{n}]\n" for n in range(50_000)), "10000 keys"),
    "values": ("a = [" + "1," * 400_000 + "]", "10000 keys"),
    "digits": ("format = 0x" + "f" * 900_000, "line 1: a key or a number"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_toml_that_would_be_costly_to_parse(name, tmp_path):
    text, limit = COSTLY[name]
    (tmp_path / "typed").write_text(text)
    for kind in ("settings", "rules"):
        with pytest.raises(Unusable, match=limit):
            TEXTS[kind][1](tmp_path / "typed")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_strings_and_comments_count_towards_no_limit(quote, tmp_path):
    words = "a." * 11_000 + "[" * 30 + "x" * 2000
    (tmp_path / "typed").write_text(f"# it's {words}\ncamera = {quote}{words}{quote}\nnames.red = 'Mia'\n")
    assert settings_from(tmp_path / "typed").camera == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("blank", ["\n", "\r\n", "\r", " \t \n"])
def test_lines_keep_their_numbers_among_many_blank_ones(blank, encoding, tmp_path):
    gap, press = blank * 150_000, '{"t": 1, "button": "hand", "event": "grüß"}'
    (tmp_path / "long").write_bytes(f'{gap}{press}{gap}  {{"t": 2{gap}'.encode(encoding))
    for opened in (check, read_presses):
        with pytest.raises(Unusable, match=r"line 300001: .* cut off"):
            opened(tmp_path / "long")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("indent", range(4))
def test_a_long_record_with_letters_of_several_bytes(indent, encoding, tmp_path):
    said = '{"event": "say", "text": "' + "\N{DRAGON}" * 5000 + '"}\n'
    (tmp_path / "long").write_text(" " * indent + said * 10 + RECORD, encoding)
    assert check(tmp_path / "long").legal


def test_a_timetable_with_blank_lines(tmp_path):
    (tmp_path / "frames.jsonl").write_text("\n" * 50_000 + '{"t": 0, "file": "a.jpg"}\n\n{"t": 1}\n')
    with pytest.raises(Unusable, match="line 50003"):
        frames(tmp_path)


def test_what_was_on_its_way_when_a_recording_began_is_replayed_first(tmp_path):
    recorder = Recorder(tmp_path, new_setup("classic", 0))
    for t in -0.02, 0.1:
        recorder.frame(t, cv2.imread(str(PHOTO)))
        recorder.presses(t, ["hand"])
    assert [t for t, _ in frames(tmp_path)] == [0, 0.1]
    assert recorded_presses(tmp_path) == [(0, "hand"), (0.1, "hand")]


def test_an_older_recording_whose_first_frame_came_before_the_start(tmp_path):
    shutil.copy(PHOTO, tmp_path / "a.jpg")
    (tmp_path / "frames.jsonl").write_text('{"t": -0.013, "file": "a.jpg"}\n{"t": 0.1, "file": "a.jpg"}\n')
    assert [t for t, _ in frames(tmp_path)] == [0, 0.1]
