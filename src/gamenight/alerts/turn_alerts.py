"""Who is alerted, and when. Every change to a table starts or cancels its alerts, so none is sent stale."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from gamenight.alerts.calls import Call, call_for
from gamenight.alerts.push_services import PushServices
from gamenight.alerts.subscriptions import Subscription, Subscriptions
from gamenight.engine.errors import Refused
from gamenight.engine.message import Message
from gamenight.play.online.table import OnlineTable
from gamenight.play.registry import Registry
from gamenight.play.services import Alerts
from gamenight.storage.errors import StorageFault
from gamenight.workers import in_thread

if TYPE_CHECKING:
    from gamenight.alerts.sender import Sender

log = logging.getLogger(__name__)

GRACE = 3.0  # seconds for a page to reload, or for its player to glance at something else
PAUSES = (10.0, 60.0, 300.0, 900.0)  # seconds after each failed try, unless the service asks for longer
LONGEST_PAUSE = 3_600.0
MOST_AT_ONCE = 4  # so that a slow service leaves threads for the pages


class Alert(Message):
    """What the service worker shows."""

    code: str
    title: str
    body: str


class _Known(NamedTuple):
    call: Call
    sending: asyncio.Task[None] | None = None

    @property
    def is_told(self) -> bool:
        return self.sending is None or self.sending.done()

    def cancel(self) -> None:
        if self.sending:
            self.sending.cancel()


class TurnAlerts(Alerts):
    offered = True

    def __init__(self, registry: Registry, secret: bytes, push_services: PushServices) -> None:
        self.subscriptions = Subscriptions(registry.database, registry.services.devices, secret)
        self._registry, self._secret, self._push_services = registry, secret, push_services
        self._sender: Sender | None = None
        self._known: dict[str, dict[str, _Known]] = {}  # by table and key
        self._paused_until: dict[str, float] = {}  # by endpoint
        self._posting = asyncio.Semaphore(MOST_AT_ONCE)

    async def sender(self) -> "Sender":
        def load() -> "Sender":
            from gamenight.alerts.sender import Sender

            return Sender(self._secret, self._push_services)

        if self._sender is None:
            self._sender = await in_thread(load)
        return self._sender

    def reaches(self, key: str) -> bool:
        return bool(self.subscriptions.of(key))

    def _calls(self, code: str) -> Iterator[tuple[OnlineTable, str, Call]]:
        if isinstance(table := self._registry.loaded(code), OnlineTable):
            for key in {seat.key for seat in table.seats}:
                if key and self.reaches(key) and (call := call_for(table, key)):
                    yield table, key, call

    def _is_looking(self, key: str, *codes: str) -> bool:
        tables = (self._registry.loaded(code) for code in codes)
        return any(table and key in table.listeners.looking() for table in tables)

    def table_loaded(self, code: str) -> None:
        for _, key, call in self._calls(code):
            self._known.setdefault(code, {}).setdefault(key, _Known(call))

    def table_changed(self, code: str) -> None:
        before, now = self._known.pop(code, {}), {}
        for table, key, call in self._calls(code):
            looking = self._is_looking(key, code, call.also_shown_at)
            if key in before and before[key].call == call and (before[key].is_told or not looking):
                now[key] = before.pop(key)
            elif not looking:
                alert = Alert(code=code, title=table.rules.game.title, body=call.words)
                now[key] = _Known(call, asyncio.create_task(self._alert(key, alert)))
            elif not call.reminds:
                now[key] = _Known(call)
        for known in before.values():
            known.cancel()
        if now:
            self._known[code] = now

    async def _alert(self, key: str, alert: Alert) -> None:
        await asyncio.sleep(GRACE)
        await asyncio.gather(*(self._deliver(to, alert) for to in self.subscriptions.of(key)))

    async def _deliver(self, to: Subscription, alert: Alert) -> None:
        sender, service = await self.sender(), urlsplit(to.endpoint).hostname
        for pause in PAUSES:
            while (wait := self._paused_until.get(to.endpoint, 0) - monotonic()) > 0:
                await asyncio.sleep(wait)
            self._paused_until.pop(to.endpoint, None)
            if to not in self.subscriptions.of(to.key):
                return
            try:
                async with self._posting:
                    answer = await in_thread(sender.send, to, alert.code, alert.model_dump_json().encode())
            except Refused:
                await self._drop(to)
                return
            if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                await self._drop(to)
                return
            if 200 <= answer.status < 300:
                return
            # The rest of an endpoint is a secret.
            log.warning("An alert did not go through: %s answered %s.", service, answer.status or "nothing")
            if 0 < answer.status < 500 and answer.status != HTTPStatus.TOO_MANY_REQUESTS:
                return
            self._paused_until[to.endpoint] = monotonic() + min(max(pause, answer.retry_after), LONGEST_PAUSE)

    async def _drop(self, gone: Subscription) -> None:
        with suppress(StorageFault):
            await self.subscriptions.remove(gone.key, gone.endpoint)
        self._registry.announce_all()

    def close(self) -> None:
        for at_table in self._known.values():
            for known in at_table.values():
                known.cancel()
