"""Accepting again after an error. tests/platforms/windows tries it in Windows' own loop."""

import asyncio
import socket

import pytest

from gamenight.host.listener import next_connection


def test_accepting_goes_on_after_errors_and_a_lasting_one_is_logged_once(caplog):
    outcomes = [ConnectionResetError(), *[OSError("No sockets are left")] * 3, "Ann's phone"]

    async def accept(listener):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(next_connection(accept, listener)) == "Ann's phone"
    assert caplog.messages == ["A connection could not be accepted: No sockets are left"]


def test_accepting_ends_with_the_listener():
    async def accept(listener):
        listener.close()
        raise ConnectionAbortedError

    with pytest.raises(ConnectionAbortedError):
        asyncio.run(asyncio.wait_for(next_connection(accept, socket.socket()), 10))
