"""Draws the samples again: `python samples/draw.py`. The videos need ffmpeg, for their size."""

import json
import subprocess
import tempfile
from itertools import islice
from pathlib import Path

import cv2

from calibration.sources.recordings import frames, write_video
from mazekeeper.cli.reporting import report
from mazekeeper.sim.gestures import RATE
from mazekeeper.sim.photos import photographed, staged_turn
from mazekeeper.sim.staging import Plan, StagedGame

HERE = Path(__file__).parent
FRAMES = {
    "set_out": Plan(1, size=(960, 720), plain=True),
    "other_art": Plan(5, size=(960, 720)),
    "steep": Plan(6),
}
GAMES = {
    "short": Plan(3, turns=5, fouls=1, slips=0, size=(640, 480), plain=True),
    "fouls": Plan(7, turns=10, fouls=4, slips=4, size=(640, 480)),
}

if __name__ == "__main__":
    for name, plan in FRAMES.items():
        game = StagedGame(plan)
        cv2.imwrite(
            str(HERE / "frames" / f"{name}.jpg"), next(game.film())[1], [cv2.IMWRITE_JPEG_QUALITY, 85]
        )
        (HERE / "frames" / f"{name}.json").write_text(json.dumps(game.truth["start"]) + "\n")
    for name, plan in GAMES.items():
        game, video = StagedGame(plan), HERE / "games" / f"{name}.mp4"
        with tempfile.TemporaryDirectory() as folder:
            write_video(Path(folder, "large.mp4"), game.film(), RATE)
            subprocess.run(
                ["ffmpeg", "-v", "error", "-y", "-i", f"{folder}/large.mp4", "-crf", "29", video], check=True
            )
        video.with_suffix(".json").write_text(json.dumps(game.truth) + "\n")
    for name, photo in zip(("before", "after"), photographed(staged_turn(5), 5, plain=True), strict=True):
        cv2.imwrite(str(HERE / "turn" / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 70])
    with tempfile.TemporaryDirectory() as folder:
        write_video(Path(folder, "start.mp4"), islice(frames(HERE / "games" / "short.mp4"), 6 * RATE), RATE)
        report(HERE / "reports" / "a-shift.zip", Path(folder, "start.mp4"))
