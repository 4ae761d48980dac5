"""Which unfinished tables the home page lists, and what it and an event say of each."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import get_args

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import count
from gamenight.people.badges import Badges
from gamenight.people.people import current_name
from gamenight.play import stored
from gamenight.play.registry import Registry
from gamenight.play.setup import Seat, Setup
from gamenight.play.snapshots import Glance, glance_at, kept_glances
from gamenight.play.stored import Kind, TableRow
from gamenight.storage.errors import StorageFault

LISTED_TABLES = 100  # of each kind and status, besides the visitor's own
LOBBY_LISTED_FOR = timedelta(days=1)


@dataclass(frozen=True)
class ListedTable:
    row: TableRow
    seats: list[Seat]
    mine: bool
    damaged: bool
    purpose: str = ""  # of a table that does not count

    @property
    def is_aside(self) -> bool:
        return self.damaged or self.row.status == "aside"

    @property
    def is_unused_lobby(self) -> bool:
        stale = clock.age(self.row.updated_utc) > LOBBY_LISTED_FOR
        return self.row.status == "lobby" and (stale or not any(seat.key for seat in self.seats))


def unfinished_tables(connection: Connection, keys: list[str], damaged: Collection[str]) -> list[ListedTable]:
    """Every table where these keys hold a seat, then the latest of the others. Each part is newest first."""
    rows = {row.code: row for key in keys for row in stored.unfinished_tables_mentioning(connection, key)}
    for kind in get_args(Kind):
        for status in stored.UNFINISHED:
            rows |= {row.code: row for row in stored.latest_tables(connection, kind, status, LISTED_TABLES)}
    tables = [listed_table(row, keys, row.code in damaged) for row in rows.values() if row.game in GAMES]
    shown = [table for table in tables if table.mine or not table.is_unused_lobby]
    return sorted(shown, key=lambda table: (not table.mine, clock.age(table.row.updated_utc)))


def listed_table(row: TableRow, keys: list[str], damaged: bool) -> ListedTable:
    # A table whose setup cannot be read must not break the whole list.
    with suppress(ValueError):
        setup = Setup.model_validate_json(row.setup)
        purpose = "lesson" if setup.lesson else "practice" if setup.practice else ""
        return ListedTable(row, setup.seats, any(map(setup.held_by, keys)), damaged, purpose)
    return ListedTable(row, [], mine=False, damaged=True)


# Only an upgrade or a crash leaves tables with no glance. Any beyond these get theirs on a later visit.
MOST_REPLAYED = 20
_DAYS = {"year": 365, "month": 30, "week": 7, "day": 1}
_UNITS = {unit: timedelta(days=days) for unit, days in _DAYS.items()} | {
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
}


def ago(age: timedelta) -> str:
    spans = (f"{count(age // span, unit)} ago" for unit, span in _UNITS.items() if age >= span)
    return next(spans, "just now")


@dataclass(frozen=True)
class Player:
    seat: Seat
    badge: int
    mine: bool


@dataclass(frozen=True)
class Side:
    players: list[Player]
    score: int | None  # None in a lobby, and until the table has a glance
    won: bool = False


@dataclass(frozen=True)
class TableCard:
    table: ListedTable
    sides: list[Side]
    on_turn: Player | None
    age: str

    @property
    def my_turn(self) -> bool:
        return self.on_turn is not None and self.on_turn.mine and self.on_turn.seat.is_person

    @property
    def shares_device(self) -> bool:
        return sum(player.mine for side in self.sides for player in side.players) > 1


async def table_cards(registry: Registry, keys: list[str]) -> list[TableCard]:
    """Games waiting for this phone's move, then its other games, then the rest. Each is newest first."""
    listed = partial(unfinished_tables, keys=keys, damaged=registry.damaged)
    cards = await cards_of(registry, await registry.services.read(listed), keys)
    return sorted(cards, key=lambda card: not card.my_turn)


async def cards_of(registry: Registry, tables: list[ListedTable], keys: list[str]) -> list[TableCard]:
    glances = await _glances(registry, tables)
    # Replaying may have shown more of them to be damaged.
    tables = [
        replace(table, damaged=True) if table.row.code in registry.damaged else table for table in tables
    ]
    renamed = await registry.services.read(partial(_current_names, glances=glances))
    return [
        _card(table, glances.get(table.row.code), renamed, registry.services.badges, keys) for table in tables
    ]


async def _glances(registry: Registry, tables: list[ListedTable]) -> dict[str, Glance]:
    codes = [table.row.code for table in tables if table.row.status != "lobby" and not table.damaged]
    # Those in memory come first, since one may leave it while the database is being read.
    glances = {code: glance_at(table) for code in codes if (table := registry.loaded(code))}
    rest = [code for code in codes if code not in glances]
    glances |= await registry.services.read(partial(kept_glances, codes=rest))
    for code in [code for code in rest if code not in glances][:MOST_REPLAYED]:
        with suppress(Refused, StorageFault):
            glances[code] = glance_at(await registry.table(code))
    return glances


def _current_names(connection: Connection, glances: dict[str, Glance]) -> dict[str, str]:
    names = {name for glance in glances.values() for name in glance.pad_names}
    return {name: current_name(connection, name) for name in names}


def _card(
    table: ListedTable, glance: Glance | None, renamed: dict[str, str], badges: Badges, keys: list[str]
) -> TableCard:
    seats = (
        [Seat(name=renamed[name]) for name in glance.pad_names]
        if glance and glance.pad_names
        else table.seats
    )
    turn = glance.turn if glance and table.row.status == "playing" else None
    players = [Player(seat, badges.of_seat(seat), mine=seat.key in keys) for seat in seats]
    if glance:
        sides = [Side([players[seat] for seat in side], glance.scores[side[0]]) for side in glance.sides]
    else:
        sides = [Side([player], None) for player in players if player.seat.name]
    on_turn = None if turn is None else players[turn]
    return TableCard(table, sides, on_turn, ago(clock.age(table.row.updated_utc)))
