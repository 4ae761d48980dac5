"""Bots, solves and reviews, kept off the event loop and given only so long."""

import asyncio
import logging
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gamenight.bots import jobs as bot_jobs
from gamenight.bots.expert_pool import JOB_LIMIT, ExpertPool, NotReady
from gamenight.engine.bots import Advice, Cache, Hint, Level
from gamenight.engine.errors import Busy
from gamenight.engine.game import Rules
from gamenight.engine.registry import bots_for
from gamenight.engine.state import View
from gamenight.workers import in_process, in_thread

log = logging.getLogger(__name__)
T = TypeVar("T")

MOVE_TIMEOUT = 6.0  # seconds, before a simpler bot moves instead
HINT_TIMEOUT = 1.2  # likewise, which leaves time to answer within 1.5
MOST_LONG_JOBS = 8  # running or waiting
MOST_RUNNING_JOBS = 3
KEPT_JOBS = 32
KEPT_FOR = 900  # seconds, from a job's end


class BotPool:
    def __init__(self, cache_folder: Path) -> None:
        self.cache = Cache(cache_folder)
        size = min(3, max(1, (os.cpu_count() or 1) - 1))
        load = partial(bot_jobs.load, cache=Cache(cache_folder, wait=False))
        self._experts = ExpertPool(load, size)
        self._places = asyncio.Semaphore(MOST_RUNNING_JOBS)
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}
        self._ended: dict[Hashable, float] = {}  # when, earliest first
        self._preparing: dict[Hashable, asyncio.Task[None]] = {}
        self.asked = asyncio.Event()  # set by each request, so that work that nobody waits for can give way

    @property
    def has_jobs(self) -> bool:
        return bool(self._preparing) or len(self._jobs) > len(self._ended)

    async def advise(self, rules: Rules, view: View, level: Level, seed: int) -> Advice:
        """A level's move or, if it is not ready, fails or overruns, a simpler one's."""
        return (await self._ask(rules, view, level, seed, is_hint=False))[0]

    async def hint(self, rules: Rules, view: View, level: Level, seed: int) -> Hint:
        if level == "expert":
            self.prepare(rules, len(view.scores))
        ready = self._experts.is_ready(rules.game.key)
        advice, adviser = await self._ask(rules, view, level, seed, is_hint=True)
        caveat = ""
        if adviser and adviser != level:
            why = "needs longer" if ready else "is getting ready"
            caveat = f"The expert {why}, so this is the {adviser} bot’s hint."
        return Hint.of(advice, adviser, caveat)

    async def _ask(
        self, rules: Rules, view: View, level: Level, seed: int, is_hint: bool
    ) -> tuple[Advice, Level | None]:
        """The advice, and the level that gave it."""
        self.asked.set()
        game = rules.game
        question = partial(bots_for(game).advise, view, level, seed, Cache(self.cache.folder, wait=False))
        try:
            async with asyncio.timeout(HINT_TIMEOUT if is_hint else MOVE_TIMEOUT):
                return await self._think(game.key, question, level, is_hint), level
        except NotReady:
            self.prepare(rules, len(view.scores))
        except TimeoutError:
            log.warning("The %s %s bot is taking too long, so a simpler one moves.", level, game.title)
        except Exception:
            log.exception("The %s %s bot failed, so a simpler one moves.", level, game.title)
        if level == "expert":
            return await self._ask(rules, view, "medium", seed, is_hint)
        return Advice(view.safe_move(), "The coach has no opinion here, but this move is allowed."), None

    async def _think(self, game: str, question: Callable[[], Advice], level: Level, is_hint: bool) -> Advice:
        if level == "expert":
            return await self._experts.run(game, question, urgent=is_hint)
        return await in_thread(question)

    def prepare(self, rules: Rules, players: int) -> asyncio.Task[None]:
        """Get the expert ready for these rules in the background. Play never waits for it."""
        key = ("prepare", rules.options, players)
        if key not in self._preparing:
            self._preparing[key] = asyncio.create_task(self._prepare(key, rules, players))
            self._preparing[key].add_done_callback(lambda _: self._preparing.pop(key))
        return self._preparing[key]

    async def _prepare(self, key: Hashable, rules: Rules, players: int) -> None:
        """An expert's process cannot spare the memory or time to compile, so it only loads the result."""
        self.forget_failure(key)  # only a table in play asks, so this cannot loop
        with suppress(Busy):
            job = self.long_job(key, bots_for(rules.game).prepare, rules.options, players, self.cache)
            await asyncio.wait([job])
        if not self._experts.is_ready(rules.game.key):
            await asyncio.wait([self._experts.load(rules.game.key)])

    def long_job(self, key: Hashable, job: Callable[..., T], *arguments: Any) -> asyncio.Task[T]:
        """Start a job, unless one with this key is running or has lately ended, even in failure.

        The key must hold everything that the answer depends on.
        """
        self._forget_old_jobs()
        if key not in self._jobs:
            if len(self._jobs) - len(self._ended) >= MOST_LONG_JOBS:
                raise Busy("The coach is busy with other games. Try again in a minute.")
            self.asked.set()
            self._jobs[key] = asyncio.create_task(self._run_long(key, partial(job, *arguments)))
            self._jobs[key].add_done_callback(_log_failure)
        return self._jobs[key]

    def forget_failure(self, key: Hashable) -> None:
        """Let a job that failed be started again."""
        if key in self._ended and has_failed(self._jobs[key]):
            del self._jobs[key], self._ended[key]

    async def _run_long(self, key: Hashable, job: Callable[[], T]) -> T:
        try:
            async with self._places:
                return await in_process(job, JOB_LIMIT)
        finally:
            self._ended[key] = monotonic()

    def _forget_old_jobs(self) -> None:
        for key, ended in list(self._ended.items()):
            if monotonic() - ended > KEPT_FOR or len(self._ended) > KEPT_JOBS:
                del self._jobs[key], self._ended[key]

    def close(self) -> None:
        for task in (*self._preparing.values(), *self._jobs.values()):
            task.cancel()
        self._experts.close()


def has_failed(task: asyncio.Task[Any]) -> bool:
    """Of a task that is done."""
    return task.cancelled() or task.exception() is not None


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A solve or review failed.", exc_info=error)
