"""What the coach does unasked, while a real server runs."""

import asyncio
from contextlib import suppress
from functools import partial

from gamenight.games import GAMES
from gamenight.games.errors import Refused
from gamenight.store.errors import StorageFault
from gamenight.store.rule_sets import rule_sets_for
from gamenight.tables.background_reviews import review_finished_games
from gamenight.tables.registry import Registry
from gamenight.tables.services import Services

START_AFTER = 2.0  # seconds, so that the first pages and any reconnecting phones come first


async def do_homework(registry: Registry) -> None:
    await asyncio.sleep(START_AFTER)
    with suppress(Refused, StorageFault):
        await prepare_usual_rules(registry.services)
    await review_finished_games(registry.services)


async def prepare_usual_rules(services: Services) -> None:
    """One game at a time. The smallest table is the one that can be solved, if any can."""
    for game in GAMES.values():
        usual = (await services.read(partial(rule_sets_for, game=game)))[0].rules
        await services.bot_pool.prepare(usual, usual.options.table_sizes[0])
