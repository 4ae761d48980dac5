"""What the server does by itself."""

import asyncio
import logging
from datetime import date

from gamenight.store.daily_backups import keep_daily_backup
from gamenight.store.database import StorageFault
from gamenight.tables.registry import Registry

log = logging.getLogger(__name__)
EVERY = 60  # seconds


async def run_housekeeping(registry: Registry) -> None:
    await registry.load_recent_tables()
    complained_on = None
    while True:
        try:
            await asyncio.to_thread(keep_daily_backup, registry.services.database, date.today())
        except StorageFault as fault:
            if complained_on != date.today():
                log.warning("Today's backup has not been made. %s", fault.reason)
            complained_on = date.today()
        await asyncio.sleep(EVERY)
        registry.unload_idle_tables()
