import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from gamenight.engine.errors import Refused
from gamenight.storage.database import Database, migrate, version_of
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import BACKUPS, FILE_NAME
from gamenight.storage.schema import metadata
from gamenight.storage.settings import Setting


def test_migrations_make_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_commits_reach_the_disk_before_they_return(database):
    with database.reading() as connection:
        assert [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ] == ["wal", 2]


def test_a_copy_is_kept_before_a_migration(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with engine.begin() as connection:
        migrate(connection, "0001")
        Setting("kept", int).write(connection, 7)
    engine.dispose()
    with closing(Database(tmp_path)) as database, database.reading() as connection:
        assert Setting("kept", int).read(connection) == 7
    Database(tmp_path).close()
    (copy,) = (tmp_path / BACKUPS).iterdir()
    assert version_of(copy) == "0001" != version_of(tmp_path / FILE_NAME)


def test_a_newer_database_is_refused_untouched(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(Refused, match="newer gamenight"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list" * 100)
    with pytest.raises(StorageFault, match=r"is damaged \(file is not a database\)"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "shopping list" * 100


def test_one_connection_makes_every_write_and_readers_can_make_none(database):
    def write(number):
        with database.writing() as connection:
            Setting("count", int).write(connection, (Setting("count", int).read(connection) or 0) + 1)
            return connection.connection.driver_connection

    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(write, range(40)))) == 1
    with database.reading() as connection:
        assert Setting("count", int).read(connection) == 40
    with pytest.raises(StorageFault), database.reading() as connection:
        Setting("count", int).write(connection, 0)
