"""A stored event, and the changes that people make to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from sqlalchemy import Connection

from gamenight.family.events.draw import draw_round
from gamenight.family.events.layouts import layouts
from gamenight.family.events.plan import MOST_ROUNDS, DrawnTable, Plan, Round
from gamenight.family.events.standings import Standing, standings
from gamenight.games.errors import Refused
from gamenight.games.game import Game
from gamenight.store.database import Database
from gamenight.store.family_events import EventRow, read_event, update_event
from gamenight.store.history import PastGame, games_at_tables
from gamenight.store.people import current_name
from gamenight.store.rule_sets import rule_sets_for
from gamenight.store.tables import TableRow, tables_with_codes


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
