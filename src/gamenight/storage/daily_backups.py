"""Keeping today's copy of the database up to date while the server runs."""

import logging
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from threading import Lock
from time import monotonic

from gamenight import clock
from gamenight.storage.backup_files import daily_copies, prune
from gamenight.storage.database import CHANGE_ID, Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import (
    BACKUPS,
    connect,
    path_for_keeping,
    put_in_place,
    query,
    spare_copy_path,
    unused_path,
)
from gamenight.storage.integrity import checked_copy, is_sound
from gamenight.storage.schema import results

log = logging.getLogger(__name__)

REFRESH_EVERY = 3_600  # seconds, when no game has ended


class DailyBackups:
    def __init__(self, database: Database) -> None:
        self.fault: str | None = None  # why the last attempt failed
        self._database = database
        self._lock = Lock()
        self._revision: int | None = None  # of the results, at the last refresh
        self._refreshed = monotonic()

    def refresh(self, stopping: bool = False) -> None:
        """Acts the first time, after a result changes, hourly, and when stopping. Faults are logged, once."""
        with self._lock:
            try:
                self._database.refuse_if_damaged()
                latest = self._database.revision([results])
                if stopping or latest != self._revision or monotonic() - self._refreshed >= REFRESH_EVERY:
                    if not self._is_up_to_date():
                        self._copy(clock.local_now().date())
                    elif not stopping:
                        self._database.check()
                    self._update_spare()
                    self._revision, self._refreshed, self.fault = latest, monotonic(), None
            except StorageFault as fault:
                warning = f"Today's backup has not been made. {fault.reason}"
                if warning != self.fault and not self._database.damage:
                    log.warning("%s", warning)
                self.fault = warning

    def _is_up_to_date(self) -> bool:
        copies = daily_copies(self._database.folder)
        return bool(copies) and _is_sound_copy(copies[0].file, self._database.file)

    def _update_spare(self) -> None:
        spare, newest = spare_copy_path(self._database.folder), daily_copies(self._database.folder)[0].file
        if spare is None or _is_sound_copy(spare, newest):
            return
        with self._database.noticing_damage(), checked_copy(newest, spare.parent, "spare") as new:
            if _holds_more(spare, new):
                spare.replace(unused_path(spare.parent, f"before-going-back-{clock.local_now():%Y-%m-%d}"))
            put_in_place(new, spare)

    def _copy(self, today: date) -> None:
        folder = self._database.folder
        with (
            self._database.noticing_damage(),
            checked_copy(self._database.file, folder / BACKUPS, "daily") as new,
        ):
            last = next(iter(daily_copies(folder)), None)
            with closing(connect(new, "mode=rw")) as connection:
                connection.execute(f"PRAGMA user_version = {last.serial + 1 if last else 1}")
            name = last.file if last and last.day == today else unused_path(new.parent, f"daily-{today}")
            if last and _holds_more(last.file, new):
                # An older database has been put in place. What it lacks must not be rotated away.
                last.file.replace(path_for_keeping(folder, "before-going-back"))
            new.replace(name)
        prune(daily_copies(folder))


def _change_id(file: Path) -> object:
    return query(file, f"SELECT value FROM settings WHERE name = '{CHANGE_ID}'")


def _is_sound_copy(copy: Path, original: Path) -> bool:
    try:
        return _change_id(copy) == _change_id(original) and is_sound(copy)
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _holds_more(old: Path, new: Path) -> bool:
    """Rows are never deleted from these tables, so a later copy of the same database never has fewer."""
    counts = (f"SELECT coalesce(max(rowid), 0) FROM {table}" for table in ("tables", "entries", "results"))
    try:
        return any(query(old, count) > query(new, count) for count in counts)
    except (sqlite3.Error, UnicodeDecodeError):
        return False
