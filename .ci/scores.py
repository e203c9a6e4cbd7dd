"""Holds the accuracy on the labelled sets that are kept outside the repository."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

BOARDS = {"invented": 0, "status_wrong": 0, "tiles_wrong": 0, "wrong_and_sure": 0}
CLEAN_PHOTOS = "photos modern_overhead modern_mid_shift modern_rulebook modern_set_up"
# For each run, the most that each total may be.
MOST = {
    "games": {"imperfect": 0, "delay_median": 0.4, "delay_worst": 1},
    "rough": {"imperfect": 0, "delay_median": 0.3},
    "book": {"imperfect": 0},
    "pairs": {"imperfect": 0},
    CLEAN_PHOTOS: {"imperfect": 0},
    "photos": BOARDS | {"pawns_wrong": 1},
    "stills": BOARDS | {"pawns_wrong": 3, "unsure": 2 * 32},
}


def faults(run: str) -> list[str]:
    command = [sys.executable, sys.argv[1], *run.split(), "--verbose"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(f"score {run}\n{output}", flush=True)
    totals = json.loads(output.splitlines()[-1])
    totals.setdefault("invented", 0)  # counted only where a picture has no board, or none was located
    totals["imperfect"] = totals["files"] - totals["perfect"]
    return [
        f"{run}: {name} is {totals[name]}, over {most}"
        for name, most in MOST[run].items()
        if totals[name] > most
    ]


with ThreadPoolExecutor(2) as pool:
    sys.exit("\n".join(fault for found in pool.map(faults, MOST) for fault in found) or 0)
