"""The family's one SQLite file: opening it, bringing it up to date, and the one way to read and to write.

Code on a thread uses `reading` and `writing`. The event loop awaits them as `read` and `write`.
"""

import logging
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import (
    Connection,
    Delete,
    Engine,
    Insert,
    NullPool,
    QueuePool,
    Table,
    Update,
    create_engine,
    event,
)
from sqlalchemy.exc import DatabaseError, IntegrityError

from gamenight.edition import EDITION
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
from gamenight.workers import OwnThread, in_thread

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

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
_PRAGMAS = (
    f"journal_mode = {EDITION.journal_mode}",
    "synchronous = FULL",
    "foreign_keys = ON",
    "journal_size_limit = 5000000",
)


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
        self._must_reconnect = False  # the writer's connection may be unable to write
        self._write_lock, self._write_thread = Lock(), OwnThread()
        self._revisions = Counter[str]()  # by table, the commits that have written to it
        self._written: set[str] = set()  # the tables that the open transaction has written to
        self._committing: set[str] = set()  # the same, while readers may see them and `revision` does not
        self._cache: dict[object, tuple[int, Any]] = {}
        self._cache_locks = defaultdict[object, Lock](Lock)
        folder.mkdir(parents=True, exist_ok=True)
        is_there = any(beside(self.file, suffix).exists() for suffix in ("", *JOURNALS))
        if not is_there and not copies_to_restore(folder):
            _create(self.file)
        # Parameters stay out of error messages, and so out of logs: they hold deals and seat keys.
        engine = partial(create_engine, "sqlite://", poolclass=QueuePool, hide_parameters=True)
        self._readers = engine(creator=self._connect_reader, max_overflow=-1)
        # One connection makes every write and checkpoint. With two, SQLite before 3.51.3 can lose commits.
        self._writer = engine(creator=self._connect, pool_size=1, max_overflow=0)
        event.listen(self._writer, "after_execute", self._note_written)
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

    def _connect_reader(self) -> sqlite3.Connection:
        connection = self._connect()
        connection.execute("PRAGMA query_only = ON")
        return connection

    def _note_written(self, connection: Connection, statement: object, *_: object) -> None:
        if isinstance(statement, Insert | Update | Delete):
            self._written.add(statement.table.description)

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
        self._writer.dispose()
        with suppress(sqlite3.Error), closing(self._connect()) as vacuuming:
            vacuuming.execute("VACUUM")
        self._last_seen = self.file.stat()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction(self._readers, "BEGIN", "The family's games could not be read.") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._write_lock:
            self.refuse_if_damaged()
            if self._must_reconnect:
                self._must_reconnect = False
                self._writer.dispose()
                self._readers.dispose()
            self._written.clear()
            failed = "That could not be saved, so nothing has changed."
            with self._transaction(self._writer, "BEGIN IMMEDIATE", failed) as connection:
                driver = cast(sqlite3.Connection, connection.connection.driver_connection)
                changes = driver.total_changes
                yield connection
                if driver.total_changes != changes:
                    connection.exec_driver_sql(_NEW_CHANGE_ID)
                self._committing = set(self._written)
            self._revisions.update(self._written)
            self._committing = set()

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.reading() as connection:
                return work(connection, *args, **kwargs)

        return await in_thread(run)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.writing() as connection:
                return work(connection, *args, **kwargs)

        # On a thread of its own, a move never waits behind slow pages.
        return await self._write_thread.run(run)

    def revision(self, tables: Sequence[Table]) -> int:
        """It grows with every commit that writes to one of these tables."""
        return sum(self._revisions[table.name] for table in tables)

    def cached(self, load: Callable[[Connection], T], tables: Sequence[Table]) -> T:
        """What `load` reads from these tables, kept in memory until one of them is written to."""
        with self._cache_locks[load]:
            changing = any(table.name in self._committing for table in tables)
            revision = self.revision(tables)
            if changing or load not in self._cache or self._cache[load][0] != revision:
                with self.reading() as connection:
                    self._cache[load] = revision, load(connection)
            return cast(T, self._cache[load][1])

    @contextmanager
    def _transaction(self, engine: Engine, begin: str, failed: str) -> Iterator[Connection]:
        with self.noticing_damage():
            self._check_same_file()
            try:
                with engine.begin() as connection:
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

    def finish_writes(self) -> None:
        """Wait for each `write` that has been asked for. No more can be."""
        self._write_thread.close()

    def close(self) -> None:
        self.finish_writes()
        self._readers.dispose()
        self._writer.dispose()
