"""The real commands: a server, each game's expert, a backup, a restore and Ctrl-C."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from gamenight.storage.backup_files import daily_copies
from gamenight.storage.files import query
from tests.support.api_clients import SHORT, ApiTable
from tests.support.plain_moves import plain_move
from tests.support.server_process import GAMENIGHT, LOOPBACK, ServerProcess

# Ctrl-C goes to every process on a console, so this joins the server's, and ignores it itself.
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True) and kernel.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def running(data):
    with (
        ServerProcess(data, "--pace", "instant", creationflags=subprocess.CREATE_NO_WINDOW) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http,
    ):
        yield server, http
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server") / "Zoë’s games") as shared:
        yield shared


def gamenight(*arguments):
    return subprocess.run(
        [*GAMENIGHT, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=300
    )


def my_turns(table):
    while not (state := table.state(0))["finished"]:
        if state["turn"] == 0:
            yield state
        else:
            time.sleep(0.1)


@pytest.mark.timeout(2_400)  # the first run compiles every kernel
@pytest.mark.parametrize("game", SHORT)
def test_a_game_against_the_expert_with_its_hints(shared, game):
    _, http = shared
    table = ApiTable(http, game, [None, "expert"], SHORT[game])
    next(my_turns(table))
    # Until the expert is ready, another level answers.
    while (hint := table.get("/hint", 0).json())["level"] != "expert":
        time.sleep(2)
    assert table.move(0, hint["move"]).status_code == 200
    for _ in my_turns(table):
        assert table.move(0, table.get("/hint", 0).json()["move"]).status_code == 200
    assert table.state()["winners"]
    for page in (f"/t/{table.code}", f"/t/{table.code}/rules", "/history", "/"):
        assert http.get(page).status_code == 200


def test_a_live_connection_and_a_script(shared):
    server, http = shared
    table = ApiTable(http, "bid")
    with connect(f"ws{server.url.removeprefix('http')}{table.path}/live", proxy=None) as live:
        before = json.loads(live.recv(60))["number"]
        table.move(table.turn, "bid 1")
        assert json.loads(live.recv(60))["number"] == before + 1
    # On Windows, Python reads file types from the registry, and a browser runs no module of the wrong type.
    assert "javascript" in http.get("/games/bid/static/table.js").headers["content-type"]


def test_a_port_in_use_gets_a_clear_message(shared, tmp_path):
    server, _ = shared
    second = gamenight("--no-browser", "--host", LOOPBACK, "--port", server.port, "--data", tmp_path)
    assert second.stderr.startswith(f"Port {server.port} is in use")


def test_a_backup_of_a_running_server_then_ctrl_c_then_a_restore(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.sqlite3"
    with running(data) as (server, http):
        table = ApiTable(http, "bid")
        backed_up = table.move(table.turn, "bid 1").json()["number"]
        assert gamenight("backup", backup, "--data", data).returncode == 0
        assert "Another gamenight is running" in gamenight("restore", backup, "--data", data).stderr
        last = table.move(table.turn, plain_move("bid", table.state(table.turn)["view"])).json()["number"]
        workers = psutil.Process(server.process.pid).children()
        subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(server.process.pid)], check=True)
        assert server.process.wait(120) == 0
        assert psutil.wait_procs(workers, 120)[1] == []
    assert query(daily_copies(data)[0].file, "SELECT count(*) FROM entries") == [(last,)]

    assert gamenight("restore", backup, "--data", data).returncode == 0
    with running(data) as (_, http):
        assert ApiTable.at(http, "bid", table.code).number == backed_up < last
