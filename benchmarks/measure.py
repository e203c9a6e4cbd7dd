"""Running a process and noting what it cost."""

import subprocess
import sys
from dataclasses import dataclass

MAZEKEEPER = [sys.executable, "-P", "-m", "mazekeeper"]
DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"
# A child inherits its parent's peak memory, so it is started from a small process of its own.
METER = """import os, subprocess, sys, time
began = time.monotonic()
_, _, used = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(time.monotonic() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, file=sys.stderr)"""


@dataclass(frozen=True)
class Cost:
    output: str
    seconds: float
    processor: float
    megabytes: float


def cost(*command: object) -> Cost:
    done = subprocess.run([sys.executable, "-c", METER, *map(str, command)], capture_output=True, text=True)
    return Cost(done.stdout, *map(float, done.stderr.splitlines()[-1].split()))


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
