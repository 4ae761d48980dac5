"""The home page."""

from fastapi import APIRouter, Request, Response

from gamenight.games import GAMES
from gamenight.store import tables as stored
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of, key_from, registry_of
from gamenight.web.common.table_list import listed_table

router = APIRouter()
LISTED_TABLES = 200


@router.get("/")
def home(request: Request) -> Response:
    with database_of(request).reading() as connection:
        rows = stored.tables_with(connection, (*stored.UNFINISHED, "damaged"), LISTED_TABLES)
        tables = [listed_table(connection, row, key_from(request)) for row in rows if row.game in GAMES]
    shown = [listed for listed in tables if not listed.forgotten]
    return page("home.html", tables=sorted(shown, key=lambda listed: not listed.mine))


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    table = await registry_of(request).table(code.replace(" ", ""))
    return redirect(f"/t/{table.code}")


@router.get("/display")
def display() -> Response:
    return page("display.html")
