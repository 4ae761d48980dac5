"""Bots, solves and reviews, kept off the event loop and given only so long."""

import asyncio
import logging
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gamenight.bots import bots_for
from gamenight.bots.advice import Advice, Cache, Level
from gamenight.games.game import Game, Rules
from gamenight.games.state import View
from gamenight.tables.errors import Busy
from gamenight.tables.worker_pool import WorkerPool

log = logging.getLogger(__name__)
T = TypeVar("T")

MOVE_TIMEOUT = 6.0  # seconds, before a simpler bot moves instead
MOST_WAITING_MOVES = 64
MOVE_LIMIT = 60.0  # seconds, before its worker is ended; a first compile outlasts MOVE_TIMEOUT
JOB_LIMIT = 300.0  # seconds, likewise for a solve or a review
MOST_LONG_JOBS = 8  # solves and reviews, running or waiting
MOST_RUNNING_JOBS = 3
KEPT_JOBS = 32
KEPT_FOR = 900  # seconds, from a job's end


class BotPool:
    def __init__(self, cache_folder: Path, timeout: float = MOVE_TIMEOUT) -> None:
        self.cache = Cache(cache_folder)
        self._timeout = timeout
        size = min(3, max(1, (os.cpu_count() or 1) - 1))
        self._move_workers = WorkerPool(size=size, kept=size, most_of_a_kind=size + 1, limit=MOVE_LIMIT)
        # Ending each job's process gives a solve's memory back.
        self._job_workers = WorkerPool(size=1, kept=0, most_of_a_kind=MOST_RUNNING_JOBS, limit=JOB_LIMIT)
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}
        self._ended: dict[Hashable, float] = {}  # when, earliest first

    async def advise(self, game: Game, view: View, level: Level, seed: int) -> Advice:
        """A level's move or, if it fails or overruns, a simpler one's."""
        question = (view, level, seed, Cache(self.cache.folder, wait=False))
        try:
            async with asyncio.timeout(self._timeout):
                if level != "expert":
                    return await asyncio.to_thread(bots_for(game).advise, *question)
                if len(self._move_workers) < MOST_WAITING_MOVES:
                    return await self._move_workers.run(game.key, bots_for(game).advise, *question)
        except TimeoutError:
            log.warning("The %s %s bot is taking too long, so a simpler one moves.", level, game.title)
        except Exception:
            log.exception("The %s %s bot failed, so a simpler one moves.", level, game.title)
        if level == "expert":
            return await self.advise(game, view, "medium", seed)
        return Advice(view.safe_move(), "The coach has no opinion here, but this move is allowed.")

    def prepare(self, rules: Rules, players: int) -> None:
        """Solve or compile for these rules in the background. Play never waits for it."""
        key = ("prepare", rules.options, players)
        self.forget_failure(key)  # only a new table or a hint asks, so this cannot loop
        with suppress(Busy):
            self.long_job(key, bots_for(rules.game).prepare, rules.options, players, self.cache)

    def long_job(self, key: Hashable, job: Callable[..., T], *arguments: Any) -> asyncio.Task[T]:
        """Start a job, unless one with this key is running or has lately ended, even in failure.

        The key must hold everything that the answer depends on.
        """
        self._forget_old_jobs()
        if key not in self._jobs:
            if len(self._jobs) - len(self._ended) >= MOST_LONG_JOBS:
                raise Busy("The coach is busy with other games. Try again in a minute.")
            self._jobs[key] = asyncio.create_task(self._run_long(key, job, *arguments))
            self._jobs[key].add_done_callback(_log_failure)
        return self._jobs[key]

    def forget_failure(self, key: Hashable) -> None:
        """Let a job that failed be started again."""
        if key in self._ended and has_failed(self._jobs[key]):
            del self._jobs[key], self._ended[key]

    async def _run_long(self, key: Hashable, job: Callable[..., T], *arguments: Any) -> T:
        try:
            return await self._job_workers.run("long", job, *arguments)
        finally:
            self._ended[key] = monotonic()

    def _forget_old_jobs(self) -> None:
        for key, ended in list(self._ended.items()):
            if monotonic() - ended > KEPT_FOR or len(self._ended) > KEPT_JOBS:
                del self._jobs[key], self._ended[key]

    def close(self) -> None:
        for task in self._jobs.values():
            task.cancel()
        self._move_workers.close()
        self._job_workers.close()


def has_failed(task: asyncio.Task[Any]) -> bool:
    """Of a task that is done."""
    return task.cancelled() or task.exception() is not None


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A solve or review failed.", exc_info=error)
