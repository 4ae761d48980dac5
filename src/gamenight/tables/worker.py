"""One worker process, and how long a job may take in it."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from gamenight.tables import workers

log = logging.getLogger(__name__)
T = TypeVar("T")

SLOW_AFTER = 2.0  # seconds, before a job stops holding up others
LONGEST_LIMIT = 1_200.0  # seconds


class TimeLimit:
    """A job that overran may have been a first compile on a slow computer, so the next gets twice as long."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def overrun(self, allowed: float) -> None:
        self.seconds = max(self.seconds, min(2 * allowed, LONGEST_LIMIT))


class Worker:
    """It has an executor to itself, since an executor fails as a whole if a process dies."""

    def __init__(self) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), workers.initialize)
        self.ended = False

    async def run(self, limit: TimeLimit, job: Callable[..., T], *arguments: Any) -> T:
        """The process is ended if the job overruns or is cancelled. It outlives a job that raises."""
        allowed = limit.seconds
        try:
            async with asyncio.timeout(allowed):
                return await asyncio.wrap_future(self._executor.submit(job, *arguments))
        except TimeoutError:
            log.warning("A worker was still busy after %.0f seconds, and is being ended.", allowed)
            limit.overrun(allowed)
            self.end()
            raise
        except (BrokenProcessPool, asyncio.CancelledError):
            self.end()
            raise

    def end(self) -> None:
        self.ended = True
        # Nothing that a worker holds is worth waiting for, and the executor has no public way to say so.
        for process in list((self._executor._processes or {}).values()):
            process.kill()
        self._executor.shutdown(wait=False, cancel_futures=True)
