"""The home page."""

from fastapi import APIRouter, Request, Response

from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import database_of, key_from, registry_of
from gamenight.web.common.table_list import unfinished_tables

router = APIRouter()


@router.get("/")
def home(request: Request) -> Response:
    with database_of(request).reading() as connection:
        tables = unfinished_tables(connection, key_from(request), registry_of(request).damaged)
    return page("home.html", tables=tables, warning=registry_of(request).services.storage_warning())


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    table = await registry_of(request).table(code.replace(" ", ""))
    return redirect(f"/t/{table.code}")


@router.get("/display")
def display() -> Response:
    return page("display.html")
