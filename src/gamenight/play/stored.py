"""Tables and their append-only logs in the database."""

import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Literal, get_args

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from gamenight import clock
from gamenight.engine.game import Rules
from gamenight.house_rules.rule_sets import key_to_follow
from gamenight.play.setup import Setup
from gamenight.storage.schema import entries, tables

Kind = Literal["online", "pad"]
Status = Literal["lobby", "playing", "aside", "finished", "abandoned"]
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
    updated: datetime  # local time
    updated_utc: float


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


def tables_with_codes(connection: Connection, codes: Collection[str]) -> list[TableRow]:
    return [TableRow(*row) for row in connection.execute(select(tables).where(tables.c.code.in_(codes)))]


def read_entries(connection: Connection, code: str) -> list[tuple[int, str]]:
    query = select(entries.c.number, entries.c.body).where(entries.c.code == code).order_by(entries.c.number)
    return [(number, body) for number, body in connection.execute(query)]


def latest_tables(connection: Connection, kind: Kind, status: Status, limit: int) -> list[TableRow]:
    return _latest(connection, limit, tables.c.kind == kind, tables.c.status == status)


def latest_pads(
    connection: Connection, game: str, limit: int, statuses: Collection[Status] = get_args(Status)
) -> list[TableRow]:
    return _latest(
        connection, limit, tables.c.kind == "pad", tables.c.game == game, tables.c.status.in_(statuses)
    )


def played_within(connection: Connection, span: timedelta) -> list[TableRow]:
    """Newest first. It names every status and kind so that the index is used."""
    now, seconds = clock.timestamp(), span.total_seconds()
    every = tables.c.status.in_(get_args(Status)), tables.c.kind.in_(get_args(Kind))
    return _latest(connection, 100, *every, tables.c.updated_utc.between(now - seconds, now + seconds))


def unfinished_tables_mentioning(connection: Connection, key: str) -> list[TableRow]:
    """All whose setup has this key in it, whether for a seat or in a request."""
    query = select(tables).where(tables.c.status.in_(UNFINISHED), func.instr(tables.c.setup, key) > 0)
    return [TableRow(*row) for row in connection.execute(query)]


def count_unfinished(
    connection: Connection, played_within: timedelta, statuses: Collection[Status] = UNFINISHED
) -> int:
    recent = tables.c.status.in_(statuses), _age() <= played_within.total_seconds()
    return connection.scalar(select(func.count()).where(*recent)) or 0


def _latest(connection: Connection, limit: int, *conditions: ColumnElement[bool]) -> list[TableRow]:
    """Newest first."""
    query = select(tables).where(*conditions).order_by(_age()).limit(limit)
    return [TableRow(*row) for row in connection.execute(query)]


def _age() -> ColumnElement[float]:
    """`clock.age` in SQL, in seconds."""
    return func.abs(tables.c.updated_utc - clock.timestamp())


# Digits spell nothing, and have a large keypad. The rude numbers all need a 0, 1, 4 or 6.
CODE_DIGITS = "235789"


def add_table_row(
    connection: Connection, kind: Kind, status: Status, rules: Rules, rules_name: str, setup: Setup
) -> TableRow:
    """Store a table under a code that is not in use."""
    setup = setup.model_copy(update={"rule_set": key_to_follow(connection, rules, rules_name)}, deep=True)
    setup.identify_people(connection)
    codes = ("".join(secrets.choice(CODE_DIGITS) for _ in range(4 + tries // 8)) for tries in count())
    row = TableRow(
        code=next(code for code in codes if not read_table(connection, code)),
        kind=kind,
        game=rules.game.key,
        rules=json.dumps(rules.resolved()),
        rules_name=rules_name,
        rules_version=rules.game.rules_version,
        status=status,
        setup=setup.model_dump_json(),
        updated=clock.local_now(),
        updated_utc=clock.timestamp(),
    )
    add_table(connection, row)
    return row
