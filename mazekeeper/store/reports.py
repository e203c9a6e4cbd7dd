"""A report: one zip file with the flattened board as it was read, the events and the versions."""

import io
import json
import platform
import zipfile
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from calibration.grid import Grid, Lens
from calibration.sources.files import existing_file
from calibration.sources.pictures import decode
from calibration.sources.recordings import FOLDER_RATE, Frame
from common.errors import Unusable
from engine.core.events import DeviceReported, Foul, Mended, Position, Said, Stamped
from engine.core.game import GameState
from engine.core.views import View
from mazekeeper.store.forms import SavedForm, stamped_json
from mazekeeper.store.journal import Looks
from mazekeeper.store.records import Second
from mazekeeper.store.settings import Button
from mazekeeper.store.setup import Setup
from mazekeeper.store.text import refuse_newer
from mazekeeper.store.typed import Json, checked

FORMAT = 1
SUFFIX = ".zip"
CONTENTS = "report.json"
MOST_BYTES = 100_000_000  # unpacked
MOST_EVENTS = 200  # after one view
PRIVATE = Said | DeviceReported
LIBRARIES = (
    "mazekeeper",
    "numpy",
    "onnxruntime",
    "opencv-python",
    "opencv-python-headless",
    "piper-tts",
    "sounddevice",
)
LEAD, TAIL = 0.3, 3.0  # seconds for which a view is shown before it was read, and the last one after

Pixels = Annotated[int, Field(ge=16, le=8192)]


class FlatView(BaseModel):
    """With its place in the camera's picture, since that decides how a pawn leans."""

    t: Second
    file: str
    size: tuple[Pixels, Pixels]
    bend: Annotated[float, Field(ge=-1, le=1)]
    corners: Annotated[list[tuple[float, float]], Field(min_length=4, max_length=4)]

    @classmethod
    def of(cls, t: float, grid: Grid) -> "FlatView":
        size, corners = (grid.lens.width, grid.lens.height), list(map(tuple, grid.corners.round(2).tolist()))
        return cls.model_construct(t=t, file="", size=size, bend=grid.lens.bend, corners=corners)

    @property
    def grid(self) -> Grid:
        return Grid.from_corners(np.array(self.corners), Lens(*self.size, self.bend))


class Contents(BaseModel):
    setup: Setup
    state: Json | None  # before the first view; None for the start of a game
    looks: Looks = {}  # of the pawns, if any is a toy
    views: list[FlatView]
    presses: list[tuple[Second, Button]]
    events: list[Json]
    expected: Json  # the tiles and pawns once the table had put them right, and the real fouls


def versions() -> dict[str, str]:
    installed = {dist.name.lower(): dist.version for dist in metadata.distributions()}
    system = {"python": platform.python_version(), "system": f"{platform.system()} {platform.machine()}"}
    return system | {name: installed.get(name, "") for name in LIBRARIES}


@dataclass(frozen=True)
class Moment:
    """A view, the state before it, and what followed."""

    state: GameState
    view: FlatView
    jpeg: bytes
    presses: deque[tuple[float, str]] = field(default_factory=lambda: deque(maxlen=MOST_EVENTS))
    events: deque[Stamped] = field(default_factory=lambda: deque(maxlen=MOST_EVENTS))


def packed(
    moments: Sequence[Moment], setup: Setup, form: SavedForm[Any], begun: bool, end: View, looks: Looks
) -> bytes:
    """With no names: a text or a device's fault may hold one. If not `begun`, it replays from the start."""
    began = moments[0].view.t - LEAD
    news = [news for moment in moments for news in moment.events if not isinstance(news.event, PRIVATE)]
    events = [stamped_json(Stamped(round(each.t - began, 3), each.event)) for each in news]
    verdicts = [each.event for each in news if isinstance(each.event, Foul | Mended | Position)]
    fouls = [foul.rule for foul, then in pairwise(verdicts) if isinstance(foul, Foul) and then == Mended()]
    views = [{"t": round(m.view.t - began, 3), "file": f"{i:03}.jpg"} for i, m in enumerate(moments)]
    contents = Contents(
        setup=setup.model_copy(update={"names": {}, "taught": None}),
        state=form.dump(moments[0].state) if begun else None,
        looks=looks,
        views=[moment.view.model_copy(update=view) for moment, view in zip(moments, views, strict=True)],
        presses=[(max(round(t - began, 3), 0), button) for moment in moments for t, button in moment.presses],
        events=[{name: fact for name, fact in event.items() if name != "text"} for event in events],
        expected={"tiles": end.tiles, "pawns": end.pawns, "fouls": fouls},
    )
    data, saved = io.BytesIO(), {"report": FORMAT, "versions": versions(), **contents.model_dump()}
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(CONTENTS, json.dumps(saved, indent=1))
        for view, moment in zip(contents.views, moments, strict=True):
            archive.writestr(view.file, moment.jpeg)
    return data.getvalue()


@dataclass(frozen=True)
class Report:
    path: Path
    contents: Contents
    pictures: dict[str, bytes]

    def film(self) -> Iterator[Frame]:
        """Each view put back where the camera saw it, in an empty picture, until the next one."""
        views, count = self.contents.views, 0
        for view, until in zip(views, [*(v.t - LEAD for v in views[1:]), views[-1].t + TAIL], strict=True):
            picture = view.grid.unflatten(decode(self.pictures[view.file], f"{self.path}, {view.file}"))
            for _ in range(max(round(until * FOLDER_RATE) - count, 3)):
                yield count / FOLDER_RATE, picture
                count += 1


def open_report(path: Path) -> Report:
    try:
        with zipfile.ZipFile(existing_file(path, MOST_BYTES)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise Unusable(f"{path}: it unpacks to more than the limit of {MOST_BYTES // 10**6} MB.")
            saved = json.loads(archive.read(CONTENTS))
            refuse_newer(path, saved["report"], FORMAT)
            contents = checked(path, Contents, saved)
            pictures = {view.file: archive.read(view.file) for view in contents.views}
    except Unusable:
        raise
    except Exception:  # a damaged zip file raises whatever its decompressor does
        raise Unusable(f"{path}: this is not a report, or it is cut off or damaged.") from None
    if not pictures or not all(view.grid.plausible for view in contents.views):
        raise Unusable(f"{path}: this report has no picture of a board to replay.")
    return Report(path, contents, pictures)
