"""Whatever can be stored can be exported and read back."""

import json
from random import Random

import pytest
from sqlalchemy import insert

from gamenight.engine.sheet import LARGEST_SCORE
from gamenight.storage.schema import entries
from tests.support.api_clients import Pad
from tests.support.past_games import stored, upload

NUMBERS = [
    0,
    1,
    2,
    700,
    100_000,
    10**6,
    LARGEST_SCORE - 10**6,
    LARGEST_SCORE,
    10**9,
    2**63,
    10**19,
    -1,
    -(10**19),
]
NAMES = ["Ann", "Total", "=1+1", "12", "Rex, Jr.", "Ann & Ben", "سارة", "x", "W" * 40, "O’Neil"]


def entries_for(game, number):
    """Every number that each game's scorepad takes."""
    if game == "farkle":
        stakes = {"stakes": True, "stakes_points": number()}
        return [(turn, {"seat": turn % 2, "points": number()} | stakes) for turn in range(4)]
    if game == "bid":
        bids = [(f"0.{seat}", {"bid": number()}) for seat in (0, 1)]
        return [*bids, ("0.tricks", {"taken": [number(), number()]})]
    fields = ("clean_books", "dirty_books", "red_threes", "red_threes_caught", "melded", "left", "wild_books")
    return [(f"0.{side}", {field: number()}) for side in (0, 1) for field in fields]


def outcomes(client):
    games = stored(client.app.state.registry.services.database)
    return sorted((game.game, [(one.name, one.score, one.won) for one in game.players]) for game in games)


def test_whatever_is_stored_reads_back_from_the_export(client, elsewhere):
    random = Random(4)
    for game in ("farkle", "bid", "hand-and-foot") * 12:
        pad = Pad(client, game, random.sample(NAMES, 2))
        for slot, value in [*entries_for(game, lambda: random.choice(NUMBERS)), ("end", {})]:
            assert pad.write(slot, value, doubts="accept").status_code in (200, 422)
        typed = {"form": pad.code, "date": "1900-01-01", "name": random.sample(NAMES, 2)}
        answer = client.post(f"/score/{game}/result", data=typed | {"score": random.sample(NUMBERS, 2)})
        assert answer.status_code in (200, 422)
    scores = [score for _, players in outcomes(client) for _, score, _ in players]
    assert len(scores) > 40 and max(scores) == LARGEST_SCORE
    upload(elsewhere, client.get("/history/export.csv").content, confirm="true")
    assert outcomes(elsewhere) == outcomes(client)


@pytest.mark.parametrize(("points", "stakes"), [(0, 10**19), (1_000, 10**9), (1_000, LARGEST_SCORE)])
def test_stakes_past_the_limit_are_refused(client, points, stakes):
    refusal = Pad(client, "farkle").turn(points, stakes=True, stakes_points=stakes)
    assert refusal.status_code == 422 and "999,999,999 at most" in refusal.json()["reason"]


def test_a_pad_that_was_stored_with_more_opens_and_can_be_fixed(client, database):
    pad, turn = Pad(client, "farkle"), {"seat": 0, "points": 1_000}
    body = {
        "id": "a",
        "slot": "0",
        "text": "A turn",
        "value": turn | {"stakes": True, "stakes_points": 10**19},
    }
    with database.writing() as connection:
        connection.execute(insert(entries).values(code=pad.code, number=1, body=json.dumps(body)))
    client.portal.call(client.app.state.registry.unload_idle_tables, 0)
    assert "too large" in pad.write("end", {}).json()["reason"]
    assert pad.write(0, turn).is_success and pad.write("end", {}).is_success
