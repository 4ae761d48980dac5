"""Who is asked, and what ends each wait."""

from contextlib import contextmanager

import pytest

from gamenight.play.online import requests
from gamenight.play.online import table as online
from tests.support.api_clients import NAMES, SHORT, ApiTable, Lobby


@pytest.fixture
def quick_clock(monkeypatch):
    monkeypatch.setattr(requests, "SILENCE_SECONDS", 0.3)
    monkeypatch.setattr(requests, "RECHECK_SECONDS", 0.05)


@contextmanager
def connected(table, who):
    with table.live(who) as socket:
        socket.receive_json()
        yield


def request_of(table, who):
    return table.update(who)["proposals"][-1]


def unread(table, who):
    return [notice["text"] for notice in table.update(who)["unread"]]


def test_a_bot_stands_in_for_someone_who_is_there_only_with_her_yes(client):
    table = ApiTable(client, "bid", [None] * 3)
    cy, ann, ben = ((table.turn + step) % 3 for step in range(3))
    with connected(table, cy), connected(table, ben):
        table.act(ann, "stand-in", seat=cy, level="easy")
        assert request_of(table, cy)["question"] == f"{NAMES[ann]} would like a bot to play your seat."
        assert [table.answer(who).status_code for who in (ann, ben)] == [403, 403]
        table.play(1)
        assert table.update()["proposals"] == [] and f"{NAMES[cy]} played on" in table.notices()
        table.act(ann, "stand-in", seat=cy, level="easy")
        table.answer(cy)
    assert table.update()["seats"][cy]["bot"] == "easy"
    assert f"{NAMES[ann]} let a bot stand in for {NAMES[cy]}. {NAMES[cy]} agreed." in table.notices()


def test_a_locked_phones_seat_needs_another_yes_and_comes_back_with_one_tap(client):
    table = ApiTable(client, "bid", [None] * 3)
    hand = table.state(2)["view"]["hand"]
    with connected(table, 0), connected(table, 1):
        table.act(0, "claim", seat=2)
        assert table.answer(0).status_code == 403 and table.update(0)["mine"] == [0]
        table.answer(1)
        assert table.update(0)["mine"] == [0, 2]
        client.app.state.registry.unload_idle_tables(idle_after=0)
        assert unread(table, 2) == ["Ann can now play Cy’s seat, and see its cards. Ben agreed."]
        assert table.update(2)["mine_before"] == [2] and unread(table, 1) == []
        assert table.act(2, "claim", seat=2).json()["view"]["hand"] == hand
    assert unread(table, 0) == ["Cy’s seat went back to the device that had it before."]
    assert table.update(0)["mine_before"] == []
    table.act(2, "read", notice=table.update(2)["unread"][-1]["id"])
    assert unread(table, 2) == []


def test_an_undo_that_passed_a_locked_phone_waits_for_its_owner_in_any_browser(client):
    table = ApiTable(client, "bid")
    ann, ben = table.turn, 1 - table.turn
    table.play(2)
    table.undo(ann)
    table.act(ann, "stand-in", seat=ben, level="easy")
    table.act(ann, "stand-in", seat=ben, level=None)
    assert table.state()["view"]["bids"] == [None, None]
    table.act("laptop", "claim", seat=ben)
    let, took, stopped = unread(table, "laptop")
    assert let == f"{NAMES[ann]} let a bot stand in for {NAMES[ben]}."
    assert took.startswith(f"{NAMES[ann]} took back: ") and f"1 later move by {NAMES[ben]} went too" in took
    assert stopped == f"{NAMES[ann]} stopped the bot that stood in for {NAMES[ben]}."


@pytest.mark.parametrize("in_lobby", [False, True])
def test_a_lone_player_who_is_connected_is_asked_for_their_seat(client, in_lobby):
    table, ann = (Lobby(client), "ann") if in_lobby else (ApiTable(client, "bid", [None, "easy"]), 0)
    with connected(table, ann):
        for _ in range(2):
            table.act("visitor", "claim", seat=0)
        update = table.update("visitor")
        assert update["mine"] == [] and len(update["proposals"]) == 1
        assert update["proposals"][0]["wait"] == "Asking Ann, for up to half a minute."
        assert "asking for your seat" in request_of(table, ann)["question"]
        table.answer(ann, agree=False)
        assert table.update(ann)["mine"] == [0]
        table.act("own laptop", "claim", seat=0)
        table.answer(ann)
    assert table.update("own laptop")["mine"] == [0]


def test_nobody_else_can_give_away_a_connected_seat(client):
    table = ApiTable(client, "bid")
    with connected(table, 1):
        table.act("private window", "claim", seat=1)
        assert table.answer(0).status_code == 403
    # Nor by waiting for the holder's page to refresh.
    assert table.answer(0).status_code == 403
    assert table.state("private window")["view"]["hand"] == []


def test_a_holder_who_connects_while_a_request_waits_is_the_one_asked(client):
    table = ApiTable(client, "bid")
    with connected(table, 0):
        table.act("private window", "claim", seat=1)
        with connected(table, 1):
            assert table.answer(0).status_code == 403


def test_after_the_holders_silence_a_lone_seat_moves_by_itself(client, quick_clock):
    table = ApiTable(client, "bid", [None, "easy"])
    with connected(table, 0):
        table.act("new", "claim", seat=0)
        assert table.wait_until(lambda update: update["mine"], "new")["view"]["hand"]


def test_after_the_holders_silence_another_player_can_agree(client, quick_clock):
    table = ApiTable(client, "bid")
    with connected(table, 1):
        table.act("new", "claim", seat=1)
        table.wait_until(lambda update: update["proposals"][0]["to_answer"], 0)
        table.answer(0)
    assert table.update("new")["mine"] == [1]


def test_someone_who_left_for_good_is_not_waited_for(client):
    table = ApiTable(client, "bid")
    assert table.act("new", "claim", seat=0).json()["view"]["seat"] == 0


@pytest.mark.parametrize(
    ("change", "name"), [({"action": "seat-bot", "level": "easy"}, "Robo"), ({"action": "remove-seat"}, "")]
)
def test_a_connected_person_is_asked_before_losing_their_place_in_a_lobby(client, change, name):
    lobby = Lobby(client)
    lobby.act("ben", "join", name="Ben")
    with connected(lobby, "ben"):
        assert lobby.act("ann", seat=1, **change).json()["players"][1] == "Ben"
        assert lobby.answer("ann").status_code == 403
        lobby.answer("ben", agree=False)
        lobby.act("ann", seat=1, **change)
        lobby.act("cy", "join", name="Cy")
        assert lobby.answer("ben").json()["players"][1] == name


def test_a_request_in_a_lobby_lapses_when_its_seat_moves(client):
    lobby = Lobby(client)
    lobby.act("ben", "join", name="Ben")
    with connected(lobby, "ben"):
        lobby.act("new", "claim", seat=1)
    lobby.act("ann", "swap", seat=0, other=1)
    assert "Ann changed places for Ann and Ben." in lobby.notices()
    assert lobby.update()["proposals"] == []
    assert "The request for Ben’s seat was dropped: the seats have changed." in lobby.notices()


def test_a_late_guest_takes_over_a_bot_once_a_player_agrees(client):
    table = ApiTable(client, "bid", [None, None, "easy"], SHORT["bid"])
    assert "already someone" in table.act("guest", "claim", seat=2, name="ben").json()["reason"]
    with connected(table, 1):
        table.act("rival", "claim", seat=2, name="Sam")
        table.act("guest", "claim", seat=2, name="Pat")
    assert table.state("guest")["view"]["hand"] == []
    assert table.answer(1).json()["players"] == ["Ann", "Ben", "Pat"]
    assert table.act("guest", "claim", seat=2, name="Pat").json()["view"]["hand"]
    assert table.update()["proposals"] == [] and "Sam’s request to join was dropped" in table.notices()
    assert table.act("rival", "claim", seat=2, name="Sam").json()["reason"] == "Pat has that seat now."


def test_a_lobby_is_closed_with_the_agreement_of_those_who_are_there(client):
    lobby = Lobby(client)
    for name in ("Ben", "Gone"):
        lobby.act(name, "join", name=name)
    assert lobby.act("visitor", "abandon").status_code == 403
    with connected(lobby, "Ben"):
        assert lobby.act("ann", "abandon").json()["status"] == "lobby"
        assert lobby.answer("Ben").json()["status"] == "abandoned"
    client.app.state.registry.unload_idle_tables(idle_after=0)
    assert lobby.update("ann")["closed"] and lobby.code not in client.get("/").text
    assert "has been closed" in lobby.act("ann", "start").json()["reason"]
    assert {lobby.get(tail).status_code for tail in ("/record", "/story", "/steps/1")} == {403}


ENDLESS = {"one": 1, "five": 0, "minimum": 0, "target": 100_000}


def test_anyone_can_end_a_table_of_bots(client):
    table = ApiTable(client, "farkle", ["easy", "easy"], ENDLESS)
    assert table.act("visitor", "abandon").json()["status"] == "abandoned"


def test_a_game_at_the_move_limit_ends_as_abandoned(client, monkeypatch, caplog):
    monkeypatch.setattr(online, "MOST_MOVES", 20)
    table = ApiTable(client, "farkle", ["easy", "easy"], ENDLESS)
    update = table.wait_until(lambda update: update["finished"])
    assert update["status"] == "abandoned" and "20 moves at most" in update["notices"][-1]["text"]
    assert len(table.get("/record").json()["moves"]) == 20 and not caplog.records
