"""The copy under Documents, which outlasts the default data folder."""

import shutil
from contextlib import closing

import pytest

from gamenight.storage import files
from gamenight.storage.backup_files import kept_copies, newest_good_copy
from gamenight.storage.backups import back_up, restore_from, start_afresh
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import query
from tests.support.past_games import result, store, stored


@pytest.fixture
def documents(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "user_data_path", lambda *_, **__: tmp_path / "default")
    monkeypatch.setattr(files, "user_documents_path", lambda: tmp_path / "Documents")
    return tmp_path / "Documents"


def play(folder, games=1):
    """Returns how many games the history then has."""
    with closing(Database(folder)) as database:
        store(database, *[result({"Ann": 9, "Ben": 1})] * games)
        (backups := DailyBackups(database)).refresh()
        assert backups.fault is None
        return len(stored(database))


def games_in_each_copy(documents):
    return sorted(query(file, "SELECT count(*) FROM results")[0][0] for file in documents.rglob("*.sqlite3"))


def test_a_deleted_data_folder_is_noticed_and_its_newest_copy_offered(documents):
    folder = files.default_folder()
    play(folder)
    play(folder)
    shutil.rmtree(folder)
    with pytest.raises(StorageFault, match=r"(?s)is missing.*restore .*Documents"):
        Database(folder)
    [offered] = kept_copies(folder)
    assert offered.file == newest_good_copy(folder).file
    restore_from(offered.file, folder)
    assert play(folder) == 3 and games_in_each_copy(documents) == [3]


def test_neither_starting_afresh_nor_an_older_backup_overwrites_it(documents, tmp_path):
    folder = files.default_folder()
    play(folder)
    back_up(folder, tmp_path / "old.sqlite3")
    play(folder)
    restore_from(tmp_path / "old.sqlite3", folder)
    assert play(folder, 0) == 1
    shutil.rmtree(folder)
    start_afresh(folder)
    assert play(folder, 0) == 0 and games_in_each_copy(documents) == [0, 1, 2]


def test_nothing_is_written_outside_a_chosen_folder(documents, tmp_path):
    play(tmp_path / "chosen")
    assert not documents.exists()


def test_a_copy_that_cannot_be_made_is_reported(documents):
    documents.touch()
    with closing(Database(files.default_folder())) as database:
        (backups := DailyBackups(database)).refresh()
        assert "Documents" in backups.fault and newest_good_copy(database.folder)
