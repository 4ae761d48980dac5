from contextlib import suppress
from datetime import date

from gamenight.store.database import BACKUPS, Database, copy_database

DAYS_KEPT = 14


def keep_daily_backup(database: Database, today: date) -> None:
    """Make today's copy if there is none yet, and only then drop the oldest."""
    folder = database.folder / BACKUPS
    copy = folder / f"daily-{today}.sqlite3"
    if copy.exists():
        return
    copy_database(database.file, copy)
    for old in sorted(folder.glob("daily-*.sqlite3"))[:-DAYS_KEPT]:
        with suppress(OSError):
            old.unlink()
