"""The commands that play a game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from common.errors import Unusable
from mazekeeper.cli import options, output

NoCamera = Annotated[bool, Option("--no-camera", help="The original blind book: it believes every press.")]
Headless = Annotated[
    bool, Option("--headless", help="With no screen or terminal: read the keypad itself, and never exit.")
]
Resume = Annotated[
    bool | None, Option("--resume/--new", help="Go on with the last game, or start afresh, unasked.")
]
Open = Annotated[
    str | None,
    Option("--open", metavar="ID", help="Open this game, won or not. `mazekeeper games` lists them."),
]


def play(
    camera: options.Camera = None,
    no_camera: NoCamera = False,
    game: options.Game = None,
    players: options.Players = None,
    names: options.Names = None,
    rival: options.Rival = None,
    box: options.Box = None,
    taught: options.Taught = None,
    language: options.Language = None,
    rules: options.Rules = None,
    surprises: options.Surprises = options.Switch.ON,
    seed: options.Seed = None,
    resume: Resume = None,
    game_id: Open = None,
    headless: Headless = False,
    port: options.Port = None,
    browser: options.Browser = True,
    phones: options.Phones = False,
    address: options.Address = None,
    as_json: options.AsJson = False,
    adventure: options.Adventure = None,
) -> None:
    """Play at the table, with the camera as referee and a number pad as the magic book."""
    from mazekeeper.cli.sessions import Frontends
    from mazekeeper.web.running import Running

    settled = {"--game": game, "--players": players, "--box": box, "--rules": rules, "--seed": seed}
    settled |= {"--taught": taught, "--adventure": adventure, "--new": resume is False or None}
    if game_id and (given := [option for option, value in settled.items() if value is not None]):
        raise Unusable(f"{given[0]} is for a new game, so it does not go with --open.")
    choices = {"game": game, "players": players, "box": box, "taught": taught, "language": language}
    session = Frontends(as_json, port, browser, phones, address, headless, Running()).session(
        rules,
        surprises is options.Switch.ON,
        **choices,
        seed=seed,
        names=names,
        rivals=rival,
        adventure=adventure,
    )
    session.play(camera, no_camera, resume, game_id)


def record(
    folder: Annotated[Path, Argument(help="A new folder, for `mazekeeper replay`.")],
    camera: options.Camera = None,
    game: options.Game = None,
    players: options.Players = None,
    names: options.Names = None,
    rival: options.Rival = None,
    box: options.Box = None,
    taught: options.Taught = None,
    language: options.Language = None,
    rules: options.Rules = None,
    surprises: options.Surprises = options.Switch.ON,
    seed: options.Seed = None,
    port: options.Port = None,
    browser: options.Browser = True,
    phones: options.Phones = False,
    address: options.Address = None,
    as_json: options.AsJson = False,
    adventure: options.Adventure = None,
) -> None:
    """Play one game, and save its frames and presses. The frames show all that the camera sees."""
    from mazekeeper.cli.sessions import Frontends

    choices = {"game": game, "players": players, "box": box, "taught": taught, "language": language}
    session = Frontends(as_json, port, browser, phones, address).session(
        rules,
        surprises is options.Switch.ON,
        **choices,
        seed=seed,
        names=names,
        rivals=rival,
        adventure=adventure,
    )
    session.record(camera, folder)
    output.complain(f"recorded. To see it refereed again: mazekeeper replay {folder}")


def demo(
    headless: Annotated[
        bool, Option("--headless", help="As fast as possible, with no speaker or display.")
    ] = False,
    game: options.Game = None,
    box: Annotated[str | None, Option(metavar="kit", help="Play on the printed kit.")] = None,
    seed: options.Seed = 0,
    language: options.Language = None,
    audio: options.Audio = None,
    picture: options.Picture = None,
    port: options.Port = None,
    browser: options.Browser = True,
    phones: options.Phones = False,
    address: options.Address = None,
    as_json: options.AsJson = False,
    adventure: options.Adventure = None,
) -> None:
    """Watch a whole game on a drawn table. It needs no board, camera or pad."""
    from mazekeeper.cli.sessions import Frontends, demo_setup, headless_demo

    setup = demo_setup(game or "electronic", seed or 0, language, box, adventure)
    if headless or audio or picture:
        headless_demo(setup, audio, picture, as_json)
    else:
        Frontends(as_json, port, browser, phones, address).session().demonstrate(setup)


def pad(
    reset: Annotated[bool, Option("--reset", help="Forget what was learnt.")] = False,
) -> None:
    """Learn the layout of any keypad, gamepad or arcade encoder."""
    from mazekeeper.cli.pad import learn_pad

    learn_pad(reset)
