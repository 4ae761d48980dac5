import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from gamenight.cli import app
from gamenight.engine.errors import Refused
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import FILE_NAME, lock_folder
from tests.support.past_games import result, store, stored


def winners_in(folder):
    with closing(Database(folder)) as database:
        return [game.players[0].name for game in stored(database)]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob(f"{FILE_NAME}*")}


@pytest.fixture
def backup(database, tmp_path):
    """Made while the database is open, with its game still in the write-ahead log."""
    store(database, result({"Ann": 9, "Ben": 1}))
    with lock_folder(database.folder):
        back_up(database.folder, tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def crashed(database, backup, tmp_path):
    """A folder as a killed server leaves it, with a game that the backup lacks."""
    store(database, result({"Cy": 9, "Ben": 1}, 1))
    folder = shutil.copytree(database.folder, tmp_path / "crashed")
    assert (folder / f"{FILE_NAME}-wal").stat().st_size
    return folder


def test_the_commands(database, tmp_path):
    store(database, result({"Ann": 9, "Ben": 1}))
    for command, folder in (("backup", database.folder), ("restore", tmp_path / "new")):
        assert (
            CliRunner().invoke(app, [command, str(tmp_path / "a #1?"), "--data", str(folder)]).exit_code == 0
        )
    assert winners_in(tmp_path / "new") == ["Ann"]


def test_restoring_keeps_what_was_there_each_time(backup, crashed):
    kept = restore_from(backup, crashed)
    assert restore_from(backup, crashed) != kept
    assert winners_in(crashed) == ["Ann"]
    restore_from(kept, crashed)
    assert winners_in(crashed) == ["Ann", "Cy"]


@pytest.mark.parametrize("wreck", [b"", b"not a database" * 100])
def test_a_damaged_database_is_replaced_and_kept_as_it_was(backup, crashed, wreck):
    (crashed / FILE_NAME).write_bytes(wreck)
    log = (crashed / f"{FILE_NAME}-wal").read_bytes()
    kept = restore_from(backup, crashed)
    assert (kept.read_bytes(), kept.with_name(f"{kept.name}-wal").read_bytes()) == (wreck, log)
    assert winners_in(crashed) == ["Ann"]


def run(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "no file"),
        (lambda file: file.write_bytes(b""), "not a gamenight backup"),
        (lambda file: run(file, "DROP TABLE entries"), "not a gamenight backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + bytes(4096)), "damaged"),
        (lambda file: run(file, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, crashed, spoil, reason):
    spoil(backup)
    before = contents(crashed)
    with pytest.raises(Refused, match=reason):
        restore_from(backup, crashed)
    assert contents(crashed) == before


def test_restoring_waits_for_the_server_to_stop(backup, crashed):
    with lock_folder(crashed), pytest.raises(Refused, match="Stop it first"):
        restore_from(backup, crashed)
    assert winners_in(crashed) == ["Ann", "Cy"]


def test_a_backup_overwrites_only_an_earlier_backup(database, backup, crashed, tmp_path):
    (tmp_path / "letter").write_text("Dear Ann")
    for file in (tmp_path / "letter", database.file, tmp_path):
        with pytest.raises(Refused, match="name"):
            back_up(database.folder, file)
    back_up(crashed, backup)
    restore_from(backup, tmp_path / "new")
    assert winners_in(tmp_path / "new") == ["Ann", "Cy"]


def test_a_damaged_database_does_not_replace_a_sound_backup(backup, tmp_path):
    sound = backup.read_bytes()
    (tmp_path / FILE_NAME).write_bytes(sound[:-4096] + bytes(4096))
    with pytest.raises(StorageFault, match="damaged"):
        back_up(tmp_path, backup)
    assert backup.read_bytes() == sound
