"""Decoding a video file into upright, whole pictures with square pixels."""

import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path

import cv2

from common.arrays import Picture
from common.errors import Unusable

MOST_PIXELS = 36_000_000  # 8K
LEAST_STRETCH, MOST_STRETCH = 1.02, 3.0  # outside these, a pixel is taken as square
READS = 30  # OpenCV gives up a read after 4096 packets of sound, and then keeps the last frames back
OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
ONLY_INTERLACED = r"trim=end_frame=2,select=not(eq(interlace_type\,PROGRESSIVE))"
TURNS = "", ",transpose=clock", ",hflip,vflip", ",transpose=cclock"
_opening = threading.Lock()  # OpenCV takes FFmpeg's options only from the environment


def _opened(file: str, *properties: int) -> cv2.VideoCapture:
    with _opening:
        return cv2.VideoCapture(file, cv2.CAP_FFMPEG, properties)


def _filtered(file: str, filters: str) -> cv2.VideoCapture:
    """Through FFmpeg's filters. It stays closed where OpenCV has none, as on Windows."""
    for _ in ("as an option", "as part of a graph"):
        file = re.sub(r"[\\':=,;\[\]\s]", r"\\\g<0>", file)
    with _opening:
        before = os.environ.get(OPTIONS, "")
        os.environ[OPTIONS] = "input_format;lavfi"
        try:
            video = cv2.VideoCapture(f"movie=filename={file},{filters}", cv2.CAP_FFMPEG)
        finally:
            os.environ[OPTIONS] = before
    video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
    return video


class Film:
    def __init__(self, path: Path) -> None:
        """Raises Unusable."""
        self._file = str(path.absolute())  # so that FFmpeg never takes a file's name for a protocol
        self._picture: Picture | None = None
        video = self._video = _opened(self._file)
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise Unusable(
                f"{path}: its frames have more than the limit of {MOST_PIXELS // 10**6} megapixels."
            )
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # some releases of OpenCV ignore a phone's rotation tag
        # FFmpeg would happily draw a text file as a film of a terminal.
        if (
            not video.grab()
            or int(video.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little", signed=True) == b"ansi"
        ):
            raise Unusable(f"{path}: this is not a video, or it is cut off or damaged.")
        self.rate, self.promised = video.get(cv2.CAP_PROP_FPS), video.get(cv2.CAP_PROP_FRAME_COUNT)
        quarters = round(video.get(cv2.CAP_PROP_ORIENTATION_META) / 90) % 4
        pixel = video.get(cv2.CAP_PROP_SAR_NUM), video.get(cv2.CAP_PROP_SAR_DEN)
        self._pixel = pixel[::-1] if quarters % 2 else pixel  # its width and height
        # With FFmpeg 8, OpenCV gives whatever was in its memory in place of an interlaced frame.
        if _filtered(self._file, ONLY_INTERLACED).grab():
            whole = _filtered(self._file, f"yadif=deint=interlaced{TURNS[quarters]}")
            self._video = whole if whole.grab() else video

    def stamps(self) -> Iterator[float]:
        """Goes from frame to frame, and gives the second that the file has for each."""
        video = self._video
        try:
            yield video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            while any(video.grab() for _ in range(READS)):
                yield video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        finally:
            video.release()

    def picture(self) -> Picture | None:
        """That of the frame which `stamps` has come to. It may be overwritten by the next."""
        readable, self._picture = self._video.retrieve(self._picture)
        return self._squared(self._picture) if readable else None

    def _squared(self, picture: Picture) -> Picture:
        shorter, longer = sorted(self._pixel)
        if shorter <= 0 or not LEAST_STRETCH <= longer / shorter <= MOST_STRETCH:
            return picture
        return cv2.resize(picture, None, fx=self._pixel[0] / shorter, fy=self._pixel[1] / shorter)

    def last_stamp(self) -> float:
        """The second of the last frame that is in the file, whether it can be decoded or not."""
        packets, last = _opened(self._file, cv2.CAP_PROP_FORMAT, -1), 0.0
        while packets.grab():
            last = max(last, packets.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        return last
