"""Copying everything that the family has stored to one file, and back."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from gamenight.games.errors import Refused
from gamenight.store.database import BACKUPS, FILE_NAME, StorageFault, copy_database, lock_folder, version_of

_SQLITE_HEADER = b"SQLite format 3\0"
# SQLite keeps recent writes in files beside the database, and would apply them to whatever took its name.
_JOURNALS = ("-wal", "-journal")
_COMPANIONS = (*_JOURNALS, "-shm")


def back_up(folder: Path, file: Path) -> None:
    """An earlier backup of the same name is replaced only by a sound one."""
    live = folder / FILE_NAME
    try:
        if not live.is_file():
            raise Refused(f"There is nothing to back up in {folder}. Name the right folder with --data.")
        if file.resolve() in [_beside(live, suffix).resolve() for suffix in ("", *_COMPANIONS)]:
            raise Refused(f"{file} is the family's own database. Give the backup another name.")
        if file.is_dir():
            raise Refused(f"{file} is a folder. Give the backup a name, such as {file / 'games.sqlite3'}.")
        if file.exists() and file.stat().st_size and not _is_ours(file):
            raise Refused(f"{file} is there already and is not a backup. Choose another name.")
        unchecked = _beside(file, ".unchecked")
        copy_database(live, unchecked)
        if damage := _damage(unchecked):
            unchecked.unlink()
            raise StorageFault(f"The database in {folder} is damaged ({damage}), so no backup was made.")
        _put_in_place(unchecked, file)
    except OSError as error:
        raise StorageFault(f"Could not write {file}: {error.strerror}.") from None


def restore_from(file: Path, folder: Path) -> Path | None:
    """Returns where the data that was there before has been kept, if there was any."""
    live, staged = folder / FILE_NAME, folder / "restoring.sqlite3"
    try:
        _check(file)
        with lock_folder(folder):
            copy_database(file, staged)
            try:
                kept = _keep_copy(live)
                _put_in_place(staged, live)
            finally:
                staged.unlink(missing_ok=True)
    except OSError as error:
        raise StorageFault(f"Could not restore {file}: {error.strerror}.") from None
    return kept


def _check(file: Path) -> None:
    if not file.is_file():
        raise Refused(f"There is no file called {file}.")
    if not _is_sqlite(file):
        raise Refused(f"{file} is not a gamenight backup. Nothing was changed.")
    if damage := _damage(file):
        raise Refused(f"{file} is damaged ({damage}). Nothing was changed.")
    if not _is_ours(file) or version_of(file) is None:
        raise Refused(f"{file} is not a gamenight backup. Nothing was changed.")


def _keep_copy(live: Path) -> Path | None:
    present = [suffix for suffix in ("", *_JOURNALS) if _beside(live, suffix).exists()]
    if not present:
        return None
    stem = live.parent / BACKUPS / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (_beside(stem, f"-{number}.sqlite3" if number > 1 else ".sqlite3") for number in count(1))
    kept = next(name for name in names if not name.exists())
    if live.exists() and _is_sqlite(live) and not _damage(live):
        copy_database(live, kept)
        return kept
    # Someone may yet salvage a damaged database, so it is kept byte for byte.
    kept.parent.mkdir(exist_ok=True)
    for suffix in present:
        with _beside(live, suffix).open("rb") as source, _beside(kept, suffix).open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
    return _beside(kept, present[0])


def _put_in_place(new: Path, file: Path) -> None:
    for suffix in _COMPANIONS:
        _beside(file, suffix).unlink(missing_ok=True)
    new.replace(file)


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def _is_sqlite(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _query(file: Path, query: str) -> list[str]:
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        return [row[0] for row in connection.execute(query)]


def _is_ours(file: Path) -> bool:
    try:
        return {"tables", "entries", "rule_sets"} <= set(_query(file, "SELECT name FROM sqlite_master"))
    except sqlite3.Error:
        return False


def _damage(file: Path) -> str | None:
    try:
        verdict = _query(file, "PRAGMA integrity_check(1)")[0]
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]
