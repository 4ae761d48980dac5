"""Counting people's mistakes in finished games, one game at a time, while nobody needs the server."""

import asyncio
import json
import logging
from collections import Counter
from functools import partial

from sqlalchemy import Connection

from gamenight.bots import jobs as bot_jobs
from gamenight.bots.expert_pool import JOB_LIMIT
from gamenight.coach.mistakes import DueReview, next_review_due, note_failed_review, save_mistakes
from gamenight.engine.bots import Cache
from gamenight.engine.record import Record
from gamenight.engine.registry import GAMES
from gamenight.play.online.log import Log
from gamenight.play.services import Services
from gamenight.play.setup import Setup
from gamenight.play.stored import TableRow, read_entries, read_table
from gamenight.storage.database import CHANGE_ID
from gamenight.storage.errors import StorageFault
from gamenight.storage.settings import Setting
from gamenight.workers import in_process

log = logging.getLogger(__name__)

QUIET_FOR = 10.0  # seconds with nothing stored and nothing asked of a bot, before each review
REST_AFTER_GIVING_WAY = 60.0  # seconds, so that a slow game's pauses do not each start a process
REST_AFTER_STORAGE_FAULT = 3_600.0  # seconds


async def review_finished_games(services: Services) -> None:
    while True:
        try:
            await _wait_for_quiet(services)
            due = await services.database.read(next_review_due)
            if due and not await _review(services, due):
                await asyncio.sleep(REST_AFTER_GIVING_WAY)
        except StorageFault:
            await asyncio.sleep(REST_AFTER_STORAGE_FAULT)


async def _wait_for_quiet(services: Services) -> None:
    bot_pool, last_change = services.bot_pool, Setting(CHANGE_ID, str).read
    while True:
        bot_pool.asked.clear()
        before = await services.database.read(last_change)
        await asyncio.sleep(QUIET_FOR)
        if await services.database.read(last_change) == before and not (
            bot_pool.asked.is_set() or bot_pool.has_jobs
        ):
            return


async def _review(services: Services, due: DueReview) -> bool:
    """False if it gave way. Every worker has the lowest priority, so only ending this one frees its core."""
    row, entries = await services.database.read(_read_game, code=due.code)
    count = partial(count_mistakes, row, entries, services.bot_pool.cache)
    job = asyncio.create_task(in_process(count, JOB_LIMIT))
    asked = asyncio.create_task(services.bot_pool.asked.wait())
    try:
        done, _ = await asyncio.wait([job, asked], return_when=asyncio.FIRST_COMPLETED)
    finally:
        job.cancel()
        asked.cancel()
    if job not in done:
        return False
    if error := job.exception():
        log.warning("The mistakes at table %s could not be counted (%s).", due.code, type(error).__name__)
        await services.database.write(note_failed_review, result=due.result)
    else:
        await services.database.write(save_mistakes, result=due.result, by_seat=job.result())
    return True


def _read_game(connection: Connection, code: str) -> tuple[TableRow | None, list[tuple[int, str]]]:
    return read_table(connection, code), read_entries(connection, code)


def count_mistakes(
    row: TableRow | None, entries: list[tuple[int, str]], cache: Cache
) -> dict[int, tuple[int, int]]:
    """Each person's own decisions and mistakes, by seat. This runs in a worker, and so does the replay."""
    if row is None or row.rules_version != GAMES[row.game].rules_version:
        raise LookupError("The game cannot be replayed.")
    setup = Setup.model_validate_json(row.setup)
    rules = GAMES[row.game].rules(json.loads(row.rules)).with_teams(setup.teams)
    played = Log(rules, len(setup.seats), setup.first, entries)
    record = Record(
        game=row.game, rules=rules.spec(), players=setup.names, first=setup.first, moves=played.moves()
    )
    review = bot_jobs.review(record, cache)
    movers = [None if logged.bot else logged.seat for logged in played.entries for _ in logged.moves]
    decisions = Counter(movers[index] for index in review.decisions)
    mistakes = Counter(movers[index] for index in review.mistakes)
    # An imported record does not mark bots' moves, so there any seat that a bot played is left out.
    marked = bool(played.moves_by_bots())
    return {
        index: (decisions[index], mistakes[index])
        for index, seat in enumerate(setup.seats)
        if decisions[index] and (marked or not seat.bot)
    }
