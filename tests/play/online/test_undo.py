from random import Random

import pytest

from gamenight import Record, replay
from gamenight.engine.cards import DECK
from gamenight.engine.state import State
from gamenight.games.hand_and_foot.rules.notation import Shuffle
from gamenight.play.online.log import UndoneChance, UndoneFirst
from tests.support.api_clients import ApiTable, Lobby
from tests.support.fixed_chance import load_the_dice


def reload(client):
    client.app.state.registry.unload_idle_tables(idle_after=0)


def dice_rolled(table):
    return [
        die
        for move in table.get("/record").json()["moves"]
        if move.startswith("roll")
        for die in move.split()[1:]
    ]


def test_a_move_that_revealed_nothing_is_undone_at_once(client):
    table = ApiTable(client, "bid")
    seat, before = table.turn, table.state(table.turn)
    assert table.undo(seat).status_code == 422
    table.move(seat, "bid 3")
    after = table.undo(seat).json()
    assert after["view"] == before["view"] and after["number"] == before["number"] + 2


def test_once_someone_has_moved_it_takes_everyones_consent(client):
    table = ApiTable(client, "bid", [None] * 3)
    first = table.turn
    table.play(2)
    table.undo(first)
    assert table.answer(first).status_code == 403
    table.answer((first + 1) % 3)
    assert table.state()["view"]["bids"].count(None) == 1
    table.answer((first + 2) % 3)
    assert table.state()["view"]["bids"] == [None] * 3 and table.turn == first


def test_a_no_or_a_further_move_ends_the_request(client):
    table = ApiTable(client, "hand-and-foot")
    seat = table.turn
    table.move(seat, "draw")
    table.undo(seat)
    table.answer(1 - seat, agree=False)
    assert table.state()["view"]["phase"] == "play"
    table.undo(seat)
    table.play(1)
    assert table.update()["proposals"] == []
    assert "request to undo was dropped" in table.notices()


def farkle_with(client, monkeypatch, faces, seats=(None, None)):
    """Seat 0 starts, and fresh dice fall as given."""
    load_the_dice(monkeypatch, "6" + "1" * (len(seats) - 1) + faces)
    return ApiTable(client, "farkle", seats, {"preset": "standard"})


def test_undone_dice_come_again_in_order_even_after_a_reload(client, monkeypatch):
    table = farkle_with(client, monkeypatch, "115234 15234 666")
    table.move(0, "roll")
    table.move(0, "keep 1", then="roll")
    for _ in range(2):
        table.undo(0)
        table.answer(1)
    assert dice_rolled(table) == []
    reload(client)
    table.move(0, "roll")
    table.move(0, "keep 1 1", then="roll")
    table.move(0, "keep 1", then="roll")
    assert "".join(dice_rolled(table)) == "115234" + "1523" + "466"


@pytest.mark.parametrize("reloaded", [False, True])
def test_undone_dice_return_only_to_the_seat_that_rolled_them(client, monkeypatch, reloaded):
    table = farkle_with(client, monkeypatch, "123446 666662 23446")
    table.move(0, "roll")
    table.move(0, "keep 1", then="bank")
    table.move(1, "roll")
    table.undo(0)
    table.answer(1)
    if reloaded:
        reload(client)
    table.move(0, "keep 1", then="roll")
    table.move(1, "roll")
    assert "".join(dice_rolled(table)) == "123446" + "23446" + "666662"


def test_the_question_names_the_move_and_all_that_goes_with_it(client, monkeypatch):
    table = farkle_with(client, monkeypatch, "123446 666234")
    for seat, dice in enumerate(("1", "6 6 6")):
        table.move(seat, "roll")
        table.move(seat, f"keep {dice}", then="bank")
    table.undo(0)
    assert table.update(1)["proposals"][0]["question"] == (
        "Ann would like to take back: “Ann keeps 1 for 100. Ann banks 100 and has 100.” "
        "2 later moves by Ben would go too. Ann would go from 100 to 0. Ben would go from 600 to 0."
    )


@pytest.mark.parametrize("reloaded", [False, True])
def test_undo_stops_at_the_start_of_the_latest_turn(client, monkeypatch, reloaded):
    table = farkle_with(client, monkeypatch, "123446 223346 152346")
    table.move(0, "roll")
    table.move(0, "keep 1", then="bank")
    table.move(1, "roll")
    table.move(0, "roll")
    table.undo(0)
    table.answer(1)
    if reloaded:
        reload(client)
    assert not table.update(0)["undoable"]
    assert "latest turn" in table.undo(0).json()["reason"]
    assert table.state()["scores"] == [100, 0]


def test_a_stand_ins_turn_can_be_taken_back_whole(client, monkeypatch):
    table = farkle_with(client, monkeypatch, "666662 123446 123446")
    table.act(1, "stand-in", seat=0, level="medium")
    assert table.wait_for_person()["scores"][0] > 0 and not table.update(0)["undoable"]
    table.act(0, "stand-in", seat=0, level=None)
    table.undo(0)
    assert table.answer(1).json()["turn"] == 0 and dice_rolled(table) == []


def test_a_shared_device_undoes_the_seat_that_it_names(client):
    table = Lobby(client, "bid", "standard")
    for name in ("Ben", "Cy", "Di"):
        table.act("ann", "join", name=name)
    first = table.act("ann", "start").json()["turn"]
    table.move("ann", "bid 0")
    assert [offer["seat"] for offer in table.update("ann")["undoable"]] == [first]
    assert table.act("ann", "undo", number=table.number).status_code == 422
    assert table.act("ann", "undo", number=table.number, seat=table.turn).status_code == 422
    assert table.act("ann", "undo", number=table.number, seat=first).json()["turn"] == first


def test_a_second_request_to_undo_tells_that_the_first_has_lapsed(client):
    table = ApiTable(client, "bid", [None] * 3)
    first = table.turn
    table.play(3)
    table.undo(first)
    table.answer((first + 1) % 3)
    table.undo(first)
    assert table.update()["proposals"][0]["waiting"] == [(first + 2) % 3]
    table.undo((first + 1) % 3)
    assert [proposal["seat"] for proposal in table.update()["proposals"]] == [(first + 1) % 3]
    assert "request to undo was dropped" in table.notices()


def test_an_undo_plays_no_move_again(client, monkeypatch):
    table = ApiTable(client, "bid")
    table.play(7)
    seat = table.turn
    table.play(1)
    monkeypatch.setattr(State, "after", None)
    assert table.undo(seat).json()["turn"] == seat


def test_an_undone_deal_comes_again_and_the_record_leaves_out_what_was_undone(client):
    table = ApiTable(client, "bid", rules={"max_cards": 2})
    table.play(5)
    last = table.turn
    table.play(1)
    dealt = [table.state(seat)["view"] for seat in (0, 1)]
    assert dealt[0]["round"] == 1
    table.undo(last)
    assert table.answer(1 - last).json()["view"]["round"] == 0
    reload(client)
    table.play(1)
    assert [table.state(seat)["view"] for seat in (0, 1)] == dealt
    table.play()
    record = Record(**table.get("/record").json())
    assert len(record.moves) == 12 and replay(record).finished


def test_a_reshuffle_of_a_different_pile_keeps_the_undone_order():
    undone = Shuffle(DECK[:20][::-1])
    again = UndoneFirst(Random(0), UndoneChance().with_undone(0, [undone]), 1).shuffle(DECK[5:25], "shuffle")
    assert again[:15] == undone.stock[:15] and sorted(again) == sorted(DECK[5:25])
