"""`mazekeeper teach`."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from calibration.sources.files import writing
from common.errors import Unusable
from mazekeeper.cli import options, output

if TYPE_CHECKING:
    from book.script import Script


def teach(
    pictures: Annotated[
        list[str] | None,
        Argument(
            metavar="[PICTURE[=NAME]]...",
            help="Unless named, all that the box does not know. "
            "With owl=Hedwig, any picture plays the owl under that name.",
        ),
    ] = None,
    box: options.Box = None,
    taught: options.Taught = None,
    camera: options.Camera = None,
    language: options.Language = None,
    forget: Annotated[bool, Option("--forget", help="Forget these pictures, or the whole box.")] = False,
    show: Annotated[bool, Option("--list", help="Say what each taught box knows.")] = False,
) -> None:
    """Teach a box's pictures once, by standing a pawn on each as the book asks for it."""
    from book.script import Manner, Script
    from engine.maze.pictures import pictures_of
    from mazekeeper.games import new_setup, spec_named
    from mazekeeper.store import boxes
    from mazekeeper.store.own_words import own_language
    from mazekeeper.store.settings import load_settings, plain_name, settings_file
    from mazekeeper.store.text import locked, one_of

    if show:
        for name in sorted({boxes.KIT, *boxes.taught_boxes()}):
            own = boxes.picture_names(name)
            listed = (
                f"{part}={own[part]}" if part in own else part for part in sorted(boxes.load_box(name, ""))
            )
            print(output.printable(f"{name}: {', '.join(listed) or 'nothing'}"))
        return
    settings = load_settings()
    setup = new_setup("electronic", 0, box=box or settings.box, language=language or settings.language)
    kind = setup.box if box else spec_named(settings.game, settings_file()).box or setup.box
    try:
        name = boxes.box_name(taught or settings.taught_boxes.get(kind, kind))
        parts = (picture.partition("=") for picture in pictures or ())
        given = {
            one_of(part, pictures_of(kind), "picture"): (own, plain_name(name)) for part, own, name in parts
        }
        named, names = list(given), {part: name for part, (own, name) in given.items() if own}
    except ValueError as error:
        raise Unusable(str(error)) from None
    known, path = boxes.load_box(name, kind), boxes.box_file(name)
    if forget:
        boxes.must_be_taught(name)
        with writing(path):
            if named:
                boxes.amend_box(name, kind, dict.fromkeys(named), dict.fromkeys(named, ""))
            else:
                with locked(f"box-{name}"):
                    path.unlink(missing_ok=True)
        print(f'Forgot {", ".join(named) or "all that it was taught"}: the box "{name}".')
    elif wanted := named or [picture for picture in pictures_of(kind) if picture not in known]:

        def keep(changes: Any) -> None:
            with writing(path):
                boxes.amend_box(name, kind, changes, {part: names[part] for part in names.keys() & changes})

        called = {part: own for part, own in (boxes.picture_names(name) | names).items() if own}
        learnt = _ask_for(
            wanted,
            keep,
            camera,
            Script(setup.language, manner=Manner(pictures=called), own=own_language(setup.language)),
        )
        print(f'The box "{name}" has learnt {len(learnt)} of {len(wanted)} pictures: {path}')
        raise Exit(int(not learnt))
    else:
        print(f'The box "{name}" knows all its pictures. Name any that you want to teach again.')


def _ask_for(
    wanted: list[str], keep: Callable[[Any], None], camera: str | None, script: "Script"
) -> list[str]:
    """The pictures that were learnt before the last was asked for, or the camera went, or Ctrl-C."""

    from book.lines import Line
    from calibration.sources.cameras import LENT
    from mazekeeper.session.choosing import working_feed
    from mazekeeper.session.devices import Devices
    from mazekeeper.session.teaching import Teaching
    from mazekeeper.session.voice import Voices
    from mazekeeper.store.settings import Settings, load_settings
    from vision.maze.eye import MazeEye
    from vision.observation import Observation

    settings = load_settings()
    with Devices(Settings(speaker=settings.speaker), Voices(output.DownloadBar())) as devices:
        devices.speak(script)
        feed = working_feed(camera, settings.camera)
        if not feed or feed.name in LENT:
            raise Unusable("name a webcam or a stream with --camera, or teach on the page in a game.")
        watch, speaker = devices.watch, devices.speaker
        watch.eye.outline, speaker.volume = settings.corners, settings.volume
        watch.afresh(MazeEye)
        watch.use(feed)

        def say(text: str) -> None:
            print(text, flush=True)
            speaker.hush(devices.clock())
            speaker.say(Line("wizard", text, sound="page"), devices.clock())

        teaching = Teaching(wanted, script, say, keep)
        output.complain("looking for the board. Ctrl-C stops, and keeps what has been learnt.")
        with suppress(KeyboardInterrupt):
            while teaching.wanted or not speaker.finished(devices.clock()):
                if isinstance(seen := devices.next_input(), Observation):
                    teaching.see(seen)
                elif watch.fault and teaching.wanted:
                    output.complain(f"{watch.fault.rstrip('.')}.")
                    break
    return teaching.learnt
