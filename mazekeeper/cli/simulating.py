"""`mazekeeper simulate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from calibration.sources.files import writing
from common.errors import Unusable

HEIGHTS = {480: 640, 720: 1280, 1080: 1920, 2160: 3840}


def simulate(
    folder: Annotated[Path, Argument(help="Gets game-SEED.mp4, and its truth as game-SEED.json.")],
    seed: Annotated[int, Option(min=0, help="Of the first game; the others count on from it.")] = 0,
    games: Annotated[int, Option(min=1)] = 1,
    turns: Annotated[int, Option(min=1, max=5000, help="In each game.")] = 20,
    fouls: Annotated[int, Option(min=0, help="Staged in each game.")] = 2,
    slips: Annotated[int, Option(min=0, help="Half pushes, bumps and the like, which are no fouls.")] = 7,
    height: Annotated[int, Option(help="Of the frames: 480, 720, 1080 or 2160.")] = 720,
    plain: Annotated[
        bool, Option("--plain", help="A homely box in good light, instead of anything at all.")
    ] = False,
    rough: Annotated[
        bool,
        Option("--rough", help="With up to four habits: idle hands, toys, a low camera, shifting light."),
    ] = False,
) -> None:
    """Film drawn classic games with random art, pieces, cameras, light, slips and fouls."""
    from calibration.sources.recordings import write_video
    from mazekeeper.sim.gestures import RATE
    from mazekeeper.sim.habits import some_habits
    from mazekeeper.sim.staging import Plan, StagedGame
    from mazekeeper.store.text import refuse_overwriting

    if height not in HEIGHTS:
        raise Unusable(f"--height {height}: choose from {', '.join(map(str, HEIGHTS))}.")
    for number in range(seed, seed + games):
        habits = some_habits(number) if rough else frozenset()
        game = StagedGame(Plan(number, turns, fouls, slips, (HEIGHTS[height], height), plain, habits))
        video, truth = folder / f"game-{number}.mp4", folder / f"game-{number}.json"
        refuse_overwriting([video, truth])
        with writing(video):
            folder.mkdir(parents=True, exist_ok=True)
            write_video(video, game.film(), RATE)
        with writing(truth):
            truth.write_text(json.dumps(game.truth) + "\n")
        print(f"mazekeeper replay {video} --game classic --players {','.join(game.players)}", flush=True)
