"""The family's events, such as a reunion."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection, func, insert, select, update

from gamenight.games.errors import NotFound
from gamenight.store import clock
from gamenight.store.schema import LARGEST_ID, family_events, tables


@dataclass(frozen=True)
class EventRow:
    id: int
    form: str | None
    name: str
    began: datetime
    ended: datetime | None
    deleted: bool
    plan: str


def add_event(connection: Connection, form: str | None, name: str, plan: str) -> int:
    """The same form finds the event that it made, unless Back brought it again and it now holds another."""
    form = form and f"{form} {sha256(ascii((name, plan)).encode()).hexdigest()[:24]}"
    earlier = form and connection.scalar(select(family_events.c.id).where(family_events.c.form == form))
    if earlier:
        return int(earlier)
    row = {"form": form, "name": name, "began": clock.played_now(), "deleted": False, "plan": plan}
    return int(connection.execute(insert(family_events).returning(family_events.c.id), row).scalar_one())


def read_event(connection: Connection, key: int) -> EventRow:
    query = select(family_events).where(family_events.c.id == key)
    row = connection.execute(query).first() if 0 < key <= LARGEST_ID else None
    if row is None:
        raise NotFound("There is no such event.")
    return EventRow(*row)


def update_event(connection: Connection, key: int, **columns: object) -> None:
    connection.execute(update(family_events).where(family_events.c.id == key).values(columns))


def latest_events(connection: Connection, limit: int, going_on: bool = False) -> list[EventRow]:
    query = select(family_events).order_by(family_events.c.id.desc()).limit(limit)
    if going_on:
        query = query.where(family_events.c.ended.is_(None), ~family_events.c.deleted)
    return [EventRow(*row) for row in connection.execute(query)]


def event_of_table(connection: Connection, code: str) -> EventRow | None:
    key = select(func.json_extract(tables.c.setup, "$.family_event")).where(tables.c.code == code)
    query = select(family_events).where(family_events.c.id == key.scalar_subquery(), ~family_events.c.deleted)
    row = connection.execute(query).first()
    return EventRow(*row) if row else None
