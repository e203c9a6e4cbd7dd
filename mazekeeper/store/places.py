"""Where things are kept. MAZEKEEPER_HOME moves the settings and the saved games."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(
        os.environ.get("MAZEKEEPER_HOME") or platformdirs.user_data_path("mazekeeper", appauthor=False)
    )


def saved_games() -> Path:
    return home() / "games"


def voices() -> Path:
    return platformdirs.user_cache_path("mazekeeper", appauthor=False) / "voices"
