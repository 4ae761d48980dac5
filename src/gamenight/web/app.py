"""The web app, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from socket import socket
from typing import cast

import uvicorn
from fastapi import APIRouter, FastAPI

from gamenight.coach import routes as coach_routes
from gamenight.events import routes as events_routes
from gamenight.history import routes as history_routes
from gamenight.home import routes as home_routes
from gamenight.house_rules import routes as house_rules_routes
from gamenight.imports import routes as imports_routes
from gamenight.people import routes as people_routes
from gamenight.play import routes as play_routes
from gamenight.play.registry import Registry
from gamenight.play.services import Services
from gamenight.send_home import routes as send_home_routes
from gamenight.web import prefs
from gamenight.web.housekeeping import run_housekeeping
from gamenight.web.middleware.passphrase import PassphraseCheck
from gamenight.web.middleware.same_phone import SamePhone
from gamenight.web.middleware.security import RequestChecks
from gamenight.web.refusals import explain_refusals
from gamenight.web.site import Site
from gamenight.web.static_files import mount_static_files


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        # uvicorn waits for open requests before it tells the app, and a long poll is one.
        cast(FastAPI, self.config.app).state.registry.polls.stop()
        await super().shutdown(sockets)


# No two routes match the same request, so the order changes only speed: the busiest come first.
ROUTERS: list[APIRouter] = [
    *play_routes.ROUTERS,
    prefs.router,
    home_routes.router,
    coach_routes.router,
    *house_rules_routes.ROUTERS,
    *history_routes.ROUTERS,
    people_routes.router,
    events_routes.router,
    imports_routes.router,
    send_home_routes.router,
]


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    housekeeping = asyncio.create_task(run_housekeeping(app.state.registry))
    yield
    housekeeping.cancel()
    app.state.registry.close()


def create_app(services: Services, site: Site) -> FastAPI:
    app = FastAPI(lifespan=_running, openapi_url=None)
    app.state.registry, app.state.site = Registry(services), site
    mount_static_files(app)
    for router in ROUTERS:
        app.include_router(router)
    explain_refusals(app)
    app.add_middleware(PassphraseCheck)
    app.add_middleware(SamePhone)
    app.add_middleware(RequestChecks, site)
    return app
