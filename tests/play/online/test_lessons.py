"""Each game's lesson, through the real server."""

import json
from random import Random

import pytest

from gamenight import read_record, replay
from gamenight.bots.pool import BotPool
from gamenight.engine.record import steps
from gamenight.engine.registry import GAMES, lesson_for
from gamenight.play.online.log import Moved
from gamenight.play.setup import Seat, Setup, key_of
from gamenight.play.stored import add_table_row, append_entries, read_table, update_table
from gamenight.storage.database import Database
from tests.support.api_clients import ApiTable, bearer
from tests.support.browser.playing import save_rules
from tests.support.games import SUPPORT
from tests.support.lessons import LessonTable
from tests.support.past_games import stored
from tests.support.serving import client_of, services_in


@pytest.fixture(autouse=True)
def no_experts(monkeypatch):
    monkeypatch.setattr(BotPool, "prepare", lambda *_: None)


@pytest.mark.parametrize("game", GAMES)
def test_wrong_moves_get_a_nudge_and_every_idea_is_met_in_order(client, database, game):
    table, said = LessonTable(client, game), []
    for done in range(table.step()["steps"]):
        step, number = table.step(), table.number
        assert step["done"] == done
        said += [step["meanwhile"], step["idea"]]
        for move in set(SUPPORT[game].LESSON_WRONG_MOVES) - {step["moves"][0]}:
            nudge = table.move("ann", move)
            assert nudge.status_code == 422 and nudge.json()["reason"].endswith(step["do"])
        hint = table.get("/hint", "ann").json()
        assert table.number == number and [hint["move"], hint["then"]] == [*step["moves"], None][:2]
        table.follow()

    text, at = " ".join(said), 0
    for idea in SUPPORT[game].LESSON_IDEAS.split("|"):
        at = text.index(idea, at)
    record = read_record(table.get("/record").content)
    assert 0 in replay(record).winners and table.step()["learned"]
    happened = {event.kind for step in steps(record) for event in step.after.events}
    assert happened >= SUPPORT[game].LESSON_EVENTS
    assert stored(database) == []


def test_a_nudge_tells_a_move_that_breaks_a_rule_from_one_that_is_only_off_the_script(client):
    table = LessonTable(client, "bid")
    table.step()
    assert table.move("ann", "bid 1").json()["reason"].startswith("A real game allows that")
    table.follow()
    nudge = table.move("ann", "play AS").json()
    assert "must follow suit" in nudge["reason"] and nudge["rule"] == "play"


def test_cards_may_come_in_any_order_but_two_steps_cannot_be_taken_at_once(client):
    table = LessonTable(client, "hand-and-foot")
    table.follow(2)
    assert table.move("ann", "meld Q: QH QS 2C", then="discard 7C").status_code == 422
    assert table.move("ann", "meld q: 2c qs qh").is_success and table.step()["moves"] == ["discard 7C"]


def test_a_lesson_keeps_its_place_through_half_a_step_an_undo_and_a_restart(tmp_path):
    def server():
        return client_of(services_in(Database(tmp_path), Random(1)))

    with server() as client:
        table = LessonTable(client, "farkle")
        assert table.follow(4)["done"] == 4
        assert table.undo("ann").is_success and table.step()["done"] == 3
        assert table.move("ann", "keep 4 4 4").is_success
    with server() as table.client:
        assert table.step()["moves"] == ["bank"]
        assert table.follow(7)["learned"] and table.state()["scores"] == [10_150, 5_000]


def test_other_rules_are_pointed_out_and_the_real_game_is_played_by_them(client, database):
    assert LessonTable(client, "bid").step()["differences"] == []
    save_rules(database, "bid", {"bonus": 5, "max_cards": 1})
    table = LessonTable(client, "bid", "1")
    assert {"title": "Bonus for a made bid", "taught": "10", "own": "5"} in table.step()["differences"]
    table.follow(9)
    assert table.state()["scores"][0] == 22
    assert table.post("/rematch", "stranger").status_code == 403
    [code] = {table.post("/rematch", "ann").json()["code"] for _ in range(2)}
    table = ApiTable.at(client, "bid", code, ["ann"])
    real = table.update("ann")
    assert [seat["bot"] for seat in real["seats"]] == [None, "easy", "easy", "easy"]
    assert real["view"]["options"]["bonus"] == 5 and not real["learning"]
    assert table.play()["finished"] and table.get("/news").is_success


def test_another_preset_is_compared_with_the_one_that_is_taught(client):
    differences = LessonTable(client, "farkle", "standard").step()["differences"]
    assert {"title": "High Stakes", "taught": "Yes", "own": "No"} in differences


def test_a_lesson_is_for_the_learner_alone(client):
    table = LessonTable(client, "bid", name="Dot")
    assert "Gizmo led a club" in table.follow()["idea"]
    assert table.update()["lesson"] is None
    assert table.act("guest", "claim", seat=1, name="Ben").status_code == 422
    assert table.act("ann", "stand-in", seat=0, level="easy").status_code == 422


def test_a_second_tap_opens_the_same_lesson_and_a_later_one_starts_it_over(client):
    first = LessonTable(client, "bid")
    first.step()
    assert LessonTable(client, "bid").code == first.code != LessonTable(client, "bid", who="ben").code
    assert LessonTable(client, "farkle").code != first.code
    first.follow()
    assert LessonTable(client, "bid").step()["done"] == 0 and first.state()["status"] == "abandoned"
    assert "Bid lesson" in client.get("/", headers=bearer("ann")).text


@pytest.mark.parametrize(
    "stored",
    [{"learning": True}, {"lesson": {"rules": {}, "rules_name": "Ours"}}],
    ids=["released", "rewritten"],
)
def test_a_lesson_that_another_version_stored_is_played_on_as_a_plain_game(client, database, stored):
    seats = [Seat(name="Ann", key=key_of("ann")), Seat(name="Robo", bot="easy")]
    rules = GAMES["farkle"].rules({"target": 600})
    opening = "roll 6 6 6 2 3 4"
    assert opening != lesson_for(rules.game).moves[0]
    with database.writing() as connection:
        code = add_table_row(
            connection, "online", "playing", rules, "Ours", Setup(seats=seats, pace="instant")
        ).code
        setup = json.loads(read_table(connection, code).setup) | stored
        update_table(connection, code, setup=json.dumps(setup))
        append_entries(connection, code, 0, [Moved(seat=0, moves=[opening]).model_dump_json()])
    table = ApiTable.at(client, "farkle", code, ["ann"])
    assert table.update("ann")["lesson"] is None and client.get(f"/t/{code}").is_success
    assert table.play()["finished"]
