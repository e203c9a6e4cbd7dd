"""Checks of the camera, and of what it sees."""

import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from typing import TYPE_CHECKING

from common.errors import Unusable
from common.runtime import runtime_fault
from mazekeeper.checkup.finding import Finding

if TYPE_CHECKING:  # OpenCV may not load, which is one of the findings
    from calibration.sources.cameras import Feed
    from common.arrays import Picture
    from mazekeeper.session.watch import Watch

DOWNLOADED = getattr(sys, "frozen", False)
STARTER = "Mazekeeper" if DOWNLOADED else "the program that starts Mazekeeper"
REINSTALL = (
    "Download Mazekeeper again, and unpack all of it."
    if DOWNLOADED
    else "Uninstall every opencv package, then: pip install opencv-python"
)
PICTURES = (
    f"sudo apt install libgl1 libglib2.0-0. {REINSTALL}",
    REINSTALL,
    f"Windows N needs the Media Feature Pack. {REINSTALL}",
)
CAMERA = (
    "Plug it in, close programs that use it, and join the video group: sudo usermod -aG video $USER",
    f"In System Settings, Privacy & Security, Camera, allow {STARTER}, and then start it again.",
    "In Settings, Privacy & security, Camera, let desktop apps use it. Close other programs that do.",
)
CHOOSE = "Choose one on Set up: a webcam, the camera of this browser, or a phone."
BETTER = {
    "dark": "switch on a lamp",
    "aim": "point it at the board",
    "cut-off": "move it back",
    "closer": "move it closer",
    "low": "stand it on the game's box",
    "steep": "put it higher up",
    "focus": "let it focus",
    "glare": "move the lamp aside",
}


def pictures() -> Finding:
    wheels = sorted({d.name for d in metadata.distributions() if (d.name or "").startswith("opencv")})
    if len(wheels) > 1:
        return Finding("pictures", False, f"these clash: {', '.join(wheels)}", REINSTALL)
    try:
        from calibration.sources.cameras import OPENCV
    except ImportError as error:
        return Finding("pictures", False, f"OpenCV cannot be loaded ({error})", PICTURES)
    return Finding("pictures", True, OPENCV, PICTURES)


def camera_and_board(named: str | None, remembered: str | None) -> Iterator[Finding]:
    from calibration.sources.cameras import feed_for
    from calibration.sources.webcams import pi_module_note
    from mazekeeper.session.choosing import choose_camera, settled_picture

    picture, found = None, f"none was found; a phone can be one, from the table page.{pi_module_note()}"
    try:
        if feed := feed_for(named) if named else choose_camera(remembered)[1]:
            picture = settled_picture(feed)
            found = _described(feed, picture)
    except Unusable as error:
        found = str(error)
    yield from _camera_and_board(picture, found.rstrip("."), CAMERA)


def in_use(watch: "Watch") -> Iterator[Finding]:
    """Of a running session, whose camera is not opened a second time."""
    feed, picture = watch.feed, watch.picture
    if not feed:
        return _camera_and_board(None, "none is in use", CHOOSE)
    return _camera_and_board(picture, _described(feed, picture), feed.fault or CAMERA)


def _described(feed: "Feed", picture: "Picture | None") -> str:
    from calibration.sources.cameras import Camera

    if picture is None:
        return f"{feed.name}: no picture is coming"
    found = f"{feed.name}, {feed.format}" if isinstance(feed, Camera) else feed.name
    return found if picture.any() else f"{found}: the picture is black"


def _camera_and_board(picture: "Picture | None", found: str, mend: str | Sequence[str]) -> Iterator[Finding]:
    from mazekeeper.api.reading import read_view_of
    from vision import aim

    yield Finding("camera", picture is not None and bool(picture.any()), found, mend)
    if picture is None:
        yield Finding("board", False, "there is no picture to find it in", "Mend the camera first.")
        return
    if fault := runtime_fault():
        yield Finding("board", False, "it cannot be looked for", fault)
        return
    reading, view = read_view_of(picture)
    if not view:
        yield Finding("board", False, "it cannot be read", reading.reason or "")
        return
    better = " and ".join(BETTER[fault] for fault in aim.advice(picture, view.grid))
    found = f"{49 - len(reading.unsure)} of 49 tiles are plain; pawns: {', '.join(reading.pawns) or 'none'}"
    yield Finding("board", True, found + (f". For a better view, {better}" if better else ""))
