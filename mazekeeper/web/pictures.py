"""Pictures for the page, and cameras chosen on it. No picture is stored. All of it may block."""

import base64
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from calibration.sources.addresses import is_stream, shown
from calibration.sources.cameras import LENT, Camera, Photos, Playback, feed_for
from calibration.sources.pictures import decode, jpeg
from calibration.sources.streams import MALFORMED
from calibration.sources.webcams import webcams
from common.arrays import Picture
from common.errors import Unusable
from engine.core.value import Value
from mazekeeper.api.photos import ENOUGH, Photo
from mazekeeper.api.reading import read_view_of
from mazekeeper.session.choosing import save_camera, saved_once_it_works
from mazekeeper.session.devices import Devices
from mazekeeper.session.inputs import Device
from mazekeeper.store.settings import load_settings
from mazekeeper.store.typed import Json
from vision.maze.annotate import annotate
from vision.maze.eye import MazeEye

FLAT_PIXELS = 84
PREVIEW_WIDTH = 800
PREVIEW_LINGERS = 3.0  # seconds for which a webcam stays on after its picture was last asked for
LARGEST_FRAME = 3840 * 2160


class Aim(Value):
    webcams: Sequence[str]
    corners: Sequence[tuple[float, float]] | None  # of the grid, as shares of the picture
    advice: Sequence[str]  # what to improve
    none_opens: bool  # so the browser's camera is worth offering
    remembered: str | None  # the saved stream, without its password


def data_url(picture: Picture) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg(picture)).decode()


def photo_read(data: bytes) -> Json:
    picture = decode(data, "The photo")
    reading, view = read_view_of(picture)
    drawn = annotate(picture, view.grid if view else None, reading.tiles, reading.pawns, reading.unsure)
    return reading.as_json() | {"picture": data_url(drawn)}


def _saved_stream() -> str | None:
    with suppress(Unusable):
        if (saved := load_settings().camera) and is_stream(saved):
            return saved
    return None


class Cameras:
    def __init__(self, devices: Devices) -> None:
        self._watch, self._supervisor = devices.watch, devices.supervisor
        self._previews: dict[str, tuple[Camera, ExitStack]] = {}
        self._asked_at: dict[str, float] = {}
        self._lock = threading.Lock()
        self._flat: tuple[object, bytes] = None, b""

    def flat(self) -> bytes | None:
        """While nothing moves, it is made afresh only once a second."""
        picture, eye = self._watch.picture, self._watch.eye
        if not (grid := eye.grid) or picture is None:
            return None
        if (moment := (grid, eye.moved_at, int(time.monotonic()))) != self._flat[0]:
            self._flat = moment, jpeg(grid.flatten(picture, FLAT_PIXELS))
        return self._flat[1]

    def aim(self) -> Aim:
        picture, eye, there, saved = self._watch.picture, self._watch.eye, webcams(), _saved_stream()
        grid, corners = eye.grid if eye.on_board else None, None
        if grid and picture is not None:
            corners = (grid.corners / picture.shape[1::-1]).round(4).tolist()
        return Aim(
            [webcam.name for webcam in there],
            corners,
            [] if picture is None else eye.advice(picture),
            all(webcam.refused for webcam in there),
            shown(saved) if saved else None,
        )

    def preview(self, name: str | None) -> bytes | None:
        """From the camera in use or, by name, from another webcam."""
        feed, picture = self._watch.feed, self._watch.picture
        if name and not (feed and feed.name == name):
            camera = self._previewed(name)
            picture = camera.newest(wait=0.5) if camera else None
        return None if picture is None else jpeg(picture, widest=PREVIEW_WIDTH)

    def _previewed(self, name: str) -> Camera | None:
        with self._lock:
            if name not in self._previews:
                if name not in (webcam.name for webcam in webcams()):
                    return None
                self._previews[name] = camera, worker = Camera(name), ExitStack()
                worker.enter_context(self._supervisor.running(Device.CAMERA, camera.fill))
            self._asked_at[name] = time.monotonic()
            return self._previews[name][0]

    def close_previews(self, idle: float = PREVIEW_LINGERS, but: str | None = None) -> None:
        with self._lock:
            for name in list(self._previews):
                if name != but and time.monotonic() - self._asked_at[name] >= idle:
                    self._previews.pop(name)[1].close()

    def use(self, source: str) -> None:
        """A webcam, a stream, a browser's camera, or "" for none. A page may never name a file."""
        feed, saved = self._watch.feed, _saved_stream()
        if saved and source == shown(saved):
            source = saved
        # The others may take up the bandwidth of its USB port. Its own preview keeps it open meanwhile.
        self.close_previews(idle=0, but=source)
        if not source:
            self._watch.use(None)
            save_camera("")
        elif feed and source in (feed.name, feed.source) and not feed.fault:
            if not isinstance(feed, Playback):
                saved_once_it_works(feed)
        elif source in LENT:
            self._watch.use(saved_once_it_works(feed_for(source)))
        elif source == saved or source in (webcam.name for webcam in webcams()):
            self._watch.use(saved_once_it_works(Camera(source)))
        elif is_stream(source):
            (camera := Camera(source)).try_out()
            self._watch.use(saved_once_it_works(camera))
        else:
            raise Unusable(f"No webcam has that name. {MALFORMED}")

    def next_photo(self, data: bytes) -> None:
        """Of a game with one photo a turn. One that cannot be read never gets to the referee."""
        if not isinstance(feed := self._watch.feed, Photos):
            raise Unusable("Another camera is in use now.")
        picture = decode(data, "The photo", enough=ENOUGH)
        if isinstance(self._watch.eye, MazeEye) and (fault := Photo.of(picture, spare=False).fault):
            raise Unusable(fault)
        feed.latest = picture

    def phone_frame(self, data: bytes) -> None:
        feed = self._watch.feed
        if not feed or feed.name not in LENT or isinstance(feed, Photos):
            raise Unusable("Another camera is in use now.")
        feed.post(decode(data, "The frame", LARGEST_FRAME))
