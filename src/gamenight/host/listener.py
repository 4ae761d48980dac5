"""The server's listening socket and its event loop.

On Windows, asyncio's own loop closes the listener if a connection drops while it is being accepted
(CPython issue 93821), and no phone can connect again. Its selector loop is no way out, since select() takes
only 512 sockets there. So the server keeps the proactor loop, and mends how it accepts.
"""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from gamenight.engine.errors import Refused


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use. If gamenight is not running already, try --port {port + 1}."
            ) from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, a small update can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


log = logging.getLogger(__name__)
T = TypeVar("T")

# For uvicorn's `loop` setting.
EVENT_LOOP = f"{__name__}:windows_loop" if sys.platform == "win32" else "auto"
# A lasting fault, such as having no sockets left, must not spin.
RETRY_AFTER = 0.01  # seconds
# ERROR_NETNAME_DELETED, which Python does not count as a ConnectionError.
_CONNECTION_GONE = 64


def _was_dropped(error: BaseException | None) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _CONNECTION_GONE


async def next_connection(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Fails only once the listener is closed."""
    warned = False
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if not warned and not _was_dropped(error):
                log.warning("A connection could not be accepted: %s", error)
                warned = True
        await asyncio.sleep(RETRY_AFTER)


def _log_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The proactor loop would print a traceback for each phone that drops its connection."""
    if not _was_dropped(context.get("exception")):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(super().accept, listener))

    def windows_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_log_unless_dropped)
        return loop
