"""The host's page, put together and served on a thread, so that it outlasts a restart of the games."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from threading import Thread

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from gamenight.engine.errors import Refused
from gamenight.host.browser import LOOPBACK
from gamenight.host.game_server import GameServer
from gamenight.host.listener import EVENT_LOOP, listen
from gamenight.host.page import backups, overview
from gamenight.host.page.guard import Entrance, HostOnly
from gamenight.host.page.state import PageState, state_of
from gamenight.host.private_files import PAGE_ADDRESS, write_private
from gamenight.storage.errors import StorageFault
from gamenight.web.refusals import storage_fault_in
from gamenight.web.render import page
from gamenight.web.static_files import mount_static_files

LINGER = 1.0  # seconds after Stop, in which a second tap still gets its answer


async def _say_why(request: Request, error: Exception) -> Response:
    if fault := storage_fault_in(error):
        return page("host/failed.html", HTTPStatus.SERVICE_UNAVAILABLE, reason=fault.reason)
    if isinstance(error, Refused):
        return state_of(request).back(error.reason, good=False)
    status = error.status_code if isinstance(error, HTTPException) else HTTPStatus.UNPROCESSABLE_ENTITY
    return page("host/failed.html", status, reason="The host’s page could not make sense of that.")


def create_host_app(server: GameServer, entrance: Entrance) -> HostOnly:
    app = FastAPI(openapi_url=None)
    for kind in (Refused, StorageFault, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _say_why)
    app.state.page = PageState(server, entrance)
    mount_static_files(app)
    for router in (overview.router, backups.router):
        app.include_router(router, prefix=entrance.prefix)
    return HostOnly(app, entrance)


@contextmanager
def host_page(server: GameServer) -> Iterator[Entrance]:
    listener = listen(LOOPBACK, 0)
    entrance, address_file = Entrance(listener.getsockname()[1]), server.flags.folder / PAGE_ADDRESS
    config = uvicorn.Config(
        create_host_app(server, entrance),
        loop=EVENT_LOOP,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    page_server = uvicorn.Server(config)
    Thread(target=page_server.run, args=([listener],), name="host-page", daemon=True).start()
    # On a full disk the games must still start.
    with suppress(StorageFault):
        write_private(address_file, entrance.address)
    try:
        yield entrance
    finally:
        with suppress(StorageFault):
            write_private(address_file, None)
        if server.stopping:
            time.sleep(LINGER)
        page_server.should_exit = True
