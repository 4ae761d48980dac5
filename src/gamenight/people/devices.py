"""Each phone's preferences, and which keys are its own: a browser has a separate cookie for each address."""

import asyncio
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from gamenight.engine.errors import Busy
from gamenight.storage.database import Database
from gamenight.storage.settings import Setting

MOST_DEVICES = 10_000
MOST_KEYS = 20  # of one device, which gets another whenever the computer's address changes


class Prefs(BaseModel):
    """Whatever has not been chosen is None."""

    name: str | None = Field(default=None, max_length=100)
    theme: Literal["auto", "light", "dark"] | None = None
    large: bool | None = None
    four_colors: bool | None = None
    one_tap: bool | None = None
    sound: bool | None = None
    buzz: bool | None = None

    def chosen(self) -> dict[str, str | bool]:
        return self.model_dump(exclude_none=True)


class Device(BaseModel):
    keys: list[str]  # new seats are taken with the first
    prefs: dict[str, str | bool] = {}


_DEVICES = Setting("device", Device)  # by its first key


class Devices:
    def __init__(self, database: Database) -> None:
        with database.reading() as connection:
            stored = _DEVICES.read_all(connection)
        self._by_key = {key: device for device in stored for key in device.keys}
        self._database = database
        self._lock = asyncio.Lock()

    def of(self, key: str) -> Device:
        return self._by_key.get(key) or Device(keys=[key])

    async def change_prefs(self, key: str, change: Prefs) -> None:
        async with self._lock:
            old = self.of(key)
            await self._replace([old], Device(keys=old.keys, prefs=old.prefs | change.chosen()))

    async def join(self, *keys: str) -> None:
        """These two have been shown to be one phone's."""
        async with self._lock:
            # The first key stays first, as a lesson and the last game's bots are remembered by it.
            earlier, later = map(self.of, sorted(keys, key=lambda key: key not in self._by_key))
            if earlier != later:
                first, *rest = earlier.keys + later.keys
                both = Device(keys=[first, *rest[1 - MOST_KEYS :]], prefs=earlier.prefs | later.prefs)
                await self._replace([earlier, later], both)

    async def _replace(self, old: list[Device], new: Device) -> None:
        if old == [new]:
            return
        if len(self._by_key) >= MOST_DEVICES and not self._by_key.keys() >= set(new.keys):
            raise Busy(f"{MOST_DEVICES:,} browsers are remembered, which is the limit.")

        def store(connection: Connection) -> None:
            for device in old:
                _DEVICES.delete(connection, device.keys[0])
            _DEVICES.write(connection, new, new.keys[0])

        await self._database.write(store)
        self._by_key |= dict.fromkeys(new.keys, new)
        for key in {key for device in old for key in device.keys} - set(new.keys):
            self._by_key.pop(key, None)
