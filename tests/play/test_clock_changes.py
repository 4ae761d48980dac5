"""Spans stay right when the clocks change, and a clock that was set wrong locks nobody out."""

import asyncio
from datetime import timedelta

import pytest

from gamenight.play import registry as registry_module
from gamenight.play.registry import Registry
from tests.support.api_clients import ApiTable, Pad, bearer
from tests.support.clocks import FALL_BACK, SPRING_FORWARD

MINUTE, HOUR, YEAR = timedelta(minutes=1), timedelta(hours=1), timedelta(days=365)
CHANGES = pytest.mark.parametrize("change", [SPRING_FORWARD, FALL_BACK], ids=["spring", "fall"])


def reloaded(services, code):
    return asyncio.run(Registry(services).table(code))


@CHANGES
@pytest.mark.parametrize("minutes", [6, 61])
def test_idle_time_is_the_time_that_passed(wall_clock, client, services, change, minutes):
    wall_clock.now = change - 3 * MINUTE
    code = ApiTable(client, "bid").code
    wall_clock.now += minutes * MINUTE
    in_memory = client.portal.call(client.app.state.registry.table, code)
    assert in_memory.idle_for == reloaded(services, code).idle_for == minutes * MINUTE
    restarted = Registry(services)
    asyncio.run(restarted.load_recent_tables())
    assert len(restarted) == (minutes < 60)


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
def test_idle_time_counts_from_the_next_move_after_a_jump(wall_clock, client, services, jump):
    table = ApiTable(client, "bid")
    wall_clock.now += jump
    assert reloaded(services, table.code).idle_for > HOUR
    table.move(table.turn, "bid 1")
    wall_clock.now += 6 * MINUTE
    assert reloaded(services, table.code).idle_for == 6 * MINUTE


@CHANGES
@pytest.mark.parametrize(("wait", "counts"), [(23.5 * HOUR, True), (24.5 * HOUR, False), (-YEAR, False)])
def test_a_lobby_is_listed_and_counts_for_a_day(wall_clock, client, monkeypatch, change, wait, counts):
    monkeypatch.setattr(registry_module, "MOST_TABLES", 1)
    wall_clock.now = change - HOUR
    lobby = client.post("/play/bid", data={"name": "Ann", "rules": "standard"}, headers=bearer("ann"))
    wall_clock.now += wait
    assert (lobby.url.path in client.get("/").text) == counts
    pad = client.post("/api/pads", json={"game": "bid", "players": ["Ann", "Ben"]})
    assert pad.status_code == (429 if counts else 201)


@pytest.mark.parametrize("wait", [6 * MINUTE, -YEAR])
def test_the_table_played_last_is_listed_first(wall_clock, client, wait):
    wall_clock.now = FALL_BACK - 3 * MINUTE
    earlier = Pad(client, "bid")
    wall_clock.now += wait
    later, home = Pad(client, "bid"), client.get("/").text
    assert home.index(f"/t/{later.code}") < home.index(f"/t/{earlier.code}")
    assert f"/score-again/{later.code}" in client.get("/score/bid").text


def test_dates_that_people_read_are_local(wall_clock, client):
    wall_clock.now = SPRING_FORWARD - 4 * HOUR
    table = ApiTable(client, "farkle")
    assert "Mar 7, 2026" in client.get("/").text
    assert table.get("/record").json()["played"] == "2026-03-07T22:00:00"
