import pytest
from starlette.websockets import WebSocketDisconnect

from gamenight.play import connections, listeners, registry
from gamenight.play.online import table as online
from gamenight.web.site import Site
from tests.support.api_clients import ApiTable
from tests.support.serving import client_of

NEW_TABLE = {"game": "farkle", "seats": [{"name": "Ann"}, {"name": "Ben"}]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://testserver:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_origins_are_refused(client, headers):
    table = ApiTable(client, "farkle")
    assert client.post("/api/tables", json=NEW_TABLE, headers=headers).status_code == 403
    assert client.get(table.path, headers=headers).status_code == 403
    assert client.post(f"{table.path}/live", json={"page": "a"}, headers=headers).status_code == 403
    assert (
        client.post("/play/bid", data={"name": "Ann", "rules": "standard"}, headers=headers).status_code
        == 403
    )
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(f"{table.path}/live", headers=headers):
        pass


def test_our_own_origin_and_links_from_elsewhere_are_welcome(client):
    assert (
        client.post("/api/tables", json=NEW_TABLE, headers={"Origin": "http://testserver"}).status_code == 201
    )
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_pages_have_a_strict_policy_and_a_cookie_that_scripts_cannot_read(client):
    headers = client.get("/").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    attributes = set(headers["set-cookie"].lower().split("; ")[1:])
    assert attributes == {"httponly", "samesite=lax", "path=/", "max-age=34560000"}
    assert client.get("/").headers["set-cookie"] == headers["set-cookie"]
    assert client.get("/", headers={"Host": "a; script-src *"}).status_code == 400


@pytest.mark.parametrize("content", [b" " * 64_001, iter([b" " * 40_000] * 2)], ids=["declared", "chunked"])
def test_a_large_request_is_refused(client, content):
    refusal = client.post("/api/tables", content=content)
    assert refusal.status_code == 413 and "64 KB" in refusal.json()["reason"]


def test_deep_nesting_is_refused(client):
    assert client.post("/api/tables", content=b'{"rules":' + b"[" * 30_000).status_code == 422


def test_the_limit_on_tables(client, monkeypatch):
    monkeypatch.setattr(registry, "MOST_TABLES", 2)
    answers = [client.post("/api/tables", json=NEW_TABLE) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


def test_the_limit_on_moves(client, monkeypatch):
    table = ApiTable(client, "bid")
    monkeypatch.setattr(online, "MOST_MOVES", 1)
    assert "moves at most" in table.move(table.turn, "bid 0").json()["reason"]


def test_the_limits_on_connections_keep_room_for_players(client, monkeypatch):
    table = ApiTable(client, "farkle")
    monkeypatch.setattr(listeners, "MOST_AT_A_TABLE", 2)
    with table.live() as spectator:
        spectator.receive_json()
        assert "Too many screens are watching" in table.update()["reason"]
        assert table.update(0)["mine"] == [0]
        monkeypatch.setattr(connections, "MOST_CONNECTIONS", 1)
        assert "Too many screens are connected" in table.update(0)["reason"]


def test_a_page_opened_as_localhost_shows_phones_the_home_networks_address(services):
    with client_of(services, Site(lan_url="http://den.test:8000"), base_url="http://localhost") as client:
        code = ApiTable(client, "farkle").code
        assert f'data-link="http://den.test:8000/t/{code}#key=' in client.get(f"/t/{code}").text
