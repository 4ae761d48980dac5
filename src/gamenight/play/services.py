"""The database, bots and random numbers that tables use. Tests pass in their own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TypeVar

from sqlalchemy import Connection

from gamenight.bots.pool import BotPool
from gamenight.people.badges import Badges
from gamenight.people.devices import Devices
from gamenight.play.setup import Pace
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import full_disk, has_room

T = TypeVar("T")


@dataclass
class Services:
    database: Database
    bot_pool: BotPool
    random: Random = field(default_factory=SystemRandom)
    pace: Pace = "normal"  # for new tables
    homework: bool = False  # whether the coach works in the background without being asked
    # SQLite takes one writer at a time, and waiting for the disk must not hold up the event loop.
    _writer: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "writer"))

    def __post_init__(self) -> None:
        self.backups = DailyBackups(self.database)
        with self.database.reading() as connection:
            self.badges = Badges(connection, self.write_later)
            self.devices = Devices(connection, self.write)

    def storage_warning(self) -> str | None:
        """What the host should be told about the disk, the database or its backups."""
        if self.database.damage:
            return self.database.damage
        if not has_room(self.database.folder):
            return f"{full_disk(self.database.folder)} Until then, moves may be refused."
        return self.backups.fault

    def _commit(self, work: Callable[[Connection], T]) -> T:
        with self.database.writing() as connection:
            return work(connection)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._commit, work)

    def write_later(self, work: Callable[[Connection], None]) -> None:
        """For what nobody waits for, and nobody would miss if the disk refused it."""
        self._writer.submit(self._commit, work)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def query() -> T:
            with self.database.reading() as connection:
                return work(connection)

        return await asyncio.to_thread(query)

    def close(self) -> None:
        self.bot_pool.close()
        self._writer.shutdown()
        self.backups.refresh(stopping=True)
        self.database.close()
