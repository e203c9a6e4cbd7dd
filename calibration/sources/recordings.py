"""Frames from a video file or a folder, each with its second of the recording."""

import errno
import json
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from calibration.sources.containers import sound_may_run_on
from calibration.sources.files import LONGEST, PICTURE_SUFFIXES, existing_file, filled_lines
from calibration.sources.films import Film
from calibration.sources.pictures import read_picture
from common.arrays import Picture
from common.errors import Notice, Unusable

Frame = tuple[float, Picture]

FOLDER_RATE = 10.0  # frames a second, for a folder with no timetable
TIMETABLE = "frames.jsonl"
EARLIEST = 60.0  # seconds: in older recordings, the first frame may be stamped before the start
CUT_OFF_SECONDS = 1.0  # a video that ends so much earlier than it says it will is cut off
MOST_LOST = 0.1  # the share of a video whose loss is worth a warning, and not an error


@dataclass
class Pace:
    """The reader says when it next wants a frame, so that a video need not make pictures of the others."""

    due: float = -math.inf


def frames(source: Path, pace: Pace | None = None) -> Iterator[Frame]:
    return _folder(source) if source.is_dir() else _video(source, pace or Pace())


def _natural(path: Path) -> list[int | str]:
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]+)", path.stem.lower()))]


def _timetable(path: Path) -> Iterator[tuple[float, Path]]:
    for number, line in filled_lines(existing_file(path, 200_000_000), "utf-8-sig"):
        try:
            entry = json.loads(line)
            if not -EARLIEST <= float(entry["t"]) <= LONGEST or not isinstance(entry["file"], str):
                raise ValueError
            yield max(float(entry["t"]), 0), path.with_name(entry["file"])
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            if line.endswith("\n"):  # the last line may have been cut short by a crash
                raise Unusable(f'{path}, line {number}: expected {{"t": seconds, "file": name}}.') from None


def _folder(folder: Path) -> Iterator[Frame]:
    if (folder / TIMETABLE).exists():
        timed = list(_timetable(folder / TIMETABLE))
    else:
        files = [
            p for p in folder.iterdir() if p.suffix.lower() in PICTURE_SUFFIXES and not p.name.startswith(".")
        ]
        timed = [(i / FOLDER_RATE, path) for i, path in enumerate(sorted(files, key=_natural))]
    if not timed:
        raise Unusable(f"{folder}: there are no pictures in this folder.")
    return _pictures(timed)


def _pictures(timed: list[tuple[float, Path]]) -> Iterator[Frame]:
    """A frame that cannot be read is passed over, unless many cannot."""
    shown: tuple[Path, Picture] | None = None
    bad: set[Path] = set()
    for t, path in timed:
        if path not in bad and (not shown or shown[0] != path):
            try:
                shown = path, _as_large(read_picture(path), shown[1] if shown else None)
            except Unusable as error:
                bad.add(path)
                if len(bad) > MOST_LOST * len({file for _, file in timed}):
                    raise
                warnings.warn(f"{error} It is passed over.", Notice, stacklevel=1)
        if shown:
            yield t, shown[1]


def _as_large(picture: Picture, earlier: Picture | None) -> Picture:
    """A frame of the same shape as the one before is brought to its size, so that the grid holds."""
    if earlier is None or earlier.shape == picture.shape:
        return picture
    (height, width), (own_height, own_width) = earlier.shape[:2], picture.shape[:2]
    alike = abs(own_width * height / (own_height * width) - 1) < 0.01 and own_height < 2 * height
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA) if alike else picture


def _video(path: Path, pace: Pace) -> Iterator[Frame]:
    if existing_file(path).suffix.lower() in PICTURE_SUFFIXES:
        raise Unusable(f"{path}: this is one picture, not a video. `mazekeeper read` takes pictures.")
    return _film(path, Film(path), pace)


def _film(path: Path, film: Film, pace: Pace) -> Iterator[Frame]:
    rate = film.rate if 0 < film.rate < 1000 else FOLDER_RATE
    t, count = 0.0, 0
    for stamp in film.stamps():
        t = stamp if stamp > t or not count else t + 1 / rate
        count += 1
        if t >= pace.due:
            if (picture := film.picture()) is None:
                break
            yield t, picture
    promised = film.promised
    short = min((promised - count) / rate, promised / rate - t) > CUT_OFF_SECONDS
    if short and (not sound_may_run_on(path) or film.last_stamp() - t > CUT_OFF_SECONDS):
        message = f"{path}: the video is cut off after {t:.0f} of its {promised / rate:.0f} seconds."
        if t < (1 - MOST_LOST) * promised / rate:
            raise Unusable(message)
        warnings.warn(message, Notice, stacklevel=1)


def write_video(path: Path, film: Iterator[Frame], rate: float) -> None:
    """As MPEG-4 part 2, since OpenCV's wheels cannot write H.264. Raises OSError."""
    path.touch()
    writer, count = None, 0
    for _, picture in film:
        writer = writer or cv2.VideoWriter(
            str(path.absolute()), cv2.VideoWriter.fourcc(*"mp4v"), rate, picture.shape[1::-1]
        )
        writer.write(picture)
        count += 1
    if writer:
        writer.release()
        # OpenCV tells of no failure to write, so the frames are counted back, without decoding them.
        written = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        whole = all(written.grab() for _ in range(count))
        written.release()
        if not whole:
            raise OSError(errno.EIO, "it came out incomplete; the disk may be full")
