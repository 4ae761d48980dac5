"""Worker processes, where a slow job holds up no other and a hung one is ended."""

import asyncio
import logging
import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from gamenight.tables import workers

log = logging.getLogger(__name__)
T = TypeVar("T")

SLOW_AFTER = 2.0  # seconds
LONGEST_LIMIT = 1_200.0  # seconds


class _Worker:
    """One process. It has an executor to itself, since an executor fails as a whole if a process dies."""

    def __init__(self) -> None:
        self.executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), workers.initialize)
        self.kinds: set[Hashable] = set()  # whose code it has loaded or compiled

    def end(self) -> None:
        # Nothing that a worker holds is worth waiting for, and the executor has no public way to say so.
        for process in list((self.executor._processes or {}).values()):
            process.kill()
        self.executor.shutdown(wait=False, cancel_futures=True)


class WorkerPool:
    """Runs `size` jobs at a time, and keeps `kept` processes between jobs.

    A job that turns out slow stops counting toward `size`, so the next one starts beside it. At most
    `most_of_a_kind` jobs of one kind run at once, slow ones included. A job is ended after `limit` seconds.
    It may have been a first compile on a slow computer, so that doubles the limit for its kind.
    """

    def __init__(self, *, size: int, kept: int, most_of_a_kind: int, limit: float) -> None:
        self._kept = kept
        self._places = asyncio.Semaphore(size)
        self._places_by_kind = defaultdict[Hashable, asyncio.Semaphore](
            lambda: asyncio.Semaphore(most_of_a_kind)
        )
        self._limits = defaultdict[Hashable, float](lambda: limit)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        """The jobs that are running or waiting."""
        return len(self._tasks)

    async def run(self, kind: Hashable, job: Callable[..., T], *arguments: Any) -> T:
        """Once a job has started it runs on even if the caller gives up, so that a compile is not wasted."""
        started = False

        async def in_turn() -> T:
            nonlocal started
            async with self._places_by_kind[kind]:
                async with self._places:
                    started = True
                    worker = self._idle.pop() if self._idle else _Worker()
                    self._busy.add(worker)
                    answer = asyncio.ensure_future(self._run_on(worker, kind, job, *arguments))
                    answer.add_done_callback(self._forget)
                    await asyncio.wait([answer], timeout=SLOW_AFTER)
                return await answer

        task = asyncio.create_task(in_turn())
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        try:
            return await asyncio.shield(task)
        finally:
            if not started:
                task.cancel()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # marks it as seen, in case the caller has given up

    async def _run_on(self, worker: _Worker, kind: Hashable, job: Callable[..., T], *arguments: Any) -> T:
        limit = self._limits[kind]
        try:
            async with asyncio.timeout(limit):
                return await asyncio.wrap_future(worker.executor.submit(job, *arguments))
        except TimeoutError:
            log.warning("A worker was still busy after %.0f seconds, and is being ended.", limit)
            self._limits[kind] = max(self._limits[kind], min(2 * limit, LONGEST_LIMIT))
            self._end(worker)
            raise
        except (BrokenProcessPool, asyncio.CancelledError):
            self._end(worker)
            raise
        finally:
            if worker in self._busy:
                worker.kinds.add(kind)
                self._rest(worker)

    def _end(self, worker: _Worker) -> None:
        self._busy.discard(worker)
        worker.end()

    def _rest(self, worker: _Worker) -> None:
        """Those that have loaded the most are used first and ended last, so nothing is compiled twice."""
        self._busy.remove(worker)
        self._idle = sorted([*self._idle, worker], key=lambda each: len(each.kinds))
        if len(self._idle) > self._kept:
            self._idle.pop(0).end()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for worker in [*self._idle, *self._busy]:
            self._end(worker)
        self._idle = []
