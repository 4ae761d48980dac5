"""The app as static/python.js sees it: a database file to open, and requests to answer."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit

from fastapi import APIRouter, FastAPI
from jinja2 import FileSystemBytecodeCache
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamenight.engine.errors import Refused
from gamenight.play.registry import Registry
from gamenight.play.services import Services
from gamenight.play.stored import latest_tables
from gamenight.pocket.bots import PocketBots
from gamenight.storage.backups import restore_from
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.web.cookies import DEVICE_COOKIE
from gamenight.web.middleware.security import RequestChecks
from gamenight.web.refusals import explain_refusals, refuse
from gamenight.web.render import TEMPLATES
from gamenight.web.site import Site
from gamenight.web.static_files import PACKAGE

log = logging.getLogger(__name__)
Answer = tuple[int, list[tuple[str, str]], bytes]  # the status, the headers and the body

FOLDER = Path("/games")  # python.js puts the database here
FIRST_ROUTES = ("home.routes", "play.routes", "web.prefs")  # all that a game needs
# Each is imported when a request first gets past those before it.
LATER_ROUTES = (
    "history.routes",
    "house_rules.routes",
    "pocket.routes",
    "send_home.routes",
    "coach.routes",
    "people.routes",
    "imports.routes",
)
_FAILED = "Something went wrong in Game night. Your games are safe."

TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(PACKAGE.parent / "templates"))


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


def _routers() -> Iterator[APIRouter]:
    for name in FIRST_ROUTES + LATER_ROUTES:
        module = import_module(f"gamenight.{name}")
        yield from getattr(module, "ROUTERS", None) or [module.router]


def finish_build() -> None:
    """Compile the templates, so that no phone has to. It fails if a route needs what the build leaves out."""
    list(_routers())
    (PACKAGE.parent / "templates").mkdir()
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)


def _create_app() -> FastAPI:
    app, waiting = FastAPI(openapi_url=None, redirect_slashes=False), _routers()
    not_found: ASGIApp = app.router.default

    async def load_more(scope: Scope, receive: Receive, send: Send) -> None:
        if (router := next(waiting, None)) is None:
            return await not_found(scope, receive, send)
        app.include_router(router)
        return await app.router.app(scope, receive, send)

    app.router.default = load_more
    app.state.site = Site()
    explain_refusals(app)
    app.add_middleware(RequestChecks, app.state.site)
    return app


class Phone:
    def __init__(self, address: str, token: str) -> None:
        """`address` is the shell's, and `token` stands for this phone at every table."""
        self._app = _create_app()
        self._registry: Registry | None = None
        self._host, self._token = urlsplit(address).netloc, token
        self._app.state.pocket_address = address

    def open(self) -> str:
        """Creates or migrates the database, if need be. Returns why it cannot be opened, if it cannot."""
        try:
            services = Services(Database(FOLDER), PocketBots(FOLDER))
        except (Refused, StorageFault) as fault:
            return fault.reason.partition("\n")[0]  # the rest is commands for a computer
        self._app.state.registry = self._registry = Registry(services)
        return ""

    def close(self) -> None:
        """Forget all that is in memory. Whatever is still under way can write nothing more."""
        if registry := self._registry:
            self._registry = None
            registry.database.damage = "The games are being opened again."
            registry.polls.stop()
            registry.close()

    def refuse_writes(self, reason: str | None) -> None:
        if self._registry:
            self._registry.database.damage = reason

    def restore(self, name: str, data: JsBytes) -> str:
        """Replace the closed database with a backup. Returns why not, if it was not."""
        file = Path(name)
        file.write_bytes(data.to_bytes())
        try:
            restore_from(file, FOLDER)
        except (Refused, StorageFault) as refusal:
            return refusal.reason
        finally:
            with suppress(OSError):
                file.unlink()
        return ""

    def last_move(self) -> float:
        """When a game that is still going on was last played, or 0."""
        if not self._registry:
            return 0
        with self._registry.database.reading() as connection:
            pads = latest_tables(connection, "pad", "playing", 1)
            others = latest_tables(connection, "online", "playing", 1)
        return max((row.updated_utc for row in pads + others), default=0)

    async def answer(self, method: str, address: str, kind: str, body: JsBytes, fault: str) -> Answer:
        """With a `fault`, the answer is a refusal that says so, and the request goes no further."""
        content, sent = body.to_bytes(), list[Message]()
        path, _, query = address.partition("?")
        headers = {
            "host": self._host,
            "cookie": f"{DEVICE_COOKIE}={self._token}",
            "content-type": kind,
            "content-length": str(len(content)),
        }
        scope: Scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "scheme": "https",
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        incoming = asyncio.Queue[Message]()
        incoming.put_nowait({"type": "http.request", "body": content})

        async def send(message: Message) -> None:
            sent.append(message)

        if not fault:
            try:
                await self._app(scope, incoming.get, send)
            except Exception:
                log.exception("%s %s failed.", method, path)
                sent.clear()
        if not sent:
            status = HTTPStatus.SERVICE_UNAVAILABLE if fault else HTTPStatus.INTERNAL_SERVER_ERROR
            await refuse(HTTPConnection(scope), status, fault or _FAILED)(scope, incoming.get, send)
        start, *parts = sent
        # The server's pages may not be framed, and here they always are.
        named = [
            (name.decode(), value.decode().replace("frame-ancestors 'none'", "frame-ancestors 'self'"))
            for name, value in start["headers"]
        ]
        return int(start["status"]), named, b"".join(part.get("body", b"") for part in parts)
