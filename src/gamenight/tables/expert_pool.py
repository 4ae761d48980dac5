"""The processes in which experts think. Each is given a game's moves only once it has loaded that game."""

import asyncio
import logging
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Any, TypeVar

from gamenight.tables.worker import SLOW_AFTER, TimeLimit, Worker

log = logging.getLogger(__name__)
T = TypeVar("T")

MOST_WAITING = 64


class NotReady(Exception):
    """No process can take this game's moves just now."""


class _Expert(Worker):
    def __init__(self) -> None:
        super().__init__()
        self.games: set[str] = set()
        self.task: asyncio.Task[Any] | None = None
        self.loading = False
        self.began = inf  # its present job

    @property
    def stuck(self) -> bool:
        return not self.loading and monotonic() - self.began > SLOW_AFTER


class ExpertPool:
    """Grows to `size` processes as moves queue up, and by one more if they are stuck.

    `load(game)` runs in a process, and readies it for that game.
    """

    def __init__(self, load: Callable[[str], object], *, size: int, limit: float) -> None:
        self._load, self._size, self._limit = load, size, TimeLimit(limit)
        self._experts: list[_Expert] = []
        self._loads: dict[str, asyncio.Task[None]] = {}
        self._freed = asyncio.Event()
        self._waiting = {True: 0, False: 0}  # by whether they are urgent

    def _ready_for(self, game: str) -> list[_Expert]:
        return [one for one in self._experts if game in one.games and not (one.loading or one.stuck)]

    def is_ready(self, game: str) -> bool:
        return bool(self._ready_for(game))

    def load(self, game: str) -> asyncio.Task[None]:
        """Have one more process load a game, if there is room and none is at it already."""
        if game not in self._loads or self._loads[game].done():
            self._loads[game] = asyncio.create_task(self._load_once_more(game))
        return self._loads[game]

    async def _load_once_more(self, game: str) -> None:
        while True:
            lacking = [one for one in self._experts if game not in one.games and not one.stuck]
            if not lacking and len(self._experts) < self._size + any(one.stuck for one in self._experts):
                self._experts.append(expert := _Expert())
                break
            if free := [one for one in lacking if one.task is None and not one.loading]:
                expert = free[0]
                break
            if all(game in one.games for one in self._experts):
                return
            await self._next_change()
        expert.loading = True
        try:
            await self._start(expert, self._load, game)
            expert.games.add(game)
        except Exception:
            log.exception("The %s expert could not be loaded.", game)
        finally:
            expert.loading = False
            self._wake()

    async def run(self, game: str, job: Callable[..., T], *arguments: Any, urgent: bool = False) -> T:
        """Waits only behind other moves, with `urgent` ones first. It runs on if the caller gives up."""
        if sum(self._waiting.values()) >= MOST_WAITING:
            raise NotReady
        self._waiting[urgent] += 1
        try:
            while ready := self._ready_for(game):
                free = [one for one in ready if one.task is None]
                if free and (urgent or not self._waiting[True]):
                    break
                if not free:
                    self.load(game)
                await self._next_change()
            else:
                raise NotReady
        finally:
            self._waiting[urgent] -= 1
            if urgent:
                self._wake()
        return await asyncio.shield(self._start(free[0], job, *arguments))

    async def _next_change(self) -> None:
        """Until a process is free, or one may have become stuck."""
        alarm = asyncio.get_running_loop().call_later(SLOW_AFTER, self._wake)
        try:
            await self._freed.wait()
        finally:
            alarm.cancel()

    def _wake(self) -> None:
        self._freed.set()
        self._freed.clear()

    def _start(self, expert: _Expert, job: Callable[..., T], *arguments: Any) -> asyncio.Task[T]:
        def finish(task: asyncio.Task[T]) -> None:
            was_stuck, expert.task, expert.began = expert.stuck, None, inf
            # The process that was started beside a stuck one takes its place.
            if len(self._experts) > self._size and was_stuck:
                expert.end()
            if expert.ended:
                self._experts.remove(expert)
            if not task.cancelled():
                task.exception()  # marks it as seen, in case the caller has given up
            self._wake()

        expert.began = monotonic()
        expert.task = task = asyncio.create_task(expert.run(self._limit, job, *arguments))
        task.add_done_callback(finish)
        return task

    def close(self) -> None:
        for load in self._loads.values():
            load.cancel()
        for expert in self._experts:
            if expert.task:
                expert.task.cancel()
            expert.end()
