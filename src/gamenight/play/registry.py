"""All the tables: opening one, finding one by its code, and unloading idle ones."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from time import monotonic

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from gamenight import clock
from gamenight.engine.errors import Busy, Damaged, NotFound, NotYours, Refused
from gamenight.engine.game import Rules
from gamenight.engine.names import check_names
from gamenight.engine.registry import GAMES
from gamenight.engine.words import quoted
from gamenight.history.results import date_of_result
from gamenight.people.people import people_in
from gamenight.play import stored
from gamenight.play.broadcast import AnyTable, broadcast
from gamenight.play.connections import Connections, Polls
from gamenight.play.online.log import Moved
from gamenight.play.online.table import OnlineTable
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.services import Services
from gamenight.play.setup import Seat, Setup
from gamenight.play.stored import Kind, TableRow, add_table_row
from gamenight.play.table import Snapshot
from gamenight.storage.errors import StorageFault

log = logging.getLogger(__name__)

MOST_TABLES = 1_000  # unfinished, and played within a day
IDLE_AFTER = 300.0  # seconds
_TABLE_CLASSES: dict[Kind, type[AnyTable]] = {"online": OnlineTable, "pad": Scorepad}


def check_room_for_table(connection: Connection) -> None:
    if stored.count_unfinished(connection, timedelta(days=1)) >= MOST_TABLES:
        raise Busy(f"{MOST_TABLES:,} games are in progress, which is the limit. Finish one first.")


class Registry:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.database = services.database
        self.connections = Connections()
        self.polls = Polls(self.connections)
        # Codes of tables that failed to open. This is never stored, since an upgrade may fix the cause.
        self.damaged: set[str] = set()
        self.opening_practice = asyncio.Lock()  # so that a double tap opens one table
        self._tables: dict[str, AnyTable] = {}
        self._snapshots: dict[str, Snapshot] = {}  # of unfinished tables that have left memory
        self._loading: dict[str, asyncio.Task[AnyTable]] = {}

    def __len__(self) -> int:
        """The tables in memory."""
        return len(self._tables)

    def _register(self, table: AnyTable) -> None:
        self._tables[table.code] = table
        self._snapshots.pop(table.code, None)
        table.on_change = partial(broadcast, table)

    async def open_lobby(self, rules: Rules, rules_name: str, setup: Setup) -> OnlineTable:
        row = await self._add(
            partial(
                add_table_row, kind="online", status="lobby", rules=rules, rules_name=rules_name, setup=setup
            )
        )
        self._register(table := OnlineTable(self.services, row, []))
        return table

    async def start_game(self, rules: Rules, rules_name: str, setup: Setup) -> OnlineTable:
        rules.options.check_table(len(setup.seats))
        table = await self.open_lobby(rules, rules_name, setup)
        async with table.lock:
            await table.start(table.draft())
        table.announce()
        return table

    async def resume_game(
        self, rules: Rules, rules_name: str, setup: Setup, entries: Sequence[Moved]
    ) -> OnlineTable:
        """A new table at which these moves have been made."""

        def store(connection: Connection) -> TableRow:
            row = add_table_row(connection, "online", "playing", rules, rules_name, setup)
            stored.append_entries(connection, row.code, 0, [entry.model_dump_json() for entry in entries])
            return row

        return await self.online_table((await self._add(store)).code)

    async def open_pad(
        self, rules: Rules, rules_name: str, seats: list[Seat], teams: int | None = None
    ) -> Scorepad:
        rules.with_teams(teams).options.check_pad(len(seats))
        people = people_in(self.database)
        check_names(seat.name if seat.person else people.current_name(seat.name) for seat in seats)
        setup = Setup(seats=seats, teams=teams)
        row = await self._add(
            partial(
                add_table_row, kind="pad", status="playing", rules=rules, rules_name=rules_name, setup=setup
            )
        )
        self._register(pad := Scorepad(self.services, row, []))
        return pad

    async def _add(self, store: Callable[[Connection], TableRow]) -> TableRow:
        def add(connection: Connection) -> TableRow:
            check_room_for_table(connection)
            return store(connection)

        return await self.database.write(add)

    async def table(self, code: str) -> AnyTable:
        code = code.strip().upper()
        table = self._tables.get(code)
        if table is None:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            table = await asyncio.shield(self._loading[code])
        table.last_used = monotonic()
        return table

    def loaded(self, code: str) -> AnyTable | None:
        """The table if it is in memory. Asking does not keep it there."""
        return self._tables.get(code)

    def snapshot(self, code: str) -> Snapshot | None:
        """Of a table that has been in memory since the server started."""
        table = self._tables.get(code)
        return table.snapshot() if table else self._snapshots.get(code)

    def announce_all(self) -> None:
        """After a change to people's names."""
        for table in self._tables.values():
            if table.listeners:
                table.announce()

    async def online_table(self, code: str) -> OnlineTable:
        table = await self.table(code)
        if not isinstance(table, OnlineTable):
            raise NotFound(f"{table.code} is a scorepad, not an online game.")
        return table

    async def finished_table(self, code: str) -> OnlineTable:
        table = await self.online_table(code)
        if table.status != "finished":
            raise NotYours("That has to wait until the game is over.")
        return table

    async def scorepad(self, code: str) -> Scorepad:
        table = await self.table(code)
        if not isinstance(table, Scorepad):
            raise NotFound(f"{table.code} is an online game, not a scorepad.")
        return table

    async def _load(self, code: str) -> AnyTable:
        try:
            table = await self.database.read(self._read, code=code)
        except Damaged:
            self.damaged.add(code)
            raise
        finally:
            del self._loading[code]
        self.damaged.discard(code)
        self._register(table)
        self.services.alerts.table_loaded(code)
        table.announce()
        return table

    def _read(self, connection: Connection, code: str) -> AnyTable:
        try:
            if code.isascii() and (row := stored.read_table(connection, code)):
                table = self._replay(row, stored.read_entries(connection, code))
                if isinstance(table, Scorepad):
                    table.result_date = date_of_result(connection, code)
                return table
        except (Damaged, DatabaseError):
            raise
        except Exception as error:
            # The error's own text may name cards.
            log.error("Table %s cannot be replayed (%s).", code, type(error).__name__)
            raise Damaged(
                f"Table {code} cannot be opened and has been set aside. "
                "Its log is kept, and other games go on."
            ) from None
        raise NotFound(f"There is no table with the code {quoted(code)}.")

    def _replay(self, row: TableRow, entries: list[tuple[int, str]]) -> AnyTable:
        game = GAMES[row.game]
        if row.rules_version != game.rules_version:
            raise Damaged(
                f"Table {row.code} was played by version {row.rules_version} of the {game.title} rules, "
                f"and this gamenight plays version {game.rules_version}. "
                "It has been set aside, and its log is kept."
            )
        if any(number != place for place, (number, _) in enumerate(entries, 1)):
            raise ValueError("the log has a gap")
        return _TABLE_CLASSES[row.kind](self.services, row, entries)

    async def load_recent_tables(self) -> None:
        """Load games in progress after a restart, so that their bots move before anyone connects."""
        rows = await self.database.read(
            lambda connection: stored.latest_tables(connection, "online", "playing", MOST_TABLES)
        )
        for row in rows:
            if clock.age(row.updated_utc) < timedelta(hours=1):
                with suppress(Refused, StorageFault):
                    await self.table(row.code)

    def unload_idle_tables(self, idle_after: float = IDLE_AFTER) -> None:
        for code, table in list(self._tables.items()):
            thinking = isinstance(table, OnlineTable) and table.bot_turns and not table.bot_turns.done()
            if (
                not (table.listeners or table.lock.locked() or thinking)
                and monotonic() - table.last_used >= idle_after
            ):
                del self._tables[code]
                if not table.over:
                    self._snapshots[code] = table.snapshot()

    def close(self) -> None:
        for table in self._tables.values():
            if isinstance(table, OnlineTable) and table.bot_turns:
                table.bot_turns.cancel()
        self.services.close()
