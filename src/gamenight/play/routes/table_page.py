"""The pages of one table. Each is a shell that its script fills from live updates."""

from fastapi import APIRouter, Request, Response

from gamenight.web.render import answer, page, qr_code_of
from gamenight.web.site import invitation_link, invitation_to_send, registry_of, site_of

router = APIRouter(prefix="/t/{code}")


async def _table_page(request: Request, code: str, mode: str) -> Response:
    table = await registry_of(request).table(code)
    return page(
        "play/table.html",
        table=table,
        mode=mode,
        link=invitation_link(request, f"/t/{table.code}"),
        invitation=invitation_to_send(request, f"/t/{table.code}"),
        passphrase=site_of(request).door.passphrase,
    )


@router.get("")
async def table_page(request: Request, code: str) -> Response:
    return await _table_page(request, code, "seat")


@router.get("/screen")
async def shared_screen(request: Request, code: str) -> Response:
    return await _table_page(request, code, "screen")


@router.get("/invitation")
async def invitation(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return answer(invitation_to_send(request, f"/t/{table.code}"))


@router.get("/qr.svg")
async def qr_code(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return qr_code_of(invitation_link(request, f"/t/{table.code}"))
