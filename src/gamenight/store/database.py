"""The family's one SQLite file: opening it, bringing it up to date, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError, IntegrityError

from gamenight.games.errors import Refused

FILE_NAME = "gamenight.sqlite3"
BACKUPS = "backups"
# A migration's file name starts with its revision.
VERSIONS = sorted(file.name[:4] for file in (Path(__file__).parent / "migrations/versions").glob("0*.py"))


class StorageFault(Refused):
    """The disk or the database would not do what was asked. Nothing was changed."""


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Keep a data folder for this process alone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / "gamenight.lock").acquire(timeout=0)
    except Timeout:
        raise Refused(f"Another gamenight is running on {folder}. Stop it first.") from None
    except OSError as error:
        raise StorageFault(
            f"Cannot write to {folder}: {error.strerror}. Choose another with --data."
        ) from None
    with lock:
        yield


def migrate(connection: Connection, version: str) -> None:
    # Alembic is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "gamenight.store:migrations")
    command.upgrade(config, version)


def _read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def version_of(file: Path) -> str | None:
    """A database's schema version, read without changing it. One from a newer release is refused."""
    try:
        with _read_only(file) as source:
            versioned = source.execute(
                "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
            ).fetchone()
            row = versioned and source.execute("SELECT version_num FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise StorageFault(f"{file} cannot be read ({error}). It was left as it is.") from None
    if row and row[0] not in VERSIONS:
        raise Refused(f"{file} was written by a newer gamenight. It was left as it is: upgrade to open it.")
    return str(row[0]) if row else None


def copy_database(file: Path, copy: Path) -> None:
    """A consistent copy in one file, even while the server writes. It appears whole or not at all."""
    unfinished = copy.with_name(f"{copy.name}.part")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        unfinished.unlink(missing_ok=True)
        with _read_only(file) as source, closing(sqlite3.connect(unfinished)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        unfinished.replace(copy)
    except (OSError, sqlite3.Error) as error:
        if unfinished.is_file():
            unfinished.unlink()
        raise StorageFault(f"Could not copy the database to {copy}: {error}.") from None


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions leave out schema changes, so `Database` begins them itself.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / FILE_NAME
        folder.mkdir(parents=True, exist_ok=True)
        version = version_of(self.file) if self.file.exists() else None
        url = URL.create("sqlite", database=str(self.file))
        # Parameters stay out of error messages, and so out of logs: they hold deals and seat keys.
        self.engine = create_engine(url, connect_args={"timeout": 15}, max_overflow=-1, hide_parameters=True)
        event.listen(self.engine, "connect", _configure)
        self._migrate(version)

    def _migrate(self, version: str | None) -> None:
        if version == VERSIONS[-1]:
            return
        if version is not None:
            copy = f"before-upgrade-from-{version}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
            copy_database(self.file, self.folder / BACKUPS / copy)
        with self.writing() as connection:
            migrate(connection, VERSIONS[-1])

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN", "The family's games could not be read") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        fault = (
            "That could not be saved, so nothing has changed. The computer's disk may be full or read-only"
        )
        with self._transaction("BEGIN IMMEDIATE", fault) as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str, fault: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise StorageFault(f"{fault} ({error.orig}).") from error

    def close(self) -> None:
        self.engine.dispose()
