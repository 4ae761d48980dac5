"""Odd paths, and writes that reach the disk. tests/platforms/windows tries Windows' own paths."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from gamenight.storage import files, integrity
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import FILE_NAME, uri_of
from tests.support.past_games import result, store
from tests.support.round_trip import assert_backed_up_and_restored

ODD_NAMES = ["Zoë’s 🎲 games", "100%25 #1 & co", "what?mode=memory", "file:games", ":memory:", "back\\slash"]


@pytest.mark.parametrize("name", ODD_NAMES + [os.fsdecode(b"caf\xe9")] * (sys.platform == "linux"), ids=ascii)
def test_any_name_will_do_for_the_data_folder_and_a_backup(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_backed_up_and_restored(Path(name))
    assert [folder.name for folder in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "path", [r"\\nas\family\games", r"\\?\UNC\nas\family\games", r"\\?\C:\games", r"C:\games"]
)
def test_sqlite_is_given_a_windows_path_letter_for_letter(path, tmp_path, monkeypatch):
    # Here the whole path is one file's name.
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(uri_of(PureWindowsPath(path)), uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [path]


@pytest.mark.parametrize("name", ["backup", "backup.part"], ids=["the earlier backup", "the new one"])
def test_a_backup_that_cannot_be_opened_is_not_called_damaged(database, tmp_path, monkeypatch, name):
    def query(file, sql):
        if file.name == name:
            raise sqlite3.OperationalError("the network drive has gone")
        return files.query(file, sql)

    back_up(database.folder, tmp_path / "backup")
    monkeypatch.setattr(integrity, "query", query)
    with pytest.raises(StorageFault, match=r"cannot be read.*the network drive has gone"):
        back_up(database.folder, tmp_path / "backup")


def test_every_connection_asks_macos_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            asked.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", lambda *given, **named: connect(*given, **named, factory=Watched))
    assert_backed_up_and_restored(tmp_path)
    with closing(Database(tmp_path / "data")) as database:
        store(database, result({"Cy": 9, "Ben": 1}, 1))
        DailyBackups(database).refresh()
    assert list(tmp_path.glob("data/backups/daily-*")) and set(asked) == {1}


def test_on_macos_a_restore_flushes_the_damaged_file_that_it_keeps_and_the_new_name(
    database, tmp_path, monkeypatch
):
    back_up(database.folder, tmp_path / "backup")
    (folder := tmp_path / "damaged").mkdir()
    (folder / FILE_NAME).write_text("shopping list")
    flushed = []
    fcntl = SimpleNamespace(
        F_FULLFSYNC=51, fcntl=lambda file, ask: flushed.append((os.fstat(file).st_ino, ask))
    )
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    kept = restore_from(tmp_path / "backup", folder)
    assert flushed == [(kept.stat().st_ino, 51), (folder.stat().st_ino, 51)]
