"""What stands in for `gamenight.workers` where there is one thread and no other process."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import anyio.to_thread

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return job(*args, **kwargs)


async def in_process(job: Callable[[], T], limit: float) -> T:
    await asyncio.sleep(0)
    return job()


class OwnThread:
    async def run(self, job: Callable[[], T]) -> T:
        return job()

    def close(self) -> None:
        """No job is ever waiting."""


class OwnProcess:
    """It is never started: `EDITION` offers nothing that needs one."""

    def close(self) -> None:
        """There is nothing to stop."""


class ProcessDied(Exception):
    pass


async def _run_sync(job: Callable[..., T], *args: Any, **_: Any) -> T:
    return job(*args)


def take_over() -> None:
    """Call it before the rest of the app is imported."""
    sys.modules["gamenight.workers"] = sys.modules[__name__]
    anyio.to_thread.run_sync = _run_sync  # type: ignore[assignment]  # Starlette's way to a thread
