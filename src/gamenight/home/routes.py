"""The home page, the small pages beside it, and the TV's one address."""

import re
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import NotFound
from gamenight.events.event import latest_events
from gamenight.home import tv
from gamenight.home.usual import game_to_lead_with, month_so_far, usual_game
from gamenight.people.people import people_in
from gamenight.play.rematch import play_as_usual
from gamenight.play.table_cards import table_cards
from gamenight.web.render import own_path, page, qr_code_of, redirect
from gamenight.web.site import (
    address_for_phones,
    database_of,
    device_of,
    invitation_link,
    invitation_to_send,
    key_from,
    registry_of,
    site_of,
)
from gamenight.workers import in_thread

router = APIRouter()
EVENTS_SHOWN = 2
_CODE_IN_LINK = re.compile(r"/t/([a-z0-9]+)", re.IGNORECASE)


def _way_in(request: Request) -> dict[str, str]:
    return {"address": address_for_phones(request), "passphrase": site_of(request).door.passphrase}


@router.get("/")
async def home(request: Request) -> Response:
    registry, device = registry_of(request), device_of(request)
    owner = people_in(registry.database).find(str(device.prefs.get("name", "")))
    person = owner.id if owner else None
    cards = await table_cards(registry, device.keys)
    return await in_thread(
        page,
        "home/home.html",
        cards=cards,
        lead=game_to_lead_with(cards, person),
        usual=await usual_game(registry, device.keys, person),
        month=await in_thread(month_so_far, registry.database),
        events=await registry.database.read(latest_events, limit=EVENTS_SHOWN, going_on=True),
        warning=await in_thread(registry.services.storage_warning),
        **_way_in(request),
    )


@router.post("/usual/{code}")
async def usual(request: Request, code: str) -> Response:
    registry = registry_of(request)
    await registry.table(code)  # so that `key_from` can tell which of the phone's keys sat there
    return redirect(f"/t/{await play_as_usual(registry, code, key_from(request))}")


@router.get("/qr.svg")
def home_qr_code(request: Request) -> Response:
    return qr_code_of(invitation_link(request, "/"))


@router.get("/invite")
def invite(request: Request) -> Response:
    return page("home/invite.html", invitation=invitation_to_send(request, "/"), **_way_in(request))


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
        return page("home/join.html", HTTPStatus.NOT_FOUND, typed=code, reason=reason)
    return redirect(f"/t/{table.code}")


@router.get("/display")
def display() -> Response:
    return page("home/display.html")


async def _screen_to_show(request: Request, showing: str) -> str:
    registry = registry_of(request)

    def choose(connection: Connection) -> str:
        now = clock.played_now()
        events = [
            tv.Event(row.id, now - row.began, now - row.ended if row.ended else None)
            for row in latest_events(connection, limit=10)
            if not row.deleted
        ]
        return tv.screen_to_show(connection, showing, events, registry.damaged)

    return await registry.database.read(choose)


@router.get("/tv")
async def tv_page(request: Request) -> Response:
    return redirect(f"{await _screen_to_show(request, '')}?follow")


@router.get("/api/tv")
async def tv_screen(request: Request, showing: str = "") -> dict[str, str]:
    return {"screen": await _screen_to_show(request, showing)}


@router.get(tv.MONTH)
def tv_month(request: Request) -> Response:
    return page("home/month.html", month=month_so_far(database_of(request)), **_way_in(request))


@router.get("/tv/directions")
def tv_directions(request: Request, back: str = "/") -> Response:
    site, way_in = site_of(request), _way_in(request)
    if site.lan_url and way_in["address"] != site.away_url:
        way_in["address"] = site.lan_url  # few TVs can find a `.local` name
    return page("home/directions.html", back=own_path(back), **way_in)
