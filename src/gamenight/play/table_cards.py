"""Which unfinished tables the home page lists, and what it and an event say of each."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import get_args

from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.registry import is_game
from gamenight.engine.words import count
from gamenight.people.people import People, people_in
from gamenight.play import stored
from gamenight.play.registry import Registry
from gamenight.play.setup import Seat, Setup, badge_of, names_of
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
    in_event: bool = False

    @property
    def idle_for(self) -> timedelta:
        return clock.age(self.row.updated_utc)

    @property
    def is_aside(self) -> bool:
        return self.damaged or self.row.status == "aside"

    @property
    def is_unused_lobby(self) -> bool:
        stale = self.idle_for > LOBBY_LISTED_FOR
        return self.row.status == "lobby" and (stale or not any(seat.key for seat in self.seats))


def unfinished_tables(connection: Connection, keys: list[str], damaged: Collection[str]) -> list[ListedTable]:
    """Every table where these keys hold a seat, then the latest of the others. Each part is newest first."""
    rows = {row.code: row for key in keys for row in stored.unfinished_tables_mentioning(connection, key)}
    for kind in get_args(Kind):
        for status in stored.UNFINISHED:
            rows |= {row.code: row for row in stored.latest_tables(connection, kind, status, LISTED_TABLES)}
    tables = [listed_table(row, keys, row.code in damaged) for row in rows.values() if is_game(row.game)]
    shown = [table for table in tables if table.mine or not table.is_unused_lobby]
    return sorted(shown, key=lambda table: (not table.mine, table.idle_for))


def listed_table(row: TableRow, keys: list[str], damaged: bool) -> ListedTable:
    # A table whose setup cannot be read must not break the whole list.
    with suppress(ValueError):
        setup = Setup.model_validate_json(row.setup)
        purpose = "lesson" if setup.lesson else "practice" if setup.practice else ""
        mine = any(map(setup.held_by, keys))
        return ListedTable(row, setup.seats, mine, damaged, purpose, setup.family_event is not None)
    return ListedTable(row, [], mine=False, damaged=True)


# After a restart, a visit replays this many tables for their scores. Any others get theirs on a later one.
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
    name: str
    badge: int
    mine: bool
    person: int | None  # after any merges


def players_at(seats: Sequence[Seat], people: People, keys: Collection[str] = ()) -> list[Player]:
    return [
        Player(seat, name, badge_of(seat, people), seat.key in keys, seat.person and people[seat.person].id)
        for seat, name in zip(seats, names_of(seats, people), strict=True)
    ]


@dataclass(frozen=True)
class Side:
    players: list[Player]
    score: int | None  # None in a lobby, and until the table has been replayed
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
    def is_old(self) -> bool:
        return self.table.is_aside or self.table.idle_for > timedelta(days=7 if self.my_turn else 1)

    @property
    def shares_device(self) -> bool:
        return sum(player.mine for side in self.sides for player in side.players) > 1


async def table_cards(registry: Registry, keys: list[str]) -> list[TableCard]:
    """Games waiting for this phone's move, then its other games, then the rest. Each is newest first."""
    listed = await registry.database.read(unfinished_tables, keys, registry.damaged)
    cards = await cards_of(registry, listed, keys)
    return sorted(cards, key=lambda card: not card.my_turn)


async def cards_of(registry: Registry, tables: list[ListedTable], keys: list[str]) -> list[TableCard]:
    begun = [table.row.code for table in tables if table.row.status != "lobby" and not table.damaged]
    for code in [code for code in begun if not registry.snapshot(code)][:MOST_REPLAYED]:
        with suppress(Refused, StorageFault):
            await registry.table(code)
    return [_card(registry, table, keys) for table in tables]


def _card(registry: Registry, table: ListedTable, keys: list[str]) -> TableCard:
    row = table.row
    if row.code in registry.damaged:
        table = replace(table, damaged=True)
    now = None if row.status == "lobby" else registry.snapshot(row.code)
    players = players_at(now.seats if now else table.seats, people_in(registry.database), keys)
    if now:
        sides = [Side([players[seat] for seat in side], now.scores[side[0]]) for side in now.sides]
    else:
        sides = [Side([player], None) for player in players if player.name]
    on_turn = players[now.turn] if now and now.turn is not None and row.status == "playing" else None
    return TableCard(table, sides, on_turn, ago(table.idle_for))
