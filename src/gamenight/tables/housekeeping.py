"""The server's background tasks."""

import asyncio
from contextlib import suppress
from time import monotonic

from gamenight.store.daily_backups import DailyBackups
from gamenight.store.errors import StorageFault
from gamenight.tables.homework import do_homework
from gamenight.tables.registry import Registry

UNLOAD_EVERY = 60  # seconds
BACKUP_CHECK_EVERY = 5  # seconds
# A large database is slow to copy. Resting this many times as long leaves the disk free for play.
REST_AFTER_BACKUP = 20


async def run_housekeeping(registry: Registry) -> None:
    chores = [_load_and_unload_tables(registry), _refresh_backups(registry.services.backups)]
    if registry.services.homework:
        chores.append(do_homework(registry))
    await asyncio.gather(*chores)


async def _load_and_unload_tables(registry: Registry) -> None:
    with suppress(StorageFault):
        await registry.load_recent_tables()
    while True:
        await asyncio.sleep(UNLOAD_EVERY)
        registry.unload_idle_tables()


async def _refresh_backups(backups: DailyBackups) -> None:
    while True:
        start = monotonic()
        await asyncio.to_thread(backups.refresh)
        await asyncio.sleep(max(BACKUP_CHECK_EVERY, REST_AFTER_BACKUP * (monotonic() - start)))
