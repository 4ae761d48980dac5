"""A disk with no room from the start. A limit on file size stands in for it, since that needs no root."""

import shutil
from contextlib import ExitStack, closing, contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from gamenight.store.daily_backups import DailyBackups
from gamenight.store.daily_copies import daily_copies
from gamenight.store.database import Database
from gamenight.store.errors import StorageFault
from gamenight.store.files import BACKUPS, FILE_NAME, query
from gamenight.store.integrity import check_file
from gamenight.web.app import create_app
from gamenight.web.common.site import Site
from tests.support.api_clients import ApiTable
from tests.support.past_games import result, store, words
from tests.support.serving import services_in

resource = pytest.importorskip("resource")


@contextmanager
def full_disk():
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4_096, room[1]))
    try:
        with patch("shutil.disk_usage", return_value=SimpleNamespace(free=0)):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)


def serving(folder):
    return TestClient(
        create_app(services_in(Database(folder), Random(1)), Site(passphrase="open")),
        headers={"X-Gamenight-Passphrase": "open"},
    )


def test_the_server_starts_shows_games_and_plays_on_once_there_is_room(tmp_path):
    with serving(tmp_path) as client:
        table = ApiTable(client, "bid")
        before = table.play(1)
    with ExitStack() as disk:
        disk.enter_context(full_disk())
        with serving(tmp_path) as table.client:
            assert "is full" in words(table.client.get("/")) and table.state() == before
            refusal = table.move(table.turn, "bid 1")
            assert refusal.status_code == 503 and "is full" in refusal.json()["reason"]
            disk.close()
            assert table.play(1)["number"] == before["number"] + 1


def test_games_that_a_killed_server_left_in_the_log_can_be_read_for_a_backup(database, tmp_path):
    store(database, result({"Ann": 9, "Ben": 1}))
    file = shutil.copytree(database.folder, tmp_path / "crashed") / FILE_NAME
    with full_disk():
        check_file(file)
        assert query(file, "SELECT count(*) FROM results") == [(1,)]


def test_a_first_start_names_the_cause_and_leaves_no_half_made_database(tmp_path):
    with full_disk(), pytest.raises(StorageFault, match="is full"):
        Database(tmp_path)
    with closing(Database(tmp_path)) as database:
        assert store(database, result({"Ann": 9, "Ben": 1})) == [1]


def test_a_copy_that_does_not_fit_is_reported_and_tried_again(database, caplog):
    backups = DailyBackups(database)
    backups.refresh()
    store(database, result({"Ann": 9, "Ben": 1}))
    with full_disk():
        backups.refresh()
        backups.refresh()
    assert "is full" in backups.fault and len(caplog.records) == 1
    assert [*(database.folder / BACKUPS).iterdir()] == [copy := daily_copies(database.folder)[0].file]
    backups.refresh()
    assert backups.fault is None and query(copy, "SELECT count(*) FROM results") == [(1,)]
