"""Telling a heap of photos from a film."""

from collections.abc import Iterator
from pathlib import Path

from calibration.sources.recordings import Frame
from common.arrays import Picture
from common.errors import Unusable
from mazekeeper.api.comparing import stills_of
from mazekeeper.api.photos import Photo
from mazekeeper.referee.maze.pairs import Doubt, judge
from mazekeeper.referee.parameters import PARAMETERS as P
from vision.calm import NewPictures

TOO_FAR_APART = (
    "its pictures are too far apart to follow: the board changes from one to the next, and never rests. "
    "`mazekeeper check BEFORE.jpg AFTER.jpg` judges a turn from two photos."
)


def _is_a_jump(one: Picture, other: Picture) -> bool:
    """Whether both show a whole board, and not the same one."""
    before, after = Photo.of(one, spare=False), Photo.of(other, spare=False)
    if before.fault or after.fault:
        return False
    found = judge(*stills_of(before, after)[:2])
    return bool(found.arrow or found.rule or found.doubt is Doubt.SEVERAL_TURNS)


def followed(film: Iterator[Frame], source: Path) -> Iterator[Frame]:
    """The same frames. Then it raises Unusable if they jump, and never rest long enough to call a foul."""
    news, changed_at = NewPictures(), 0.0
    first: list[Picture] = []
    last: list[Picture] = []
    for t, picture in film:
        if news.is_new(picture):
            changed_at, last = t, [*last[-1:], picture.copy()]
            first = first if first[1:] else last
        yield t, picture
        if t - changed_at >= P.before_foul:
            yield from film
            return
    if last[1:] and (_is_a_jump(*last) or (first is not last and _is_a_jump(*first))):
        raise Unusable(f"{source}: {TOO_FAR_APART}")
