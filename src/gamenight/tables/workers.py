"""What runs in the bot pool's own processes. It imports nothing of the server."""

import faulthandler
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

from gamenight.bots import bots_for
from gamenight.bots.advice import Cache, Review
from gamenight.games import GAMES
from gamenight.games.record import Record, steps

T = TypeVar("T")


def initialize() -> None:
    # Ctrl-C is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "SCHED_IDLE"):
        # At nice 19 a process still finishes its time slice. Under SCHED_IDLE it is preempted at once.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    if hasattr(os, "nice"):
        os.nice(19)
    Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


def run(limit: float, job: Callable[..., T], *arguments: Any) -> T:
    """Do a job, or end this process if it is still stuck after `limit` seconds."""
    faulthandler.dump_traceback_later(limit, exit=True)
    try:
        return job(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


def review(record: Record, cache: Cache) -> Review:
    return bots_for(GAMES[record.game]).review(list(steps(record)), cache)
