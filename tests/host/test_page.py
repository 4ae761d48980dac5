"""The host's page of a real server."""

import re
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from gamenight.host.private_files import DOOR_SECRET, PAGE_ADDRESS, PASSPHRASE
from gamenight.storage.backup_files import kept_copies
from gamenight.storage.files import FILE_NAME
from gamenight.web.door import Door
from tests.support.api_clients import ApiTable
from tests.support.hosting import Host, eventually
from tests.support.server_process import GAMENIGHT

RELEASED = Path(__file__).parents[1] / "storage/released/0002.sqlite3"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host")) as host:
        yield host
    assert "Traceback" not in host.log.read_text(encoding="utf-8")


def get(address, **headers):
    return httpx.get(address, headers=headers, trust_env=False)


def upload(host, content, name="games.sqlite3"):
    return host.page.post("restore-upload", files={"file": (name, content)}).text


def start_again(host, *flags):
    command = [*GAMENIGHT, "--host", "127.0.0.1", "--port", str(host.port), "--data", host.data, *flags]
    return subprocess.run(command, env=host.variables, capture_output=True, text=True, timeout=60)


def test_the_browser_is_given_a_ticket_that_works_once(host):
    ticket = eventually(lambda: host.opened)[0]
    assert host.address not in ticket
    assert get(ticket).headers["location"] == host.address
    assert get(ticket).status_code == 403


def test_a_second_start_opens_the_running_page(host):
    before = len(eventually(lambda: host.opened))
    second = start_again(host)
    assert second.returncode == 0 and "already on" in second.stdout
    assert get(host.opened[before]).headers["location"] == host.address
    refused = start_again(host, "--no-browser")
    assert refused.returncode == 1 and refused.stderr.startswith("Another gamenight is running")
    assert len(host.opened) == before + 1


def test_the_secret_is_only_in_a_private_file(host):
    secret = urlsplit(host.address).path
    assert stat.S_IMODE((host.data / PAGE_ADDRESS).stat().st_mode) == 0o600
    assert secret not in host.log.read_text(encoding="utf-8")
    assert host.phone.get(secret).status_code == 404


@pytest.mark.parametrize("path", ["/", "/backup", "/open/", "/open/guess", "/" + "x" * 32 + "/", "/é"])
def test_loopback_alone_is_not_enough(host, path):
    answer = get(f"http://{urlsplit(host.address).netloc}{path}")
    assert answer.status_code == 403 and urlsplit(host.address).path not in answer.text


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.test"},
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site"},
        {"x-forwarded-for": "127.0.0.1"},
    ],
    ids=str,
)
def test_even_the_secret_is_refused_from_another_site_or_a_proxy(host, headers):
    assert host.page.post("ticket").status_code == 200
    assert host.page.post("ticket", headers=headers).status_code == 403


def test_only_another_device_counts_as_a_phone(host):
    host.phone.get("/")
    assert "A phone has gotten through" not in host.page.get("").text
    host.phone.get("/", headers={"x-forwarded-for": "127.0.0.9"})
    assert re.search(r"A phone has gotten through.*127\.0\.0\.9", host.page.get("").text)


def relative(host):
    """Someone whose requests come through a proxy on this computer."""
    return httpx.Client(
        base_url=host.url, headers={"x-forwarded-for": "127.0.0.9"}, trust_env=False, timeout=60
    )


def saved_passphrase(host):
    return (host.data / PASSPHRASE).read_text().strip()


def test_the_first_start_makes_a_passphrase_that_is_in_no_log_or_backup(host):
    phrase, secret = saved_passphrase(host), (host.data / DOOR_SECRET).read_text().strip()
    assert len(phrase.split()) == 4 and phrase in host.page.get("").text
    assert stat.S_IMODE((host.data / DOOR_SECRET).stat().st_mode) == 0o600
    with relative(host) as far:
        assert far.get("/history/export.csv").status_code == 401
        assert far.post("/gate", data={"key": Door(phrase, secret).key}).status_code == 303
    kept = host.log.read_bytes() + host.page.get("backup").content
    assert not any(word.encode() in kept for word in (phrase, secret, Door(phrase, secret).key))
    assert "█" not in host.log.read_text(encoding="utf-8")


def test_a_new_passphrase_takes_effect_at_once_and_ends_live_connections(host):
    table, far = ApiTable(host.phone, "bid"), relative(host)
    with connect(f"{host.url.replace('http', 'ws')}{table.path}/live", proxy=None) as watcher:
        watcher.recv()
        assert "blue &lt;teapot&gt;" in host.post("passphrase", passphrase=" blue  <teapot> ")
        with pytest.raises(ConnectionClosed):
            watcher.recv(timeout=10)
    assert far.get(table.path).status_code == 401
    assert stat.S_IMODE((host.data / PASSPHRASE).stat().st_mode) == 0o600
    far.post("/gate", data={"passphrase": "Blue <teapot>"})
    assert "Type a passphrase" in host.post("passphrase", passphrase=" ", remove=1)
    assert "up to 100" in host.post("passphrase", passphrase="x" * 101)
    assert far.get(table.path).status_code == 200
    host.post("passphrase", pick=1)
    assert far.get(table.path).status_code == 401 and len(saved_passphrase(host).split()) == 4


def test_a_download_is_restored_after_a_yes_and_only_once(host):
    earlier = ApiTable(host.phone, "bid")
    backup = host.page.get("backup")
    assert "attachment" in backup.headers["content-disposition"]
    later, copies = ApiTable(host.phone, "bid"), set(host.data.glob("backups/before-restore-*"))
    question = upload(host, backup.content)
    assert "Restore this backup?" in question and later.get().status_code == 200
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(host.confirm, [question] * 2))
    assert any("is restored" in answer for answer in answers)
    assert (earlier.get().status_code, later.get().status_code) == (200, 404)
    (kept,) = set(host.data.glob("backups/before-restore-*")) - copies
    assert kept.name in host.page.get("restore").text
    host.confirm(host.post("restore-copy", name=kept.name))
    assert later.get().status_code == 200
    assert "Nothing was changed" in host.confirm(question) and later.get().status_code == 200


def test_todays_copy_is_restored_as_it_was_when_chosen(host):
    eventually(lambda: [copy for copy in kept_copies(host.data) if copy.kind == "daily"])
    question, later = host.post("restore-newest"), ApiTable(host.phone, "bid")
    host.confirm(question)
    assert later.get().status_code == 404


def test_a_backup_from_the_first_release_signs_nobody_out(host):
    far = relative(host)
    far.post("/gate", data={"passphrase": saved_passphrase(host)})
    question = upload(host, RELEASED.read_bytes())
    assert re.search(r"It holds [1-9]\d* results", question)
    assert "is restored" in host.confirm(question)
    assert far.get("/history").status_code == 200


def test_a_bad_file_is_refused_by_its_name_and_changes_nothing(host, tmp_path):
    table, good = ApiTable(host.phone, "bid"), host.page.get("backup").content
    (newer := tmp_path / "newer").write_bytes(good)
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    causes = {b"": "is empty", b"a photo" * 99: "is damaged", good[:9_000]: "is damaged"}
    for content, cause in (causes | {newer.read_bytes(): "newer gamenight"}).items():
        assert re.search(f"“mine.db” .*{cause}", upload(host, content, "mine.db"))
    assert "Choose a backup file" in host.post("restore-upload")
    assert "no longer kept" in host.post("restore-copy", name=f"../{FILE_NAME}")
    assert table.get().status_code == 200


@pytest.mark.full
def test_a_saved_passphrase_outlasts_a_restart_and_a_given_one_replaces_it(tmp_path):
    def lets_in(host, phrase):
        return relative(host).get("/", headers={"x-gamenight-passphrase": phrase}).status_code == 200

    with Host(tmp_path, "--no-browser") as host:
        host.post("passphrase", passphrase="saved")
        assert "has stopped" in host.post("stop") and "has stopped" in host.post("stop")
        assert host.process.wait(30) == 0
    with Host(tmp_path, DISPLAY="", WAYLAND_DISPLAY="", SSH_CONNECTION="yes") as host:
        assert lets_in(host, "saved") and not lets_in(host, "given")
        host.stop()
    with Host(tmp_path, GAMENIGHT_PASSPHRASE="given", GAMENIGHT_NO_BROWSER="1") as host:
        assert "cannot be changed here" in host.post("passphrase", pick=1)
        assert lets_in(host, "given") and not lets_in(host, "saved")
        assert saved_passphrase(host) == "given"
        host.post("autostart", on=1)
        (entry,) = (file for file in host.home.rglob("*") if file.is_file())
        assert b"--no-browser" in entry.read_bytes() and b"given" not in entry.read_bytes()
        assert "will not start" in host.post("autostart") and not entry.exists()
    assert host.opened == []


@pytest.mark.full
def test_a_damaged_database_is_mended_from_the_page(tmp_path):
    with Host(tmp_path) as host:
        table = ApiTable(host.phone, "bid")
        assert "1 game is in progress" in host.post("stop") and table.get().status_code == 200
        host.stop()
    (host.data / FILE_NAME).write_bytes(b"overwritten")
    with host:
        assert "need mending" in host.page.get("").text and "did not help" in host.post("retry")
        assert "Game night is on" in host.confirm(host.post("restore-newest"))
        assert table.get().status_code == 200
        assert [file.read_bytes() for file in host.data.glob("backups/before-restore-*")] == [b"overwritten"]

        (host.data / FILE_NAME).unlink()
        assert host.phone.get("/history").status_code == 503 and "need mending" in host.page.get("").text
        assert "Game night is on" in host.confirm(host.post("afresh"))
        assert table.get().status_code == 404
