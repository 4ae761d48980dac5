import platform
import threading
from contextlib import contextmanager

import pytest
import wakepy

from gamenight import clock
from gamenight.host.flags import Flags
from gamenight.host.game_server import PLAYED_WITHIN, GameServer
from gamenight.host.watch import KeepAwake, watching
from gamenight.play.stored import update_table
from tests.support.api_clients import ApiTable, Pad
from tests.support.hosting import eventually


@pytest.fixture
def holds(monkeypatch):
    """The threads that are keeping the computer awake."""
    threads = []

    @contextmanager
    def running(on_fail):
        threads.append(threading.current_thread())
        yield
        threads.remove(threading.current_thread())

    for mode in ("running", "presenting"):
        monkeypatch.setattr(wakepy.keep, mode, running)
    return threads


def test_it_holds_only_while_a_game_is_being_played(client, services, holds, tmp_path, monkeypatch):
    def change(code, **columns):
        with services.database.writing() as connection:
            update_table(connection, code, **columns)

    server = GameServer(Flags("127.0.0.1", 0, tmp_path), tmp_path)
    server.services = services
    with watching(server, every=0.01):
        assert server.games_being_played() == 0 and not holds
        pad = Pad(client, "farkle")
        assert [thread.name for thread in eventually(lambda: holds)] == ["watch"]
        later = clock.timestamp() + PLAYED_WITHIN.total_seconds() + 1
        monkeypatch.setattr(clock, "time", lambda: later)
        eventually(lambda: not holds)
        assert pad.add(join="Cy", before=1).is_success
        eventually(lambda: holds)
        for status in ("finished", "aside", "lobby"):
            change(pad.code, status=status)
            assert server.games_being_played() == 0
        eventually(lambda: not holds)
        ApiTable(client, "bid")
        eventually(lambda: holds)
    assert not holds


def test_wakepy_is_entered_once_and_left(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    awake = KeepAwake()
    for wanted in (True, True, False, False):
        awake.set(wanted)
        assert [mode.active for mode in wakepy.global_modes()] == [True] * wanted


@pytest.mark.parametrize(
    ("system", "mode"),
    [("Windows", "keep.presenting"), ("Darwin", "keep.running"), ("Linux", "keep.running")],
)
def test_only_windows_has_its_screen_kept_on_against_modern_standby(monkeypatch, system, mode):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(platform, "system", lambda: system)
    awake = KeepAwake()
    awake.set(True)
    held = [held.name for held in wakepy.global_modes()]
    awake.set(False)
    assert held == [mode]


def test_a_computer_that_cannot_be_kept_awake_carries_on_quietly(monkeypatch, caplog, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    awake = KeepAwake()
    awake.set(True)
    awake.set(False)
    monkeypatch.setattr(wakepy.keep, "running", None)
    awake.set(True)
    awake.set(False)
    assert not caplog.records and not recwarn.list
