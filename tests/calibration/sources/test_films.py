"""Films that are not as plain as a phone's read as the plain one."""

import struct
from functools import cache
from itertools import islice

import cv2
import numpy as np
import pytest

from calibration.sources.recordings import Pace, frames
from common.errors import Unusable
from tests.mazekeeper.store.test_files import H264, SHORT, ffmpeg

SECONDS = 3
SOUND = "-f lavfi -i anullsrc=r=48000:cl=mono:d={}"
INTERLACED = "-flags +ildct+ilme -top 1"
LONG_SOUND = {
    "a.mkv": f"{H264} -c:a aac",
    "a.webm": "-c:v libvpx -deadline realtime -b:v 3M -c:a libopus",
    "a.mp4": H264,
    "fragments.mp4": f"{H264} -movflags frag_keyframe+empty_moov",
    "a.ts": H264,
    "a.flv": f"{H264} -c:a aac",
    "a.avi": "-c:v mjpeg -q:v 3 -c:a mp2",
    "a.wmv": "-q:v 2",
}


def made(path, words):
    ffmpeg("-t", SECONDS, "-i", SHORT, *words.split(), path)
    return path


def thumbnails(film):
    return [(t, p.shape, cv2.resize(p, (32, 24), interpolation=cv2.INTER_AREA).astype(int)) for t, p in film]


@cache
def plain():
    return thumbnails(islice(frames(SHORT), SECONDS * 10))


def assert_reads_as_plain(path):
    film = thumbnails(frames(path))
    assert len(film) == len(plain())
    for (t, shape, picture), (plain_t, plain_shape, plain_picture) in zip(film, plain(), strict=True):
        assert t == pytest.approx(plain_t, abs=0.11) and shape == plain_shape
        assert abs(picture - plain_picture).mean() < 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LONG_SOUND)
def test_sound_that_outlasts_the_picture(name, tmp_path):
    assert_reads_as_plain(made(tmp_path / name, f"{SOUND.format(8)} {LONG_SOUND[name]}"))


def test_thousands_of_packets_of_sound_hold_no_frame_back(tmp_path):
    words = f"{SOUND.format(20)} -c:v libx264 -preset veryfast -c:a libopus -frame_duration 2.5"
    assert_reads_as_plain(made(tmp_path / "a.mkv", words))


@pytest.mark.parametrize("name", ["a.mkv", "a.flv", "a.avi", "a.mp4"])
@pytest.mark.parametrize("filler", [b"", b"\0"], ids=["cut", "zeros"])
def test_a_film_that_really_is_cut_off_is_still_called_so(name, filler, tmp_path):
    path = made(tmp_path / name, f"{SOUND.format(SECONDS)} {LONG_SOUND[name]} -g 1 -movflags faststart")
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 3] + filler * (len(data) - len(data) // 3))
    with pytest.raises(Unusable, match="cut off after 1 of its 3 seconds"):
        list(frames(path))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("camcorder.mts", f"{H264} {INTERLACED} -vf scale=480:480"),
        ("Jürgen's [1], a=b; c.ts", f"-c:v mpeg2video -q:v 2 {INTERLACED}"),
        ("wide.mp4", f"{H264} -vf scale=320:480"),
        ("tall.mkv", f"{H264} -vf scale=640:240"),
    ],
)
def test_interlaced_frames_and_oblong_pixels(name, words, tmp_path):
    assert_reads_as_plain(made(tmp_path / name, words))


@pytest.mark.parametrize("lines", ["", INTERLACED])
def test_oblong_pixels_on_their_side(lines, tmp_path):
    path = made(tmp_path / "tagged.mov", f"-vf scale=320:480,transpose=1 {H264} {lines}")
    data = bytearray(path.read_bytes())
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, 0, -1 << 16, 0, 1 << 16, 0)
    path.write_bytes(data)
    assert_reads_as_plain(path)


def test_a_plain_film_is_left_as_opencv_reads_it():
    video = cv2.VideoCapture(str(SHORT))
    for t, picture in islice(frames(SHORT), 20):
        assert np.array_equal(picture, video.read()[1]) and t == video.get(cv2.CAP_PROP_POS_MSEC) / 1000


def test_a_reader_in_no_hurry_gets_the_same_pictures_at_the_same_seconds():
    pace, film = Pace(), []
    for frame in islice(frames(SHORT, pace), SECONDS * 10 // 3):
        film += thumbnails([frame])
        pace.due = frame[0] + 0.25
    for (t, _, picture), (plain_t, _, plain_picture) in zip(film, plain()[::3], strict=True):
        assert t == plain_t and (picture == plain_picture).all()
