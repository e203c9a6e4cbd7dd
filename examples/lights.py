"""A lamp that follows the game: python examples/lights.py PAGE LAMP

PAGE is the table page's address, with its token if it has one. LAMP is sent {"colour": "red"} and the like.
"""

import json
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

page, lamp = sys.argv[1:]
events, last = urlsplit(page)._replace(path="/events").geturl(), "0"
while True:
    with (
        suppress(OSError, HTTPException),
        urlopen(Request(events, headers={"Last-Event-ID": last}), timeout=10) as stream,
    ):
        for line in stream:
            field, _, value = line.decode().partition(": ")
            if field == "id":
                number = value.strip()
            elif field == "data" and value.endswith("\n"):
                event = json.loads(value)
                colours = {"shift": event.get("player"), "foul": "orange", "mended": "white", "won": "gold"}
                if colour := colours.get(event["event"]):
                    urlopen(lamp, json.dumps({"colour": colour}).encode(), timeout=10).close()
                last = number
    time.sleep(0.5)
