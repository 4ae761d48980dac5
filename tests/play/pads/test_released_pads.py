"""`released_pads.jsonl` has random scorepads as the first release took them, each with its last answer."""

import json
from pathlib import Path

import pytest

from gamenight.play.stored import append_entries, update_table
from tests.support.api_clients import Pad
from tests.support.past_games import stored

LINES = Path(__file__).with_name("released_pads.jsonl").read_text(encoding="utf-8").splitlines()
released = pytest.mark.parametrize("pad", [*map(json.loads, LINES)], ids=lambda pad: pad["new"]["game"])


def as_released(now, then):
    """Today's answer without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_released(now[name], then[name]) for name in then}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [*map(as_released, now, then)]
    return now


def assert_same(now, then):
    assert as_released(now, then) == then
    assert (now["slots"], now["versions"]) == (then["slots"], then["versions"])


def store_log(client, database, code, entries, status="playing"):
    with database.writing() as connection:
        append_entries(connection, code, 0, [*map(json.dumps, entries)])
        update_table(connection, code, status=status)
    client.app.state.registry.unload_idle_tables(idle_after=0)


@released
def test_a_stored_pad_opens_unchanged(client, database, pad):
    code = client.post("/api/pads", json=pad["new"]).json()["code"]
    store_log(client, database, code, pad["entries"], pad["answer"]["status"])
    assert_same(client.get(f"/api/tables/{code}").json(), pad["answer"])


@released
def test_the_same_entries_get_the_same_answer(client, pad):
    code = client.post("/api/pads", json=pad["new"]).json()["code"]
    for entry in pad["entries"]:
        answer = client.post(f"/api/pads/{code}/entries", json=entry)
        assert answer.status_code == 200, answer.text
    assert_same(answer.json(), pad["answer"])


def test_a_pad_that_was_held_up_by_a_removed_turn_counts_the_others_and_can_be_finished(client, database):
    pad = Pad(client, "farkle", 3, target=1_000)
    turns = [{"seat": seat, "points": points} for seat, points in enumerate([1_000, 600, 700])]
    log = [{"id": str(slot), "slot": str(slot), "value": turn, "seen": 0} for slot, turn in enumerate(turns)]
    store_log(client, database, pad.code, [*log, {"id": "x", "slot": "1", "value": None, "seen": 2}])
    state = pad.state
    assert (state["status"], state["complete"], state["scores"]) == ("playing", True, [1_000, 0, 700])
    assert pad.write("end", {}).json()["winners"] == [0] and not stored(database)[0].ended_early
    pad.undo()
    assert pad.undo().json()["scores"] == [1_000, 600, 700]
