"""A live game's frames, presses and corrections, saved in a folder that `replay` takes."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from calibration.sources.files import writing
from calibration.sources.pictures import jpeg
from calibration.sources.recordings import TIMETABLE
from common.arrays import Picture
from common.errors import Notice, Unusable
from mazekeeper.store.records import Second, read_presses
from mazekeeper.store.setup import Setup
from mazekeeper.store.text import json_lines, refuse_newer, write_atomically
from mazekeeper.store.typed import Model, among, checked
from vision.calm import NewPictures

FORMAT = 1
MOST_CORRECTIONS = 5000
SETUP, PRESSES, CORRECTIONS = "game.json", "presses.jsonl", "corrections.jsonl"


def recorded_setup(source: Path) -> Setup | None:
    path = source / SETUP
    if not path.is_file():
        return None
    place, header = next(json_lines(path), (str(path), {}))
    refuse_newer(path, header.get("recording", FORMAT), FORMAT)
    return checked(place, Setup, header)


def recorded_presses(source: Path) -> list[tuple[float, str]]:
    return read_presses(source / PRESSES) if (source / PRESSES).is_file() else []


def recorded_corrections(source: Path, models: Mapping[str, type[Model]]) -> list[tuple[float, Model]]:
    """In the order of their times, each as the model that its `do` names."""

    class Correction(BaseModel):
        t: Second
        do: Annotated[str, among(models, "correction")]

    path, corrections = source / CORRECTIONS, list[tuple[float, Model]]()
    for place, line in json_lines(path) if path.is_file() else ():
        if len(corrections) == MOST_CORRECTIONS:
            raise Unusable(f"{path}: more than the limit of {MOST_CORRECTIONS:,} corrections.")
        told = checked(place, Correction, line)
        corrections.append((told.t, checked(place, models[told.do], line | {"do": told.do, "version": ""})))
    return sorted(corrections, key=lambda correction: correction[0])


def check_free(folder: Path) -> None:
    real = Path(os.path.realpath(folder))
    with writing(folder):
        if real.exists() and (not real.is_dir() or any(real.iterdir())):
            raise Unusable(f"{folder}: this is in use already. Name a new or empty folder.")


class Recorder:
    def __init__(self, folder: Path, setup: Setup) -> None:
        check_free(folder)
        with writing(folder):
            write_atomically(
                folder / SETUP, json.dumps({"recording": FORMAT, **setup.model_dump()}).encode() + b"\n"
            )
        self._folder = folder
        self._pictures = NewPictures()
        self._count = 0
        self.fault: str | None = None  # why the recording stopped before the game did

    def frame(self, t: float, picture: Picture) -> None:
        new = self._pictures.is_new(picture)  # a frame in which nothing has changed reuses the last file
        self._count += new
        name = f"{self._count:06}.jpg"
        self._append(name, jpeg(picture, 90) if new else b"")
        self._note(TIMETABLE, t, {"file": name})

    def presses(self, t: float, buttons: Sequence[str]) -> None:
        for button in buttons:
            self._note(PRESSES, t, {"button": button})

    def correction(self, t: float, request: BaseModel | None) -> None:
        if request:
            self._note(CORRECTIONS, t, request.model_dump(mode="json", exclude={"version"}))

    def _note(self, name: str, t: float, facts: Mapping[str, object]) -> None:
        """What was on its way when the recording began counts as its first moment."""
        self._append(name, json.dumps({"t": max(round(t, 3), 0), **facts}).encode() + b"\n")

    def _append(self, name: str, data: bytes) -> None:
        try:
            if data and not self.fault:
                with (self._folder / name).open("ab") as file:
                    file.write(data)
        except OSError as error:
            self.fault = f"The recording in {self._folder} has stopped ({error.strerror})."
            warnings.warn(f"{self.fault} Play goes on.", Notice, stacklevel=1)
