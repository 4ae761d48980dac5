"""Real worker processes. A hung job sleeps for an hour, so any test that waited for one would never end."""

import asyncio
import os
import time

import pytest

from gamenight.bots import pool as pool_module
from gamenight.bots.pool import BotPool
from gamenight.engine.errors import Busy
from gamenight.engine.registry import GAMES

HOUR = 3_600


def run(pool, work):
    async def guarded():
        try:
            await asyncio.wait_for(work(pool), 120)
        finally:
            pool.close()

    asyncio.run(guarded())


RULES = GAMES["farkle"].rules({"target": 1_000})
VIEW = RULES.start(3, 0).after(RULES.game.parse("roll 5 2 3 4 6 6")).view(0)


def test_until_the_expert_is_ready_medium_moves_and_its_hints_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_module, "HINT_TIMEOUT", HOUR)

    async def work(pool):
        medium = await pool.hint(RULES, VIEW, "medium", 1)
        assert (medium.level, medium.caveat) == ("medium", "") and not pool._preparing
        assert (await pool.advise(RULES, VIEW, "expert", 1)).reason == medium.reason
        early = await pool.hint(RULES, VIEW, "expert", 1)
        assert early.caveat == "The expert is getting ready, so this is the medium bot’s hint."
        assert (early.level, early.reason) == ("medium", f"{medium.reason} {early.caveat}")
        [preparing] = pool._preparing.values()
        await preparing
        later = await pool.hint(RULES, VIEW, "expert", 1)
        assert (later.level, later.caveat) == ("expert", "") and "to win" in later.reason

    run(BotPool(tmp_path), work)


@pytest.mark.parametrize("timeout", ["MOVE_TIMEOUT", "HINT_TIMEOUT"])
def test_an_expert_that_overruns_hands_over_to_medium(tmp_path, monkeypatch, timeout):
    monkeypatch.setattr(pool_module, timeout, 0.5)

    async def work(pool):
        pool.prepare = lambda rules, players: None
        pool._experts.is_ready = lambda game: True
        pool._experts.run = lambda *_, urgent: asyncio.sleep(HOUR)
        if timeout == "MOVE_TIMEOUT":
            assert await pool.advise(RULES, VIEW, "expert", 1) == await pool.advise(RULES, VIEW, "medium", 1)
        else:
            assert (await pool.hint(RULES, VIEW, "expert", 1)).caveat.startswith("The expert needs longer")

    run(BotPool(tmp_path), work)


def test_long_jobs_are_shared_and_limited_and_a_failure_stands_until_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_module, "MOST_LONG_JOBS", 2)

    async def work(pool):
        hung, doomed = pool.long_job("hung", time.sleep, HOUR), pool.long_job("first", os._exit, 1)
        assert pool.long_job("first", os._exit, 1) is doomed
        with pytest.raises(Busy):
            pool.long_job("second", abs, -1)
        await asyncio.wait([doomed])
        assert doomed.exception() and pool.long_job("first", os.getpid) is doomed
        pool.forget_failure("first")
        retried = pool.long_job("first", os.getpid)
        assert await retried != await pool.long_job("another", os.getpid)
        for key, task in {"first": retried, "hung": hung}.items():
            pool.forget_failure(key)
            assert pool.long_job(key, os.getpid) is task

    run(BotPool(tmp_path), work)


def test_an_answer_is_kept_from_when_it_came_however_long_it_took(tmp_path, monkeypatch):
    now = 0
    monkeypatch.setattr(pool_module, "monotonic", lambda: now)
    monkeypatch.setattr(pool_module, "KEPT_JOBS", 1)
    monkeypatch.setattr(pool_module, "in_process", lambda job, limit: job())

    async def work(pool):
        nonlocal now
        finish = asyncio.Event()
        slow = pool.long_job("slow", finish.wait)
        await pool.long_job("quick", lambda: asyncio.sleep(0))
        now += pool_module.KEPT_FOR - 1
        finish.set()
        await slow
        now += pool_module.KEPT_FOR - 1
        assert pool.long_job("slow", finish.wait) is slow
        now += 2
        assert pool.long_job("slow", finish.wait) is not slow

    run(BotPool(tmp_path), work)
