"""Playing on from a move of a finished game."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from gamenight import read_record
from gamenight.bots.pool import BotPool
from gamenight.engine.record import steps
from gamenight.engine.registry import GAMES
from gamenight.storage.database import Database
from tests.support.api_clients import SHORT, ApiTable, bearer
from tests.support.past_games import stored
from tests.support.serving import client_of, services_in

# The keep and the bank are moves 2 and 3.
FARKLE = {
    "game": "farkle",
    "rules": {"target": 600},
    "players": ["Ann", "Ben"],
    "moves": ["roll 6 6 6 2 3 4", "keep 6 6 6", "bank", "roll 2 2 3 3 4 6"],
}


@pytest.fixture(autouse=True)
def no_experts(monkeypatch):
    monkeypatch.setattr(BotPool, "prepare", lambda *_: None)


def ask(source, move, who="visitor"):
    address = f"/t/{source.code}/review/{move}/practice"
    return source.client.post(address, headers=bearer(who), follow_redirects=False)


def play_on(source, move, who="visitor"):
    code = ask(source, move, who).headers["location"].removeprefix("/t/")
    return ApiTable.at(source.client, source.game, code, [who] * 8)


def finished(client, game, seats=(None, None)):
    table = ApiTable(client, game, seats, SHORT[game])
    table.play()
    return table


def moves_of(table, seat):
    """The numbers of that seat's moves."""
    made = enumerate(steps(read_record(table.get("/record").content)), 1)
    return [number for number, step in made if step.before.turn == seat and not step.move.shuffled()]


def games_recorded(database):
    return len(stored(database))


@pytest.mark.parametrize("game", GAMES)
def test_practice_starts_just_before_the_move_and_counts_for_nothing(client, database, game):
    source = finished(client, game, [None, None, "easy"])
    before, move = source.get("/record").json(), moves_of(source, 1)[-2]
    table = play_on(source, move)
    update = table.update("visitor")
    assert (update["mine"], update["turn"], update["practice"]["move"]) == ([1], 1, move)
    seats = [(seat["name"], seat["bot"], seat["person"]) for seat in update["seats"]]
    assert seats == [("Robo", "medium", False), ("Ben", None, True), ("Cy", "easy", False)]
    assert table.state()["view"] == source.get(f"/steps/{move - 1}").json()["view"]
    assert f"{GAMES[game].title} practice" in client.get("/").text

    assert table.play()["status"] == "finished"
    record = table.get("/record")
    assert record.json()["moves"][: move - 1] == before["moves"][: move - 1]
    assert "do not count" in client.post("/history/import/record", files={"file": record.content}).text
    assert games_recorded(database) == 1 and source.get("/record").json() == before

    [again] = {table.post("/rematch", "visitor").json()["code"] for _ in range(2)}
    assert ApiTable.at(client, game, again).update("visitor")["view"] == update["view"]


def test_only_a_players_move_of_a_finished_game_will_do(client):
    source = ApiTable(client, "bid", rules=SHORT["bid"])
    source.play(2)
    assert ask(source, 2).status_code == 403
    source.play()
    for move, why in [(1, "is a deal"), (8, "is a deal"), (0, "from 1 to 12"), (13, "from 1 to 12")]:
        assert (refusal := ask(source, move)).status_code == 404 and why in refusal.text


def test_taps_at_once_open_one_table_and_a_tap_after_a_move_replaces_it(client):
    source = finished(client, "bid")
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda _: play_on(source, 2), range(4)))
    [code] = {table.code for table in tables}
    assert code not in (play_on(source, 2, "another").code, play_on(source, 3).code)
    tables[0].play(1)
    assert play_on(source, 2).code != code and tables[0].state()["status"] == "abandoned"


def test_the_limit_on_tables_holds(client, monkeypatch):
    source = finished(client, "bid")
    monkeypatch.setattr("gamenight.play.registry.MOST_TABLES", 1)
    assert [ask(source, move).status_code for move in (2, 2, 3)] == [303, 303, 429]


def test_undone_moves_are_left_behind_and_undo_stops_at_the_start_even_after_a_restart(tmp_path):
    def server():
        return client_of(services_in(Database(tmp_path), Random(1)))

    with server() as client:
        source = ApiTable(client, "hand-and-foot", rules=SHORT["hand-and-foot"] | {"teams": 2})
        seat = source.turn
        source.move(seat, "draw")
        hand = source.state(seat)["view"]["hand"]
        source.move(seat, f"discard {hand[0]}")
        assert source.undo(seat).is_success
        source.play()
        table = play_on(source, 3)
        assert table.undo("visitor").status_code == 422
        assert table.move("visitor", f"discard {hand[1]}").is_success
    with server() as table.client:
        table.wait_for_person()
        assert table.undo("visitor").is_success and table.state("visitor")["view"]["hand"] == hand
        assert table.undo("visitor").status_code == 422


def test_a_tap_that_made_two_moves_can_be_taken_up_between_them(client):
    source = ApiTable(client, "farkle", rules={"target": 50, "minimum": 0, "must_roll_hot_dice": False})
    while (seat := source.turn) is not None:
        choices = source.state()["view"]["choices"]
        keep = {"move": f"keep {' '.join(map(str, choices[0]['dice']))}", "then": "bank"} if choices else {}
        source.move(seat, **keep or {"move": "roll"})
    bank = source.get("/record").json()["moves"].index("bank") + 1
    assert play_on(source, bank).state()["view"]["phase"] == "decide"


def test_an_imported_game_can_be_played_on(client, database):
    client.post("/history/import/record", files={"file": json.dumps(FARKLE).encode()})
    [past] = stored(database)
    table = play_on(ApiTable.at(client, "farkle", past.code), 2)
    assert table.act("visitor", "settings", pace="instant").is_success
    assert table.state()["view"]["roll"] == [6, 6, 6, 2, 3, 4] and table.play()["finished"]
