"""Bots take their turns outside the table's lock, at a pace that people can follow."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from gamenight.games.errors import IllegalMove, Refused
from gamenight.tables.errors import NotYours, Stale

if TYPE_CHECKING:
    from gamenight.bots.advice import Level
    from gamenight.tables.online import OnlineTable

log = logging.getLogger(__name__)

SECONDS_A_MOVE = {"slow": 2.2, "normal": 1.2, "fast": 0.5, "instant": 0.0}
# Some things need a longer look than one move.
LINGER = {"trick": 1.7, "farkle": 1.7, "bank": 1.3, "round": 3.0}
OPENING_LINGER = 2.5
RETRY_AFTER = 1.0  # seconds, when the disk would not take a move


def bot_to_move(table: OnlineTable) -> Level | None:
    if table.turn is None or any(proposal.kind == "undo" for proposal in table.setup.proposals):
        return None
    return table.setup.seats[table.turn].bot


def _pause(table: OnlineTable) -> float:
    if not table.audience:
        return 0
    plays = table.log.plays
    linger = (
        max((LINGER.get(event.kind, 1) for event in plays[-1].events), default=1) if plays else OPENING_LINGER
    )
    return SECONDS_A_MOVE[table.setup.pace] * linger


async def play_bot_turns(table: OnlineTable) -> None:
    while (level := bot_to_move(table)) and (seat := table.turn) is not None:
        number, view = table.number, table.log.state.view(seat)
        thinking = table.services.thinkers.advise(table.rules.game, view, level, seed=table.log.length)
        advice, _ = await asyncio.gather(thinking, asyncio.sleep(_pause(table)))
        if not bot_to_move(table):
            return
        try:
            # Someone may undo a move, or take their seat back, while the bot thinks.
            with suppress(Stale, NotYours):
                try:
                    await table.submit([seat], number, [str(advice.move)], bot=True)
                except IllegalMove as refusal:
                    log.error("A %s bot chose an illegal move (rule: %s).", level, refusal.rule)
                    await table.submit([seat], number, [str(view.safe_move())], bot=True)
        except Refused as refusal:
            log.warning("A bot at table %s has to wait. %s", table.code, refusal.reason)
            await asyncio.sleep(RETRY_AFTER)
