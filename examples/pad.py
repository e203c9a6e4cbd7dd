"""A home-made pad: python examples/pad.py PAGE < /dev/ttyACM0

Each line that comes in, from a microcontroller or a keyboard, is a button's number, from 1 to 10.
"""

import json
import sys
from urllib.parse import urlsplit
from urllib.request import urlopen

BUTTONS = ("giant", "dragon", "fairy", "unicorn", "gnome", "hand", "chest", "scroll", "castle", "repeat")
KEYS = {str(number): button for number, button in enumerate(BUTTONS, 1)}

act = urlsplit(sys.argv[1])._replace(path="/act").geturl()
for line in sys.stdin:
    if button := KEYS.get(line.strip()):
        urlopen(act, json.dumps({"do": "press", "button": button}).encode(), timeout=10).close()
