"""The family's one SQLite file: opening it, bringing it up to date, and transactions."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, QueuePool, create_engine
from sqlalchemy.exc import DatabaseError, IntegrityError

from gamenight.engine.errors import Refused
from gamenight.storage.backup_files import copies_to_restore, damage_report
from gamenight.storage.errors import StorageFault, cause_of, means_damage, result_code
from gamenight.storage.files import (
    FILE_NAME,
    JOURNALS,
    beside,
    connect,
    connect_read_only,
    path_for_keeping,
    put_in_place,
    query,
)
from gamenight.storage.integrity import DamagedFile, check_file, checked_copy

log = logging.getLogger(__name__)

# A migration's file name starts with its revision.
VERSIONS = sorted(file.name[:4] for file in (Path(__file__).parent / "migrations/versions").glob("0*.py"))
# A larger file is checked page by page just after start-up, with the daily backup, so that starting is quick.
CHECKED_BEFORE_START = 20_000_000  # bytes
# A setting that gets a new random value with every change, so that a copy with the same one is up to date.
CHANGE_ID = "change_id"
_NEW_CHANGE_ID = (
    f"INSERT OR REPLACE INTO settings (name, value) VALUES ('{CHANGE_ID}', json_quote(hex(randomblob(8))))"
)
# Without the size limit, the log would stay as large as the largest import.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "journal_size_limit = 5000000")


def migrate(connection: Connection, version: str) -> None:
    # Alembic is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "gamenight.storage:migrations")
    command.upgrade(config, version)


def version_of(file: Path) -> str:
    """A checked database's schema version. One from a newer release is refused."""
    version = str(query(file, "SELECT version_num FROM alembic_version")[0][0])
    if version not in VERSIONS:
        raise Refused(f"{file} was written by a newer gamenight. It was left as it is: upgrade to open it.")
    return version


def _create(file: Path) -> None:
    """It appears whole or not at all, so an empty file is always damage and never a first start cut short."""
    new = beside(file, ".new")
    new.unlink(missing_ok=True)
    engine = create_engine("sqlite://", creator=lambda: connect(new, "mode=rwc"), poolclass=NullPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            migrate(connection, VERSIONS[-1])
    except DatabaseError as error:
        raise StorageFault(
            f"The database could not be created. {cause_of(error.orig, file.parent)}"
        ) from None
    put_in_place(new, file)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / FILE_NAME
        self.damage: str | None = None  # the report, once damage is found; from then on nothing is written
        self._must_reconnect = False  # some pooled connections may be unable to write
        folder.mkdir(parents=True, exist_ok=True)
        is_there = any(beside(self.file, suffix).exists() for suffix in ("", *JOURNALS))
        if not is_there and not copies_to_restore(folder):
            _create(self.file)
        # Parameters stay out of error messages, and so out of logs: they hold deals and seat keys.
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1, hide_parameters=True
        )
        try:
            check_file(self.file, thorough=False)
            version, self._last_seen = version_of(self.file), self.file.stat()
            if version != VERSIONS[-1]:
                self._upgrade(version)
            elif self._last_seen.st_size <= CHECKED_BEFORE_START:
                check_file(self.file)
        except DamagedFile as damage:
            raise StorageFault(damage_report(folder, damage)) from None

    def _connect(self) -> sqlite3.Connection:
        try:
            connection = connect(self.file, "mode=rw")
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error as error:
            if result_code(error) not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL):
                raise
            # On a full disk, games can still be looked at.
            self._must_reconnect = True
            return connect_read_only(self.file)
        return connection

    def _upgrade(self, version: str) -> None:
        kept = path_for_keeping(self.folder, f"before-upgrade-from-{version}")
        try:
            with checked_copy(self.file, kept.parent, "before-upgrade") as copy:
                copy.replace(kept)
        except StorageFault as fault:
            raise StorageFault(f"This version keeps a copy before it upgrades. {fault.reason}") from None
        with self.writing() as connection:
            migrate(connection, VERSIONS[-1])
        # Give back the space that a migration freed. This needs room, and can be done without.
        self.engine.dispose()
        with suppress(sqlite3.Error), closing(self._connect()) as vacuuming:
            vacuuming.execute("VACUUM")
        self._last_seen = self.file.stat()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN", "The family's games could not be read.") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        self.refuse_if_damaged()
        if self._must_reconnect:
            self._must_reconnect = False
            self.engine.dispose()
        failed = "That could not be saved, so nothing has changed."
        with self._transaction("BEGIN IMMEDIATE", failed) as connection:
            driver = cast(sqlite3.Connection, connection.connection.driver_connection)
            changes = driver.total_changes
            yield connection
            if driver.total_changes != changes:
                connection.exec_driver_sql(_NEW_CHANGE_ID)

    @contextmanager
    def _transaction(self, begin: str, failed: str) -> Iterator[Connection]:
        with self.noticing_damage():
            self._check_same_file()
            try:
                with self.engine.begin() as connection:
                    connection.exec_driver_sql(begin)
                    yield connection
            except IntegrityError:
                raise
            except DatabaseError as error:
                if means_damage(error.orig):
                    # The driver's text is left out, since it can quote a stored deal.
                    raise DamagedFile("is damaged (part of it cannot be read)") from None
                self._must_reconnect |= result_code(error.orig) == sqlite3.SQLITE_READONLY
                raise StorageFault(f"{failed} {cause_of(error.orig, self.folder)}") from error

    def _check_same_file(self) -> None:
        """SQLite would go on accepting moves for a file that was deleted or cut short, and lose them."""
        before = self._last_seen
        try:
            now = self.file.stat()
        except FileNotFoundError:
            raise DamagedFile("is missing") from None
        if now.st_ino != before.st_ino:
            raise DamagedFile("was replaced while the server was running")
        if now.st_size < before.st_size:
            check_file(self.file)
        self._last_seen = now

    def check(self) -> None:
        """Read every page, and raise `StorageFault` if any is damaged."""
        with self.noticing_damage():
            check_file(self.file)

    @contextmanager
    def noticing_damage(self) -> Iterator[None]:
        """Turns a `DamagedFile` about this database into a report, which is logged and remembered."""
        try:
            yield
        except DamagedFile as damage:
            if not self.damage:
                report = damage_report(self.folder, damage)
                self.damage = f"Nothing more can be saved. Tell whoever runs the server.\n\n{report}"
                log.error("Nothing more can be saved. %s", report)
            raise StorageFault(self.damage) from None

    def refuse_if_damaged(self) -> None:
        if self.damage:
            raise StorageFault(self.damage)

    def close(self) -> None:
        self.engine.dispose()
