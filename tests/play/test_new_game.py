"""A game's page: a table with the seats of the browser's last one, or a game against the computer."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from gamenight.bots.pool import BotPool
from gamenight.engine.registry import GAMES
from gamenight.storage.database import Database
from tests.support.api_clients import ApiTable, Lobby, bearer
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


def against_computer(client, game="farkle", level="easy", name="Ann"):
    form = {"name": name, "rules": next(iter(GAMES[game].presets)), "computer": level}
    return client.post(f"/play/{game}", data=form, headers=bearer("ann"))


def table_at(client, answer, game="farkle"):
    return ApiTable.at(client, game, answer.url.path.removeprefix("/t/"), ["ann"])


@pytest.mark.parametrize("game", GAMES)
def test_a_game_against_the_computer_starts_at_once(client, game):
    update = table_at(client, against_computer(client, game, "expert"), game).update(0)
    assert update["status"] == "playing" and update["mine"] == [0]
    assert [seat["bot"] for seat in update["seats"]] == [None] + ["expert"] * (GAMES[game].usual_players - 1)


def test_a_second_tap_gives_the_same_game_until_a_move_is_made(client, monkeypatch):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: against_computer(client, "hand-and-foot"), range(2))
    assert first.url == second.url != against_computer(client, "hand-and-foot", "medium").url
    monkeypatch.setattr("gamenight.play.online.log.Log.has_persons_move", lambda self: True)
    assert against_computer(client, "hand-and-foot").url != first.url


def test_playing_the_computer_again_needs_no_lobby(client):
    table = table_at(client, against_computer(client))
    table.act(0, "abandon")
    again = ApiTable.at(client, "farkle", table.post("/rematch", 0).json()["code"], ["ann"])
    assert again.code != table.code and again.state()["status"] == "playing"


def test_the_computer_needs_a_name_and_a_real_level(client):
    assert "A name cannot be empty" in against_computer(client, name=" ").text
    refused = against_computer(client, level="hardest")
    assert refused.status_code == 422 and "expert" in refused.text
