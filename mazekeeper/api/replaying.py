"""A recorded game, through the same loop as a live one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from book.script import Script
from book.sound.download import Progress
from book.speech import Captions
from calibration.files import writing
from calibration.pictures import check_picture_name
from calibration.recordings import frames
from mazekeeper.games import NO_SURPRISES, new_setup
from mazekeeper.live.loop import Loop
from mazekeeper.live.rerun import Rerun
from mazekeeper.live.voice import voice_for
from mazekeeper.store.boxes import must_be_taught
from mazekeeper.store.recording import PRESSES, recorded_setup
from mazekeeper.store.records import read_presses
from mazekeeper.store.setup import Setup

File = str | PathLike[str]


@contextmanager
def recorded_loop(setup: Setup, audio: Path | None, progress: Progress | None = None) -> Iterator[Loop]:
    """A loop that saves nothing, and speaks into a file or only in captions."""
    if not audio:
        yield Loop(setup, Captions())
        return
    from book.sound.track import Track

    with writing(audio):
        file = audio.open("wb")
    with file:
        track = Track(file, voice_for(Script(setup.language), progress))
        loop = Loop(setup, track)
        try:
            yield loop
        finally:
            with writing(audio):
                track.close(loop.t)


def replay(
    source: File,
    *,
    game: str | None = None,
    players: Sequence[str] | str | None = None,
    presses: File | None = None,
    seed: int | None = None,
    surprises: bool = True,
    box: str | None = None,
    taught: str | None = None,
    language: str | None = None,
    rules: File | None = None,
    audio: File | None = None,
    sketch_to: File | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Iterator[dict[str, Any]]:
    """The events of a video or a folder of frames, as they are decided. Raises Unusable.

    A folder made by `record` brings its own presses and choices; what is given here overrides
    them. `progress` is told a file's name, the bytes so far and its size while a voice downloads.
    """
    path = Path(source)
    recorded = recorded_setup(path)
    choices: dict[str, Any] = (
        recorded.saved() if recorded else {"game": "electronic" if presses else "classic", "seed": 0}
    )
    numbers = choices.pop("rules", None)
    given = {"game": game, "players": players, "seed": seed, "box": box, "language": language}
    choices |= {name: value for name, value in given.items() if value is not None}
    choices["taught"] = taught  # never the recording's, as that box may have been taught more since
    setup = new_setup(rules=Path(rules) if rules else None, surprises=surprises, **choices)
    if setup.taught:
        must_be_taught(setup.taught)
    if recorded and not rules and setup.game == recorded.game:
        setup = setup.model_copy(update={"rules": numbers | ({} if surprises else NO_SURPRISES)})
    if not presses and recorded and (path / PRESSES).exists():
        presses = path / PRESSES
    pressed = read_presses(Path(presses)) if presses else []
    if sketch_to:
        check_picture_name(Path(sketch_to))
    film = frames(path)

    def events() -> Iterator[dict[str, Any]]:
        with recorded_loop(setup, Path(audio) if audio else None, progress) as loop:
            rerun = Rerun(loop, pressed)
            yield from rerun.events(film)
        if sketch_to:
            rerun.sketch_to(Path(sketch_to))

    return events()
