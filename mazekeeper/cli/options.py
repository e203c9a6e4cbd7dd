"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


Address = Annotated[
    str | None, Option(help="This computer's address on the phones' network, if it has several.")
]
Adventure = Annotated[str | None, Option(metavar="NAME", help="The story of the Electronic game.")]
Browser = Annotated[bool, Option("--browser/--no-browser", help="Open the table page.")]
Phones = Annotated[bool, Option("--phones", help="Invite phones at once.")]
Port = Annotated[int | None, Option(min=0, max=65535, help="Of the table page; 8765 if that is free.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
Audio = Annotated[Path | None, Option(metavar="FILE.wav", help="Write what the speaker would play.")]
Box = Annotated[str | None, Option(metavar="electronic|classic|kit", help="The box that you own.")]
Camera = Annotated[
    str | None,
    Option(help="A webcam's name or number, an address, phone, browser, photo-a-turn, a video or a folder."),
]
Game = Annotated[
    str | None, Option(metavar="electronic|classic|puzzles|runes|phantom", help="The game to play.")
]
Language = Annotated[str | None, Option(help="The language that the book speaks.")]
Names = Annotated[str | None, Option(metavar="red=Mia,blue=Tom", help="What the book calls the players.")]
Rival = Annotated[
    str | None, Option(metavar="blue=easy|hard|BOT.py", help="A pawn that the book plays itself.")
]
Picture = Annotated[
    Path | None, Option("--picture", metavar="FILE.png", help="Write a picture of what was seen.")
]
Players = Annotated[str | None, Option(metavar="red,blue", help="The colours, in the order of play.")]
Rules = Annotated[Path | None, Option(metavar="FILE.toml", help="House rules of your own.")]
Seed = Annotated[int | None, Option(min=0, help="The same seed and the same moves give the same game.")]
Taught = Annotated[str | None, Option(metavar="NAME", help="Which taught box knows the pictures.")]
Surprises = Annotated[
    Switch, Option(case_sensitive=False, help="The wizard, the witch, and extra walks and turns.")
]
