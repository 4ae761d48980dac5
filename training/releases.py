"""The released versions, read from git and imported beside this one, so that their experts can be played."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir
from types import ModuleType
from zipfile import ZipFile

RELEASES = ("fe03d41", "e9faa8b")
FOLDER = Path(gettempdir(), "gamenight-releases")  # it is kept for the compiled kernels


@cache
def released(release: str, module: str) -> ModuleType:
    """One of a release's modules, such as `games`. The package is renamed for the release."""
    package = FOLDER / f"gamenight_{release}"
    if not package.exists():
        FOLDER.mkdir(exist_ok=True)
        archive = package.with_suffix(".zip")
        subprocess.run(["git", "archive", "--output", archive, f"{release}:src/gamenight"], check=True)
        ZipFile(archive).extractall(package)
        for path in package.rglob("*.py"):
            path.write_bytes(path.read_bytes().replace(b"gamenight", package.name.encode()))
    sys.path.append(str(FOLDER))
    return import_module(f"{package.name}.{module}")
