"""An event's guests stay who they are, whatever happens to their names."""

import pytest

from tests.support.events import Reunion
from tests.support.past_games import person, result, store, words


def change(reunion, who, action, **fields):
    answer = reunion.client.post(f"/history/people/{person(reunion.database, who)}/{action}", data=fields)
    assert answer.status_code == 200, words(answer)


def play_round(reunion, winner):
    reunion.draw()
    return reunion.play(1, *(2_000 if name == winner else 1_000 for name in reunion.names_at(1)))


@pytest.mark.parametrize("then", ["name", "release"])
def test_a_guest_who_is_renamed_between_draws_is_one_person(client, database, then):
    reunion = Reunion(client, database, ["Ann", "Ben"])
    play_round(reunion, "Ann")
    change(reunion, "Ann", "name", name="Anne")
    reunion.draw()
    change(reunion, "Anne", then, name="Ann")
    called = "Ann" if then == "name" else "Anne"
    reunion.play(1, *(2_000 if name == called else 1_000 for name in reunion.names_at(1)))
    assert reunion.points() == {called: 200, "Ben": 0} and reunion.event.guests == {called: True, "Ben": True}


@pytest.mark.parametrize("known", [False, True])
def test_a_name_fixed_on_a_pad_holds_for_the_whole_event_until_it_is_undone(client, database, known):
    if known:
        store(database, result({"John": 9, "Ben": 1}))
    reunion = Reunion(client, database, ["Jon", "Ben"])
    play_round(reunion, "Jon")
    pad = play_round(reunion, "Ben")
    assert pad.write(f"name.{reunion.names_at(1).index('Jon')}", {"name": "John"}).is_success
    pad.undo()
    assert reunion.points() == {"Jon": 100, "Ben": 100}
    pad.undo("redo")
    assert sorted(play_round(reunion, "John").state["players"]) == ["Ben", "John"]
    reunion.post("arrive", others="John")
    assert reunion.points() == {"John": 200, "Ben": 100} and len(reunion.event.here) == 2
    assert "John is the champion" in words(reunion.post("status", status="ended"))


def test_a_guest_who_sits_in_or_a_stranger_who_takes_over_replaces_nobody(client, database):
    reunion = Reunion(client, database, ["Ann", "Ben", "Cy"])
    [resting] = reunion.draw(sizes="2").sitting_out
    pad, sitting_in = reunion.pad(1), reunion.event.who(resting).name
    pad.write("name.0", {"name": sitting_in})
    pad.write("name.1", {"name": "Zed", "replaces": reunion.names_at(1)[1]})
    reunion.play(1, 2_000, 1_000)
    assert reunion.points() == {sitting_in: 100, "Zed": 0}
    assert list(reunion.event.guests) == ["Ann", "Ben", "Cy", "Zed"]


def test_two_guests_who_are_merged_and_separated_are_both_still_there(client, database):
    store(database, result({"Al": 9, "Bo": 1}))
    reunion = Reunion(client, database, ["Al", "Bo", "Cy"])
    reunion.draw()
    change(reunion, "Al", "merge", other=person(database, "Bo"), keep=person(database, "Bo"))
    reunion.post("arrive", others="Di")
    assert list(reunion.event.guests) == ["Bo", "Cy", "Di"]
    change(reunion, "Bo", "separate", name="Al")
    assert list(reunion.event.guests) == ["Al", "Bo", "Cy", "Di"]
    assert sorted(reunion.pad(1).state["players"]) == ["Al", "Bo", "Cy"]
