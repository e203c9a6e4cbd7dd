"""What is remembered between games, in settings.toml. Families may edit it."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter

from book.script import SCARY, TALKATIVE
from book.ways import Ways
from engine.core.actions import BUTTONS
from engine.maps.state import SIX_COLOURS
from engine.maze import COLOURS
from engine.maze.rival import LEVELS
from engine.maze.rules import MOST_HELP
from mazekeeper.store import places
from mazekeeper.store.boxes import box_name
from mazekeeper.store.own_words import languages
from mazekeeper.store.text import locked, one_of, refuse_newer, write_atomically
from mazekeeper.store.typed import among, blaming, read_toml, toml_text, with_known_keys

FORMAT = 1
BOXES = ("electronic", "classic", "kit")
STRICTNESS = ("gentle", "strict", "silent")
LONGEST_NAME = 24
GAP = re.compile(r"\n(?:[ \t]*+\n){50,}+")  # tomlkit's time grows with the square of its length


def plain_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        raise ValueError(f"a name is at most {LONGEST_NAME} letters that can be printed.")
    return name


def _keys(typed: dict[str, str]) -> dict[str, str]:
    """As the pads name them. The space bar, Enter and a terminal's escape codes are names as they stand."""
    keys: dict[str, str] = {}
    for key, button in typed.items():
        name = key if key.isspace() or key.startswith("\x1b") else " ".join(key.lower().split())
        if keys.setdefault(name, button) != button:
            raise ValueError(f"{name[:40]!r} is given twice, as {keys[name]} and as {button}.")
    return keys


def _ways(typed: object) -> object:
    if not isinstance(typed, dict):
        return typed
    ways = with_known_keys(typed, vars(Ways()), "way to play")
    return ways | {"handicaps": HANDICAPS.validate_python(ways.get("handicaps", {}))}


Colour = Annotated[str, among(SIX_COLOURS, "colour")]
MazeColour = Annotated[str, among(COLOURS, "colour")]
Button = Annotated[str, among(BUTTONS, "button")]
GameName = Annotated[str, AfterValidator(lambda name: name.strip().lower())]
Box = Annotated[str, among(BOXES, "box")]
TaughtBox = Annotated[str, BeforeValidator(box_name)]
Language = Annotated[str, BeforeValidator(lambda typed: one_of(typed, languages(), "language"))]
Strictness = Annotated[str, among(STRICTNESS, "strictness")]
Talkative = Annotated[str, among(TALKATIVE, "word")]
Scary = Annotated[str, among(SCARY, "word")]
Level = Annotated[str, among(LEVELS, "level")]
Name = Annotated[str, AfterValidator(plain_name)]
HANDICAPS = TypeAdapter(dict[MazeColour, Annotated[int, Field(ge=0, le=MOST_HELP)]])
TypedWays = Annotated[Ways, BeforeValidator(_ways)]

Share = Annotated[float, Field(ge=-0.5, le=1.5)]
Outline = Annotated[list[tuple[Share, Share]], Field(min_length=4, max_length=4)]


class Settings(BaseModel):
    format: int = FORMAT
    game: GameName = "electronic"
    box: Box = "electronic"
    taught_boxes: dict[Box, TaughtBox] = {}  # for a kind of box, the one to use in place of its namesake
    language: Language = "en"
    talkative: Talkative = "normal"
    scary: Scary = "normal"
    music: bool = True
    names: dict[Colour, Name] = {}
    ways: TypedWays = Ways()
    camera: str | None = None
    corners: Outline | None = None  # of the grid, as dragged on the page
    speaker: str = ""  # an output's name; with none, the system's default is followed
    volume: float = Field(default=1.0, ge=0, le=1)
    strictness: dict[Colour, Strictness] = {}
    keys: Annotated[dict[str, Button], AfterValidator(_keys)] = {}  # learnt by `mazekeeper pad`


def settings_file() -> Path:
    return places.home() / "settings.toml"


def _there(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def load_settings() -> Settings:
    path = settings_file()
    typed = read_toml(path) if _there(path) else {}
    refuse_newer(path, typed.get("format", FORMAT), FORMAT)
    with blaming(path):
        return Settings.model_validate(with_known_keys(typed, Settings.model_fields))


def remember(**changes: object) -> None:
    """Change these settings, and keep the rest of the file as it was typed. May raise OSError."""
    import tomlkit  # slow to load, and the start does not need it

    path = settings_file()
    with locked("settings"):
        load_settings()
        document = tomlkit.parse(GAP.sub("\n\n", toml_text(path)) if _there(path) else "")
        spelt = {key.strip().lower().replace("-", "_"): key for key in document}
        for key, value in {"format": FORMAT, **changes}.items():
            document[spelt.get(key, key)] = value
        write_atomically(path, tomlkit.dumps(document).encode())
