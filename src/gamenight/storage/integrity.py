"""Checking a database file for damage, and making copies that have been checked."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gamenight.storage.errors import StorageFault, cause_of, full_disk, has_room, means_damage
from gamenight.storage.files import COMPANIONS, beside, connect, connect_read_only, query

_OWN_TABLES = {"alembic_version", "tables", "entries", "rule_sets"}  # in every version of the schema
# SQLite's check passes a long value whose last page was zeroed. These hold JSON, which has no zero bytes.
_LONG_COLUMNS = {"tables": "setup", "entries": "body", "results": "sheet"}


class DamagedFile(Exception):
    """Its text finishes the sentence "The file …"."""


def check_file(file: Path, thorough: bool = True) -> None:
    """Raises `DamagedFile`, or `StorageFault` if it cannot tell. Only a thorough check reads every page."""
    if not file.exists():
        raise DamagedFile("is missing")
    # This comes first, because SQLite would take an empty file for a new database and delete its log.
    if not file.stat().st_size:
        raise DamagedFile("is empty")
    with _diagnosing(file):
        names = {name for (name,) in query(file, "SELECT name FROM sqlite_master")}
        if not names >= _OWN_TABLES or not query(file, "SELECT 1 FROM alembic_version"):
            raise DamagedFile("lacks gamenight's tables")
        if not thorough:
            return
        if (verdict := query(file, "PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise DamagedFile(f"is damaged ({verdict.splitlines()[-1]})")
        for table, column in _LONG_COLUMNS.items():
            zeroed = f"SELECT 1 FROM {table} WHERE instr(CAST({column} AS BLOB), x'00') LIMIT 1"
            if table in names and query(file, zeroed):
                raise DamagedFile(f"is damaged (some of its {table} are overwritten)")


def is_damaged(file: Path, thorough: bool = True) -> bool:
    """Raises `StorageFault` if it cannot tell: a file that cannot be opened may be healthy."""
    try:
        check_file(file, thorough)
    except DamagedFile:
        return True
    return False


def is_sound(file: Path, thorough: bool = True) -> bool:
    try:
        return not is_damaged(file, thorough)
    except StorageFault:
        return False


@contextmanager
def _diagnosing(file: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if means_damage(error):
            raise DamagedFile(f"is damaged ({error})") from None
        raise StorageFault(f"{file} cannot be read. {cause_of(error, file.parent)}") from None


@contextmanager
def checked_copy(file: Path, folder: Path, name: str) -> Iterator[Path]:
    """A consistent, sound copy in one file, even while the server writes. Rename it, or it is deleted.

    Raises `DamagedFile` if the original is damaged.
    """
    check_file(file, thorough=False)
    copy, failed = folder / f"{name}.part", f"The database could not be copied to {folder}."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _delete(copy)
        # Filling the disk with a copy that cannot fit would stop play meanwhile.
        if not has_room(folder, file.stat().st_size):
            raise StorageFault(f"{failed} {full_disk(folder)}")
        with closing(connect_read_only(file)) as source, closing(connect(copy, "mode=rwc")) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        if is_damaged(copy):
            check_file(file)
            raise StorageFault(f"{failed} The copy came out damaged, so that disk may be failing.")
        yield copy
    except (OSError, sqlite3.Error) as error:
        if means_damage(error):
            check_file(file)
        raise StorageFault(f"{failed} {cause_of(error, folder)}") from None
    finally:
        _delete(copy)


def _delete(copy: Path) -> None:
    for suffix in ("", *COMPANIONS):
        with suppress(OSError):
            beside(copy, suffix).unlink()
