"""Damage is noticed and named, comes with the way back, and never reaches a backup."""

import os
import shlex
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gamenight.cli import app
from gamenight.engine.errors import Refused
from gamenight.storage import database as database_module
from gamenight.storage.backup_files import daily_copies
from gamenight.storage.backups import start_afresh
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import BACKUPS, FILE_NAME, lock_folder
from gamenight.storage.integrity import is_sound
from tests.support.api_clients import ApiTable
from tests.support.past_games import result, store, stored, words

PAGE = 4_096
DAY = timedelta(days=1)


def overwrite(file, page, byte=b"\0"):
    with file.open("r+b") as opened:
        opened.seek(page * PAGE)
        opened.write(byte * PAGE)


def overwrite_entries(file):
    with closing(sqlite3.connect(file)) as connection:
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
    overwrite(file, root - 1)


DAMAGE = {
    "is empty": lambda file: file.write_bytes(b""),
    "is missing": Path.unlink,
    "is damaged (database disk image is malformed)": lambda file: os.truncate(file, 5 * PAGE),
    "is damaged (file is not a database)": lambda file: overwrite(file, 0),
    "is damaged (": overwrite_entries,
}


def backups_in(folder):
    return {file.name: file.read_bytes() for file in (folder / BACKUPS).iterdir()}


def run_advice(report, command):
    (line,) = (line for line in report.splitlines() if f" -m gamenight {command} " in line)
    assert CliRunner().invoke(app, shlex.split(line)[3:]).exit_code == 0


def games_in(folder):
    with closing(Database(folder)) as database:
        return len(stored(database))


def report_on(folder):
    with pytest.raises(StorageFault) as fault:
        Database(folder)
    return fault.value.reason


@pytest.fixture
def folder(tmp_path, wall_clock):
    """A stopped server's folder, with a game and a copy for each of three days."""
    with closing(Database(tmp_path / "Ann's games")) as database:
        for day in range(3):
            wall_clock.now += DAY
            store(database, result({"Ann": 9, "Ben": day}, day))
            DailyBackups(database).refresh()
    return database.folder


@pytest.mark.parametrize("named", DAMAGE)
def test_start_up_names_the_damage_and_its_command_brings_the_games_back(folder, named):
    before = backups_in(folder)
    DAMAGE[named](folder / FILE_NAME)
    report = report_on(folder)
    assert named in report and "full" not in report and report_on(folder) == report
    assert backups_in(folder) == before
    run_advice(report, "restore")
    assert games_in(folder) == 3


@pytest.mark.parametrize("named", DAMAGE)
def test_a_damaged_backup_is_passed_over(folder, named):
    (folder / FILE_NAME).unlink()
    DAMAGE[named](daily_copies(folder)[0].file)
    run_advice(report_on(folder), "restore")
    assert games_in(folder) == 2


def test_starting_afresh_deletes_nothing_and_needs_the_server_stopped(folder):
    before = backups_in(folder) | {FILE_NAME: b"scribble"}
    (folder / FILE_NAME).write_bytes(b"scribble")
    with lock_folder(folder), pytest.raises(Refused, match="Stop it first"):
        start_afresh(folder)
    run_advice(report_on(folder), "start-afresh")
    with pytest.raises(Refused, match="No games are stored"):
        start_afresh(folder)
    (kept,) = (folder / BACKUPS).iterdir()
    assert {file.name: file.read_bytes() for file in kept.iterdir()} == before
    assert games_in(folder) == 0


def test_an_empty_file_is_not_a_new_family_even_with_no_backup(tmp_path):
    (tmp_path / FILE_NAME).touch()
    assert "no good daily backup" in report_on(tmp_path)


@pytest.mark.parametrize("byte", [b"\0", b"x"])
def test_any_overwritten_page_that_held_something_is_noticed(tmp_path, byte):
    def contents(file):
        with closing(sqlite3.connect(file)) as connection:
            return list(connection.iterdump())

    sound = shutil.copy(Path(__file__).with_name("released") / "0002.sqlite3", tmp_path / "sound")
    with closing(sqlite3.connect(sound)) as connection, connection:
        # A value that runs over several pages.
        connection.execute("UPDATE tables SET setup = setup || ? WHERE rowid = 1", [" " * 3 * PAGE])
    for page in range(sound.stat().st_size // PAGE):
        overwrite(file := shutil.copy(sound, tmp_path / "damaged"), page, byte)
        assert not is_sound(file) or contents(file) == contents(sound), page


@pytest.mark.parametrize("changed", [False, True])
def test_a_large_database_is_checked_just_after_start_up(folder, monkeypatch, caplog, changed):
    monkeypatch.setattr(database_module, "CHECKED_BEFORE_START", 0)
    before = backups_in(folder)
    overwrite_entries(folder / FILE_NAME)
    with closing(Database(folder)) as database:
        if changed:
            store(database, result({"Cy": 9, "Ben": 1}))
        DailyBackups(database).refresh()
        with pytest.raises(StorageFault, match="is damaged"):
            store(database, result({"Cy": 9, "Ben": 1}))
    assert backups_in(folder) == before
    run_advice(caplog.text, "restore")
    assert games_in(folder) == 3


@pytest.mark.parametrize("named", DAMAGE)
def test_damage_while_running_stops_play_and_is_shown(client, services, named):
    table, database = ApiTable(client, "bid"), services.database
    table.play(1)
    services.backups.refresh(stopping=True)
    before = backups_in(database.folder)
    # This empties the log and SQLite's page cache, as a long evening would.
    database._readers.dispose()
    database._writer.dispose()
    DAMAGE[named](database.file)
    refusal = table.move(table.turn, "bid 1")
    assert refusal.status_code == 503
    for said in (refusal.json()["reason"], words(client.get("/"))):
        assert named.partition(" (")[0] in said and "gamenight restore" in said and "full" not in said
    services.backups.refresh(stopping=True)
    assert backups_in(database.folder) == before


@pytest.mark.parametrize("named", ["is empty", "is missing"])
def test_no_move_is_accepted_for_a_file_that_is_gone_though_sqlite_has_it_cached(client, database, named):
    table = ApiTable(client, "bid")
    table.play(1)
    DAMAGE[named](database.file)
    assert named in table.move(table.turn, "bid 1").json()["reason"]
