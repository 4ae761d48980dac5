"""A stored table as a line in a list."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from gamenight.store.people import current_name
from gamenight.store.tables import TableRow
from gamenight.tables.setup import Setup

LOBBY_LISTED_FOR = timedelta(days=1)


@dataclass(frozen=True)
class ListedTable:
    row: TableRow
    names: list[str]
    mine: bool

    @property
    def forgotten(self) -> bool:
        """Someone else's lobby that never became a game."""
        stale = datetime.now() - self.row.updated > LOBBY_LISTED_FOR
        return self.row.status == "lobby" and not self.mine and (stale or not self.names)


def listed_table(connection: Connection, row: TableRow, key: str | None = None) -> ListedTable:
    # A damaged table must not take the home page with it.
    with suppress(ValueError):
        setup = Setup.model_validate_json(row.setup)
        names = [name for name in setup.names if name]
        if row.kind == "pad":
            names = [current_name(connection, name) for name in names]
        return ListedTable(row, names, bool(setup.held_by(key)))
    return ListedTable(row, [], mine=False)
