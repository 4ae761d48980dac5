from functools import partial
from unittest.mock import patch

import pytest

from gamenight import Record
from gamenight.history.history import history_in
from gamenight.imports.record_import import import_record
from tests.support.api_clients import SHORT, ApiTable, Lobby
from tests.support.plain_moves import plain_move


@pytest.fixture
def lobby(client):
    return Lobby(client)


def test_people_join_arrange_partners_and_bots_fill_the_rest(lobby):
    assert lobby.act("ben", "swap", seat=0, other=1).status_code == 403
    lobby.act("ben", "join", name="Ben")
    lobby.act("ben", "join", name="Ben")
    assert "already someone" in lobby.act("other", "join", name="BEN").json()["reason"]
    lobby.act("ben", "swap", seat=1, other=2)
    lobby.act("ben", "seat-bot", seat=3, level="easy")
    assert lobby.act("ben", "start").json()["players"] == ["Ann", "Sprocket", "Ben", "Robo"]
    update = lobby.update("ben")
    assert [seat["bot"] for seat in update["seats"]] == [None, "medium", None, "easy"]
    assert update["mine"] == [2] and update["sides"] == [[0, 2], [1, 3]]
    assert lobby.act("late", "join", name="Cy").status_code == 409


def test_a_lobby_grows_to_the_games_limit_and_then_a_person_replaces_a_bot(lobby):
    lobby.act("ann", "seat-bot", seat=1, level="easy")
    for name in "BCDEFGH":
        assert lobby.act(name, "join", name=name).status_code == 200
    assert lobby.state()["players"] == ["Ann", "H", "B", "C", "D", "E", "F", "G"]
    assert "2 to 8 players" in lobby.act("I", "join", name="I").json()["reason"]


def test_the_game_does_not_need_its_creator(lobby):
    lobby.act("ben", "join", name="Ben")
    lobby.act("ben", "remove-seat", seat=0)
    lobby.act("ben", "remove-seat", seat=0)
    assert lobby.act("ben", "start").json()["players"] == ["Ben", "Robo", "Sprocket"]


def test_a_lobby_that_everyone_left_leaves_the_home_page(client, lobby):
    assert lobby.code in client.get("/").text
    lobby.act("ann", "remove-seat", seat=0)
    assert lobby.code not in client.get("/").text


def test_a_shared_device_is_sent_only_the_hand_on_turn(lobby):
    for name in ("Ben", "Cy", "Di"):
        lobby.act("ann", "join", name=name)
    lobby.act("ann", "start")
    update = lobby.update("ann")
    assert update["view"]["hand"] == []
    assert update["view_on_turn"]["seat"] == update["turn"] and update["view_on_turn"]["hand"]


def test_alone_with_bots_a_seat_comes_back_at_once(client):
    table = ApiTable(client, "bid", [None, "easy"])
    assert table.act("new", "claim", seat=1).status_code == 422
    assert table.act("new", "claim", seat=0).json()["view"]["seat"] == 0


def test_when_everyone_has_lost_their_browser_each_gets_back_in(client):
    table = ApiTable(client, "bid")
    assert table.act("new ann", "claim", seat=0).json()["view"]["seat"] == 0
    with table.live("new ann") as ann:
        ann.receive_json()
        assert table.act("new ben", "claim", seat=1).json()["view"]["seat"] is None
        table.answer("new ann")
    assert table.state("new ben")["view"]["seat"] == 1


def test_a_bot_stands_in_and_hands_the_seat_back(client):
    table = ApiTable(client, "bid")
    gone, number = table.turn, table.number
    assert table.act(None, "stand-in", seat=gone, level="easy").status_code == 403
    table.act(1 - gone, "stand-in", seat=gone, level="easy")
    assert table.wait_for_person()["number"] == number + 1
    table.act(gone, "stand-in", seat=gone, level=None)
    table.play(1)
    assert table.turn == gone
    assert table.play(1)["number"] == number + 3


def test_abandoning_takes_everyone_who_is_playing(client):
    table = ApiTable(client, "bid", [None, None, None, "easy"])
    table.act(0, "abandon")
    table.answer(1, agree=False)
    assert table.update()["proposals"] == []
    table.act(0, "abandon")
    assert table.answer(1).json()["status"] == "playing"
    final = table.act(1, "stand-in", seat=2, level="easy").json()
    assert (final["status"], final["finished"], final["winners"]) == ("abandoned", True, [])


def test_everyone_gets_the_same_rematch_with_their_seats(client):
    table = ApiTable(client, "bid", [None, None, "easy"], SHORT["bid"])
    assert table.post("/rematch", 0).status_code == 422
    table.play()
    assert table.post("/rematch", None).status_code == 403
    code = table.post("/rematch", 0).json()["code"]
    assert table.post("/rematch", 1).json()["code"] == code != table.code
    table.path = f"/api/tables/{code}"
    view = table.act(1, "start").json()["view"]
    assert (view["seat"], view["cards"], view["scores"]) == (1, 2, [0, 0, 0])


def test_a_closed_rematch_gives_way_to_a_new_one(client):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    table.play()
    closed = ApiTable.at(client, "bid", table.post("/rematch", 0).json()["code"], table.tokens)
    assert closed.act(0, "abandon").json()["status"] == "abandoned"
    fresh = ApiTable.at(client, "bid", table.post("/rematch", 1).json()["code"], table.tokens)
    assert fresh.state()["status"] == "lobby" and table.post("/rematch", 0).json()["code"] == fresh.code


def test_a_code_has_no_letters(client):
    assert all(ApiTable(client, "bid").code.isdecimal() for _ in range(5))


@pytest.mark.parametrize(
    ("bots_moves", "counts"),
    [(range(0), True), (range(2), True), (range(-2, 0), True), (range(4, 20), False)],
)
def test_a_game_is_one_with_bots_when_one_played_over_a_quarter_of_a_seat(
    client, services, bots_moves, counts
):
    table = ApiTable(client, "bid", rules={"max_cards": 5})
    own_moves = range(5 + 15)  # a bid each round, and every card
    by_bot = {own_moves[index] for index in bots_moves}
    made = 0
    while (turn := table.turn) is not None:
        if turn == 1 and made in by_bot:
            number = table.number
            online = client.app.state.registry.loaded(table.code)
            online.setup.seats[1].bot = "easy"
            move = plain_move("bid", table.state(1)["view"])
            with patch("gamenight.play.broadcast.wake_bots"):
                client.portal.call(partial(online.submit, [1], number, move, bot=True))
            online.setup.seats[1].bot = None
        else:
            table.play(1)
        made += turn == 1
    assert table.get("/record").json()["stand_ins"] == ([] if counts else [1])
    assert [game.with_bots for game in history_in(services.database).find()] == [not counts]


def test_a_stand_in_who_finishes_a_game_stays_in_its_record_when_imported(client, services):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    table.act(0, "stand-in", seat=1, level="easy")
    table.play()
    record = table.get("/record").json()
    assert (record["bots"], record["stand_ins"]) == ([None, None], [1])
    elsewhere = record | {"players": ["Cy", "Di"]}
    code = client.portal.call(
        import_record, services.database, Record(**elsewhere).model_dump_json().encode()
    )
    assert client.get(f"/api/tables/{code}/record").json() == elsewhere
