"""The list of events, an event's own page, and its shared screen."""

from asyncio import to_thread
from functools import partial

from fastapi import APIRouter, Request, Response

from gamenight.family.events.event import FamilyEvent
from gamenight.family.events.standings import EXPLANATION
from gamenight.store.family_events import latest_events
from gamenight.web.common.event_rounds import shown_rounds
from gamenight.web.common.qr_code import qr_code_of
from gamenight.web.common.render import page
from gamenight.web.common.site import database_of, device_of, invitation_link, registry_of

router = APIRouter(prefix="/events")
EVENTS_LISTED = 500


@router.get("")
def every_event(request: Request) -> Response:
    with database_of(request).reading() as connection:
        events = [FamilyEvent.read(connection, row.id) for row in latest_events(connection, EVENTS_LISTED)]
    return page("events/index.html", events=events)


async def _event_page(request: Request, key: int, template: str) -> Response:
    registry = registry_of(request)
    event = await registry.services.read(partial(FamilyEvent.read, key=key))
    standings = event.standings()
    return await to_thread(
        page,
        template,
        event=event,
        rounds=await shown_rounds(registry, event, device_of(request).keys),
        standings=standings,
        badges={own.name: registry.services.badges.of(own.name) for own in standings},
        explanation=EXPLANATION,
    )


@router.get("/{key:int}")
async def event_page(request: Request, key: int) -> Response:
    return await _event_page(request, key, "events/event.html")


@router.get("/{key:int}/screen")
async def shared_screen(request: Request, key: int) -> Response:
    return await _event_page(request, key, "events/screen.html")


@router.get("/{key:int}/qr.svg")
def qr_code(request: Request, key: int) -> Response:
    return qr_code_of(invitation_link(request, f"/events/{key}"))
