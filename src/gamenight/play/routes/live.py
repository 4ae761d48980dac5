"""Live updates, by WebSocket or long polling. Each page has its own queue, so a stalled one delays nobody."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from gamenight.engine.errors import Refused
from gamenight.play.broadcast import AnyTable
from gamenight.play.connections import note_view
from gamenight.play.listeners import Listener
from gamenight.play.routes.bodies import Poll
from gamenight.storage.errors import StorageFault
from gamenight.web.refusals import Refusal
from gamenight.web.site import body_of, key_from, registry_of

router = APIRouter(prefix="/api/tables/{code}/live")
HEARTBEAT = "{}"


def _viewer(request: HTTPConnection) -> str | None:
    # A shared screen never gets a hand, even in the browser of someone who is playing.
    return None if "screen" in request.query_params else key_from(request)


async def _send_updates(socket: WebSocket, listener: Listener) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await listener.next_update())


async def _listen(socket: WebSocket, table: AnyTable) -> None:
    connections = registry_of(socket).connections
    listener = connections.open(table, _viewer(socket))
    sender = asyncio.create_task(_send_updates(socket, listener))
    try:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            note_view(table, listener, message.get("text") == "visible")
            listener.send_heartbeat(HEARTBEAT)
    finally:
        sender.cancel()
        connections.close(table, listener)


@router.websocket("")
async def live(socket: WebSocket, code: str) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            await _listen(socket, await registry_of(socket).table(code))
        except (Refused, StorageFault) as refusal:
            await socket.send_text(Refusal(reason=refusal.reason).model_dump_json())
            await socket.close()


# A POST, since on plain HTTP a browser names no origin for another site's GET.
@router.post("")
async def poll(request: Request, code: str) -> Response:
    wish, registry = await body_of(request, Poll), registry_of(request)
    table = await registry.table(code)
    # With the body read, all that can still arrive is word that the page has hung up.
    updates = await registry.polls.updates(
        table, _viewer(request), wish.page, wish.afresh, wish.in_view, request.receive
    )
    return Response(f"[{','.join(updates)}]", media_type="application/json")
