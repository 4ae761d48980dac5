from random import Random

from gamenight import Record, replay
from gamenight.games.cards import DECK
from gamenight.games.hand_and_foot.notation import Shuffle
from gamenight.tables.online.undone_chance import UndoneChance, UndoneFirst
from tests.support.api_clients import ApiTable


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


def test_undone_dice_come_again_in_order_even_after_a_reload(client):
    table = ApiTable(client, "farkle", [None, "medium"], {"preset": "standard"})
    table.play(7)
    table.wait_for_person()
    rolled = dice_rolled(table)
    for _ in range(5):
        assert table.undo(0).status_code == 200
    assert len(dice_rolled(table)) < len(rolled)
    reload(client)
    while len(dice_rolled(table)) < len(rolled):
        # Never banking uses the dice in other numbers than before.
        table.wait_for_person()
        table.play(1) if table.state()["view"]["phase"] == "keep" else table.move(0, "roll")
    assert dice_rolled(table)[: len(rolled)] == rolled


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
    again = UndoneFirst(Random(0), UndoneChance().with_undone([undone])).shuffle(DECK[5:25], "shuffle")
    assert again[:15] == undone.stock[:15] and sorted(again) == sorted(DECK[5:25])
