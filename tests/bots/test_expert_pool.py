"""Real processes. A hung job sleeps for an hour, so any test that waited for one would never end."""

import asyncio
import os
import time
from functools import partial

import pytest

from gamenight.bots import expert_pool
from gamenight.bots.expert_pool import ExpertPool, NotReady

HOUR = 3_600


def run(work, size=1, load=len):
    async def guarded():
        pool = ExpertPool(load, size)
        try:
            await asyncio.wait_for(work(pool), 120)
        finally:
            pool.close()

    asyncio.run(guarded())


async def give_up_on(pool, game, *job):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(game, partial(*job)), 0.1)


def test_nobody_waits_for_a_process_that_has_not_loaded_the_game():
    async def work(pool):
        loading = pool.load("a")
        with pytest.raises(NotReady):
            await pool.run("a", os.getpid)
        assert pool.load("a") is loading
        await loading
        first = await pool.run("a", os.getpid)
        with pytest.raises(NotReady):
            await pool.run("b", os.getpid)
        await asyncio.gather(pool.load("b"), pool.load("c"))
        assert [await pool.run(game, os.getpid) for game in "abc"] == [first] * 3

    run(work, size=2)


def test_a_game_that_fails_to_load_is_not_ready_and_spoils_no_other(caplog):
    async def work(pool):
        await asyncio.gather(pool.load("1"), pool.load("not a number"))
        assert pool.is_ready("1") and not pool.is_ready("not a number")

    run(work, load=int)
    assert "could not be loaded" in caplog.text


def test_a_process_outlives_a_caller_who_gives_up_and_a_job_that_raises():
    async def work(pool):
        await pool.load("a")
        first = await pool.run("a", os.getpid)
        await give_up_on(pool, "a", time.sleep, 0.3)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run("a", partial(int, "x"))
        assert await pool.run("a", os.getpid) == first

    run(work)


def test_a_hint_goes_before_the_moves_that_are_waiting():
    async def work(pool):
        await pool.load("a")
        times = await asyncio.gather(*(pool.run("a", time.monotonic_ns, urgent=n == 3) for n in range(4)))
        assert sorted(range(4), key=times.__getitem__) == [0, 3, 1, 2]

    run(work)


def test_a_move_that_finds_every_process_busy_has_another_started():
    async def work(pool):
        await pool.load("a")
        first = await pool.run("a", os.getpid)
        await give_up_on(pool, "a", time.sleep, HOUR)
        assert await pool.run("a", os.getpid) != first

    run(work, size=2)


def test_after_a_move_past_the_limit_nobody_waits_until_the_game_is_loaded_again(monkeypatch):
    async def work(pool):
        await pool.load("a")
        first = await pool.run("a", os.getpid)
        with monkeypatch.context() as patch:
            patch.setattr(expert_pool, "MOVE_LIMIT", 0.1)
            jobs = pool.run("a", partial(time.sleep, HOUR)), pool.run("a", os.getpid)
            faults = await asyncio.gather(*jobs, return_exceptions=True)
        assert [type(fault) for fault in faults] == [TimeoutError, NotReady]
        await pool.load("a")
        assert await pool.run("a", os.getpid) != first

    run(work)
