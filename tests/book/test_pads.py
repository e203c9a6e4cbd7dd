import os
import subprocess
import sys
import threading
from functools import partial

import pytest

from book.pads.gamepad import WATCHER, read_gamepads
from book.pads.layout import STANDARD, Debouncer
from book.pads.terminal import keys_in, read_terminal, windows_key
from engine.core.actions import BUTTONS
from mazekeeper.store.settings import load_settings
from tests.support.devices import Terminal, first_on_path, happens, mute, virtual_joystick, working
from tests.support.helpers import eventually


@pytest.mark.parametrize(
    "typed",
    [
        "1234567890",
        "\x1b[F\x1b[B\x1b[6~\x1b[D\x1b[E\x1b[C\x1b[H\x1b[A\x1b[5~\x1b[2~",  # Num Lock off, in xterm
        "\x1b[4~\x1bOB\x1b[6~\x1bOD\x1b[G\x1bOC\x1b[1~\x1bOA\x1b[5~\x1b[2~",  # and on the Linux console
    ],
)
def test_the_ten_keys(typed):
    assert [STANDARD[key] for key in keys_in(typed)] == list(BUTTONS[:10])


def test_the_digits_in_a_function_key_are_no_presses():
    assert not any(key in STANDARD for key in keys_in("\x1b[15~\x1b[1;5D\x1b[3~"))


@pytest.mark.parametrize(
    ("strokes", "presses"),
    [
        ({0: "1", 2: "1"}, "1"),  # a bounce
        ({0: "1", **dict.fromkeys(range(50, 300, 3), "1")}, "1"),  # held down
        ({0: "9", **dict.fromkeys(range(25, 300, 9), "9")}, "9"),  # held, with a slow repeat
        ({0: "0", 25: "0", 50: "0"}, "000"),
        ({0: "1", 5: "6"}, "16"),
        ({0: "9", 30: "9", 35: "1"}, "991"),
    ],
)
def test_one_press_is_one_press(strokes, presses):
    debouncer = Debouncer()
    assert "".join(key for i in range(400) for key in debouncer.feed(strokes.get(i), 10 + i / 100)) == presses


class Console:
    """msvcrt, as in the C runtime's getwch.cpp: the second half of a key waits where a key is put back."""

    def __init__(self, *strokes):
        self.strokes, self._put_back = list(strokes), ""

    def getwch(self):
        stroke = self._put_back or self.strokes.pop(0)  # the real one would block
        self._put_back = stroke[1:]
        return stroke[0]

    def ungetwch(self, key):
        if self._put_back:
            raise OSError
        self._put_back = key


def test_azertys_a_grave_is_a_key_and_swallows_none():
    console, keys = Console("à", "1", "àH", "à", "H", "\x00O", "\x00;", "à"), []
    while console.strokes:
        keys += keys_in(windows_key(console))
    assert keys == ["à", "1", "up", "à", "h", "end", "\x1b[~", "à"]


def test_with_no_console_whatever_has_descriptor_0_is_not_read(monkeypatch):
    monkeypatch.setattr(sys, "__stdin__", None)
    monkeypatch.setattr("book.pads.terminal._keyboard", lambda: pytest.fail("it was read"))
    read_terminal(print, threading.Event())


# As SDL 2 on Windows, where an Xbox pad's presses need a window's messages, or else the joystick thread.
XBOX = """
import os, time
from types import SimpleNamespace as Thing
NOEVENT, JOYDEVICEADDED, JOYDEVICEREMOVED, JOYBUTTONDOWN = range(4)
events = [Thing(type=JOYDEVICEADDED, device_index=0)]
def init():
    if os.environ.get("SDL_JOYSTICK_THREAD") == "1" or os.environ["SDL_VIDEODRIVER"] != "dummy":
        events.append(Thing(type=JOYBUTTONDOWN, button=2))
pad = Thing(get_instance_id=int, get_numaxes=int, get_name=lambda: "Xbox \\u624b\\u67c4")
display, joystick = Thing(init=int), Thing(init=init, Joystick=lambda index: pad)
event = Thing(poll=lambda: events.pop(0) if events else os._exit(0))
"""


def test_an_xbox_pad_is_heard_with_no_window_whatever_its_name(tmp_path):
    (tmp_path / "pygame.py").write_text(XBOX)
    env = os.environ | first_on_path(tmp_path) | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(WATCHER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as child:
        assert child.stdout.read().decode().splitlines() == ["attached Xbox 手柄", "button 2"]


def test_a_gamepad_through_sdl_and_back_after_it_is_unplugged():
    keys, changes = [], []
    steps = "attach", "button 0", "button 5", "hat 0 1", "axis 1 -32000", "detach", "attach", "button 9"
    with working(partial(read_gamepads, keys.append, changes.append, command=virtual_joystick(*steps))):
        eventually(lambda: len(keys) == 5, "five presses")
    assert keys == ["button 0", "button 5", "hat 0 0 1", "axis 1 -", "button 9"]
    assert [STANDARD.get(key) for key in keys] == ["giant", "hand", None, None, "repeat"]
    assert [bool(name) for name in changes] == [True, False, True]


def test_a_learnt_layout_is_used_in_play(tmp_path):
    with Terminal(["pad"], {}) as terminal:
        for button, key in zip(BUTTONS[:-1], "qwertyuiopq", strict=True):
            terminal.shows(button.upper())
            if button == "fairy":
                terminal.press("q")
                terminal.shows("is the giant already")
            terminal.press(key)
        assert terminal.process.wait(30) == 0
    assert load_settings().keys == dict(zip("qwertyuiop", BUTTONS, strict=False))
    with Terminal(["play", "--no-camera"], mute(tmp_path)) as terminal:
        terminal.shows("Akata")
        terminal.press("E")
        happens("visit", button="fairy")
