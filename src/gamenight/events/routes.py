"""An event's pages: starting it, its guests, its draws and tables, its shared screen, and its end."""

import re
import secrets
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES, game_named
from gamenight.events.draw import layouts
from gamenight.events.event import (
    FamilyEvent,
    add_event,
    changing,
    draw,
    latest_events,
    read_event,
    update_event,
)
from gamenight.events.plan import MOST_GUESTS, Plan
from gamenight.events.rounds import shown_rounds
from gamenight.events.standings import EXPLANATION
from gamenight.events.tables import open_drawn_table
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.people.people import find_or_add_person, people_with_games
from gamenight.play.stored import Kind
from gamenight.web.render import page, qr_code_of, redirect
from gamenight.web.site import database_of, device_of, invitation_link, name_from, registry_of
from gamenight.workers import in_thread

router = APIRouter(prefix="/events")
EVENTS_LISTED = 500


@router.get("")
def every_event(request: Request) -> Response:
    with database_of(request).reading() as connection:
        events = [FamilyEvent.read(connection, row.id) for row in latest_events(connection, EVENTS_LISTED)]
    return page("events/index.html", events=events)


async def _event_page(request: Request, key: int, template: str) -> Response:
    registry = registry_of(request)
    event = await registry.database.read(FamilyEvent.read, key=key)
    return await in_thread(
        page,
        template,
        event=event,
        rounds=await shown_rounds(registry, event, device_of(request).keys),
        standings=event.standings(),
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


Text = Annotated[str, Form()]


class Arrivals(BaseModel):
    known: list[str] = []  # checked in the family's list
    others: str = ""  # typed, one a line or with commas between

    def names(self) -> list[str]:
        typed = [name for name in (*self.known, *re.split(r"[\n,;]", self.others)) if name.strip()]
        if len(typed) > 2 * MOST_GUESTS:
            raise Refused(f"An event holds {MOST_GUESTS} people at most.")
        return [name_from(name) for name in typed]


class NewEvent(Arrivals):
    form: str = Field(default="", max_length=32)
    name: str = ""


def _status(reason: str) -> int:
    return HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK


def _new_page(request: Request, typed: NewEvent, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        people = list(people_with_games(connection).values())
    return page("events/new.html", _status(reason), typed=typed, people=people, reason=reason)


@router.get("/new")
def new_form(request: Request) -> Response:
    return _new_page(request, NewEvent(form=secrets.token_hex(8)))


@router.post("/new")
def start(request: Request, typed: Annotated[NewEvent, Form()]) -> Response:
    try:
        with database_of(request).writing() as connection:
            plan = Plan()
            plan.arrive(find_or_add_person(connection, name) for name in typed.names())
            key = add_event(connection, typed.form or None, name_from(typed.name), plan.model_dump_json())
    except Refused as refusal:
        return _new_page(request, typed, refusal.reason)
    return redirect(f"/events/{key}")


def _guests_page(request: Request, key: int, typed: Arrivals, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        event = FamilyEvent.read(connection, key)
        people = [name for name in people_with_games(connection).values() if name not in event.guests]
    return page("events/guests.html", _status(reason), event=event, people=people, typed=typed, reason=reason)


@router.get("/{key:int}/guests")
def guests(request: Request, key: int) -> Response:
    return _guests_page(request, key, Arrivals())


@router.post("/{key:int}/arrive")
def arrive(request: Request, key: int, typed: Annotated[Arrivals, Form()]) -> Response:
    try:
        with database_of(request).writing() as connection, changing(connection, key) as event:
            event.arrive(connection, typed.names())
    except Refused as refusal:
        return _guests_page(request, key, typed, refusal.reason)
    return redirect(f"/events/{key}/guests")


@router.post("/{key:int}/leave")
def leave(request: Request, key: int, name: Text) -> Response:
    with database_of(request).writing() as connection, changing(connection, key) as event:
        event.leave(name_from(name))
    return redirect(f"/events/{key}/guests")


@router.get("/{key:int}/draw")
def draw_form(request: Request, key: int, game: str = "", again: bool = False) -> Response:
    return _draw_page(request, key, game, again)


def _draw_page(request: Request, key: int, game: str, again: bool, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        event = FamilyEvent.read(connection, key)
        event.check_going_on()
        rounds = event.plan.rounds
        chosen = game_named(game or (rounds[-1].game if rounds else next(iter(GAMES))))
        usual = rule_sets_for(connection, chosen)[0]
    return page(
        "events/draw.html",
        _status(reason),
        event=event,
        game=chosen,
        rules_name=usual.name,
        layouts=layouts(usual.rules, len(event.here)),
        again=again and event.can_redraw,
        reason=reason,
    )


@router.post("/{key:int}/draw")
def draw_round(
    request: Request,
    key: int,
    game: Text,
    sizes: Text = "",
    seen: Text = "",
    again: Annotated[bool, Form()] = False,
) -> Response:
    services = registry_of(request).services
    try:
        draw(services.database, key, game_named(game), sizes, seen, again, services.random)
    except Refused as refusal:
        return _draw_page(request, key, game, again, refusal.reason)
    return redirect(f"/events/{key}")


@router.post("/{key:int}/open")
async def open_table(
    request: Request, key: int, draw: Text, table: Annotated[int, Form()], kind: Annotated[Kind, Form()]
) -> Response:
    services = registry_of(request).services
    opening = partial(open_drawn_table, key=key, draw=draw, number=table, kind=kind, pace=services.pace)
    return redirect(f"/t/{await services.database.write(opening)}")


@router.get("/{key:int}/end")
def end_form(request: Request, key: int) -> Response:
    with database_of(request).reading() as connection:
        return page("events/end.html", event=FamilyEvent.read(connection, key))


@router.post("/{key:int}/status")
def set_status(
    request: Request, key: int, status: Annotated[Literal["going", "ended", "deleted"], Form()]
) -> Response:
    with database_of(request).writing() as connection:
        ended = read_event(connection, key).ended or clock.played_now()
        update_event(connection, key, ended=None if status == "going" else ended, deleted=status == "deleted")
    return redirect(f"/events/{key}")


@router.post("/{key:int}/name")
def rename(request: Request, key: int, name: Text = "") -> Response:
    with database_of(request).writing() as connection:
        update_event(connection, read_event(connection, key).id, name=name_from(name))
    return redirect(f"/events/{key}")
