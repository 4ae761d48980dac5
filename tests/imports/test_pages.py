import csv
import json
import re
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta
from io import StringIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.history.past_games import Player
from gamenight.imports import plan
from gamenight.storage.database import Database
from tests.support.past_games import HEADINGS, finished_record, person, result, store, stored, upload, words
from tests.support.score_files import submit
from tests.support.serving import client_of, services_in
from tests.support.shares import assert_mixed

GAME = "2024-03-25,Farkle,Ann,900\n2024-03-25,Farkle,Ben,100\n"


@pytest.fixture
def past(database):
    tie = result({"Ann": 5, "Ben": 5}, 4)
    return store(
        database,
        result({"=1+1": 10_250, '@Al "Ace", Jr': -50, "007": 0}),
        result({"Ann&שרה": 900, "Ben&'-x": 100}, 1, "hand-and-foot"),
        result({"Ann": 1, "Robo": 2}, 2, "bid"),
        result({"Ann": 1, "Ben": 2}, 3, with_bots=True, ended_early=True),
        replace(tie, placings=(tie.placings[0], replace(tie.placings[1], won=False))),
        tie,
    )


def test_the_export_keeps_names_as_text_and_scores_as_numbers(client, past):
    content = client.get("/history/export.csv").content
    assert content.startswith(b"\xef\xbb\xbfDate,Game,Player,Score,")
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig"))))
    assert [row[2:4] for row in rows[1:4]] == [["'=1+1", "10250"], ['\'@Al "Ace", Jr', "-50"], ["'007", "0"]]


def test_an_export_adds_nothing_even_after_a_rename_a_merge_and_a_delete(client, database, past):
    before = client.get("/history/export.csv").content
    ann, ben = person(database, "Ann"), person(database, "Ben")
    client.post(f"/history/people/{ann}/name", data={"name": "Anne"})
    client.post(f"/history/people/{ann}/merge", data={"other": ben, "keep": ann})
    client.post(f"/history/game/{past[0]}/delete")
    games = stored(database)
    assert {player.name for player in games[-1].players} == {"Anne"}
    assert "You already have 6 games from this file" in words(upload(client, before))
    for content in (before, client.get("/history/export.csv").content):
        assert "Nothing new" in words(upload(client, content, confirm=True))
    assert stored(database) == games


def test_an_export_carries_the_results_to_another_family(client, database, past, elsewhere):
    store(
        database, result({"Ann&Ben": 9, "Cy": 2}, 5), result({"Mom and Dad": 9, "Cy": 2}, 6, "hand-and-foot")
    )
    assert "Added 8 games" in words(
        upload(elsewhere, client.get("/history/export.csv").content, confirm=True)
    )
    assert stored(elsewhere.app.state.registry.services.database) == stored(database)


def test_own_exports_import_though_the_clock_was_a_year_fast(client, database, tmp_path):
    next_year = datetime.now().replace(hour=12) + timedelta(days=365)
    written_here = {"played": next_year.isoformat(), "rules_name": "Ours", "bots": [], "stand_ins": []}
    upload(client, json.dumps(finished_record("bid") | written_here), "record")
    store(database, result({"Ann": 1, "Ben": 2}), replace(result({"Ann": 3, "Ben": 2}), played=next_year))
    (imported,) = (game for game in stored(database) if game.code)
    record, export = (
        client.get(path).content for path in (f"/api/tables/{imported.code}/record", "/history/export.csv")
    )
    assert "Nothing new" in words(upload(client, export, confirm=True))
    assert "Nothing new" in words(upload(client, record, "record"))
    elsewhere = Database(tmp_path / "elsewhere")
    with client_of(services_in(elsewhere, Random(1))) as other:
        assert upload(other, record, "record").is_success
        assert "Added 2 games" in words(upload(other, export, confirm=True))
        assert [game.played.date() for game in stored(elsewhere)[1:]] == [next_year.date()] * 2


def test_a_carried_file_that_is_cut_short_is_refused(client, database):
    carried = urlsafe_b64encode((HEADINGS + GAME).encode()).decode()[:-3]
    refused = client.post("/history/import/csv", data={"carried": carried, "confirm": True})
    assert refused.status_code == 422 and "Choose it again" in refused.text and not stored(database)


def test_the_preview_stores_nothing_and_a_double_tap_imports_once(client, database):
    preview = upload(client, HEADINGS + GAME)
    assert "2 new people: Ann, Ben." in words(preview)
    assert (stored(database), person(database, "Ann")) == ([], None)
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda _: submit(client, preview, confirm=True), range(2)))
    for answer in (*answers, submit(client, preview, confirm=True)):
        assert "Added 1 game" in words(answer)
    assert "Nothing new" in words(upload(client, HEADINGS + GAME, confirm=True))
    assert len(stored(database)) == 1
    assert stored(database)[0].players[0] == Player(
        person(database, "Ann"), "Ann", "Ann", 0, 0, 900, True, {}, None
    )


def test_a_longer_file_adds_only_its_new_games(client, database):
    upload(client, HEADINGS + GAME, confirm=True)
    upload(client, HEADINGS + GAME + GAME, confirm=True, repeats="games")
    assert len(stored(database)) == 2


def test_one_bad_row_stores_nothing(client, database):
    response = upload(client, HEADINGS + GAME + "soon,Bid,Cy,1\n2024-03-26,Bid,Dee,x", confirm=True)
    assert response.status_code == 422
    assert re.findall(r"Line \d", words(response)) == ["Line 4", "Line 5"]
    assert stored(database) == []


def test_too_many_new_people(client, monkeypatch):
    monkeypatch.setattr(plan, "MOST_NEW_PEOPLE", 1)
    assert "1 new people at most" in words(upload(client, HEADINGS + GAME))


@pytest.mark.parametrize("game", ["farkle", "bid", "hand-and-foot"])
def test_a_record_is_imported_once(client, database, game):
    record = finished_record(game) | {"played": "2020-05-01T12:00:00"}
    assert "May 1, 2020" in words(upload(client, "\ufeff" + json.dumps(record, indent=2), "record"))
    download = client.get(f"/api/tables/{stored(database)[0].code}/record").content
    assert "Nothing new" in words(upload(client, download, "record"))
    assert len(stored(database)) == 1


def test_a_double_tap_on_a_record_stores_it_once(client, database):
    record = json.dumps(finished_record("bid"))
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda _: upload(client, record, "record"), range(2)))
    assert sorted("You already have" in words(answer) for answer in answers) == [False, True]
    assert len(stored(database)) == 1


def test_the_record_of_a_game_played_here_adds_nothing(client, database):
    seats = [{"name": "Ann"}, {"name": "Ben"}]
    rules = {"preset": "standard", "max_cards": 1}
    opened = client.post("/api/tables", json={"game": "bid", "rules": rules, "seats": seats}).json()
    table = f"/api/tables/{opened['code']}"
    while not (state := client.get(table).json())["finished"]:
        seat = {"authorization": f"Bearer {opened['tokens'][state['turn']]}"}
        move = client.get(f"{table}/hint?level=easy", headers=seat).json()["move"]
        client.post(f"{table}/moves", json={"number": state["number"], "move": move}, headers=seat)
    assert f"/t/{opened['code']}/review" in client.get(f"/history/table/{opened['code'].lower()}").text
    assert "Nothing new" in words(upload(client, client.get(f"{table}/record").content, "record"))
    assert len(stored(database)) == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"stand_ins": [9]}, "stand_ins: seats go from 0 to 3"),
        ({"stand_ins": "Ann"}, "stand_ins:"),
        ({"bots": ["easy"]}, "for each of the 4 players"),
        ({"bots": ["wizard", None, None, None]}, "bots.0:"),
        ({"played": "2999-01-01T00:00:00"}, "in the future"),
        ({"moves": []}, "not over"),
        ({"moves": ["bank"]}, "Move 1 cannot be played"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(client, database, change, reason):
    response = upload(client, json.dumps(finished_record("bid") | change), "record")
    assert response.status_code == 422
    assert reason in words(response)
    assert stored(database) == []


def test_a_stand_in_keeps_a_record_out_of_the_standings(client):
    upload(client, json.dumps(finished_record("bid") | {"stand_ins": [1]}), "record")
    assert "The standings start with" in words(client.get("/history/standings"))


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=8), st.lists, max_leaves=4)
FIELDS = st.sampled_from(["played", "bots", "stand_ins", "rules_name", "players", "first", "rules", "game"])


def test_no_upload_breaks_the_server(client):
    statuses = []

    @settings(max_examples=40)
    @given(st.dictionaries(FIELDS, VALUES, max_size=2), st.binary(), st.text())
    def check(changes, junk, carried):
        statuses.append(upload(client, json.dumps(finished_record("bid") | changes), "record").status_code)
        assert statuses[-1] in (200, 422)
        assert upload(client, junk, "record").status_code == 422
        assert client.post("/history/import/csv", data={"carried": carried}).status_code == 422

    check()
    assert_mixed([status == 200 for status in statuses])
