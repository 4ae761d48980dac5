"""The processes in which experts think. Each is given a game's moves only once it has loaded that game."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from gamenight.workers import OwnProcess

log = logging.getLogger(__name__)
T = TypeVar("T")

MOVE_LIMIT = 30.0  # seconds, before the process is killed
JOB_LIMIT = 1_200.0  # likewise for anything that may include a first compile on a slow computer


class NotReady(Exception):
    """No process can take this game's moves just now."""


@dataclass
class _Expert:
    process: OwnProcess = field(default_factory=OwnProcess)
    games: set[str] = field(default_factory=set)
    task: asyncio.Task[Any] | None = None
    loading: bool = False


class ExpertPool:
    """Grows to `size` processes as moves queue up. `load(game)` runs in one, and readies it for that game."""

    def __init__(self, load: Callable[[str], object], size: int) -> None:
        self._load = load
        self._experts = [_Expert() for _ in range(size)]
        self._loads: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()
        self._urgent_waiting = 0

    def _ready_for(self, game: str) -> list[_Expert]:
        return [one for one in self._experts if game in one.games and not one.loading]

    def is_ready(self, game: str) -> bool:
        return bool(self._ready_for(game))

    def load(self, game: str) -> asyncio.Task[None]:
        """Have one more process load a game, if one lacks it and none is at it already."""
        if game not in self._loads or self._loads[game].done():
            self._loads[game] = asyncio.create_task(self._load_once_more(game))
        return self._loads[game]

    async def _load_once_more(self, game: str) -> None:
        expert = next((one for one in self._experts if game not in one.games), None)
        if expert is None:
            return
        while expert.task or expert.loading:
            await self._changed.wait()
        expert.loading = True
        try:
            await self._start(expert, partial(self._load, game), JOB_LIMIT)
            expert.games.add(game)
        except Exception:
            log.exception("The %s expert could not be loaded.", game)
        finally:
            expert.loading = False
            self._wake()

    async def run(self, game: str, job: Callable[[], T], urgent: bool = False) -> T:
        """Waits only behind other moves, with `urgent` ones first. It runs on if the caller gives up."""
        self._urgent_waiting += urgent
        try:
            while ready := self._ready_for(game):
                free = [one for one in ready if one.task is None]
                if free and (urgent or not self._urgent_waiting):
                    break
                if not free:
                    self.load(game)
                await self._changed.wait()
            else:
                raise NotReady
        finally:
            if urgent:
                self._urgent_waiting -= 1
                self._wake()
        return await asyncio.shield(self._start(free[0], job, MOVE_LIMIT))

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def _start(self, expert: _Expert, job: Callable[[], T], limit: float) -> asyncio.Task[T]:
        def finish(task: asyncio.Task[T]) -> None:
            expert.task = None
            if not expert.process.is_open:
                expert.games.clear()
            if not task.cancelled():
                task.exception()  # marks it as seen, in case the caller has given up
            self._wake()

        expert.task = task = asyncio.create_task(expert.process.run(job, limit))
        task.add_done_callback(finish)
        return task

    def close(self) -> None:
        for load in self._loads.values():
            load.cancel()
        for expert in self._experts:
            if expert.task:
                expert.task.cancel()
            expert.process.close()
