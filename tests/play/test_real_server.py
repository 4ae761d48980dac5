"""Faults that need a server in a process of its own."""

import asyncio
import json
import signal
import socket
import subprocess

import httpx
import psutil
import pytest
import websockets

from benchmarks import soak
from gamenight.storage.backup_files import daily_copies
from gamenight.storage.files import query
from tests.support.api_clients import ApiTable, bearer
from tests.support.server_process import GAMENIGHT, LOOPBACK, Client, ServerProcess

needs_file_limits = pytest.mark.skipif(
    not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit another process's files"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "data", "--pace", "instant") as server:
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        yield http


def serve(*flags):
    return subprocess.run(
        [*GAMENIGHT, "serve", "--host", LOOPBACK, *map(str, flags)],
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_start_up_prints_an_address_and_logs_no_secret(server, http):
    table = ApiTable(http, "farkle")
    table.move(table.turn, "roll")
    printed = server.log.read_text(encoding="utf-8")
    assert server.url in printed and server.door.passphrase not in printed
    assert not any(token in printed for token in table.tokens)


def test_a_port_in_use_gets_a_clear_message(server, tmp_path):
    second = serve("--port", server.port, "--data", tmp_path)
    assert second.returncode == 1 and second.stderr.startswith(f"Port {server.port} is in use")


def test_a_data_folder_in_use_is_refused(server):
    second = serve("--port", 0, "--data", server.log.with_suffix(""))
    assert second.returncode == 1 and second.stderr.startswith("Another gamenight is running")


@needs_file_limits
def test_a_disk_that_takes_no_writes_refuses_the_move_and_play_resumes_when_there_is_room(server, http):
    table, process = ApiTable(http, "bid"), psutil.Process(server.process.pid)
    before, room = table.state(table.turn), process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, room[1]))
    try:
        refusal = table.move(table.turn, "bid 1")
        assert refusal.status_code == 503 and "has room, but reported an error" in refusal.json()["reason"]
        assert table.state(table.turn) == before
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, room)
    assert table.move(table.turn, "bid 1").json()["number"] == before["number"] + 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_stopping_brings_the_daily_copy_up_to_date(tmp_path, stop):
    with (
        ServerProcess(tmp_path / "data") as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        table = ApiTable(http, "bid")
        number = table.move(table.turn, "bid 1").json()["number"]
        server.process.send_signal(stop)
        server.process.wait(30)
    copy = daily_copies(tmp_path / "data")[0].file
    assert query(copy, "SELECT code, count(*) FROM entries") == [(table.code, number)]


@pytest.mark.full
def test_a_client_that_never_reads_delays_nobody(server, http):
    table = ApiTable(http, "hand-and-foot", [None] * 6)
    live, updates = f"ws://{LOOPBACK}:{server.port}{table.path}/live", 2_500

    async def flood():
        deaf = socket.socket()
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1_024)
        deaf.connect((LOOPBACK, server.port))
        stalled = await websockets.connect(live, sock=deaf, proxy=None)
        stalled.transport.pause_reading()
        client = Client(server.port)
        async with (
            asyncio.timeout(200),
            websockets.connect(live, additional_headers=bearer(table.tokens[0]), proxy=None) as ann,
        ):
            await ann.recv()
            for number in range(updates):
                pace = ("slow", "fast")[number % 2]
                await client.call(
                    f"{table.path}/actions", {"action": "settings", "pace": pace}, table.tokens[0]
                )
                assert json.loads(await ann.recv())["pace"] == pace
        client.close()
        stalled.transport.abort()

    asyncio.run(flood())


@pytest.mark.parametrize("kills", [3, pytest.param(12, marks=pytest.mark.full)])
def test_a_short_soak(tmp_path, kills):
    result = soak.run(tmp_path, kills=kills, tables=4, seed=1)
    assert result.faults == []
    assert result.counts["kills"] == kills and result.counts["acknowledgements"] > 8 * kills


def test_the_soak_reports_every_traceback_but_an_orphaned_workers():
    def traceback(line, error):
        return f'Traceback (most recent call last):\n  File "a.py", line 1\n    {line}\n    ^^^\n{error}\n'

    orphan = traceback("data = reduction.pickle.load(from_parent)", "EOFError: Ran out of input")
    log = (
        orphan + traceback("read()", "EOFError") + "Game night is on.\n" + traceback("play()", "KeyError: 3")
    )
    assert [fault.splitlines()[-1] for fault in soak.check_log(log)] == ["EOFError", "KeyError: 3"]


def test_the_soaks_audit_notices_a_lost_a_doubled_and_an_unsent_move():
    bid = {"number": 1, "move": "bid 1"}
    entry = {"seat": 0, "bot": False, "moves": ["bid 1"]}
    assert soak.check_game(soak.Traffic("A", [(bid, None)], [bid]), {2: entry}) == []
    assert "lost" in soak.check_game(soak.Traffic("A", [(bid, None)], [bid]), {})[0]
    assert "twice" in soak.check_game(soak.Traffic("A", [(bid, None)], [bid, bid]), {2: entry})[0]
    assert "nobody sent" in soak.check_game(soak.Traffic("A", [(bid, None)], [bid]), {2: entry, 3: entry})[0]
