"""Bots, solves and reviews, kept off the event loop and given only so long."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gamenight.bots import bots_for
from gamenight.bots.advice import Advice, Cache, Level
from gamenight.games.game import Game, Rules
from gamenight.games.state import View
from gamenight.tables import workers
from gamenight.tables.errors import Busy

log = logging.getLogger(__name__)
T = TypeVar("T")

MOVE_TIMEOUT = 6.0  # seconds, before a simpler bot moves instead
MOST_WAITING_MOVES = 64
MOST_LONG_JOBS = 8  # solves and reviews: one runs and the others wait
KEPT_JOBS = 32
KEPT_FOR = 900  # seconds


class _Pool:
    """Worker processes that start when first needed, and again if one dies."""

    def __init__(self, size: int, limit: float) -> None:
        self._size, self._limit = size, limit
        self._executor: ProcessPoolExecutor | None = None
        self.waiting = 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        executor = self._executor = self._executor or ProcessPoolExecutor(
            self._size, multiprocessing.get_context("spawn"), workers.initialize
        )
        self.waiting += 1
        try:
            return await asyncio.wrap_future(executor.submit(workers.run, self._limit, job, *arguments))
        except BrokenProcessPool:
            if self._executor is executor:
                self._executor = None
            raise
        finally:
            self.waiting -= 1

    def close(self) -> None:
        if self._executor:
            # Nothing that a worker holds is worth waiting for, and the executor has no public way to say so.
            for process in list(self._executor._processes.values()):
                process.kill()
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


class BotPool:
    def __init__(self, cache_folder: Path, timeout: float = MOVE_TIMEOUT) -> None:
        self.cache = Cache(cache_folder)
        self._timeout = timeout
        self._move_workers = _Pool(size=min(3, max(1, (os.cpu_count() or 1) - 1)), limit=180)
        self._job_worker = _Pool(size=1, limit=1_200)
        self._one_long_job = asyncio.Lock()
        self._jobs: dict[Hashable, tuple[float, asyncio.Task[Any]]] = {}

    async def advise(self, game: Game, view: View, level: Level, seed: int) -> Advice:
        """A level's move or, if it fails or overruns, a simpler one's."""
        question = (view, level, seed, Cache(self.cache.folder, wait=False))
        try:
            async with asyncio.timeout(self._timeout):
                if level != "expert":
                    return await asyncio.to_thread(bots_for(game).advise, *question)
                if self._move_workers.waiting < MOST_WAITING_MOVES:
                    return await self._move_workers.run(bots_for(game).advise, *question)
        except TimeoutError:
            log.warning("The %s %s bot is taking too long, so a simpler one moves.", level, game.title)
        except Exception:
            log.exception("The %s %s bot failed, so a simpler one moves.", level, game.title)
        if level == "expert":
            return await self.advise(game, view, "medium", seed)
        return Advice(view.safe_move(), "The coach has no opinion here, but this move is allowed.")

    def prepare(self, rules: Rules, players: int) -> None:
        """Solve or compile for these rules in the background. Play never waits for it."""
        with suppress(Busy):
            self.long_job(
                ("prepare", rules.options, players),
                bots_for(rules.game).prepare,
                rules.options,
                players,
                self.cache,
            )

    def long_job(self, key: Hashable, job: Callable[..., T], *arguments: Any) -> asyncio.Task[T]:
        """Start a job, unless the same one is running or has lately succeeded."""
        self._forget_old_jobs()
        if key not in self._jobs:
            if sum(not task.done() for _, task in self._jobs.values()) >= MOST_LONG_JOBS:
                raise Busy("The coach is busy with other games. Try again in a minute.")
            task = asyncio.create_task(self._run_long(job, *arguments))
            task.add_done_callback(_log_failure)
            self._jobs[key] = (monotonic(), task)
        return self._jobs[key][1]

    async def _run_long(self, job: Callable[..., T], *arguments: Any) -> T:
        async with self._one_long_job:
            try:
                return await self._job_worker.run(job, *arguments)
            finally:
                # Ending the process gives a solve's memory back.
                self._job_worker.close()

    def _forget_old_jobs(self) -> None:
        for key, (started, task) in list(self._jobs.items()):
            if task.done():
                failed = task.cancelled() or task.exception() is not None
                if failed or monotonic() - started > KEPT_FOR or len(self._jobs) > KEPT_JOBS:
                    del self._jobs[key]

    def close(self) -> None:
        for _, task in self._jobs.values():
            task.cancel()
        self._move_workers.close()
        self._job_worker.close()


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A solve or review failed.", exc_info=error)
