"""Real processes. A hung job sleeps for an hour, so any test that waited for one would never end."""

import asyncio
import os
import time

import psutil
import pytest

from gamenight.tables import expert_pool
from gamenight.tables.expert_pool import ExpertPool, NotReady

HOUR = 3_600


def run(work, size=1, load=len):
    async def guarded():
        pool = ExpertPool(load, size=size, limit=HOUR)
        try:
            await asyncio.wait_for(work(pool), 120)
        finally:
            pool.close()

    asyncio.run(guarded())


async def give_up_on(pool, game, *job):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(game, *job), 0.1)


def test_nobody_waits_for_a_process_that_has_not_loaded_the_game():
    async def work(pool):
        loading = pool.load("a")
        with pytest.raises(NotReady):
            await pool.run("a", abs, -1)
        assert pool.load("a") is loading
        await loading
        first = await pool.run("a", os.getpid)
        with pytest.raises(NotReady):
            await pool.run("b", abs, -1)
        await asyncio.gather(pool.load("b"), pool.load("c"))
        assert [await pool.run(game, os.getpid) for game in "abc"] == [first] * 3

    run(work, size=2)


def test_a_game_that_fails_to_load_is_not_ready_and_spoils_no_other(caplog):
    async def work(pool):
        await asyncio.gather(pool.load("1"), pool.load("not a number"))
        assert pool.is_ready("1") and not pool.is_ready("not a number")

    run(work, load=int)
    assert "could not be loaded" in caplog.text


def test_a_process_outlives_a_caller_who_gives_up_and_a_job_that_raises(monkeypatch):
    monkeypatch.setattr(expert_pool, "SLOW_AFTER", HOUR)

    async def work(pool):
        await pool.load("a")
        first = await pool.run("a", os.getpid)
        await give_up_on(pool, "a", time.sleep, 0.3)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run("a", int, "x")
        assert await pool.run("a", os.getpid) == first

    run(work)


def test_a_hint_goes_before_the_moves_that_are_waiting(monkeypatch):
    monkeypatch.setattr(expert_pool, "SLOW_AFTER", HOUR)

    async def work(pool):
        await pool.load("a")
        times = await asyncio.gather(*(pool.run("a", time.monotonic_ns, urgent=n == 3) for n in range(4)))
        assert sorted(range(4), key=times.__getitem__) == [0, 3, 1, 2]

    run(work)


def test_one_more_process_is_started_beside_a_hung_one_and_no_more(monkeypatch):
    monkeypatch.setattr(expert_pool, "SLOW_AFTER", 0.05)

    async def work(pool):
        for _ in range(2):
            await pool.load("a")
            await give_up_on(pool, "a", time.sleep, HOUR)
            with pytest.raises(NotReady):
                await pool.run("a", abs, -1)
        await pool.load("a")
        assert not pool.is_ready("a") and len(pool._experts) == 2

    run(work)


def test_a_job_past_the_limit_is_ended_and_the_next_gets_longer():
    async def work(pool):
        await pool.load("a")
        first = await pool.run("a", os.getpid)
        pool._limit.seconds = 0.1
        with pytest.raises(TimeoutError):
            await pool.run("a", time.sleep, HOUR)
        while psutil.pid_exists(first):
            await asyncio.sleep(0.01)
        assert pool._limit.seconds == 0.2 and not pool.is_ready("a")

    run(work)
