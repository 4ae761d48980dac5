"""A game that ends before 4 a.m. belongs to the evening before."""

import json
from datetime import date, datetime, timedelta
from itertools import pairwise

from gamenight.clock import as_played
from tests.support.api_clients import SHORT, ApiTable, Pad
from tests.support.past_games import finished_record, stored, upload, words

NEW_YEAR = datetime.fromisoformat("2026-01-01 05:00Z")  # midnight in New York


def ended_pad(client, *turns):
    pad = Pad(client, "farkle")
    pad.turns(*turns)
    assert pad.write("end", {}).is_success
    return pad


def test_games_keep_their_order_through_the_night():
    midnight = datetime(2026, 1, 1)
    seconds = (-60, -0.3, 0, 1, 3_600, 14_399, 14_400)
    played = [as_played(midnight + timedelta(seconds=after)) for after in seconds]
    assert all(earlier < later for earlier, later in pairwise(played))
    assert [one.day for one in played] == [31] * 6 + [1]


def test_games_after_midnight_decide_the_old_years_champion(wall_clock, client, database):
    wall_clock.now = NEW_YEAR - timedelta(minutes=10)
    ended_pad(client, 2_000, 1_000)
    for minutes in (10, 239):
        wall_clock.now = NEW_YEAR + timedelta(minutes=minutes)
        pad = ended_pad(client, 1_000, 1_000 + 50 * (minutes // 10))
    assert pad.state["date"] == "2025-12-31"
    assert "December: Ben has 2 wins, Ann 1." in client.get(f"/api/tables/{pad.code}/news").text
    assert [game.players[1].score for game in stored(database)] == [1_000, 1_050, 2_150]
    assert 'value="2025-12-31"' in client.get("/score/farkle/result").text
    wall_clock.now = NEW_YEAR + timedelta(hours=4)
    assert "Years 2025 Ben Farkle 2 wins" in words(client.get("/history/champions"))


def test_so_do_online_games_and_their_records(wall_clock, client, database):
    wall_clock.now = NEW_YEAR + timedelta(minutes=30)
    table = ApiTable(client, "bid", rules=SHORT["bid"])
    table.play()
    assert table.get("/record").json()["played"] == "2026-01-01T00:30:00"
    for game, played in (("farkle", "2026-01-01T00:10:00"), ("bid", "2026-01-01")):
        upload(client, json.dumps(finished_record(game) | {"played": played}), "record")
    assert [(game.source, game.played.date()) for game in stored(database)] == [
        ("record", date(2025, 12, 31)),
        ("online", date(2025, 12, 31)),
        ("record", date(2026, 1, 1)),
    ]


def test_a_pad_and_the_history_agree_after_a_correction_the_next_day(wall_clock, client, database):
    pad = ended_pad(client, 2_000, 1_000)
    wall_clock.now += timedelta(days=1)
    assert pad.write(1, {"seat": 1, "points": 1_500}).json()["date"] == "2026-01-05"
    client.portal.call(client.app.state.registry.unload_idle_tables, 0)
    assert pad.state["date"] == stored(database)[0].played.date().isoformat() == "2026-01-05"
