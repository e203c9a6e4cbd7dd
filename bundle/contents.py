"""What goes into the folder, and what is left out to keep it small."""

from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.resources import files
from pathlib import Path

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name in the folder, its source, its kind

PACKAGES = ("book", "calibration", "common", "engine", "mazekeeper", "vision")
# Libraries import these only for what we never ask of them.
UNUSED_MODULES = (
    *("setuptools", "pkg_resources", "_distutils_hack", "tkinter", "unittest", "pydoc", "doctest", "pdb"),
    *("readline", "curses", "numpy.f2py", "numpy.testing", "fsspec", "hf_xet", "huggingface_hub.inference"),
    *("PIL._avif", "PIL._imagingtk", "PIL._imagingcms"),
    *(f"pygame.{part}" for part in ("font", "freetype", "_freetype", "imageext", "mixer", "mixer_music")),
)
UNUSED_FILES = (
    "cv2/data/*.xml",
    # We open no window. The wheel that has none cannot serve, as on Linux it lacks FFmpeg's filters.
    *("cv2/qt/*", "*libQt5XcbQpa*", "libICE.so.*", "libSM.so.*"),
    "onnxruntime/capi/libonnxruntime.*",  # for C programs; the Python module has it all again
    "onnxruntime/capi/onnxruntime.dll",
    "_sounddevice_data/*-asio.dll",
    "_sounddevice_data/*32bit.dll",
    "*.dist-info/direct_url.json",  # it names the builder's own folder
)
# Every Linux desktop has these, and its sound and graphics drivers work only with its own.
THE_SYSTEMS = tuple(
    f"lib{name}.so.?"
    for name in (
        "asound",
        "gcc_s",
        "mvec",
        "stdc++",
        "z",
        "X*",
        "bsd",
        "md",
        "glib-2.0",
        "gthread-2.0",
        "pcre*",
    )
)
# On Linux these come with debugging symbols. Libraries that a wheel has relocated do not survive `strip`.
UNSTRIPPED = (
    *("libpython*", "python3*/lib-dynload/*.so", "aiohttp/**/*.so", "cryptography/**/*.so"),
    *(f"{package}/*.so" for package in ("frozenlist", "multidict", "propcache", "yaml", "yarl")),
)


def is_wanted(name: str) -> bool:
    path = Path(name)
    if path.parent.name == "espeak-ng-data" and path.name.endswith("_dict"):
        return (files("book.script") / f"{path.name.removesuffix('_dict')}.toml").is_file()
    return not any(fnmatch(path.as_posix(), pattern) for pattern in (*UNUSED_FILES, *THE_SYSTEMS))


def wanted(entries: Iterable[Entry]) -> list[Entry]:
    """Those that are wanted, with no link to any that is not."""
    return [
        (name, source, kind)
        for name, source, kind in entries
        if is_wanted(name) and (kind != "SYMLINK" or is_wanted(source))
    ]
