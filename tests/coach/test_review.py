"""Whose moments the review shows, and with what."""

import re
from types import SimpleNamespace

import pytest

from gamenight.bots.moments import costliest, to_show
from gamenight.engine.bots import Moment, Review
from gamenight.engine.cards import Picture
from tests.support.api_clients import SHORT, ApiTable, bearer


def moment(index, seat, cost=0.1):
    seen = (Picture("In hand", cards=("QH",)), Picture("The roll", dice=(5,)))
    return Moment(index, seat, f"slip {index}", f"remedy {index}", "", cost, seen)


@pytest.fixture
def reviewed(client, services, monkeypatch):
    """Plays a game to its end, and has the coach fault every move in it."""

    def finish(table):
        table.play()
        log = client.portal.call(client.app.state.registry.finished_table, table.code).log
        made = [(logged.seat, logged.bot) for logged in log.entries for _ in logged.moves]
        moments = tuple(moment(index, seat) for index, (seat, _) in enumerate(made) if seat is not None)

        async def run(job, limit):
            return job()

        coach = SimpleNamespace(review=lambda steps, cache: Review("chance", moments, ()))
        monkeypatch.setattr("gamenight.bots.jobs.bots_for", lambda game: coach)
        monkeypatch.setattr("gamenight.bots.pool.in_process", run)
        return made

    return finish


def slips(client, table, who=None, query=""):
    page = client.get(f"/t/{table.code}/review{query}", headers=bearer(who))
    return [int(index) for index in re.findall(r"slip (\d+)", page.text)]


def test_people_see_their_own_moments_and_can_turn_to_another_persons_but_not_a_bots(client, reviewed):
    table = ApiTable(client, "bid", [None, None, "easy"], SHORT["bid"])
    made = reviewed(table)
    ann, ben = ([index for index, (seat, _) in enumerate(made) if seat == own] for own in (0, 1))
    assert ann and ben
    assert slips(client, table, table.tokens[1]) == ben
    assert slips(client, table, table.tokens[1], "?seat=0") == ann
    assert slips(client, table, table.tokens[1], "?seat=2") == ben
    assert slips(client, table) == ann
    page = client.get(f"/t/{table.code}/review").text
    assert 'aria-label="queen of hearts"' in page and 'aria-label="5"' in page


def test_a_stand_ins_moves_are_not_held_against_the_person(client, reviewed):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    assert table.act(0, "stand-in", seat=0, level="easy").is_success
    made = reviewed(table)
    assert (0, True) in made
    assert slips(client, table, table.tokens[0]) == []


def test_a_stand_ins_slips_take_none_of_the_persons_five_places(client, reviewed):
    table = ApiTable(client, "bid", rules={"max_cards": 3})
    assert table.act(0, "stand-in", seat=0, level="easy").is_success
    table.play(3)
    table.wait_for_person()
    assert table.act(0, "stand-in", seat=0, level=None).is_success
    made = reviewed(table)
    own = [index for index, mover in enumerate(made) if mover == (0, False)]
    assert (0, True) in made and len(own) >= 5
    assert slips(client, table, table.tokens[0]) == own[:5]


def test_the_replay_gets_the_coachs_notes_and_can_play_on_from_every_move(client, reviewed):
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    reviewed(table)
    assert client.get(f"/t/{table.code}/review/3").history[0].headers["location"].endswith("/replay#2")
    while (notes := table.get("/notes").json()["notes"]) is None:
        pass
    assert {note["made"]: note["better"] for note in notes}[2] == "remedy 2"
    moves = table.get("/record").json()["moves"]
    offered = [table.get(f"/steps/{made}").json()["next_choice"] for made in range(len(moves) + 1)]
    assert offered[:3] == [2, 2, 3] and offered[-1] is None
    for move in set(offered[:-1]):
        assert client.post(f"/t/{table.code}/review/{move}/practice").is_success


def test_one_seats_many_slips_leave_room_for_anothers():
    kept = to_show(
        costliest([*(moment(index, 0, index) for index in range(1, 21)), None, moment(0, 1, 0.5)]), ()
    )
    assert [each.index for each in kept] == [20, 19, 18, 17, 16, 0]
