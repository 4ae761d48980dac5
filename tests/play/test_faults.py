import asyncio
import logging
import time
from dataclasses import replace

import pytest
from sqlalchemy import event

from gamenight.engine.bots import Advice
from gamenight.games.farkle import bots as farkle_bots
from gamenight.games.farkle.rules.notation import Stakes
from gamenight.play.listeners import BACKLOG, Listeners
from tests.support.api_clients import SHORT, ApiTable


def test_a_read_only_disk_refuses_the_move_and_play_resumes(client, database):
    table, read_only = ApiTable(client, "bid"), True
    before = table.state(table.turn)

    @event.listens_for(database._writer, "checkout")
    def protect(connection, *_):
        connection.execute(f"PRAGMA query_only = {read_only}")

    refusal = table.move(table.turn, "bid 1")
    assert refusal.status_code == 503 and "is read-only" in refusal.json()["reason"]
    assert table.state(table.turn) == before
    read_only = False
    assert table.move(table.turn, "bid 1").json()["number"] == before["number"] + 1


def test_a_full_disk_is_named_and_play_resumes(client, database):
    table, most_pages = ApiTable(client, "hand-and-foot"), 1

    @event.listens_for(database._writer, "checkout")
    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages}")

    body = {"game": "hand-and-foot", "seats": [{"name": "Ann"}, {"name": "Ben"}]}
    refusal = next(made for _ in range(50) if (made := client.post("/api/tables", json=body)).is_error)
    assert refusal.status_code == 503 and "is full" in refusal.json()["reason"]
    most_pages = 1_000_000
    assert client.post("/api/tables", json=body).is_success and table.move(table.turn, "draw").is_success


def test_idle_tables_leave_memory_and_come_back_whole(client):
    idle, watched, registry = ApiTable(client, "bid"), ApiTable(client, "bid"), client.app.state.registry
    idle.move(idle.turn, "bid 1")
    before = idle.state(0)
    with watched.live() as socket:
        socket.receive_json()
        registry.unload_idle_tables()
        assert len(registry) == 2
        registry.unload_idle_tables(idle_after=0)
        assert len(registry) == 1
    assert idle.state(0) == before


def crash(*_):
    raise RuntimeError("a bug in the bot")


def overrun(*_):
    time.sleep(0.05)
    return Advice(Stakes(), "")


@pytest.mark.parametrize(
    "advise", [crash, overrun, lambda *_: Advice(Stakes(), "")], ids=["fails", "overruns", "illegal"]
)
def test_a_faulty_bot_makes_a_legal_move_all_the_same(client, services, monkeypatch, caplog, advise):
    monkeypatch.setattr(farkle_bots, "BOTS", replace(farkle_bots.BOTS, advise=advise))
    if advise is overrun:
        monkeypatch.setattr("gamenight.bots.pool.MOVE_TIMEOUT", 0.001)
    with caplog.at_level(logging.WARNING):
        table = ApiTable(client, "farkle", ["medium", "easy"], SHORT["farkle"] | {"high_stakes": False})
        assert table.wait_for_person()["winners"]
    assert {crash: "failed", overrun: "too long"}.get(advise, "illegal") in caplog.text


def test_a_stalled_listener_keeps_only_the_latest_updates():
    async def listen():
        listeners = Listeners()
        stalled = listeners.add(None, seated=False)
        for number in range(100):
            listeners.tell(lambda key, number=number: str(number))
        stalled.send_heartbeat("{}")
        return [await stalled.next_update() for _ in range(BACKLOG)]

    assert asyncio.run(listen()) == [str(number) for number in range(100 - BACKLOG, 100)]
