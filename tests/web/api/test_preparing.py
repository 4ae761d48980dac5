"""Opening a table has its bots get ready in the background."""

import asyncio

from gamenight.bots.advice import Cache
from gamenight.bots.farkle.solution_cache import solution_for
from gamenight.games import GAMES
from tests.support.api_clients import ApiTable


def test_a_farkle_table_for_two_is_solved_after_one_for_three_with_the_same_rules(client, services):
    spec, pool = {"target": 1_050}, services.bot_pool  # rules that no other test solves

    async def finish_jobs():
        await asyncio.gather(*pool._jobs.values())

    def solution_after_opening(seats):
        ApiTable(client, "farkle", seats, spec)
        client.portal.call(finish_jobs)
        return solution_for(GAMES["farkle"].rules(spec).options, Cache(pool.cache.folder, wait=False))

    assert solution_after_opening([None, None, "expert"]) is None
    assert solution_after_opening([None, "expert"]) is not None
