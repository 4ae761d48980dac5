"""`released_pads.jsonl` has random scorepads as the first release took them, each with its last answer."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamenight.engine.registry import GAMES
from gamenight.storage.database import Database
from gamenight.storage.files import FILE_NAME
from tests.support.api_clients import Pad
from tests.support.past_games import words
from tests.support.serving import client_of, services_in

FIRST_RELEASE = Path(__file__).parents[2] / "storage/released/0002.sqlite3"
PADS = Path(__file__).with_name("released_pads.jsonl").read_text(encoding="utf-8")
LINES = PADS.replace('"feats":', '"stats":').splitlines()
released = pytest.mark.parametrize("pad", [*map(json.loads, LINES)], ids=lambda pad: pad["new"]["game"])


def as_released(now, then):
    """Today's answer without the fields that have been added or dropped since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_released(now[name], then[name]) for name in then if name != "snag"}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [*map(as_released, now, then)]
    return now


def assert_same(now, then):
    assert as_released(now, then) == as_released(then, then)
    assert (now["slots"], now["versions"]) == (then["slots"], then["versions"])


def upgraded(folder, new, entries, status="playing"):
    """A server on the first release's database, with this pad in it."""
    shutil.copy(FIRST_RELEASE, folder / FILE_NAME)
    rules = json.dumps(GAMES[new["game"]].rules(new["rules"]).resolved())
    setup = json.dumps({"seats": [{"name": name} for name in new["players"]], "roll_off": []})
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        row = new["game"], rules, status, setup, "2026-03-04 20:00:00.000000"
        connection.execute("INSERT INTO tables VALUES ('OLDP', 'pad', ?, ?, 'Ours', 1, ?, ?, ?)", row)
        connection.executemany(
            "INSERT INTO entries VALUES ('OLDP', ?, ?)", enumerate(map(json.dumps, entries), 1)
        )
    return client_of(services_in(Database(folder), Random(1)))


@released
def test_a_stored_pad_opens_unchanged(tmp_path, pad):
    with upgraded(tmp_path, pad["new"], pad["entries"], pad["answer"]["status"]) as client:
        now = client.get("/api/tables/OLDP").json()
    assert_same(now, pad["answer"])
    assert now["undo"]["text"] in [line["text"] for line in now["lines"]] + [
        "The game ends",
        "Removed: an entry",
    ]


def test_a_pad_that_was_held_up_by_a_removed_turn_counts_the_others_and_is_finished(tmp_path):
    new = {"game": "farkle", "players": ["Ann", "Ben", "Cy"], "rules": {"target": 1_000}}
    turns = [{"seat": seat, "points": points} for seat, points in enumerate([1_000, 600, 700])]
    log = [{"id": str(slot), "slot": str(slot), "value": turn, "seen": 0} for slot, turn in enumerate(turns)]
    with upgraded(tmp_path, new, [*log, {"id": "x", "slot": "1", "value": None, "seen": 2}]) as client:
        pad = Pad.__new__(Pad)
        pad.client, pad.code = client, "OLDP"
        state = pad.state
        assert (state["status"], state["winners"], state["scores"]) == ("finished", [0], [1_000, 0, 700])
        page = words(client.get("/history/table/OLDP"))
        assert "Mar 4, 2026" in page and "Ann 1,000 Cy 700 Ben 0" in page and "Ended early" not in page
        assert pad.undo().json()["scores"] == [1_000, 600, 700]


def test_an_entry_that_a_correction_spoiled_counts_and_is_settled_by_accepting_it(tmp_path):
    new = {"game": "farkle", "players": ["Ann", "Ben"], "rules": {}}
    turns = [{"seat": slot % 2, "points": points} for slot, points in enumerate([500, 600, 100])]
    log = [{"id": str(slot), "slot": str(slot), "value": turn, "seen": 0} for slot, turn in enumerate(turns)]
    correction = {"id": "x", "slot": "0", "value": {"seat": 0, "points": 0}, "seen": 1}
    with upgraded(tmp_path, new, [*log, correction]) as client:
        pad = Pad.__new__(Pad)
        pad.client, pad.code = client, "OLDP"
        (fault,) = pad.state["faults"]
        assert (fault["slot"], fault["counts"], pad.state["scores"]) == ("2", True, [100, 600])
        assert pad.write(2, turns[2], doubts="accept").json()["faults"] == []
