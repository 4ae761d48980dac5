"""A disk with no room from the start. A limit on file size stands in for it, since that needs no root."""

import errno
import json
import shutil
from contextlib import ExitStack, closing, contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from gamenight.host.flags import Flags
from gamenight.host.game_server import GameServer
from gamenight.host.page.app import create_host_app
from gamenight.host.page.guard import Entrance
from gamenight.host.private_files import keep_door
from gamenight.storage.backup_files import daily_copies
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import BACKUPS, FILE_NAME, query
from gamenight.storage.integrity import check_file
from gamenight.web.door import Door
from tests.support.api_clients import ApiTable
from tests.support.past_games import HEADINGS, result, store, upload, words
from tests.support.rule_pages import OpenForm
from tests.support.serving import client_of, services_in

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
    return client_of(services_in(Database(folder), Random(1)))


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


def test_every_form_that_cannot_be_saved_names_the_disk(client, database):
    rules_file = json.dumps(client.get("/rules/bid/export").json() | {"name": "Theirs"})
    forms = [
        OpenForm(client, page)
        for page in ("/book/cover", "/rules/bid/edit", "/rules/bid/note?heading=full.deal")
    ]
    with full_disk():
        answers = [
            client.post("/play/bid", data={"name": "Ann", "rules": "standard"}),
            client.post("/score/bid", data={"name": ["Ann", "Ben"], "rules": "standard"}),
            client.post(
                "/score/bid/result",
                data={"form": "a", "date": "2024-03-25", "name": ["A", "B"], "score": [1, 2]},
            ),
            client.post("/events/new", data={"name": "Reunion"}),
            client.post("/rules/import", files={"file": ("rules.json", rules_file)}),
            *(form.send(family="Ours", text="Cut twice") for form in forms),
            upload(client, HEADINGS + "2024-03-25,Bid,Ann,5\n2024-03-25,Bid,Ben,6\n", confirm="true"),
            upload(client, HEADINGS + "2024-03-25,Bid,Ann,5\n" * 70_000),
        ]
    assert [(answer.status_code, "is full" in answer.text) for answer in answers] == [(503, True)] * 10
    assert "reload this page" in answers[2].text


def test_an_upload_to_the_hosts_page_names_the_disk(tmp_path):
    entrance = Entrance(1)
    app = create_host_app(GameServer(Flags("127.0.0.1", 0, tmp_path), tmp_path), entrance)
    with full_disk():
        answer = TestClient(app).post(
            f"{entrance.address}restore-upload", files={"file": ("a", b"x" * 2_000_000)}
        )
    assert answer.status_code == 503 and "<h1>" in answer.text and "is full" in answer.text


def test_a_passphrase_that_cannot_be_saved_still_shuts_the_door(tmp_path):
    with patch("gamenight.host.private_files.flush_to_disk", side_effect=OSError(errno.ENOSPC, "No space")):
        assert keep_door(tmp_path, None, door := Door()) == door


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
