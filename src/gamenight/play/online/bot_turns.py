"""Bots take their turns outside the table's lock, at a pace that people can follow."""

import asyncio
import logging
from contextlib import suppress

from gamenight.engine.bots import Level
from gamenight.engine.errors import IllegalMove, NotYours, Refused, Stale
from gamenight.engine.state import View
from gamenight.play.online.table import OnlineTable
from gamenight.storage.errors import StorageFault

log = logging.getLogger(__name__)

SECONDS_A_MOVE = {"slow": 2.2, "normal": 1.2, "fast": 0.5, "instant": 0.0}
OPENING_PAUSE = 2.5  # times as long, to read who starts
RETRY_AFTER = 1.0  # seconds, when the disk would not take a move


def bot_to_move(table: OnlineTable) -> Level | None:
    if table.turn is None or any(proposal.kind == "undo" for proposal in table.setup.proposals):
        return None
    return table.setup.seats[table.turn].bot


def _pause(table: OnlineTable) -> float:
    if not table.listeners:
        return 0
    entries = table.log.entries
    pause = table.rules.game.pause_after(entries[-1].events) if entries else OPENING_PAUSE
    return SECONDS_A_MOVE[table.setup.pace] * pause


def wake_bots(table: OnlineTable) -> None:
    if bot_to_move(table) and (table.bot_turns is None or table.bot_turns.done()):
        table.bot_turns = asyncio.create_task(_play_bot_turns(table))


async def _choose(table: OnlineTable, view: View, level: Level) -> str:
    if lesson := table.lesson:
        return lesson.next_move()
    return str((await table.services.bot_pool.advise(table.rules, view, level, seed=table.log.length)).move)


async def _play_bot_turns(table: OnlineTable) -> None:
    while (level := bot_to_move(table)) and (seat := table.turn) is not None:
        number, view = table.number, table.log.state.view(seat)
        move, _ = await asyncio.gather(_choose(table, view, level), asyncio.sleep(_pause(table)))
        if not bot_to_move(table):
            return
        try:
            # Someone may undo a move, or take their seat back, while the bot thinks.
            with suppress(Stale, NotYours):
                try:
                    await table.submit([seat], number, move, bot=True)
                except IllegalMove as refusal:
                    log.error("A %s bot chose an illegal move (rule: %s).", level, refusal.rule)
                    await table.submit([seat], number, str(view.safe_move()), bot=True)
        except (Refused, StorageFault) as refusal:
            if table.over:
                return
            log.warning("A bot at table %s has to wait. %s", table.code, refusal.reason)
            await asyncio.sleep(RETRY_AFTER)
