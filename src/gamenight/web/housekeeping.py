"""The server's background tasks."""

import asyncio
from contextlib import suppress
from time import monotonic

from gamenight.coach.background_reviews import review_finished_games
from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.history.history import history_in
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.play.registry import Registry
from gamenight.play.services import Services
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.workers import in_thread

UNLOAD_EVERY = 60  # seconds
BACKUP_CHECK_EVERY = 5  # seconds
# A large database is slow to copy. Resting this many times as long leaves the disk free for play.
REST_AFTER_BACKUP = 20
PREPARE_AFTER = 2.0  # seconds, so that the first pages and any reconnecting phones come first


async def run_housekeeping(registry: Registry) -> None:
    chores = [_load_and_unload_tables(registry), _refresh_backups(registry.services.backups)]
    if registry.services.works_ahead:
        chores.append(_prepare_and_review(registry.services))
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
        await in_thread(backups.refresh)
        await asyncio.sleep(max(BACKUP_CHECK_EVERY, REST_AFTER_BACKUP * (monotonic() - start)))


async def _prepare_and_review(services: Services) -> None:
    await asyncio.sleep(PREPARE_AFTER)
    with suppress(Refused, StorageFault):
        await in_thread(_rate_games, services.database)
        for game in GAMES.values():
            usual = (await services.database.read(rule_sets_for, game=game))[0].rules
            # The smallest table is the one that can be solved, if any can.
            await services.bot_pool.prepare(usual, usual.options.table_sizes[0])
    await review_finished_games(services)


def _rate_games(database: Database) -> None:
    """The first rating of a long history is slow, and later ones reuse its work."""
    for game in GAMES:
        history_in(database).ratings(game)
