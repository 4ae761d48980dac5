"""Each folder's scripts, styles and templates, and the fonts.

A `static` folder is served at its own path, such as `/games/bid/static`. So one script imports another by
the same relative path in the browser and on disk, and nothing needs building.
"""

import mimetypes
from pathlib import Path

import fontpkg
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

PACKAGE = Path(__file__).parents[1]

# Windows takes these from its registry, where they can be wrong, and browsers refuse a mislabelled module.
for _suffix, _kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_kind, _suffix)


def folders_named(name: str) -> list[Path]:
    """Of every feature and every game."""
    return [*PACKAGE.glob(f"*/{name}"), *PACKAGE.glob(f"games/*/{name}")]


_STATIC = {f"/{folder.relative_to(PACKAGE).as_posix()}/": folder for folder in folders_named("static")}
_STATIC |= {f"/fonts/{family}/": fontpkg.path(family).parent for family in ("Figtree", "Fraunces")}


def is_static(path: str) -> bool:
    return path.startswith(tuple(_STATIC))


def mount_static_files(app: FastAPI) -> None:
    """Call it before adding routes: these paths need no passphrase, so no route may have one."""
    for path, folder in _STATIC.items():
        app.mount(path, GZipMiddleware(StaticFiles(directory=folder), compresslevel=6))
