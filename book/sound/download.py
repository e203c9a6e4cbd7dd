"""Fetching a Piper voice, once."""

import os
import urllib.request
from collections.abc import Callable
from pathlib import Path

Progress = Callable[[str, int, int], None]  # a name, bytes so far, bytes in all
HUB = "https://huggingface.co"
TIMEOUT = 30


def _fetch(url: str, path: Path, progress: Progress) -> None:
    part = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT) as response, part.open("wb") as file:
            total = int(response.headers.get("Content-Length") or 0)
            while chunk := response.read(1 << 18):
                file.write(chunk)
                progress(path.name, file.tell(), total)
            if file.tell() < total:
                raise OSError(f"the download of {path.name} broke off")
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def fetch_voice(name: str, folder: Path, progress: Progress) -> Path:
    """The model's file. `name` is like en_US-john-medium; HF_ENDPOINT names a mirror."""
    locale, speaker, quality = name.split("-")
    hub = os.environ.get("HF_ENDPOINT", HUB)
    shelf = f"{hub}/rhasspy/piper-voices/resolve/main/{locale.split('_')[0]}/{locale}/{speaker}/{quality}"
    folder.mkdir(parents=True, exist_ok=True)
    for path in (folder / f"{name}.onnx.json", folder / f"{name}.onnx"):
        if not path.exists():
            _fetch(f"{shelf}/{path.name}", path, progress)
    return path
