"""Draw scenes and train the networks on them: `python -m training FOLDER`.

The same command gives the same bytes, on the same machine with the same code, libraries and
committed reader. If it is stopped, it goes on from what is in FOLDER, to the same result.
"""

import argparse
import hashlib
from functools import partial
from pathlib import Path

import cv2

from calibration import lattice
from training.draw import board_lessons, draw_shards
from training.pieces import make_pieces
from training.toy_scenes import piece_lesson
from training.train import make
from vision.maze import pieces, reader

NETWORKS = {"finder": lattice.WEIGHTS, "reader": reader.WEIGHTS, "pieces": pieces.WEIGHTS}


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return number


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the lessons and checkpoints")
parser.add_argument("--scenes", type=positive, default=10_000, help="default: %(default)s, which take 7 GB")
parser.add_argument("--finder-steps", type=positive, default=20_000, help="default: %(default)s")
parser.add_argument("--reader-steps", type=positive, default=50_000, help="default: %(default)s")
parser.add_argument("--toy-scenes", type=positive, default=4_000, help="default: %(default)s")
parser.add_argument("--pieces-steps", type=positive, default=30_000, help="default: %(default)s")
parser.add_argument("--only", choices=NETWORKS, help="default: all three")
parser.add_argument("--further", action="store_true", help="go on from the committed networks")
where = parser.add_mutually_exclusive_group()
where.add_argument("--out", type=Path, help="the folder for the .onnx files; default: FOLDER")
where.add_argument(
    "--install", action="store_true", help="replace the committed networks, and so what later runs draw"
)

if __name__ == "__main__":
    options = parser.parse_args()
    cv2.setNumThreads(1)
    out, committed = options.out or options.folder, checksum(reader.WEIGHTS)[:8]
    for kind in [options.only] if options.only else NETWORKS:
        toys, steps = kind == "pieces", vars(options)[f"{kind}_steps"]
        scenes = options.toy_scenes if toys else options.scenes
        # Work is named for what it depends on, so a run never goes on from that of other settings.
        work = options.folder / f"{scenes}-{'toy-' * toys}scenes-{committed}"
        try:
            for folder in work, out:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(str(error))
        weights = NETWORKS[kind] if options.install else out / NETWORKS[kind].name
        shards = draw_shards(work, scenes, piece_lesson if toys else board_lessons)
        further = NETWORKS[kind] if options.further else None
        checkpoint = work / f"{kind}-{steps}{f'-from-{checksum(further)[:8]}' if further else ''}.pt"
        (make_pieces if toys else partial(make, kind))(shards, steps, checkpoint, weights, further)
        print(f"{checksum(weights)}  {weights}", flush=True)
