import shutil
import threading
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from gamenight.storage import daily_backups
from gamenight.storage.backup_files import DAYS_KEPT, daily_copies
from gamenight.storage.backups import back_up, restore_from
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.files import BACKUPS, query
from gamenight.storage.settings import Setting
from gamenight.web import housekeeping
from tests.support.api_clients import SHORT, ApiTable
from tests.support.past_games import result, store
from tests.support.serving import client_of

DAY, YEAR = timedelta(days=1), timedelta(days=365)


def game_night(database):
    store(database, result({"Ann": 9, "Ben": 1}))
    DailyBackups(database).refresh()


def games_in(file):
    return query(file, "SELECT count(*) FROM results")[0][0]


def games_by_copy(database):
    return [games_in(copy.file) for copy in daily_copies(database.folder)]


def stamps(database):
    return [(copy.file, copy.serial) for copy in daily_copies(database.folder)]


@pytest.mark.full
def test_copies_of_recent_days_weeks_and_months_are_kept(database, wall_clock):
    for wait in [14 * DAY] * 26 + [DAY] * 60:
        wall_clock.now += wait
        game_night(database)
    days = [str(date(2027, 3, 5) - back * DAY) for back in range(DAYS_KEPT)]
    sundays = ["2027-02-14", "2027-02-07", "2027-01-31", "2027-01-24", "2027-01-17"]
    month_ends = ["12-21", "11-23", "10-26", "09-28", "08-31", "07-20", "06-22", "05-25", "04-27"]
    assert sorted((file.name for file in (database.folder / BACKUPS).iterdir()), reverse=True) == [
        f"daily-{day}.sqlite3" for day in days + sundays + [f"2026-{day}" for day in month_ends]
    ]
    assert games_by_copy(database)[:DAYS_KEPT] == list(range(86, 86 - DAYS_KEPT, -1))


@pytest.mark.parametrize("jumps", [[-YEAR], [YEAR, -YEAR], [-YEAR, YEAR], [-3 * DAY]])
def test_the_newest_copy_is_the_last_one_made_whatever_the_clock_says(database, wall_clock, jumps):
    waits = [DAY] * (DAYS_KEPT + 1) + [wait for jump in jumps for wait in (jump, DAY, DAY)]
    for games, wait in enumerate(waits, 1):
        wall_clock.now += wait
        game_night(database)
        assert games_by_copy(database)[:DAYS_KEPT] == list(range(games, 0, -1))[:DAYS_KEPT]


def test_copies_from_the_released_version_come_after_new_ones_in_order_of_date(database, wall_clock):
    (database.folder / BACKUPS).mkdir()
    for day in ("2030-01-01", "2020-01-01"):
        shutil.copy(
            Path(__file__).with_name("released") / "0002.sqlite3",
            database.folder / BACKUPS / f"daily-{day}.sqlite3",
        )
    restore_from(Path(__file__).with_name("released") / "0002.sqlite3", database.folder)
    with closing(Database(database.folder)) as restored:
        game_night(restored)
    assert [copy.day.year for copy in daily_copies(database.folder)] == [2026, 2030, 2020]


def test_a_copy_that_has_gone_bad_displaces_no_good_one(database, wall_clock):
    for _ in range(DAYS_KEPT):
        wall_clock.now += DAY
        game_night(database)
    second = daily_copies(database.folder)[-2].file
    second.write_bytes(second.read_bytes()[:-4096] + bytes(4096))
    oldest = daily_copies(database.folder)[-1].file
    for _ in range(2):
        wall_clock.now += DAY
        game_night(database)
        assert oldest.exists() == second.exists()
        assert second.exists() == (games_in(daily_copies(database.folder)[0].file) == DAYS_KEPT + 1)


def test_nothing_is_copied_while_nothing_changes(database, wall_clock):
    game_night(database)
    before = stamps(database)
    wall_clock.now += DAY
    with closing(Database(database.folder)) as restarted:
        with restarted.writing():
            pass
        for stopping in (False, True):
            DailyBackups(restarted).refresh(stopping)
    assert stamps(database) == before


def test_a_copy_that_has_gone_bad_is_made_again(database):
    game_night(database)
    daily_copies(database.folder)[0].file.write_bytes(b"")
    DailyBackups(database).refresh()
    assert games_by_copy(database) == [1]


def test_changes_other_than_results_wait_for_the_hour(database, monkeypatch):
    (backups := DailyBackups(database)).refresh()
    before = stamps(database)
    with database.writing() as connection:
        Setting("anything", int).write(connection, 1)
    backups.refresh()
    assert stamps(database) == before
    monkeypatch.setattr(daily_backups, "REFRESH_EVERY", 0)
    backups.refresh()
    assert stamps(database) != before


def test_restoring_an_older_backup_does_not_cost_the_newest(database, wall_clock, tmp_path):
    game_night(database)
    back_up(database.folder, tmp_path / "older")
    game_night(database)
    database.close()
    database.file.write_bytes(b"")
    restore_from(tmp_path / "older", database.folder)
    with closing(Database(database.folder)) as restored:
        DailyBackups(restored).refresh()
    assert games_by_copy(database) == [1]
    assert [*map(games_in, (database.folder / BACKUPS).glob("before-going-back-*"))] == [2]


def test_the_server_copies_a_finished_game_and_play_does_not_wait_for_it(services, monkeypatch):
    copying, played, real_prune = threading.Event(), threading.Event(), daily_backups.prune

    def slow_prune(copies):
        if games_in(copies[0].file):
            copying.set()
            played.wait(30)
        real_prune(copies)

    monkeypatch.setattr(housekeeping, "BACKUP_CHECK_EVERY", 0.01)
    monkeypatch.setattr(daily_backups, "prune", slow_prune)
    with client_of(services) as client:
        ApiTable(client, "bid", rules=SHORT["bid"]).play()
        assert copying.wait(30)
        assert ApiTable(client, "bid", rules=SHORT["bid"]).play()["finished"]
        assert games_by_copy(services.database) == [1]
        played.set()
    assert games_by_copy(services.database) == [2]
