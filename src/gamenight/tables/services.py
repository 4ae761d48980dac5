"""What tables need from the world. Tests hand in their own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TypeVar

from sqlalchemy import Connection

from gamenight.store.database import Database
from gamenight.tables.setup import Pace
from gamenight.tables.thinkers import Thinkers

T = TypeVar("T")


@dataclass
class Services:
    database: Database
    thinkers: Thinkers
    random: Random = field(default_factory=SystemRandom)
    pace: Pace = "normal"  # for new tables
    # SQLite takes one writer at a time, and waiting for the disk must not hold up the event loop.
    _scribe: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "scribe"))

    async def write(self, work: Callable[[Connection], T]) -> T:
        def commit() -> T:
            with self.database.writing() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._scribe, commit)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def look() -> T:
            with self.database.reading() as connection:
                return work(connection)

        return await asyncio.to_thread(look)

    def close(self) -> None:
        self.thinkers.close()
        self._scribe.shutdown()
        self.database.close()
