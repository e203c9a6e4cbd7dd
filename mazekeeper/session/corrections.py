"""What the table puts right on the page, as a recording keeps it: each request as it was posted."""

from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from book.magic_book import Command
from mazekeeper.games import spec_named
from mazekeeper.games.spec import Request
from mazekeeper.session.inputs import Commanded, Corrected, Input, Tick
from mazekeeper.store.recording import recorded_corrections

KEPT = Command.UNDO, Command.OVERRULE, Command.REWIND, Command.PAUSE, Command.HINT
COMMANDS = {command.name.lower(): command for command in KEPT}


class Commanding(BaseModel):
    do: str


def correction_in(happening: Input, version: str) -> BaseModel | None:
    """None for what is stale, and for an answer that is kept as presses."""
    match happening:
        case Commanded(_, command, meant_for) if command in KEPT and meant_for in (None, version):
            return Commanding(do=command.name.lower())
        case Corrected(_, action, meant_for, request) if meant_for == version and not action.buttons:
            return request
    return None


def corrections_of(recording: Path, game: str) -> list[Tick]:
    """In the order of their times. Raises Unusable."""
    models: dict[str, type[Request | Commanding]] = dict.fromkeys(COMMANDS, Commanding)
    for request in spec_named(game).requests:
        models |= dict.fromkeys(get_args(request.model_fields["do"].annotation), request)
    return [
        Corrected(t, asked.action()) if isinstance(asked, Request) else Commanded(t, COMMANDS[asked.do])
        for t, asked in recorded_corrections(recording, models)
    ]
