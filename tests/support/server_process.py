"""A real server in a process of its own, on loopback, and a small client for it."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import psutil

from gamenight.host.private_files import keep_door
from gamenight.web.door import Door

LOOPBACK = "127.0.0.1"
GAMENIGHT = (sys.executable, "-m", "gamenight")


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def request_bytes(port: int, path: str, body: object = None, token: str | None = None) -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", f"Host: {LOOPBACK}:{port}"]
    lines += [f"Content-Length: {len(content)}", *([f"Authorization: Bearer {token}"] if token else [])]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Client:
    """One kept-alive connection. A full HTTP library would cost more than the server being measured."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, path: str, body: object = None, token: str | None = None) -> tuple[int, Any]:
        """The status and the JSON answer. Raises OSError if the server is not there, or goes."""
        try:
            if self._streams is None or self._streams[0].at_eof():
                self.close()
                self._streams = await asyncio.open_connection(LOOPBACK, self.port)
            reader, writer = self._streams
            writer.write(request_bytes(self.port, path, body, token))
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            content = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        except (OSError, asyncio.IncompleteReadError) as error:
            self.close()
            raise ConnectionError from error
        return int(head.split()[1]), json.loads(content) if b"application/json" in head else content

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class ServerProcess:
    def __init__(self, data: Path, *flags: str, command: tuple[str, ...] = GAMENIGHT, **popen: Any) -> None:
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.data, self.log = data, data.with_suffix(".log")
        self._command = [*command, "--host", LOOPBACK, "--port", str(self.port), "--data", str(data), *flags]
        # A variable and not the flag, which an earlier release would refuse.
        self._popen = popen | {"env": {"GAMENIGHT_NO_BROWSER": "1", **popen.get("env", os.environ)}}

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._popen)

    def wait_until_up(self) -> None:
        for _ in range(6_000):
            if self.process.poll() is not None:
                break
            try:
                with socket.create_connection((LOOPBACK, self.port), timeout=60) as connection:
                    connection.sendall(request_bytes(self.port, "/"))
                    if connection.recv(12):
                        return
            except OSError:
                time.sleep(0.01)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text(encoding='utf-8')}")

    @property
    def door(self) -> Door:
        return keep_door(self.data, None, Door())

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def megabytes(self) -> float:
        """Resident memory, with its workers'."""
        server = psutil.Process(self.process.pid)
        return float(sum(process.memory_info().rss for process in [server, *server.children(True)]) / 1e6)

    def __enter__(self) -> "ServerProcess":
        self.start()
        self.wait_until_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()
