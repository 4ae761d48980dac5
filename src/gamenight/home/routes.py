"""The home page, and its box for a table's code."""

import re
from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from gamenight.engine.errors import NotFound
from gamenight.events.event import latest_events
from gamenight.play.table_cards import table_cards
from gamenight.web.render import page, qr_code_of, redirect
from gamenight.web.site import address_for_phones, device_of, invitation_link, registry_of, site_of
from gamenight.workers import in_thread

router = APIRouter()
EVENTS_SHOWN = 2
_CODE_IN_LINK = re.compile(r"/t/([a-z0-9]+)", re.IGNORECASE)


async def _home_page(request: Request, status: int, typed: str = "", reason: str = "") -> Response:
    registry = registry_of(request)
    return await in_thread(
        page,
        "home/home.html",
        status,
        cards=await table_cards(registry, device_of(request).keys),
        events=await registry.database.read(latest_events, limit=EVENTS_SHOWN, going_on=True),
        warning=await in_thread(registry.services.storage_warning),
        address=address_for_phones(request),
        passphrase=site_of(request).door.passphrase,
        typed=typed,
        reason=reason,
    )


@router.get("/")
async def home(request: Request) -> Response:
    return await _home_page(request, HTTPStatus.OK)


@router.get("/qr.svg")
def home_qr_code(request: Request) -> Response:
    return qr_code_of(invitation_link(request, "/"))


@router.get("/invite")
def invite(request: Request) -> Response:
    return page(
        "home/invite.html", address=address_for_phones(request), passphrase=site_of(request).door.passphrase
    )


def _code_in(typed: str) -> str:
    """People paste a link or a whole invitation, and phones add spaces and periods."""
    link = _CODE_IN_LINK.search(typed)
    return link[1] if link else re.sub(r"[\s.,-]", "", typed)


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    wanted = _code_in(code)
    try:
        table = await registry_of(request).table(wanted)
    except NotFound as refusal:
        reason = f"{refusal.reason} Check it and try again." if wanted else "Type the table’s code first."
        return await _home_page(request, HTTPStatus.NOT_FOUND, code, reason)
    return redirect(f"/t/{table.code}")


@router.get("/display")
def display() -> Response:
    return page("home/display.html")
