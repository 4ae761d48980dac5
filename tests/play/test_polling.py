import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from gamenight.play import connections, listeners
from gamenight.play import connections as polls
from tests.support.api_clients import ApiTable, Pad
from tests.support.server_process import request_bytes
from tests.support.serving import serving


@pytest.fixture(autouse=True)
def polls_wait_for_good(monkeypatch):
    monkeypatch.setattr(polls, "HOLD", 3_600)
    monkeypatch.setattr(polls, "BETWEEN_REQUESTS", 3_600)


def is_present(table, seat):
    return table.update()["seats"][seat]["present"]


def held_poll(port, table, seat):
    """A connection whose poll the server is holding. The poll that it replaced shows that it has arrived."""
    table.poll(seat)
    one, other = (socket.create_connection(("127.0.0.1", port), timeout=20) for _ in range(2))
    for connection in (one, other):
        connection.sendall(request_bytes(port, f"{table.path}/live", {"page": "one"}, table.tokens[seat]))
    with one:
        assert answer_on(one) == []
    return other


def answer_on(connection):
    received = b""
    while not received.endswith(b"]"):
        received += (more := connection.recv(65_536))
        assert more, received
    return json.loads(received.partition(b"\r\n\r\n")[2])


def test_a_poll_is_sent_just_what_a_socket_is(client):
    table = ApiTable(client, "bid")
    for who in (0, 1, None):
        assert table.poll(who).json() == [table.update(who)]
    assert table.poll(0, "?screen").json() == [table.update()]
    assert table.poll(0, afresh=True).json()[-1] == table.update(0) != table.update()
    pad = ApiTable.at(client, "farkle", Pad(client, "farkle").code)
    assert pad.poll().json() == [pad.update()]


def test_a_poll_waits_for_news_and_misses_none_between_requests(client):
    table = ApiTable(client, "bid")
    (first,) = table.poll().json()
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(table.poll)
        time.sleep(0.1)
        assert not waiting.done()
        table.move(table.turn, "bid 0")
        assert [update["number"] for update in waiting.result().json()] == [first["number"] + 1]
    table.undo(first["turn"])
    table.move(table.turn, "bid 0")
    assert [update["number"] - first["number"] for update in table.poll().json()] == [2, 3]


def test_a_page_is_present_between_polls_until_it_stops_asking(client, monkeypatch):
    table = ApiTable(client, "farkle")
    table.poll(0)
    assert is_present(table, 0) and not is_present(table, 1)
    monkeypatch.setattr(polls, "HOLD", 0)
    monkeypatch.setattr(polls, "BETWEEN_REQUESTS", 0)
    assert table.poll(0).json() == []
    table.wait_until(lambda now: not now["seats"][0]["present"])
    assert table.poll(0).json()[0]["seats"][0]["present"]


def test_polls_and_sockets_share_the_limits(client, monkeypatch):
    table = ApiTable(client, "farkle")
    monkeypatch.setattr(listeners, "MOST_AT_A_TABLE", 2)
    assert [table.poll(afresh=True).status_code for _ in range(3)] == [200] * 3
    assert "Too many screens are watching" in table.poll(page="two").json()["reason"]
    assert "Too many screens are watching" in table.update()["reason"]
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 1)
    assert "Too many screens are connected" in table.poll(0).json()["reason"]
    assert table.poll(page="x" * 65).status_code == 422


def test_hanging_up_leaves_the_table_and_stopping_the_server_answers_every_poll(services, monkeypatch):
    monkeypatch.setattr(polls, "AFTER_HANGING_UP", 0)
    with serving(services) as port, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as api:
        table = ApiTable(api, "farkle")
        held_poll(port, table, 0).close()
        while table.poll().json()[-1]["seats"][0]["present"]:
            pass
        held = held_poll(port, table, 1)
    with held:
        assert answer_on(held) == []
