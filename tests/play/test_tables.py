from concurrent.futures import ThreadPoolExecutor
from random import SystemRandom

import pytest

from gamenight import Record, replay
from gamenight.play.services import Services
from tests.support.api_clients import SHORT, ApiTable


@pytest.mark.parametrize("game", SHORT)
def test_a_game_with_bots_ends_and_its_record_replays(client, game):
    table = ApiTable(client, game, [None, "easy", None, "medium"], SHORT[game])
    assert [token is None for token in table.tokens] == [False, True, False, True]
    final = table.play()
    assert final["finished"] and final["turn"] is None and final["winners"]
    record = table.get("/record").json()
    assert record["rules"].items() >= SHORT[game].items()
    state = replay(Record(**record))
    assert (list(state.scores), list(state.winners)) == (final["scores"], final["winners"])
    assert table.move(0, "roll").status_code == 403


def test_refused_moves_have_their_own_statuses_and_change_nothing(client):
    table = ApiTable(client, "farkle")
    before, seat = table.state(), table.turn
    assert table.move(seat, "roll", number=before["number"] + 1).status_code == 409
    for who in (1 - seat, None, "made-up"):
        assert table.move(who, "roll").status_code == 403
    for move, reason in {
        "bank": "nothing to bank",
        "roll 1 1 1 1 1 1": "The table rolls",
        "dance": "not a move",
    }.items():
        refusal = table.move(seat, move)
        assert refusal.status_code == 422 and reason in refusal.json()["reason"]
    assert table.state() == before


def test_a_player_cannot_deal(client):
    table = ApiTable(client, "bid", rules={"max_cards": 1})
    assert table.move(table.turn, "deal AS / 2C / 3S").status_code == 422


def test_a_refusal_names_its_rule(client):
    table = ApiTable(client, "bid", rules={"max_cards": 1})
    table.move(table.turn, "bid 0")
    assert table.move(table.turn, "bid 1").json()["rule"] == "dealer"


def test_the_same_move_sent_many_times_at_once_counts_once(client):
    table = ApiTable(client, "bid")
    seat, number = table.turn, table.number
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: table.post("/moves", seat, number=number, move="bid 1").status_code, range(8)
        )
    assert sorted(answers) == [200] + [409] * 7
    assert table.number == number + 1


def test_two_moves_sent_together_stand_or_fall_together(client):
    table = ApiTable(client, "hand-and-foot")
    before = table.state(table.turn)
    assert table.move(table.turn, "draw", then="draw").status_code == 422
    assert table.state(table.turn) == before


def test_every_screen_hears_of_a_move(client):
    table = ApiTable(client, "bid")
    seat = table.turn
    with table.live() as spectator:
        number = spectator.receive_json()["number"]
        table.move(seat, "bid 2")
        update = spectator.receive_json()
        assert update["number"] == number + 1 and update["view"]["bids"][seat] == 2
        spectator.send_text("?")
        assert spectator.receive_json() == {}


@pytest.mark.parametrize("game", SHORT)
def test_a_hint_is_legal_leaves_the_number_and_is_seen_by_all(client, game):
    table = ApiTable(client, game)
    seat, number = table.turn, table.number
    assert table.get("/hint?level=easy", 1 - seat).status_code == 403
    assert table.get("/hint?level=genius", seat).status_code == 422
    hint = table.get("/hint?level=medium", seat).json()
    assert hint["reason"] and table.number == number
    assert table.update()["notices"][-1]["text"].endswith("asked for a hint.")
    assert table.move(seat, hint["move"]).status_code == 200


def test_a_preview_needs_a_seat_and_plays_nothing(client):
    table = ApiTable(client, "hand-and-foot")
    number = table.number
    for seat in (0, 1):
        assert table.post("/preview", seat, move="meld K:").json() == {
            "outcome": None,
            "reason": "Say which cards go on the kings.",
            "rule": "melds",
        }
    assert table.post("/preview", None, move="meld K:").status_code == 403
    assert table.number == number
    assert ApiTable(client, "farkle").post("/preview", 0, move="roll").status_code == 422


def test_a_table_can_switch_hints_off(client):
    table = ApiTable(client, "farkle")
    assert table.act(None, "settings", hints=False).status_code == 403
    table.act(0, "settings", hints=False)
    assert table.get("/hint?level=easy", table.turn).status_code == 403


@pytest.mark.parametrize(("game", "status"), [("farkle", 200), ("bid", 403), ("hand-and-foot", 403)])
def test_the_record_waits_only_where_it_would_show_cards(client, game, status):
    assert ApiTable(client, game).get("/record", 0).status_code == status


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "chess"}, "no game called"),
        ({"rules": {"colour": 1}}, "no option"),
        ({"rules": {"max_cards": 20}, "seats": [{"name": name} for name in "ABC"]}, "cannot deal"),
        ({"seats": [{"name": "Ann"}]}, "2 to 8 players"),
        ({"seats": [{"name": "Ann"}, {"name": " ann "}]}, "already someone called"),
        ({"seats": [{"name": "O'Neil"}, {"name": "O’Neil"}]}, "already someone called"),
        ({"seats": [{"name": "Ann"}, {"name": "x" * 41}]}, "40 characters"),
        ({"seats": [{"name": "Ann"}, {"name": " "}]}, "cannot be empty"),
        ({"seats": [{"name": "Ann"}, {"name": "Robo", "bot": "genius"}]}, "'easy'"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(client, change, reason):
    refusal = client.post(
        "/api/tables", json={"game": "bid", "seats": [{"name": "A"}, {"name": "B"}]} | change
    )
    assert refusal.status_code == 422 and reason in refusal.json()["reason"]


def test_an_unknown_code_is_not_found(client):
    assert client.get("/api/tables/NOPE").status_code == 404
    assert "no table with the code" in client.get("/join?code=nope").text


def test_real_tables_use_the_operating_systems_randomness(database):
    assert isinstance(Services(database, bot_pool=None).random, SystemRandom)


def test_stepping_through_shows_all_cards_but_only_afterwards(client):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    for path in (f"{table.path}/steps/1", f"/t/{table.code}/replay", f"/t/{table.code}/review"):
        assert client.get(path).status_code == 403
    table.play()
    dealt = [set(hand.split()) for hand in table.get("/record").json()["moves"][0][5:].split("/")[:2]]
    assert [set(seat["Hand"]) for seat in table.get("/steps/1").json()["hidden"]] == dealt
    assert table.get("/steps/9999").json()["view"]["turn"] is None
