"""`mazekeeper pad`: it asks for each button in turn."""

from functools import partial
from queue import Empty, SimpleQueue

from book.pads.gamepad import read_gamepads
from book.pads.terminal import read_terminal
from calibration.sources.files import writing
from common.errors import Unusable
from engine.core.actions import BUTTONS
from mazekeeper.cli.output import printable
from mazekeeper.session.inputs import Device
from mazekeeper.session.supervisor import Supervisor
from mazekeeper.store.settings import load_settings, remember, settings_file

PATIENCE = 120  # seconds


def _ask(pressed: SimpleQueue[str], keys: dict[str, str], button: str) -> None:
    optional = button == "hint"
    print(
        f"Press the key for {button.upper()}"
        + (", or a key that is taken to do without" if optional else ""),
        flush=True,
    )
    try:
        while (key := pressed.get(timeout=PATIENCE)) in keys:
            if optional:
                return
            print(f"That key is the {keys[key]} already. Press another.", flush=True)
    except Empty:
        raise Unusable(f"no key was pressed for {PATIENCE} seconds, so nothing was changed.") from None
    keys[key] = button


def learn_pad(reset: bool) -> None:
    load_settings()
    keys: dict[str, str] = {}
    if not reset:
        pressed: SimpleQueue[str] = SimpleQueue()

        def plugged(name: str | None) -> None:
            print(printable(f"Pad: {name or 'gone'}"), flush=True)

        pads = partial(read_terminal, pressed.put), partial(read_gamepads, pressed.put, plugged)
        with Supervisor().running(Device.PAD, *pads):
            for button in BUTTONS[:-1]:  # the wishes keep their usual keys
                _ask(pressed, keys, button)
    with writing(settings_file()):
        remember(keys=keys)
    print(f"Saved in {settings_file()}.")
