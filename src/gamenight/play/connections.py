"""Joining and leaving a table's listeners, by WebSocket or by long polling."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from gamenight.engine.errors import Busy
from gamenight.play.broadcast import AnyTable, update_writer
from gamenight.play.listeners import Listener

MOST_CONNECTIONS = 2_000


class Connections:
    def __init__(self) -> None:
        self._count = 0

    def open(self, table: AnyTable, key: str | None) -> Listener:
        """A listener whose first update is waiting."""
        if self._count >= MOST_CONNECTIONS:
            raise Busy("Too many screens are connected. Close one and try again.")
        seated = bool(table.setup.held_by(key))
        listener = table.listeners.add(key, seated)
        self._count += 1
        try:
            if seated:
                table.announce()  # the others see who is here
            else:
                listener.tell(update_writer(table)(key))
        except Exception:
            self.close(table, listener)
            raise
        return listener

    def close(self, table: AnyTable, listener: Listener) -> None:
        self._count -= 1
        table.listeners.remove(listener)
        if table.setup.held_by(listener.key):
            table.announce()


def note_view(table: AnyTable, listener: Listener, in_view: bool) -> None:
    """A page can be connected while its tab is hidden, or its phone is locked."""
    if listener.in_view != in_view:
        listener.in_view = in_view
        table.services.alerts.table_changed(table.code)


HOLD = 10.0  # seconds that a request waits for news; connection.js counts on it
BETWEEN_REQUESTS = 5.0  # seconds for which a page counts as present after an answer
AFTER_HANGING_UP = 1.0

_PageName = tuple[str, str | None, str]  # the table's code, the key, and the page's own id


@dataclass
class _Page:
    table: AnyTable
    listener: Listener
    release: asyncio.Future[None] | None = None  # ends the wait of its latest request
    leaving: asyncio.TimerHandle | None = None


class Polls:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._pages: dict[_PageName, _Page] = {}
        self._stopping = False

    async def updates(
        self,
        table: AnyTable,
        key: str | None,
        page_id: str,
        afresh: bool,
        in_view: bool,
        hang_up: Callable[[], Awaitable[object]],
    ) -> list[str]:
        """All that this page has not been sent, as soon as there is any. `afresh` never waits."""
        name = table.code, key, page_id
        if (page := self._pages.get(name)) is None:
            page = self._pages[name] = _Page(table, self._connections.open(table, key))
        elif afresh:
            page.listener.tell(update_writer(table)(key))
        note_view(table, page.listener, in_view)
        if page.leaving:
            page.leaving.cancel()
        _release(page)
        loop = asyncio.get_running_loop()
        release = page.release = loop.create_future()
        news, gone = asyncio.create_task(page.listener.wait()), asyncio.ensure_future(hang_up())
        try:
            hold = 0 if self._stopping else HOLD
            await asyncio.wait([news, gone, release], timeout=hold, return_when=asyncio.FIRST_COMPLETED)
            # A request that a later one has replaced must leave the updates to it.
            return page.listener.take_all() if page.release is release and not gone.done() else []
        finally:
            if page.release is release:
                patience = AFTER_HANGING_UP if gone.done() else BETWEEN_REQUESTS
                page.leaving = loop.call_later(patience, self._leave, name)
            news.cancel()
            gone.cancel()

    def _leave(self, name: _PageName) -> None:
        page = self._pages.pop(name)
        if not self._stopping:
            self._connections.close(page.table, page.listener)

    def stop(self) -> None:
        """Answer every request that is waiting, and hold no more."""
        self._stopping = True
        for page in self._pages.values():
            _release(page)


def _release(page: _Page) -> None:
    if page.release and not page.release.done():
        page.release.set_result(None)
