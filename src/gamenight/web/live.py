"""Live updates. Each connection has its own sender, so a stalled phone delays nobody else."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from gamenight.games.errors import Refused
from gamenight.tables.audience import Listener
from gamenight.tables.errors import Busy
from gamenight.tables.hall import MOST_CONNECTIONS
from gamenight.tables.table import Table
from gamenight.web.site import hall_of, key_from

router = APIRouter()
HEARTBEAT = "{}"


async def _send_updates(socket: WebSocket, listener: Listener) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await listener.next_update())


async def _listen(socket: WebSocket, table: Table, key: str | None) -> None:
    seated = bool(table.setup.held_by(key))
    listener = table.audience.admit(key, seated)
    sender = asyncio.create_task(_send_updates(socket, listener))
    try:
        if seated:
            table.announce()  # the others see who is here
        else:
            listener.tell(table.pictures()(key))
        while (await socket.receive())["type"] != "websocket.disconnect":
            listener.nudge(HEARTBEAT)
    finally:
        sender.cancel()
        table.audience.dismiss(listener)
        if table.setup.held_by(key):
            table.announce()


@router.websocket("/api/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    hall = hall_of(socket)
    # A shared screen never gets a hand, even in the browser of someone who is playing.
    key = None if "screen" in socket.query_params else key_from(socket)
    hall.connections += 1
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                if hall.connections > MOST_CONNECTIONS:
                    raise Busy("Too many screens are connected. Close one and try again.")
                await _listen(socket, await hall.table(code), key)
            except Refused as refusal:
                await socket.send_text(to_json({"reason": refusal.reason}).decode())
                await socket.close()
    finally:
        hall.connections -= 1
