"""Tables and their append-only logs."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, bindparam, func, insert, select, update

from gamenight.store.schema import entries, tables

Kind = Literal["online", "pad"]
Status = Literal["lobby", "playing", "aside", "finished", "abandoned", "damaged"]
UNFINISHED: tuple[Status, ...] = ("lobby", "playing", "aside")

_APPEND = insert(entries)
_UPDATE = update(tables).where(tables.c.code == bindparam("of"))


@dataclass(frozen=True)
class TableRow:
    code: str
    kind: Kind
    game: str
    rules: str
    rules_name: str
    rules_version: int
    status: Status
    setup: str
    updated: datetime


def add_table(connection: Connection, row: TableRow) -> None:
    connection.execute(insert(tables), asdict(row))


def update_table(connection: Connection, code: str, **columns: object) -> None:
    connection.execute(_UPDATE, {"of": code, **columns})


def append_entries(connection: Connection, code: str, after: int, bodies: Sequence[str]) -> None:
    rows = [{"code": code, "number": number, "body": body} for number, body in enumerate(bodies, after + 1)]
    if rows:
        connection.execute(_APPEND, rows)


def read_table(connection: Connection, code: str) -> TableRow | None:
    row = connection.execute(select(tables).where(tables.c.code == code)).first()
    return TableRow(*row) if row else None


def read_entries(connection: Connection, code: str) -> list[tuple[int, str]]:
    query = select(entries.c.number, entries.c.body).where(entries.c.code == code).order_by(entries.c.number)
    return [(number, body) for number, body in connection.execute(query)]


def tables_with(connection: Connection, statuses: Collection[Status], limit: int) -> list[TableRow]:
    """Newest first."""
    query = select(tables).where(tables.c.status.in_(statuses)).order_by(tables.c.updated.desc()).limit(limit)
    return [TableRow(*row) for row in connection.execute(query)]


def count_unfinished(connection: Connection, since: datetime) -> int:
    recent = tables.c.status.in_(UNFINISHED), tables.c.updated >= since
    return connection.scalar(select(func.count()).where(*recent)) or 0


def latest_table(connection: Connection, kind: Kind, game: str) -> TableRow | None:
    query = select(tables).where(tables.c.kind == kind, tables.c.game == game, tables.c.status != "damaged")
    row = connection.execute(query.order_by(tables.c.updated.desc()).limit(1)).first()
    return TableRow(*row) if row else None
