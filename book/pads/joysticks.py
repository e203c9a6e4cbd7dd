"""Prints a line for every press on any gamepad or arcade encoder, until its input closes.

It runs as a process of its own, because pygame and OpenCV may each bring their own SDL.
"""

import os
import sys
import threading
import time
from collections.abc import Callable

PUSHED, RELEASED = 0.7, 0.3  # of a stick's travel
NAP = 0.02  # seconds


def watch(each_round: Callable[[], None] = lambda: None) -> None:
    os.environ |= {
        "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
        "SDL_VIDEODRIVER": "dummy",
        # With no window, nothing else pumps the messages in which Windows sends an Xbox pad's presses.
        "SDL_JOYSTICK_THREAD": "1",
        "SDL_NO_SIGNAL_HANDLERS": "1",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    import pygame

    pygame.display.init()
    pygame.joystick.init()
    parent = threading.Thread(target=sys.stdin.read, daemon=True)
    parent.start()
    pads = {}  # a pad only sends events while it is held open
    centred: set[tuple[int, int]] = (
        set()
    )  # a trigger rests at one end, so an axis must be seen in the middle first
    while parent.is_alive():
        each_round()
        event = pygame.event.poll()
        if event.type == pygame.NOEVENT:
            time.sleep(NAP)  # pygame's own waiting wakes every millisecond
            print(flush=True)  # so that the reader never waits long
        elif event.type == pygame.JOYDEVICEADDED:
            pad = pygame.joystick.Joystick(event.device_index)
            pads[pad.get_instance_id()] = pad
            centred |= {
                (pad.get_instance_id(), a)
                for a in range(pad.get_numaxes())
                if abs(pad.get_axis(a)) < RELEASED
            }
            name = " ".join(pad.get_name().split())
            os.write(1, f"attached {name}\n".encode())  # on Windows, `print` has only a code page
        elif event.type == pygame.JOYDEVICEREMOVED:
            pads.pop(event.instance_id, None)
            print("detached", flush=True)
        elif event.type == pygame.JOYBUTTONDOWN:
            print("button", event.button, flush=True)
        elif event.type == pygame.JOYHATMOTION and sum(map(abs, event.value)) == 1:
            print("hat", event.hat, *event.value, flush=True)
        elif event.type == pygame.JOYAXISMOTION:
            axis = event.instance_id, event.axis
            if abs(event.value) < RELEASED:
                centred.add(axis)
            elif abs(event.value) > PUSHED and axis in centred:
                centred.remove(axis)
                print("axis", event.axis, "+" if event.value > 0 else "-", flush=True)


if __name__ == "__main__":
    watch()
    os._exit(0)
