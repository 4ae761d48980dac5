"""Compiles, solves and reviews. Each gets a fresh process, whose end gives the memory back."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from gamenight.tables.worker import SLOW_AFTER, TimeLimit, Worker

T = TypeVar("T")


class JobPool:
    """Runs one job at a time. If that turns out slow the next starts beside it, up to `most` at once."""

    def __init__(self, *, most: int, limit: float) -> None:
        self._places = asyncio.Semaphore(most)
        self._newest = asyncio.Lock()
        self._limit = TimeLimit(limit)
        self._running: set[Worker] = set()

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        async with self._places:
            await self._newest.acquire()
            self._running.add(worker := Worker())
            answer = asyncio.create_task(worker.run(self._limit, job, *arguments))
            try:
                try:
                    await asyncio.wait([answer], timeout=SLOW_AFTER)
                finally:
                    self._newest.release()
                return await answer
            finally:
                answer.cancel()
                self._running.remove(worker)
                worker.end()

    def close(self) -> None:
        for worker in self._running:
            worker.end()
