# PyInstaller's recipe, which bundle/freeze.py runs.
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from bundle import contents, licences
from mazekeeper.art.icon import save_icon
from mazekeeper.desktop.menu import WHY_THE_CAMERA
from mazekeeper.store.reports import LIBRARIES

APP = {
    "LSUIElement": True,  # it has no window of its own, so no place in the Dock
    "NSCameraUsageDescription": WHY_THE_CAMERA,
    "NSLocalNetworkUsageDescription": "Mazekeeper lets your phone be its camera or its magic book.",
}

# Reports, `doctor` and --version read the versions of these.
versioned = [package.name for package in metadata.distributions() if package.name in LIBRARIES]
found = Analysis(
    ["start.py"],
    hiddenimports=[module for package in contents.PACKAGES for module in collect_submodules(package)],
    datas=[
        *(file for package in contents.PACKAGES for file in collect_data_files(package)),
        *(file for name in versioned for file in copy_metadata(name)),
        *collect_data_files("piper_tts", subdir="espeak-ng-data"),
        *collect_data_files("reportlab", includes=["fonts/Vera*.ttf"]),
    ],
    excludes=list(contents.UNUSED_MODULES),
)
files = contents.wanted([*found.binaries, *found.datas])
licences.gather({Path(source) for _, source, _ in [*files, *found.pure]}, Path(workpath, "Licences"))

icon = str(save_icon(Path(workpath, "icon.icns" if sys.platform == "darwin" else "icon.ico")))
modules = PYZ(found.pure)
# On Windows a program has a console or has none, so there are two.
consoles = {"Mazekeeper": False, "mazekeeper-cli": True} if sys.platform == "win32" else {"mazekeeper": False}
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name="Mazekeeper", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Mazekeeper.app",
        icon=icon,
        bundle_identifier="mazekeeper.Mazekeeper",
        version=metadata.version("mazekeeper"),
        info_plist=APP,
    )
