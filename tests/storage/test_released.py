"""Every database that a release has written must open, whole, and play on."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from gamenight.engine.registry import GAMES
from gamenight.history.past_games import sheet_of
from gamenight.house_rules.rule_sets import rule_sets_for, save_rule_set
from gamenight.play.stored import read_table
from gamenight.storage.database import Database, version_of
from gamenight.storage.files import FILE_NAME
from tests.support.api_clients import ApiTable, Pad, bearer
from tests.support.past_games import stored
from tests.support.serving import client_of, services_in

RELEASED = sorted(Path(__file__).with_name("released").glob("*.sqlite3"))


def test_todays_schema_has_a_database_here(database):
    assert version_of(database.file) in [file.stem for file in RELEASED], (
        "Run python -m tests.storage.make_released"
    )


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_database_opens_whole_and_plays_on(file, tmp_path):
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(file, tmp_path / FILE_NAME)
    with client_of(services_in(Database(tmp_path), Random(0))) as client:
        assert len(client.get("/history/export.csv").text.splitlines()) - 1 == expected["result_rows"]
        games = {client.get(f"/api/tables/{table['code']}").json()["game"] for table in expected["tables"]}
        assert len(games) >= 3 and all("Ours" in client.get(f"/play/{game}").text for game in games)
        moved = 0
        for table in expected["tables"]:
            path, headers = f"/api/tables/{table['code']}", bearer(table["token"])
            state = client.get(path, headers=headers).json()
            assert (
                state.items() >= table["facts"].items() and (state["view"] or {}).get("hand") == table["hand"]
            )
            if state["status"] == "finished":
                assert (
                    f"{max(state['scores']):,}".replace("-", "−")
                    in client.get(f"/history/table/{table['code']}").text
                )
            elif state.get("turn") == 0:
                move = client.get(f"{path}/hint?level=easy", headers=headers).json()["move"]
                moved += client.post(
                    f"{path}/moves", json={"number": state["number"], "move": move}, headers=headers
                ).is_success
        assert moved == len(games)


def migrated_from_0002(folder, script):
    shutil.copy(RELEASED[0], folder / FILE_NAME)
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)
    return closing(Database(folder))


def test_the_newest_saved_set_is_still_the_default_after_an_upgrade(tmp_path):
    script = """
        INSERT INTO rule_sets (game, name, rules) VALUES ('farkle', 'In-laws', '{"preset": "standard"}');
        DELETE FROM rule_sets WHERE game = 'bid';
    """
    with migrated_from_0002(tmp_path, script) as database, database.writing() as connection:
        save_rule_set(connection, "Newer still", GAMES["farkle"].rules())
        usual = {key: rule_sets_for(connection, game)[0].name for key, game in GAMES.items()}
    assert usual.items() >= {"farkle": "In-laws", "hand-and-foot": "Ours", "bid": "Standard rules"}.items()


def test_a_stored_book_keeps_its_cover_notes_and_readings(tmp_path):
    shutil.copy(RELEASED[0].with_stem("0005"), tmp_path / FILE_NAME)
    with client_of(services_in(Database(tmp_path), Random(0))) as client:
        book = client.get("/book").text
    assert all(text in book for text in ("The Zoës", "Dear all,\nhello.", "Cut twice 🎲"))
    assert book.split('id="bid"')[1].count("An open point:") == 1


def test_tables_stored_as_damaged_get_their_status_back(tmp_path):
    tables = json.loads(RELEASED[0].with_suffix(".json").read_text(encoding="utf-8"))["tables"]
    expected = {table["code"]: table["facts"]["status"] for table in tables}
    assert set(expected.values()) == {"lobby", "playing", "aside", "finished", "abandoned"}
    with (
        migrated_from_0002(tmp_path, "UPDATE tables SET status = 'damaged'") as database,
        client_of(services_in(database, Random(0))) as client,
    ):
        found = {code: client.get(f"/api/tables/{code}").json()["status"] for code in expected}
    # Nothing else recorded that a scorepad was put aside, or an online game abandoned.
    unrecorded = {code: "playing" for code, status in expected.items() if status in ("aside", "abandoned")}
    assert found == expected | unrecorded


def test_statuses_that_only_the_setup_or_the_last_entry_shows(client, database, tmp_path):
    unplayed, rematched, ended = (
        ApiTable(client, "farkle"),
        ApiTable(client, "bid", [None, "easy"]),
        Pad(client, "bid"),
    )
    rematched.act(0, "abandon")
    assert rematched.post("/rematch", 0).is_success and ended.write("end", {}).is_success
    script = f"""
        ATTACH '{database.file}' AS new;
        INSERT INTO tables SELECT code, kind, game, rules, rules_name, 1, 'damaged',
                replace(setup, '"lots"', '"roll_off"'), updated
            FROM new.tables;
        INSERT INTO entries SELECT * FROM new.entries;
    """
    with migrated_from_0002(tmp_path, script) as migrated, migrated.reading() as connection:
        statuses = [read_table(connection, table.code).status for table in (unplayed, rematched, ended)]
    assert statuses == ["playing", "abandoned", "abandoned"]


def test_an_upgrade_gives_back_the_room_that_checkpoints_took(tmp_path):
    script = "INSERT INTO checkpoints VALUES ('bid', 32, '2026-01-01', 1, 1, hex(zeroblob(1000000)))"
    with migrated_from_0002(tmp_path, script) as database:
        assert database.file.stat().st_size < 500_000


def test_stored_farkle_games_get_their_farkle_counts(tmp_path):
    script = """
        UPDATE results SET sheet = json_set(sheet, '$.rows[0].cells[0].points', 0) WHERE game = 'farkle';
        UPDATE results SET sheet = json_set(sheet, '$.rows[0].cells[0].note', 'farkle') WHERE game = 'farkle';
    """
    with migrated_from_0002(tmp_path, script) as database, database.reading() as connection:
        games = [game for game in stored(database) if game.game == "farkle"]
        sheets = [sheet_of(connection, game.id) for game in games]
    farkles = 0
    for game, sheet in zip(games, sheets, strict=True):
        for seat, player in enumerate(game.players if sheet else ()):
            turns = [row.cells[seat].points for row in sheet.rows if row.cells[seat]]
            assert player.stats == sheet.stats[seat] | {"turns": len(turns), "farkles": turns.count(0)}
            farkles += turns.count(0)
    assert farkles > 0


def test_local_times_are_kept_and_converted_to_utc(wall_clock, tmp_path):
    code = json.loads(RELEASED[0].with_suffix(".json").read_text(encoding="utf-8"))["tables"][0]["code"]
    script = "UPDATE tables SET updated = '2026-07-04 21:30:00.000000'"
    with migrated_from_0002(tmp_path, script) as database, database.reading() as connection:
        row = read_table(connection, code)
    assert row.updated == datetime(2026, 7, 4, 21, 30)
    assert row.updated_utc == datetime.fromisoformat("2026-07-05 01:30Z").timestamp()
