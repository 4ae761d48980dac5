"""Live updates. Each connection has its own sender, so a stalled phone delays nobody else."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from gamenight.games.errors import Refused
from gamenight.tables.broadcast import AnyTable, update_writer
from gamenight.tables.errors import Busy
from gamenight.tables.listeners import Listener
from gamenight.tables.messages import Refusal
from gamenight.tables.registry import MOST_CONNECTIONS
from gamenight.web.common.site import key_from, registry_of

router = APIRouter()
HEARTBEAT = "{}"


async def _send_updates(socket: WebSocket, listener: Listener) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await listener.next_update())


async def _listen(socket: WebSocket, table: AnyTable, key: str | None) -> None:
    seated = bool(table.setup.held_by(key))
    listener = table.listeners.add(key, seated)
    sender = asyncio.create_task(_send_updates(socket, listener))
    try:
        if seated:
            table.announce()  # the others see who is here
        else:
            listener.tell(update_writer(table)(key))
        while (await socket.receive())["type"] != "websocket.disconnect":
            listener.send_heartbeat(HEARTBEAT)
    finally:
        sender.cancel()
        table.listeners.remove(listener)
        if table.setup.held_by(key):
            table.announce()


@router.websocket("/api/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    registry = registry_of(socket)
    # A shared screen never gets a hand, even in the browser of someone who is playing.
    key = None if "screen" in socket.query_params else key_from(socket)
    registry.connections += 1
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                if registry.connections > MOST_CONNECTIONS:
                    raise Busy("Too many screens are connected. Close one and try again.")
                await _listen(socket, await registry.table(code), key)
            except Refused as refusal:
                await socket.send_text(Refusal(reason=refusal.reason).model_dump_json())
                await socket.close()
    finally:
        registry.connections -= 1
