"""The pages of one table. Each is a shell that its script fills from live updates."""

from fastapi import APIRouter, Request, Response

from gamenight.tables.table import Table
from gamenight.web.common.qr_code import qr_code_of
from gamenight.web.common.render import page
from gamenight.web.common.site import address_for_phones, registry_of

router = APIRouter(prefix="/t/{code}")


def _link(request: Request, table: Table) -> str:
    return f"{address_for_phones(request)}/t/{table.code}"


@router.get("")
async def table_page(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return page("table.html", table=table, link=_link(request, table), mode="seat")


@router.get("/screen")
async def shared_screen(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return page("table.html", table=table, link=_link(request, table), mode="screen")


@router.get("/qr.svg")
async def qr_code(request: Request, code: str) -> Response:
    return qr_code_of(_link(request, await registry_of(request).table(code)))
