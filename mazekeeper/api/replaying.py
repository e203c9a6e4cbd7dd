"""A recorded game, through the same loop as a live one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from book.sound.voices import Progress
from book.speech import Captions
from calibration.sources.files import writing
from calibration.sources.pictures import check_picture_name
from calibration.sources.recordings import Pace, frames
from engine.core.events import Stamped
from mazekeeper.api.jumps import followed
from mazekeeper.api.words import as_path
from mazekeeper.games import completed, spec_named
from mazekeeper.session.corrections import corrections_of
from mazekeeper.session.loop import Loop
from mazekeeper.session.rerun import Rerun
from mazekeeper.session.voice import voice_for
from mazekeeper.store import reports
from mazekeeper.store.boxes import must_be_taught
from mazekeeper.store.forms import stamped_json
from mazekeeper.store.journal import RefereesNotes, SavedGame
from mazekeeper.store.recording import recorded_presses, recorded_setup
from mazekeeper.store.records import read_presses
from mazekeeper.store.setup import Setup
from mazekeeper.store.text import refuse_overwriting
from mazekeeper.store.typed import Json, checked

File = str | PathLike[str]


@contextmanager
def recorded_loop(
    setup: Setup, audio: Path | None, progress: Progress | None = None, saved: SavedGame | None = None
) -> Iterator[Loop]:
    """A loop that saves nothing, and speaks into a file or only in captions."""
    if not audio:
        yield Loop(setup, Captions(), saved=saved)
        return
    from book.sound.track import Track

    with writing(audio), audio.open("wb") as file:
        track = Track(file, voice_for(setup.script(), progress))
        loop = Loop(setup, track, saved=saved)
        try:
            yield loop
        finally:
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
    explain: bool = False,
) -> Iterator[dict[str, Any]]:
    """The events of a video, a folder of frames or a report, as they are decided. Raises Unusable.

    What `record` or `report` made brings its own presses and choices; what is given here overrides
    them. `progress` is told a file's name, the bytes so far and its size while a voice downloads.
    With `explain`, an `explained` event follows each foul and question.
    """
    path = as_path(source)
    presses, rules, audio, sketch_to = (
        as_path(file) if file else None for file in (presses, rules, audio, sketch_to)
    )
    report = reports.open_report(path) if path.suffix.lower() == reports.SUFFIX else None
    recorded = report.contents.setup if report else recorded_setup(path)
    choices: Json = (
        recorded.model_dump() if recorded else {"game": "electronic" if presses else "classic", "seed": 0}
    )
    given = {"game": game, "players": players, "seed": seed, "box": box, "language": language}
    choices |= {name: value for name, value in given.items() if value is not None}
    # Never the recording's taught box, as that may have been taught more since.
    setup = checked("options", Setup, choices | {"rules": {}, "taught": taught})
    if recorded and not rules and setup.game == recorded.game:
        setup = setup.model_copy(update={"rules": recorded.rules})
    setup = completed(setup, rules, surprises)
    rules_files = spec_named(setup.game).house_rules.files_read(rules)
    refuse_overwriting([audio, sketch_to], [path, presses, *rules_files])
    if setup.taught:
        must_be_taught(setup.taught)
    own_presses = report.contents.presses if report else recorded_presses(path)
    pressed = read_presses(presses) if presses else own_presses
    if sketch_to:
        check_picture_name(sketch_to)
    pace = Pace()
    film = report.film() if report else followed(frames(path, pace), path)
    state = report.contents.state if report else None
    notes = RefereesNotes(looks=report.contents.looks if report else {})
    saved = SavedGame(path, setup, state, referee=notes) if state else None
    corrections = corrections_of(path, setup.game) if recorded and setup.game == recorded.game else []

    def events() -> Iterator[Stamped]:
        with recorded_loop(setup, audio, progress, saved) as loop:
            rerun = Rerun(loop, pressed, corrections, explain)
            yield from rerun.events(film, pace)
        if sketch_to:
            rerun.annotate(sketch_to)

    return (stamped_json(news) for news in events())
