"""The one place that hands work to another thread or process.

A job for a process must be picklable, as must its answer, since processes are spawned on every system.
"""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import Any, ParamSpec, TypeVar

import anyio.to_thread
from pebble import ProcessExpired, ProcessPool

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A caller that is cancelled leaves at once, and the job runs on."""
    return await anyio.to_thread.run_sync(partial(job, *args, **kwargs), abandon_on_cancel=True)


class OwnThread:
    """One thread, which runs its jobs in the order that they come."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1)

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._executor.submit(job))

    def close(self) -> None:
        """Waits for the jobs that it has."""
        self._executor.shutdown()


@contextmanager
def threaded_map(threads: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` that shares its calls among threads, for work that releases the interpreter lock."""
    with ThreadPoolExecutor(threads) as executor:
        yield executor.map


class ProcessDied(Exception):
    """The process crashed or was killed before it answered."""


class OwnProcess:
    """One process for one job at a time. It starts with its first job, and again after it is closed.

    It outlives a job that raises, and is killed if a job overruns its `limit` in seconds or is cancelled.
    The limit is kept here because Pebble's goes by the wall clock, which jumps when a laptop wakes.
    """

    def __init__(self, *, low_priority: bool = True) -> None:
        self._low_priority = low_priority
        self._pool: ProcessPool | None = None

    @property
    def is_open(self) -> bool:
        return self._pool is not None

    async def run(self, job: Callable[[], T], limit: float) -> T:
        with self._running(job) as answer:
            async with asyncio.timeout(limit):
                return await asyncio.wrap_future(answer)

    def run_and_wait(self, job: Callable[[], T], limit: float) -> T:
        """For a caller that is on a thread already."""
        with self._running(job) as answer:
            return answer.result(limit)

    @contextmanager
    def _running(self, job: Callable[[], T]) -> Iterator[Future[T]]:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_set_up, initargs=[self._low_priority], context=spawn)
        try:
            if not self._pool.active:  # it died while idle
                raise BrokenExecutor
            yield self._pool.schedule(job)
        except (ProcessExpired, BrokenExecutor) as error:
            self.close()
            raise ProcessDied from error
        except (TimeoutError, asyncio.CancelledError):
            self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            # Joining is what kills the process, and it takes too long for the event loop.
            Thread(target=self._pool.join, daemon=False).start()
            self._pool = None


async def in_process(job: Callable[[], T], limit: float) -> T:
    """Run a job at low priority in a fresh process, whose end gives the memory back."""
    with closing(OwnProcess()) as process:
        return await process.run(job, limit)


def _set_up(low_priority: bool) -> None:
    # Pebble's own handler would have to wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_server, daemon=True).start()
    if low_priority:
        _lower_priority()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
    if sys.platform == "linux":
        # At nice 19 a process still finishes its time slice. Under SCHED_IDLE it is preempted at once.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
