"""A stored event, and the changes that people make to it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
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
from gamenight.people.people import People, Person, find_or_add_person
from gamenight.play.setup import Seat, Setup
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
    people: People

    @classmethod
    def read(cls, connection: Connection, key: int) -> "FamilyEvent":
        row = read_event(connection, key)
        plan = Plan.model_validate_json(row.plan)
        tables = [table for table in tables_with_codes(connection, plan.codes) if table.status != "abandoned"]
        results = {str(game.code): game for game in games_at_tables(connection, plan.codes)}
        return cls(row, plan, {table.code: table for table in tables}, results, People(connection))

    def _name_fixes(self) -> Iterator[tuple[int, int]]:
        """Each person whose name was fixed on one of its scorepads, and who they really are."""
        for row in filter(None, map(self.tables.get, self.plan.codes)):
            # A table whose setup cannot be read must not break the event.
            with suppress(ValueError):
                setup = Setup.model_validate_json(row.setup)
                for seat, name in setup.fixed_names.items():
                    was, fixed = setup.seats[seat].person, setup.later_name(name)
                    if was and fixed and fixed.person:
                        yield self.people[was].id, self.people[fixed.person].id

    @cached_property
    def _really(self) -> dict[int, int]:
        """A fixed name holds for the whole event, unless it is another guest's: then that guest sat in."""
        really = {guest: guest for guest in (self.people[key].id for key in self.plan.guests)}
        for was, fixed in self._name_fixes():
            old = really.get(was, was)
            if fixed not in really or really[fixed] == old:
                really = {key: fixed if now == old else now for key, now in really.items()} | {fixed: fixed}
        return really

    def who(self, key: int) -> Person:
        merged = self.people[key].id
        return self.people[self._really.get(merged, merged)]

    def names(self, keys: Iterable[int]) -> list[str]:
        return [self.who(key).name for key in keys]

    def seats(self, table: DrawnTable) -> list[Seat]:
        # A guest keeps their own id through a merge, so that separating gives them their games.
        keys = [key if self.who(key) == self.people[key] else self.who(key).id for key in table.people]
        return [Seat(name=self.people.unmerged[key].name, person=key) for key in keys]

    @property
    def here(self) -> list[int]:
        """Each once, though two guests have been merged."""
        return list({self.who(key): key for key, is_here in self.plan.guests.items() if is_here}.values())

    @property
    def guests(self) -> dict[str, bool]:
        """By name, whether they are here now."""
        return dict.fromkeys(self.names(self.plan.guests), False) | dict.fromkeys(self.names(self.here), True)

    def _guests_called(self, name: str) -> list[int]:
        person = self.people.find(name)
        return [key for key in self.plan.guests if person and self.who(key) == self.who(person.id)]

    def arrive(self, connection: Connection, names: Iterable[str]) -> None:
        keys = [
            key
            for name in names
            for key in self._guests_called(name) or [find_or_add_person(connection, name)]
        ]
        self.plan.arrive(keys)

    def leave(self, name: str) -> None:
        """Someone who was never drawn is simply taken off the list, which mends a mistyped name."""
        for key in self._guests_called(name):
            if self.plan.was_drawn(key):
                self.plan.guests[key] = False
            else:
                del self.plan.guests[key]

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
        return standings(self.plan, self.results, self.who)

    def champions(self) -> list[str]:
        return [own.person.name for own in self.standings() if own.place == 1]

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
    here, before = event.here, event.plan.rounds[: -1 if again else None]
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
        if event.here != here:
            raise Refused("Someone has just arrived or left. Choose the tables again.")
        if again and not event.can_redraw:
            raise Refused("A table of that round has begun, so its draw stands.")
        event.plan.rounds[len(before) :] = [drawn]
