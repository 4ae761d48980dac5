"""Naming the cause when SQLite or the disk fails."""

import errno
import shutil
import sqlite3
from pathlib import Path

_LEAST_ROOM = 256_000  # bytes; with less, SQLite may not be able to open its log and write one move


class StorageFault(Exception):
    """The disk or the database would not do what was asked. Nothing was changed.

    It is not a `Refused`, so that no form can take it for a mistake in what was typed.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def result_code(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error that has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def means_damage(error: BaseException | None) -> bool:
    # The driver raises its own errors, which have no code, for text that is not UTF-8.
    not_text = isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode")
    return not_text or result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def has_room(folder: Path, size: int = 0) -> bool:
    """Whether the disk can take this many bytes and still store moves."""
    existing = next(one for one in (folder, *folder.resolve().parents) if one.exists())
    return shutil.disk_usage(existing).free >= size + _LEAST_ROOM


def full_disk(folder: Path) -> str:
    return f"The disk that holds {folder} is full. Make room on it."


def cause_of(error: BaseException | None, folder: Path) -> str:
    """A sentence or two on why a file in this folder could not be used."""
    code = result_code(error)
    # SQLite reports a full disk under several codes, most often as an I/O error.
    maybe_full = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
    is_full = code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC
    if is_full or ((code in maybe_full or isinstance(error, OSError)) and not has_room(folder)):
        return full_disk(folder)
    match code:
        case sqlite3.SQLITE_READONLY:
            return f"The database in {folder} is read-only. Check its permissions and its disk."
        case sqlite3.SQLITE_CANTOPEN:
            return f"A file in {folder} cannot be opened. Check its permissions and its disk."
        case sqlite3.SQLITE_BUSY:
            return f"Another program has locked the database in {folder}. Close that program."
        case sqlite3.SQLITE_IOERR:
            return (
                f"The disk that holds {folder} has room, but reported an error. "
                "Check for a quota, a limit on file size or a failing disk."
            )
    return f"{error.strerror}." if isinstance(error, OSError) else f"SQLite says: {error}."
