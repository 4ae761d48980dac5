"""The web app, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from gamenight.tables.housekeeping import run_housekeeping
from gamenight.tables.registry import Registry
from gamenight.tables.services import Services
from gamenight.web.api import live, pads, prefs, results, tables
from gamenight.web.common.refusals import explain_refusals
from gamenight.web.common.site import Site
from gamenight.web.middleware.passphrase import PassphraseCheck
from gamenight.web.middleware.same_phone import SamePhone
from gamenight.web.middleware.security import RequestChecks
from gamenight.web.pages import (
    book,
    event_forms,
    events,
    history,
    home,
    import_export,
    import_record,
    names,
    new_game,
    new_pad,
    paper_result,
    people,
    review,
    rule_editor,
    rule_files,
    rule_notes,
    rule_readings,
    rulebook,
    standings,
    strategy,
    table,
)

# No two routes match the same request, so the order changes only speed: the busiest come first.
_API = (tables, live, pads, results, prefs)
_PAGES = (home, new_game, new_pad, paper_result, table, review, strategy)
_RULE_PAGES = (rulebook, book, rule_editor, rule_notes, rule_readings, rule_files)
_FAMILY_PAGES = (history, standings, people, names, events, event_forms, import_export, import_record)
ROUTERS: list[APIRouter] = [module.router for module in (*_API, *_PAGES, *_RULE_PAGES, *_FAMILY_PAGES)]

# Windows takes these from its registry, where they can be wrong, and browsers refuse a mislabelled module.
for _suffix, _kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_kind, _suffix)


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    housekeeping = asyncio.create_task(run_housekeeping(app.state.registry))
    yield
    housekeeping.cancel()
    app.state.registry.close()


def create_app(services: Services, site: Site) -> FastAPI:
    app = FastAPI(lifespan=_running, openapi_url=None)
    app.state.registry, app.state.site = Registry(services), site
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", GZipMiddleware(StaticFiles(packages=[("gamenight.web", "static")]), compresslevel=6))
    explain_refusals(app)
    app.add_middleware(PassphraseCheck)
    app.add_middleware(SamePhone)
    app.add_middleware(RequestChecks, site)
    return app
