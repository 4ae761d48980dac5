"""What the server does by itself."""

import asyncio
import logging
from datetime import date

from gamenight.store.daily_backups import keep_daily_backup
from gamenight.store.database import StorageFault
from gamenight.tables.hall import Hall

log = logging.getLogger(__name__)
EVERY = 60  # seconds


async def keep_house(hall: Hall) -> None:
    await hall.wake_recent_tables()
    complained_on = None
    while True:
        try:
            await asyncio.to_thread(keep_daily_backup, hall.services.database, date.today())
        except StorageFault as fault:
            if complained_on != date.today():
                log.warning("Today's backup has not been made. %s", fault.reason)
            complained_on = date.today()
        await asyncio.sleep(EVERY)
        hall.let_idle_tables_go()
