"""A new table starts from the seats and bots of the browser's last game."""

from random import Random

import pytest

from gamenight.bots.pool import BotPool
from gamenight.storage.database import Database
from tests.support.api_clients import Lobby, bearer
from tests.support.browser.playing import save_rules
from tests.support.serving import client_of, services_in


@pytest.fixture(autouse=True)
def idle_bots(monkeypatch):
    monkeypatch.setattr(BotPool, "prepare", lambda *_: None)
    monkeypatch.setattr("gamenight.play.broadcast.wake_bots", lambda table: None)


def seats(lobby):
    return [seat["bot"] or seat["name"] for seat in lobby.update()["seats"]]


def play(client, *others, game="hand-and-foot", rules="house"):
    """Ann starts a game. Each of the others is a level or a person's name."""
    lobby = Lobby(client, game, rules)
    for seat, other in enumerate(others, 1):
        if seat == len(seats(lobby)):
            lobby.act("ann", "add-seat")
        if other.islower():
            lobby.act("ann", "seat-bot", seat=seat, level=other)
        else:
            lobby.act(other, "join", name=other)
    assert seats(lobby) == ["Ann", *others] and lobby.act("ann", "start").is_success


def opened(client, token, game="hand-and-foot", **form):
    made = client.post(f"/play/{game}", data={"name": "Me", "rules": "house"} | form, headers=bearer(token))
    with client.websocket_connect(f"/api/tables/{made.url.path.removeprefix('/t/')}/live") as socket:
        return [seat["bot"] or seat["name"] for seat in socket.receive_json()["seats"]]


def test_the_last_bots_come_back_after_a_restart(tmp_path):
    def server():
        return client_of(services_in(Database(tmp_path), Random(1)))

    with server() as client:
        play(client, "easy", "expert", "easy", "medium")
    with server() as client:
        assert opened(client, "ann") == ["Me", "easy", "expert", "easy", "medium"]
        assert opened(client, "someone else") == ["Me", "", "", ""]
        assert opened(client, "ann", "bid", rules="standard") == ["Me", "", "", ""]


def test_lessons_and_tables_that_never_started_are_not_remembered(client):
    play(client, "expert", "expert", "expert")
    assert opened(client, "ann", learn="true") == ["Me", "easy", "easy", "easy"]
    Lobby(client).act("ann", "seat-bot", seat=1, level="medium")
    assert opened(client, "ann") == ["Me", "expert", "expert", "expert"]


def test_partners_get_their_seats_again_whoever_sets_the_table_up(client):
    play(client, "easy", "Ben", "expert")
    assert opened(client, "Ben") == ["Me", "expert", "", "easy"]
    lobby = Lobby(client)
    lobby.act("Ben", "join", name="Ben")
    assert seats(lobby) == ["Ann", "easy", "Ben", "expert"]


def test_a_remembered_bot_gives_way_before_the_table_grows_and_a_chosen_one_does_not(client):
    play(client, "easy", "easy", "easy")
    lobby = Lobby(client)
    lobby.act("ann", "seat-bot", seat=2, level="expert")
    for name in ("Dot", "Cy"):  # Dot is also the last bot's name
        lobby.act(name, "join", name=name)
    assert seats(lobby) == ["Ann", "Dot", "expert", "Cy"]
    lobby.act("Ed", "join", name="Ed")
    assert seats(lobby) == ["Ann", "Dot", "expert", "Cy", "Ed"]


def test_rules_that_cannot_seat_the_last_table_get_the_usual_one(client, database):
    play(client, *["easy"] * 5, game="bid", rules="standard")
    save_rules(database, "bid", {"max_cards": 13})
    assert opened(client, "ann", "bid", rules="1") == ["Me", "", "", ""]


def test_a_lobby_with_only_bots_left_is_not_offered(client):
    play(client, "easy", "easy", "easy")
    lobby = Lobby(client)
    lobby.act("ann", "remove-seat", seat=0)
    assert f"/t/{lobby.code}" not in client.get("/").text
