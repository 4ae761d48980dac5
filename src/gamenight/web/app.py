"""The web app, put together."""

import asyncio
import mimetypes
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from gamenight.store.database import Database
from gamenight.store.settings import read_setting, write_setting
from gamenight.tables.hall import Hall
from gamenight.tables.housekeeping import keep_house
from gamenight.tables.services import Services
from gamenight.web import (
    api,
    history_pages,
    home,
    live,
    new_tables,
    pad_api,
    people_pages,
    review,
    rule_editor,
    rule_files,
    rule_pages,
    standings_pages,
    strategy,
    table_pages,
    transfer_pages,
)
from gamenight.web.gate import Gate
from gamenight.web.guard import Guard
from gamenight.web.refusals import explain_refusals
from gamenight.web.site import Site

# Routes are tried in order, so the busiest come first.
ROUTERS = (
    api.router,
    live.router,
    pad_api.router,
    home.router,
    new_tables.router,
    table_pages.router,
    review.router,
    strategy.router,
    rule_editor.router,
    rule_files.router,
    rule_pages.router,  # after the two above: it reads any last part of an address as a document
    history_pages.router,
    standings_pages.router,
    people_pages.router,
    transfer_pages.router,
)

# Windows takes these from its registry, where they can be wrong, and browsers refuse a mislabelled module.
for _suffix, _kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_kind, _suffix)


def _gate_secret(database: Database) -> str:
    with database.writing() as connection:
        if read_setting(connection, "gate_secret") is None:
            write_setting(connection, "gate_secret", secrets.token_hex())
        return str(read_setting(connection, "gate_secret"))


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    housekeeping = asyncio.create_task(keep_house(app.state.hall))
    yield
    housekeeping.cancel()
    app.state.hall.close()


def create_app(services: Services, site: Site) -> FastAPI:
    app = FastAPI(lifespan=_running, openapi_url=None)
    app.state.hall, app.state.site = Hall(services), site
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", GZipMiddleware(StaticFiles(packages=[("gamenight.web", "static")]), compresslevel=6))
    explain_refusals(app)
    if site.passphrase:
        app.add_middleware(Gate, site, _gate_secret(services.database))
    app.add_middleware(Guard, site)
    return app
