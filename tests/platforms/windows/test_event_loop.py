"""The server's loop beside Windows' own, each with real sockets."""

import asyncio
import gc
import socket

import pytest
import uvicorn

from gamenight.host.listener import EVENT_LOOP
from gamenight.play.connections import MOST_CONNECTIONS
from tests.support.server_process import LOOPBACK

servers_loop = uvicorn.Config("unused:app", loop=EVENT_LOOP, log_config=None).get_loop_factory()


class Dropped(socket.socket):
    """A connection that is gone by the time it is accepted. Wine does not report that, so this does."""

    def getpeername(self):
        self.close()
        raise OSError(22, "The specified network name is no longer available", None, 64)


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hello\n")


async def greeted(server):
    reader, writer = await asyncio.open_connection(*server)
    assert await reader.readline() == b"hello\n"
    return writer


async def connect_after_a_dropped_connection():
    loop = asyncio.get_running_loop()
    usual, first = loop._proactor._get_accept_socket, [Dropped()]
    loop._proactor._get_accept_socket = lambda family: first.pop() if first else usual(family)
    async with await loop.create_server(Greeter, LOOPBACK, 0) as server:
        address = server.sockets[0].getsockname()
        with pytest.raises((AssertionError, OSError)):
            await greeted(address)
        (await greeted(address)).close()


def run(loop, work):
    with asyncio.Runner(loop_factory=loop) as runner:
        runner.run(asyncio.wait_for(work, 300))


def test_a_dropped_connection_stops_no_other_and_prints_nothing(caplog):
    run(servers_loop, connect_after_a_dropped_connection())
    gc.collect()  # a task's error is logged when the task is freed
    assert caplog.messages == []


def test_pythons_own_loop_still_needs_mending(caplog):
    with pytest.raises(OSError):
        run(asyncio.ProactorEventLoop, connect_after_a_dropped_connection())
    gc.collect()
    assert "Accept failed on a socket" in caplog.text


def test_the_loop_holds_as_many_connections_as_the_server_allows():
    async def crowd():
        async with await asyncio.get_running_loop().create_server(Greeter, LOOPBACK, 0) as server:
            address = server.sockets[0].getsockname()
            writers = [await greeted(address) for _ in range(MOST_CONNECTIONS)]
            assert not any(writer.is_closing() for writer in writers)
            for writer in writers:
                writer.close()

    run(servers_loop, crowd())
