"""The live connections to a table."""

import asyncio
from collections import deque
from collections.abc import Callable

from gamenight.engine.errors import Busy

MOST_AT_A_TABLE = 64
# Every update replaces the one before, so a slow phone can skip some and lose nothing.
BACKLOG = 8


class Listener:
    def __init__(self, key: str | None) -> None:
        self.key = key
        self.in_view = False  # until its page says so
        self._updates: deque[str] = deque(maxlen=BACKLOG)
        self._ready = asyncio.Event()

    def tell(self, update: str) -> None:
        self._updates.append(update)
        self._ready.set()

    def send_heartbeat(self, heartbeat: str) -> None:
        """Any update will do as a sign of life, and a heartbeat must never push one out."""
        if not self._updates:
            self.tell(heartbeat)

    async def wait(self) -> None:
        while not self._updates:
            self._ready.clear()
            await self._ready.wait()

    async def next_update(self) -> str:
        await self.wait()
        return self._updates.popleft()

    def take_all(self) -> list[str]:
        updates = list(self._updates)
        self._updates.clear()
        return updates


class Listeners:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._listeners)

    def add(self, key: str | None, seated: bool) -> Listener:
        # Spectators may take only half the connections, so they never lock a player out.
        if len(self._listeners) >= (MOST_AT_A_TABLE if seated else MOST_AT_A_TABLE // 2):
            raise Busy("Too many screens are watching this table. Close one and try again.")
        self._listeners.append(listener := Listener(key))
        return listener

    def remove(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def present(self) -> set[str]:
        return {listener.key for listener in self._listeners if listener.key}

    def looking(self) -> set[str]:
        return {listener.key for listener in self._listeners if listener.key and listener.in_view}

    def tell(self, update_for: Callable[[str | None], str]) -> None:
        updates = {key: update_for(key) for key in {listener.key for listener in self._listeners}}
        for listener in self._listeners:
            listener.tell(updates[listener.key])
