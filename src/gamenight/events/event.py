"""A stored event, and the changes that people make to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import sha256
from random import Random

from sqlalchemy import Connection, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.events.draw import draw_round, layouts
from gamenight.events.plan import MOST_ROUNDS, DrawnTable, Plan, Round
from gamenight.events.standings import Standing, standings
from gamenight.history.past_games import PastGame, games_at_tables
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.people.people import current_name
from gamenight.play.stored import TableRow, tables_with_codes
from gamenight.storage.database import Database
from gamenight.storage.schema import LARGEST_ID, family_events, tables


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


@dataclass(frozen=True)
class FamilyEvent:
    row: EventRow
    plan: Plan
    tables: dict[str, TableRow]  # by code. One that was given up is left out, and can be opened afresh.
    results: dict[str, PastGame]

    @classmethod
    def read(cls, connection: Connection, key: int) -> "FamilyEvent":
        row = read_event(connection, key)
        plan = Plan.model_validate_json(row.plan)
        plan.rename(partial(current_name, connection))
        tables = [table for table in tables_with_codes(connection, plan.codes) if table.status != "abandoned"]
        results = {str(game.code): game for game in games_at_tables(connection, plan.codes)}
        return cls(row, plan, {table.code: table for table in tables}, results)

    @property
    def is_going_on(self) -> bool:
        return not (self.row.ended or self.row.deleted)

    def is_open(self, table: DrawnTable) -> bool:
        return table.code in self.tables

    def has_begun(self, one: Round) -> bool:
        return any(map(self.is_open, one.tables))

    @property
    def can_redraw(self) -> bool:
        return bool(self.plan.rounds) and not self.has_begun(self.plan.rounds[-1])

    @property
    def still_playing(self) -> int:
        return sum(table.status != "finished" for table in self.tables.values())

    def standings(self) -> list[Standing]:
        return standings(self.plan, self.results)

    def champions(self) -> list[str]:
        return [own.name for own in self.standings() if own.place == 1]

    def check_going_on(self) -> None:
        if not self.is_going_on:
            raise Refused(f"{self.row.name} is over. To go on with it, tap Reopen on its page.")


@contextmanager
def changing(connection: Connection, key: int) -> Iterator[FamilyEvent]:
    """Stores its plan afterward."""
    event = FamilyEvent.read(connection, key)
    event.check_going_on()
    yield event
    update_event(connection, key, plan=event.plan.model_dump_json())


def draw(
    database: Database, key: int, game: Game, sizes: str, seen: str, again: bool, random: Random
) -> None:
    """Draw the next round or, with `again`, the latest afresh. If `seen` is stale, someone already has."""
    with database.reading() as connection:
        event, rules = FamilyEvent.read(connection, key), rule_sets_for(connection, game)[0].rules
    if event.plan.latest_draw != seen:
        return
    here, before = event.plan.here, event.plan.rounds[: -1 if again else None]
    layout = next((one for one in layouts(rules, len(here)) if sizes in (one.key, "")), None)
    if layout is None:
        raise Refused(f"Those tables do not fit the {len(here)} who are here now. Choose again.")
    if len(before) >= MOST_ROUNDS:
        raise Refused(f"An event holds {MOST_ROUNDS} rounds at most.")
    # The search is too slow to hold up every table's writes for.
    drawn = draw_round(rules, layout, here, before, random)
    with database.writing() as connection, changing(connection, key) as event:
        if event.plan.latest_draw != seen:
            return
        if event.plan.here != here:
            raise Refused("Someone has just arrived or left. Choose the tables again.")
        if again and not event.can_redraw:
            raise Refused("A table of that round has begun, so its draw stands.")
        event.plan.rounds[len(before) :] = [drawn]
