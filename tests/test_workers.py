"""Real threads and processes. A hung job sleeps for an hour, so a test must never wait for one."""

import asyncio
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from gamenight.workers import OwnProcess, OwnThread, ProcessDied, in_process, in_thread

HOUR = 3_600
HANG = partial(time.sleep, HOUR)


@pytest.fixture
def process():
    with closing(OwnProcess(low_priority=False)) as process:
        yield process


def wait_for_end(pid):
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)


def test_a_cancelled_caller_does_not_wait_for_its_thread():
    started, release = threading.Event(), threading.Event()

    def job():
        started.set()
        release.wait()

    async def cancel():
        task = asyncio.create_task(in_thread(job))
        assert await in_thread(started.wait, timeout=HOUR)
        task.cancel()
        await asyncio.wait([task])
        release.set()
        return task.cancelled()

    assert asyncio.run(cancel())


def test_an_own_thread_runs_every_job_in_order():
    done = []

    def job(number):
        done.append((number, threading.get_ident()))

    async def run_all():
        with closing(OwnThread()) as thread:
            await asyncio.gather(*(thread.run(partial(job, number)) for number in range(20)))
            return await thread.run(threading.get_ident)

    thread = asyncio.run(run_all())
    assert thread != threading.get_ident()
    assert done == [(number, thread) for number in range(20)]


def test_a_process_has_the_lowest_priority_unless_told_otherwise(process):
    with closing(OwnProcess()) as low:
        priority = psutil.Process(low.run_and_wait(os.getpid, HOUR)).nice()
    assert priority in ([psutil.IDLE_PRIORITY_CLASS] if sys.platform == "win32" else [19, 20])
    assert psutil.Process(process.run_and_wait(os.getpid, HOUR)).nice() == psutil.Process().nice()


def test_a_fresh_process_ends_with_its_job():
    pid = asyncio.run(in_process(os.getpid, HOUR))
    assert pid != os.getpid()
    wait_for_end(pid)


def test_a_job_that_overruns_or_is_cancelled_is_killed(process):
    async def cancel():
        await asyncio.wait_for(process.run(HANG, HOUR), 0.1)

    for give_up in (
        lambda: process.run_and_wait(HANG, 0.1),
        lambda: asyncio.run(process.run(HANG, 0.1)),
        lambda: asyncio.run(cancel()),
    ):
        pid = process.run_and_wait(os.getpid, HOUR)
        with pytest.raises(TimeoutError):
            give_up()
        wait_for_end(pid)


def test_a_process_that_dies_is_reported_and_the_next_job_gets_another(process):
    with pytest.raises(ProcessDied):
        process.run_and_wait(partial(os._exit, 1), HOUR)
    assert process.run_and_wait(partial(abs, -1), HOUR) == 1


SERVER = """
import os, time
from functools import partial
from gamenight.workers import OwnProcess

process = OwnProcess(low_priority=False)
pid = process.run_and_wait(os.getpid, 3600)
process.run_and_wait(partial(exec, f"import time; print({pid}, flush=True); time.sleep(3600)"), 3600)
"""


def test_a_busy_process_ends_quietly_when_its_server_is_killed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVER], text=True, **pipes) as server:
        pid = int(server.stdout.readline())
        server.kill()
        wait_for_end(pid)
        assert "Traceback" not in server.stderr.read()
