"""A stand-in for Tailscale: its program, and an HTTPS proxy on loopback in place of its relays."""

import asyncio
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from threading import Thread

from tests.support.server_process import LOOPBACK
from tests.support.tailscale import program

NAME = "den.tail1234.test"
PUBLIC = f"https://{NAME}"
VISITOR = "203.0.113.7"
_READY = {
    "daemon": True,
    "backend": "Running",
    "name": NAME,
    "online": True,
    "approved": True,
    "admin": True,
    "operator": True,
    "shields": False,
    "own": None,  # the host's own routes
}


class Tailscale:
    def __init__(self, root):
        self.folder = root / "tailscale"
        self.path = self.folder / ("tailscale.cmd" if sys.platform == "win32" else "tailscale")
        (self.folder / "sessions").mkdir(parents=True)
        (self.folder / "calls.txt").touch()
        program.write(self.folder / "state.json", _READY)

    def install(self):
        words = [sys.executable, "-P", program.__file__, str(self.folder)]
        if sys.platform == "win32":
            self.path.write_text(f"@{subprocess.list2cmdline(words)} %*\n")
        else:
            self.path.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        self.path.chmod(0o700)

    def set(self, **changes):
        program.write(self.folder / "state.json", program.state_in(self.folder) | changes)

    def reset(self):
        """As `tailscale funnel reset` does."""
        for session in self.folder.glob("sessions/*.json"):
            session.unlink()

    @property
    def calls(self):
        return (self.folder / "calls.txt").read_text().splitlines()

    @property
    def sessions(self):
        return program.sessions_in(self.folder)

    @property
    def routes(self):
        """The loopback port that each public "name:port" leads to."""
        return {
            place: int(server["Handlers"]["/"]["Proxy"].rpartition(":")[2])
            for session in self.sessions.values()
            for place, server in session["Web"].items()
        }

    async def _relay(self, tls, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            place = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
            if port := self.routes.get(place):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(tls)
                head = _forwarded(await reader.readuntil(b"\r\n\r\n"))
                from_server, to_server = await asyncio.open_connection(LOOPBACK, port)
                to_server.write(head)
                await asyncio.gather(_pipe(reader, to_server), _pipe(from_server, writer))
        writer.close()

    @contextmanager
    def relaying(self):
        """Yields the address to give a client as its proxy. It leads only where an open route does."""
        files = self.folder / "certificate.pem", self.folder / "key.pem"
        request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME}"
        subprocess.run(
            ["openssl", *request.split(), "-out", files[0], "-keyout", files[1]],
            check=True,
            capture_output=True,
        )
        (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(*files)
        loop = asyncio.new_event_loop()
        (thread := Thread(target=loop.run_forever, daemon=True)).start()
        starting = asyncio.start_server(lambda *streams: self._relay(tls, *streams), LOOPBACK, 0)
        server = asyncio.run_coroutine_threadsafe(starting, loop).result()
        try:
            yield f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
        finally:
            loop.call_soon_threadsafe(server.close)
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


def _forwarded(head):
    """Tailscale's headers. A connection carries one request, so that every request gets them."""
    added = [f"X-Forwarded-For: {VISITOR}", "X-Forwarded-Proto: https", "Tailscale-Funnel-Request: ?1"]
    if b"upgrade: websocket" not in head.lower():
        head = re.sub(rb"(?im)^connection:.*\n", b"", head)
        added.append("Connection: close")
    return re.sub(rb"(?im)^x-forwarded-.*\n", b"", head)[:-2] + "\r\n".join([*added, "", ""]).encode()


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
    writer.close()
