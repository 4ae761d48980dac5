"""The home page."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from gamenight.games import GAMES
from gamenight.store import tables as stored
from gamenight.store.people import current_name
from gamenight.store.tables import TableRow
from gamenight.tables.setup import Setup
from gamenight.web.render import page
from gamenight.web.site import database_of, hall_of, key_from

router = APIRouter()
LISTED_TABLES = 200
LOBBY_LISTED_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Listed:
    row: TableRow
    names: list[str]
    mine: bool

    @property
    def forgotten(self) -> bool:
        """Someone else's lobby that never became a game."""
        stale = datetime.now() - self.row.updated > LOBBY_LISTED_FOR
        return self.row.status == "lobby" and not self.mine and (stale or not self.names)


def listing_of(connection: Connection, row: TableRow, key: str | None = None) -> Listed:
    # A damaged table must not take the home page with it.
    with suppress(ValueError):
        setup = Setup.model_validate_json(row.setup)
        names = [name for name in setup.names if name]
        if row.kind == "pad":
            names = [current_name(connection, name) for name in names]
        return Listed(row, names, bool(setup.held_by(key)))
    return Listed(row, [], mine=False)


def go_to(code: str) -> Response:
    return RedirectResponse(f"/t/{code}", HTTPStatus.SEE_OTHER)


@router.get("/")
def home(request: Request) -> Response:
    with database_of(request).reading() as connection:
        rows = stored.tables_with(connection, (*stored.UNDER_WAY, "damaged"), LISTED_TABLES)
        tables = [listing_of(connection, row, key_from(request)) for row in rows if row.game in GAMES]
    shown = [listed for listed in tables if not listed.forgotten]
    return page("home.html", tables=sorted(shown, key=lambda listed: not listed.mine))


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    return go_to((await hall_of(request).table(code.replace(" ", ""))).code)


@router.get("/display")
def display() -> Response:
    return page("display.html")
