"""Real worker processes. A hung job sleeps for an hour, so any test that waited for one would never end."""

import asyncio
import os
import time

import psutil
import pytest

from gamenight.tables import bot_pool as pool_module
from gamenight.tables import worker_pool
from gamenight.tables.bot_pool import BotPool
from gamenight.tables.errors import Busy
from gamenight.tables.worker_pool import WorkerPool

HOUR = 3_600


@pytest.fixture(autouse=True)
def soon_slow(monkeypatch):
    monkeypatch.setattr(worker_pool, "SLOW_AFTER", 0.05)


def run(pool, work):
    async def guarded():
        try:
            await asyncio.wait_for(work(pool), 120)
        finally:
            pool.close()

    asyncio.run(guarded())


def one_worker():
    return WorkerPool(size=1, kept=1, most_of_a_kind=2, limit=HOUR)


async def give_up_on(pool, kind, *job):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(kind, *job), 0.3)


def test_hung_jobs_hold_up_no_other_and_cannot_take_every_process():
    async def work(pool):
        await give_up_on(pool, "a", time.sleep, HOUR)
        assert await pool.run("a", abs, -1) == 1
        for _ in range(3):
            await give_up_on(pool, "a", time.sleep, HOUR)
        assert await pool.run("b", abs, -2) == 2
        assert len(pool) == 2

    run(one_worker(), work)


def test_a_job_past_the_limit_is_ended_and_a_slow_compile_gets_longer_next_time():
    async def work(pool):
        first = await pool.run("a", os.getpid)
        pool._limits["a"] = 0.1
        with pytest.raises(TimeoutError):
            await pool.run("a", time.sleep, HOUR)
        while psutil.pid_exists(first):
            await asyncio.sleep(0.01)
        assert (pool._limits["a"], pool._limits["b"]) == (0.2, HOUR)
        assert await pool.run("b", os.getpid) != first

    run(one_worker(), work)


def test_a_worker_outlives_a_caller_who_gives_up_and_a_job_that_raises():
    async def work(pool):
        first = await pool.run("a", os.getpid)
        await give_up_on(pool, "a", time.sleep, 1)
        while len(pool):
            await asyncio.sleep(0.01)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run("a", int, "x")
        assert await pool.run("a", os.getpid) == first

    run(one_worker(), work)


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

    async def work(pool):
        nonlocal now
        finish = asyncio.Event()
        pool._job_workers.run = lambda _, job: job()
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
