"""A saved game as a move list, an animated picture or a page."""

import json
from collections.abc import Callable, Iterator
from os import PathLike
from os.path import isfile

from calibration.sources.files import writing
from common.errors import Unusable
from mazekeeper.api.recap import Recap
from mazekeeper.api.story import story_page
from mazekeeper.api.words import as_path
from mazekeeper.art.diagram import Frame, animation, diagram
from mazekeeper.store.library import path_of
from mazekeeper.store.text import refuse_overwriting, write_atomically

PUSH, WALK, ENDS = 700, 1100, 2500  # milliseconds for which each frame shows


def _move_list(recap: Recap) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in recap.move_list()).encode()


def _frames(recap: Recap) -> Iterator[Frame]:
    yield diagram(recap.turns[0].before if recap.turns else recap.record()[0].maze), ENDS
    for number, (move, _, pushed, after, walk) in enumerate(recap.turns, 1):
        yield diagram(pushed, pushed=move.arrow, number=number), PUSH
        if walk[1:]:
            yield diagram(after, (), move.arrow, walk, move.player, number), WALK


FORMS: dict[str, Callable[[Recap], bytes]] = {
    ".jsonl": _move_list,
    ".gif": lambda recap: animation(_frames(recap), last=ENDS),
    ".html": lambda recap: story_page(recap).encode(),
}


def export(game: str | PathLike[str], file: str | PathLike[str]) -> None:
    """Write a saved game, given by its id or its file, in the form that the suffix names. Raises Unusable."""
    source, target = as_path(game, "a saved game's id"), as_path(file)
    if not (form := FORMS.get(target.suffix.lower())):
        raise Unusable(
            f"{target}: its name must end in .jsonl (the moves), .gif (an animation) or .html (a page)."
        )
    path = source if isfile(source) else path_of(str(game))  # noqa: PTH113, as Path.is_file may raise
    refuse_overwriting([target], [path])
    data = form(Recap(path))
    with writing(target):
        write_atomically(target, data)
