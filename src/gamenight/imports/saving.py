"""Stores a file's games, all or none."""

from gamenight.history.history import HISTORY_TABLES
from gamenight.imports.day_order import timed_results
from gamenight.imports.matching import Decisions, Plan, plan_import
from gamenight.imports.outcome import FileGame
from gamenight.imports.stored import Import, add_import, import_by_form, set_times
from gamenight.storage.database import Database


def save_games(
    database: Database, games: list[FileGame], decisions: Decisions, file_name: str, form: str | None = None
) -> tuple[Import | None, Plan]:
    """There is no import if nothing is new. The same `form`, sent again, gives the import that it made."""
    # Comparing is slow in a long history, so it is done before the write lock, which blocks every table.
    seen = database.revision(HISTORY_TABLES)
    with database.reading() as connection:
        plan = plan_import(connection, games, decisions)
    with database.writing() as connection:
        if earlier := import_by_form(connection, form):
            return earlier, plan
        if database.revision(HISTORY_TABLES) != seen:
            plan = plan_import(connection, games, decisions)
        new, moved = timed_results(plan)
        set_times(connection, moved)
        return add_import(connection, form, file_name, new) if new else None, plan
