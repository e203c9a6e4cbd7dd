"""The page's questions about photos. The last few are held in memory, so that each is sent only once."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from calibration.sources.pictures import decode
from common.errors import Unusable
from engine.core.value import Cell, Value
from engine.maze import Arrow, rotations
from mazekeeper.api import comparing, solving
from mazekeeper.api.photos import ENOUGH, Photo
from mazekeeper.referee.maze.pairs import Doubt
from mazekeeper.store.records import TypedCell, TypedSides
from mazekeeper.web.pictures import FLAT_PIXELS, data_url

HELD = 8  # photos
SPARES = "NS", "NE", "NES", "N", "NESW"  # as the page offers them


class AskTheWay(BaseModel):
    do: Literal["way"]
    photo: str
    start: TypedCell
    goal: TypedCell
    spare: TypedSides
    closed: Arrow | None


class AskIfLegal(BaseModel):
    do: Literal["legal"]
    before: str
    after: str
    closed: Arrow | None


QUESTION: TypeAdapter[AskTheWay | AskIfLegal] = TypeAdapter(
    Annotated[AskTheWay | AskIfLegal, Field(discriminator="do")]
)


class Held(Value):
    id: str
    flat: str  # the board from above with one tile round it, as a data URL
    pawns: Mapping[str, Cell]
    spare: str | None
    spare_seen: bool


class Step(Value):
    arrow: Arrow
    walks: bool
    picture: str


class WayFound(Value):
    steps: Sequence[Step] | None  # None if there is no way
    guessed: bool  # some tiles are a guess


class Judged(Value):
    verdict: comparing.TurnVerdict
    doubt: Doubt | None
    picture: str


class Asking:
    """All of it blocks, and is for one thread at a time."""

    def __init__(self) -> None:
        self._photos: dict[str, Photo] = {}

    def hold(self, data: bytes) -> Held:
        photo = Photo.of(decode(data, "The photo", enough=ENOUGH))
        if photo.fault or not photo.view:
            raise Unusable(photo.fault)
        self._photos = dict([*self._photos.items(), (name := secrets.token_hex(8), photo)][-HELD:])
        flat = data_url(photo.view.grid.flatten(photo.picture, FLAT_PIXELS, margin=1))
        reading = photo.reading
        spare = next((shape for shape in SPARES if solving.spare_in(photo) in rotations(shape)), None)
        return Held(name, flat, reading.pawns, spare, bool(reading.spare))

    def _held(self, name: str) -> Photo:
        if name not in self._photos:
            raise Unusable("That photo is no longer here. Please take it again.")
        return self._photos[name]

    def answer(self, question: AskTheWay | AskIfLegal) -> WayFound | Judged:
        if isinstance(question, AskTheWay):
            return self._way(question)
        before, after = self._held(question.before), self._held(question.after)
        if fault := comparing.fault_in(before) or comparing.fault_in(after):
            raise Unusable(fault)
        found, sketch = comparing.compare(before, after, None, question.closed)
        return Judged(comparing.TurnVerdict.of(found), found.doubt, data_url(sketch.picture))

    def _way(self, question: AskTheWay) -> WayFound:
        photo, at, steps = self._held(question.photo), question.start, []
        way = solving.way_in(photo, at, question.goal, question.spare, question.closed)
        colour = next((colour for colour, cell in photo.reading.pawns.items() if cell == at), None)
        for (arrow, _, to), picture in zip(
            way.turns or (), solving.sketches(photo, way, colour), strict=False
        ):
            steps.append(Step(arrow, arrow.carries(at) != (at := to), data_url(picture)))
        return WayFound(None if way.turns is None else steps, bool(way.unsure))
