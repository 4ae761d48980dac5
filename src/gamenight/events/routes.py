"""An event's pages: starting it, its guests, its draws and tables, its shared screen, and its end."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from gamenight import clock
from gamenight.engine.errors import Refused
from gamenight.engine.names import isolated, spelling_of
from gamenight.engine.registry import GAMES, scored_game_named
from gamenight.engine.words import listing
from gamenight.events import tables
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
from gamenight.events.scoreboard import Scoreboard
from gamenight.events.standings import EXPLANATION
from gamenight.house_rules.rule_sets import rule_sets_for
from gamenight.house_rules.titles import family_titles
from gamenight.people.people import People, find_or_add_person, people_with_games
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
        rounds=event.rounds[::-1],
        scoreboard=await Scoreboard.read(registry, event, device_of(request).keys),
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
Number = Annotated[int, Form()]

# A comma parts two names, except in one like "Rex, Jr."
_BETWEEN_NAMES = re.compile(r"[\n;]|,(?! *(?:[JS]n?r|I{2,3}|IV|Esq|Ph\.?D|M\.?D)\.? *(?:[\r\n,;]|$))", re.I)


class TypedTwice(Refused):
    def __init__(self, names: list[str]) -> None:
        super().__init__(
            f"{listing(map(isolated, names))} would be on the list twice. "
            "For two people, add an initial to tell them apart."
        )
        self.names = names


class Arrivals(BaseModel):
    known: list[str] = []  # checked in the family's list
    others: str = ""  # typed, one a line or with commas between
    same: list[str] = []  # names that are there twice and mean one person
    round: str = ""  # the draw whose page to go back to

    def names(self, people: People, guests: Iterable[str] = ()) -> list[str]:
        others = [name for name in _BETWEEN_NAMES.split(self.others) if name.strip()]
        if len(self.known) + len(others) > 2 * MOST_GUESTS:
            raise Refused(f"An event holds {MOST_GUESTS} people at most.")
        known, others = [*map(name_from, self.known)], [*map(name_from, others)]

        def person(name: str) -> str:
            return spelling_of(people.current_name(name))

        listed = Counter([*map(person, others), *{*map(person, known), *map(person, guests)}])
        twice = {person(name): name for name in reversed(others) if listed[person(name)] > 1}
        if not set(twice) <= set(map(person, self.same)):
            raise TypedTwice(sorted(twice.values()))
        return known + others


class NewEvent(Arrivals):
    form: str = Field(default="", max_length=32)
    name: str = ""


def _status(refused: object) -> int:
    return HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK


def _new_page(request: Request, typed: NewEvent, refused: Refused | None = None) -> Response:
    with database_of(request).reading() as connection:
        people = list(people_with_games(connection).values())
    return page("events/new.html", _status(refused), typed=typed, people=people, refused=refused)


@router.get("/new")
def new_form(request: Request) -> Response:
    return _new_page(request, NewEvent(form=secrets.token_hex(8)))


@router.post("/new")
def start(request: Request, typed: Annotated[NewEvent, Form()]) -> Response:
    try:
        with database_of(request).writing() as connection:
            plan = Plan()
            plan.arrive(find_or_add_person(connection, name) for name in typed.names(People(connection)))
            key = add_event(connection, typed.form or None, name_from(typed.name), plan.model_dump_json())
    except Refused as refusal:
        return _new_page(request, typed, refusal)
    return redirect(f"/events/{key}")


def _guests_page(request: Request, key: int, typed: Arrivals, refused: Refused | None = None) -> Response:
    with database_of(request).reading() as connection:
        event = FamilyEvent.read(connection, key)
        people = [name for name in people_with_games(connection).values() if name not in event.guests]
    return page(
        "events/guests.html", _status(refused), event=event, people=people, typed=typed, refused=refused
    )


@router.get("/{key:int}/guests")
def guests(request: Request, key: int, round: str = "") -> Response:
    return _guests_page(request, key, Arrivals(round=round))


@router.post("/{key:int}/arrive")
def arrive(request: Request, key: int, typed: Annotated[Arrivals, Form()]) -> Response:
    try:
        with database_of(request).writing() as connection, changing(connection, key) as event:
            event.arrive(connection, typed.names(event.people, event.guests))
    except Refused as refusal:
        return _guests_page(request, key, typed, refusal)
    return redirect(f"/events/{key}/rounds/{quote(typed.round)}" if typed.round else f"/events/{key}/guests")


@router.post("/{key:int}/leave")
def leave(request: Request, key: int, name: Text) -> Response:
    with database_of(request).writing() as connection, changing(connection, key) as event:
        event.leave(event.guests_called(name_from(name)))
    return redirect(f"/events/{key}/guests")


@router.get("/{key:int}/draw")
def draw_form(request: Request, key: int, game: str = "", again: bool | None = None) -> Response:
    return _draw_page(request, key, game, again)


def _draw_page(request: Request, key: int, game: str, again: bool | None, reason: str = "") -> Response:
    with database_of(request).reading() as connection:
        event = FamilyEvent.read(connection, key)
        event.check_going_on()
        rounds = event.plan.rounds
        chosen = scored_game_named(game or (rounds[-1].game if rounds else next(iter(GAMES))))
        usual, titles = rule_sets_for(connection, chosen)[0], family_titles(connection)
    return page(
        "events/draw.html",
        _status(reason),
        event=event,
        game=chosen,
        games=[*GAMES.values(), *titles],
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
    again: Annotated[bool | None, Form()] = None,
) -> Response:
    services = registry_of(request).services
    try:
        draw(services.database, key, scored_game_named(game), sizes, seen, again, services.random)
    except Refused as refusal:
        return _draw_page(request, key, game, again, refusal.reason)
    return redirect(f"/events/{key}")


@router.post("/{key:int}/open")
async def open_table(
    request: Request, key: int, draw: Text, table: Number, kind: Annotated[Kind, Form()]
) -> Response:
    services = registry_of(request).services
    opening = partial(
        tables.open_drawn_table, key=key, draw=draw, number=table, kind=kind, pace=services.pace
    )
    return redirect(await services.database.write(opening))


def _round_page(
    request: Request, key: int, draw: str, picked: int = 0, moved: Sequence[int] = (), reason: str = ""
) -> Response:
    with database_of(request).reading() as connection:
        event = FamilyEvent.read(connection, key)
    event.check_going_on()
    one = event.round(draw)
    picked = picked if picked in one.movable else 0
    return page(
        "events/round.html",
        _status(reason),
        event=event,
        round=one,
        picked=picked,
        moved=moved,
        reason=reason,
    )


@router.get("/{key:int}/rounds/{draw}")
def round_page(
    request: Request, key: int, draw: str, person: int = 0, moved: Annotated[Sequence[int], Query()] = ()
) -> Response:
    return _round_page(request, key, draw, person, moved)


def _reseat(
    request: Request, key: int, draw: str, change: Callable[[Connection], None], *moved: int
) -> Response:
    try:
        with database_of(request).writing() as connection:
            change(connection)
    except Refused as refusal:
        return _round_page(request, key, draw, reason=refusal.reason)
    return redirect(f"/events/{key}/rounds/{draw}?{urlencode({'moved': moved}, doseq=True)}")


@router.post("/{key:int}/rounds/{draw}/move")
def move(
    request: Request, key: int, draw: str, person: Number, to: Annotated[tables.Place, Form()]
) -> Response:
    return _reseat(request, key, draw, partial(tables.move, key=key, draw=draw, person=person, to=to), person)


@router.post("/{key:int}/rounds/{draw}/swap")
def swap(request: Request, key: int, draw: str, person: Number, other: Number, version: Number) -> Response:
    change = partial(tables.swap, key=key, draw=draw, person=person, other=other, version=version)
    return _reseat(request, key, draw, change, person, other)


@router.post("/{key:int}/rounds/{draw}/start-over")
async def start_over(request: Request, key: int, draw: str, code: Text) -> Response:
    registry = registry_of(request)
    if await registry.database.write(partial(tables.start_over, key=key, code=code)):
        # This tells the phones on a scorepad. An online game is its own players' to give up.
        with suppress(Refused):
            await (await registry.scorepad(code)).put_aside(True)
    return redirect(f"/events/{key}/rounds/{quote(draw)}")


@router.post("/{key:int}/rounds/{draw}/remove")
def remove_round(request: Request, key: int, draw: str) -> Response:
    with database_of(request).writing() as connection:
        tables.remove_round(connection, key, draw)
    return redirect(f"/events/{key}")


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
