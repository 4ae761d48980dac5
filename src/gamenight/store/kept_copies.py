"""Every copy of the database in a data folder's backups, for someone to choose from."""

import re
import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gamenight.store.files import BACKUPS, FILE_NAME, query, spare_copy_path

_KIND = re.compile(r"daily|before-(upgrade|restore|going-back|starting-afresh)")
_TABLES = "SELECT count(*), max(updated) FROM tables WHERE status IN ('playing', 'aside')"
_RESULTS = "SELECT count(*), max(played) FROM results WHERE NOT deleted AND NOT withdrawn"


class KeptCopy(NamedTuple):
    made: datetime  # local time
    name: str  # its path, from the backups' folder if it is in there
    kind: str  # how that starts, or "" for a file that someone put there
    file: Path


class Contents(NamedTuple):
    results: int
    unfinished: int
    last_played: datetime | None


def kept_copies(folder: Path) -> list[KeptCopy]:
    """Newest first. They have not been checked."""
    backups, copies = folder / BACKUPS, []
    for file in (*backups.glob("*.sqlite3"), *backups.glob(f"before-starting-afresh-*/{FILE_NAME}")):
        name = file.relative_to(backups).as_posix()
        kind = _KIND.match(name)
        # An old daily copy may be dropped at any moment.
        with suppress(OSError):
            made = datetime.fromtimestamp(file.stat().st_mtime)
            copies.append(KeptCopy(made, name, kind[0] if kind else "", file))
    with suppress(OSError):
        if spare := spare_copy_path(folder):
            copies.append(KeptCopy(datetime.fromtimestamp(spare.stat().st_mtime), str(spare), "spare", spare))
    return sorted(copies, reverse=True)


def contents_of(file: Path) -> Contents:
    """Of a checked backup from any release, so it is read without today's schema."""
    (unfinished, moved), results, ended = query(file, _TABLES)[0], 0, None
    with suppress(sqlite3.OperationalError):  # the first schema has no results
        results, ended = query(file, _RESULTS)[0]
    latest = max(moved or "", ended or "")
    return Contents(results, unfinished, datetime.fromisoformat(latest) if latest else None)
