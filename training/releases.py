"""The released versions, read from git and imported beside this one, so that their experts can be played."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

RELEASES = ("fe03d41", "e9faa8b")
FOLDER = Path(__file__).parents[1] / "build" / "releases"  # kept, for the kernels compiled there


@cache
def released(release: str, module: str) -> ModuleType:
    """One of a release's modules, such as `games`. The package is renamed for the release."""
    package = FOLDER / f"gamenight_{release}"
    if not package.exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", f"{release}:src/gamenight"])
        ZipFile(BytesIO(archive)).extractall(unfinished := package.with_suffix(".part"))
        for path in unfinished.rglob("*.py"):
            path.write_bytes(path.read_bytes().replace(b"gamenight", package.name.encode()))
        unfinished.rename(package)
    sys.path.append(str(FOLDER))
    return import_module(f"{package.name}.{module}")
