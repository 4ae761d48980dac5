"""Windows hands a socket to a child, and ends one, in ways of its own."""

import socket

import psutil
import pytest

from gamenight.host.private_files import ANYWHERE
from tests.support.hosting import eventually
from tests.support.server_process import LOOPBACK, ServerProcess, request_bytes
from tests.support.tailscale.stand_in import NAME, Tailscale


@pytest.mark.parametrize("tether_too", [False, True])
def test_no_kill_leaves_a_route_to_a_free_port(tmp_path, monkeypatch, tether_too):
    (tailscale := Tailscale(tmp_path)).install()
    monkeypatch.setenv("GAMENIGHT_TAILSCALE", str(tailscale.path))
    (data := tmp_path / "data").mkdir()
    (data / ANYWHERE).touch()
    with ServerProcess(data) as server:
        [port], [command] = eventually(lambda: tailscale.routes).values(), tailscale.sessions
        with socket.create_connection((LOOPBACK, port)) as connection:
            connection.sendall(request_bytes(port, "/"))
            assert connection.recv(12) == b"HTTP/1.1 401"
        if tether_too:
            psutil.Process(int(command)).parent().parent().kill()
        server.kill()
    if tether_too:
        assert list(tailscale.routes.values()) == [port]
        with pytest.raises(OSError):
            socket.create_server((LOOPBACK, port))
    else:
        eventually(lambda: not tailscale.routes)
    with ServerProcess(data):
        eventually(lambda: list(tailscale.routes) == [f"{NAME}:443"] and command not in tailscale.sessions)
    eventually(lambda: not tailscale.routes)
