"""Running a process and noting what it cost."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

MAZEKEEPER = [sys.executable, "-P", "-m", "mazekeeper"]
DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


@dataclass(frozen=True)
class Cost:
    output: str
    seconds: float
    processor: float
    megabytes: float


def cost(*command: object) -> Cost:
    began = time.monotonic()
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, _, usage = os.wait4(child.pid, 0)
    return Cost(output, time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def floor(video: object) -> Cost:
    """Decoding the video and doing nothing with it."""
    return cost(sys.executable, "-c", DECODE, video)


def table(title: str, rows: list[dict[str, object]]) -> None:
    print(f"\n## {title}\n\n| " + " | ".join(rows[0]) + " |\n|" + " --- |" * len(rows[0]))
    for row in rows:
        print(
            "| " + " | ".join(f"{v:.2f}" if isinstance(v, float) else str(v) for v in row.values()) + " |",
            flush=True,
        )
