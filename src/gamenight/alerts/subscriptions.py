"""The browsers that have asked for alerts."""

import asyncio
from collections.abc import Callable
from hashlib import sha256

from pydantic import BaseModel, Field

from gamenight.engine.errors import Busy
from gamenight.people.devices import Devices
from gamenight.storage.database import Database
from gamenight.storage.settings import Setting

MOST_SUBSCRIPTIONS = 500
MOST_FOR_A_DEVICE = 4


class Keys(BaseModel, frozen=True):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Address(BaseModel, frozen=True):
    """A browser's `PushSubscription`."""

    endpoint: str = Field(max_length=2_000)
    keys: Keys


class Subscription(Address, frozen=True):
    key: str  # of the browser, as in a seat
    host: str  # the server's name, as that browser knows it


class _Stored(BaseModel):
    signer: str  # a hash of the secret. Push services refuse these subscriptions under any other.
    subscriptions: list[Subscription]


_STORED = Setting("alerts", _Stored)


class Subscriptions:
    def __init__(self, database: Database, devices: Devices, secret: bytes) -> None:
        self._database, self._devices, self._signer = database, devices, sha256(secret).hexdigest()
        self._lock = asyncio.Lock()
        with database.reading() as connection:
            stored = _STORED.read(connection)
        self._keep(stored.subscriptions if stored and stored.signer == self._signer else [])

    def _keep(self, subscriptions: list[Subscription]) -> None:
        self._all = subscriptions
        self._by_key: dict[str, list[Subscription]] = {}
        for one in subscriptions:
            self._by_key.setdefault(one.key, []).append(one)

    def of(self, key: str) -> list[Subscription]:
        """A seat that a phone took at home is alerted through what it allowed at the public address."""
        return [one for own in self._devices.of(key).keys for one in self._by_key.get(own, [])]

    async def add(self, new: Subscription) -> bool:
        """Whether it was new. It replaces any at its endpoint, and a device's oldest past the limit."""

        def with_new() -> list[Subscription]:
            if new in self._all:
                return self._all
            own = [one for one in self.of(new.key) if one.endpoint != new.endpoint]
            oldest = own[: 1 - MOST_FOR_A_DEVICE]
            kept = [one for one in self._all if one.endpoint != new.endpoint and one not in oldest]
            if len(kept) >= MOST_SUBSCRIPTIONS:
                raise Busy(f"{MOST_SUBSCRIPTIONS} browsers get alerts, which is the limit.")
            return [*kept, new]

        return await self._change(with_new)

    async def remove(self, key: str, endpoint: str) -> bool:
        """Whether this device had it."""

        def without() -> list[Subscription]:
            gone = [one for one in self.of(key) if one.endpoint == endpoint]
            return [one for one in self._all if one not in gone]

        return await self._change(without)

    async def _change(self, changed: Callable[[], list[Subscription]]) -> bool:
        async with self._lock:
            if (subscriptions := changed()) == self._all:
                return False
            stored = _Stored(signer=self._signer, subscriptions=subscriptions)
            await self._database.write(_STORED.write, stored)
            self._keep(subscriptions)
            return True
