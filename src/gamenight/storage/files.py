"""The data folder's files: their names, the lock, opening a database, and getting writes onto the disk."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from filelock import FileLock, Timeout
from platformdirs import user_data_path, user_documents_path

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.storage.errors import StorageFault, result_code

FILE_NAME = "gamenight.sqlite3"
BACKUPS = "backups"
# SQLite keeps recent writes in files beside the database, and would apply them to whatever took its name.
JOURNALS = ("-wal", "-journal")
COMPANIONS = (*JOURNALS, "-shm")
BUSY_TIMEOUT = 15  # seconds


def default_folder() -> Path:
    return user_data_path("gamenight", appauthor=False)


def spare_copy_path(folder: Path) -> Path | None:
    """Where a copy outlasts the default data folder. Nothing is written outside a folder that was chosen."""
    if folder.resolve() != default_folder().resolve():
        return None
    return user_documents_path() / "Game night backup" / FILE_NAME


@contextmanager
def lock_folder(folder: Path, name: str = "gamenight.lock") -> Iterator[None]:
    """Keep a data folder for this process alone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / name).acquire(timeout=0)
    except Timeout:
        raise Refused(f"Another gamenight is running on {folder}. Stop it first.") from None
    except OSError as error:
        raise StorageFault(
            f"Cannot write to {folder}: {error.strerror}. Choose another with --data."
        ) from None
    with lock:
        yield


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def unused_path(folder: Path, stem: str, suffix: str = ".sqlite3") -> Path:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}{suffix}").exists())


def path_for_keeping(folder: Path, label: str, suffix: str = ".sqlite3") -> Path:
    """A new name among this data folder's backups, for something that is never deleted."""
    return unused_path(folder / BACKUPS, f"{label}-{clock.local_now():%Y-%m-%d-%H%M%S}", suffix)


def flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Some network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def put_in_place(new: Path, file: Path) -> None:
    for suffix in COMPANIONS:
        beside(file, suffix).unlink(missing_ok=True)
    new.replace(file)
    # The new name is safe only once its folder is on the disk. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            flush_to_disk(folder)
        finally:
            os.close(folder)


def uri_of(file: PurePath) -> str:
    """Slashes are escaped too. `as_uri()` makes a network drive's server a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def connect(file: Path, parameters: str) -> sqlite3.Connection:
    """Every database is opened here. It reads the schema, so that one that cannot be opened fails at once."""
    uri = f"{uri_of(file.absolute())}?{parameters}"
    # The driver's own transactions leave out schema changes, so callers begin their own.
    connection = sqlite3.connect(uri, BUSY_TIMEOUT, uri=True, isolation_level=None, check_same_thread=False)
    try:
        # Without this, a commit on macOS stops at the drive's own cache. Other systems ignore it.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("SELECT count(*) FROM sqlite_master")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_read_only(file: Path) -> sqlite3.Connection:
    try:
        return connect(file, "mode=ro")
    except sqlite3.Error as error:
        if result_code(error) != sqlite3.SQLITE_IOERR:
            raise
        # Even a reader must write the log's index (the -shm file), which a full disk has no room for.
        # With readonly_shm, SQLite builds that index in memory.
        return connect(file, "mode=ro&readonly_shm=1")


def query(file: Path, sql: str) -> list[tuple[Any, ...]]:
    with closing(connect_read_only(file)) as connection:
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        return connection.execute(sql).fetchall()
