"""A table that cannot be replayed is set aside, and nothing about that is stored."""

from dataclasses import replace

import pytest
from sqlalchemy import text

from gamenight.engine.registry import GAMES
from gamenight.play.stored import read_entries, read_table
from tests.support.api_clients import SHORT, ApiTable


def unload(client):
    while len(client.app.state.registry):
        client.app.state.registry.unload_idle_tables(idle_after=0)


def as_stored(database, code):
    with database.reading() as connection:
        return read_table(connection, code), read_entries(connection, code)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = 'x' WHERE code = :code AND number = 2",
        "UPDATE entries SET body = replace(body, 'bid 0', 'bid 77') WHERE code = :code",
        "DELETE FROM entries WHERE code = :code AND number = 2",
        "UPDATE tables SET setup = '[' WHERE code = :code",
        "UPDATE tables SET rules = '[1]' WHERE code = :code",
        "UPDATE tables SET game = 'chess' WHERE code = :code",
    ],
)
def test_a_damaged_table_is_set_aside_while_the_rest_work(client, database, damage):
    broken, sound = ApiTable(client, "bid"), ApiTable(client, "bid", rules=SHORT["bid"])
    broken.play(3)
    unload(client)
    with database.writing() as connection:
        connection.execute(text(damage), {"code": broken.code})
    before = as_stored(database, broken.code)
    assert client.get("/").status_code == 200
    assert broken.get().status_code == 410 and "set aside" in broken.state()["reason"]
    assert sound.play()["finished"]
    assert as_stored(database, broken.code) == before


@pytest.mark.parametrize("bug", [TypeError, ValueError, AttributeError])
def test_a_table_opens_again_once_the_bug_is_fixed(client, monkeypatch, bug):
    def parse(_):
        raise bug

    table = ApiTable(client, "bid")
    before = table.play(3)
    unload(client)
    with monkeypatch.context() as buggy:
        buggy.setitem(GAMES, "bid", replace(GAMES["bid"], parse=parse))
        assert table.get().status_code == 410 and "Damaged" in client.get("/").text
    assert table.state() == before and "Damaged" not in client.get("/").text


def test_each_game_has_its_own_rules_version(client, monkeypatch):
    old_bid, farkle = ApiTable(client, "bid"), ApiTable(client, "farkle")
    monkeypatch.setitem(GAMES, "bid", replace(GAMES["bid"], rules_version=2))
    new_bid = ApiTable(client, "bid")
    unload(client)
    assert "version 1 of the Bid rules" in old_bid.state()["reason"]
    assert farkle.get().is_success and new_bid.get().is_success
