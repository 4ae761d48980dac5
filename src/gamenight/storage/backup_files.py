"""The copies of a data folder's database: their order, which are kept, and which to restore."""

import os
import re
import shlex
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from gamenight.engine.words import count
from gamenight.storage.files import BACKUPS, FILE_NAME, query, spare_copy_path
from gamenight.storage.integrity import DamagedFile, is_sound

DAYS_KEPT, WEEKS_KEPT, MONTHS_KEPT = 14, 8, 12
_NAME = re.compile(r"daily-(\d{4}-\d\d-\d\d)(-\d+)?\.sqlite3")


class DailyCopy(NamedTuple):
    # Copies are numbered in their SQLite user_version, because dates are only as good as the clock.
    # One that has no number, or cannot be read, has 0.
    serial: int
    day: date
    file: Path


def daily_copies(folder: Path) -> list[DailyCopy]:
    """Newest first."""
    copies = []
    for file in (folder / BACKUPS).glob("daily-*"):
        with suppress(ValueError):
            if match := _NAME.fullmatch(file.name):
                copies.append(DailyCopy(_serial_of(file), date.fromisoformat(match[1]), file))
    return sorted(copies, reverse=True)


def spare_copy(folder: Path) -> DailyCopy | None:
    """The daily copy that is kept outside the data folder, if there is one that can be reached."""
    with suppress(OSError):
        if file := spare_copy_path(folder):
            return DailyCopy(_serial_of(file), date.fromtimestamp(file.stat().st_mtime), file)
    return None


def copies_to_restore(folder: Path) -> list[DailyCopy]:
    """Newest first. If there are any, a missing database is a loss and not a first start."""
    copies = [*daily_copies(folder), *filter(None, [spare_copy(folder)])]
    return sorted(copies, key=lambda copy: copy.serial, reverse=True)


def newest_good_copy(folder: Path) -> DailyCopy | None:
    return next((copy for copy in copies_to_restore(folder) if is_sound(copy.file)), None)


def _serial_of(file: Path) -> int:
    with suppress(sqlite3.Error, UnicodeDecodeError):
        return int(query(file, "PRAGMA user_version")[0][0])
    return 0


def prune(copies: Sequence[DailyCopy]) -> None:
    """Keep the last copy of each recent day, week and month that has one. Today's date plays no part."""
    kept = {
        *_last_of_each(copies, DAYS_KEPT, "%Y-%m-%d"),
        *_last_of_each(copies, WEEKS_KEPT, "%G week %V"),
        *_last_of_each(copies, MONTHS_KEPT, "%Y-%m"),
    }
    newer = copies[0]
    for copy in copies:
        # A copy goes only if the next newer one, which stands in for it, is still sound.
        if copy in kept or (is_sound(copy.file, thorough=False) and not is_sound(newer.file)):
            newer = copy
        else:
            with suppress(OSError):
                copy.file.unlink()


def _last_of_each(copies: Sequence[DailyCopy], periods: int, date_format: str) -> list[DailyCopy]:
    runs = groupby(copies, lambda copy: copy.day.strftime(date_format))
    return [next(run) for _, run in islice(runs, periods)]


def damage_report(folder: Path, damage: DamagedFile) -> str:
    """What is wrong with this folder's database, and the commands that mend it."""
    folder = folder.resolve()
    lines = [f"The family's database, {folder / FILE_NAME}, {damage}.", ""]
    if good := newest_good_copy(folder):
        tables = count(query(good.file, "SELECT count(*) FROM tables")[0][0], "table")
        lines += [
            f"The newest good backup is from {good.day} and holds {tables}. With the server stopped, run:",
            _command("restore", good.file, "--data", folder),
        ]
    else:
        lines += [
            "It has no good daily backup. If you have another backup, stop the server and run:",
            _command("restore", "FILE", "--data", folder),
        ]
    lines += [
        "",
        "Or, to put all of it aside and start with no games:",
        _command("start-afresh", "--data", folder),
    ]
    return "\n".join(lines)


def _command(*arguments: object) -> str:
    """It names this Python, because `gamenight` is not on the path when `make run` started the server."""
    words = [sys.executable, "-m", "gamenight", *map(str, arguments)]
    return "  " + (subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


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
